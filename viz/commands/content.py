"""The options that `serve`, `export` and `mark` share: a data file, lessons of one's own, and a lecture."""

import argparse
import sys
import traceback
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


def _add_lesson(path: str) -> None:
    """Try all of the lesson now, so that a mistake is reported by its file, and not met in a lecture."""
    from lsqlab.viz.course.lesson_check import try_out

    name = lessons.add(path)
    try:
        try_out(name)
    except Exception as error:
        cause = error
        while isinstance(cause.__context__, Exception):
            cause = cause.__context__
        places = [(each.filename, each.lineno) for each in traceback.extract_tb(cause.__traceback__)]
        places += [(cause.filename or "", cause.lineno)] if isinstance(cause, SyntaxError) else []
        own = [(Path(file), line) for file, line in places if Path(file).is_relative_to(lessons.folder(name))]
        if own:
            file, line = own[-1]
            raise InputError(
                f"{file.parent.name}/{file.name}, line {line}: {type(cause).__name__}: {cause}"
            ) from None
        if isinstance(error, ValueError):
            raise
        raise InputError(f"{path}: {type(error).__name__}: {error}") from None


def load_sources(options: argparse.Namespace) -> "Source | None":
    """Take in the user's lessons, and read their data if they name any."""
    for name in columns.OPTIONS:
        if getattr(options, name) not in (None, []) and not options.data:
            raise InputError(f"--{name.replace('_', '-')} describes a data file: name one with --data.")
    for path in options.lesson_dir:
        _add_lesson(path)
    if not options.data:
        return None

    from lsqlab.viz.protocol.source import Source

    table, dataset = columns.load(options.data, options)
    return Source(table, dataset.roles)


def load(options: argparse.Namespace) -> "tuple[Source | None, dict[str, Any] | None]":
    """The data and the lecture, each None where it was not asked for."""
    given = load_sources(options)
    if not options.lecture:
        return given, None

    from lsqlab.viz.lectures.lecture import read_lecture

    lecture = read_lecture(options.lecture, given)
    for warning in lecture["warnings"]:
        print(f"Warning: {warning} It is shown as typed.", file=sys.stderr)
    return given, lecture
