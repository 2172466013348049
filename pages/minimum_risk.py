from bayes_lab.stage.mount import show
from bayes_lab.views.minimum_risk import PAGE

show(PAGE)
