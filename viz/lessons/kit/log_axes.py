"""Turns real values into positions. The page draws a log axis as a linear one over powers of ten."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons import package
from lsqlab.viz.lessons.kit.frame import Frame, Mark, Pane
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.shapes import ACROSS


def log_columns(pane: Pane | None) -> str:
    """Which of "x" and "y" are on a log axis."""
    return "x" * pane.x.log + "y" * pane.y.log if pane else ""


def positions(mark: Mapping[str, Any], logged: str) -> Mark:
    """The mark with the logarithms of these columns. Zero and negative values become gaps."""
    columns = {name: np.asarray(mark[name]) for name in logged if name in mark and mark[name] is not ACROSS}
    return {**mark, **{name: np.log10(np.where(v > 0, v, np.nan)) for name, v in columns.items()}}


@cache
def _marks_drawn(plots: Callable[[], list[Any]]) -> list[tuple[str, str]]:
    return [(plot.name, mark["name"]) for plot in plots() for mark in plot.marks]


def _logged_marks(lesson: Lesson) -> dict[str, set[str]]:
    """For each mark on a log axis, the `log_columns` of the plots that show it."""
    logged = {plot: log_columns(pane) for plot, pane in lesson.cached_scene().panes.items()}
    marks: dict[str, set[str]] = {}
    if any(logged.values()):
        for plot, mark in _marks_drawn(import_module(f"{package(lesson.slug)}.figure").plots):
            marks.setdefault(mark, set()).add(logged.get(plot, ""))
    return {mark: plots for mark, plots in marks.items() if any(plots)}


def positioned(lesson: Lesson, frame: Frame) -> Frame:
    """The frame as the page draws it. A mark has one set of positions, whichever plots show it."""
    marks = dict(frame.marks)
    for name, plots in lesson.memoize("logged", lesson.cached_scene(), lambda: _logged_marks(lesson)).items():
        if mark := marks.get(name):
            needed = {"".join(key for key in plot if mark.get(key) is not ACROSS) for plot in plots}
            if len(needed) > 1:
                raise InputError(
                    f"The mark {name!r} is drawn on both a log axis and a plain one. "
                    "Put it in the frame twice, with a name for each plot."
                )
            marks[name] = positions(mark, needed.pop())
    return replace(frame, marks=marks)
