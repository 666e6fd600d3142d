"""Reads a lecture file: a title and a list of the same steps that the built-in lessons use."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course import font
from lsqlab.viz.course.macros import DEFINES, Macros, checked
from lsqlab.viz.course.steps import UNREACHABLE, Played, resolve
from lsqlab.viz.course.words import Words, escape_warning
from lsqlab.viz.data.text import decode
from lsqlab.viz.homework import fingerprints
from lsqlab.viz.lectures.include import Include, included, reworded
from lsqlab.viz.lectures.pictures import Pictures
from lsqlab.viz.lectures.slide import Slide, SlideKeys, notes_of, number_items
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
    steps: list[Slide] = field(metadata={"each": "step"})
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


class PlayedLecture(dict[str, Any]):
    """Its items are what every page is sent. The rest are attributes, so that no message takes them along."""

    def __init__(self, folder: Path) -> None:
        self.pictures = Pictures(folder)
        self.notes: list[list[Any]] = []
        self.warnings: list[str] = []
        """For the terminal: those of the notes as well as the page's."""

    def for_speaker(self) -> dict[str, Any]:
        """The notes of each slide, and a font that has their formulas too."""
        shown = [self["steps"], self.notes]
        return {"steps": self.notes, "font": font.font(font.USUAL | {*font.characters(shown)})}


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


def _step(table: Any, number: int, earlier: list[Slide]) -> Slide:
    """A question with no `id` gets q1, q2, … by its place among the lecturer's own."""
    if not isinstance(table, dict):
        raise InputError("write each one as a table, under [[steps]].")
    step, asked = (
        Slide(**vars(read(SlideKeys, table)), number=number),
        [each for each in earlier if each.answer],
    )
    if not (step.lesson or step.title or step.text or step.answer):
        raise mistake("lesson", "missing. A slide of words alone needs a title or text.")
    if step.answer:
        step = replace(step, id=step.id or f"q{sum(not each.include for each in asked) + 1}")
        if step.id in (*(each.id for each in asked), *_COLUMNS):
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
        macros, steps = _checked_macros(lecture.macros), list[Slide]()
    for number, each in enumerate(tables, 1):
        with mistakes.of(number):
            if isinstance(each, dict) and "include" in each:
                taken = [step.id for step in steps if step.answer]
                steps += [
                    replace(step, macros=macros) for step in included(read(Include, each), number, taken)
                ]
                continue
            step = _step(each, number, steps)
            step = replace(step, macros=macros | _checked_macros(step.macros))
            words = Words(macros=step.macros)
            for text in filter(DEFINES.search, (step.title, step.text, step.caption, step.explain)):
                words.blocks(text)
            macros = words.typesetter.macros
            steps.append(step)
    if len(steps) > MOST_STEPS:
        raise InputError(
            f"{path.name}: key 'steps': with the paragraphs that it includes, this lecture has {len(steps)} "
            f"slides. It may have {MOST_STEPS}."
        )
    return replace(lecture, steps=steps, title=lecture.title or path.stem)


class LectureFile:
    """A file, parsed once. A step with a mistake is left out of `lecture`, and `read_lecture` reports it."""

    def __init__(self, path: str | Path) -> None:
        self.path, self.mistakes = Path(path), _Mistakes(path)
        self.lecture = _load(self.path, self.mistakes)

    def wording_keys(self) -> tuple[str | dict[str, str], str, Path | None]:
        """Its `notation`, `language` and `words`. The last is a path from the lecture's own folder."""
        words = self.lecture.words
        return self.lecture.notation, self.lecture.language, self.path.parent / words if words else None


def _slips_passed(step: Step, played: dict[str, Any]) -> Iterator[str]:
    for chosen, variant in zip(product(*step.vary.values()), played["variants"], strict=True):
        when = ", ".join(f"{name} = {value}" for name, value in zip(step.vary, chosen, strict=True))
        for slip in variant.get("slipsPassed", []):
            yield f"key 'answer.slips': slip {slip} is within the tolerance{f' when {when}' * bool(when)}."


def _play(
    slide: Slide, source: Source | None, solve_goals: bool, wording: Wording, pictures: Pictures
) -> Played:
    step = reworded(slide, wording) if slide.include else slide
    played = resolve(
        step, source, None, solve_goals, wording, of_course=bool(slide.include), pictures=pictures
    )
    items = number_items(played.step) if slide.incremental else 0
    if slide.incremental and not (items or slide.include):
        played.warnings.append("key 'incremental': this step's text has no list.")
    played.step.update(numberInFile=slide.number, included=bool(slide.include), items=items)
    return played


def read_lecture(
    file: str | Path | LectureFile,
    source: Source | None = None,
    solve_goals: bool = True,
    strict: bool = False,
    wording: Wording = USUAL,
    allow_gaps: bool = True,
) -> PlayedLecture:
    """The lecture as the page plays it. Mistakes are reported by step and key, as are its `warnings`.

    A goal that no setting meets is a mistake if `strict`, and otherwise a warning, so that slides still open.
    A picture or a formula that cannot be shown is a warning if `allow_gaps`, and otherwise a mistake.
    """
    file = file if isinstance(file, LectureFile) else LectureFile(file)
    mistakes, steps, warnings = deepcopy(file.mistakes), [], list[str]()
    lecture, result = file.lecture, PlayedLecture(file.path.parent)
    for step in lecture.steps:
        with mistakes.of(step.number):
            played = _play(step, source, solve_goals, wording, result.pictures)
            if strict and played.step.get("answer", {}).get("needs") == "mending":
                raise InputError(UNREACHABLE)
            if played.unshown and not allow_gaps:
                raise InputError(" Also ".join(played.unshown))
            if step.answer:
                played.step["fingerprint"] = fingerprints.of_question(step)
                played.step["choiceFingerprints"] = fingerprints.of_choices(step)
            steps.append(played.step)
            notes, private = notes_of(step, played, wording)
            result.notes.append(notes)
            found, place = (
                (*played.warnings, *_slips_passed(step, played.step)),
                f"{mistakes.file}: step {step.number}",
            )
            warnings += [f"{place}: {warning}" for warning in found]
            result.warnings += [f"{place}: {warning}" for warning in (*found, *private)]
    mistakes.report()
    result |= {
        "title": lecture.title,
        "file": file.path.name,
        "steps": steps,
        "sheet": fingerprints.of_sheet(lecture.questions),
        "format1Sheet": fingerprints.of_format_1(lecture.questions),
        "warnings": warnings,
    }
    return result


def goals_that_need_live(lecture: dict[str, Any]) -> list[str]:
    """A sentence for each goal that a student could not meet in a plain export."""
    return [
        f"{lecture['file']}: step {step['numberInFile']}: key 'answer': no setting of the two controls "
        "that a plain export offers meets this goal. Change the goal, or export with --live."
        for step in lecture["steps"]
        if step.get("answer", {}).get("needs", "table") != "table"
    ]
