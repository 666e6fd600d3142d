"""Frame tables: every frame of a plan, over the stops of the controls that it varies."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import product
from typing import Any

import numpy as np

from lsqlab.viz.lessons import package
from lsqlab.viz.lessons.kit.controls import Choice, Points, Slider
from lsqlab.viz.lessons.kit.frame import Frame
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.log_axes import positioned
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host
from lsqlab.viz.protocol.source import Source, lesson_with
from lsqlab.viz.tables import container
from lsqlab.viz.tables.columns import Numbers, shrink
from lsqlab.viz.tables.plans import Plan

STEPS_ACROSS = 4000
"""A position is kept to this fraction of its axis: a third of a pixel on a plot 1300 wide."""
SHADES = 64
STOPS_WITH_A_HANDLE = 6

Point = dict[str, Any]


@dataclass(frozen=True)
class Drawn:
    """The plots that show a mark, and how closely each of its columns other than x and y must be kept."""

    plots: list[str]
    tolerances: dict[str, float]


def drawn_marks(lesson: str) -> dict[str, Drawn]:
    marks: dict[str, Drawn] = {}
    for plot in import_module(f"{package(lesson)}.figure").plots():
        for mark in plot.marks:
            entry = marks.setdefault(mark["name"], Drawn([], {}))
            entry.plots.append(plot.name)
            for column, tolerance in mark["tolerances"].items():
                entry.tolerances[column] = min(tolerance, entry.tolerances.get(column, tolerance))
    return marks


def _axes(table: Plan, lesson: Lesson, stops: dict[str, list[float]]) -> dict[str, list[Any]]:
    """The values that each control takes. A handle has many places, which leaves a slider few stops."""
    axes: dict[str, list[Any]] = {name: list(values) for name, values in table.exact.items()}
    dragged = any(isinstance(lesson.controls[name], Points) for name in table.free)
    for name in table.free:
        control, own = lesson.controls[name], getattr(lesson, name)
        if isinstance(control, Points):
            axes[name] = list(dict.fromkeys([own, *map(control.clean, lesson.cached_scene().places[name])]))
        elif not isinstance(control, Slider):
            axes[name] = list(control.objects) if isinstance(control, Choice) else [False, True]
        elif not dragged:
            axes[name] = [*stops[name], *axes[name]]
        else:
            few = np.linspace(0, len(stops[name]) - 1, STOPS_WITH_A_HANDLE).round().astype(int)
            axes[name] = [own, *(stops[name][i] for i in few)]
    return {name: sorted(set(values)) if name in stops else values for name, values in axes.items()}


def _off_the_grid(axes: dict[str, list[Any]], points: list[Point], frames: list[Frame]) -> list[Point]:
    """What one click can reach: a landmark that has moved, or the value that a rule leaves behind."""
    extras = []
    by_hand = [point for point, frame in zip(points, frames, strict=True) if not frame.adopted][:1]
    rules = [name for name, values in axes.items() if isinstance(values[0], str | bool)]
    for point, frame in zip(points, frames, strict=True):
        for name, marked in wire.landmarks(frame).items():
            extras += [
                point | {name: value} for value in marked.values() if value not in axes.get(name, [value])
            ]
        if frame.adopted:
            extras += [point | {name: own[name] for name in rules} | frame.adopted for own in by_hand]
    return list({repr(extra): extra for extra in extras}.values())


def _columns(
    frames: list[Frame], mark: str, drawn: Drawn, panes: Any, numbers: Numbers
) -> Iterator[tuple[str, Any]]:
    present, nothing = [frame.marks.get(mark, {}) for frame in frames], np.empty(0)
    for column in sorted(set().union(*present)):
        if column in ("x", "y"):
            spans = (panes[plot][column]["high"] - panes[plot][column]["low"] for plot in drawn.plots)
            tolerance = min(spans) / STEPS_ACROSS
        else:
            tolerance = drawn.tolerances.get(column, 1 / SHADES)
        yield column, shrink([each.get(column, nothing) for each in present], tolerance, numbers)


def _listed(values: list[Any]) -> list[Any]:
    """One value a frame, or a single one that all share."""
    return values[:1] if all(value == values[0] for value in values) else values


def packing(header: dict[str, Any], frames: list[Frame], drawn: dict[str, Drawn]) -> Iterator[str]:
    """Yields "" after each column, where the work may be paused, and last of all the packed table.

    `header` has the fields of `Table` in assets/tables/table.js, from `scene` to `exact`.
    """
    numbers, marks = Numbers(), {name: dict[str, Any]() for name in drawn}
    for name, entry in drawn.items():
        for column, shrunk in _columns(frames, name, entry, header["scene"]["panes"], numbers):
            marks[name][column] = shrunk
            yield ""
    readouts = sorted({name for frame in frames for name in frame.readouts})
    contents = {
        "marks": marks,
        "readouts": {name: _listed([frame.readouts.get(name) for frame in frames]) for name in readouts},
        "landmarks": _listed([wire.landmarks(frame) for frame in frames]),
        "adopted": _listed([frame.adopted for frame in frames]),
        "status": _listed([frame.status for frame in frames]),
    }
    yield container.pack(header | contents, numbers.planes())


def tabulate(table: Plan, given: Source | None) -> tuple[dict[str, Any], str]:
    """The table's entry in its lesson's index, and the packed table."""
    lesson = lesson_with(table.source(given), table.lesson, preset=table.preset, **table.fixed)
    values, first = lesson.values(), Host().picture(lesson, marks=())
    axes = _axes(table, lesson, first["scene"]["stops"])

    def frame(point: Point) -> Frame:
        lesson.apply(table.preset, table.fixed | point)
        return positioned(lesson, lesson.frame())

    # The first control changes fastest, as it does under the hand, so that kept results stay in use.
    names = list(axes)[::-1]
    points = [dict(zip(names, point, strict=True)) for point in product(*(axes[name] for name in names))]
    frames = [frame(point) for point in points]
    extras = _off_the_grid(axes, points, frames) + list({repr(each): each for each in table.extras}.values())
    frames += [frame(point) for point in extras]
    header = {
        "scene": first["scene"],
        "source": first["source"],
        "values": values,
        "axes": [[name, axes[name]] for name in names],
        "extras": extras,
        # An export shows the first scene throughout. Where that is not the lesson's own, Python is asked.
        "exact": not set(names) & set(lesson.scene_on),
    }
    entry = {
        "preset": table.preset,
        "roles": table.roles,
        "values": values,
        "fixed": list(table.fixed),
        "axes": names,
        "free": [name for name in table.free if name in axes],
    }
    return entry, "".join(packing(header, frames, drawn_marks(table.lesson)))
