"""Tails of a 2-D log-likelihood ratio by another route: 60-digit algebra, normal CDFs and one integral."""

import itertools
import math

import mpmath
from scipy.integrate import quad

mp = mpmath.mp.clone()
mp.dps = 60


def precise_tail(first, second, threshold, truth, sign):
    """P(sign (h - threshold) > 0) for x drawn from ``truth``."""
    factor, mean = mp.cholesky(mp.matrix(truth.cov.tolist())), mp.matrix(truth.mean.tolist())
    A, b, c = mp.zeros(2), mp.zeros(2, 1), -sign * mp.mpf(threshold)
    for density, weight in ((first, sign), (second, -sign)):
        cov, gap = mp.matrix(density.cov.tolist()), mean - mp.matrix(density.mean.tolist())
        A -= weight * factor.T * cov**-1 * factor / 2
        b -= weight * factor.T * cov**-1 * gap
        c -= weight * ((gap.T * cov**-1 * gap)[0] + mp.log(mp.det(cov))) / 2
    a, turn = mp.eigsy(A)
    outer, inner = sorted(zip(a, turn.T * b, strict=True), key=lambda term: 20 * abs(term[0]) + abs(term[1]))

    def integrand(z):
        return math.exp(-z * z / 2) * float(_positive_mass(*inner, (outer[0] * z + outer[1]) * z + c))

    cuts = {-24, -12, -6, 0, 6, 12, 24}
    if outer[0]:
        cuts.add(float(-outer[1] / (2 * outer[0])))
        if inner[0]:
            cuts.update(map(float, _roots(*outer, c - inner[1] ** 2 / (4 * inner[0]))))
    pieces = itertools.pairwise(sorted(cut for cut in cuts if abs(cut) <= 24))
    total = sum(quad(integrand, *piece, epsabs=1e-130, epsrel=1e-12, full_output=1)[0] for piece in pieces)
    return total / math.sqrt(2 * math.pi)


def _roots(a, b, c):
    discriminant = b * b - 4 * a * c
    if discriminant <= 0:
        return []
    half = -(b + mp.sqrt(discriminant) * (1 if b >= 0 else -1)) / 2
    return sorted([half / a, c / half])


def _cdf(z):
    return mp.ncdf(max(-100, min(z, 100)))


def _positive_mass(a, b, c):
    """P(a z² + b z + c > 0) for a standard normal z."""
    if a == 0:
        return _cdf(c / abs(b))
    roots = _roots(a, b, c)
    if not roots:
        return int(a > 0)
    low, high = roots
    if a > 0:
        return _cdf(low) + _cdf(-high)
    return _cdf(-low) - _cdf(-high) if low > 0 else _cdf(high) - _cdf(low)
