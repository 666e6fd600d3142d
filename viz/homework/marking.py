"""Marks attempts afresh from the lecture file. Nothing that a page said of a score is believed."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course import answers, goals, steps
from lsqlab.viz.homework.handins import Attempt, variant_of
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.source import Source

_MOST_CLAIMS = 20
"""Each attempt that claims a goal costs a frame. The page writes one, since a met goal is closed."""


@dataclass(frozen=True)
class Result:
    """One student's, for one question. `wrong` holds the variant and the numbers of each wrong answer."""

    marks: float
    tries: int
    seen: bool
    wrong: list[tuple[int, list[float]]]


class Question:
    def __init__(self, step: Step, played: dict[str, Any], source: Source | None) -> None:
        self.step, self.played, self.fingerprint = step, played, played["fingerprint"]
        self._lesson = steps.opened(step, source) if played["answer"]["kind"] == "goal" else None
        self._reached: dict[str, float] = {}

    def mark(self, attempts: list[Attempt]) -> Result:
        """All its marks for a right answer given before the answer was seen, as in assets/study/marks.js."""
        wrong, claims = list[tuple[int, list[float]]](), 0
        # A student's second file holds the attempts of their first again.
        for attempt in sorted({each.uid or id(each): each for each in attempts}.values(), key=lambda a: a.at):
            number, given = self._variant(attempt), self._given(attempt)
            if answers.is_right(given, self.played["variants"][number]["accept"]):
                claims += 1
                if not self._lesson or (claims <= _MOST_CLAIMS and self._reaches(attempt)):
                    return Result(self.step.marks, max(len(wrong) + 1, attempt.tries), False, wrong)
            wrong += [(number, given)] if given else []
            if attempt.seen:
                return Result(0, len(wrong), True, wrong)
        return Result(0, len(wrong), False, wrong)

    def _variant(self, attempt: Attempt) -> int:
        return variant_of(attempt.drawn, attempt.id, len(self.played["variants"]))

    def _given(self, attempt: Attempt) -> list[float]:
        """A choice counts where it stands now."""
        choices = self.played["choiceFingerprints"]
        if not choices:
            return attempt.given
        pairs = zip_longest(attempt.given, attempt.chose[: len(attempt.given)])
        return sorted(choices.index(chose) + 1 if choices.count(chose) == 1 else at for at, chose in pairs)

    def _reaches(self, attempt: Attempt) -> bool:
        """Whether the goal is met where the student left the controls that the question lets them move."""
        assert self._lesson is not None
        variant = self.played["variants"][self._variant(attempt)]
        movable = goals.movable(self.step, self._lesson)
        values = variant["values"] | {
            name: attempt.values[name] for name in movable if name in attempt.values
        }
        if repr(values) not in self._reached:
            try:
                self._reached[repr(values)] = goals.reading(
                    self._lesson, values, self.played["answer"]["readout"]
                )
            except InputError:
                return False
        return answers.is_right([self._reached[repr(values)]], variant["accept"])
