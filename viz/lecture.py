"""Reads a lecture file: a title and a list of steps, in the form that the built-in steps use."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsqlab.viz.data.text import decode
from lsqlab.viz.page.source import Source, lesson_with
from lsqlab.viz.page.steps import resolve

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_STEPS = 200
_FILE_KEYS = {"format": int, "title": str, "steps": list}
_STEP_KEYS: dict[str, type] = {
    "lesson": str,
    "preset": str,
    "set": dict,
    "view": str,
    "layers": list,
    "caption": str,
}
_KINDS = {int: "a whole number", str: "text in quotes", list: "a list", dict: "a table such as { lam = 1 }"}


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a mistake is."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _check_keys(table: Any, kinds: dict[str, type], required: list[str]) -> None:
    if not isinstance(table, dict):
        raise ValueError("write each step under [[steps]].")
    for key, value in table.items():
        if key not in kinds:
            raise ValueError(f"key {key!r}: unknown. The keys are {', '.join(kinds)}.")
        if type(value) is not kinds[key]:
            raise ValueError(f"key {key!r}: must be {_KINDS[kinds[key]]}.")
    for key in required:
        if key not in table:
            raise ValueError(f"key {key!r}: missing.")


def checked_step(step: Any, source: Source | None) -> dict[str, Any]:
    """The step as the page plays it, or an error that names the key at fault."""
    _check_keys(step, _STEP_KEYS, ["lesson"])
    with within("key 'lesson'"):
        lesson = lesson_with(source, step["lesson"])
    with within("key 'preset'"):
        lesson.apply(step.get("preset"), {})
    for name, value in step.get("set", {}).items():
        with within(f"key 'set.{name}'"):
            lesson.clean({name: value})
    chosen = {"view": [step["view"]] if "view" in step else [], "layers": step.get("layers", [])}
    views = [
        name
        for name, view in lesson.script["views"].items()
        if lesson.preset in view.get("presets", [lesson.preset])
    ]
    for key, known in (("view", views), ("layers", lesson.script["layers"])):
        for name in chosen[key]:
            if name not in list(known):
                raise ValueError(f"key {key!r}: {name!r} is not one of {', '.join(known) or 'its layers'}.")
    return resolve(step["lesson"], {"caption": ""} | step, source)


def read_lecture(path: str | Path, source: Source | None = None) -> dict[str, Any]:
    """The lecture as the page plays it. A mistake is reported by step and key."""
    path = Path(path)
    with within(path.name):
        if path.stat().st_size > MOST_BYTES:
            raise ValueError("a lecture file may be at most 1 MB.")
        lecture = tomllib.loads(decode(path.read_bytes()))
        if isinstance(lecture.get("format"), int) and lecture["format"] != FORMAT:
            raise ValueError(f"key 'format': this lsqlab reads format {FORMAT}, not {lecture['format']}.")
        _check_keys(lecture, _FILE_KEYS, ["format", "steps"])
        if not 1 <= len(lecture["steps"]) <= MOST_STEPS:
            raise ValueError(f"key 'steps': a lecture has from 1 to {MOST_STEPS} steps.")
        steps = []
        for number, step in enumerate(lecture["steps"], 1):
            with within(f"step {number}"):
                steps.append(checked_step(step, source))
    return {"title": lecture.get("title", path.stem), "steps": steps}
