from bayes_lab.board.context import Context
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE


def test_a_small_axis_has_two_ticks_at_least():
    plot = Context(SITE, State(PRESETS["overview"]), sizes={"main": (200, 160)}).plot("main", "")
    axes = plot.add_axes((-4.5, 4.5), (0, 1), "x", "y")
    # Plotly's step is 9/3 rounded up to 5, but 9/5 rounded up to 2.
    assert (axes.x_options["nticks"], axes.y_options["nticks"]) == (5, 3)
