from bayes_lab.stage.mount import show
from bayes_lab.views.playground import PAGE

show(PAGE)
