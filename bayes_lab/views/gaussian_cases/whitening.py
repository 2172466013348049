"""The step of lesson 3 in which a slider turns case 2 into case 1."""

from msgspec.structs import replace

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.board.names import symbol
from bayes_lab.board.page_edits import SetSetting
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.controls import slider
from bayes_lab.panels.equation import cleaned
from bayes_lab.plots.classes import mean_handle, samples_of
from bayes_lab.plots.plane import draw_plane, plane_axes
from bayes_lab.text.digits import fixed, tex_matrix
from bayes_lab.text.maths import Formula
from bayes_lab.text.symbols import MU, SIGMA, T, X
from bayes_lab.views.gaussian_cases.constructions import draw_grid
from bayes_lab.views.gaussian_cases.edits import CaseSettings, MoveWhitenedMean, whitened, whitener
from bayes_lab.views.gaussian_cases.flat_boundary import flat_figures


def whitening(ctx: Context) -> Board:
    share, matrix = CaseSettings.of(ctx.scene).whitening, whitener(ctx.scene)
    seen = ctx.showing(whitened(ctx.scene))
    plot = ctx.plot("main", ctx.t.plain("plots.plane"))
    axes = plane_axes(ctx, plot)
    for k, options in enumerate((axes.x_options, axes.y_options)):
        options["title"]["text"] = str(symbol("y", k))
    draw_grid(ctx, axes, matrix)
    for j, (category, points) in enumerate(zip(seen.scene.classes, samples_of(ctx.scene), strict=True)):
        axes.marks(points[:45] @ matrix, category.colour, category.marker, size=5, opacity=0.55)
        x, y = category.mean
        axes.handles.append(replace(mean_handle(ctx, j, (x, y)), edit=MoveWhitenedMean(j)))
    draw_plane(seen, axes, handles=[])

    cov = seen.scene.classes[0].density.cov
    latex = (
        rf"\mathbf{{y}} = {SIGMA}^{{-t/2}}{X} = {tex_matrix(cleaned(matrix, matrix.max()))}{X} \qquad "
        rf"{SIGMA}_y = {SIGMA}^{{1-t}} = {tex_matrix(cleaned(cov, cov.max()))}"
    )
    control = slider(
        ctx.t("gaussian-cases.share"), SetSetting("whitening"), share, 0, 1, 0.01, shown=fixed(share, 2)
    )
    gap = f"({X}-{MU}_j)"
    equality = rf"{gap}{T}{SIGMA}^{{-1}}{gap} = \lVert{SIGMA}^{{-1/2}}{gap}\rVert^2"
    formulas = [Formula(latex), Formula(equality, ctx.t("gaussian-cases.ten_to_eight"))]
    return Board(
        plot,
        {"whitening": control, "priors": priors_panel(ctx)},
        flat_figures(seen),
        formulas,
        scene=seen.scene,
    )
