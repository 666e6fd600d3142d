"""`lsqlab mark`: one spreadsheet from a class's hand-ins."""

import argparse
import csv
import io
import sys
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.commands import content


def register(commands: Any) -> None:
    parser = commands.add_parser("mark", help="mark hand-ins afresh, and write one CSV")
    parser.add_argument("lecture", metavar="LECTURE.toml", help="the homework that was set")
    parser.add_argument("handins", nargs="+", metavar="HANDIN", help="files, folders or zip archives")
    parser.add_argument("-o", "--output", required=True, metavar="FILE.csv")
    content.add_sources(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    target = Path(options.output)
    if target.suffix.lower() != ".csv":
        raise InputError(f"-o takes a name that ends in .csv, not {options.output!r}.")
    source = content.load_sources(options)

    from lsqlab.viz.data.writer import as_text
    from lsqlab.viz.files import write
    from lsqlab.viz.homework import handins, marking
    from lsqlab.viz.lectures import lecture
    from lsqlab.viz.lessons.kit.schema import within

    sheet, questions = lecture.load(options.lecture), []
    for number, step in enumerate(sheet.steps, 1):
        with within(f"{Path(options.lecture).name}: step {number}"):
            questions += [marking.Question(step, source)] if step.answer else []
    if not questions:
        raise InputError(f"{options.lecture} has no step with an `answer`, so there is nothing to mark.")

    def skip(name: str, reason: str) -> None:
        print(f"Skipped {as_text(name)}: {reason}", file=sys.stderr)

    found = marking.latest(handins.files(options.handins), sheet.sheet, skip)
    if not found:
        raise InputError("None of the files is a hand-in for this homework, so nothing was written.")
    text = io.StringIO()
    # Quotes keep a name in one cell where a spreadsheet splits at semicolons too.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(["student", "score", "out_of", *(as_text(each.step.id) for each in questions)])
    for handed in found:
        marks = [each.mark(handed.student, handed.answers.get(each.step.id)) for each in questions]
        rows.writerow([as_text(handed.student), sum(marks), len(marks), *marks])
    write({target.name: text.getvalue().encode("utf-8-sig")}, target.parent)
    print(f"Marked {len(found)} hand-in{'s' * (len(found) > 1)} into {target}.")
