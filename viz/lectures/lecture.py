"""Reads a lecture file: a title and a list of the same steps that the built-in lessons use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course.macros import DEFINES, Macros, checked
from lsqlab.viz.course.steps import UNREACHABLE, resolve
from lsqlab.viz.course.words import Words, escape_warning
from lsqlab.viz.data.text import decode
from lsqlab.viz.homework import fingerprints
from lsqlab.viz.lessons.kit.schema import mistake, parse_toml, read, within
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.wording.overlay import USUAL, Wording

FORMAT = 1
MOST_BYTES = 1_000_000
MOST_STEPS = 200
_COLUMNS = ("student", "score", "out_of", "submission", "numbers_drawn_by")
"""Those of the marks that are no question's."""


@dataclass(frozen=True)
class Lecture:
    format: int
    steps: list[Step] = field(metadata={"each": "step"})
    title: str = ""
    macros: Macros = field(default_factory=dict)
    notation: str | dict[str, str] = ""
    language: str = ""
    words: str = ""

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


class _Mistakes:
    """The first mistake of each step, so that one run finds them all."""

    def __init__(self, path: str | Path) -> None:
        self.file, self.found = Path(path).name, dict[int, str]()

    @contextmanager
    def of(self, number: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.found.setdefault(number, f"{self.file}: step {number}: {error}")

    def report(self) -> None:
        if self.found:
            raise InputError("\n".join(sentence for _, sentence in sorted(self.found.items())))


def _step(table: Any, earlier: list[Step]) -> Step:
    """A question with no `id` gets q1, q2, … by its place among them."""
    if not isinstance(table, dict):
        raise InputError("write each one as a table, under [[steps]].")
    step, ids = read(Step, table), [each.id for each in earlier if each.answer]
    if not (step.lesson or step.title or step.text or step.answer):
        raise mistake("lesson", "missing. A slide of words alone needs a title or text.")
    if step.answer:
        step = replace(step, id=step.id or f"q{len(ids) + 1}")
        if step.id in (*ids, *_COLUMNS):
            raise mistake("id", f"{step.id!r:.40} is taken.")
    return step


def _load(path: Path, mistakes: _Mistakes) -> Lecture:
    """Each step gets the file's macros and those of the steps before it, so that it can be played alone."""
    with within(path.name):
        if path.stat().st_size > MOST_BYTES:
            raise InputError("a lecture file may be at most 1 MB.")
        table = parse_toml(decode(path.read_bytes()))
        if isinstance(table.get("format"), int) and table["format"] != FORMAT:
            raise mistake("format", f"this lsqlab reads format {FORMAT}, not {table['format']}.")
        tables = table.get("steps")
        lecture = read(Lecture, table | {"steps": []} if isinstance(tables, list) else table)
        if not tables or len(tables) > MOST_STEPS:
            raise mistake("steps", f"a lecture has from 1 to {MOST_STEPS} steps.")
        macros, steps = _checked_macros(lecture.macros), list[Step]()
    for number, each in enumerate(tables, 1):
        step = Step()
        with mistakes.of(number):
            step = _step(each, steps)
            step = replace(step, macros=macros | _checked_macros(step.macros))
            words = Words(macros=step.macros)
            for text in filter(DEFINES.search, (step.title, step.text, step.caption, step.explain)):
                words.blocks(text)
            macros = words.typesetter.macros
        steps.append(step)
    return replace(lecture, steps=steps, title=lecture.title or path.stem)


def load(path: str | Path) -> Lecture:
    """The file with its keys checked."""
    lecture = _load(Path(path), mistakes := _Mistakes(path))
    mistakes.report()
    return lecture


def wording_keys(path: str | Path) -> tuple[str | dict[str, str], str, Path | None]:
    """Its `notation`, `language` and `words`. The last is a path from the lecture's own folder."""
    lecture = _load(Path(path), _Mistakes(path))
    return lecture.notation, lecture.language, Path(path).parent / lecture.words if lecture.words else None


def _slips_passed(step: Step, played: dict[str, Any]) -> Iterator[str]:
    for chosen, variant in zip(product(*step.vary.values()), played["variants"], strict=True):
        when = ", ".join(f"{name} = {value}" for name, value in zip(step.vary, chosen, strict=True))
        for slip in variant.get("slipsPassed", []):
            yield f"key 'answer.slips': slip {slip} is within the tolerance{f' when {when}' * bool(when)}."


def read_lecture(
    path: str | Path,
    source: Source | None = None,
    solve_goals: bool = True,
    strict: bool = False,
    wording: Wording = USUAL,
) -> dict[str, Any]:
    """The lecture as the page plays it. Mistakes are reported by step and key, as are its `warnings`.

    A goal that no setting meets is a mistake if `strict`, and otherwise a warning, so that slides still open.
    """
    mistakes, steps, warnings = _Mistakes(path), [], list[str]()
    lecture = _load(Path(path), mistakes)
    for number, step in enumerate(lecture.steps, 1):
        with mistakes.of(number):
            played = resolve(step, source, solve_goals=solve_goals, wording=wording)
            if strict and played.step.get("answer", {}).get("needs") == "mending":
                raise InputError(UNREACHABLE)
            if step.answer:
                played.step["fingerprint"] = fingerprints.of_question(step)
                played.step["choiceFingerprints"] = fingerprints.of_choices(step)
            steps.append(played.step)
            found = (*played.warnings, *_slips_passed(step, played.step))
            warnings += [f"{mistakes.file}: step {number}: {warning}" for warning in found]
    mistakes.report()
    return {
        "title": lecture.title,
        "file": Path(path).name,
        "steps": steps,
        "sheet": fingerprints.of_sheet(lecture.questions),
        "format1Sheet": fingerprints.of_format_1(lecture.questions),
        "warnings": warnings,
    }


def goals_that_need_live(lecture: dict[str, Any]) -> list[str]:
    """A sentence for each goal that a student could not meet in a plain export."""
    return [
        f"{lecture['file']}: step {number}: key 'answer': no setting of the two controls that a plain export "
        "offers meets this goal. Change the goal, or export with --live."
        for number, step in enumerate(lecture["steps"], 1)
        if step.get("answer", {}).get("needs", "table") != "table"
    ]
