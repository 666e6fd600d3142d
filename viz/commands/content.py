"""The options that `serve`, `export` and `mark` share: a data file, lessons of one's own, and a lecture."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsqlab.core.errors import InputError
from lsqlab.viz import lessons
from lsqlab.viz.commands import columns

if TYPE_CHECKING:
    from lsqlab.viz.protocol.source import Source


def add_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="FILE", help="a CSV, TSV or Excel file for the lessons to fit")
    columns.add_options(parser)
    parser.add_argument(
        "--lesson-dir", action="append", default=[], metavar="DIR", help="add your lesson; may be repeated"
    )


def add_options(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    parser.add_argument("--lecture", metavar="FILE", help="a TOML file of steps to play")


def output(option: str, name: str, suffix: str) -> Path:
    if Path(name).suffix.lower() != suffix:
        raise InputError(f"{option} takes a name that ends in {suffix}, not {name!r}.")
    return Path(name)


def load_sources(options: argparse.Namespace) -> "Source | None":
    """Take in the user's lessons, and read their data if they name any."""
    for name in columns.OPTIONS:
        if getattr(options, name) not in (None, []) and not options.data:
            raise InputError(f"--{name.replace('_', '-')} describes a data file: name one with --data.")
    for path in options.lesson_dir:
        from lsqlab.viz.course.lesson_check import try_out

        try_out(lessons.add(path))
    if not options.data:
        return None

    from lsqlab.viz.protocol.source import Source

    table, dataset = columns.load(options.data, options)
    return Source(table, dataset.roles)


def load(options: argparse.Namespace) -> "tuple[Source | None, dict[str, Any] | None]":
    """The data and the lecture, each None where it was not asked for."""
    given = load_sources(options)
    return given, load_lecture(options, given)


def load_lecture(
    options: argparse.Namespace, given: "Source | None", strict: bool = False
) -> dict[str, Any] | None:
    if not options.lecture:
        return None

    from lsqlab.viz.lectures.lecture import read_lecture

    lecture = read_lecture(options.lecture, given, strict=strict)
    for warning in lecture["warnings"]:
        print(f"Warning: {warning}", file=sys.stderr)
    return lecture
