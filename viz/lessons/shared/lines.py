"""Fitted lines that may point any way, and the moves that put points on them."""

from dataclasses import replace
from typing import Any

import numpy as np

from lsqlab.core import LineFit, NoAnswer, line_corrections, tls_line
from lsqlab.viz.kit import Array, Dataset, Frame, Mark, Pane, fixed, straight, strokes
from lsqlab.viz.lessons.shared.points import TOO_FEW, Sample

Errors = dict[str, Any]
"""Keyword arguments of `tls_line`."""

Y_ONLY: Errors = {"sigma_x": 0.0, "sigma_y": 1.0}
X_ONLY: Errors = {"sigma_x": 1.0, "sigma_y": 0.0}
EQUAL: Errors = {"sigma_x": 1.0, "sigma_y": 1.0}

EXACT = (
    "With no noise in the input and none in the output, a point may not move at all. Raise one of the two."
)
NO_BEST = "No line is best for these points. Spread them along a line, or change the noise."
DIAGONAL = tuple((step, step) for step in np.linspace(-3, 3, 40).round(3).tolist())
"""Forty true points on y = x."""
_MOST_TERMS = 600_000
_ROUNDING = 4 * np.finfo(float).eps


def has_errors(data: Dataset) -> bool:
    return data.sigma_x is not None or data.sigma_y is not None


def fit_line(sample: Sample, errors: Errors) -> LineFit | str:
    """The best line for these errors, with no cost if it is exact; or a sentence on why there is none."""
    if len(sample.x) < 2:
        return TOO_FEW
    if not np.all(errors["sigma_x"] + errors["sigma_y"]):
        return EXACT
    if not np.any(errors["sigma_x"]) and sample.x.min() == sample.x.max():
        return "All the points share one input, so least squares has no slope to give."
    try:
        fit = tls_line(sample.x, sample.y, **errors)
    except NoAnswer as reason:
        return NO_BEST if reason.reason == "not_unique" else str(reason)
    p, q = np.abs(fit.normal)
    across = np.abs((sample.x - fit.point[0]) * fit.normal[0] + (sample.y - fit.point[1]) * fit.normal[1])
    exact = across.max() <= _ROUNDING * (p * np.abs(sample.x).max() + q * np.abs(sample.y).max())
    return replace(fit, chi2=0.0) if exact else fit


def curve_places(errors: Errors, low: float, high: float) -> Array:
    """Where to evaluate a cost curve. If points have their own errors, each place is a pass over them all.

    The count is even, which leaves out the level line: sideways misses can never reach it.
    """
    terms = max(getattr(value, "size", 1) for value in errors.values())
    last = 2 * min(max(_MOST_TERMS // (2 * terms), 8), 50) - 1
    return low + (high - low) / last * np.arange(last + 1)


def moves(sample: Sample, normal: Array, point: Array, errors: Errors) -> tuple[Array, Array]:
    """Each drawn point's cheapest way onto a line."""
    drawn = {name: value[sample.shown] if np.ndim(value) else value for name, value in errors.items()}
    dx, dy = line_corrections(sample.x[sample.shown], sample.y[sample.shown], normal, point, **drawn)
    return dx, dy


def direction(fit: LineFit) -> Array:
    return np.array([fit.normal[1], -fit.normal[0]])


def draw_line(frame: Frame, name: str, pane: Pane, fit: LineFit | str) -> LineFit | None:
    """Adds the mark `name` and the readout `name_slope`, if there is a line."""
    if isinstance(fit, str):
        return None
    frame.marks[name] = straight(pane, fit.point, direction(fit))
    slope = "vertical" if fit.slope is None else fixed(fit.slope, 4, pane.y.span / pane.x.span)
    frame.readouts[f"{name}_slope"] = slope
    return fit


def wedge(first: Mark, second: Mark) -> Mark:
    """The area between two straight lines that run the same way."""
    return {axis: np.concatenate([first[axis], second[axis][::-1]]) for axis in "xy"}


def misses(sample: Sample, fit: LineFit, errors: Errors) -> Mark:
    x, y = sample.x[sample.shown], sample.y[sample.shown]
    dx, dy = moves(sample, fit.normal, fit.point, errors)
    return strokes([x, x + dx], [y, y + dy])
