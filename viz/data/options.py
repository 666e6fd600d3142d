"""What a user can say about a file that the file does not say itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsqlab.core.errors import InputError

Lines = NDArray[np.int64]

CHOICES = {"decimal": (".", ","), "dates": ("dmy", "mdy", "ymd", "ym"), "brackets": ("negative", "positive")}


@dataclass(frozen=True)
class Options:
    lines: str | None = None
    """The lines that hold the data, as in "2-9,12-". No rule leaves any of them out."""
    sheet: str | None = None
    missing: str | Sequence[str] = ()
    """Further ways to write a missing value. "none" says that every number is a real reading."""
    encoding: str | None = None
    decimal: str | None = None
    dates: str | None = None
    brackets: str | None = None
    keep: Sequence[int] = ()
    skip: Sequence[int] = ()
    """Single lines to take in and to leave out, whatever the rules or `lines` say."""
    summaries: Sequence[int] = ()
    """Lines found to be summaries before an edit spoilt their arithmetic."""
    edits: Sequence[tuple[int, int, str]] = ()
    """Cells that were typed over: line, column from 0, and text."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
        object.__setattr__(self, "missing", [str(word).strip() for word in np.ravel(self.missing)])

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


def spans(lines: ArrayLike) -> list[str]:
    """2, 3, 4, 7 as "2-4" and "7"."""
    numbers = np.sort(lines)
    breaks = np.flatnonzero(np.diff(numbers) > 1)
    ends = zip([*numbers[:1], *numbers[breaks + 1]], [*numbers[breaks], *numbers[-1:]], strict=True)
    return [f"{first}-{last}" if last > first else f"{first}" for first, last in ends]
