"""Marks attempts afresh from the lecture file. Nothing that a page said of a score is believed."""

from itertools import zip_longest
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course import answers, goals, steps
from lsqlab.viz.homework.handins import Attempt, variant_of
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.source import Source

_MOST_CLAIMS = 20
"""Each attempt that claims a goal costs a frame. The page writes one, since a met goal is closed."""


class Question:
    def __init__(self, step: Step, played: dict[str, Any], source: Source | None) -> None:
        self.id, self.fingerprint = step.id, played["fingerprint"]
        self.marks = step.marks
        self._step, self._played = step, played
        self._lesson = steps.opened(step, source) if played["answer"]["kind"] == "goal" else None
        self._reached: dict[str, float] = {}

    def mark(self, attempts: list[Attempt]) -> float:
        """All its marks for a right answer given before the answer was seen, as in assets/study/marks.js."""
        ordered = sorted(attempts, key=lambda attempt: attempt.at)
        counted = ordered[: next((i + 1 for i, attempt in enumerate(ordered) if attempt.seen), None)]
        claims = [
            each for each in counted if answers.is_right(self._given(each), self._variant(each)["accept"])
        ]
        right = any(map(self._reaches, claims[:_MOST_CLAIMS])) if self._lesson else bool(claims)
        return self.marks if right else 0

    def _variant(self, attempt: Attempt) -> dict[str, Any]:
        variants = self._played["variants"]
        return variants[variant_of(attempt.drawn, attempt.id, len(variants))]

    def _given(self, attempt: Attempt) -> list[float]:
        """A choice counts where it stands now."""
        choices = self._played["choiceFingerprints"]
        if not choices:
            return attempt.given
        pairs = zip_longest(attempt.given, attempt.chose[: len(attempt.given)])
        return sorted(choices.index(chose) + 1 if choices.count(chose) == 1 else at for at, chose in pairs)

    def _reaches(self, attempt: Attempt) -> bool:
        """Whether the goal is met where the student left the controls that the question lets them move."""
        assert self._lesson is not None
        variant, movable = self._variant(attempt), goals.movable(self._step, self._lesson)
        values = variant["values"] | {
            name: attempt.values[name] for name in movable if name in attempt.values
        }
        if repr(values) not in self._reached:
            try:
                self._reached[repr(values)] = goals.reading(
                    self._lesson, values, self._played["answer"]["readout"]
                )
            except InputError:
                return False
        return answers.is_right([self._reached[repr(values)]], variant["accept"])
