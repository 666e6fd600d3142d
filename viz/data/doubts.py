"""Questions that a file leaves open, and the options that answer them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.data.options import Lines, spans
from lsqlab.viz.data.words import ANSWERS

Answers = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Doubt:
    text: str
    answers: Answers = field(default_factory=dict)
    """Each answer's code in ANSWERS, with the reading options or column roles that give it."""
    line: int = 0
    column: str = ""
    """The column that it is about, if only one."""


class Ambiguous(InputError):
    """The file can be read in more than one way. `choices` has the arguments that give each reading."""

    def __init__(self, doubt: Doubt, fitted: Lines, name: str = "") -> None:
        self.doubt = doubt
        ways = {
            repr(way := _arguments(answer, doubt.column, fitted)): (code, way)
            for code, answer in doubt.answers.items()
        }
        self.choices: Answers = dict(ways.values())
        self.option = next((option for choice in self.choices.values() for option in choice), "")
        self._opening = f"In {name}, {doubt.text[0].lower()}{doubt.text[1:]}" if name else doubt.text
        super().__init__(self.worded("{}={!r}".format, ", "))

    def worded(self, spell: Callable[[str, Any], str], joint: str = " ") -> str:
        """The question and its answers, with each option written by `spell`."""
        ways = [
            f"{joint.join(starmap(spell, c.items()))} ({ANSWERS[code].lower()})"
            for code, c in self.choices.items()
        ]
        return self._opening + f" Say which with {' or '.join(ways)}." * bool(ways)


def _arguments(answer: dict[str, Any], column: str, fitted: Lines) -> dict[str, Any]:
    """Outside the page, a code names its column, and rows are chosen by listing the lines to fit."""
    if "missing" in answer:
        return {"missing": [f"{column}={word}" for word in answer["missing"]]}
    if not answer.keys() & {"keep", "skip"}:
        return answer
    parts = spans(list({*fitted.tolist(), *answer.get("keep", ())} - {*answer.get("skip", ())}))
    return {"lines": ",".join(parts if len(parts) < 30 else [*parts[:3], "..."])}


def quoted(text: str) -> str:
    """A user's text as it appears in a message: short, and on one line."""
    text = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:61])
    return f"'{text[:60]}...'" if len(text) > 60 else f"'{text}'"


def listed(noun: str, items: list[str]) -> str:
    """As in "lines 2-4, 7"."""
    several = len(items) > 1 or items[0].replace("-", "", 1).isdigit() != items[0].isdigit()
    return f"{noun}{'s' * several} {', '.join(items[:10])}{' and more' * (len(items) > 10)}"
