"""What reading a file gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import Doubt
from lsqlab.viz.data.levels import TextColumn
from lsqlab.viz.data.options import Lines, Options

CLOCK_TIMES = "clock times"


class Row(NamedTuple):
    line: int
    cells: list[str]
    reason: str
    """Why it is not data: a code in REASONS. Empty for a row of data."""


@dataclass(frozen=True, eq=False)
class Table:
    """The numeric and date columns of a file, in its order, with NaN where a value is missing."""

    columns: Mapping[str, Array]
    labels: Mapping[str, str]
    """Axis titles."""
    lines: Lines
    """Each row's line in the file."""
    notes: tuple[str, ...] = ()
    """Sentences for the user about whatever was left out or assumed."""
    doubts: tuple[Doubt, ...] = ()
    """What must be settled before any column can be used."""
    problems: Mapping[str, Doubt] = field(default_factory=dict)
    """Why a column cannot be chosen: it is text, is empty, or has a doubtful cell."""
    texts: Mapping[str, TextColumn] = field(default_factory=dict)
    """The text columns with few levels, which can be chosen as x."""
    slips: Mapping[str, Doubt] = field(default_factory=dict)
    """Each column's first typed cell that cannot be read. It counts as missing until it is mended."""
    changes: tuple[str, ...] = ()
    """Sentences about what the user has changed."""
    dates: frozenset[str] = frozenset()
    origins: Mapping[str, float] = field(default_factory=dict)
    """The day, counted from 1970, on which each column of dates is zero."""
    spare: Mapping[str, str] = field(default_factory=dict)
    """Columns that are fitted only if chosen or needed, and why."""
    headings: Mapping[str, list[str]] = field(default_factory=dict)
    """Every column of the file, numeric or not, with the cells above it. It answers to any of them."""
    excerpt: tuple[Row, ...] = ()
    """The file for showing: all of a short one; the ends and the doubtful rows of a long one."""
    sheets: tuple[str, ...] = ()
    """A workbook's sheets, starting with the one that was read."""
    file: str = ""
    options: Options = field(default_factory=Options)
    """With these, `read_file` gives this table again."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @property
    def all_names(self) -> list[str]:
        """Of every column, numeric or not, by its place."""
        return list(self.headings or [*self.columns, *self.texts])

    @property
    def rows(self) -> int:
        return len(self.lines)
