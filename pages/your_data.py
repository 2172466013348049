from bayes_lab.stage.mount import show
from bayes_lab.views.your_data import PAGE

show(PAGE)
