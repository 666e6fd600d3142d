"""A hand-in file: one student's attempts at one homework. assets/study/handin.js writes it."""

import json
import math
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.homework import fingerprints
from lsqlab.viz.lectures.lecture import MOST_STEPS, Lecture
from lsqlab.viz.lessons.kit.schema import read

KIND, FORMAT = "lsqlab hand-in", 2
MOST_BYTES = 1_000_000
_LONGEST_NAME = 255


@dataclass(frozen=True)
class Attempt:
    """One press of Check, or of Give up. `Attempt` in assets/study/marks.js says what each field holds."""

    question: str
    id: str
    drawn: str
    at: float = 0
    uid: str = ""
    log: str = ""
    variant: int = 0
    given: list[float] = field(default_factory=list)
    typed: str = ""
    chose: list[str] = field(default_factory=list)
    tries: int = 0
    values: dict[str, Any] = field(default_factory=dict)
    seen: bool = False


@dataclass(frozen=True)
class HandIn:
    """`logs` name the student's work in their browser. `score` is what the page showed, and is never used."""

    kind: str
    format: int
    student: str
    questions: list[str]
    attempts: list[Attempt]
    logs: list[str] = field(default_factory=list)
    title: str = ""
    saved: str = ""
    score: float = math.nan
    out_of: float = math.nan


@dataclass(frozen=True)
class _Answer1:
    given: list[float] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    typed: str = ""
    tries: int = 0
    seen: bool = False


@dataclass(frozen=True)
class _HandIn1:
    """Format 1 holds only the last answer to each question, under one name for the whole sheet."""

    kind: str
    format: int
    sheet: str
    student: str
    answers: dict[str, _Answer1]
    title: str = ""
    saved: str = ""
    score: float = math.nan
    out_of: float = math.nan

    def migrated(self, lecture: Lecture) -> HandIn:
        """That name leaves out all words, so only the title tells two sheets of choices apart."""
        steps = lecture.questions
        only_choices = not any(step.lesson for step in steps)
        ours = self.sheet == fingerprints.of_format_1(steps) and not (
            only_choices and self.title not in ("", lecture.title)
        )
        questions = {step.id: fingerprints.of_question(step) for step in steps if ours}
        at = datetime.fromisoformat(self.saved).timestamp() * 1000 if self.saved else 0
        attempts = [
            Attempt(questions[name], name, self.student, at, **vars(each))
            for name, each in self.answers.items()
            if name in questions and (each.given or each.seen)
        ]
        return HandIn(KIND, 1, self.student, [*questions.values()], attempts, [], self.title, self.saved)


def identity(student: str) -> str:
    """The same for any capitals and spacing. `identity` in assets/study/marks.js agrees."""
    return " ".join(unicodedata.normalize("NFKC", student).lower().split())


def variant_of(student: str, question: str, count: int) -> int:
    """Which of a question's variants is this student's: FNV-1a, as in assets/study/marks.js."""
    if not student:
        return 0
    mixed = 0x811C9DC5
    for byte in f"{identity(student)}\n{question}\n".encode(errors="replace"):
        mixed = (mixed ^ byte) * 0x01000193 % 2**32
    return (mixed >> 8) % count


def parse(content: bytes, lecture: Lecture) -> HandIn:
    """The hand-in in this file, if it answers this lecture's questions, as they are or as they once were."""
    if len(content) > MOST_BYTES:
        raise InputError("it is too large to be a hand-in.")
    try:
        table = json.loads(content)
    except (ValueError, RecursionError):
        damaged = KIND.encode() in content
        raise InputError("it is damaged." if damaged else "it is not an lsqlab hand-in.") from None
    if not isinstance(table, dict) or table.get("kind") != KIND:
        raise InputError("it is not an lsqlab hand-in.")
    if table.get("format") not in (1, FORMAT):
        raise InputError(
            f"this lsqlab reads hand-ins up to format {FORMAT}, not {table.get('format')!r:.20}."
        )
    try:
        handed = read(HandIn, table) if table["format"] == FORMAT else read(_HandIn1, table).migrated(lecture)
        handed.student.encode()
    except (ValueError, OverflowError) as error:  # also a date, a letter or a number that cannot be
        raise InputError(f"it is damaged: {error}") from None
    if not 0 < len(identity(handed.student)) <= _LONGEST_NAME:
        raise InputError("it names no student.")
    same_title = handed.title == lecture.title
    if len(handed.questions) > MOST_STEPS or not fingerprints.is_same_homework(
        handed.questions, lecture.fingerprints, same_title
    ):
        raise InputError(f"it answers other questions, those of {handed.title!r:.60}.")
    return handed
