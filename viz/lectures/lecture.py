"""Reads a lecture file: a title and a list of the same steps that the built-in lessons use."""

import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.data.text import decode
from lsqlab.viz.lessons.kit.schema import mistake, parse_toml, read, within
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.source import Source

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_STEPS = 200


@dataclass(frozen=True)
class Lecture:
    format: int
    steps: list[Step] = field(metadata={"each": "step"})
    title: str = ""

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.answer]

    @property
    def sheet(self) -> str:
        """Names the questions as set. Their words, and what counts as right, may still be mended."""
        asked = [
            (
                step.id,
                step.lesson,
                step.preset,
                step.set,
                step.columns,
                step.vary,
                answer.kind,
                len(answer.choices),
            )
            for step in self.steps
            if (answer := step.answer)
        ]
        return hashlib.sha256(wire.dumps(asked).encode()).hexdigest()[:16]


def load(path: str | Path) -> Lecture:
    """The file with its keys checked. A question with no `id` gets q1, q2, … by its place among them."""
    path = Path(path)
    with within(path.name):
        if path.stat().st_size > MOST_BYTES:
            raise InputError("a lecture file may be at most 1 MB.")
        table = parse_toml(decode(path.read_bytes()))
        if isinstance(table.get("format"), int) and table["format"] != FORMAT:
            raise mistake("format", f"this lsqlab reads format {FORMAT}, not {table['format']}.")
        lecture = read(Lecture, table)
        if not 1 <= len(lecture.steps) <= MOST_STEPS:
            raise mistake("steps", f"a lecture has from 1 to {MOST_STEPS} steps.")
        steps, ids = [], list[str]()
        for number, step in enumerate(lecture.steps, 1):
            with within(f"step {number}"):
                if not (step.lesson or step.title or step.text or step.answer):
                    raise mistake("lesson", "missing. A slide of words alone needs a title or text.")
                if step.answer:
                    step = replace(step, id=step.id or f"q{len(ids) + 1}")
                    if step.id in (*ids, "student", "score", "out_of"):
                        raise mistake("id", f"{step.id!r:.40} is taken.")
                    ids.append(step.id)
            steps.append(step)
    return replace(lecture, steps=steps, title=lecture.title or path.stem)


def read_lecture(path: str | Path, source: Source | None = None) -> dict[str, Any]:
    """The lecture as the page plays it. A mistake is reported by step and key, as are its `warnings`."""
    lecture, steps, warnings = load(path), [], list[str]()
    for number, step in enumerate(lecture.steps, 1):
        place = f"{Path(path).name}: step {number}"
        with within(place):
            played = resolve(step, source)
        steps.append(played.step)
        warnings += [f"{place}: {warning}" for warning in played.warnings]
    return {"title": lecture.title, "steps": steps, "sheet": lecture.sheet, "warnings": warnings}
