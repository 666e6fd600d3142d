"""Finds the files among what a course site's download holds, and whose upload each one is."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from lsqlab.core.errors import InputError
from lsqlab.viz.homework.handins import MOST_BYTES

MOST_FILES = 20_000
MOST_NESTED = 3
"""Archives within one another: the lecturer's, the course site's and a student's own."""
MOST_UNPACKED = 2_000_000_000
_MOST_INNER_BYTES = 200_000_000
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    OSError,
    ValueError,
)
"""The ways in which zipfile says that an archive is cut short, locked or packed by an unknown method."""

_UPLOADERS = [
    re.compile(r"(?P<who>.*_\d+)_assignsubmission_.*"),  # Moodle: Kim Lee_7_assignsubmission_file
    re.compile(r".*_(?P<who>[^_]+)_attempt_\d{4}(-\d\d){5}.*"),  # Blackboard: Week 6_klee_attempt_2027-…
    re.compile(r"(?P<who>[^\W_]+)_(LATE_|late_)?(?P<id>\d+)_\d+_.+\.\w+"),  # Canvas: leekim_LATE_7_912_a.json
]


@dataclass(frozen=True)
class File:
    """`content` is the file's first bytes. Where it could not be opened, `fault` says why."""

    path: PurePosixPath
    content: bytes = b""
    fault: str = ""

    @property
    def uploader(self) -> str:
        """The course site's name and number for the student, if it put them in a folder's or file's name."""
        for pattern in _UPLOADERS:
            for part in self.path.parts:
                if match := pattern.fullmatch(part):
                    return "_".join(match.groupdict().values())
        return ""


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in parts)


class _Unpacker:
    """Counts what comes out of one archive and those within it."""

    def __init__(self, name: str) -> None:
        self._name, self._files, self._bytes = name, 0, 0

    def _count(self, files: int, size: int) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MOST_FILES or self._bytes > MOST_UNPACKED:
            raise InputError(f"{self._name} holds more than {MOST_FILES:,} files, or more than 2 GB.")

    def members(self, path: PurePosixPath, stream: IO[bytes], depth: int = 1) -> Iterator[File]:
        try:
            archive = zipfile.ZipFile(stream)
        except _UNREADABLE:
            yield File(path, fault="it is a damaged archive.")
            return
        self._count(len(archive.infolist()), 0)
        entries = [each for each in archive.infolist() if not (each.is_dir() or _is_clutter(each.filename))]
        if not entries:
            yield File(path, fault="it is an empty archive.")
        for entry in entries:
            inner = path / entry.filename.replace("\\", "/").lstrip("/")
            nested = inner.suffix.lower() == ".zip"
            if nested and (depth == MOST_NESTED or entry.file_size > _MOST_INNER_BYTES):
                yield File(inner, fault="this archive lies too deep or is too large. Unpack it first.")
                continue
            try:
                with archive.open(entry) as file:
                    content = file.read(_MOST_INNER_BYTES if nested else MOST_BYTES + 1)
            except _UNREADABLE:
                yield File(inner, fault="it is damaged, or locked with a password.")
                continue
            self._count(0, len(content))
            yield from (
                self.members(inner, io.BytesIO(content), depth + 1) if nested else [File(inner, content)]
            )


def files(paths: Iterable[str | Path]) -> Iterator[File]:
    """Each file among these files, folders and zip archives."""
    for path in map(Path, paths):
        if path.is_dir():
            inside = (each for each in sorted(path.rglob("*")) if each.is_file())
            yield from files(each for each in inside if not _is_clutter(each.relative_to(path).as_posix()))
            continue
        name = PurePosixPath(path.as_posix())
        with path.open("rb") as file:
            if path.suffix.lower() == ".zip":
                yield from _Unpacker(path.name).members(name, file)
            else:
                yield File(name, file.read(MOST_BYTES + 1))
