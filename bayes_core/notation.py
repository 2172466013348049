"""The pieces of the formulas that a notebook shows. They hold symbols only, so they suit any language."""

from collections.abc import Callable, Iterable

import numpy as np

from bayes_core.arrays import Floats
from bayes_core.digits import sure_significant, tex_digits, tex_matrix

# A matrix with more rows or columns than this shows only its first few and its last.
_MOST, _FIRST = 10, 3


def displayed(lines: Iterable[Iterable[str]]) -> str:
    """Lines of formulas, as ``_repr_latex_`` returns them."""
    # Without braces, TeX would read a [ that starts a line as the height of the break before it.
    body = r" \\ ".join("{" + r", \quad ".join(line) + "}" for line in lines)
    return rf"$\displaystyle \begin{{array}}{{l}} {body} \end{{array}}$"


def matrix(values: Floats, write: Callable[..., str], *more: Floats) -> str:
    """A vector is a column. ``write`` takes an entry, and those of ``more`` in the same place."""
    table = np.stack([values, *more], axis=-1).reshape(len(values), -1, 1 + len(more))

    def entry(i: int | None, j: int | None) -> str:
        if i is None or j is None:
            return r"\ddots" if i is j else r"\vdots" if i is None else r"\cdots"
        return f"{{{write(*table[i, j].tolist())}}}"

    return tex_matrix([entry(i, j) for j in _shown(table.shape[1])] for i in _shown(len(table)))


def _shown(count: int) -> Iterable[int | None]:
    return range(count) if count <= _MOST else [*range(_FIRST), None, count - 1]


def coefficient(value: float, doubt: float) -> str:
    return tex_digits(*sure_significant(value, doubt)) if value else "0"
