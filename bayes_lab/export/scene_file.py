"""Saving a scene to a file, and opening one."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from bayes_lab.board.context import Context, Site
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.board.page_edits import PageEdit
from bayes_lab.scene.link import MAX_JSON, from_json, to_readable_json
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import HOME, State


class OpenInPlayground(PageEdit, frozen=True):
    scene: Scene

    def apply_on(self, site: Site, state: State) -> State:
        opened = site.page(HOME).opening()
        return replace(
            opened, scene=self.scene, language=state.language, present=state.present, deck=state.deck
        )


class SaveScene(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield File("bayes-lab-scene.json", to_readable_json(ctx.scene))


class OpenScene(Job, frozen=True):
    """Always into the playground, which is the one page that can show any scene."""

    limit: ClassVar[int] = MAX_JSON

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield OpenInPlayground(from_json(attached.data if attached else b""))
