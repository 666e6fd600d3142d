"""Frame tables: every frame of a preset over the stops of its two tabulated controls."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from lsqlab.viz.export import container
from lsqlab.viz.export.columns import Numbers, shrink
from lsqlab.viz.lessons.kit.controls import Choice
from lsqlab.viz.lessons.kit.frame import Frame
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from lsqlab.viz.page import wire
from lsqlab.viz.page.host import Host
from lsqlab.viz.page.source import Source, lesson_with

STEPS_ACROSS = 6000
"""A position is kept to this fraction of its axis: a third of a pixel on a plot 2000 wide."""
SHADES = 64


@dataclass
class Plan:
    """One table. `fixed` holds the untabulated controls that differ from the preset."""

    lesson: str
    preset: str
    fixed: dict[str, Any]
    plots_of: dict[str, list[str]]
    exact: dict[str, list[Any]] = field(default_factory=dict)


def plan(description: dict[str, Any], states: list[dict[str, Any]], source: Source | None) -> list[Plan]:
    """The tables that a lesson's presets, steps, questions and these further states need."""
    name, presets = description["name"], script(description["name"])["presets"]
    plots_of = defaultdict(list)
    for plot, details in description["plots"].items():
        for mark in details["marks"]:
            plots_of[mark["name"]].append(plot)
    lesson = lesson_with(source, name)
    own = [step["state"] for step in description["steps"] + description["questions"]]
    bare = [{"preset": preset, "values": {}} for preset in presets if source or preset != DATA_PRESET]
    plans: dict[str, Plan] = {}
    for state in [*bare, *own, *(state for state in states if state["lesson"] == name)]:
        preset, values = state["preset"], state["values"]
        pair, usual = presets[preset]["tabulate"], lesson.preset_values(preset)
        fixed = {
            key: value for key, value in sorted(values.items()) if key not in pair and value != usual[key]
        }
        table = plans.setdefault(repr((preset, fixed)), Plan(name, preset, fixed, dict(plots_of)))
        for key in values.keys() & pair:
            table.exact.setdefault(key, []).append(values[key])
    return list(plans.values())


def _stops(lesson: Lesson, name: str, scene: dict[str, Any]) -> list[Any]:
    control = lesson.controls[name]
    return scene["stops"].get(name) or (
        list(control.objects) if isinstance(control, Choice) else [False, True]
    )


def _tolerance(column: str, panes: list[dict[str, Any]]) -> float:
    if column not in ("x", "y"):
        return 1 / SHADES
    return min(pane[column]["high"] - pane[column]["low"] for pane in panes) / STEPS_ACROSS


def _marks(frames: list[Frame], table: Plan, scene: dict[str, Any], numbers: Numbers) -> dict[str, Any]:
    marks: dict[str, Any] = {}
    for name, plots in table.plots_of.items():
        panes = [scene["panes"][plot] for plot in plots]
        for column in sorted({column for frame in frames for column in frame.marks.get(name, ())}):
            values = [frame.marks[name][column] if name in frame.marks else np.empty(0) for frame in frames]
            marks.setdefault(name, {})[column] = shrink(values, _tolerance(column, panes), numbers)
    return marks


def _texts(values: list[Any]) -> list[Any]:
    """One value a frame, or a single one that all share."""
    return values[:1] if all(value == values[0] for value in values) else values


def tabulate(table: Plan, source: Source | None) -> str:
    """The packed table."""
    lesson = lesson_with(source, table.lesson, preset=table.preset, **table.fixed)
    first = Host().picture(lesson, marks=())
    scene, pair = first["scene"], lesson.script["presets"][table.preset]["tabulate"]
    for name in table.exact.keys() & scene["stops"].keys():
        scene["stops"][name] = sorted({*scene["stops"][name], *table.exact[name]})
    scene["key"] += f"/{table.fixed}"
    axes = [_stops(lesson, name, scene) for name in pair]
    frames = []
    for second, first_value in product(axes[1], axes[0]):
        lesson.param.update({pair[0]: first_value, pair[1]: second})
        frames.append(lesson.frame())
    numbers = Numbers()
    names = sorted({name for frame in frames for name in frame.readouts})
    header = {
        "scene": scene,
        "source": first["source"],
        "values": first["values"],
        "axes": list(zip(pair, axes, strict=True)),
        "marks": _marks(frames, table, scene, numbers),
        "readouts": {name: _texts([frame.readouts.get(name) for frame in frames]) for name in names},
        "landmarks": _texts([wire.landmarks(frame) for frame in frames]),
        "status": _texts([frame.status for frame in frames]),
    }
    return container.pack(header, numbers.planes())
