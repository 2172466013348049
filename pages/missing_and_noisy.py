from bayes_lab.views.missing_and_noisy import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
