"""`lsqlab check`: every mistake in a lecture file, and its answer key."""

import argparse
import sys
from typing import Any

from lsqlab.viz.commands import content


def register(commands: Any) -> None:
    parser = commands.add_parser("check", help="find every mistake in a lecture or homework")
    parser.add_argument("lecture", metavar="LECTURE.toml")
    parser.add_argument("--key", metavar="FILE.html", help="write the answer to every variant")
    content.add_sources(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    target = content.output("--key", options.key, ".html") if options.key else None
    source = content.load_sources(options)

    from lsqlab.viz.files import write
    from lsqlab.viz.lectures.lecture import goals_that_need_live, load, read_lecture, wording_keys
    from lsqlab.viz.wording.choose import choose

    warnings = list[str]()
    wording = choose(*wording_keys(options.lecture), warnings.append)
    lecture = read_lecture(options.lecture, source, strict=True, wording=wording)
    warnings += lecture.warnings + goals_that_need_live(lecture)
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    steps = zip(load(options.lecture).steps, lecture["steps"], strict=True)
    questions = [(step, played) for step, played in steps if step.answer]
    marks = sum(step.marks for step, _ in questions)
    print(
        f"No mistakes. Warnings: {len(warnings)}. Steps: {len(lecture['steps'])}. "
        f"Questions: {len(questions)}. Marks: {marks:g}."
    )
    if target:
        from lsqlab.viz.homework import printed

        write({target.name: printed.key(lecture["title"], questions, lecture.pictures)}, target.parent)
        print(f"Wrote {target}.")
