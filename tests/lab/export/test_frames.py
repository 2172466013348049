from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File
from bayes_lab.export.frames import Frames
from bayes_lab.export.slider_page import ExportSliderPage
from bayes_lab.scene.label_edits import TypeLabels
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from tests.lab.states import AWKWARD, animations, state_at


def test_the_frames_of_an_animation_have_the_right_numbers_and_axes_that_hold_them_all():
    state = state_at("minimum-error", "threshold")
    key = next(each.key for each in animations(state) if "Prior" in each.label.striptags())
    frames = list(Frames(Context(SITE, state), "main", key, 5))
    assert [str(shown) for _, shown in frames] == ["0.02", "0.26", "0.50", "0.74", "0.98"]
    (limits,) = {printout.plot.axes[0].ylim for printout, _ in frames}
    assert limits[1] > 0.98 * 0.3989
    # With equal priors and means 2σ apart, the least error is Φ(−1).
    assert "15.87" in frames[2][0].plot.note


def test_names_cannot_break_out_of_the_page_with_a_slider():
    state = TypeLabels(AWKWARD).apply(State(PRESETS["overview"]))
    *_, file = ExportSliderPage("main", "mean-0").run(Context(SITE, state), None)
    page = file.data.decode()
    assert isinstance(file, File)
    assert page.count("</script>") == 3
    assert "<b>50%" not in page
