from bayes_lab.stage.mount import show
from bayes_lab.views.error_bounds import PAGE

show(PAGE)
