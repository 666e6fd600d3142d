"""`lsqlab mark`: one spreadsheet from a class's hand-ins."""

import argparse
import csv
import io
import sys
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.commands import content

SOMEONE_UNMARKED = 3
"""The exit status when the marks were written, but a file that may be a student's only one was skipped."""


def register(commands: Any) -> None:
    parser = commands.add_parser("mark", help="mark hand-ins afresh, and write one CSV")
    parser.add_argument("lecture", metavar="LECTURE.toml", help="the homework that was set")
    parser.add_argument("handins", nargs="+", metavar="HANDIN", help="files, folders or zip archives")
    parser.add_argument("-o", "--output", required=True, metavar="FILE.csv")
    content.add_sources(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    target = Path(options.output)
    if target.suffix.lower() != ".csv":
        raise InputError(f"-o takes a name that ends in .csv, not {options.output!r}.")
    source = content.load_sources(options)

    from lsqlab.viz.data.writer import as_text
    from lsqlab.viz.files import write
    from lsqlab.viz.homework import marking, students, submissions
    from lsqlab.viz.lectures import lecture

    sheet = lecture.load(options.lecture)
    played = lecture.read_lecture(options.lecture, source, solve_goals=False)["steps"]
    questions = [
        marking.Question(step, each, source)
        for step, each in zip(sheet.steps, played, strict=True)
        if step.answer
    ]
    if not questions:
        raise InputError(f"{options.lecture} has no step with an `answer`, so there is nothing to mark.")
    found = students.gather(submissions.files(options.handins), sheet)
    for note in found.notes:
        print(as_text(note), file=sys.stderr)
    if not found.students:
        raise InputError("None of the files is a hand-in for this homework, so nothing was written.")

    twins = len({students.identity(each.name) for each in found.students}) < len(found.students)
    about = {
        "submission": [each.uploader or (each.path if twins else "") for each in found.students],
        "numbers_drawn_by": [", ".join(each.drawn) for each in found.students],
    }
    about = {heading: cells for heading, cells in about.items() if any(cells)}
    out_of = round(sum(each.marks for each in questions), 9)
    text = io.StringIO()
    # Quotes keep a name in one cell where a spreadsheet splits at semicolons too.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(
        ["student", "score", "out_of", *(as_text(each.id) for each in questions), *about]
    )
    for student, *more in zip(found.students, *about.values(), strict=True):
        marks = [each.mark(student.attempts[each.fingerprint]) for each in questions]
        rows.writerow([as_text(student.name), round(sum(marks), 9), out_of, *marks, *map(as_text, more)])
    write({target.name: text.getvalue().encode("utf-8-sig")}, target.parent)
    print(f"Marked {len(found.students)} student{'s' * (len(found.students) > 1)} into {target}.")
    if found.unmarked:
        names = dict.fromkeys(as_text(file.uploader or str(file.path)) for file in found.unmarked)
        print(f"These have no row, so look at them yourself: {'; '.join(names)}", file=sys.stderr)
    return SOMEONE_UNMARKED if found.unmarked else 0
