"""Edits that choose a table, its columns, its classes or the model, and fit the scene again."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayes_core import InputError
from bayes_core.estimation import CovarianceModel
from bayes_lab.scene.edit import Edit, item
from bayes_lab.scene.model import Scene, as_matrix
from bayes_lab.scene.state import Short, State
from bayes_lab.views.your_data.choice import (
    Choice,
    Column,
    Example,
    Number,
    Offered,
    TableSession,
    TableSettings,
)
from bayes_lab.views.your_data.dataset import Classes
from bayes_lab.views.your_data.examples import EXAMPLES, example
from bayes_lab.views.your_data.ranking import features
from bayes_lab.views.your_data.sample import Rule
from bayes_lab.views.your_data.study import Study, is_private, rule_of, study_of, with_rule
from bayes_lab.views.your_data.uploads import UPLOADS


def _fitted(study: Study, old: Scene, settings: TableSettings) -> Scene:
    """A choice that has no fit is kept all the same, as the next change may mend it. The page says why."""
    try:
        scene = replace(study.scene(), seed=old.seed)
    except InputError:
        scene = old
    return study.choice.into(settings).on(scene)


def _opened(state: State, study: Study, source: TableSettings) -> State:
    scene = _fitted(study, state.scene, source)
    return replace(state.with_ui(menu="", typed_priors=(), loss=(0, 1)), scene=scene, ghost=None)


class OpenExample(Edit, frozen=True):
    name: Example = "penguins"

    def apply(self, state: State) -> State:
        return _opened(state, Study(example(self.name), EXAMPLES[self.name]), TableSettings(self.name))


class OpenTable(Edit, frozen=True):
    owner: Short
    number: Number

    def apply(self, state: State) -> State:
        upload = UPLOADS.get(self.owner, self.number)
        study = Study(upload.dataset, upload.guess)
        source = TableSettings(upload=self.number)
        opened = _opened(TableSession.put(state, owner=self.owner), study, source)
        # The table that the scene was fitted to, given again after the host has lost it.
        if is_private(state) and study.fault(state.scene) is None:
            return replace(opened, scene=with_rule(opened.scene, rule_of(state.scene)))
        return opened


class Refit(Edit, frozen=True):
    """By itself, back to the counts' priors and 0-1 loss."""

    def apply(self, state: State) -> State:
        scene = _fitted(study_of(state), state.scene, TableSettings.of(state.scene))
        return replace(state.with_ui(typed_priors=()), scene=scene)


def _rechosen(state: State, before: Study, choice: Choice) -> State:
    """Priors and losses that the user set stay with their classes, and the window with its columns."""
    old = state.scene
    wanted = choice.into(TableSettings.of(old))
    study = Study(before.dataset, Choice.of(wanted, before.dataset))
    scene = _fitted(study, old, wanted)
    alike = [each.name for each in scene.classes] == [each.name for each in old.classes]
    scene = _with_rule_of(old, scene, counted=_has_counted_priors(before, old))
    same_plane = (study.choice.x, study.choice.y) == (before.choice.x, before.choice.y)
    if alike and same_plane and before.fault(old) is None:
        scene = replace(scene, window=old.window, labels=old.labels)
    return replace(state, scene=scene, ghost=state.ghost if same_plane else None)


def _with_rule_of(old: Scene, scene: Scene, *, counted: bool) -> Scene:
    """The classes that both have keep their losses and, unless ``counted``, the ratios of their priors."""
    names = [each.name for each in old.classes]
    now = [k for k, each in enumerate(scene.classes) if each.name in names]
    then = [names.index(scene.classes[k].name) for k in now]
    if not now or any(len(each.actions) != len(each.classes) for each in (old, scene)):
        return scene
    (priors, loss), (typed, typed_loss) = map(np.array, rule_of(scene)), map(np.array, rule_of(old))
    loss[np.ix_(now, now)] = typed_loss[np.ix_(then, then)]
    if not counted and typed[then].sum() > 0:
        same = len(now) == len(names) == len(priors)
        priors[now] = typed[then] * (1 if same else priors[now].sum() / typed[then].sum())
    return with_rule(scene, Rule(tuple(priors.tolist()), as_matrix(loss)))


def _has_counted_priors(study: Study, scene: Scene) -> bool:
    try:
        return study.sample.has_priors(rule_of(scene).priors)
    except InputError:
        return False


class ChooseColumn(Edit, frozen=True):
    """A feature that is chosen for the other axis changes places with the one there."""

    role: Literal["x", "y", "label"]
    value: Annotated[str, Meta(pattern=r"\A[0-9]{1,3}\Z")] = "0"

    def apply(self, state: State) -> State:
        study, column = study_of(state), int(self.value)
        x, y, classes, model = study.choice
        item(tuple(study.dataset.headings), column)
        if self.role == "x":
            x, y = column, x if column == y else y
        elif self.role == "y":
            x, y = y if column == x else x, column
        else:
            classes = Classes(column)
            spare = next((k for k in features(study.dataset, classes) if k not in (x, y)), column)
            x, y = (spare if k == column else k for k in (x, y))
        return _rechosen(state, study, Choice(x, y, classes, model))


class ChooseFeatures(Edit, frozen=True):
    x: Column
    y: Column

    def apply(self, state: State) -> State:
        study = study_of(state)
        return _rechosen(state, study, study.choice._replace(x=self.x, y=self.y))


class ChooseModel(Edit, frozen=True):
    model: CovarianceModel

    def apply(self, state: State) -> State:
        study = study_of(state)
        return _rechosen(state, study, study.choice._replace(model=self.model))


class ChooseClasses(Edit, frozen=True):
    """Add these offered labels to those in use or take them away; with ``only``, use just them."""

    labels: Offered
    only: bool = False
    value: bool = True

    def apply(self, state: State) -> State:
        study = study_of(state)
        column, used = study.choice.classes
        now = set(() if self.only else study.dataset.labels(column).chosen(used))
        classes = Classes(column, tuple(sorted(now | {*self.labels} if self.value else now - {*self.labels})))
        return _rechosen(state, study, study.choice._replace(classes=classes))
