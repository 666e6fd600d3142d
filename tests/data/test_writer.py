"""Saving columns."""

import csv
import io

import numpy as np
from numpy.testing import assert_array_equal

from lsqlab.viz.data import read_table, write_csv


def test_every_digit_and_name_survives_a_round_trip():
    columns = {"=a, b": np.array([np.pi, 1e-300, 1 / 3]), "y": np.array([1.7e9 + 0.001, np.nan, -0.1])}
    text = write_csv(columns)
    assert text.splitlines()[2] == "1e-300,"
    table = read_table(text.encode(), "saved.csv")
    assert table.names == tuple(columns)
    assert_array_equal(list(table.columns.values()), list(columns.values()))


def test_no_name_starts_a_formula():
    text = write_csv({name: [1] for name in ("=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "x")})
    assert next(csv.reader(io.StringIO(text))) == ["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "'=1", "x"]
