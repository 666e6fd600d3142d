"""Save CSV and Copy as Python for a line through points with stated errors, and perhaps weights."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lsqlab.core import line_corrections
from lsqlab.viz.lessons.kit import saving
from lsqlab.viz.lessons.kit.frame import Array
from lsqlab.viz.lessons.kit.sample import PointsLesson, Sample
from lsqlab.viz.lessons.shared.lines import Errors, attempt


def _has_weights(lesson: PointsLesson) -> bool:
    return lesson.own_data is not None and lesson.own_data.weights is not None


def columns(lesson: PointsLesson, sample: Sample, stated: Errors) -> list[tuple[str, Array]]:
    """The points, and whatever differs from one to the next: weights, stated errors and errors in use."""
    own = [(name, value) for name, value in stated.items() if np.ndim(value)]
    if _has_weights(lesson):
        used = lesson.weighted(sample, stated)
        own += [("weight", lesson.weights(sample))]
        own += [(f"{name} / √weight", used[name]) for name in ("sigma_x", "sigma_y") if np.any(used[name])]
    return [*zip(lesson.names(), (sample.x, sample.y), strict=True), *own]


def fitted_columns(lesson: PointsLesson, sample: Sample, stated: Errors) -> dict[str, Array]:
    """The same, and each point's place on the best line."""
    errors = lesson.weighted(sample, stated)
    fit, places = attempt(sample, errors), []
    if not isinstance(fit, str):
        dx, dy = line_corrections(sample.x, sample.y, fit.normal, fit.point, **errors)
        places = [("fitted x", sample.x + dx), ("fitted y", sample.y + dy)]
    return saving.named(*columns(lesson, sample, stated), *places)


def python(
    lesson: PointsLesson,
    sample: Sample,
    given: Mapping[str, Any],
    lines: Sequence[str],
    prints: Mapping[str, str],
) -> str:
    """`given` holds the stated errors. `lines` may use `root` (√weight) and the errors `sx` and `sy`."""
    points, root = {"x": sample.x, "y": sample.y}, "1.0"
    if _has_weights(lesson):
        points["w"], root = lesson.weights(sample), "np.sqrt(np.maximum(w, 1e-14 * w.max()))"
    start = [f"root = {root}  # the square root of each weight", "sx, sy = sigma_x / root, sigma_y / root"]
    return saving.python(lesson, points | dict(given), [*start, *lines], prints)
