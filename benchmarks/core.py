"""The library's speed targets, each beside its peer in the same run."""

import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import gx2
import numpy as np
from contourpy import contour_generator
from scipy.integrate import IntegrationWarning, dblquad
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from bayes_core import Gaussian, Problem, boundary, evaluate, partition, regions
from bayes_lab.scene.model import Window
from bayes_lab.scene.presets import PRESETS

T = TypeVar("T")

_LIVE_TOLERANCE = 1e-6
_FRAME_TARGETS = {"overview": 4, "three-classes": 4, "reject": 4, "brake": 4, "six-classes": 15}
_CONICS: dict[str, tuple[list[list[float]], list[list[float]]]] = {
    "line": ([[1, 0.8], [0.8, 1]], [[1, 0.8], [0.8, 1]]),
    "ellipse": ([[0.3, 0], [0, 0.35]], [[1.2, 0], [0, 1.85]]),
    "parabola": ([[0.5, 0], [0, 2]], [[2, 0], [0, 2]]),
    "hyperbola": ([[0.1, 0], [0, 0.75]], [[0.75, 0], [0, 0.1]]),
}


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def dragged(problem: Problem, count: int) -> list[Problem]:
    """The problem as its first mean goes once round a circle, so that no result can be reused."""
    first, *rest = problem.classes
    moves = 0.8 * np.exp(2j * np.pi * np.arange(count) / count)
    return [
        Problem(
            [Gaussian(first.mean + np.array([move.real, move.imag]), first.cov), *rest],
            problem.priors,
            problem.loss,
        )
        for move in moves
    ]


def _mean_time(function: Callable[[T], object], inputs: Sequence[T]) -> float:
    # Warm up until imports are done and the allocator has the memory that it needs.
    for each in inputs[-2:]:
        function(each)
    return statistics.fmean(milliseconds(partial(function, each)) for each in inputs)


def _compare(name: str, ours: float, peer: float, target: float | None = None) -> float:
    verdict = f"{target:7}x{'  MISSED' * (peer < target * ours)}" if target else ""
    print(f"{name:52}{ours:9.3f}{peer:10.2f}{peer / ours:9.1f}x{verdict}", flush=True)
    return peer / ours


def _fitted_qda(problem: Problem) -> QuadraticDiscriminantAnalysis:
    draws = np.random.default_rng(0).normal(size=(500, problem.dimension))
    x = np.concatenate([density.colour(draws) for density in problem.classes])
    labels = np.arange(len(problem.classes)).repeat(len(draws))
    return QuadraticDiscriminantAnalysis(priors=problem.priors).fit(x, labels)


def _regions() -> None:
    scene = PRESETS["three-classes"]
    xlim, ylim = scene.window.x, scene.window.y

    def on_grid(model: QuadraticDiscriminantAnalysis) -> object:
        x, y = np.meshgrid(np.linspace(*xlim, 1000), np.linspace(*ylim, 1000))
        labels = model.predict(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
        return contour_generator(x, y, labels).multi_filled([-0.5, 0.5, 1.5, 2.5])

    ours = _mean_time(lambda problem: regions(problem, xlim, ylim), dragged(scene.problem, 100))
    peer = _mean_time(on_grid, [_fitted_qda(problem) for problem in dragged(scene.problem, 5)])
    _compare("regions, three classes / QDA on 1000 x 1000", ours, peer, 50)


def _gx2_error(problem: Problem) -> float:
    first, second = problem.classes
    classes = first.mean, first.cov, second.mean, second.cov
    return float(gx2.norm_err(*classes, gx2.norm_class_opt_bd(*classes)))


def _two_classes() -> None:
    times = []
    for kind, (first, second) in _CONICS.items():
        problems = dragged(Problem([Gaussian([0, 0], first), Gaussian([2, 1.5], second)]), 20)
        assert all(boundary(problem).kind == kind for problem in problems)
        times.append((_mean_time(evaluate, problems), _mean_time(_gx2_error, problems)))
        gap = max(abs(evaluate(problem).risk - _gx2_error(problem)) for problem in problems)
        _compare(f"evaluate, {kind} / gx2 (apart by {gap:.0e})", *times[-1])
    ours, peer = map(statistics.geometric_mean, zip(*times, strict=True))
    _compare("evaluate, two classes / gx2, geometric mean", ours, peer, 10)


def _reject() -> None:
    problem = PRESETS["reject"].problem
    means = np.array([density.mean for density in problem.classes])
    whiteners = np.array([density.whitener for density in problem.classes])
    weights = problem.loss * problem.priors * np.exp([density.log_peak for density in problem.classes])

    def least_risk(y: float, x: float) -> float:
        z = np.einsum("jab,jb->ja", whiteners, (x, y) - means)
        return float((weights @ np.exp(-0.5 * (z * z).sum(axis=1))).min())

    start = time.perf_counter()
    risk, _ = dblquad(least_risk, -10, 12, -11, 8, epsabs=1e-8, epsrel=0)
    peer = 1000 * (time.perf_counter() - start)
    name = f"evaluate, with reject / dblquad (apart by {abs(risk - evaluate(problem).risk):.0e})"
    _compare(name, _mean_time(evaluate, dragged(problem, 100)), peer, 20)


def _points() -> Iterator[str]:
    """Prints the times, and gives the lines on memory."""
    problem, rng = PRESETS["three-classes"].problem, np.random.default_rng(0)
    model, batches = _fitted_qda(problem), [3 * rng.normal(size=(10**6, 2)) for _ in range(8)]
    pairs: dict[str, tuple[Callable[..., object], Callable[..., object]]] = {
        "posterior": (problem.posterior, model.predict_proba),
        "decide": (problem.decide, model.predict),
    }
    for name, (ours, peer) in pairs.items():
        _compare(f"{name}, a million points / QDA", _mean_time(ours, batches), _mean_time(peer, batches), 2)
        small, large, theirs = (
            _peak(ours, batches[0][: 10**5]),
            _peak(ours, batches[0]),
            _peak(peer, batches[0]),
        )
        yield f"{name}: {small:.1f} MB for 100,000 points, {large:.1f} for a million (QDA: {theirs:.1f})"


def _peak(function: Callable[[T], object], argument: T) -> float:
    tracemalloc.start()
    function(argument)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _frame(window: Window, problem: Problem) -> object:
    return partition(problem, window.x, window.y), evaluate(problem, tolerance=_LIVE_TOLERANCE)


def main() -> None:
    # The peers' integrals may not converge, which shows in how far apart the results are.
    warnings.simplefilter("ignore", IntegrationWarning)
    print(f"{'milliseconds':52}{'ours':>9}{'peer':>10}{'ratio':>10}{'target':>8}")
    _regions()
    _two_classes()
    _reject()
    memory = list(_points())
    print("\nPeak memory", *memory, sep="\n")
    print(f"\n{'A live frame, regions and numbers, in milliseconds':52}{'mean':>9}{'p95':>10}{'target':>18}")
    for name, target in _FRAME_TARGETS.items():
        scene = PRESETS[name]
        times = [milliseconds(partial(_frame, scene.window, each)) for each in dragged(scene.problem, 200)]
        mean = statistics.fmean(times)
        print(
            f"{name:52}{mean:9.2f}{np.percentile(times, 95):10.2f}{target:18}{'  MISSED' * (mean > target)}"
        )


if __name__ == "__main__":
    main()
