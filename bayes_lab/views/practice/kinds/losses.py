"""Decisions of least risk. Equations 5 and 6."""

import math
from collections.abc import Sequence

from bayes_core import Gaussian, Problem
from bayes_lab.scene.model import Matrix
from bayes_lab.views.practice.dice import Dice
from bayes_lab.views.practice.exercise import (
    Exercise,
    Part,
    Value,
    Working,
    action,
    has_clear_winner,
    largest,
)
from bayes_lab.views.practice.kinds.deciding import (
    evidence_line,
    given_evidence,
    joints,
    normalised,
    posterior_of,
)
from bayes_lab.views.practice.kinds.stock import (
    EQUAL,
    LIKELIHOODS,
    decimal_priors,
    gaussian_scene,
    likelihood_scene,
    simple_odds,
)
from bayes_lab.views.practice.notation import chain, each, equals, factor, given_priors, matrix, n
from bayes_lab.views.practice.rounding import Rounded, log_quotient

_ZERO_ONE = ((0, 1), (1, 0))


def _given_loss(loss: Matrix) -> str:
    return rf"[\lambda_{{ij}}] = {matrix(loss)}"


def _transposed(loss: Matrix) -> Matrix:
    return (loss[0][0], loss[1][0]), (loss[0][1], loss[1][1]), *loss[2:]


def _gains(loss: Matrix, posteriors: Sequence[float]) -> list[float]:
    """Minus the conditional risks, so that the largest wins."""
    return [-math.fsum(joints(row, posteriors)) for row in loss]


def _risk_lines(loss: Matrix, posteriors: Sequence[float]) -> list[Working]:
    gains = _gains(loss, posteriors)
    sums = (
        rf"{n(a)}\times {n(posteriors[0])} + {n(b)}\times {n(posteriors[1])} {equals(-gain)}"
        for (a, b), gain in zip(loss, gains, strict=True)
    )
    return [
        Working("risks", each(r"R(\alpha_J\mid x)", sums), 5),
        Working("least", rf"\min_i R(\alpha_i\mid x) = R(\alpha_{gains.index(max(gains)) + 1}\mid x)", 6),
    ]


def least_risk(dice: Dice) -> Exercise | None:
    likelihoods, priors = dice.several(LIKELIHOODS, 2), decimal_priors(dice)
    miss, alarm = dice.several((2, 3, 4, 5, 6, 8, 10), 2)
    loss = ((dice.pick((0, 0, 1)), miss), (alarm, dice.pick((0, 0, 1))))
    weights = joints(likelihoods, priors)
    shares, choice = normalised(weights), action(2)
    if not has_clear_winner(_gains(loss, shares), 0.1) or round(min(shares), 9) < 0.1:
        return None

    def solve(rows: Matrix, posteriors: Sequence[float]) -> list[Value]:
        gains = _gains(rows, posteriors)
        return [(-gains[0],), (-gains[1],), largest(choice, gains)]

    return Exercise(
        [*given_evidence(likelihoods, priors), _given_loss(loss)],
        [Part(r"R(\alpha_1\mid x)"), Part(r"R(\alpha_2\mid x)"), choice],
        solve(loss, shares),
        {
            "transposed": solve(_transposed(loss), shares),
            "prior": solve(loss, normalised(likelihoods)),
            "unnormalised": solve(loss, weights),
            "loss": solve(_ZERO_ONE, shares),
            "likelier": [None, None, largest(choice, shares)],
        },
        [
            evidence_line(likelihoods, priors),
            Working("posteriors", chain(*(posterior_of(j, weights) for j in (0, 1)))),
            *_risk_lines(loss, shares),
        ],
        likelihood_scene(likelihoods, priors, loss),
        lambda: {i: [Rounded(shares[0]) * a + Rounded(shares[1]) * b] for i, (a, b) in enumerate(loss)},
    )


