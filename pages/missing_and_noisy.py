from bayes_lab.hosts.server.mount import show
from bayes_lab.views.missing_and_noisy.page import PAGE

show(PAGE)
