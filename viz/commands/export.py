"""`lsqlab export`."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from lsqlab.viz.commands import content
from lsqlab.viz.lessons import NAMES, package


def register(commands: Any) -> None:
    parser = commands.add_parser("export", help="write pages that need no server")
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help=f"default: all of {', '.join(NAMES)}")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE.html|DIR/", help="one file, or a small site"
    )
    parser.add_argument("--live", action="store_true", help="carry Python too, so that every control works")
    parser.add_argument("--pyodide", type=Path, metavar="PATH", help="a copy of Pyodide to use for --live")
    parser.add_argument(
        "--set",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME=VALUE",
        help="the opening state: lesson, preset, view, layers or any control",
    )
    content.add_options(parser)
    parser.set_defaults(run=run)


def _value(text: str) -> Any:
    """As in an address: a number, true or false, points as 1,2;3,4, or else a word."""
    for candidate in (text.lower(), f"[[{text.replace(';', '],[')}]]" if "," in text else ""):
        try:
            return json.loads(candidate)
        except ValueError:
            continue
    try:
        return float(text)
    except ValueError:
        return text


def opening_step(assignments: list[str], lesson: str) -> dict[str, Any]:
    """`--set` as a step of a lecture."""
    step: dict[str, Any] = {"lesson": lesson, "set": {}}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise ValueError(f"--set takes NAME=VALUE, not {assignment!r}.")
        if name == "layers":
            step[name] = [layer for layer in text.split(",") if layer]
        elif name in ("lesson", "preset", "view"):
            step[name] = text
        else:
            step["set"][name] = _value(text)
    return step


def run(options: argparse.Namespace) -> None:
    target = Path(options.output)
    as_site = options.output.endswith(("/", os.sep)) or target.is_dir()
    if not as_site and target.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"-o takes a name that ends in .html, or a folder that ends in /, not {options.output!r}."
        )
    if options.pyodide and not options.live:
        raise ValueError("--pyodide is only used with --live.")
    for name in options.lessons:
        package(name)
    source, lecture = content.load(options)

    from lsqlab.viz.export import document, writer
    from lsqlab.viz.lecture import checked_step, within
    from lsqlab.viz.lessons.kit.script import script

    asked = options.lessons or NAMES
    states = [step["state"] for step in lecture["steps"]] if lecture else []
    opening = None
    if options.set or (asked[0] != next(name for name in NAMES if name in asked) and not lecture):
        with within("--set"):
            opening = checked_step(opening_step(options.set, asked[0]), source)["state"]
        states.append(opening)
    lessons = [name for name in NAMES if name in asked or any(state["lesson"] == name for state in states)]
    export = writer.Export(
        lessons,
        source and source.narrowed(),
        lecture,
        opening,
        options.live,
        options.pyodide,
        workers=min(os.cpu_count() or 1, 8),
        say=lambda message: print(message, file=sys.stderr, flush=True),
    )
    files = export.site() if as_site else {target.name: export.single_file()}
    writer.write(files, target if as_site else target.parent)
    first = opening["lesson"] if opening else lessons[0]
    page = f"{target.resolve().name}/{first}.html" if as_site else target.name
    print(f"Wrote {options.output} ({sum(map(len, files.values())) / 1e6:.1f} MB). To embed it:\n")
    print(document.snippet(page, script(first)["headline"]), end="")
