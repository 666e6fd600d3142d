"""Marks hand-ins afresh from the lecture file. Nothing that a page said of a score is believed."""

from collections.abc import Callable, Iterable
from typing import Any

from lsqlab.viz.course import answers, steps
from lsqlab.viz.homework import handins
from lsqlab.viz.homework.handins import Attempt, HandIn
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.source import Source


class Question:
    def __init__(self, step: Step, source: Source | None) -> None:
        self.step, self.played = step, steps.resolve(step, source).step
        self.lesson = steps.opened(step, source) if self.played["answer"]["kind"] == "goal" else None
        self._reached: dict[str, list[float]] = {}

    def mark(self, student: str, attempt: Attempt | None) -> int:
        if attempt is None:
            return 0
        variants = self.played["variants"]
        variant = variants[handins.variant_of(student, self.step.id, len(variants))]
        given = self._reach(variant["values"], attempt) if self.lesson else attempt.given
        return int(answers.is_right(given, variant["accept"]))

    def _reach(self, start: dict[str, Any], attempt: Attempt) -> list[float]:
        """A goal's readout, where the student left the controls that the question lets them move."""
        assert self.lesson is not None
        offered = self.lesson.controls if self.step.controls is None else self.step.controls
        moved = {name: value for name, value in attempt.values.items() if name in offered}
        values = start | moved | {name: start[name] for name in self.step.vary}
        if repr(values) not in self._reached:
            try:
                self.lesson.apply(self.lesson.preset, values)
                reached = [answers.as_shown(self.lesson.frame(), self.played["answer"]["readout"])]
            except (ValueError, ArithmeticError):
                reached = []
            self._reached[repr(values)] = reached
        return self._reached[repr(values)]


def latest(files: Iterable[tuple[str, bytes]], sheet: str, skip: Callable[[str, str], None]) -> list[HandIn]:
    """Each student's last hand-in for this sheet, by name. `skip` hears of every other file, and why."""
    kept: dict[str, tuple[str, HandIn]] = {}
    for name, content in files:
        try:
            handed = handins.parse(content)
        except ValueError as error:
            skip(name, str(error))
            continue
        if handed.sheet != sheet:
            skip(name, f"it answers other questions, those of {handed.title!r:.60}.")
            continue
        student, entry = handins.identity(handed.student), (name, handed)
        if student in kept:
            (earlier, _), entry = sorted([entry, kept[student]], key=lambda each: each[1].saved)
            skip(earlier, f"it is repeated: {handed.student!r:.60} is marked from {entry[0]}.")
        kept[student] = entry
    return [kept[student][1] for student in sorted(kept)]
