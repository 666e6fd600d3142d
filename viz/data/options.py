"""What a user can say about a file that the file does not say itself."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsqlab.core.errors import InputError

Lines = NDArray[np.int64]
Cell = tuple[int, int]
Edit = tuple[int, int, str | float]

CHOICES = {"decimal": (".", ","), "dates": ("dmy", "mdy", "ymd", "ym"), "brackets": ("negative", "positive")}


@dataclass(frozen=True)
class Options:
    lines: str | None = None
    """The lines that hold the data, as in "2-9,12-". No rule leaves any of them out."""
    sheet: str | None = None
    missing: str | Sequence[str] = ()
    """Further ways to write a missing value, as TEXT or COLUMN=TEXT. "none" says that no number is a code."""
    encoding: str | None = None
    decimal: str | None = None
    dates: str | None = None
    brackets: str | None = None
    keep: Sequence[int] = ()
    skip: Sequence[int] = ()
    """Single lines to take in and to leave out, whatever the rules or `lines` say."""
    edits: Sequence[Edit] = ()
    """Line, column from 0, and the text that was typed there, or the number that a point was moved to.

    For a date, that number counts days from 1970, since the column's own origin changes with its rows.
    """
    by_column: Mapping[str, Mapping[str, str | Sequence[str]]] = field(default_factory=dict)
    """`missing`, `dates` and `brackets` for single columns, each under its place from "0"."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
        if any(own.keys() - {"missing", "dates", "brackets"} for own in self.by_column.values()):
            raise InputError("Only missing, dates and brackets can be set for a single column.")
        object.__setattr__(self, "missing", [str(word).strip() for word in np.ravel(self.missing)])

    def for_columns(self, names: list[str]) -> list["Options"]:
        """The options that hold in each column."""
        missing: list[list[str]] = [[] for _ in names]
        for word in self.missing:
            owners = owners_of(word, names)
            for place, words in enumerate(missing):
                words += [owners[place]] if place in owners else [word] * (not owners)
        own: list[dict[str, Any]] = [
            {"missing": words, **self.by_column.get(str(place), {})} for place, words in enumerate(missing)
        ]
        return [replace(self, by_column={}, **changes) for changes in own]

    def typed(self) -> dict[Cell, str]:
        """The last text that was typed in each cell."""
        return {(line, j): " ".join(text.split()) for line, j, text in self.edits if isinstance(text, str)}

    def moved(self) -> dict[Cell, float]:
        """The cells whose last edit was a move in a figure."""
        last = {(line, j): value for line, j, value in self.edits}
        return {cell: float(value) for cell, value in last.items() if not isinstance(value, str)}

    def named(self, count: int) -> NDArray[np.bool_]:
        """For each line number from 0 to `count`, whether `lines` names it."""
        named = np.zeros(count + 1, bool)
        for part in [] if self.lines is None else str(self.lines).split(","):
            match = re.fullmatch(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{0,9}))?\s*", part)
            first, last = (
                (int(match[1]), int(match[3] or (count if match[2] else match[1]))) if match else (0, 0)
            )
            if not 1 <= first <= min(last, count):
                raise InputError(f"the lines must be like 2-9,12-20, from 1 to {count}, and not {part!r}.")
            named[first : last + 1] = True
        return named


def name_key(name: str) -> str:
    """A column answers to its name in any case, and with stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def owners_of(word: str, names: list[str]) -> dict[int, str]:
    """For COLUMN=TEXT, the text under that column's place. Either part may hold an = of its own."""
    parts = {word[: sign.start()]: word[sign.end() :].strip() for sign in re.finditer("=", word)}
    loose = {name_key(name): text for name, text in parts.items()}
    exact = {j: parts[name] for j, name in enumerate(names) if name in parts}
    return exact or {j: loose[key] for j, key in enumerate(map(name_key, names)) if key in loose}


def spans(lines: ArrayLike) -> list[str]:
    """2, 3, 4, 7 as "2-4" and "7"."""
    numbers = np.sort(lines)
    breaks = np.flatnonzero(np.diff(numbers) > 1)
    ends = zip([*numbers[:1], *numbers[breaks + 1]], [*numbers[breaks], *numbers[-1:]], strict=True)
    return [f"{first}-{last}" if last > first else f"{first}" for first, last in ends]
