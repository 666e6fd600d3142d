"""The options that say how to read a data file and which columns to use."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from typing import TYPE_CHECKING, Any

from lsqlab.core.errors import InputError

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset, Table

ROLES: dict[str, dict[str, Any]] = {
    "x": {"metavar": "COL", "nargs": "+", "action": "extend", "help": "the inputs (default: the others)"},
    "y": {"metavar": "COL", "help": "the column to explain (default: the last numeric one)"},
    "weights": {"metavar": "COL", "help": "a weight for each row; 3 counts as three copies"},
    "sigma_x": {"metavar": "COL|NUMBER", "help": "the standard deviation of each x"},
    "sigma_y": {"metavar": "COL|NUMBER", "help": "the standard deviation of each y"},
    "rho": {"metavar": "COL|NUMBER", "help": "the correlation between the errors in x and y"},
}
READING: dict[str, dict[str, Any]] = {
    "lines": {"metavar": "2-9,12-20", "help": "fit exactly these lines of the file"},
    "sheet": {"metavar": "NAME", "help": "the sheet of a workbook (default: the one that was open)"},
    "missing": {
        "metavar": "[COLUMN=]TEXT",
        "action": "append",
        "help": "what marks a missing value, as in --missing=-999, or in one column, as in "
        "--missing volts=0; none if every number is real",
    },
    "encoding": {"metavar": "NAME", "help": "the encoding of the text, such as gbk or cp1251"},
    "decimal": {"choices": [".", ","], "metavar": ".|,", "help": "the decimal mark"},
    "dates": {"choices": ["dmy", "mdy", "ymd", "ym"], "help": "the order in 01/02/03; ym for 202403"},
    "brackets": {"choices": ["negative", "positive"], "help": "the sign of (2) and of 2-"},
}
OPTIONS = (*ROLES, *READING)
"""Every option that describes a data file, by its attribute's name."""


def flag(role: str) -> str:
    return "--" + role.replace("_", "-")


def add_options(parser: argparse.ArgumentParser) -> None:
    for title, options in (
        ("columns of the data file", ROLES),
        ("reading the data file, if it is in doubt", READING),
    ):
        group = parser.add_argument_group(title)
        for name, settings in options.items():
            group.add_argument(flag(name), **settings)


def _given(options: argparse.Namespace, names: dict[str, Any]) -> dict[str, Any]:
    """Those of ROLES, or of READING, that the user gave."""
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def load(path: str | os.PathLike[str], options: argparse.Namespace) -> tuple[Table, Dataset]:
    """Read the file and choose its columns. What the reader left out or assumed goes to standard error."""
    from lsqlab.viz.data import Ambiguous, read_file, select

    try:
        table = read_file(path, **_given(options, READING))
        dataset = select(table, **_given(options, ROLES))
    except Ambiguous as error:
        raise InputError(error.worded(_typed)) from None
    for note in (*table.notes, *dataset.notes):
        print(note, file=sys.stderr)
    return table, dataset


def _typed(option: str, value: str | list[str]) -> str:
    """An option as it is typed in a shell."""
    words = [value] if isinstance(value, str) else value
    return flag(option) + ("=" if words[0].startswith("-") else " ") + shlex.join(words)
