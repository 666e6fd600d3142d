"""The quick route for large files changes no result and no message."""

import numpy as np
import pytest

from lsqlab.viz.data import read_table, reader
from lsqlab.viz.data.bulk import bare_numbers

ODD = [
    "",
    " ",
    "NA",
    "nan",
    "NaN",
    "true",
    "null",
    "[1]",
    '"2"',
    ".5",
    "+1",
    "007",
    "-0",
    "1e999",
    "1 2",
    "e",
]


@pytest.mark.parametrize(("delimiter", "decimal"), [(",", "."), (";", ","), ("\t", "."), ("|", ",")])
def test_every_digit_is_kept(delimiter, decimal):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(500, 4)) * 10.0 ** rng.integers(-300, 300, (500, 4))
    values[:, :3][rng.random((500, 3)) < 0.3] = np.nan
    text = "\n".join(delimiter.join(map(repr, row)).replace(".", decimal) for row in values.tolist())
    for gap in ("", "NA", "nan"):
        np.testing.assert_array_equal(bare_numbers(text.replace("nan", gap), delimiter, decimal, 4), values)


def outcome(content):
    try:
        table = read_table(content, "test.csv")
    except ValueError as error:
        return str(error)
    return table.columns, table.rows, table.notes, table.problems


def test_odd_cells_and_ragged_rows_read_as_in_a_small_file(monkeypatch):
    rng = np.random.default_rng(1)
    for _ in range(200):
        rows = [list(map(str, row)) for row in rng.normal(size=(12, 3)).round(2)]
        for row in rng.integers(12, size=rng.integers(1, 3)):
            cell = str(rng.choice(ODD))
            kept = rows[row][:2]
            rows[row] = [[*kept, cell], [cell, *kept], [cell] * 3, kept, kept * 2, [cell]][rng.integers(6)]
        content = "\n".join(map(",".join, [["a", "b", "c"], *rows])).encode()
        expected = outcome(content)
        with monkeypatch.context() as patch:
            patch.setattr(reader, "BROWSER_LIMIT", 0)
            np.testing.assert_equal(outcome(content), expected)
