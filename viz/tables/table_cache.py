"""Keeps finished tables in the user's cache folder, so that a lecture exports again in seconds."""

import hashlib
import json
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from lsqlab.viz.files import write
from lsqlab.viz.lessons import OWN
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.protocol.wire import dumps
from lsqlab.viz.sources import OURS, sources
from lsqlab.viz.tables.plans import Plan

Made = tuple[dict[str, Any], str]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@cache
def _folder() -> Path:
    """Named for all the code that makes a table, so that no table outlives it."""
    code = b"".join(content for package in OURS for _, content in sources(package))
    return user_cache_path("lsqlab") / f"tables-{_digest(code + np.__version__.encode())}"


def _path(plan: Plan) -> Path | None:
    """A user's data are never kept. Nor is their own lesson, which may read any file."""
    private = plan.preset == DATA_PRESET or plan.lesson in OWN
    return None if private else _folder() / f"{_digest(repr(plan).encode())}.json"


def find(plan: Plan) -> Made | None:
    with suppress(OSError, ValueError, TypeError):
        if path := _path(plan):
            entry, packed = json.loads(path.read_bytes())
            return entry, packed
    return None


def keep(plan: Plan, made: Made) -> None:
    """Other versions' tables are cleared out. A cache that cannot be written is done without."""
    if not (path := _path(plan)):
        return
    with suppress(OSError):
        for old in set(path.parent.parent.glob("tables-*")) - {path.parent}:
            shutil.rmtree(old, ignore_errors=True)
        write({path.name: dumps(made)}, path.parent)
