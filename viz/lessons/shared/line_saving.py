"""Save CSV and Copy as Python for a line through points with stated errors, and perhaps weights."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lsqlab.core import line_corrections
from lsqlab.viz.kit import Array, Lesson, named_columns, python_script
from lsqlab.viz.lessons.shared.lines import Errors, fit_line
from lsqlab.viz.lessons.shared.points import Sample


def columns(sample: Sample, stated: Errors) -> list[tuple[str, Array]]:
    """The points, and whatever differs from one to the next: weights, stated errors and errors in use."""
    own = [(name, value) for name, value in stated.items() if np.ndim(value)]
    if sample.has_weights:
        used = sample.weighted(stated)
        own += [("weight", sample.weights())]
        own += [(f"{name} / √weight", used[name]) for name in ("sigma_x", "sigma_y") if np.any(used[name])]
    return [*zip(sample.names(), (sample.x, sample.y), strict=True), *own]


def fitted_columns(sample: Sample, stated: Errors) -> dict[str, Array]:
    """The same, and each point's place on the best line."""
    errors = sample.weighted(stated)
    fit, places = fit_line(sample, errors), []
    if not isinstance(fit, str):
        dx, dy = line_corrections(sample.x, sample.y, fit.normal, fit.point, **errors)
        places = [("fitted x", sample.x + dx), ("fitted y", sample.y + dy)]
    return named_columns(*columns(sample, stated), *places)


def python(
    lesson: Lesson, sample: Sample, given: Mapping[str, Any], lines: Sequence[str], prints: Mapping[str, str]
) -> str:
    """`given` holds the stated errors. `lines` may use `root` (√weight) and the errors `sx` and `sy`."""
    points, root = {"x": sample.x, "y": sample.y}, "1.0"
    if sample.has_weights:
        points["w"], root = sample.weights(), "np.sqrt(np.maximum(w, 1e-14 * w.max()))"
    start = [f"root = {root}  # the square root of each weight", "sx, sy = sigma_x / root, sigma_y / root"]
    return python_script(lesson, points | dict(given), [*start, *lines], prints)
