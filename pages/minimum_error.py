from bayes_lab.stage.mount import show
from bayes_lab.views.minimum_error import PAGE

show(PAGE)
