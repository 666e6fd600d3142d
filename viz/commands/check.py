"""`lsqlab check`: every mistake in a lecture file, and its answer key."""

import argparse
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
    from lsqlab.viz.lectures.lecture import LectureFile, goals_that_need_live, read_lecture
    from lsqlab.viz.wording.choose import choose

    file, warnings = LectureFile(options.lecture), list[str]()
    wording = choose(*file.wording_keys(), warnings.append)
    lecture = read_lecture(file, source, strict=True, wording=wording, allow_gaps=False)
    warnings += lecture.warnings + goals_that_need_live(lecture)
    for warning in warnings:
        content.warn(warning)
    steps = zip(file.lecture.steps, lecture["steps"], strict=True)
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
