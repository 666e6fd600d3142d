"""Keeps finished tables in the user's cache folder, for the next export and the next server."""

from typing import Any

from lsqlab.viz import cache
from lsqlab.viz.lessons import OWN
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.tables.plans import Plan
from lsqlab.viz.tables.tabulate import tabulate

Made = tuple[dict[str, Any], str]


def is_private(lesson: str, preset: str) -> bool:
    """A user's data are never kept. Nor is their own lesson, which may read any file."""
    return preset == DATA_PRESET or lesson in OWN


def find(plan: Plan) -> Made | None:
    found = None if is_private(plan.lesson, plan.preset) else cache.find("tables", repr(plan))
    return found and tuple(found)


def make(plan: Plan, source: Source | None = None) -> Made:
    if made := find(plan):  # another process made it while this one waited its turn
        return made
    made = tabulate(plan, source)
    if not is_private(plan.lesson, plan.preset):
        cache.keep("tables", repr(plan), made)
    return made