def reject(dice: Dice) -> Exercise | None:
    miss, alarm = dice.several((4, 5, 6, 8, 10), 2)
    fee, share = dice.pick((1, 2)), dice.pick((0.05, 0.1, 0.15, 0.3, 0.45, 0.6, 0.7, 0.85, 0.9, 0.95))
    loss, shares = ((0, miss), (alarm, 0), (fee, fee)), (share, 1 - share)
    if fee * (miss + alarm) > 0.8 * miss * alarm or not has_clear_winner(_gains(loss, shares), 0.1):
        return None
    choice = action(3)

    def solve(rows: Matrix) -> list[Value]:
        return [(fee / rows[1][0],), (1 - fee / rows[0][1],), largest(choice, _gains(rows, shares))]

    low, high = fee / alarm, 1 - fee / miss
    return Exercise(
        [_given_loss(loss), rf"P(\omega_1\mid x) = {n(share)}"],
        [Part("a", "probability"), Part("b", "probability"), choice],
        solve(loss),
        {"transposed": solve(_transposed(loss)), "complement": [(1 - low,), (1 - high,), None]},
        [
            Working("risks_in_p", each(r"R(\alpha_J\mid x)", [f"{miss}(1 - p)", f"{alarm}p", n(fee)])),
            Working("reject_low", chain(f"{fee} < {alarm}p", f"p > a {equals(low)}")),
            Working("reject_high", chain(f"{fee} < {miss}(1 - p)", f"p < b {equals(high)}")),
            *_risk_lines(loss, shares),
        ],
        gaussian_scene(Problem([Gaussian(-1, 1), Gaussian(1, 1)], loss=loss), [math.log(1 / share - 1) / 2]),
        lambda: {0: [Rounded(1 / alarm) * fee], 1: [1 - Rounded(1 / miss) * fee]},
    )


def threshold(dice: Dice) -> Exercise | None:
    left, gap, sigma = dice.pick(range(-3, 3)), dice.pick((2, 4, 6, 8)), dice.pick((2, 3))
    priors, (miss, alarm) = simple_odds(dice), dice.several((1, 2, 3, 4, 6), 2)
    loss, middle = ((0, miss), (alarm, 0)), left + gap / 2

    def solve(
        rows: Matrix = loss, odds: Sequence[float] = priors, variance: float = sigma**2
    ) -> list[tuple[float]]:
        level = odds[1] * rows[0][1] / (odds[0] * rows[1][0])
        return [(level,), (middle - variance * math.log(level) / gap,)]

    (theta,), (place,) = solve()
    if not 0.21 < theta < 6.1 or abs(place - middle) > gap / 2 + sigma:
        return None

    def by_hand() -> dict[int, list[Rounded]]:
        first, second = map(Rounded, priors)
        level = (second * miss) / (first * alarm) | (second / first) * Rounded(miss / alarm)
        log = level.ln() | log_quotient(second, first) + log_quotient(Rounded(miss), Rounded(alarm))
        slope = Rounded(gap / sigma**2)
        moved = middle - (log * Rounded(sigma**2 / gap) | log / slope)
        # Or the line is multiplied out before it is solved.
        return {0: [level], 1: [moved | (Rounded(middle * gap / sigma**2) - log) / slope]}

    odds = rf"\frac{{{n(priors[1])}\times {miss}}}{{{n(priors[0])}\times {alarm}}}"
    general = r"\frac{P(\omega_2)(\lambda_{12} - \lambda_{22})}{P(\omega_1)(\lambda_{21} - \lambda_{11})}"
    squares = rf"\frac{{(x - {factor(left + gap)})^2 - (x - {factor(left)})^2}}{{2\times {sigma}^2}}"
    classes = [Gaussian(left, sigma**2), Gaussian(left + gap, sigma**2)]
    return Exercise(
        [
            chain(each(r"\mu_J", [n(left), n(left + gap)]), rf"\sigma = {sigma}"),
            given_priors(priors),
            _given_loss(loss),
        ],
        [Part(r"\theta"), Part("x_0")],
        solve(),
        {
            "transposed": solve(rows=_transposed(loss)),
            "prior": solve(odds=EQUAL),
            "loss": solve(rows=_ZERO_ONE),
            "sigma": solve(variance=sigma),
            "upside_down": solve(_transposed(loss), priors[::-1]),
        },
        [
            Working("theta", chain(rf"\theta = {general}", f"= {odds} {equals(theta)}")),
            Working(
                "log_ratio", chain(rf"\ln l(x) = {squares}", rf"= {n(gap / sigma**2)}\,({n(middle)} - x)")
            ),
            Working("cross", rf"x_0 = {n(middle)} - {n(sigma**2 / gap)}\ln {n(theta)} {equals(place)}"),
        ],
        gaussian_scene(Problem(classes, priors, loss), case=1),
        by_hand,
    )
