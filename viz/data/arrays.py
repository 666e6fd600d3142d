"""Columns that are already in memory, as a Table."""

from typing import Any

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.data.doubts import Doubt, quoted
from lsqlab.viz.data.levels import TextColumn, has_few_levels
from lsqlab.viz.data.limits import check_width
from lsqlab.viz.data.table import Table


def from_columns(frame: Any) -> Table:
    """From a DataFrame, or a dict of arrays. Dates become days since the earliest, and durations seconds."""
    columns, labels, problems, dates = {}, {}, {}, set()
    items = list(frame.items())
    check_width(len(items))
    arrays = {str(key): _array(values) for key, values in items}
    shapes = {array.shape for array in arrays.values()}
    if len(arrays) < len(items) or len(shapes) != 1 or len(shape := shapes.pop()) != 1:
        raise InputError("The columns must have different names, and be flat and of one length.")
    lines, texts = np.arange(1, shape[0] + 1), {}
    for name, array in arrays.items():
        labels[name] = name
        if array.dtype.kind == "M" and not np.isnat(array).all():
            origin = np.nanmin(array)
            columns[name] = (array - origin) / np.timedelta64(1, "D")
            labels[name] += f" (days since {np.datetime_as_string(origin, unit='auto')})"
            dates.add(name)
        elif array.dtype.kind == "m":
            columns[name], labels[name] = array / np.timedelta64(1, "s"), f"{name} (s)"
        elif array.dtype.kind in "fiub":
            columns[name] = array.astype(float)
            if np.isinf(array).any():
                problems[name] = Doubt(f"Column {quoted(name)} holds infinity.")
        else:
            problems[name] = Doubt(f"Column {quoted(name)} does not hold real numbers.")
            cells = [cell if isinstance(cell, str) else "" for cell in array.tolist()]
            if has_few_levels(cells[:400]):
                texts[name] = TextColumn(cells, lines)
    return Table(columns, labels, lines, problems=problems, texts=texts, dates=frozenset(dates))


def _array(values: Any) -> np.ndarray:
    """None, and the gaps of masked and nullable arrays, become NaN."""
    if getattr(getattr(values, "dtype", None), "tz", None):
        return np.asarray(values, "datetime64[us]")
    if np.ma.isMaskedArray(values):
        return np.ma.filled(values.astype(float), np.nan)
    array = np.asarray(values)
    numeric = array.dtype == object and all(isinstance(v, int | float | None) for v in array.flat)
    return array.astype(float) if numeric else array
