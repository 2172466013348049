from bayes_lab.views.minimum_risk import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
