"""A plot's place on the page, with the buttons that move its window."""

from markupsafe import Markup

from bayes_lab.board.board import Panel
from bayes_lab.board.context import Context
from bayes_lab.board.names import feature_label
from bayes_lab.drawing.axes import Axes
from bayes_lab.drawing.plot import Plot
from bayes_lab.panels.controls import field, form, icon_button, icon_menu, switch
from bayes_lab.scene.shape_edits import snapped
from bayes_lab.scene.view_edits import FitWindow, SetEqualScale, TypeWindow, Zoom
from bayes_lab.text.html import Content, el

_ZOOM = 1.4


def figure(ctx: Context, plot: Plot, caption: Content = None) -> Markup:
    movable = next((axes for axes in plot.axes if axes.pans), None)
    paired = movable and not all(axes.pans for axes in plot.axes)
    return el(
        "figure.figure.paired" if paired else "figure.figure",
        el("div.plot", data_plot=plot.name, data_own=True),
        _over(plot, movable, _window_tools(ctx, movable)) if movable else None,
        caption and el("figcaption.note", caption),
        data_key=plot.name,
    )


def _over(plot: Plot, axes: Axes, tools: Content) -> Markup:
    """In the top right corner of the axes that they move."""
    beyond = max(0, plot.size[0] - axes.box.left - axes.box.width - 0.8 * plot.look.text_size)
    return el(
        "div.plot-tools", tools, style=f"margin:{axes.box.top - plot.look.text_size / 2:.0f}px {beyond:.0f}px"
    )


def _window_tools(ctx: Context, axes: Axes) -> Content:
    t = ctx.t
    return [
        icon_button("plus", t.plain("window.zoom_in"), Zoom(1 / _ZOOM)),
        icon_button("minus", t.plain("window.zoom_out"), Zoom(_ZOOM)),
        icon_button("fit", t.plain("window.fit"), FitWindow()),
        icon_menu(ctx, "axes", t.plain("window.limits"), lambda: _limits(ctx, axes)),
    ]


def _limits(ctx: Context, axes: Axes) -> Content:
    window, flat = ctx.scene.window, axes.pans == "xy"
    shown = [axes.xlim, axes.ylim] if flat and window.equal and window.fill else None
    x, y = [(snapped(a, b - a), snapped(b, b - a)) for a, b in shown] if shown else (window.x, window.y)
    rows = (
        el(
            "div.row",
            field(f"{name}0", low, ctx.t.plain("window.low", number=k + 1)),
            el("span", "≤ ", feature_label(ctx, k), " ≤"),
            field(f"{name}1", high, ctx.t.plain("window.high", number=k + 1)),
        )
        for k, (name, (low, high)) in enumerate(zip("xy" if flat else "x", (x, y), strict=False))
    )
    return [
        el("h3", ctx.t("window.limits")),
        form("window", TypeWindow(x, y), el("div.stack", rows)),
        switch(ctx.t("window.equal"), SetEqualScale(), window.equal) if flat else None,
    ]


def placed_figure(ctx: Context, plot: Plot, caption: Content = None) -> Panel:
    """The figure with its plot, for a part of a Board or a layout that may leave other plots out."""
    return Panel(figure(ctx, plot, caption), plots=[plot])
