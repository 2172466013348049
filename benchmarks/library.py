"""Every public function of bayes_core on a small and a large input, and the import."""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator

import numpy as np
from scipy import stats

import bayes_core as bc
from bayes_core import Gaussian, Problem

Calls = dict[str, Callable[[], object]]

_IMPORT = "import time; start = time.perf_counter(); import {}; print(time.perf_counter() - start)"


def _problem(classes: int, size: int, *, shared: bool = False, actions: int = 0) -> Problem:
    """With ``actions``, under a full loss matrix."""
    rng = np.random.default_rng(0)
    roots = rng.normal(size=(classes, size, 4 * size))
    covs = roots @ roots.transpose(0, 2, 1) / (4 * size)
    means = rng.normal(size=(classes, size)) * 3 / size**0.5
    loss = rng.uniform(0.5, 2, (actions, classes)) * (1 - np.eye(actions, classes)) if actions else None
    return Problem([Gaussian(mean, covs[0 if shared else j]) for j, mean in enumerate(means)], loss=loss)


def _on_points(classes: int, size: int, count: int) -> Calls:
    problem, shared = _problem(classes, size), _problem(classes, size, shared=True)
    x = np.random.default_rng(0).normal(size=(count, size))
    first, labels, logs = problem.classes[0], np.arange(count) % classes, problem.log_likelihood(x)
    return {
        "Gaussian.log_density": lambda: first.log_density(x),
        "Gaussian.mahalanobis": lambda: first.mahalanobis(x),
        "Gaussian.whiten": lambda: first.whiten(x),
        "Gaussian.colour": lambda: first.colour(x),
        "Problem.posterior": lambda: problem.posterior(x),
        "Problem.conditional_risk": lambda: problem.conditional_risk(x),
        "Problem.decide": lambda: problem.decide(x),
        "Problem.discriminant": lambda: problem.discriminant(x),
        "Problem.log_likelihood": lambda: problem.log_likelihood(x),
        "Problem.evidence": lambda: problem.evidence(x),
        "Problem.likelihood_ratio": lambda: problem.likelihood_ratio(x),
        "BayesRule.decide": lambda: problem.rule.decide(logs),
        "distance_discriminant": lambda: bc.distance_discriminant(shared, x),
        "fit": lambda: bc.fit(x, labels),
    }


def _on_two_classes(size: int, count: int) -> Calls:
    problem, shared = _problem(2, size), _problem(2, size, shared=True)
    first, shares = problem.classes[0], np.linspace(0.1, 0.9, count)
    line, x, noise = bc.linear_rule(first.mean, 1), np.outer(shares, first.mean), stats.laplace(0, 1)
    return {
        "Gaussian": lambda: Gaussian(first.mean, first.cov),
        "Problem": lambda: Problem(problem.classes, problem.priors, problem.loss),
        "Problem.marginal": lambda: problem.marginal(range(1, size)),
        "Problem.with_noise": lambda: problem.with_noise(first.cov),
        "covariance_case": lambda: bc.covariance_case(problem),
        "coefficients": lambda: bc.coefficients(problem),
        "hyperplane": lambda: bc.hyperplane(shared),
        "boundary": lambda: bc.boundary(problem),
        "evaluate": lambda: bc.evaluate(problem),
        "evaluate under a line": lambda: bc.evaluate(problem, rule=line),
        "two_class_confusion": lambda: bc.two_class_confusion(problem),
        "log_ratio_tails": lambda: bc.log_ratio_tails(problem, shares, first),
        "linear_rule": lambda: bc.linear_rule(first.mean, 1),
        "ratio_rule": lambda: bc.ratio_rule(problem, 1),
        "noisy_posterior": lambda: bc.noisy_posterior(problem, x, 0, noise),
        "roc": lambda: bc.roc(problem),
        "neyman_pearson": lambda: bc.neyman_pearson(problem, 0.05),
        "minimax": lambda: bc.minimax(problem),
        "least_favourable_prior": lambda: bc.least_favourable_prior(problem),
        "bayes_risk": lambda: bc.bayes_risk(problem, shares),
        "repeat_errors": lambda: bc.repeat_errors(problem, [1, count]),
        "chernoff_curve": lambda: bc.chernoff_curve(problem, shares),
        "chernoff_distance": lambda: bc.chernoff_distance(problem, shares),
        "chernoff_exponent": lambda: bc.chernoff_exponent(problem),
        "chernoff_bound": lambda: bc.chernoff_bound(problem),
        "bhattacharyya_bound": lambda: bc.bhattacharyya_bound(problem),
        "bhattacharyya_distance": lambda: bc.bhattacharyya_distance(problem),
        "d_prime": lambda: bc.d_prime(shared),
    }


def _on_regions(classes: int, actions: int) -> Calls:
    plane, line = (_problem(classes, size, actions=actions) for size in (2, 1))
    return {
        "regions": lambda: bc.regions(plane, (-6, 6), (-6, 6)),
        "partition": lambda: bc.partition(plane, (-6, 6), (-6, 6)),
        "intervals": lambda: bc.intervals(line),
        "evaluate in 1-D": lambda: bc.evaluate(line),
        "evaluate in 2-D": lambda: bc.evaluate(plane),
    }


def rows() -> Iterator[tuple[str, float]]:
    """Each call's name and its median time in milliseconds."""
    for module in ("numpy", "bayes_core"):
        command = [sys.executable, "-c", _IMPORT.format(module)]
        yield (
            f"import {module}",
            1000 * statistics.median(float(subprocess.check_output(command)) for _ in range(3)),
        )
    groups = {
        "3 classes, 2-D, 100 points": _on_points(3, 2, 100),
        "8 classes, 10-D, 100,000 points": _on_points(8, 10, 100_000),
        "2 classes, 2-D, 1 value": _on_two_classes(2, 1),
        "2 classes, 100-D, 100 values": _on_two_classes(100, 100),
        "3 classes, 0-1 loss": _on_regions(3, 0),
        "8 classes, 9 actions, full loss": _on_regions(8, 9),
    }
    for size, calls in groups.items():
        for name, call in calls.items():
            yield f"{name}: {size}", 1000 * statistics.median(timeit.repeat(call, number=1, repeat=5))


def main() -> None:
    for name, milliseconds in rows():
        print(f"{name:64}{milliseconds:10.3f} ms")


if __name__ == "__main__":
    main()
