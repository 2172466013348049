from bayes_lab.stage.mount import show
from bayes_lab.views.thresholds import PAGE

show(PAGE)
