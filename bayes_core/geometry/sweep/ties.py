"""Where two actions tie within short steps along lines, when more than two classes decide between them."""

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.geometry.sweep.contest import Stakes
from bayes_core.geometry.sweep.margin import Margins

_PROBES = np.array([[1, 0], [0.5, 0.5], [0, 1]])
_MOST_HALVINGS = 20


def ties(stakes: Stakes, parabolas: Floats, pairs: Indices, steps: Floats) -> tuple[Indices, Floats]:
    """The lines and places of ties and near misses. ``pairs`` has rows line, a, b; ``steps`` low, high.

    Steps are halved until the margin in each changes sign once, turns once near 0, or stays clear of 0.
    """
    found_pairs, found = [], []
    # Only rounding noise keeps doubling the steps.
    most = 4 * steps.shape[1] + 100
    for halvings_left in range(_MOST_HALVINGS, -1, -1):
        count, probes = steps.shape[1], (_PROBES @ steps).ravel()
        pairs = np.concatenate([pairs] * len(_PROBES), axis=1)
        h, slope, bend = Margins.on_lines(stakes, parabolas, pairs[0], pairs[1], pairs[2]).at(probes)
        table = np.array([probes, h, slope, bend])
        before, after = table[:, :-count], table[:, count:]
        once, twice, unclear = _shapes(before, after)
        unclear &= halvings_left > 0 and count < most
        single, double, rest = (
            (once & ~unclear).nonzero()[0],
            (twice & ~unclear).nonzero()[0],
            unclear.nonzero()[0],
        )
        chosen = np.concatenate([single, double, double])
        ends = np.array([0.0, -1.0, 1.0]).repeat([len(single), len(double), len(double)])
        found_pairs.append(pairs.take(chosen, axis=1))
        found.append(
            np.concatenate([before[:3].take(chosen, axis=1), after[:3].take(chosen, axis=1), [ends]])
        )
        if not rest.size:
            break
        pairs, steps = pairs.take(rest, axis=1), np.array([before[0, rest], after[0, rest]])

    line, a, b = np.concatenate(found_pairs, axis=1)
    low, h_low, slope_low, high, h_high, slope_high, ends = np.concatenate(found, axis=1)
    share = np.where(ends, slope_low / (slope_low - slope_high), h_low / (h_low - h_high))
    # Each root is sought as a rising one, of the opposite margin if it falls.
    rises = (h_low < 0) ^ (ends > 0)
    margins = Margins.on_lines(stakes, parabolas, line, np.where(rises, a, b), np.where(rises, b, a))
    return line, margins.rising_root(low + share * (high - low), low, high, ends)


def _shapes(before: Floats, after: Floats) -> tuple[NDArray[np.bool_], NDArray[np.bool_], NDArray[np.bool_]]:
    """From t, h, h′ and h″ at both ends: whether h crosses 0, turns near it, or may do more than that."""
    (low, h_low, slope_low, bend_low), (high, h_high, slope_high, bend_high) = before, after
    reach = 0.4 * (high - low)
    pull_low, pull_high = reach * slope_low, reach * slope_high
    signs = np.array([h_low, h_low + pull_low, h_high - pull_high, h_high]) < 0
    once = signs[0] != signs[3]
    turns = ~once & (signs[0] != (slope_low < 0)) & (signs[3] == (slope_high < 0))
    twice = turns & (np.abs(h_low + h_high) < 4 * np.abs(pull_low - pull_high))
    # The two tangents, carried to near the middle, show how h may wind.
    winds = ((signs[1:] != signs[:-1]).sum(axis=0) > 1) & ~twice
    # If it gains less than either tangent promises, it may dip on the way.
    gain = 0.42 * (h_high - h_low)
    dips = once & (gain / pull_low < 1) & (gain / pull_high < 1) & (pull_low * pull_high > 0)
    # A probe on a sharp bend, where one class takes over from another, says little about its sides.
    kinked = np.maximum(np.abs(bend_low), np.abs(bend_high)) * reach > 3 * (
        np.abs(slope_low) + np.abs(slope_high)
    )
    for h, pull, bend in ((h_low, pull_low, bend_low), (h_high, -pull_high, bend_high)):
        curl = bend * reach * reach
        kinked |= np.abs(curl) > 1.5 * (np.abs(h) + np.abs(pull)) + 0.7 * np.abs(pull_high - pull_low)
        # It sets off away from 0, but bends so that it may come back.
        kinked |= (h * pull > 0) & (h * (h + pull + curl) < 0) & ~once
    # A parabola would gain the mean of what the tangents promise. Much else can hide in a poor fit.
    misfit = np.abs(h_high - h_low - 1.25 * (pull_low + pull_high)) > 3 + np.minimum(
        np.abs(h_low), np.abs(h_high)
    )
    return once, twice, winds | dips | kinked | misfit
