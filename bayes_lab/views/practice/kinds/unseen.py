"""Deciding when a feature is missing or noisy. Equations 13 and 14."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from msgspec.structs import replace

from bayes_core import Gaussian, Problem
from bayes_lab.scene.model import Labels
from bayes_lab.text.symbols import SIGMA
from bayes_lab.views.practice.dice import Dice
from bayes_lab.views.practice.exercise import Exercise, Part, Value, Working
from bayes_lab.views.practice.kinds.stock import EQUAL, correlated, gaussian_scene, simple_odds, two_means
from bayes_lab.views.practice.notation import (
    chain,
    each,
    equals,
    factor,
    given_means,
    given_priors,
    matrix,
    n,
)
from bayes_lab.views.practice.rounding import Rounded

_MISSING = (
    r"P(\omega_j\mid x_g) = \frac{\int P(\omega_j\mid x_g, x_b)\,p(x_g, x_b)\,dx_b}{\int p(x_g, x_b)\,dx_b}"
)
_NOISY = (
    r"P(\omega_j\mid x_b) = "
    r"\frac{\int P(\omega_j\mid x_t)\,p(x_t)\,p(x_b\mid x_t)\,dx_t}{\int p(x_t)\,p(x_b\mid x_t)\,dx_t}"
)


def _log_ratio(x: float, means: Sequence[float], variance: float) -> float:
    return ((x - means[1]) ** 2 - (x - means[0]) ** 2) / (2 * variance)


def _posterior(log_ratio: float, priors: Sequence[float]) -> float:
    return 1 / (1 + priors[1] / priors[0] * math.exp(-log_ratio))


def _working(
    name: str, x: float, means: Sequence[float], variance: float, priors: Sequence[float]
) -> list[Working]:
    log_ratio = _log_ratio(x, means, variance)
    squares = " - ".join(f"({n(x)} - {factor(mean)})^2" for mean in means[::-1])
    odds = rf"\frac{{1}}{{1 + {n(priors[1] / priors[0])}\,e^{{{n(-log_ratio)}}}}}"
    return [
        Working(
            "log_ratio",
            chain(rf"\ln l({name}) = \frac{{{squares}}}{{2\times {n(variance)}}}", equals(log_ratio)),
        ),
        Working("odds", rf"P(\omega_1\mid {name}) = {odds} {equals(_posterior(log_ratio, priors))}"),
    ]


def _by_hand(x: float, means: Sequence[float], variance: float, priors: Sequence[float]) -> list[Rounded]:
    """ln l and the posterior, from the exponents or from the two densities."""
    first, second = (Rounded((x - mean) ** 2 / (2 * variance)) for mean in means)
    one, other = (Rounded(NormalDist(mean, math.sqrt(variance)).pdf(x)) for mean in means)
    own, rival = map(Rounded, priors)
    log_ratio = second - first
    posterior = (
        Rounded(1).share(rival / own * (0 - log_ratio).exp())
        | (log_ratio.exp() * (own / rival)).share(1)
        | (one * own).share(other * rival)
    )
    return [log_ratio | (one / other).ln(), posterior]


def _is_worth_asking(log_ratio: float, priors: Sequence[float]) -> bool:
    return log_ratio != 0 and 0.1 < _posterior(log_ratio, priors) < 0.9


def missing(dice: Dice) -> Exercise | None:
    means, priors, cov = two_means(dice), simple_odds(dice), correlated(dice)
    seen = dice.pick((0, 1))
    centres, variance, name = means[:, seen].tolist(), cov[seen][seen], f"x_{seen + 1}"
    x = min(centres) + dice.pick(range(-1, 4))
    log_ratio = _log_ratio(x, centres, variance)
    if not _is_worth_asking(log_ratio, priors):
        return None

    def solve(evidence: float, odds: Sequence[float] = priors) -> list[Value]:
        return [(evidence,), (_posterior(evidence, odds),)]

    precision = np.linalg.inv(cov)
    filled = np.array(priors) @ means
    filled[seen] = x
    kept = each(rf"p({name}\mid\omega_J)", (rf"N({n(centre)},\ {n(variance)})" for centre in centres))
    problem = Problem([Gaussian(mean, cov) for mean in means], priors)
    return Exercise(
        [given_means(means), given_priors(priors), chain(f"{SIGMA} = {matrix(cov)}", f"{name} = {n(x)}")],
        [Part(rf"\ln l({name})"), Part(rf"P(\omega_1\mid {name})", "probability")],
        solve(log_ratio),
        {
            "prior": solve(log_ratio, EQUAL),
            "sigma": solve(_log_ratio(x, centres, math.sqrt(variance))),
            "filled": solve(float((means[0] - means[1]) @ precision @ (filled - means.mean(axis=0)))),
            "precision": solve(_log_ratio(x, centres, 1 / float(precision[seen, seen]))),
        },
        [
            Working("missing", _MISSING, 13),
            Working("marginal", kept),
            *_working(name, x, centres, variance, priors),
        ],
        replace(
            gaussian_scene(problem.marginal([seen]), [x], 1), labels=Labels(features=(f"x_{{{seen + 1}}}",))
        ),
        lambda: {k: [value] for k, value in enumerate(_by_hand(x, centres, variance, priors))},
    )


def noisy(dice: Dice) -> Exercise | None:
    left, gap, priors = dice.pick(range(-3, 3)), dice.pick((2, 3, 4, 5)), simple_odds(dice)
    sigma, noise = dice.pick(((1, 2), (2, 1), (1, 3), (3, 1), (1.5, 2), (2, 1.5), (3, 4)))
    means, x, variance = [left, left + gap], left + dice.pick(range(-1, gap + 2)), sigma**2 + noise**2
    if not _is_worth_asking(_log_ratio(x, means, variance), priors):
        return None

    def solve(spread: float, odds: Sequence[float] = priors) -> list[Value]:
        return [(spread,), (_posterior(_log_ratio(x, means, spread), odds),)]

    problem = Problem([Gaussian(mean, sigma**2) for mean in means], priors)
    return Exercise(
        [
            chain(each(r"\mu_J", map(n, means)), rf"\sigma = {n(sigma)}"),
            given_priors(priors),
            chain(rf"\sigma_n = {n(noise)}", f"x_b = {n(x)}"),
        ],
        [Part(r"\sigma_b^2"), Part(r"P(\omega_1\mid x_b)", "probability")],
        solve(variance),
        {
            "prior": solve(variance, EQUAL),
            "noise": solve(sigma**2),
            "spreads_added": solve((sigma + noise) ** 2),
            "sigma": solve(sigma + noise),
        },
        [
            Working("noisy", _NOISY, 14),
            Working(
                "blur",
                rf"\sigma_b^2 = \sigma^2 + \sigma_n^2 = {n(sigma)}^2 + {n(noise)}^2 {equals(variance)}",
            ),
            *_working("x_b", x, means, variance, priors),
        ],
        replace(gaussian_scene(problem.with_noise([[noise**2]]), [x], 1), labels=Labels(features=("x_{b}",))),
        lambda: {1: _by_hand(x, means, variance, priors)[1:]},
    )
