"""Which tables of frames a page needs, for the states that its steps name."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from lsqlab.viz.lessons.kit.controls import Slider
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from lsqlab.viz.protocol.source import Source, lesson_with

_MOST_ROWS = 200
"""Each of a table's first states brings a whole row of frames. A later one does so only if it needs one."""


@dataclass
class Plan:
    """One table. `fixed` holds the controls that differ from the preset and do not vary in it.

    The controls in `free` take all their stops. Any other in `exact` takes only the values listed.
    `extras` are single frames off that grid.
    """

    lesson: str
    preset: str
    roles: dict[str, Any] | None
    fixed: dict[str, Any]
    free: list[str] = field(default_factory=list)
    exact: dict[str, list[Any]] = field(default_factory=dict)
    extras: list[dict[str, Any]] = field(default_factory=list)

    def source(self, given: Source | None) -> Source | None:
        if given is None or self.preset != DATA_PRESET:
            return None
        return given if self.roles == given.roles else Source(given.table, self.roles)


def _wanted_free(step: dict[str, Any], pair: list[str], lean: bool) -> list[str]:
    """A step that is read or answered, not explored, moves one control unless it asks for more."""
    named = step["state"].get("controls")
    if named is not None:
        return [name for name in pair if name in named]
    goal = step.get("answer", {}).get("kind") == "goal"
    return pair[:1] if (lean or step.get("varied")) and not goal else pair


def plan(
    name: str, explored: Iterable[dict[str, Any]], read: Iterable[dict[str, Any]], given: Source | None
) -> list[Plan]:
    """The tables for a lesson's presets and for these steps, as `resolve` gives them."""
    presets = script(name).presets
    bare = [
        {"state": {"lesson": name, "preset": preset}, "variants": [{"values": {}}]}
        for preset in presets
        if given or preset != DATA_PRESET
    ]
    plans: dict[str, Plan] = {}
    for step, lean in [*((step, False) for step in [*bare, *explored]), *((step, True) for step in read)]:
        if not step["state"] or step["state"]["lesson"] != name:
            continue
        preset = step["state"]["preset"]
        roles = step.get("roles", given.roles) if given and preset == DATA_PRESET else None
        lesson = lesson_with(Plan(name, preset, roles, {}).source(given), name, preset=preset)
        cameras = {key for key, each in lesson.controls.items() if isinstance(each, Slider) and each.camera}
        pair, usual = [key for key in presets[preset].tabulate if key not in cameras], lesson.values()
        free = _wanted_free(step, pair, lean)
        is_held = "answer" in step and set(free) <= set(
            step["varied"]
        )  # a student cannot move what is varied
        for values in (lesson.clean(variant["values"]) for variant in step["variants"]):
            fixed = {
                key: value
                for key, value in sorted(values.items())
                if key not in {*pair, *cameras} and value != usual[key]
            }
            table = plans.setdefault(repr((preset, roles, fixed)), Plan(name, preset, roles, fixed))
            table.free = [key for key in pair if key in {*table.free, *free}]
            point = {key: values.get(key, usual[key]) for key in pair}
            if is_held and any(len(listed) >= _MOST_ROWS for listed in table.exact.values()):
                table.extras.append(point)
            else:
                for key, value in point.items():
                    if value not in table.exact.setdefault(key, []):
                        table.exact[key].append(value)
    dragged = [
        Plan(name, each.preset, each.roles, {}, [*each.free, presets[each.preset].drag])
        for each in plans.values()
        if presets[each.preset].drag and not each.fixed
    ]
    return [*plans.values(), *dragged]
