"""The scene as a Python script that works out the same numbers and draws the same figure."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from bayes_core import Problem
from bayes_lab.board import results
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.export.naming import stem_of
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.build import scene_from
from bayes_lab.scene.model import Scene, as_matrix, zero_one_rows
from bayes_lab.scene.state import HOME, Short, State

_LINE = 100


class ExportScript(Job, frozen=True):
    plot: Short = ""

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        # A name that could be imported, and that hides no module.
        name = f"scene_{stem_of(ctx.state, self.plot).replace('-', '_')}.py"
        yield File(name, script_of(ctx, self.plot).encode())


def script_of(ctx: Context, plot: str = "") -> str:
    """Every value goes through ``repr``, so a user's text is only ever a string."""
    board = board_of(ctx)
    if ctx.step.seeded or ctx.page.private(ctx.state):
        # A script has no uploaded table, nor a student's work, so it shows the bare problem.
        bare = State(replace(board.scene or ctx.scene, settings={}), language=ctx.state.language)
        ctx, board, plot = Context(ctx.site, bare), Board(), ""
    state, shown = ctx.state, board.scene or ctx.scene
    exact = results.exact_if_possible(ctx.showing(shown)) is not None
    rule = board.rule if board.rule and board.rule.dimension == shown.dimension else None
    name = "problem" if shown.problem is ctx.scene.problem else "shown"
    options = _keywords(_figure_options(state, plot)) + ["ghost=ghost"] * bool(state.ghost)
    blocks = [
        f'"""{ctx.t.plain("export.script_about")}"""',
        f"from bayes_core import Gaussian, Problem, boundary{', evaluate' * exact}\n"
        "from bayes_lab import figure, scene_from",
        _problem("problem", ctx.scene.problem),
        f"# {ctx.t.plain('export.shown')}\n{_problem(name, shown.problem)}" if name == "shown" else "",
        f"# {ctx.t.plain('export.rule')}\n{_problem('rule', rule)}" if rule else "",
        _numbers(ctx, shown, name, ruled=rule is not None, exact=exact),
        _problem("ghost", state.ghost.problem) if state.ghost else "",
        _call("scene = scene_from", ["problem", *_keywords(_scene_options(ctx.scene))]),
        _call("fig = figure", ["scene", *options]) + "\nfig.show()",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _numbers(ctx: Context, scene: Scene, name: str, *, ruled: bool, exact: bool) -> str:
    def printed(key: str, expression: str) -> str:
        return f"print({ctx.t.plain(f'export.{key}')!r}, {expression})"

    pair = "rule, 0, 1" if ruled else f"{name}, {scene.pair[0]}, {scene.pair[1]}"
    lines = [printed("kind", f"boundary({pair}).kind.value")]
    if exact:
        lines.append(f"result = evaluate({name}{', rule' * ruled})")
        lines += [printed(key, f"result.{key}") for key in ["error"] * scene.tied + ["risk"]]
        lines.append(printed("confusion", "result.confusion.tolist()"))
    return "\n".join([*lines, printed("posterior", f"{name}.posterior({list(scene.probe)!r}).tolist()")])


def _problem(name: str, problem: Problem) -> str:
    densities = (f"        Gaussian({c.mean.tolist()!r}, {c.cov.tolist()!r}),\n" for c in problem.classes)
    arguments = [f"[\n{''.join(densities)}    ]", f"priors={problem.priors.tolist()!r}"]
    if as_matrix(problem.loss) != zero_one_rows(len(problem.classes)):
        rows = "".join(f"        {row!r},\n" for row in problem.loss.tolist())
        arguments.append(f"loss=[\n{rows}    ]")
    return _call(f"{name} = Problem", arguments)


def _scene_options(scene: Scene) -> dict[str, Any]:
    """Those that differ from what ``scene_from`` would choose."""
    own, plain = _described(scene), _described(scene_from(scene.problem, tied=scene.tied))
    changed = {name: value for name, value in own.items() if value != plain[name]}
    return changed | ({} if scene.tied else {"tied": False})


def _described(scene: Scene) -> dict[str, Any]:
    extras = [action for i, action in enumerate(scene.actions) if not scene.decides_class(i)]
    fields = {
        "names": [category.name for category in scene.classes],
        "colours": [category.colour for category in scene.classes],
        "markers": [category.marker for category in scene.classes],
        "action_names": [action.name for action in extras],
        "action_colours": [action.colour for action in extras],
    }
    kept = ("window", "layers", "labels", "probe", "case", "seed", "pair", "camera", "settings")
    encoded = msgspec.json.encode(
        fields | {name: getattr(scene, name) for name in kept}, order="deterministic"
    )
    return msgspec.json.decode(encoded, type=dict[str, Any])


def _figure_options(state: State, plot: str) -> dict[str, Any]:
    # The main plot is the same under every tab.
    tab = "" if plot in ("", "main") else state.tab
    choices = {"tab": tab, "answer": state.answer, "veil": "1" * state.lecture.hidden}
    options = {
        "page": state.page != HOME and state.page,
        "step": state.step,
        "plot": plot != "main" and plot,
        "choices": {name: value for name, value in choices.items() if value},
        "grey": state.export.ink == "grey",
        "language": state.language != "en" and state.language,
    }
    return {name: value for name, value in options.items() if value}


def _keywords(options: Mapping[str, Any]) -> list[str]:
    return [f"{name}={value!r}" for name, value in options.items()]


def _call(opening: str, arguments: list[str]) -> str:
    line = f"{opening}({', '.join(arguments)})"
    if len(line) <= _LINE and "\n" not in line:
        return line
    return f"{opening}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
