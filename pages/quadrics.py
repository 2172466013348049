from bayes_lab.stage.mount import show
from bayes_lab.views.quadrics import PAGE

show(PAGE)
