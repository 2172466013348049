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
    state = ctx.state
    # The library's numbers for a stand-in would pass for those on screen.
    working = "" if board.caveat else _working(ctx, board)
    used = [name for name in ("boundary", "evaluate", "intervals") if f"{name}(" in working]
    options = _keywords(_figure_options(state, plot)) + ["ghost=ghost"] * bool(state.ghost)
    blocks = [
        f'"""{ctx.t.plain("export.script_about")}"""',
        f"from bayes_core import {', '.join(['Gaussian', 'Problem', *used])}\n"
        f"from bayes_lab import figure, {'readouts, ' * bool(board.readouts)}scene_from",
        _problem("problem", ctx.scene.problem),
        _call("scene = scene_from", ["problem", *_keywords(_scene_options(ctx.scene))]),
        _readouts(ctx) if board.readouts else "",
        working,
        _problem("ghost", state.ghost.problem) if state.ghost else "",
        _call("fig = figure", ["scene", *options]) + "\nfig.show()",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _readouts(ctx: Context) -> str:
    """The page's own view works them out again, so they are defined as they are on screen."""
    state = ctx.state
    choices = {"tab": state.tab, "answer": state.answer, "unfolded": " ".join(sorted(state.ui.unfolded))}
    call = _call("numbers = readouts", ["scene", *_keywords(_page_options(state, choices))])
    loop = 'for label, value in numbers:\n    print(f"{label}: {value}")'
    return f"# {ctx.t.plain('export.on_screen')}\n{call}\n{loop}"


def _working(ctx: Context, board: Board) -> str:
    """Each of the library's results is printed under its own expression, which says whose it is."""
    t, shown = ctx.t, board.scene or ctx.scene
    rule = board.rule if board.rule and board.rule.dimension == shown.dimension else None
    name = "problem" if shown.problem is ctx.scene.problem else "shown"
    deciding, scored = "rule" if rule else name, f"evaluate({name}{', rule' * bool(rule)})"
    expressions = [f"{name}.posterior({list(shown.probe)!r}).tolist()"]
    if shown.dimension == 1:
        expressions.append(f"intervals({deciding})")
    elif len(shown.actions) == 2:
        expressions.append(f"boundary({deciding}).kind.value")
    if results.exact_if_possible(ctx.showing(shown)):
        expressions += [f"{scored}.{key}" for key in ["error"] * shown.tied + ["risk", "confusion.tolist()"]]
    prints = "\n".join(f'print(f"{{{expression} = }}")' for expression in expressions)
    blocks = [
        f"# {t.plain('export.shown')}\n{_problem(name, shown.problem)}" if name == "shown" else "",
        f"# {t.plain('export.rule')}\n{_problem('rule', rule)}" if rule else "",
        f"# {t.plain('export.in_full')}\n{prints}",
    ]
    return "\n\n".join(filter(None, blocks))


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
    return _page_options(state, choices, plot=plot != "main" and plot, grey=state.export.ink == "grey")


def _page_options(state: State, choices: Mapping[str, str], **own: object) -> dict[str, Any]:
    options = {
        "page": state.page != HOME and state.page,
        "step": state.step,
        **own,
        "choices": {name: value for name, value in choices.items() if value},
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
