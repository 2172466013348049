from bayes_lab.hosts.server.mount import show
from bayes_lab.views.minimum_risk.page import PAGE

show(PAGE)
