from bayes_lab.views.thresholds import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
