"""A lesson's `lesson.toml`: its presets, views, layers and words."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from lsqlab.viz.lessons import package

DATA_PRESET = "data"


@cache
def script(name: str) -> dict[str, Any]:
    """The parsed file. It is shared between visitors, so nothing may change it."""
    return {"layers": {}} | tomllib.loads((files(package(name)) / "lesson.toml").read_text(encoding="utf-8"))


def saved_states(name: str) -> list[dict[str, Any]]:
    """The lesson's steps and questions, each of which names a preset and may set controls."""
    return [*script(name)["steps"], *script(name)["questions"]]
