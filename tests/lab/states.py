"""The states of the pages' steps, for tests that need no Client."""

from bayes_lab.board.context import Context
from bayes_lab.lecture.animation import animations_of
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.state import State
from bayes_lab.views import SITE

AWKWARD = {
    "title": '</script><b>50% "of" $x$ \\end{document} x_{1}',
    "class0": "'''); raise SystemExit #",
    "class1": "R&D; \\input{x} ω₁",
}


def state_at(slug, key=None, **fields):
    page = SITE.page(slug)
    step = page.step(key)
    return State(step.scene, slug, step.key, step.question.right if step.question else "", **fields)


def states_of(slug, **fields):
    return [state_at(slug, step.key, **fields) for step in SITE.page(slug).steps]


def plots_of(state):
    return {plot.name: plot for plot in board_of(Context(SITE, state)).plots}


def animations(state):
    ctx = Context(SITE, state)
    return animations_of(ctx, board_of(ctx))
