from bayes_lab.views.quadrics import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
