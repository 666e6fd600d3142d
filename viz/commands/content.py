"""The options that `serve`, `export` and `mark` share: a data file, lessons of one's own, and a lecture."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lsqlab.core.errors import InputError
from lsqlab.viz import lessons
from lsqlab.viz.commands import columns
from lsqlab.viz.lessons.kit.guide import ROUTES

if TYPE_CHECKING:
    from lsqlab.viz.lectures.lecture import LectureFile, PlayedLecture
    from lsqlab.viz.protocol.source import Source
    from lsqlab.viz.wording.overlay import Wording


def add_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="FILE", help="a CSV, TSV or Excel file for the lessons to fit")
    columns.add_options(parser)
    add_lesson_dir(parser)


def add_lesson_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lesson-dir", action="append", default=[], metavar="DIR", help="add your lesson; may be repeated"
    )


def add_options(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    parser.add_argument("--lecture", metavar="FILE", help="a TOML file of steps to play")
    parser.add_argument("--route", choices=ROUTES, help="follow the lessons for one kind of course")
    parser.add_argument(
        "--notation", metavar="NAME", help="statistics, hansen, sklearn, or a table such as A=H,b=y"
    )
    parser.add_argument("--language", metavar="CODE", help="de or es, or the language of your words file")
    parser.add_argument("--words", metavar="FILE", help="your own words; `lsqlab words` writes such a file")


def add_lessons(options: argparse.Namespace) -> None:
    for path in options.lesson_dir:
        from lsqlab.viz.course.lesson_check import try_out

        try_out(lessons.add(path))


def output(option: str, name: str, suffix: str) -> Path:
    if Path(name).suffix.lower() != suffix:
        raise InputError(f"{option} takes a name that ends in {suffix}, not {name!r}.")
    return Path(name)


def load_sources(options: argparse.Namespace) -> "Source | None":
    """Take in the user's lessons, and read their data if they name any."""
    for name in columns.OPTIONS:
        if getattr(options, name) not in (None, []) and not options.data:
            raise InputError(f"--{name.replace('_', '-')} describes a data file: name one with --data.")
    add_lessons(options)
    if not options.data:
        return None

    from lsqlab.viz.protocol.source import Source

    table, dataset = columns.load(options.data, options)
    return Source(table, dataset.roles)


def warn(warning: str) -> None:
    print(f"Warning: {warning}", file=sys.stderr)


def lecture_file(options: argparse.Namespace) -> "LectureFile | None":
    from lsqlab.viz.lectures.lecture import LectureFile

    return LectureFile(options.lecture) if options.lecture else None


def load_wording(options: argparse.Namespace, file: "LectureFile | None") -> "Wording":
    """An option comes before the lecture's key of the same name."""
    from lsqlab.viz.wording.choose import choose

    notation, language, words = file.wording_keys() if file else ("", "", "")
    return choose(options.notation or notation, options.language or language, options.words or words, warn)


def load_lecture(
    file: "LectureFile | None", given: "Source | None", wording: "Wording", strict: bool = False
) -> "PlayedLecture | None":
    if not file:
        return None

    from lsqlab.viz.lectures.lecture import read_lecture

    lecture = read_lecture(file, given, strict=strict, wording=wording)
    for warning in lecture.warnings:
        warn(warning)
    return lecture
