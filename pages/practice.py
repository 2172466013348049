from bayes_lab.stage.mount import show
from bayes_lab.views.practice import PAGE

show(PAGE)
