"""Works out what is right. Every answer is a few numbers, each of which must lie in an interval.

So the page needs only to compare, and can mark with no Python behind it.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from lsqlab.viz.course.figure import figure
from lsqlab.viz.course.formula import evaluate
from lsqlab.viz.lessons.kit.frame import Frame
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.log_axes import positioned
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.step import Answer, Slip, Step
from lsqlab.viz.lessons.kit.text import short
from lsqlab.viz.protocol import wire

Intervals = list[list[float]]

_FIGURES = 3
_GUESS_WITHIN = 0.08
"""Of the axis's length."""
_FAR = 1e308
_ROUNDING = 1e-12


def is_right(given: Sequence[float], accept: Intervals) -> bool:
    pairs = zip(given, accept, strict=False)
    return len(given) == len(accept) and all(low <= value <= high for value, (low, high) in pairs)


def as_shown(frame: Frame, name: str) -> float:
    """A goal is judged by the digits on screen, so that what looks met is met."""
    if name not in frame.numbers:
        return math.nan
    return float(np.clip(float(frame.readouts[name].replace("∞", "inf")), -_FAR, _FAR))


def question(step: Step) -> dict[str, Any]:
    """The kind of question, and the sentence that stands beside its box."""
    answer = step.answer
    assert answer is not None
    wants = {"number": _precision, "goal": _goal}.get(answer.kind)
    return {
        "kind": answer.kind,
        "readout": answer.readout,
        "wants": wants(answer) if wants else "",
        "several": isinstance(answer.right, list),
        "marks": step.marks,
        "tries": step.tries,
    }


def _precision(answer: Answer) -> str:
    if answer.within is None:
        return f"Give {_FIGURES} significant figures."
    places = math.log10(0.5 / answer.within)
    if places < -1e-9 or abs(places - round(places)) > 1e-9:
        return f"Be within {short(answer.within)} of it."
    count = round(places)
    return f"Give {count} decimal place{'s' * (count > 1)}." if count else "Give the nearest whole number."


def _goal(answer: Answer) -> str:
    if answer.below is not None and answer.above is not None:
        return f"between {short(answer.above)} and {short(answer.below)}"
    return (
        f"{short(answer.below)} or less"
        if answer.below is not None
        else f"{short(answer.above or 0)} or more"
    )


def _frame(lesson: Lesson, values: dict[str, Any]) -> Frame:
    lesson.apply(lesson.preset, values)
    return lesson.frame()


def _number(frame: Frame, name: str, key: str) -> float:
    numbers = {name: value for name, value in frame.numbers.items() if math.isfinite(value)}
    if name not in numbers:
        raise mistake(key, f"{name!r:.40} has no number in this state. These have: {', '.join(numbers)}.")
    # An exact 0 comes out of a computation as something like 1e-16, which the screen shows as 0.
    return 0.0 if abs(numbers[name]) < _ROUNDING and as_shown(frame, name) == 0 else numbers[name]


def _round_about(value: float, within: float | None) -> Intervals:
    """A right answer may be rounded either way when it lies half way."""
    if within is None:
        within = 0.5 * 10.0 ** (math.floor(math.log10(abs(value) or 1)) + 1 - _FIGURES)
    slack = within * (1 + 1e-9) + 1e-12 * abs(value)
    return [[value - slack, value + slack]]


def _slip(
    slip: Slip, answer: Answer, lesson: Lesson | None, values: dict[str, Any], numbers: dict[str, float]
) -> Intervals:
    if slip.value is not None:
        with within("key 'answer.slips'"):
            return _round_about(evaluate(slip.value, numbers), answer.within)
    assert lesson is not None
    changed = lesson.preset_values(lesson.preset) | values
    with within("key 'answer.slips'"):
        changed |= lesson.clean(slip.set)
        for name, power in ((slip.square, 2), (slip.root, 0.5)):
            check_names(
                "square or root", [name] if name else [], _frame(lesson, values).numbers.keys() & changed
            )
            changed |= {name: abs(changed[name]) ** power} if name else {}
        frame = _frame(lesson, changed)
    return _round_about(_number(frame, slip.readout or answer.readout, "answer.slips"), answer.within)


