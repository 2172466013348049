"""Bayesian decision theory for Gaussian classes, in the notation of Duda, Hart and Stork, chapter 2."""

from bayes_core.criteria.bounds import (
    BhattacharyyaDistance,
    bhattacharyya_bound,
    bhattacharyya_distance,
    chernoff_bound,
    chernoff_curve,
    chernoff_distance,
    chernoff_exponent,
    d_prime,
)
from bayes_core.criteria.operating_curve import Roc, roc
from bayes_core.criteria.unknown_priors import bayes_risk, least_favourable_prior, minimax, neyman_pearson
from bayes_core.deciding.cases import Quadratic, coefficients, covariance_case, distance_discriminant
from bayes_core.deciding.noise import noisy_posterior
from bayes_core.deciding.problem import Problem
from bayes_core.deciding.rule import BayesRule, RatioTest
from bayes_core.densities.gaussian import Gaussian
from bayes_core.errors import InputError
from bayes_core.estimation import fit
from bayes_core.geometry.decision_regions import Border, Partition, intervals, partition, regions
from bayes_core.geometry.kinds import Kind
from bayes_core.geometry.surfaces import Boundary, Hyperplane, Line, boundary, hyperplane
from bayes_core.integrals.evaluation import Evaluation, evaluate
from bayes_core.integrals.two_class import linear_rule, log_ratio_tails, ratio_rule, two_class_confusion
from bayes_core.repeats import RepeatErrors, repeat_errors

__all__ = [
    "BayesRule",
    "BhattacharyyaDistance",
    "Border",
    "Boundary",
    "Evaluation",
    "Gaussian",
    "Hyperplane",
    "InputError",
    "Kind",
    "Line",
    "Partition",
    "Problem",
    "Quadratic",
    "RatioTest",
    "RepeatErrors",
    "Roc",
    "bayes_risk",
    "bhattacharyya_bound",
    "bhattacharyya_distance",
    "boundary",
    "chernoff_bound",
    "chernoff_curve",
    "chernoff_distance",
    "chernoff_exponent",
    "coefficients",
    "covariance_case",
    "d_prime",
    "distance_discriminant",
    "evaluate",
    "fit",
    "hyperplane",
    "intervals",
    "least_favourable_prior",
    "linear_rule",
    "log_ratio_tails",
    "minimax",
    "neyman_pearson",
    "noisy_posterior",
    "partition",
    "ratio_rule",
    "regions",
    "repeat_errors",
    "roc",
    "two_class_confusion",
]
