"""Bayesian decision theory for Gaussian classes, in the notation of Duda, Hart and Stork, chapter 2."""

from bayes_core.cases import Quadratic, coefficients, covariance_case, distance_discriminant
from bayes_core.errors import InputError
from bayes_core.gaussian import Gaussian
from bayes_core.kinds import Kind
from bayes_core.problem import Problem
from bayes_core.rule import BayesRule, RatioTest
from bayes_core.surfaces import Boundary, Hyperplane, Line, boundary, hyperplane
from bayes_core.two_class import linear_rule, log_ratio_tails, two_class_confusion

__all__ = [
    "BayesRule",
    "Boundary",
    "Gaussian",
    "Hyperplane",
    "InputError",
    "Kind",
    "Line",
    "Problem",
    "Quadratic",
    "RatioTest",
    "boundary",
    "coefficients",
    "covariance_case",
    "distance_discriminant",
    "hyperplane",
    "linear_rule",
    "log_ratio_tails",
    "two_class_confusion",
]
