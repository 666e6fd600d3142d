"""Keeps finished tables in the user's cache folder, for the next export and the next server."""

import hashlib
import json
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lsqlab.viz.cache import cache_root
from lsqlab.viz.files import write
from lsqlab.viz.lessons import OWN
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.protocol.wire import dumps
from lsqlab.viz.sources import OURS, sources
from lsqlab.viz.tables.plans import Plan
from lsqlab.viz.tables.tabulate import tabulate

Made = tuple[dict[str, Any], str]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@cache
def version() -> str:
    """Stands for all the code that makes a table, so that no table outlives it."""
    code = b"".join(content for package in OURS for _, content in sources(package))
    return _digest(code + np.__version__.encode())


def is_private(lesson: str, preset: str) -> bool:
    """A user's data are never kept. Nor is their own lesson, which may read any file."""
    return preset == DATA_PRESET or lesson in OWN


def folder() -> Path:
    """Where this version's tables are kept."""
    return cache_root() / f"tables-{version()}"


def _path(plan: Plan) -> Path:
    return folder() / _digest(repr(plan).encode())


def _checksum(plan: Plan, content: bytes) -> bytes:
    return _digest(repr(plan).encode() + content).encode()


def find(plan: Plan) -> Made | None:
    """A file is a line with its checksum, then JSON. One that is damaged counts as missing."""
    with suppress(OSError):
        checksum, _, content = _path(plan).read_bytes().partition(b"\n")
        if checksum == _checksum(plan, content) and not is_private(plan.lesson, plan.preset):
            entry, packed = json.loads(content)
            return entry, packed
    return None


def make(plan: Plan, source: Source | None = None) -> Made:
    """Other versions' tables are cleared out. A cache that cannot be written is done without."""
    if made := find(plan):  # another process made it while this one waited its turn
        return made
    made = tabulate(plan, source)
    if not is_private(plan.lesson, plan.preset):
        path, content = _path(plan), dumps(made).encode()
        with suppress(OSError):
            for old in set(folder().parent.glob("tables-" + "[0-9a-f]" * 32)) - {folder()}:
                shutil.rmtree(old, ignore_errors=True)
            write({path.name: _checksum(plan, content) + b"\n" + content}, folder())
    return made
