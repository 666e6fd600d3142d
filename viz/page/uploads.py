"""The tables that one visitor has loaded, named by their content."""

import hashlib
from base64 import b64decode
from collections.abc import Callable
from typing import Any

from lsqlab.viz import data
from lsqlab.viz.page.source import Source, summary

Message = dict[str, Any]

GIVEN = "given"
"""The key of the table named on the command line or in Python."""


class UnknownTable(ValueError):
    """The page should send its file again."""


class Uploads:
    """Keeps the table in use and the one read last, so a bad file displaces nothing."""

    def __init__(self, given: Source | None = None) -> None:
        self.given = given
        self._tables: dict[str, data.Table] = {}
        self._key, self._source = GIVEN, given
        self.operations: dict[str, Callable[[Message], Message]] = {
            "read": lambda r: self.read(str(r["name"]), r["content"], r.get("decimal"), r.get("dates")),
            "select": self._select,
        }

    def _select(self, request: Message) -> Message:
        source = self.source(request["data"])
        if source is None:
            raise ValueError("No data file is loaded.")
        return {"roles": source.roles, "source": " ".join([summary(source.first_x), *source.table.notes])}

    @property
    def most_cells(self) -> int:
        tables = [*self._tables.values(), *([self.given.table] if self.given else [])]
        return max((table.rows * len(table.names) for table in tables), default=0)

    def read(self, name: str, content: str, decimal: Any = None, dates: Any = None) -> dict[str, Any]:
        if decimal not in (None, ".", ",") or dates not in (None, "dmy", "mdy"):
            raise ValueError("decimal must be . or , and dates must be dmy or mdy.")
        raw = b64decode(content, validate=True)
        table = data.read_table(raw, name, decimal=decimal, dates=dates)
        key = f"{hashlib.sha256(raw).hexdigest()[:16]}{decimal}{dates}"
        self._tables = {k: kept for k, kept in self._tables.items() if k == self._key} | {key: table}
        return {"key": key, "names": table.names}

    def source(self, choice: dict[str, Any] | None) -> Source | None:
        """What `choice` names: {"key": a table's, "roles": its columns}. With no choice, the given data."""
        if choice is None:
            return self.given
        key, roles = choice["key"], choice["roles"]
        if self._source is None or (key, roles) != (self._key, self._source.roles):
            table = self.given.table if self.given and key == GIVEN else self._tables.get(key)
            if table is None:
                raise UnknownTable("The data file is no longer loaded. Open it again.")
            self._key, self._source = key, Source(table, roles)
        return self._source
