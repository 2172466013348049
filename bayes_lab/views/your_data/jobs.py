"""The slow work of the page: reading a file, ranking pairs, writing rows and drawing samples."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Notice, Progress, Report
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Scene
from bayes_lab.scene.ui_edits import Refresh
from bayes_lab.tables import parse_table
from bayes_lab.tables.limits import MAX_BYTES
from bayes_lab.tables.notes import shortened
from bayes_lab.views.your_data.choice import Number, TableSession, TableSettings, Truth
from bayes_lab.views.your_data.dataset import Dataset
from bayes_lab.views.your_data.download import decided_rows
from bayes_lab.views.your_data.edits import OpenExample, OpenTable
from bayes_lab.views.your_data.learning import TRUTHS, run_trials, trials_wanted
from bayes_lab.views.your_data.ranking import guess, rank
from bayes_lab.views.your_data.sample import MODELS
from bayes_lab.views.your_data.study import Study, rule_of, study_of
from bayes_lab.views.your_data.uploads import UPLOADS, Upload

_REFRESHES = 5


class UploadTable(Job, frozen=True):
    limit = MAX_BYTES

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        file = attached or File("", b"")
        table = parse_table(file.data, file.name, ctx.t.plain("your-data.unnamed", number="{}"))
        dataset = Dataset(table, shortened(file.name or ctx.t.plain("your-data.pasted")))
        choice = guess(dataset)
        _prepare(Study(dataset, choice))
        owner = TableSession.of(ctx.state).owner or secrets.token_urlsafe()
        yield OpenTable(owner, UPLOADS.put(owner, Upload(dataset, choice)))


def _prepare(study: Study) -> None:
    """Fit and count here, so that the frames to come find it done. They also say why a fit fails."""
    with suppress(InputError):
        rule = rule_of(study.scene())
        for model in MODELS:
            study.sample.score(model, rule)
            study.sample.held_out(model, rule)


class ForgetTables(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        UPLOADS.forget(TableSession.of(ctx.state).owner)
        yield OpenExample()
        yield Notice(ctx.t("your-data.forgotten"))


class RankPairs(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        study = study_of(ctx.state)
        yield from map(Progress, rank(study.dataset, study.choice.classes, study.choice.model))
        yield Refresh()


class DownloadRows(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        study = study_of(ctx.state)
        study.check(ctx.scene)
        name = f"{PurePath(study.dataset.title).stem}-decisions.csv"
        yield File(name, decided_rows(study, ctx.scene.problem, ctx.t))


class ShowLearning(Edit, frozen=True):
    truth: Truth
    seed: Number

    def change(self, scene: Scene) -> Scene:
        return TableSettings.put(replace(scene, seed=self.seed), view="learning", truth=self.truth)


class DrawCurves(Job, frozen=True):
    """The page asks for this whenever its curves are not whole, as after a restart of the server."""

    truth: Truth
    seed: Number

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        truth = truth_of(ShowLearning(self.truth, self.seed).change(ctx.scene))
        wanted = trials_wanted(truth)
        for done in run_trials(truth, self.seed):
            yield Progress(done / wanted)
            if done % (wanted // _REFRESHES) == 0:
                yield Refresh()
        yield Refresh()


def truth_of(scene: Scene) -> Scene:
    """The fit to the table is a truth too, unless a link has brought a scene that is no plane."""
    return TRUTHS.get(TableSettings.of(scene).truth, scene if scene.dimension == 2 else TRUTHS["round"])
