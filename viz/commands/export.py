"""`lsqlab export`."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsqlab.core.errors import InputError
from lsqlab.viz.commands import content
from lsqlab.viz.lessons import NAMES, OWN, package

if TYPE_CHECKING:
    from lsqlab.viz.lectures.lecture import LectureFile
    from lsqlab.viz.protocol.source import Source

_WORDS, _LISTS = ("lesson", "preset", "view"), ("layers", "plots", "controls", "readouts", "hide")
_WORTH_A_WORD = 20_000
"""Frames."""


def register(commands: Any) -> None:
    parser = commands.add_parser("export", help="write pages that need no server")
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help=f"default: all of {', '.join(NAMES)}")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE.html|DIR/", help="one file, or a small site"
    )
    parser.add_argument("--live", action="store_true", help="carry Python too, so that every control works")
    parser.add_argument("--pyodide", type=Path, metavar="PATH", help="a copy of Pyodide to use for --live")
    parser.add_argument("--scorm", action="store_true", help="write the lecture as FILE.zip, for a gradebook")
    parser.add_argument("--notes", action="store_true", help="carry the speaker's notes, for anyone to read")
    parser.add_argument(
        "--set",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME=VALUE",
        help=f"the opening state: {', '.join(_WORDS + _LISTS)} or any control",
    )
    content.add_options(parser)
    parser.set_defaults(run=run)


def opening_step(assignments: list[str], lesson: str, source: "Source | None") -> dict[str, Any]:
    """`--set`, whose values are written as in an address, as the page plays it."""
    from lsqlab.viz.course.steps import resolve
    from lsqlab.viz.lessons.kit.schema import within
    from lsqlab.viz.lessons.kit.step import Step

    step: dict[str, Any] = {"lesson": lesson, "set": {}}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {assignment!r}.")
        if name in _LISTS:
            step[name] = [item for item in text.split(",") if item]
        else:
            (step if name in _WORDS else step["set"])[name] = text
    with within("--set"):
        return resolve(Step(**step), source).step


def _as_site(options: argparse.Namespace) -> bool:
    target = Path(options.output)
    as_site = options.output.endswith(("/", os.sep)) or target.is_dir()
    if options.scorm and (as_site or target.suffix.lower() != ".zip"):
        raise InputError(f"With --scorm, -o takes a name that ends in .zip, not {options.output!r}.")
    if not (as_site or options.scorm or target.suffix.lower() in (".html", ".htm")):
        raise InputError(
            f"-o takes a name that ends in .html, or a folder that ends in /, not {options.output!r}."
        )
    if options.pyodide and not options.live:
        raise InputError("--pyodide is only used with --live.")
    if options.notes and not options.lecture:
        raise InputError("--notes is only used with --lecture.")
    return as_site


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _check_limits(options: argparse.Namespace, file: "LectureFile | None", source: "Source | None") -> None:
    """From the lecture's file alone, since working out its answers may take minutes."""
    from lsqlab.viz.export import limits, scorm

    if file and file.mistakes.found:
        return  # reading the lecture lists these mistakes with all the others
    steps = file.lecture.steps if file else []
    if options.scorm:
        scorm.check([step.answer for step in steps if step.answer])
    tables, frames = limits.check_size([*steps], source)
    if frames > _WORTH_A_WORD:
        _say(f"This lecture needs about {frames:,} frames in {tables:,} tables, which may take minutes.")


def _check_controls(opening: dict[str, Any] | None, lecture: dict[str, Any] | None) -> None:
    """A lecture gets only a warning, since the same file may be served too."""
    from lsqlab.viz.export.limits import needs_live

    for reason in needs_live(opening["state"]) if opening else ():
        raise InputError(f"--set: {reason}")
    for step in lecture["steps"] if lecture else []:
        for reason in needs_live(step["state"]) if step["state"] else ():
            _say(f"Warning: step {step['numberInFile']}: {reason}")


def run(options: argparse.Namespace) -> None:
    target, as_site = Path(options.output), _as_site(options)
    # A frame is too little work to share out, and the workers would fight over the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    source, file = content.load_sources(options), content.lecture_file(options)
    wording = content.load_wording(options, file)
    for name in options.lessons:
        package(name)

    from lsqlab.viz.bundle import first_of
    from lsqlab.viz.course.routes import lessons_on
    from lsqlab.viz.export import document, limits, scorm, writer
    from lsqlab.viz.files import write
    from lsqlab.viz.lectures.lecture import goals_that_need_live
    from lsqlab.viz.lessons.kit.script import DATA_PRESET, script

    folder = target if as_site else target.parent
    limits.check_folder(folder)
    _check_limits(options, file, source)
    lecture = content.load_lecture(file, source, wording, strict=True)
    if lecture and not options.live and (unmet := goals_that_need_live(lecture)):
        raise InputError("\n".join(unmet))
    used = [step["state"]["lesson"] for step in lecture["steps"] if step["state"]] if lecture else []
    usual = [*lessons_on(options.route, NAMES), *OWN] if options.route else NAMES
    asked = options.lessons or (options.scorm and used) or [name for name in NAMES if name in usual]
    first = options.lessons[0] if options.lessons else first_of(asked, lecture)
    opening = None
    if options.set or (first != first_of([name for name in NAMES if name in asked]) and not lecture):
        opening = opening_step(options.set, first, source)
        first = opening["state"]["lesson"]
    if not options.live:
        _check_controls(opening, lecture)
    lessons = [name for name in NAMES if name in {*asked, *used, first}]
    if options.route and not lessons_on(options.route, lessons):
        on_it = ", ".join(lessons_on(options.route, NAMES))
        raise InputError(f"None of these lessons is on the route {options.route}, which has {on_it}.")
    if source and not any(DATA_PRESET in script(name).presets for name in lessons):
        _say(f"{' and '.join(lessons)} take{'s' * (len(lessons) == 1)} no data, so --data is left out.")
        source = None
    workers = min(os.cpu_count() or 1, 8)
    export = writer.Export(
        lessons,
        source,
        lecture,
        opening,
        options.live,
        options.pyodide,
        workers,
        _say,
        wording,
        options.notes,
        options.route,
    )
    if lecture and any(lecture.notes) and not options.notes:
        _say("The speaker's notes are left out. For a copy of your own that has them, add --notes.")
    elif lecture and any(lecture.notes):
        _say("Anyone who has this copy can read the speaker's notes. For students, export without --notes.")
    files: dict[str, Any]
    if lecture and options.scorm:
        files = {target.name: scorm.package(export.single_file(scorm=True), lecture)}
    else:
        files = export.site() if as_site else {target.name: export.single_file()}
    with limits.writing_in(folder):
        write(files, folder)
    wrote = f"Wrote {options.output} ({sum(map(len, files.values())) / 1e6:.1f} MB)."
    if options.scorm:
        print(f"{wrote} Add it to your course site as a SCORM package.")
    else:
        page = f"{target.resolve().name}/{first}.html" if as_site else target.name
        print(f"{wrote} To embed it:\n")
        print(document.snippet(page, lecture["title"] if lecture else wording.script(first).headline), end="")
