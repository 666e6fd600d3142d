"""The map of all lines: a ridge line's cost over intercept and slope."""

from collections.abc import Sequence

import numpy as np

from lsqlab.core import ridge_path
from lsqlab.viz.kit import Axis, Frame, Lesson, Mark, Pane, bands, straight, xy
from lsqlab.viz.lessons.shared.ridge_line import Line, RidgeLine

_HEIGHTS = np.linspace(0.1, 1, 10) / 3.2  # root mean square misses, as shares of the plot's height


def origin_of(x: Axis) -> float:
    """Where the line's height is read. Far from the data, the valley would be too thin to see."""
    return 0.0 if abs(x.middle) < 3 * x.span else float(f"{x.low:.15g}")


def map_pane(problem: RidgeLine, others: Sequence[Line] = ()) -> Pane:
    """Axes round the least-squares line, the line that a huge λ gives, and any others."""
    fit, plain = problem.pane(), problem.plain or Line(problem.x_mean, problem.y_mean, 0.0)
    origin, reach = origin_of(fit.x), max(abs(plain.slope), 0.3 * fit.y.span / fit.x.span)
    heights = [plain.at(origin), problem.y_mean, problem.y_mean - 0.3 * fit.y.span]
    heights += [0.0] * problem.both + [line.at(origin) for line in others]
    title = "intercept" if origin == 0 else "height at the left edge"
    slopes = [0, np.sign(plain.slope or 1) * reach, *(line.slope for line in others)]
    margin = 0.4 if others else 0.9
    across = Axis.around(heights, title, 0.4 if problem.both else margin)
    return Pane(across, Axis.around(slopes, "slope", margin))


def draw_map(lesson: Lesson, frame: Frame, problem: RidgeLine, lam: float, line: Line) -> None:
    """The cost above its own minimum, so that the shade of a height does not change with λ."""
    fit, cost = (lesson.cached_scene().panes[name] for name in ("fit", "cost"))
    origin = origin_of(fit.x)
    best, heights = (line.at(origin), line.slope), _HEIGHTS * (fit.y.span * np.sqrt(problem.total))
    frame.marks |= {"contours": bands(cost, best, problem.rows(origin, lam), heights), "minimum": xy(*best)}
    frame.marks |= lesson.memoize("path", problem, lambda: _path(problem, cost, origin))


def _path(problem: RidgeLine, cost: Pane, origin: float) -> dict[str, Mark]:
    """What λ does not move: where least squares is, where the penalty is zero, and the way between them."""
    plain = problem.plain
    marks = {"plain_minimum": xy(plain.at(origin), plain.slope)} if plain else {}
    if problem.both:
        lams = (problem.sxx or 1.0) * np.geomspace(1e-4, 1e4, 50)
        intercepts, slopes = ridge_path(problem.matrix(), problem.sample.y, lams, weights=problem.w).x.T
        return marks | {"free_point": xy(0, 0), "path": xy(intercepts + origin * slopes, slopes)}
    if plain:  # every line on the way goes through the centroid, so the way is straight
        marks["path"] = xy([plain.at(origin), problem.y_mean], [plain.slope, 0])
    return marks | {"free_lines": straight(cost, (cost.x.middle, 0), (1, 0))}
