import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from bayes_core import covariance_case, fit
from tests.core.examples import refused

X, CULTIVAR = load_wine(return_X_y=True)
LABELS = np.array(["c", "a", "b"])[CULTIVAR]


@pytest.mark.parametrize(
    ("covariance", "peer"),
    [
        ("full", QuadraticDiscriminantAnalysis()),
        ("shared", LinearDiscriminantAnalysis(solver="lsqr")),
        ("diagonal", GaussianNB(var_smoothing=0)),
    ],
)
def test_maximum_likelihood_posteriors_agree_with_scikit_learn(covariance, peer):
    expected = peer.fit(X, LABELS).predict_proba(X)
    assert_allclose(fit(X, LABELS, covariance, ddof=0).posterior(X), expected, atol=1e-9)


@pytest.mark.parametrize("ddof", [0, 1])
def test_each_model_as_defined(ddof):
    groups = [X[name == LABELS] for name in "abc"]
    own = [np.cov(group.T, ddof=ddof) for group in groups]
    pooled = np.average(own, axis=0, weights=[len(group) - ddof for group in groups])
    expected = {
        "full": own,
        "shared": [pooled] * 3,
        "diagonal": [np.diag(np.diag(cov)) for cov in own],
        "spherical": [np.trace(pooled) / 13 * np.eye(13)] * 3,
    }
    for covariance, case in zip(expected, [3, 2, 3, 1], strict=True):
        problem = fit(X, LABELS, covariance, ddof)
        assert_allclose([each.cov for each in problem.classes], expected[covariance])
        assert_allclose([each.mean for each in problem.classes], [group.mean(axis=0) for group in groups])
        assert_allclose(problem.priors, [len(group) / len(X) for group in groups])
        assert covariance_case(problem) == case


def test_one_feature_far_from_the_origin_with_numbers_as_labels():
    problem = fit(1e12 + np.array([0, 1, 2, 10, 14]), [10, 10, 10, 9, 9])
    assert [(each.mean[0] - 1e12, each.cov[0, 0]) for each in problem.classes] == [(12, 8), (1, 1)]


def test_too_few_points_names_the_class_and_a_simpler_model_still_fits():
    x, labels = X[:62, :3], LABELS[:62]
    with refused("too_few_points", label="a", count=3, needed=4):
        fit(x, labels)
    with refused("too_few_points", label=None, count=4, needed=5):
        fit(x[-5:-1], labels[-5:-1], "shared")
    assert covariance_case(fit(x[:60], labels[:60], "shared")) == 2


def test_a_constant_column_is_named_and_never_regularised():
    x = X[:, :3].copy()
    x[LABELS == "b", 1] = np.resize([0.3, 0.1 + 0.2], 48)
    for covariance in ("full", "diagonal"):
        with refused("constant_feature", label="b", column=1):
            fit(x, LABELS, covariance)
    assert covariance_case(fit(x, LABELS, "shared")) == 2
    x[:, 1] = CULTIVAR / 10
    with refused("constant_feature", label=None, column=1):
        fit(x, LABELS, "shared")
    assert covariance_case(fit(x, LABELS, "spherical")) == 1


@pytest.mark.parametrize(("covariance", "label"), [("full", "a"), ("shared", None)])
def test_a_collinear_column_is_named(covariance, label):
    x = np.c_[X[:, :2], 1e6 + 1.8 * X[:, 0] - X[:, 1], X[:, 2]]
    with refused("collinear_features", label=label, column=2):
        fit(x, LABELS, covariance)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (([0, 1, 2, np.nan], [0, 0, 1, 1]), "not_finite"),
        (([0, 1, 2, 1e200], [0, 0, 1, 1]), "too_large"),
        (([0, 1, 2, 3], [0, 0, 1]), "wrong_shape"),
        (([], []), "wrong_shape"),
        (([0, 1, 2, 3], ["a", "a", "b", np.nan]), "bad_labels"),
        (([0, 1, 2, 3], [0, 0, 1, np.nan]), "bad_labels"),
        (([0, 1, 2, 3], [None] * 4), "bad_labels"),
        (([0, 1, 2, 3], ["a"] * 4), "one_class"),
        (([0, 1, 2, 3], [0, 0, 1, 1], "tied"), "unknown_model"),
        (([0, 1, 2, 3], [0, 0, 1, 1], "full", 2), "bad_ddof"),
    ],
)
def test_other_refusals(arguments, code):
    with refused(code):
        fit(*arguments)
