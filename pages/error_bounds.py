from bayes_lab.hosts.server.mount import show
from bayes_lab.views.error_bounds.page import PAGE

show(PAGE)
