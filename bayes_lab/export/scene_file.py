"""Saving a scene to a file, and opening one."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report, Visit
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.link import MAX_JSON, from_json, to_link, to_readable_json
from bayes_lab.scene.state import HOME


class SaveScene(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        scene = board_of(ctx).scene or ctx.scene
        # It will open in the playground, where another page's settings mean nothing.
        own = scene if ctx.state.page == HOME else replace(scene, settings={})
        yield File("bayes-lab-scene.json", to_readable_json(own))


class OpenScene(Job, frozen=True):
    """Always into the playground, which is the one page that can show any scene."""

    limit: ClassVar[int] = MAX_JSON

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        scene = from_json(attached.data if attached else b"")
        yield Visit(HOME, f"scene={to_link(scene)}&lang={ctx.state.language}")
