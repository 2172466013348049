"""Each kind is solved again from the numbers that the student reads, by SciPy and brute force."""

import hashlib
import math
import re

import numpy as np
import pytest
from scipy import integrate, optimize, stats
from scipy.spatial.distance import mahalanobis

from bayes_core import Gaussian, Problem, boundary
from bayes_lab.text.catalogue import catalogue
from bayes_lab.text.maths import mathml
from bayes_lab.views.practice.kinds import KINDS, exercise_of
from bayes_lab.views.practice.marking import marks
from tests.lab.views.practice.givens import FRACTION, Given, shares, typed

SEEDS = [*range(60), 2**32 - 1]


def root(function, low=-60, high=60):
    return optimize.brentq(function, low, high, xtol=1e-12)


def posterior(given, exercise):
    asked = int(re.search(r"\d", exercise.parts[0].label)[0]) - 1
    return [given.posteriors[asked], given.posteriors.argmax(), np.sort(given.posteriors)[:-1].sum()]


def discriminants(given, _):
    joint = given.each("p(x")[0] * given.priors[0]
    return [given.posteriors[0], joint, np.log(joint), given.posteriors.argmax()]


def risk(given, _):
    risks = given["[lambda_ij]"] @ given.posteriors
    return [*risks, risks.argmin()]


def reject(given, _):
    def risks(p):
        return given["[lambda_ij]"] @ [p, 1 - p]

    low, high = (root(lambda p, i=i: risks(p)[2] - risks(p)[i], 0, 1) for i in (1, 0))
    assert risks((low + high) / 2).argmin() == 2
    return [low, high, risks(given["P(omega_1midx)"]).argmin()]


def threshold(given, _):
    place = root(lambda x: np.subtract(*given["[lambda_ij]"] @ shares(np.exp(given.scores(x)))), -30, 30)
    return [np.divide(*stats.norm.pdf(place, given.each("mu_"), given["sigma"])), place]


def gaussian(given, _):
    return [*given.scores(given["x"]), given.scores(given["x"]).argmax()]


def nearest(given, _):
    scores = given.scores(given["x"]) - stats.multivariate_normal.logpdf([0, 0], cov=given.covs[0])
    return [*scores, scores.argmax()]


def distances(given, _):
    squares = (
        mahalanobis(given["x"], mean, np.linalg.inv(given["Sigma"])) ** 2 for mean in given.each("mu_")
    )
    return [*squares, given.scores(given["x"]).argmax()]


def plane(given, _):
    first, second = given.each("mu_")
    slope = np.array([given.lead(step) - given.lead([0, 0]) for step in np.eye(2)])
    share = root(lambda t: given.lead(first + t * (second - first)))
    return [slope * given.values.get("sigma^2", 1), first + share * (second - first)]


def conic(given, exercise):
    bends = ((given.lead(step) + given.lead(-step)) / 2 - given.lead([0, 0]) for step in np.eye(2))
    kind = boundary(Problem(list(map(Gaussian, given.each("mu_"), given.covs)))).kind
    return [*bends, exercise.parts[2].options.index(f"kinds.{kind.name.lower()}")]


GRID = np.linspace(-40, 40, 801)


def missing(given, _):
    seen = 0 if "x_1" in given.values else 1
    points = np.column_stack([GRID, GRID])
    points[:, seen] = given[f"x_{seen + 1}"]
    densities = (stats.multivariate_normal.pdf(points, mean, given["Sigma"]) for mean in given.each("mu_"))
    likelihoods = [integrate.trapezoid(density, GRID) for density in densities]
    return [np.log(np.divide(*likelihoods)), shares(likelihoods * given.priors)[0]]


def noisy(given, _):
    truths = stats.norm.pdf(GRID, given.each("mu_")[:, None], given["sigma"])
    likelihoods = integrate.trapezoid(truths * stats.norm.pdf(given["x_b"], GRID, given["sigma_n"]), GRID)
    blurred = np.convolve(truths[0], stats.norm.pdf(GRID, 0, given["sigma_n"]), "same")
    return [np.cov(GRID, aweights=blurred, ddof=0), shares(likelihoods * given.priors)[0]]


SOLVERS = {
    **{solver.__name__: solver for solver in (posterior, discriminants, risk, reject, threshold, gaussian)},
    **{solver.__name__: solver for solver in (nearest, conic, missing, noisy)},
    "spherical": plane,
    "shared": plane,
    "mahalanobis": distances,
}


def test_a_set_covers_equations_1_to_14():
    worked = {line.equation for kind in KINDS for line in exercise_of(kind, 1).working}
    assert worked - {None} == {n for recipe in KINDS.values() for n in recipe.equations} == set(range(1, 15))


