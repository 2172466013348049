from bayes_lab.views.error_bounds import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
