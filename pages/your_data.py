from bayes_lab.views.your_data import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
