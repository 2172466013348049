import math
from html import unescape

import numpy as np
import pytest
from scipy import stats

from bayes_lab.scene.link import from_link
from bayes_lab.text.catalogue import catalogue
from bayes_lab.views.practice.best_line import best_line_risk
from bayes_lab.views.practice.kinds import KINDS, exercise_of
from bayes_lab.views.practice.marking import marks
from bayes_lab.views.practice.own_line import ROUNDS
from bayes_lab.views.practice.shapes import TARGETS
from bayes_lab.views.practice.worksheet import worksheet
from tests.lab.typesetting import typeset
from tests.lab.views.practice.givens import Given, typed

EN = catalogue("en")


def check(tab, entries):
    return tab.send({"op": "CheckAnswers", "value": {str(k): entry for k, entry in enumerate(entries)}})


def solve(tab):
    check(tab, typed(exercise_of(tab.state["step"], tab.state["scene"]["seed"]).answers))


def reloaded(tab):
    tab.send(arrival={"query": tab.reply["query"]})


def test_the_classic_slips_are_told_apart():
    for seed in range(20):
        exercise = exercise_of("threshold", seed)
        given = Given(exercise)
        (p1, p2), (m1, m2), sigma, loss = (
            given.priors,
            given.each("mu_"),
            given["sigma"],
            given["[lambda_ij]"],
        )
        right = p2 * loss[0, 1] / (p1 * loss[1, 0])
        for slip, theta, variance in [
            ("prior", loss[0, 1] / loss[1, 0], sigma**2),
            ("transposed", p2 * loss[1, 0] / (p1 * loss[0, 1]), sigma**2),
            ("sigma", right, sigma),
        ]:
            place = (m1 + m2) / 2 - variance * math.log(theta) / (m2 - m1)
            notes = {mark.note for mark in marks(exercise, typed([(theta,), (place,)]))}
            assert f"practice.slips.{slip}" in notes


@pytest.mark.parametrize(
    ("scale", "verdict", "note"),
    [
        (1, "right", ""),
        (2.5, "right", "rescaled"),
        (1e-3, "right", "rescaled"),
        (-1, "right", "reversed"),
        (0, "wrong", ""),
    ],
)
def test_any_multiple_of_w_is_right(scale, verdict, note):
    exercise = exercise_of("shared", 3)
    w, x0 = exercise.answers
    mark = marks(exercise, typed([tuple(scale * v for v in w), x0], 6))[0]
    assert (mark.verdict, mark.note.removeprefix("practice.notes.")) == (verdict, note)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        *((text, "right") for text in ("7/27", "0.26", "0,259", "26%", "２５．９％", "0.07/0.27")),
        *((text, "again") for text in ("0.3", "0.25", "25.9", "seven")),
        *((text, "wrong") for text in ("0.2", "0.74", "-0.26", "0")),
        (" ", "blank"),
    ],
)
def test_rounding_is_sensible(text, verdict):
    exercise = exercise_of("posterior", 1)
    assert exercise.answers[0] == pytest.approx((7 / 27,))
    assert marks(exercise, [text, "", ""])[0].verdict == verdict


def test_a_whole_set_ends_in_its_result_and_survives_reloads(client):
    tab = client("practice", "seed=42")
    for place, kind in enumerate(KINDS):
        assert tab.state["step"] == kind
        assert str(EN("practice.answer")) + "</strong>" not in tab.html
        if place == 0:
            check(tab, ["0.001"])
        elif place == 1:
            tab.send({"op": "TakeHint"})
        elif place == 2:
            tab.send({"op": "ShowSolution"})
        elif place == 3:
            check(tab, ["oops"])
        solve(tab)
        reloaded(tab)
        assert str(EN("practice.answer")) + "</strong>" in tab.html
        tab.send({"op": "Turn", "by": 1})
    assert "Set 42 is complete: you solved 12 of 13" in tab.html
    assert [tab.readout(name) for name in ("first", "later", "shown")] == ["10", "2", "1"]
    assert tab.reply["query"] == "step=summary&seed=42&lang=en"
    tab.send({"op": "ReplaceSetWork"})
    tab.send({"op": "LeaveFor", "step": "summary"})
    assert tab.readout("open") == "13"


def test_typed_text_stays_text_and_changing_it_takes_its_mark_away(client):
    tab = client("practice")
    check(tab, ['"><b>{x}', "", "0.001"])
    reloaded(tab)
    assert "<b>{x}" not in tab.html
    assert '“"><b>{x}” is not a number' in unescape(tab.html)
    assert 'data-verdict="wrong"' in tab.html
    tab.send({"op": "EnterAnswers", "value": {"2": "0.4"}})
    assert 'data-verdict="wrong"' not in tab.html
    assert check(tab, ["1" * 81])["code"] == "text_too_long"


def test_work_on_recent_sets_is_kept_within_the_room_that_a_state_has(client):
    tab = client("practice", "step=summary&seed=7")
    for seed in range(7, 13):
        for kind in KINDS:
            tab.send(arrival={"query": f"step={kind}&seed={seed}"})
            assert "refusal" not in tab.send({"op": "TakeHint"})
        solve(tab)
    tab.send({"op": "TypeSetNumber", "value": {"seed": " １１ "}})
    assert EN("practice.cheers.later") in tab.html
    assert tab.send({"op": "TypeSetNumber", "value": {"seed": "-1"}})["code"] == "bad_seed"


