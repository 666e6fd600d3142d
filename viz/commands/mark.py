"""`lsqlab mark`: one spreadsheet from a class's hand-ins."""

import argparse
import csv
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsqlab.core.errors import InputError
from lsqlab.viz.commands import content
from lsqlab.viz.data.writer import as_text
from lsqlab.viz.files import write

if TYPE_CHECKING:
    from lsqlab.viz.homework.gradebook import Filled
    from lsqlab.viz.homework.marking import Question, Result
    from lsqlab.viz.homework.students import Student

SOMEONE_UNMARKED = 3
"""The exit status when the marks were written, but someone who handed in may have none."""


def register(commands: Any) -> None:
    parser = commands.add_parser("mark", help="mark hand-ins afresh, and write one CSV")
    parser.add_argument("lecture", metavar="LECTURE.toml", help="the homework that was set")
    parser.add_argument("handins", nargs="+", metavar="HANDIN", help="files, folders or zip archives")
    parser.add_argument("-o", "--output", required=True, metavar="FILE.csv")
    parser.add_argument("--gradebook", metavar="FILE.csv", help="Moodle's worksheet or Canvas's gradebook")
    parser.add_argument("--column", metavar="NAME", help="the gradebook's column to fill, if it has several")
    parser.add_argument("--report", metavar="FILE.html", help="also write what the class found hard")
    content.add_sources(parser)
    parser.set_defaults(run=run)


def _say(sentence: str, names: list[str]) -> None:
    if names:
        print(f"{sentence}: {'; '.join(map(as_text, dict.fromkeys(names)))}", file=sys.stderr)


def _spreadsheet(students: "list[Student]", results: "dict[Question, list[Result]]") -> bytes:
    from lsqlab.viz.homework.handins import identity

    twins = len({identity(each.name) for each in students}) < len(students)
    about = {
        "submission": [each.uploader or (each.path if twins else "") for each in students],
        "numbers_drawn_by": [", ".join(each.drawn) for each in students],
    }
    about = {heading: cells for heading, cells in about.items() if any(cells)}
    text, out_of = io.StringIO(), round(sum(each.step.marks for each in results), 9)
    csv.writer(text).writerow(["student", "score", "out_of", *(as_text(q.step.id) for q in results), *about])
    # Quotes keep a name in one cell where a spreadsheet splits at semicolons too.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for i, student in enumerate(students):
        marks, more = [each[i].marks for each in results.values()], [each[i] for each in about.values()]
        rows.writerow([as_text(student.name), round(sum(marks), 9), out_of, *marks, *map(as_text, more)])
    return text.getvalue().encode("utf-8-sig")


def _tell(filled: "Filled") -> None:
    _say("No hand-in was matched to these, so their cells are as they were", filled.absent)
    _say("These had another grade before", filled.replaced)
    for sentence in filled.unmatched:
        print(f"Not filled in: {as_text(sentence)}", file=sys.stderr)


def run(options: argparse.Namespace) -> int:
    target = content.output("-o", options.output, ".csv")
    report = content.output("--report", options.report, ".html") if options.report else None
    if options.column and not options.gradebook:
        raise InputError("--column names a column of the file given to --gradebook.")
    source = content.load_sources(options)

    from lsqlab.viz.homework import gradebook, marking, students, submissions
    from lsqlab.viz.lectures import lecture
    from lsqlab.viz.lessons.kit.schema import within

    with within(f"{options.gradebook}"):
        book = options.gradebook and gradebook.Gradebook(Path(options.gradebook), options.column)
    homework = lecture.LectureFile(options.lecture)
    sheet, played = homework.lecture, lecture.read_lecture(homework, source, solve_goals=False)
    pairs = zip(sheet.steps, played["steps"], strict=True)
    questions = [marking.Question(step, each, source) for step, each in pairs if step.answer]
    if not questions:
        raise InputError(f"{options.lecture} has no step with an `answer`, so there is nothing to mark.")
    found = students.gather(submissions.files(options.handins), sheet)
    for note in found.notes:
        print(as_text(note), file=sys.stderr)
    if not found.students:
        raise InputError("None of the files is a hand-in for this homework, so nothing was written.")

    results = {q: [q.mark(each.attempts[q.fingerprint]) for each in found.students] for q in questions}
    filled, count = None, len(found.students)
    if book:
        out_of = sum(each.step.marks for each in questions)
        shares = [sum(result.marks for result in row) / out_of for row in zip(*results.values(), strict=True)]
        filled = book.fill(dict(zip(found.students, shares, strict=True)))
        count = filled.count
        _tell(filled)
    write({target.name: filled.content if filled else _spreadsheet(found.students, results)}, target.parent)
    print(f"Marked {count} student{'s' * (count != 1)} into {target}.")
    if report:
        from lsqlab.viz.homework import printed

        write({report.name: printed.report(sheet.title, results, played.pictures)}, report.parent)
        print(f"Wrote {report}.")
    unmarked = [file.uploader or str(file.path) for file in found.unmarked]
    _say("These have no mark, so look at them yourself", unmarked)
    return SOMEONE_UNMARKED if unmarked or (filled and filled.unmatched) else 0
