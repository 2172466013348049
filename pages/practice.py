from bayes_lab.views.practice import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
