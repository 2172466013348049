"""Bayesian decision theory for Gaussian classes, in the notation of Duda, Hart and Stork, chapter 2."""

from bayes_core.errors import InputError
from bayes_core.gaussian import Gaussian
from bayes_core.problem import Problem
from bayes_core.rule import BayesRule, RatioTest

__all__ = [
    "BayesRule",
    "Gaussian",
    "InputError",
    "Problem",
    "RatioTest",
]