# How each numbered formula begins, and what else tells it from its neighbours.
NUMBERED = {
    1: r"\\max_j P",
    2: r"g_1 = P\(\\omega_1",
    3: r"g_1 = [\d.]+\\times",
    4: r"g_1 = \\ln",
    5: r"R\(\\alpha_1",
    6: r"\\min_i R",
    7: r"g_1 = .*\\ln 2\\pi",
    8: r"g_1 = -\\frac",
    9: r"g_j = .*mu}_j/\\sigma\^2",
    10: r"g_1 = -\\tfrac",
    11: r"g_j = .*Sigma}\^\{-1}",
    12: r"g_j = .*\{W}_j",
    13: r"P\(\\omega_j\\mid x_g\) = \\frac\{\\int",
    14: r"P\(\\omega_j\\mid x_b\) = \\frac\{\\int",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_number_marks_its_own_formula_and_no_other(kind):
    numbered = [line for line in exercise_of(kind, 1).working if line.equation]
    assert len({line.equation for line in numbered}) == len(numbered)
    assert [line for line in numbered if not re.match(NUMBERED[line.equation], line.latex)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_no_command_is_left_as_text_on_screen(kind):
    assert [line for line in exercise_of(kind, 1).working if "\\" in mathml(line.latex)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_answers_agree_with_an_independent_route(kind):
    for seed in SEEDS:
        exercise = exercise_of(kind, seed)
        found = SOLVERS[kind](Given(exercise), exercise)
        for part, answer, value in zip(exercise.parts, exercise.answers, found, strict=True):
            wanted = part.options[value] if part.options else pytest.approx(np.ravel(value), abs=1e-7)
            assert answer == wanted, seed


@pytest.mark.parametrize("kind", KINDS)
def test_the_scene_for_the_playground_is_the_exercise(kind):
    for seed in SEEDS:
        exercise = exercise_of(kind, seed)
        scene, given, last = exercise.scene, Given(exercise), exercise.answers[-1]
        problem = scene.problem
        assert all(
            low < x < high
            for x, (low, high) in zip(scene.probe, (scene.window.x, scene.window.y), strict=False)
        )
        assert problem.priors == pytest.approx(given.priors)
        assert problem.loss == pytest.approx(given.values.get("[lambda_ij]", 1 - np.eye(len(scene.classes))))
        if kind in ("posterior", "discriminants", "risk"):
            assert np.exp(problem.log_likelihood(scene.probe)) == pytest.approx(given.each("p(x"))
        elif kind == "reject":
            assert problem.posterior(scene.probe)[0] == pytest.approx(given["P(omega_1midx)"])
        elif kind in ("missing", "noisy"):
            assert problem.posterior(scene.probe)[0] == pytest.approx(last[0])
        else:
            x = given.values.get("x", scene.probe)
            assert problem.discriminant(scene.probe) == pytest.approx(given.scores(x))


@pytest.mark.parametrize("kind", KINDS)
def test_two_decimals_are_right_and_each_slip_is_named(kind):
    for seed in SEEDS:
        exercise = exercise_of(kind, seed)
        assert {mark.verdict for mark in marks(exercise, typed(exercise.answers))} == {"right"}
        for name, values in exercise.slips.items():
            given = [value or answer for value, answer in zip(values, exercise.answers, strict=True)]
            notes = {mark.note for mark in marks(exercise, typed(given, 3))}
            if given != list(exercise.answers) and any(isinstance(value, tuple) for value in values):
                assert f"practice.slips.{name}" in notes, (seed, name)
            assert f"practice.slips.{name}" in catalogue("en")


def value_of(latex):
    """The value of a piece of working that has numbers alone in it, or else None."""
    text = re.sub(r"e\^\{((?:[^{}]|\{[^{}]*\})*)\}", r" exp(\1)", latex)
    while FRACTION.search(text):
        text = FRACTION.sub(r"((\1)/(\2))", text)
    text = (
        text.replace(r"^{\mathrm{T}}", "").replace(r"\times", "*").replace(r"\cdot", "*").replace(r"\,", " ")
    )
    text = re.sub(r"\\ln (2\\pi|[\d.]+|\(\(\d+\)/\(\d+\)\))", r" log(\1)", text).replace(r"2\pi", "2*pi")
    text = re.sub(r"(?<=[\d)])\s+(?=log|exp)", "*", text).replace("^", "**")
    text = re.sub(
        r"[{}]",
        "",
        re.sub(
            r"\(((?:[^(),]|\(\(\d+\)/\(\d+\)\))*),\\ ((?:[^(),]|\(\(\d+\)/\(\d+\)\))*)\)",
            r"array([\1,\2])",
            text,
        ),
    )
    if not text.strip() or re.search(r"[a-zA-Z\\<]", re.sub("log|exp|pi|array", "", text)):
        return None
    return eval(text, {"log": math.log, "exp": math.exp, "pi": math.pi, "array": np.array})


@pytest.mark.parametrize("kind", KINDS)
def test_the_sums_in_the_worked_solution_hold(kind):
    compared = 0
    for seed in SEEDS:
        for line in exercise_of(kind, seed).working:
            for statement in re.split(r"\\qquad(?! (?:=|\\approx))", line.latex):
                sides = re.split(r"=|\\approx", statement.replace(r"\qquad", ""))
                values = [value for side in sides[1:] if (value := value_of(side)) is not None]
                for value in values[1:]:
                    assert value == pytest.approx(values[0], rel=6e-4, abs=1e-12), (seed, statement)
                    compared += 1
    assert compared >= len(SEEDS)


@pytest.mark.parametrize("kind", KINDS)
def test_seeds_give_different_exercises(kind):
    assert len({tuple(exercise_of(kind, seed).givens) for seed in SEEDS}) > 0.7 * len(SEEDS)


def test_a_seed_keeps_its_set():
    """Links that teachers have handed out depend on this."""
    numbers = [
        np.round(value, 6).tolist()
        for kind in KINDS
        for seed in SEEDS
        for value in Given(exercise_of(kind, seed)).values.values()
    ]
    assert hashlib.sha256(repr(numbers).encode()).hexdigest()[:16] == "668ef090e4fd630b"
