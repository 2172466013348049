from bayes_lab.views.gaussian_cases import PAGE

from bayes_lab.stage.mount import show

show(PAGE)
