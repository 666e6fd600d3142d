"""Reads a lecture file: a title and a list of the same steps that the built-in lessons use."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course.macros import DEFINES, Macros, checked
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.course.words import Words, escape_warning
from lsqlab.viz.data.text import decode
from lsqlab.viz.homework import fingerprints
from lsqlab.viz.lessons.kit.schema import mistake, parse_toml, read, within
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.source import Source

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_STEPS = 200


@dataclass(frozen=True)
class Lecture:
    format: int
    steps: list[Step] = field(metadata={"each": "step"})
    title: str = ""
    macros: Macros = field(default_factory=dict)

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.answer]

    @cached_property
    def fingerprints(self) -> list[str]:
        return [fingerprints.of_question(step) for step in self.questions]


def _checked_macros(macros: Macros) -> Macros:
    with within("key 'macros'"):
        for meaning in macros.values():
            if isinstance(meaning, str) and (warning := escape_warning(meaning)):
                raise InputError(warning)
        return checked(macros)


def _with_macros(steps: list[Step], macros: Macros) -> list[Step]:
    """Gives each step the file's macros and those of the steps before it, so that it can be played alone."""
    macros, given = _checked_macros(macros), []
    for number, step in enumerate(steps, 1):
        with within(f"step {number}"):
            macros = macros | _checked_macros(step.macros)
        given.append(replace(step, macros=macros))
        words = Words(macros=macros)
        for text in filter(DEFINES.search, (step.title, step.text, step.caption, step.explain)):
            words.blocks(text)
        macros = words.typesetter.macros
    return given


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
                    if step.id in (*ids, "student", "score", "out_of", "submission", "numbers_drawn_by"):
                        raise mistake("id", f"{step.id!r:.40} is taken.")
                    ids.append(step.id)
            steps.append(step)
        steps = _with_macros(steps, lecture.macros)
    return replace(lecture, steps=steps, title=lecture.title or path.stem)


def _slips_passed(step: Step, played: dict[str, Any]) -> Iterator[str]:
    for chosen, variant in zip(product(*step.vary.values()), played["variants"], strict=True):
        when = ", ".join(f"{name} = {value}" for name, value in zip(step.vary, chosen, strict=True))
        for slip in variant.get("slipsPassed", []):
            yield f"key 'answer.slips': slip {slip} is within the tolerance{f' when {when}' * bool(when)}."


def read_lecture(path: str | Path, source: Source | None = None, solve_goals: bool = True) -> dict[str, Any]:
    """The lecture as the page plays it. A mistake is reported by step and key, as are its `warnings`."""
    lecture, steps, warnings = load(path), [], list[str]()
    for number, step in enumerate(lecture.steps, 1):
        place = f"{Path(path).name}: step {number}"
        with within(place):
            played = resolve(step, source, solve_goals=solve_goals)
        if step.answer:
            played.step["fingerprint"] = fingerprints.of_question(step)
            played.step["choiceFingerprints"] = fingerprints.of_choices(step)
        steps.append(played.step)
        warnings += [
            f"{place}: {warning}" for warning in (*played.warnings, *_slips_passed(step, played.step))
        ]
    return {
        "title": lecture.title,
        "file": Path(path).name,
        "steps": steps,
        "sheet": fingerprints.of_sheet(lecture.questions),
        "format1Sheet": fingerprints.of_format_1(lecture.questions),
        "warnings": warnings,
    }


def check_goals(lecture: dict[str, Any], live: bool) -> None:
    """Refuses a goal that a student with this export could not meet."""
    for number, step in enumerate(lecture["steps"], 1):
        needs = step.get("answer", {}).get("needs", "table")
        if needs != "table" and (needs == "mending" or not live):
            cure = (
                "Change the goal, or its `controls`."
                if needs == "mending"
                else "Change the goal, or add --live."
            )
            which = "the controls" if needs == "mending" else "the two controls that a plain export offers"
            with within(f"{lecture['file']}: step {number}"):
                raise mistake("answer", f"no setting of {which} meets this goal. {cure}")
