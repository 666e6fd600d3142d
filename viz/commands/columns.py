"""The options that say how to read a data file and which columns to use."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset, Table

ROLES = {
    "y": "the column to explain (default: the last numeric one)",
    "weights": "a weight for each row; 3 counts as three copies",
    "sigma_x": "the standard deviation of each x",
    "sigma_y": "the standard deviation of each y",
    "rho": "the correlation between the errors in x and y",
}
OPTIONS = ("x", *ROLES, "decimal", "dates")
"""Every option that describes a data file, by its attribute's name."""
REMEDIES = {"decimal": "--decimal . or --decimal ,", "dates": "--dates dmy or --dates mdy"}


def flag(role: str) -> str:
    return "--" + role.replace("_", "-")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("columns of the data file")
    group.add_argument(
        "--x", nargs="+", action="extend", default=[], metavar="COL", help="the inputs (default: the others)"
    )
    for role, meaning in ROLES.items():
        group.add_argument(flag(role), metavar="COL", help=meaning)
    group.add_argument("--decimal", choices=[".", ","], metavar=".|,", help="the decimal mark, if ambiguous")
    group.add_argument("--dates", choices=["dmy", "mdy"], help="the order in 01/02/2024, if ambiguous")


def load(path: str | os.PathLike[str], options: argparse.Namespace) -> tuple[Table, Dataset]:
    """Read the file and choose its columns. What the reader left out or assumed goes to standard error."""
    from lsqlab.viz.data import Ambiguous, read_file, select

    try:
        table = read_file(path, decimal=options.decimal, dates=options.dates)
    except Ambiguous as error:
        raise Ambiguous(f"{error} Say which with {REMEDIES[error.option]}", error.option) from None
    dataset = select(table, x=options.x, **{role: getattr(options, role) for role in ROLES})
    for note in table.notes:
        print(note, file=sys.stderr)
    return table, dataset
