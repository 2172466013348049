"""The widget in the kernel: it holds the scene, and has a conversation with each of its views."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from anywidget import AnyWidget
from msgspec.structs import replace
from traitlets import Dict, Instance, Int, observe, validate

from bayes_core import Problem
from bayes_lab.board.address import query_of
from bayes_lab.hosts.widget.opening import holding
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.stage.files import StageFiles
from bayes_lab.stage.job_runner import JobRun
from bayes_lab.stage.protocol import Conversation
from bayes_lab.text.catalogue import catalogue
from bayes_lab.views import SITE

_FILES = StageFiles()


class _Committed(msgspec.Struct):
    state: State | None = None


class Widget(AnyWidget):
    """Made by ``bayes_lab.widget``. ``problem`` changes when a drag ends, and can be observed and set."""

    _esm = (Path(__file__).parent / "view.js").read_text(encoding="utf-8")
    _facts = Dict().tag(sync=True)
    height = Int(min=200).tag(sync=True)
    problem = Instance(Problem)

    def __init__(self, state: State, height: int) -> None:
        # Reset goes back to the start, which is what Python last gave.
        self._start = self._state = state
        self._conversations: dict[str, Conversation] = {}
        facts = {
            "page": state.page,
            "revision": _FILES.revision,
            "title": f"{catalogue(state.language).plain(f'pages.{state.page}')} · Bayes Lab",
            "waiting": catalogue(state.language).plain("embed.waiting"),
        }
        super().__init__(problem=state.scene.problem, height=height, _facts=facts)
        self.on_msg(self._receive)

    @property
    def scene(self) -> Scene:
        """The problem with its names, colours and window, as ``bayes_lab.figure`` takes it."""
        return self._state.scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"scene takes a Scene, not a {type(scene).__name__}")
        self._start = self._showing(scene)
        self._keep(self._start)

    def _showing(self, scene: Scene) -> State:
        state = replace(self._state, scene=scene)
        SITE.check(state)
        return state

    @validate("problem")
    def _check_problem(self, proposal: Any) -> Problem:
        """Refused before it is kept. What is kept is the scene's own object, so that ``is`` can compare."""
        problem: Problem = proposal["value"]
        if problem is self.scene.problem:
            return problem
        self._proposed = self._showing(holding(self.scene, problem)).scene
        return self._proposed.problem

    @observe("problem")
    def _show_problem(self, change: Any) -> None:
        if change["new"] is not self.scene.problem:
            self.scene = self._proposed

    def _keep(self, state: State, author: str = "") -> None:
        before, self._state = self._state, state
        if _query(state) != _query(before):
            self.send({"kind": "changed", "author": author})
        # Last, since the user's observers may raise, or set it again.
        self.problem = state.scene.problem

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        """A reply goes to every view, and ``to`` says whose it is."""
        to = message["from"]
        match message["kind"]:
            case "files":
                names = list(_FILES.paths)
                self.send({"kind": "files", "to": to, "names": names}, list(map(_FILES.compressed, names)))
            case "request":
                self._answer(to, message["request"])
            case "job":
                run = JobRun()
                run.take(bytes(buffers[0]))
                for line in run.lines():
                    self.send({"kind": "line", "to": to}, [line])
                self.send({"kind": "end", "to": to})
            case "close":
                self._conversations.pop(to, None)

    def _answer(self, view: str, request: dict[str, Any]) -> None:
        afresh = False
        if arrival := request.get("arrival"):
            # Filled in here, so that a view gets the newest scene however late it asks.
            afresh = arrival.get("afresh", False)
            arrival["query"] = _query(self._start if afresh else self._state)
        if view not in self._conversations:
            self._conversations[view] = Conversation()
        reply = self._conversations[view].answer(msgspec.json.encode(request).decode())
        self.send({"kind": "reply", "to": view}, [reply.encode()])
        changing = afresh or (request.get("edit") and not request.get("live"))
        if changing and (state := decode(reply, _Committed).state):
            self._keep(state, view)


def _query(state: State) -> str:
    return query_of(SITE.page(state.page), state, whole=True)
