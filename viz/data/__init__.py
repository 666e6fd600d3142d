"""A user's file or pasted cells, as named numeric columns.

One route: `grid` turns bytes into lines of cells, `layout` finds the table among them, `columns` reads the
cells, and `remarks` and `totals` sift the rows. Whatever the file does not settle becomes a `Doubt`.
"""

from lsqlab.viz.data.dataset import Dataset
from lsqlab.viz.data.doubts import Ambiguous
from lsqlab.viz.data.limits import BROWSER_LIMIT, COLUMN_LIMIT, COMMAND_LIMIT
from lsqlab.viz.data.reader import read_file, read_table
from lsqlab.viz.data.selection import select
from lsqlab.viz.data.table import Table
from lsqlab.viz.data.writer import write_csv

__all__ = [
    "BROWSER_LIMIT",
    "COLUMN_LIMIT",
    "COMMAND_LIMIT",
    "Ambiguous",
    "Dataset",
    "Table",
    "read_file",
    "read_table",
    "select",
    "write_csv",
]
