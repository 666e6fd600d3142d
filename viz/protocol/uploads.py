"""The tables that one visitor has loaded, named by their content."""

import binascii
import hashlib
import json
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.data import Ambiguous, Table, write_csv
from lsqlab.viz.data.doubts import listed
from lsqlab.viz.data.grid import join
from lsqlab.viz.data.options import Options, spans
from lsqlab.viz.data.reader import examine
from lsqlab.viz.data.writer import as_text
from lsqlab.viz.protocol import preview
from lsqlab.viz.protocol.requests import malformed
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.report import page, words
from lsqlab.viz.report.fitting import fit

Message = dict[str, Any]

GIVEN = "given"
"""The key of the table named on the command line or in Python."""
MOST_COPIED = 200_000
"""A given table of more cells than this is shared by all visitors, and none can edit it."""


class UnknownTable(InputError):
    """The page should send its file again."""


class Uploads:
    """Keeps the table in use and the one read last, so a bad file displaces nothing."""

    def __init__(self, given: Source | None = None) -> None:
        self.given = given
        self._tables: dict[str, Table] = {}
        self._key, self._source = GIVEN, given
        self._moved: tuple[Source, Any, Source] | None = None
        self.operations: dict[str, Callable[[Message], Message]] = {
            "read": self._read,
            "points": self._points,
            "grid": self._grid,
            "report": self._report,
        }

    def source(self, choice: Message | None) -> Source | None:
        """What `choice` names: {"key": a table's, "roles": its columns}. With no choice, the given data.

        A lesson with no points to drag sends those of the others as "points".
        """
        if choice is None:
            return self.given
        source = self._chosen(choice)
        if "points" not in choice:
            return source
        if self._moved is None or self._moved[:2] != (source, choice["points"]):
            self._moved = source, choice["points"], Source(source.table_with(choice["points"]), source.roles)
        return self._moved[2]

    def changes(self, choice: Message | None, points: Any) -> list[str]:
        """Sentences on how the data in a figure differ from their file."""
        if (source := self.source(choice)) is None:
            return []
        skip = source.table.options.skip
        table = source.table_with(points) if points else source.table
        return words.changes(table) + ([f"Left out {listed('line', spans(skip))}."] if skip else [])

    def _table(self, key: str) -> Table:
        table = self.given.table if self.given and key == GIVEN else self._tables.get(key)
        if table is None:
            raise UnknownTable("The data file is no longer loaded. Open it again.")
        return table

    def _chosen(self, choice: Message) -> Source:
        key, roles = choice["key"], choice["roles"]
        if self._source is None or (key, roles) != (self._key, self._source.roles):
            self._key, self._source = key, Source(self._table(key), roles)
        return self._source

    def _read(self, request: Message) -> Message:
        """With no `content`, a copy of the given table's numbers: the rest of that file stays private."""
        name, content = str(request["name"]), request.get("content")
        options = {key: request[key] for key in vars(Options()) if key in request}
        near = request.get("near", 0)
        if content is not None:
            table = examine(_decoded(content), name, Options(**options), near=near)
            if not (table.columns or "edits" in options):
                raise Ambiguous(table.doubts[0], table.lines, name)
        elif (given := self._table(GIVEN)).rows * len(given.names) <= MOST_COPIED:
            table = _copy(given, self.given.words() if self.given else {}, options, near)
        else:
            return {"key": GIVEN, "names": given.names}
        key = hashlib.sha256(json.dumps([name, content, options], sort_keys=True).encode()).hexdigest()[:16]
        self._tables = {k: kept for k, kept in self._tables.items() if k == self._key} | {key: table}
        return {"key": key, "names": table.all_names}

    def _points(self, request: Message) -> Message:
        """A figure's points, as changes to the table."""
        edits, skip = self._chosen(request["data"]).edits_for(request["points"])
        return {"changes": {"edits": edits, "skip": skip}}

    def _grid(self, request: Message) -> Message:
        table = self._table(request["data"]["key"])
        if request["data"]["key"] == GIVEN:
            table = Table(table.columns, table.labels, table.lines)
        try:
            return preview.describe(table, self._chosen(request["data"]))
        except InputError as error:
            return preview.describe(table, error)

    def _report(self, request: Message) -> Message:
        source = self._chosen(request["data"])
        found = fit(source.whole, **request["fit"])
        return {"article": page.article(found, source.table), "document": page.document(found, source.table)}


def _decoded(content: str) -> bytes:
    try:
        return b64decode(content.encode("ascii", "replace"), validate=True)
    except binascii.Error:
        raise malformed("content") from None


def _copy(given: Table, texts: dict[str, list[str]], options: Message, near: int) -> Table:
    """The numbers and these text columns as a file to edit, with each row on its old line."""
    heading, *rows = write_csv(given.columns).splitlines()
    for name, cells in texts.items():
        heading += "," + join([as_text(name)], ",")
        rows = [f"{row},{join([as_text(cell)], ',')}" for row, cell in zip(rows, cells, strict=True)]
    by_line = dict(zip((given.lines + (given.lines[0] == 1)).tolist(), rows, strict=True))
    text = "\n".join([heading, *(by_line.get(line, "") for line in range(2, max(by_line) + 1))])
    settled = Options(lines="2-", missing="none", decimal=".")
    table = examine(text.encode(), "", replace(settled, **options), near=near)
    was = dict(zip(table.all_names, given.names, strict=False))  # a column may have been renamed
    labels = {name: name + given.labels[old].removeprefix(old) for name, old in was.items()}
    dates = frozenset(name for name, old in was.items() if old in given.dates)
    return replace(table, labels={**table.labels, **labels}, dates=dates, notes=given.notes + table.notes)
