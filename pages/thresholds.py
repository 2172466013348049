from bayes_lab.hosts.server.mount import show
from bayes_lab.views.thresholds.page import PAGE

show(PAGE)
