"""A text column as an input: each of its few words is a level, and gets an indicator column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsqlab.core.errors import InputError
from lsqlab.viz.data.cells import is_missing, tidy
from lsqlab.viz.data.doubts import quoted
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines

Array = NDArray[Any]
MOST_LEVELS = 12


@dataclass(frozen=True, eq=False)
class GridCells:
    """One column of a file. It is read only when it is chosen, as most text columns never are."""

    grid: Grid
    lines: Lines
    place: int

    def __iter__(self) -> Iterator[str]:
        return ("".join(self.grid.cells(line)[self.place : self.place + 1]) for line in self.lines.tolist())


@dataclass(frozen=True, eq=False)
class TextColumn:
    """`cells` has one cell for each of `lines`, which rise. `missing` are further words for no value."""

    cells: Iterable[str]
    lines: Lines
    missing: Sequence[str] = ()

    @cached_property
    def _words(self) -> Array:
        cells = list(self.cells)
        words = {
            cell: "" if is_missing(cell) or tidy(cell) in self.missing else tidy(cell) for cell in set(cells)
        }
        return np.array([*map(words.get, cells), ""], dtype=object)

    def at(self, lines: Lines) -> Array:
        """The word on each of these lines. It is empty where there is none."""
        return self._words[np.where(np.isin(lines, self.lines), np.searchsorted(self.lines, lines), -1)]


def has_few_levels(cells: Iterable[str]) -> bool:
    """Whether some cells of a text column look like levels: they are few, and at least one is repeated."""
    words = [tidy(cell) for cell in cells if not is_missing(cell)]
    return 0 < len(set(words)) <= min(MOST_LEVELS, len(words) - 1)


def numbered(name: str, words: Array) -> tuple[list[str], Array]:
    """The levels, in the order in which they first appear, and the number of each row's level."""
    numbers: dict[str, int] = {}
    codes = np.array([numbers.setdefault(word, len(numbers)) for word in words])
    if (count := len(numbers.keys() - {""})) > MOST_LEVELS:
        raise InputError(
            f"Column {quoted(name)} holds {count} different words. An input may have up to {MOST_LEVELS}."
        )
    return list(numbers), codes


def indicators(name: str, words: Array) -> tuple[dict[str, Array], str]:
    """A column of 0 and 1 for each level but the first, and a sentence that says so."""
    levels, codes = numbered(name, words)
    if len(levels) < 2:
        raise InputError(
            f"Column {quoted(name)} is {quoted(levels[0])} in every row, so it explains nothing."
        )
    columns = {f"{name} = {level}": 1.0 * (codes == code) for code, level in enumerate(levels) if code}
    return columns, f"Each level of column {quoted(name)} is compared with {quoted(levels[0])}."
