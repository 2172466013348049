"""A set of exercises on equations 1 to 14, then two runs of challenges."""

from msgspec.structs import replace

from bayes_core import Gaussian, Problem
from bayes_lab.board.context import Flag, Page, Step
from bayes_lab.scene.build import scene_of
from bayes_lab.views.practice.answering import exercise_board
from bayes_lab.views.practice.kinds import KINDS
from bayes_lab.views.practice.layout import SUMMARY, layout
from bayes_lab.views.practice.own_line import ROUNDS, LineSettings, line_board
from bayes_lab.views.practice.progress import SLUG, PracticeSession, ShowSolution, shows_solution
from bayes_lab.views.practice.shapes import TARGETS, shape_board
from bayes_lab.views.practice.summary import summary_board

_FIRST_SET = 1
# An exercise draws its own scene from the seed, so its step needs nothing else from this one.
_CARRIER = scene_of(Problem([Gaussian(-1, 1), Gaussian(1, 1)]))

_STEPS = [
    *((kind, _CARRIER, exercise_board) for kind in KINDS),
    (SUMMARY, _CARRIER, summary_board),
    *((key, scene, line_board) for key, scene in ROUNDS.items()),
    *((key, scene, shape_board) for key, (_, scene) in TARGETS.items()),
]

PAGE = Page(
    SLUG,
    [
        Step(key, replace(scene, seed=_FIRST_SET), view, seeded=scene is _CARRIER)
        for key, scene, view in _STEPS
    ],
    layout,
    spare=("classes",),
    settings=LineSettings,
    session=PracticeSession,
    flags={"solution": Flag(shows_solution, ShowSolution())},
)
