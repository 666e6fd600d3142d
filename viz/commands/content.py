"""The options that `serve` and `export` share: a data file and a lecture."""

import argparse
from typing import TYPE_CHECKING, Any

from lsqlab.viz.commands import columns

if TYPE_CHECKING:
    from lsqlab.viz.page.source import Source

_NEED_DATA = ("x", "y", "weights", "sigma_x", "sigma_y", "rho", "decimal", "dates")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="FILE", help="a CSV, TSV or Excel file for the lessons to fit")
    columns.add_options(parser)
    parser.add_argument("--lecture", metavar="FILE", help="a TOML file of steps to play")


def load(options: argparse.Namespace) -> "tuple[Source | None, dict[str, Any] | None]":
    """The data and the lecture, each None where it was not asked for."""
    for name in _NEED_DATA:
        if getattr(options, name) and not options.data:
            raise ValueError(f"--{name.replace('_', '-')} describes a data file: name one with --data.")

    from lsqlab.viz.lecture import read_lecture
    from lsqlab.viz.page.source import Source

    given = None
    if options.data:
        table, dataset = columns.load(options.data, options)
        given = Source(table, dataset.roles)
    return given, read_lecture(options.lecture, given) if options.lecture else None
