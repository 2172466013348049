"""What a state is about: its table, the choice made of it, and the scene that fits them."""

import re
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from bayes_core import InputError, Problem
from bayes_core.estimation import CovarianceModel
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import MAX_LABEL, MAX_NAME, Case, Labels, Limits, Scene, Window
from bayes_lab.scene.state import State
from bayes_lab.tables.notes import shortened
from bayes_lab.views.your_data.choice import Choice, TableSession, TableSettings
from bayes_lab.views.your_data.dataset import Dataset
from bayes_lab.views.your_data.examples import example
from bayes_lab.views.your_data.sample import Rule, Sample
from bayes_lab.views.your_data.uploads import UPLOADS

_CASES: dict[CovarianceModel, Case] = {"full": 3, "shared": 2, "diagonal": 3, "spherical": 1}
# Axes share a scale when their ranges are within this ratio, so that neither is squeezed.
_ALIKE, _ALIKE_IN_ONE_UNIT = 1.5, 3
_BRACKETS = re.compile(r"\s*[(（][^()（）]*[)）]$")


@dataclass(frozen=True)
class Study:
    dataset: Dataset
    choice: Choice

    @property
    def sample(self) -> Sample:
        choice = self.choice
        if choice.classes.column in (choice.x, choice.y):
            column = shortened(self.dataset.headings[choice.classes.column])
            raise InputError("label_is_feature", f"{column!r} is both label and feature", column=column)
        return self.dataset.sample(choice.classes, choice.x, choice.y)

    @property
    def headings(self) -> tuple[str, str]:
        return self.dataset.headings[self.choice.x], self.dataset.headings[self.choice.y]

    def fitted(self, model: CovarianceModel) -> Problem:
        """A refusal names the class and the column as the table does."""
        try:
            return self.sample.fitted(model)
        except InputError as error:
            if error.code not in ("too_few_points", "constant_feature", "collinear_features"):
                raise
            label, names = error.fields["label"], [shortened(heading) for heading in self.headings]
            fields = error.fields | {"label": shortened(label or ""), "other": names[0]}
            fields["column"] = names[error.fields.get("column", 0)]
            raise InputError(
                f"{error.code}_{'pooled' if label is None else 'own'}", str(error), **fields
            ) from error

    def scene(self) -> Scene:
        """With priors from the counts and 0-1 loss."""
        return scene_of(
            self.fitted(self.choice.model),
            names=_names(self.sample.labels),
            case=_CASES[self.choice.model],
            window=_window(self.sample, self.headings),
            layers=("regions", "boundaries", "ellipses"),
            labels=Labels(features=tuple(shortened(heading, MAX_LABEL) for heading in self.headings)),
            settings=self.choice.into(TableSettings()),
        )

    def check(self, scene: Scene) -> None:
        """Raises why the choice has no fit, or that ``scene`` came from elsewhere and is not that fit."""
        own = self.fitted(self.choice.model).classes
        alike = scene.dimension == 2 and scene.tied and len(own) == len(scene.classes) == len(scene.actions)
        if not alike or not all(
            np.abs(a.whiten(b.mean)).max() < 1e-6 and np.abs(a.whitener @ b.factor - np.eye(2)).max() < 1e-6
            for a, b in zip(own, scene.problem.classes, strict=True)
        ):
            self.scene()
            raise InputError("not_the_fit", "the scene is not the fit to this table")

    def fault(self, scene: Scene) -> InputError | None:
        try:
            self.check(scene)
        except InputError as error:
            return error
        return None


def is_private(state: State) -> bool:
    return any(TableSettings.of(scene).upload is not None for scene in (state.scene, state.ghost) if scene)


def example_name(scene: Scene) -> str | None:
    settings = TableSettings.of(scene)
    return settings.example if settings.upload is None else None


def study_of(state: State) -> Study:
    settings = TableSettings.of(state.scene)
    if settings.upload is None:
        dataset = example(settings.example)
    else:
        dataset = UPLOADS.get(TableSession.of(state).owner, settings.upload).dataset
    return Study(dataset, Choice.of(settings, dataset))


def rule_of(scene: Scene) -> Rule:
    return Rule(tuple(each.prior for each in scene.classes), tuple(action.loss for action in scene.actions))


def with_rule(scene: Scene, rule: Rule) -> Scene:
    return replace(
        scene,
        classes=tuple(replace(each, prior=p) for each, p in zip(scene.classes, rule.priors, strict=True)),
        actions=tuple(replace(each, loss=row) for each, row in zip(scene.actions, rule.loss, strict=True)),
    )


def _names(labels: tuple[str, ...]) -> list[str]:
    """Labels that are too long first lose a remark in brackets, if they can do without it."""
    brief = [_BRACKETS.sub("", label) for label in labels]
    trim = max(map(len, labels)) > MAX_NAME and all(brief) and len(set(brief)) == len(brief)
    return [shortened(label, MAX_NAME) for label in (brief if trim else labels)]


def _window(sample: Sample, headings: tuple[str, str]) -> Window:
    low = np.min([group.min(axis=1) for group in sample.groups], axis=0)
    high = np.max([group.max(axis=1) for group in sample.groups], axis=0)
    spans = np.where(high > low, np.maximum(high - low, 1e-7 * np.abs(low)), np.maximum(np.abs(low), 1))

    def limits(k: int) -> Limits:
        decimals, margin = 2 - int(np.floor(np.log10(spans[k]))), 0.08 * spans[k]
        return round(float(low[k] - margin), decimals), round(float(high[k] + margin), decimals)

    first, second = (_BRACKETS.findall(heading) for heading in headings)
    alike = _ALIKE_IN_ONE_UNIT if first and first == second else _ALIKE
    return Window(limits(0), limits(1), equal=bool(spans.max() < alike * spans.min()))
