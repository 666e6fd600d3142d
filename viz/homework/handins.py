"""Reads the files that students hand in, from wherever a course site puts them."""

import json
import math
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons.kit.schema import read

KIND, FORMAT = "lsqlab hand-in", 1
MOST_BYTES = 1_000_000
MOST_FILES = 20_000
_LONGEST_NAME = 255


@dataclass(frozen=True)
class Attempt:
    """The numbers last given. For a goal, also the control `values` that reached it."""

    given: list[float] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    typed: str = ""
    tries: int = 0
    seen: bool = False


@dataclass(frozen=True)
class HandIn:
    """`score` is what the page showed. It is never used."""

    kind: str
    format: int
    sheet: str
    student: str
    answers: dict[str, Attempt]
    title: str = ""
    saved: str = ""
    score: float = math.nan
    out_of: float = math.nan


def identity(student: str) -> str:
    """The same for any capitals and spacing. `identity` in assets/study/sheet.js agrees."""
    return " ".join(unicodedata.normalize("NFKC", student).lower().split())


def variant_of(student: str, question: str, count: int) -> int:
    """Which of a question's variants is this student's: FNV-1a, as in assets/study/sheet.js."""
    mixed = 0x811C9DC5
    for byte in f"{identity(student)}\n{question}\n".encode():
        mixed = (mixed ^ byte) * 0x01000193 % 2**32
    return (mixed >> 8) % count


def parse(content: bytes) -> HandIn:
    if len(content) > MOST_BYTES:
        raise InputError("it is too large to be a hand-in.")
    try:
        table = json.loads(content)
    except (ValueError, RecursionError):
        damaged = KIND.encode() in content
        raise InputError("it is damaged." if damaged else "it is not an lsqlab hand-in.") from None
    if not isinstance(table, dict) or table.get("kind") != KIND:
        raise InputError("it is not an lsqlab hand-in.")
    if table.get("format") != FORMAT:
        raise InputError(f"this lsqlab reads hand-ins of format {FORMAT}, not {table.get('format')!r:.20}.")
    try:
        handed = read(HandIn, table)
        handed.student.encode()
    except (ValueError, OverflowError) as error:
        raise InputError(f"it is damaged: {error}") from None
    if not 0 < len(identity(handed.student)) <= _LONGEST_NAME:
        raise InputError("it names no student.")
    return handed


def _is_clutter(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(name).parts)


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        if len(archive.infolist()) > MOST_FILES:
            raise InputError(f"{path.name} holds more than {MOST_FILES:,} files.")
        for entry in archive.infolist():
            if not (entry.is_dir() or _is_clutter(entry.filename)):
                try:
                    with archive.open(entry) as file:
                        content = file.read(MOST_BYTES + 1)
                except Exception:  # zipfile and zlib have many ways to say so
                    content = KIND.encode()
                yield f"{path}/{entry.filename}", content


def files(paths: Iterable[str | Path]) -> Iterator[tuple[str, bytes]]:
    """The name and the first bytes of each file among these files, folders and zip archives."""
    for path in map(Path, paths):
        if path.is_dir():
            inside = (each for each in sorted(path.rglob("*")) if each.is_file())
            yield from files(each for each in inside if not _is_clutter(each.relative_to(path).as_posix()))
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            yield from _members(path)
        else:
            with path.open("rb") as file:
                yield str(path), file.read(MOST_BYTES + 1)
