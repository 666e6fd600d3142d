"""Columns as CSV text."""

import csv
import io
import math
from collections.abc import Mapping
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_text(cell: str) -> str:
    """On one line, with an apostrophe if it starts like a formula, which a spreadsheet would run."""
    cell = " ".join("".join(letter if letter.isprintable() else " " for letter in cell).split())
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def write_csv(columns: Mapping[str, ArrayLike]) -> str:
    """Every digit is kept and NaN is an empty cell."""
    names = [as_text(name) for name in columns]
    values = [np.asarray(column, dtype=float).ravel().tolist() for column in columns.values()]
    out = io.StringIO()
    # A spreadsheet set to split at semicolons would start a new cell, and formula, inside a name.
    quoting = csv.QUOTE_ALL if ";" in "".join(names) else csv.QUOTE_MINIMAL
    csv.writer(out, lineterminator="\n", quoting=quoting).writerow(names)  # type: ignore[arg-type]
    rows = zip_longest(*values, fillvalue=math.nan)
    csv.writer(out, lineterminator="\n").writerows(["" if math.isnan(v) else v for v in row] for row in rows)
    return out.getvalue()
