"""The map of all lines: a ridge line's cost over intercept and slope."""

from collections.abc import Sequence

import numpy as np

from lsqlab.core import ridge_path
from lsqlab.viz.lessons.kit.frame import Axis, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.shapes import bands, straight, xy
from lsqlab.viz.lessons.shared.ridge_line import Line, Problem, RidgeLineLesson

HEIGHTS = np.linspace(0.1, 1, 10) / 3.2  # root mean square misses, as shares of the plot's height


class MappedLineLesson(RidgeLineLesson):
    """Its scene has the panes `fit` and `cost`."""

    def origin(self, x: Axis) -> float:
        """Where the line's height is read. Far from the data, the valley would be too thin to see."""
        return 0.0 if abs(x.middle) < 3 * x.span else float(f"{x.low:.15g}")

    def map_pane(self, fit: Pane, others: Sequence[Line] = ()) -> Pane:
        """Axes round the least-squares line, the line that a huge λ gives, and any others."""
        problem, origin = self.problem(), self.origin(fit.x)
        plain = self.solve(0) or Line(problem.x_mean, problem.y_mean, 0.0)
        reach = max(abs(plain.slope), 0.3 * fit.y.span / fit.x.span)
        heights = [plain.at(origin), problem.y_mean, problem.y_mean - 0.3 * fit.y.span]
        heights += [0.0] * self.penalise_intercept + [line.at(origin) for line in others]
        title = "intercept" if origin == 0 else "height at the left edge"
        slopes = [0, np.sign(plain.slope or 1) * reach, *(line.slope for line in others)]
        margin = 0.4 if others else 0.9
        across = Axis.around(heights, title, 0.4 if self.penalise_intercept else margin)
        return Pane(across, Axis.around(slopes, "slope", margin))

    def draw_map(self, frame: Frame, line: Line, plain: Line | None) -> None:
        """The cost above its own minimum, so that the shade of a height does not change with λ."""
        problem, panes, both = self.problem(), self.cached_scene().panes, self.penalise_intercept
        cost, origin = panes["cost"], self.origin(panes["fit"].x)
        best = (line.at(origin), line.slope)
        heights = HEIGHTS * (panes["fit"].y.span * np.sqrt(problem.total))
        frame.marks["contours"] = bands(cost, best, problem.rows(origin, self.lam, both), heights)
        frame.marks["minimum"] = xy(*best)
        frame.marks |= self.memoize(
            "landmarks", (problem, both), lambda: _landmarks(problem, cost, origin, both, plain)
        )


def _landmarks(
    problem: Problem, cost: Pane, origin: float, both: bool, plain: Line | None
) -> dict[str, Mark]:
    """What λ does not move: where least squares is, where the penalty is zero, and the way between them."""
    marks = {"plain_minimum": xy(plain.at(origin), plain.slope)} if plain else {}
    if both:
        lams = (problem.sxx or 1.0) * np.geomspace(1e-4, 1e4, 50)
        intercepts, slopes = ridge_path(problem.matrix(both), problem.sample.y, lams, weights=problem.w).x.T
        return marks | {"free_point": xy(0, 0), "path": xy(intercepts + origin * slopes, slopes)}
    if plain:  # every line on the way goes through the centroid, so the way is straight
        marks["path"] = xy([plain.at(origin), problem.y_mean], [plain.slope, 0])
    return marks | {"free_lines": straight(cost, (cost.x.middle, 0), (1, 0))}
