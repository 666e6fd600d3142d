"""Follows a lecture file as it is saved."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsqlab.viz import bugs

_POLL_SECONDS = 0.25


class FollowedLecture:
    """`lecture` is the last good version, and `mistake` says what is wrong with the file now, if anything."""

    def __init__(self, path: Path, lecture: Any, read: Callable[[], Any]) -> None:
        self.lecture, self.mistake = lecture, ""
        self._path, self._read = path, read
        self._seen = self._stamp()

    def news(self) -> dict[str, Any]:
        return {"lecture": self.lecture, "mistake": self.mistake}

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    async def follow(self, changed: Callable[[], None]) -> None:
        """An editor may empty or remove the file while saving, so it is read only once it has settled."""
        before = self._seen
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            now = self._stamp()
            if now == before != self._seen:
                self._seen = now
                try:
                    self.lecture, self.mistake = await asyncio.to_thread(self._read), ""
                except Exception as error:
                    unread = isinstance(error, OSError)
                    reason = f"{self._path.name} cannot be read." if unread else bugs.explain(error)
                    self.mistake = f"{reason} The last good version is still shown."
                    print(f"lsqlab: {self.mistake}", file=sys.stderr, flush=True)
                changed()
            before = now
