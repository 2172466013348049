"""What a widget shows for the arguments that it is given."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bayes_core import InputError, Problem
from bayes_lab.board.context import Context
from bayes_lab.hosts.scripting import state_for
from bayes_lab.layouts.embed import choosable
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.build import kept_in_view, scene_from
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.text.catalogue import LANGUAGES
from bayes_lab.views import SITE


def opening_state(
    subject: Problem | Scene | None, page: str, step: str, controls: Sequence[str] | None, language: str
) -> State:
    if not isinstance(subject, Problem | Scene | None):
        raise TypeError(f"a widget shows a Problem or a Scene, not a {type(subject).__name__}")
    _check_among("page", page, SITE.slugs)
    _check_among("language", language, LANGUAGES)
    if step != "":
        _check_among(f"on the page {page!r}, step", step, [each.key for each in SITE.page(page).steps])
    own = SITE.page(page).step(step).scene
    state = replace(state_for(subject or own, page, step, {}, language), embed=True)
    if controls is None:
        return state
    names = (controls,) if isinstance(controls, str) else tuple(controls)
    if unknown := set(names) - set(offered := _offered(state)):
        detail = f"controls has {min(unknown)!r}; this step offers {', '.join(offered)}"
        raise InputError("malformed", detail, detail=detail)
    return state.with_lecture(controls=names)


def _check_among(argument: str, value: object, known: Collection[str]) -> None:
    if value not in known:
        detail = f"{argument} is {value!r}; it takes {', '.join(map(repr, known))}"
        raise InputError("malformed", detail, detail=detail)


def _offered(state: State) -> list[str]:
    """Some come only once the step's question has been answered."""
    question = SITE.page(state.page).step(state.step).question
    answers = ("", question.right) if question else ("",)
    contexts = (Context(SITE, replace(state, answer=answer)) for answer in answers)
    return list(dict.fromkeys(name for ctx in contexts for name in choosable(ctx, board_of(ctx))))


def holding(scene: Scene, problem: Problem) -> Scene:
    """A problem of the same shape keeps the scene's names, colours and layers, and its window if it can."""
    plain = scene_from(problem)
    if (problem.dimension, problem.loss.shape) != (scene.dimension, scene.problem.loss.shape):
        return plain
    classes = tuple(
        replace(old, mean=new.mean, cov=new.cov, prior=new.prior)
        for old, new in zip(scene.classes, plain.classes, strict=True)
    )
    actions = tuple(
        replace(old, loss=new.loss) for old, new in zip(scene.actions, plain.actions, strict=True)
    )
    try:
        held = replace(scene, classes=classes, actions=actions)
    except InputError:
        # The covariances no longer fit the scene's case.
        held = replace(scene, classes=classes, actions=actions, case=3)
    for index, (old, new) in enumerate(zip(scene.classes, classes, strict=True)):
        if (old.mean, old.cov) != (new.mean, new.cov):
            held = kept_in_view(held, index)
    return held
