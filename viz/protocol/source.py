"""A user's table with its columns chosen, and what each lesson takes from it."""

import io
import json
import os
from dataclasses import replace
from typing import Any

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.data import Ambiguous, Dataset, Table, read_file, select
from lsqlab.viz.data.arrays import from_columns
from lsqlab.viz.data.dataset import ROLES
from lsqlab.viz.data.doubts import quoted
from lsqlab.viz.data.edits import Move, point_edits, with_values
from lsqlab.viz.data.levels import TextColumn, numbered
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.controls import MOST_POINTS, Points
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script

LARGEST = 1e100
"""The lessons square their data, and draw sums of those squares."""


class Source:
    def __init__(self, table: Table, roles: dict[str, Any] | None = None) -> None:
        if table.doubts:
            raise Ambiguous(table.doubts[0], table.lines)
        self.table = table
        self.whole = select(table, **(roles or {}))
        self.roles: dict[str, Any] = json.loads(json.dumps(self.whole.roles))
        texts = [name for name in self.roles["x"] if name in table.texts]
        if texts == self.roles["x"]:
            raise InputError(f"A figure needs a numeric x. Choose one, with {quoted(texts[0])} as another x.")
        # A gap in a column that a line does not use must not cost the line that row.
        single = len(self.roles["x"]) == 1
        self.first_x = self.whole if single else select(table, **self.roles | {"x": self.roles["x"][:1]})
        if texts:
            levels, level = numbered(texts[0], table.texts[texts[0]].at(self.first_x.lines))
            self.first_x = replace(self.first_x, levels=tuple(levels), level=level)
        for name in self._chosen():
            size = np.nanmax(abs(table.columns[name]))
            if size and not 1 / LARGEST <= size <= LARGEST:
                raise InputError(
                    f"Column {quoted(name)} holds {size:g}, which is too {'large' if size > 1 else 'small'} "
                    "to compute with. Change its units to bring it nearer to 1."
                )

    @classmethod
    def of(cls, data: Any, **options: Any) -> "Source":
        """From a path, a DataFrame or a dict of arrays, with column roles and a file's reading options."""
        given = {name: value for name, value in options.items() if value is not None}
        roles = {role: given.pop(role) for role in ROLES if role in given}
        if isinstance(data, str | os.PathLike):
            return cls(read_file(data, **given), roles)
        if not hasattr(data, "items"):
            raise InputError(
                f"data must be a path, a DataFrame or a dict of arrays, not {type(data).__name__}."
            )
        if given:
            raise InputError(f"{next(iter(given))} says how to read a file, but these data are not a file.")
        return cls(from_columns(data), roles)

    def _chosen(self, *more: dict[str, Any]) -> list[str]:
        chosen = [name for roles in (self.roles, *more) for name in (*roles["x"], *roles.values())]
        return [name for name in self.table.names if name in chosen]

    def words(self, *more: dict[str, Any]) -> dict[str, list[str]]:
        """The cells of each text column that is chosen."""
        chosen = [name for roles in (self.roles, *more) for name in roles["x"]]
        return {
            name: text.at(self.table.lines).tolist()
            for name, text in self.table.texts.items()
            if name in chosen
        }

    def narrowed(self, *more: dict[str, Any]) -> "Source":
        """With only the chosen columns, so that an export gives away no others."""
        columns = {name: self.table.columns[name] for name in self._chosen(*more)}
        labels = {name: self.table.labels[name] for name in columns}
        return Source(_table(columns, labels, self.table.lines, self.words(*more)), self.roles)

    def edits_for(self, points: Any) -> tuple[list[Move], list[int]]:
        """The edits, and the lines to skip, that give the table a figure's points."""
        if len(self.first_x.y) > MOST_POINTS:  # too many to drag, so a figure takes them from the table
            return [], []
        return point_edits(self.table, self.first_x, Points().clean(points))

    def table_with(self, points: Any) -> Table:
        edits, skip = self.edits_for(points)
        return with_values(self.table, {(line, place): value for line, place, value in edits}, skip)

    def frozen(self) -> bytes:
        """For the engine, which restores it with `thawed`."""
        table, buffer = self.table, io.BytesIO()
        words = json.dumps(
            [table.names, dict(table.labels), self.roles, self.words({"x": list(table.texts)})]
        )
        np.savez(buffer, words=words, columns=list(table.columns.values()), lines=table.lines)
        return buffer.getvalue()

    @classmethod
    def thawed(cls, content: bytes) -> "Source":
        stored = np.load(io.BytesIO(content))
        names, labels, roles, words = json.loads(stored["words"].item())
        return cls(
            _table(dict(zip(names, stored["columns"], strict=True)), labels, stored["lines"], words), roles
        )

    def dataset(self, lesson: str) -> Dataset | None:
        preset = script(lesson).presets.get(DATA_PRESET)
        return None if preset is None else self.whole if preset.several_x else self.first_x


def _table(columns: dict[str, Any], labels: dict[str, str], lines: Any, words: dict[str, list[str]]) -> Table:
    return Table(
        columns, labels, lines, texts={name: TextColumn(cells, lines) for name, cells in words.items()}
    )


def lesson_with(source: Source | None, name: str, /, **values: Any) -> Lesson:
    return create(name, data=source and source.dataset(name), **values)


def summary(dataset: Dataset, fitted: int | None = None) -> str:
    """How many rows are fitted, and how many were left out."""
    dropped = f"; {dataset.dropped:,} left out for a missing value" if dataset.dropped else ""
    return f"{len(dataset.y) if fitted is None else fitted:,} rows fitted{dropped}."
