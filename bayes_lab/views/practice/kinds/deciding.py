"""From likelihoods and priors to the decision of least error. Equations 1 to 4."""

import math
from collections.abc import Sequence

from bayes_lab.views.practice.dice import Dice
from bayes_lab.views.practice.exercise import (
    Exercise,
    Part,
    Value,
    Working,
    decision,
    has_clear_winner,
    largest,
)
from bayes_lab.views.practice.kinds.stock import LIKELIHOODS, decimal_priors, likelihood_scene
from bayes_lab.views.practice.notation import chain, each, equals, given_priors, n
from bayes_lab.views.practice.rounding import Rounded

_THREE_PRIORS = ((0.5, 0.3, 0.2), (0.6, 0.3, 0.1), (0.7, 0.2, 0.1), (0.5, 0.4, 0.1))


def joints(likelihoods: Sequence[float], priors: Sequence[float]) -> list[float]:
    return [likelihood * prior for likelihood, prior in zip(likelihoods, priors, strict=True)]


def normalised(weights: Sequence[float]) -> list[float]:
    return [weight / math.fsum(weights) for weight in weights]


def given_evidence(likelihoods: Sequence[float], priors: Sequence[float]) -> list[str]:
    return [each(r"p(x\mid\omega_J)", map(n, likelihoods)), given_priors(priors)]


def evidence_line(likelihoods: Sequence[float], priors: Sequence[float]) -> Working:
    products = (rf"{n(a)}\times {n(b)}" for a, b in zip(likelihoods, priors, strict=True))
    weights = joints(likelihoods, priors)
    added = f"= {' + '.join(map(n, weights))} {equals(math.fsum(weights))}"
    return Working("evidence", chain(f"p(x) = {' + '.join(products)}", added))


def posterior_of(j: int, weights: Sequence[float]) -> str:
    quotient = rf"\frac{{{n(weights[j])}}}{{{n(math.fsum(weights))}}}"
    return rf"P(\omega_{j + 1}\mid x) = {quotient} {equals(normalised(weights)[j])}"


def posterior(dice: Dice) -> Exercise | None:
    likelihoods, priors = dice.several(LIKELIHOODS, 3), dice.several(dice.pick(_THREE_PRIORS), 3)
    weights = joints(likelihoods, priors)
    shares, asked = normalised(weights), dice.pick(range(3))
    best = shares.index(max(shares))
    if asked == best or not has_clear_winner(weights, 0.01) or round(shares[asked], 9) < 0.1:
        return None
    choice = decision(3)

    def solve(posteriors: Sequence[float]) -> list[Value]:
        return [(posteriors[asked],), largest(choice, posteriors), (1 - max(posteriors),)]

    first, second = (share for j, share in enumerate(shares) if j != best)
    rule = rf"\max_j P(\omega_j\mid x) = P(\omega_{best + 1}\mid x)"

    return Exercise(
        given_evidence(likelihoods, priors),
        [Part(rf"P(\omega_{asked + 1}\mid x)", "probability"), choice, Part(r"P(e\mid x)", "probability")],
        solve(shares),
        {
            "prior": solve(normalised(likelihoods)),
            "unnormalised": solve(weights),
            "likelihood": solve(priors),
            "likeliest": [None, largest(choice, likelihoods), None],
            "correct": [None, None, (shares[best],)],
        },
        [
            evidence_line(likelihoods, priors),
            Working("posteriors", chain(*(posterior_of(j, weights) for j in range(3)))),
            Working("largest", rule, 1),
            Working("error", rf"P(e\mid x) = 1 - P(\omega_{best + 1}\mid x) {equals(1 - shares[best])}"),
        ],
        likelihood_scene(likelihoods, priors),
        lambda: {2: [Rounded(first) + Rounded(second)]},
    )


def three_forms(dice: Dice) -> Exercise | None:
    likelihoods, priors = dice.several(LIKELIHOODS, 2), decimal_priors(dice)
    weights = joints(likelihoods, priors)
    if not has_clear_winner(weights, 0.01) or round(weights[0], 9) < 0.08:
        return None
    choice = decision(2)

    def solve(joint: Sequence[float]) -> list[Value]:
        return [(normalised(joint)[0],), (joint[0],), (math.log(joint[0]),), largest(choice, joint)]

    def both(write: str, values: Sequence[float]) -> str:
        sums = (write.format(n(a), n(b)) for a, b in zip(likelihoods, priors, strict=True))
        return each(
            "g_J", (f"{written} {equals(value)}" for written, value in zip(sums, values, strict=True))
        )

    return Exercise(
        given_evidence(likelihoods, priors),
        [*(Part(rf"\text{{({equation})}}\quad g_1") for equation in (2, 3, 4)), choice],
        solve(weights),
        {
            "prior": solve(likelihoods),
            "unnormalised": [(weights[0],), None, None, None],
            "base_ten": [None, None, (math.log10(weights[0]),), None],
            "log_product": [None, None, (math.log(likelihoods[0]) * math.log(priors[0]),), None],
        },
        [
            Working("joint", both(r"{}\times {}", weights), 3),
            Working("divide", chain(*(f"g_{j + 1} = {posterior_of(j, weights)}" for j in (0, 1))), 2),
            Working("logarithm", both(r"\ln {} + \ln {}", [math.log(weight) for weight in weights]), 4),
        ],
        likelihood_scene(likelihoods, priors),
        lambda: {2: [Rounded(likelihoods[0]).ln() + Rounded(priors[0]).ln()]},
    )
