"""What reading a file gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lsqlab.viz.data.dataset import Array


class Ambiguous(ValueError):
    """The file can be read in two ways. `option`, "decimal" or "dates", is the argument that settles it."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


@dataclass(frozen=True, eq=False)
class Table:
    """The numeric and date columns of a file, in its order, with NaN where a value is missing."""

    names: tuple[str, ...]
    columns: Mapping[str, Array]
    labels: Mapping[str, str]
    """Axis titles."""
    rows: int
    notes: tuple[str, ...] = ()
    """Sentences for the user about whatever was left out or assumed."""
    problems: Mapping[str, str] = field(default_factory=dict)
    """Why a column cannot be chosen: it is text, is empty, or has a cell that could not be read."""
    dates: frozenset[str] = frozenset()
    counters: frozenset[str] = frozenset()
    """Columns that only number the rows."""
    lines: Any = None


def quoted(text: str) -> str:
    """A user's text as it appears in a message: short, and on one line."""
    text = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:61])
    return f"'{text[:60]}...'" if len(text) > 60 else f"'{text}'"
