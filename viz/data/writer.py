"""Columns as CSV text, and as Python."""

import csv
import io
import math
import re
from collections.abc import Mapping
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_text(cell: str) -> str:
    """On one line, with an apostrophe if it starts like a formula, which a spreadsheet would run."""
    cell = " ".join("".join(letter if letter.isprintable() else " " for letter in cell).split())
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def python_array(values: ArrayLike) -> str:
    """Python for an array, with every digit. A long one is text to split, as a long list compiles slowly."""
    array = np.asarray(values)
    if len(array) <= 100 or array.dtype.kind != "f":
        return re.sub(r"\b(nan|inf)\b", r"np.\1", f"np.array({array.tolist()})")
    cells, width = [*map(repr, array.ravel().tolist())], array.shape[1] if array.ndim == 2 else 5
    rows = "\n".join(" ".join(cells[i : i + width]) for i in range(0, len(cells), width))
    return f'np.array("""\n{rows}\n""".split(), float)' + f".reshape({array.shape})" * (array.ndim > 1)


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
