"""The scene as a Python script that works out the same numbers and draws the same figure."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.board.site import HOME
from bayes_lab.export.naming import stem_of
from bayes_lab.export.printout import Printout, about_the_plot
from bayes_lab.export.style import Style
from bayes_lab.scene.build import scene_from
from bayes_lab.scene.model import Scene, zero_one_rows
from bayes_lab.scene.state import Short, State

_LINE = 100


class ExportScript(Job, frozen=True):
    plot: Short = ""

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        # A name that could be imported, and that hides no module.
        name = f"scene_{stem_of(ctx.state, self.plot).replace('-', '_')}.py"
        yield File(name, script_of(ctx, self.plot).encode())


def script_of(ctx: Context, plot: str = "") -> str:
    """Every value goes through ``repr``, so a user's text is only ever a string."""
    shown = about_the_plot(ctx, plot)
    if shown is not ctx or ctx.page.private(ctx.state):
        # A script has no uploaded table, nor an exercise's seed to go by, so it shows the bare problem.
        bare = State(replace(shown.scene, parameters={}), language=ctx.state.language)
        ctx, plot = Context(bare), ""
    scene, t = ctx.scene, ctx.t
    exact = results.exact_if_possible(ctx) is not None
    numbers = [
        f"print({t.plain('export.kind')!r}, boundary(problem, {scene.pair[0]}, {scene.pair[1]}).kind.value)"
    ]
    if exact:
        names = ("error", "risk", "confusion") if scene.tied else ("risk", "confusion")
        numbers.append("result = evaluate(problem)")
        numbers += [
            f"print({t.plain(f'export.{name}')!r}, result.{name}{'.tolist()' * (name == 'confusion')})"
            for name in names
        ]
    numbers.append(
        f"print({t.plain('export.posterior')!r}, problem.posterior({list(scene.probe)!r}).tolist())"
    )
    options = _figure_options(ctx.state, plot)
    blocks = [
        f'"""{t.plain("export.script_about")}"""',
        f"from bayes_core import Gaussian, Problem, boundary{', evaluate' * exact}\n"
        "from bayes_lab import figure, scene_from",
        _problem("problem", scene),
        "\n".join(numbers),
        _problem("ghost", ctx.state.ghost) if ctx.state.ghost else "",
        _call("scene = scene_from", ["problem", *_keywords(_scene_options(scene))]),
        _call("fig = figure", ["scene", *_keywords(options), *["ghost=ghost"] * bool(ctx.state.ghost)])
        + "\nfig.show()",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _problem(name: str, scene: Scene) -> str:
    densities = "".join(
        f"        Gaussian({list(c.mean)!r}, {list(map(list, c.cov))!r}),\n" for c in scene.classes
    )
    arguments = [f"[\n{densities}    ]", f"priors={[category.prior for category in scene.classes]!r}"]
    loss = tuple(action.loss for action in scene.actions)
    if loss != zero_one_rows(len(scene.classes)):
        arguments.append("loss=[\n" + "".join(f"        {list(row)!r},\n" for row in loss) + "    ]")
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
    kept = ("window", "layers", "labels", "probe", "case", "seed", "parameters")
    encoded = msgspec.json.encode(
        fields | {name: getattr(scene, name) for name in kept}, order="deterministic"
    )
    return msgspec.json.decode(encoded, type=dict[str, Any])


def _figure_options(state: State, plot: str) -> dict[str, Any]:
    choices = {
        name: value for name, value in state.ui.items() if not name.startswith("export_") and name != "menu"
    }
    style = Style.of(state)
    # Most of what is open on the page has no bearing on the plot.
    wanted = _drawn(state, plot, choices)
    for name in list(choices):
        rest = {other: value for other, value in choices.items() if other != name}
        choices = rest if _drawn(state, plot, rest) == wanted else choices
    options = {
        "page": state.page != HOME and state.page,
        "step": state.step,
        "plot": plot != "main" and plot,
        "choices": choices,
        "grey": style.grey,
        "language": state.language != "en" and state.language,
    }
    return {name: value for name, value in options.items() if value}


def _drawn(state: State, plot: str, choices: dict[str, str]) -> bytes | None:
    try:
        return msgspec.json.encode(Printout(replace(state, ui=choices), Style(), plot).figure())
    except InputError:
        return None


def _keywords(options: Mapping[str, Any]) -> list[str]:
    return [f"{name}={value!r}" for name, value in options.items()]


def _call(opening: str, arguments: list[str]) -> str:
    line = f"{opening}({', '.join(arguments)})"
    if len(line) <= _LINE and "\n" not in line:
        return line
    return f"{opening}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
