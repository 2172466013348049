from bayes_lab.hosts.server.mount import show
from bayes_lab.views.your_data.page import PAGE

show(PAGE)
