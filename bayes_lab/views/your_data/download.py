"""The table's rows with their posteriors and decisions, as a CSV file that is safe in a spreadsheet."""

import codecs
import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from bayes_core import Problem
from bayes_lab.text.catalogue import Catalogue
from bayes_lab.views.your_data.dataset import cell_text
from bayes_lab.views.your_data.study import Study

_FORMULA_START = r"\s*[-=+@＝＋－＠]"
_NEGATIVE_NUMBER = r"-\d+(?:\.\d+)?"


def decided_rows(study: Study, problem: Problem, t: Catalogue) -> bytes:
    """Every row is there. One that was left out of the fit says why, and is decided if it has both values."""
    dataset, (x, y, classes, _) = study.dataset, study.choice
    points = np.column_stack([dataset.values(x), dataset.values(y)])
    known = (np.abs(points) < 1e100).all(axis=1)
    labels = study.sample.labels
    posteriors, decisions = np.full((len(labels), len(points)), np.nan), np.full(len(points), len(labels))
    posteriors[:, known], decisions[known] = problem.posterior(points[known]).T, problem.decide(points[known])
    usage = dataset.usage(classes, x, y)
    reasons = [t.plain(f"your-data.file.{reason}") for reason in ("used", *usage._fields)]
    columns = [
        (t.plain("your-data.file.row"), pd.Series(dataset.table.rows)),
        *((heading, _as_given(study, heading)) for heading in dataset.headings),
        *((f"P({label}|x)", pd.Series(values)) for label, values in zip(labels, posteriors, strict=True)),
        (t.plain("your-data.file.decision"), pd.Series([*labels, None], dtype="str").iloc[decisions]),
        (t.plain("your-data.file.use"), pd.Series(reasons).iloc[np.select(list(usage), [1, 2, 3])]),
    ]
    names = _inert(pd.Series([name for name, _ in columns])).tolist()
    arrays = [pa.array(_inert(values) if values.dtype == "str" else values) for _, values in columns]
    # Without the mark, Excel reads the file in the computer's own code page.
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table(arrays, names=names), file)
    return file.getvalue()


def _as_given(study: Study, heading: str) -> pd.Series:
    """With the words that were no numbers back in their places."""
    table = study.dataset.table
    column = table.frame[heading]
    if heading not in table.unread:
        return column
    written = column.map(cell_text, na_action="ignore").astype("str").set_axis(table.rows)
    return written.fillna(table.unread[heading])


def _inert(texts: "pd.Series[str]") -> "pd.Series[str]":
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    risky = texts.str.match(_FORMULA_START) & ~texts.str.fullmatch(_NEGATIVE_NUMBER)
    return texts.mask(risky, "'" + texts) if risky.any() else texts