def _guess(step: Step, answer: Answer, lesson: Lesson, frame: Frame) -> dict[str, Any]:
    """Where the student's line or point starts, and where it should end."""
    described = figure(lesson.slug)
    in_sight = step.plots or lesson.script.views[step.view or lesson.script.usual_view(lesson.preset)].plots
    marks = {
        mark["name"]: (plot, mark)
        for plot in reversed(in_sight)
        for mark in described["plots"][plot]["marks"]
        if mark["kind"] in ("line", "dots")
        and mark["name"] in frame.marks
        and "z" not in described["plots"][plot]
    }
    check_names("answer.guess", [answer.guess], marks)
    plot, mark = marks[answer.guess]
    pane = wire.scene(lesson)["panes"][plot]
    low, high = (np.array([pane[axis][end] for axis in "xy"]) for end in ("low", "high"))
    points = np.column_stack([frame.marks[answer.guess][axis] for axis in "xy"])
    points = points[np.isfinite(points).all(axis=1)]
    placed = {"plot": plot, "role": mark["role"]}
    if mark["kind"] == "dots" and len(points) == 1:
        placed["kind"], truth = "point", points[0]
    elif mark["kind"] == "line" and len(points) == 2 and points[0, 0] != points[1, 0]:
        (x0, y0), (x1, y1) = points
        across = np.linspace(low[0], high[0], 201)
        heights = y0 + (y1 - y0) * (across - x0) / (x1 - x0)
        seen = np.flatnonzero((low[1] <= heights) & (heights <= high[1]))
        ends = seen[[len(seen) // 5, -1 - len(seen) // 5]] if len(seen) > 9 else [40, 160]
        placed |= {"kind": "line", "xs": across[ends].tolist()}
        truth, low, high = heights[ends], low[[1, 1]], high[[1, 1]]
    else:
        raise mistake(
            "answer.guess", f"{answer.guess!r} must be one point, or one line that is not vertical."
        )
    if not ((low <= truth) & (truth <= high)).all():
        raise mistake("answer.guess", f"{answer.guess!r} lies outside its plot in this state.")
    room = _GUESS_WITHIN * (high - low)
    accept = np.column_stack([truth - room, truth + room]).tolist()
    starts = ((low + share * (high - low)).tolist() for share in (0.15, 0.85))
    return {"accept": accept, "guess": placed | {"at": next(at for at in starts if not is_right(at, accept))}}


def _goal_key(answer: Answer, frame: Frame) -> dict[str, Any]:
    check_names("answer.readout", [answer.readout], frame.readouts)
    accept = [
        [-_FAR if answer.above is None else answer.above, _FAR if answer.below is None else answer.below]
    ]
    if is_right([as_shown(frame, answer.readout)], accept):
        start = f"{answer.readout} is {frame.readouts[answer.readout]}"
        raise mistake("answer", f"the goal is met from the start: {start}.")
    return {"accept": accept}


def _smallest_span(lesson: Lesson | None) -> float:
    panes = lesson.cached_scene().panes.values() if lesson else []
    return min([1, *(axis.span for pane in panes for axis in (pane.x, pane.y) if not axis.log)])


def key(step: Step, lesson: Lesson | None, values: dict[str, Any], own: dict[str, float]) -> dict[str, Any]:
    """For one variant: the intervals to `accept`, those of each slip, and the right `number`.

    `values` are its controls, and `own` the numbers that the question varies apart from them.
    `slipsPassed` counts off the slips that give the right number here, as squaring λ does at λ = 1.
    """
    answer = step.answer
    assert answer is not None
    if answer.choices:
        return {"accept": [[place, place] for place in answer.places]}
    frame = _frame(lesson, values) if lesson else Frame()
    if lesson and answer.guess:
        return _guess(step, answer, lesson, positioned(lesson, frame))
    if answer.kind == "goal":
        return _goal_key(answer, frame)
    numbers = frame.numbers | own
    if answer.value is None:
        number = _number(frame, answer.readout, "answer.readout")
    else:
        with within("key 'answer.value'"):
            number = evaluate(answer.value, numbers)
    figures = (
        _FIGURES if answer.within is None else math.ceil(math.log10(abs(number) / answer.within + 1)) + 1
    )
    ((low, high),) = _round_about(number, answer.within)
    # A readout in significant digits shows that rounding error. It counts as 0 unless the data are as small.
    if abs(number) < _ROUNDING * _smallest_span(lesson):
        low, high = min(low, 0), max(high, 0)
    slips = [_slip(slip, answer, lesson, values, numbers) for slip in answer.slips]
    return {
        "accept": [[low, high]],
        "slips": slips,
        "slipsPassed": [i for i, ((a, b),) in enumerate(slips, 1) if low <= (a + b) / 2 <= high],
        "number": short(number, min(figures, 15)),
    }