def test_damaged_work_is_started_afresh(client):
    tab = client("practice")
    blank, fresh = tab.html, tab.state
    for record in ("{", [["1"]], [["1", "x", "2"], [0, 1, 9], "?"]):
        tab.state = fresh | {"session": {"sets": [[1, {"posterior": record}]]}}
        assert "refusal" not in tab.send(arrival={"query": ""})
        assert tab.html == blank
    tab.state = fresh | {"session": {"sets": [[1, {"posterior": [["1", "x", "2"], [0, 1, 9]]}]]}}
    assert "refusal" not in tab.send()


def test_the_playground_link_opens_the_exercise(client):
    tab = client("practice", "step=conic&seed=9")
    link = tab.html.split('href="./?scene=')[1].split("&")[0]
    assert from_link(link) == exercise_of("conic", 9).scene


def line_risks(problem, angles, offsets):
    """Of deciding the first class where x · (cos, sin) exceeds the offset."""
    w = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    total = 0
    for density, prior, (first, second) in zip(problem.classes, problem.priors, problem.loss.T, strict=True):
        share = stats.norm.sf(offsets, w @ density.mean, np.sqrt((w @ density.cov * w).sum(axis=-1)))
        total += prior * (first * share + second * (1 - share))
    return total


@pytest.mark.parametrize("key", ROUNDS)
def test_a_line_is_scored_by_its_excess_risk(client, key):
    problem, tab = ROUNDS[key].problem, client("practice", f"step={key}")
    angles, offsets = np.meshgrid(np.linspace(0, 2 * np.pi, 720), np.linspace(-3, 3, 400))
    risks = line_risks(problem, angles, offsets)
    assert best_line_risk(problem) == pytest.approx(risks.min(), abs=2e-5)

    for end, y in enumerate((-2, 2)):
        tab.send({"op": "MoveLineEnd", "end": end, "value": [3, y]})
    assert 'data-readout="excess"' not in tab.html
    tab.send({"op": "ScoreLine"})
    own = min(line_risks(problem, 0.0, 3), line_risks(problem, np.pi, -3))
    assert float(tab.readout("risk")) == pytest.approx(own, abs=6e-5)
    assert float(tab.readout("excess")) == pytest.approx(own - float(tab.readout("least-risk")), abs=2e-4)
    assert tab.readout("stars") == "☆☆☆"

    angle, offset = float(angles.flat[risks.argmin()]), float(offsets.flat[risks.argmin()])
    for end, along in enumerate((-2, 2)):
        c, s = math.cos(angle), math.sin(angle)
        tab.send({"op": "MoveLineEnd", "end": end, "value": [offset * c - along * s, offset * s + along * c]})
    reloaded(tab)
    assert tab.readout("stars") == "★★★"
    assert (float(tab.readout("excess")) > 0.01) == (key == "line-curve")


# (class, axis or None for the mean, offset from the mean), each a few pixels off, as a hand would be.
MOVES = {
    "shape-ellipse": [(0, 0, (1.0, 0.3)), (0, 1, (-0.2, 0.7))],
    "shape-hyperbola": [(0, 1, (0.3, 3.0))],
    "shape-line": [(0, 0, (2.26, 0.05)), (0, 1, (-0.04, 1.33))],
    "shape-circle": [(0, 0, (1.5, 1.05)), (1, 1, (0.6, 2.7))],
    "shape-parabola": [(1, 0, (1.9, 1.1)), (0, 0, (1.93, 1.05))],
    "shape-crossing": [(1, None, (-2.95, -1.06)), (1, 0, (2.55, 0.06))],
}


@pytest.mark.parametrize("key", TARGETS)
def test_each_shape_can_be_made_by_dragging(client, key):
    tab = client("practice", f"step={key}")
    assert EN("practice.shape.not_yet") in tab.html
    for index, axis, offset in MOVES[key]:
        value = np.add(tab.state["scene"]["classes"][index]["mean"], offset).tolist()
        edit = {"op": "SnapMean"} if axis is None else {"op": "SnapAxis", "axis": axis}
        tab.send(edit | {"index": index, "reach": 0.016, "value": value})
    assert tab.readout("made") == tab.readout("target")
    tab.send({"op": "LeaveFor", "step": "shape-line" if key == "shape-ellipse" else "shape-ellipse"})
    assert tab.html.count('data-outcome="first"') == 1


@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("zh", 2)])
def test_the_worksheet_compiles_with_its_key_on_pages_of_its_own(tmp_path, language, seed):
    t = catalogue(language)
    pages = ["".join(page.split()) for page in typeset(worksheet(t, seed), tmp_path).split("\f")]
    heading = "".join(t.plain("practice.sheet.key", seed=seed).split())
    start = next(k for k, page in enumerate(pages) if page.startswith(heading))
    for kind in KINDS:
        title = "".join(t.plain(f"practice.{kind}.title").split())
        assert title in "".join(pages[:start])
        assert title in "".join(pages[start:])
    answer = f"{exercise_of('noisy', seed).answers[1][0]:.4g}"
    assert answer in "".join(pages[start:])
    assert answer not in worksheet(t, seed, key=False)
