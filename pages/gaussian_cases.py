from bayes_lab.hosts.server.mount import show
from bayes_lab.views.gaussian_cases.page import PAGE

show(PAGE)
