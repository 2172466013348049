"""What a notebook shows for a problem, an evaluation and a boundary."""

import re
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import mpmath
import numpy as np
import pytest
from latex2mathml.converter import convert

from bayes_core import Gaussian, Problem, boundary, evaluate
from tests.lab.typesetting import typeset

BOOK = Problem([Gaussian([3, 6], [[0.5, 0], [0, 2]]), Gaussian([3, -2], [[2, 0], [0, 2]])])
LINE = [Gaussian(-1, 1), Gaussian(1, 1)]
THREE = [*LINE, Gaussian(3, 1)]
WIDE = Problem([Gaussian(np.zeros(50), np.eye(50)), Gaussian(np.full(50, 3), 2 * np.eye(50))])


def shown(thing):
    """The characters of the converted formula, with matrices as [a,b;c,d] and powers after a ^."""

    def text(node):
        tag, parts = node.tag.partition("}")[2], [text(child) for child in node]
        return (node.text or "") + {"mtable": ";", "mtr": ",", "msup": "^"}.get(tag, "").join(parts)

    latex = thing._repr_latex_()
    assert re.fullmatch(r"\$[^$]+\$", latex)
    return re.sub(r"\s", "", text(ElementTree.fromstring(convert(latex[1:-1])))).replace("−", "-")


def is_right(written, truth):
    number = Decimal(written.replace("×10^", "e"))
    return abs(number - Decimal(str(truth))) <= Decimal(1).scaleb(number.as_tuple().exponent) / 2


def test_a_problem_shows_its_classes_priors_and_losses():
    problem = Problem(BOOK.classes, [1 / 3, 2 / 3], [[0, 2e9], [1, 0], [0.25, 0.25]])
    assert shown(problem) == (
        "𝐱∣ω1~𝒩([3;6],[0.5,0;0,2]),P(ω1)=0.333333;𝐱∣ω2~𝒩([3;-2],[2,0;0,2]),P(ω2)=0.666667;"
        "[λij]=[0,2×10^9;1,0;0.25,0.25]"
    )
    assert shown(Problem(LINE)).startswith("x∣ω1~𝒩(-1,1),P(ω1)=0.5;")


def test_a_large_matrix_shows_its_corners():
    assert "([3;3;3;⋮;3],[2,0,0,⋯,0;0,2,0,⋯,0;0,0,2,⋯,0;⋮,⋮,⋮,⋱,⋮;0,0,0,⋯,2])" in shown(WIDE)


def test_an_evaluation_shows_risk_error_confusion_and_shares():
    # Φ(-1) = 0.158655, and the first action is taken below 0.
    result = evaluate(Problem(LINE, [0.75, 0.25], [[0, 10], [1, 0]]), Problem(LINE))
    assert shown(result) == (
        "R=0.5156,P(e)=0.1587;[P(αi∣ωj)]=[0.8413,0.1587;0.1587,0.8413],[P(αi)]=[0.6707;0.3293]"
    )
    assert "P(e)" not in shown(evaluate(Problem(THREE, loss=[[0, 1, 1], [1, 0, 0]])))


def test_a_tiny_error_has_digits_only_with_two_classes():
    pair = [Gaussian(-10, 1), Gaussian(10, 1)]
    assert "P(e)=7.62×10^-24;" in shown(evaluate(Problem(pair)))
    assert "P(e)=0.0000;" in shown(evaluate(Problem([*pair, Gaussian(30, 1)])))


@pytest.mark.parametrize("tolerance", [1e-8, 1e-5, 1e-3, 0.1])
@pytest.mark.parametrize("cost", [1, 1e6])
def test_the_risk_has_no_digit_that_the_tolerance_leaves_in_doubt(tolerance, cost):
    result = evaluate(Problem(THREE, loss=cost * (1 - np.eye(3))), tolerance=tolerance)
    truth = cost * 4 / 3 * mpmath.ncdf(-1)
    for slip in (-1.9, 0, 1.9):
        written = shown(replace(result, risk=result.risk + slip * cost * tolerance))
        assert is_right(re.match("R=(.*?),", written)[1], truth)


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        # The book's x_2 = 3.514 - 1.125 x_1 + 0.1875 x_1², times 4.
        (BOOK, "-0.75x12+4.5x1+4x2-14.06=0"),
        (Problem([Gaussian(0, 1), Gaussian(1, 1)]), "-x+0.5=0"),
        (Problem([Gaussian([0, 0], [[1, r], [r, 1]]) for r in (0.5, -0.5)]), "1.333x1x2=0"),
        (Problem([Gaussian([0, 0, 0, m], np.eye(4)) for m in (2, 0)]), "𝐰^⊤𝐱+w0=0;𝐰=[0;0;0;2],w0=-2"),
        (Problem(LINE, loss=[[0, 0], [1, 1]]), "∅"),
        (Problem([LINE[0], LINE[0]]), "0=0"),
        (Problem(THREE, loss=[[0, 1, 2], [1, 0, 0]]), "R(αi∣𝐱)=R(αj∣𝐱)"),
    ],
)
def test_a_boundary_shows_its_equation(problem, expected):
    assert shown(boundary(problem)) == expected


def test_a_boundary_in_many_dimensions_shows_its_matrices():
    written = shown(boundary(WIDE))
    assert written.startswith("𝐱^⊤𝐖𝐱+𝐰^⊤𝐱+w0=0;𝐖=[-0.25,0,0,⋯,0;")
    assert written.endswith("𝐰=[-1.5;-1.5;-1.5;⋮;-1.5],w0=129.8")


@pytest.mark.parametrize("gap", [1, 1e-9, 1e-11, 1e-12])
def test_a_boundary_between_near_copies_drops_the_digits_that_cancel(gap):
    for a, b in np.random.default_rng(0).normal(size=(100, 2, 2, 2)):
        cov = a @ a.T + 0.1 * np.eye(2)
        pair = Gaussian([0, 0], cov + gap * (b @ b.T + np.eye(2))), Gaussian([1, 0], cov)
        written = shown(boundary(Problem(pair))).partition("x12")[0]
        with mpmath.workdps(50):
            first, second = (mpmath.inverse(each.cov.tolist())[0, 0] for each in pair)
            assert is_right(written, (second - first) / 2)


def test_tex_typesets_them_as_when_a_notebook_is_printed(tmp_path):
    body = "\n\n".join(each._repr_latex_() for each in (BOOK, evaluate(BOOK), boundary(BOOK), evaluate(WIDE)))
    preamble = "% pdflatex\n\\documentclass{article}\\usepackage{amsmath,amssymb}"
    assert "14.06" in typeset(f"{preamble}\\begin{{document}}{body}\\end{{document}}", tmp_path)
