from bayes_lab.stage.mount import show
from bayes_lab.views.missing_and_noisy import PAGE

show(PAGE)
