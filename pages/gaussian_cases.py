from bayes_lab.stage.mount import show
from bayes_lab.views.gaussian_cases import PAGE

show(PAGE)
