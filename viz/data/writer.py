"""Columns as CSV text."""

import csv
import io
import math
from collections.abc import Mapping
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(columns: Mapping[str, ArrayLike]) -> str:
    """Every digit is kept and NaN is an empty cell. An apostrophe keeps a name like =A1 from being run."""
    names = [f"'{name}" if name.lstrip().startswith(FORMULA_STARTS) else name for name in columns]
    values = [np.asarray(column, dtype=float).ravel().tolist() for column in columns.values()]
    out = io.StringIO()
    # A spreadsheet set to split at semicolons or tabs would start a new cell, and formula, inside a name.
    splittable = any(mark in name for name in names for mark in ";\t\r")
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL if splittable else csv.QUOTE_MINIMAL).writerow(
        names
    )
    rows = zip_longest(*values, fillvalue=math.nan)
    csv.writer(out, lineterminator="\n").writerows(["" if math.isnan(v) else v for v in row] for row in rows)
    return out.getvalue()
