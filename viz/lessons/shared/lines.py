"""Fitted lines that may point any way, and the moves that put points on them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.core import LineFit, NoAnswer, line_corrections, tls_line
from lsqlab.core.pooling import pool
from lsqlab.core.profile import Errors as Ellipses
from lsqlab.viz.lessons.kit.frame import Array, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.sample import TOO_FEW, Sample
from lsqlab.viz.lessons.kit.saving import named, snippet
from lsqlab.viz.lessons.kit.shapes import straight, strokes
from lsqlab.viz.lessons.kit.text import fixed

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

Errors = dict[str, Any]
"""Keyword arguments of `tls_line`."""

Y_ONLY: Errors = {"sigma_x": 0.0, "sigma_y": 1.0}
X_ONLY: Errors = {"sigma_x": 1.0, "sigma_y": 0.0}
EQUAL: Errors = {"sigma_x": 1.0, "sigma_y": 1.0}

EXACT = "A point whose σx and σy are both 0 may not move at all. Raise one of them."
DIAGONAL = tuple((step, step) for step in np.linspace(-3, 3, 40).round(3).tolist())
"""Forty true points on y = x."""


def has_errors(data: "Dataset") -> bool:
    return data.sigma_x is not None or data.sigma_y is not None


def attempt(sample: Sample, errors: Errors) -> LineFit | str:
    """The best line for these errors, or a sentence that says why there is none."""
    if len(sample.x) < 2:
        return TOO_FEW
    if not np.any(errors["sigma_x"]) and sample.x.min() == sample.x.max():
        return "All the points share one x, so least squares has no slope to give."
    if not np.all(errors["sigma_x"] + errors["sigma_y"]):
        return EXACT
    try:
        return tls_line(sample.x, sample.y, **errors)
    except NoAnswer as reason:
        return str(reason)


def outline(sample: Sample, errors: Errors) -> tuple[Array, Array, Errors]:
    """Points to draw a cost curve from. A large cloud with its own errors is pooled, for speed."""
    own = any(map(np.ndim, errors.values()))
    ellipses = Ellipses(errors["sigma_x"], errors["sigma_y"], errors.get("rho", 0.0), not own)
    if own and (small := pool(sample.x, sample.y, ellipses)):
        return small.x, small.y, dict(zip(("sigma_x", "sigma_y", "rho"), small.errors[:3], strict=True))
    return sample.x, sample.y, errors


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


def misses(sample: Sample, fit: LineFit, errors: Errors) -> Mark:
    x, y = sample.x[sample.shown], sample.y[sample.shown]
    dx, dy = moves(sample, fit.normal, fit.point, errors)
    return strokes([x, x + dx], [y, y + dy])


def _variables(sample: Sample, errors: Errors) -> dict[str, Array]:
    return {"x": sample.x, "y": sample.y} | {name: value for name, value in errors.items() if np.ndim(value)}


def line_columns(names: tuple[str, str], sample: Sample, errors: Errors) -> dict[str, Array]:
    """The points, their own errors if they have any, and their places on the line."""
    fit = attempt(sample, errors)
    dx = dy = np.full(len(sample.x), np.nan)
    if not isinstance(fit, str):
        dx, dy = line_corrections(sample.x, sample.y, fit.normal, fit.point, **errors)
    own = list(_variables(sample, errors).items())[2:]
    fitted = [("fitted x", sample.x + dx), ("fitted y", sample.y + dy)]
    return named((names[0], sample.x), (names[1], sample.y), *own, *fitted)


def line_recipe(slug: str, sample: Sample, errors: Errors, shown: str) -> str:
    arguments = "".join(f", {name}={name if np.ndim(v) else repr(float(v))}" for name, v in errors.items())
    lines = [f"fit = tls_line(x, y{arguments})", f"print({shown})"]
    return snippet(slug, "tls_line", _variables(sample, errors), *lines)
