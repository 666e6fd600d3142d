"""The plans for all that the course shows of a lesson. A server and an export that use them share tables."""

from collections.abc import Sequence
from typing import Any

from lsqlab.viz.course import describe
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.tables.plans import Plan, plan


def course_plans(
    name: str, lessons: Sequence[str], own_steps: Sequence[dict[str, Any]] = (), given: Source | None = None
) -> list[Plan]:
    """For lesson `name`, in a page of `lessons`: its steps, its article, the glossary and the contents."""
    shown = (term["state"] for term in describe.glossary()["terms"].values())
    states = [state for state in shown if state and "at" not in state]  # a paragraph has its article's tables
    read = [*describe.article(name)["steps"], *({"state": state, "variants": [state]} for state in states)]
    if len(lessons) > 1:
        read += describe.contents(*lessons)["steps"]
    return plan(name, [*describe.describe(name)["steps"], *own_steps], read, given)
