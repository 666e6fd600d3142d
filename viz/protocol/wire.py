"""Scenes and frames in the form that the page reads."""

import json
import math
import zlib
from base64 import b64encode
from collections.abc import Collection
from typing import Any

import numpy as np

from lsqlab.viz.lessons.kit.controls import Draw, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops, tidy

_MANY, _SINGLE = 200, 1e38


def dumps(message: Any) -> str:
    return json.dumps(message, separators=(",", ":"), allow_nan=False, default=lambda array: array.tolist())


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _axis(axis: Axis) -> dict[str, Any]:
    low, high, ticks = axis.low, axis.high, axis.ticks
    if axis.log:
        low, high = math.log10(low), math.log10(high)
        ticks = ticks and {math.log10(at): label for at, label in ticks.items() if at > 0}
    return {
        "low": low,
        "high": high,
        "title": axis.title,
        "log": axis.log,
        "ticks": None if ticks is None else list(ticks.items()),
    }


def _usual_stops(slider: Slider) -> list[float]:
    low, high = slider.get_soft_bounds()
    if slider.log:
        return log_stops(low, high, zero=slider.bounds[0] == 0)  # type: ignore[index]
    return even_stops(low, high, slider.step)


def scene(lesson: Lesson) -> dict[str, Any]:
    """The scene of a lesson's preset. Its own values, its landmarks and its steps are all exact stops."""
    at_preset, given = lesson.at_preset(), lesson.cached_scene()
    marked = landmarks(at_preset.frame())
    steps = [step for step in [*lesson.script.steps, *lesson.script.article] if step.preset == lesson.preset]
    stops = {}
    for name, control in at_preset.controls.items():
        if isinstance(control, Slider) and not isinstance(control, Draw):
            exact = [getattr(at_preset, name), *marked.get(name, {}).values()]
            exact += [step.set[name] for step in steps if name in step.set]
            exact += [value for step in steps for value in step.vary.get(name, ())]
            stops[name] = sorted({*(given.stops.get(name) or _usual_stops(control)), *exact})
    panes = {
        name: {"x": _axis(pane.x), "y": _axis(pane.y), "aspect": pane.aspect}
        for name, pane in given.panes.items()
    }
    body = {"panes": panes, "stops": stops, "usual": lesson.preset_values(lesson.preset)}
    return body | {"key": f"{lesson.slug}/{lesson.preset}/{zlib.crc32(dumps(body).encode())}"}


def landmarks(frame: Frame) -> dict[str, dict[str, float]]:
    """Six digits are plenty for a slider, and are the same on every machine."""
    return {
        control: {
            label: tidy(float(f"{value:.6g}")) for label, value in marks.items() if math.isfinite(value)
        }
        for control, marks in frame.landmarks.items()
    }


def _column(column: Array) -> str:
    """Base64 of little-endian doubles. A long column is a middle value, a colon, and singles from that."""
    if len(column) < _MANY:
        return b64encode(column.astype("<f8").tobytes()).decode()
    finite = np.sort(column[:: len(column) // 16])
    finite = finite[np.isfinite(finite)]
    origin = float(finite[len(finite) // 2]) if len(finite) else 0.0
    return (
        f"{origin!r}:{b64encode((column - origin).clip(-_SINGLE, _SINGLE).astype('<f4').tobytes()).decode()}"
    )


def frame(frame: Frame, marks: Collection[str] | None = None) -> dict[str, Any]:
    """`marks` limits the marks to those in sight."""
    return {
        "marks": {
            name: {key: _column(column) for key, column in mark.items()}
            for name, mark in frame.marks.items()
            if marks is None or name in marks
        },
        "readouts": frame.readouts,
        "landmarks": landmarks(frame),
        "adopted": frame.adopted,
        "status": frame.status,
    }
