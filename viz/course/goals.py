"""Finds settings that meet a goal. They prove that it can be met, and are shown to a student who gives up."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import Any

from lsqlab.viz.course import answers
from lsqlab.viz.lessons.kit.controls import Choice, Slider, Switch
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol import wire

Values = dict[str, Any]

_HALVINGS = 30
_RANDOM_TRIES = 300


def movable(step: Step, lesson: Lesson) -> list[str]:
    """The controls that the question leaves to the student."""
    offered = [name for name in lesson.controls if step.controls is None or name in step.controls]
    return [name for name in offered if name not in step.vary]


def reading(lesson: Lesson, values: Values, readout: str) -> float:
    lesson.apply(lesson.preset, values)
    return answers.as_shown(lesson.frame(), readout)


def _stops(step: Step, lesson: Lesson) -> dict[str, list[Any]]:
    """The values on offer for each movable control that has a list of them."""
    stops, found = wire.scene(lesson)["stops"], dict[str, list[Any]]()
    for name in movable(step, lesson):
        control = lesson.controls[name]
        if isinstance(control, Choice | Switch):
            found[name] = list(control.objects) if isinstance(control, Choice) else [False, True]
        elif name in stops and isinstance(control, Slider) and not control.camera:
            found[name] = stops[name]
    return found


def _grid(stops: dict[str, list[Any]]) -> Iterator[Values]:
    """Every combination, with widely spread ones first, so that a broad goal is met in a few tries."""

    def coarseness(places: tuple[int, ...]) -> int:
        return min((place & -place or 2**30 for place in places), default=0)

    for places in sorted(
        product(*(range(len(each)) for each in stops.values())), key=coarseness, reverse=True
    ):
        yield {name: stops[name][place] for name, place in zip(stops, places, strict=True)}


def _in_a_table(stops: dict[str, list[Any]], lesson: Lesson) -> Iterator[Values]:
    """What a plain export offers: the example's two main controls, each alone and then together."""
    preset = lesson.script.presets[lesson.preset]
    main = {name: stops[name] for name in preset.tabulate if name in stops}
    for name in main:
        yield from _grid({name: main[name]})
    yield from _grid(main)


def _elsewhere(stops: dict[str, list[Any]], side: Callable[[Values], float]) -> Iterator[Values]:
    """Each control, then typed values between stops that lie either side of the goal, then mixtures."""
    for name in stops:
        yield from _grid({name: stops[name]})
    for name in (name for name in stops if isinstance(stops[name][0], float)):
        for low, high in pairwise(stops[name]):
            for _ in range(_HALVINGS if side({name: low}) * side({name: high}) < 0 else 0):
                yield {name: (middle := (low + high) / 2)}
                low, high = (middle, high) if side({name: middle}) == side({name: low}) else (low, middle)
    chance = random.Random(0)
    for _ in range(_RANDOM_TRIES):
        yield {name: chance.choice(each) for name, each in stops.items()}


def _search(
    step: Step, lesson: Lesson, variant: dict[str, Any], likely: list[Values]
) -> tuple[Values, bool] | None:
    assert step.answer is not None
    readout, ((low, high),), tried = step.answer.readout, variant["accept"], dict[str, float]()
    lesson.apply(lesson.preset, variant["values"])
    stops = _stops(step, lesson)

    def side(values: Values) -> float:
        """−1 below the goal, 0 in it, 1 above it, and NaN where there is no number."""
        if repr(values) not in tried:
            tried[repr(values)] = reading(lesson, variant["values"] | values, readout)
        value = tried[repr(values)]
        return value if math.isnan(value) else (value > high) - (value < low)

    drag = lesson.script.presets[lesson.preset].drag
    places = lesson.cached_scene().places[drag] if drag in movable(step, lesson) else []
    for candidates, tabulated in (
        (likely, True),
        (_in_a_table(stops, lesson), True),
        ((lesson.clean({drag: place}) for place in places), True),
        (_elsewhere(stops, side), False),
    ):
        if (found := next((values for values in candidates if side(values) == 0), None)) is not None:
            return found, tabulated
    return None


def solve(step: Step, lesson: Lesson, variants: list[dict[str, Any]]) -> dict[str, Any]:
    """Gives each variant its `solution`. Says which controls are `movable`, and what the goal `needs`.

    It needs a "table" if a plain export can meet it, and otherwise "python". If nothing was found, it needs
    "dragging" where there are points to drag or a matrix to type, which are not searched, and else "mending".
    """
    names, needs, likely = movable(step, lesson), "table", list[Values]()
    for variant in variants:
        if (found := _search(step, lesson, variant, likely)) is None:
            unsearched = any(
                not isinstance(lesson.controls[name], Slider | Choice | Switch) for name in names
            )
            needs = "dragging" if unsearched else "mending"
            break
        variant["solution"], tabulated = found
        likely, needs = ([variant["solution"]], needs) if tabulated else (likely, "python")
    return {"movable": names, "needs": needs}
