"""Follows a lecture's file and pictures, and the files of one's own lessons, as they are saved."""

import asyncio
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import cache_from_source
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from lsqlab.viz import bugs, lessons
from lsqlab.viz.reads import on_read

_POLL_SECONDS = 0.25
_CACHING = ("lsqlab.viz.course.", "lsqlab.viz.lessons.kit.")
"""The packages whose functions remember what they found in a lesson."""

Stamps = dict[Path, tuple[int, int] | None]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return max(status.st_mtime_ns, status.st_ctime_ns), status.st_size  # the second tells of a move


def _stamps(paths: Iterable[Path]) -> Stamps:
    return {path: _stamp(path) for path in paths}


def _try_lessons() -> None:
    from lsqlab.viz.course.lesson_check import try_out

    for name in lessons.OWN:
        try_out(name)


def _try_lessons_elsewhere() -> None:
    """In a new process, so that this one keeps the last good version."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_try_lessons).result()


def _unload_lessons() -> None:
    """Forget the modules of one's own lessons, and everything that was worked out from any lesson."""
    packages = tuple(f"{lessons.package(name)}." for name in lessons.OWN)
    for name, module in [*sys.modules.items()]:
        if name.startswith(packages):
            parent, _, child = name.rpartition(".")
            del sys.modules[name]
            getattr(sys.modules.get(parent), "__dict__", {}).pop(child, None)  # or `from . import` finds it
        elif name.startswith(_CACHING):
            for value in [*vars(module).values()]:
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    invalidate_caches()


def files_read_by_lessons() -> set[Path]:
    """A set that grows from now on. It leaves out what a lesson only writes, which must not reload it."""
    found = set[Path]()

    def note(path: Path) -> None:
        if any(path.is_relative_to(folder) for folder in lessons.OWN.values()):
            found.add(path)

    on_read(note)
    return found


class Watcher:
    """`lecture` is the last good version, and `mistake` says what is wrong with the files now, if anything.

    `edition` changes whenever the lessons are loaded again, and a page with another one reloads.
    """

    def __init__(
        self, path: Path | None, lecture: Any, read: Callable[[], Any] | None, lesson_files: set[Path]
    ) -> None:
        self.lecture, self.mistake = lecture, ""
        self._path, self._read, self._lesson_files = path, read, lesson_files
        self._lessons_are_stale = False
        self._seen = _stamps(self._watched())
        self.edition = self._last_save()

    def news(self) -> dict[str, Any]:
        return {"lecture": self.lecture, "mistake": self.mistake, "edition": self.edition}

    def _watched(self) -> list[Path]:
        """While a lesson is broken, any new or changed file in its folder may mend it."""
        folders = [*lessons.OWN.values()] if self._lessons_are_stale else []
        others = [path for folder in folders for path in folder.glob("*")]
        return [*filter(None, [self._path]), *self._pictures(), *self._lesson_files, *folders, *others]

    def _pictures(self) -> set[Path]:
        """With those that are missing, which may yet be saved."""
        return self.lecture.pictures.files - self._lesson_files if self.lecture else set()

    def _last_save(self) -> str:
        """The same in each of a server's processes."""
        return str(max(filter(None, map(_stamp, [*self._lesson_files])), default=""))

    def _discard_bytecode(self) -> None:
        """Python takes a file that is saved twice in one second, at one length, to be unchanged."""
        for path in [*self._lesson_files]:
            with suppress(OSError):
                Path(cache_from_source(path)).unlink()

    async def follow(self, reloaded: Callable[[], None], changed: Callable[[], None]) -> None:
        """An editor may empty or remove a file while saving, so it is read only once it has settled."""
        before = self._seen
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            now = _stamps(self._seen)
            if now == before != self._seen:
                self._lessons_are_stale |= any(
                    now[path] != self._seen[path] for path in now.keys() - {self._path, *self._pictures()}
                )
                await self._refresh(reloaded)
                self._seen = {path: now.get(path, stamp) for path, stamp in _stamps(self._watched()).items()}
                changed()
            before = now

    async def _refresh(self, reloaded: Callable[[], None]) -> None:
        try:
            if self._lessons_are_stale:
                self._discard_bytecode()
                await asyncio.to_thread(_try_lessons_elsewhere)
                _unload_lessons()
                reloaded()
                await asyncio.to_thread(_try_lessons)
                self._lessons_are_stale, self.edition = False, self._last_save()
            if self._read:
                self.lecture = await asyncio.to_thread(self._read)
            self.mistake = ""
        except Exception as error:
            unread = error.filename if isinstance(error, OSError) and not bugs.is_in_lesson(error) else None
            reason = f"{Path(unread).name} cannot be read." if unread else bugs.explain(error)
            self.mistake = f"{reason} The last good version is still shown."
            print(f"lsqlab: {self.mistake}", file=sys.stderr, flush=True)
