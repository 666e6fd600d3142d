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
from lsqlab.viz.data.options import Options
from lsqlab.viz.data.reader import examine
from lsqlab.viz.protocol import preview
from lsqlab.viz.protocol.requests import malformed
from lsqlab.viz.protocol.source import Source, summary
from lsqlab.viz.report import page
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
        self.operations: dict[str, Callable[[Message], Message]] = {
            "read": self._read,
            "select": self._select,
            "grid": self._grid,
            "report": self._report,
        }

    def source(self, choice: Message | None) -> Source | None:
        """What `choice` names: {"key": a table's, "roles": its columns}. With no choice, the given data."""
        return self.given if choice is None else self._chosen(choice)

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
        if content is not None:
            table = examine(_decoded(content), name, Options(**options))
            if not (table.columns or "edits" in options):
                raise Ambiguous(table.doubts[0], table.lines, name)
        elif (given := self._table(GIVEN)).rows * len(given.names) <= MOST_COPIED:
            table = _copy(given, options)
        else:
            return {"key": GIVEN, "names": given.names}
        key = hashlib.sha256(json.dumps([content, options], sort_keys=True).encode()).hexdigest()[:16]
        self._tables = {k: kept for k, kept in self._tables.items() if k == self._key} | {key: table}
        return {"key": key, "names": table.names}

    def _select(self, request: Message) -> Message:
        source = self.source(request["data"])
        if source is None:
            raise InputError("No data file is loaded.")
        return {"roles": source.roles, "source": " ".join([summary(source.first_x), *source.table.notes])}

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


def _copy(given: Table, options: Message) -> Table:
    """The numbers as a file of their own, each row on its old line, so that they can be edited."""
    heading, *rows = write_csv(given.columns).splitlines()
    by_line = dict(zip((given.lines + (given.lines[0] == 1)).tolist(), rows, strict=True))
    text = "\n".join([heading, *(by_line.get(line, "") for line in range(2, max(by_line) + 1))])
    settled = Options(lines="2-", missing="none", decimal=".")
    table = examine(text.encode(), "", replace(settled, **options))
    labels = {**table.labels, **given.labels}
    return replace(table, labels=labels, dates=given.dates, notes=given.notes + table.notes)
