"""A user's table with its columns chosen, and what each lesson takes from it."""

import io
import json
from typing import Any

import numpy as np

from lsqlab.viz.data import Dataset, Table, select
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script


class Source:
    def __init__(self, table: Table, roles: dict[str, Any] | None = None) -> None:
        self.table = table
        self.whole = select(table, **(roles or {}))
        self.roles: dict[str, Any] = json.loads(json.dumps(self.whole.roles))
        # A gap in a column that a line does not use must not cost the line that row.
        single = len(self.roles["x"]) == 1
        self.first_x = self.whole if single else select(table, **self.roles | {"x": self.roles["x"][:1]})

    def narrowed(self, *more: dict[str, Any]) -> "Source":
        """With only the chosen columns, so that an export gives away no others."""
        chosen = {
            name
            for roles in (self.roles, *more)
            for name in (*roles["x"], *roles.values())
            if isinstance(name, str)
        }
        names = tuple(name for name in self.table.names if name in chosen)
        columns = {name: self.table.columns[name] for name in names}
        labels = {name: self.table.labels[name] for name in names}
        return Source(Table(names, columns, labels, self.table.rows), self.roles)

    def frozen(self) -> bytes:
        """For the engine, which restores it with `thawed`."""
        table, buffer = self.table, io.BytesIO()
        words = json.dumps([table.names, dict(table.labels), self.roles])
        np.savez(buffer, words=words, columns=[table.columns[name] for name in table.names])
        return buffer.getvalue()

    @classmethod
    def thawed(cls, content: bytes) -> "Source":
        stored = np.load(io.BytesIO(content))
        (names, labels, roles), columns = json.loads(stored["words"].item()), stored["columns"]
        return cls(
            Table(tuple(names), dict(zip(names, columns, strict=True)), labels, columns.shape[1]), roles
        )

    def dataset(self, lesson: str) -> Dataset | None:
        preset = script(lesson).presets.get(DATA_PRESET)
        return preset and (self.whole if preset.several_x else self.first_x)


def lesson_with(source: Source | None, name: str, /, **values: Any) -> Lesson:
    return create(name, data=source and source.dataset(name), **values)


def summary(dataset: Dataset, fitted: int | None = None) -> str:
    """How many rows are fitted, and how many were left out."""
    dropped = f"; {dataset.dropped:,} left out for a missing value" if dataset.dropped else ""
    return f"{len(dataset.y) if fitted is None else fitted:,} rows fitted{dropped}."
