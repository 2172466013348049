"""Reading an exercise, and typing its answers, as a student does."""

import re

import numpy as np
from scipy import stats

FRACTION = re.compile(r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}")


class Given:
    """The numbers in an exercise's givens, by the start of their names."""

    def __init__(self, exercise):
        self.values = {}
        for piece in r"\qquad".join(exercise.givens).split(r"\qquad"):
            name, value = piece.split(" = ")
            value = FRACTION.sub(lambda match: repr(int(match[1]) / int(match[2])), value)
            numbers = np.array(re.findall(r"-?[\d.]+", value), dtype=float)
            name = re.sub(r"boldsymbol|mathbf|[\\{} ]", "", name)
            self.values[name] = numbers.reshape(-1, 2) if "bmatrix" in value else numbers.squeeze()

    def __getitem__(self, name):
        return self.values[name]

    def each(self, start):
        return np.array([value for name, value in self.values.items() if name.startswith(start)])

    @property
    def priors(self):
        return self.each("P(omega") if "P(omega_2)" in self.values else np.array([0.5, 0.5])

    @property
    def posteriors(self):
        return shares(self.each("p(x") * self.priors)

    @property
    def covs(self):
        if "Sigma_1" in self.values:
            return self.each("Sigma_")
        if "Sigma" in self.values:
            return [self["Sigma"]] * 2
        variance = self["sigma^2"] if "sigma^2" in self.values else self["sigma"] ** 2
        return [variance * np.eye(self["mu_1"].size)] * 2

    def scores(self, x):
        pairs = zip(self.each("mu_"), self.covs, strict=True)
        return np.array([stats.multivariate_normal.logpdf(x, *pair) for pair in pairs]) + np.log(self.priors)

    def lead(self, x):
        return np.subtract(*self.scores(x))


def shares(weights):
    return np.divide(weights, np.sum(weights))


def typed(values, decimals=2):
    return [
        entry
        for value in values
        for entry in ([value] if isinstance(value, str) else [f"{number:.{decimals}f}" for number in value])
    ]
