"""The map of all lines: a ridge line's cost over intercept and slope."""

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.shapes import bands, xy
from lsqlab.viz.lessons.shared.ridge_line import Line, RidgeLineLesson

HEIGHTS = np.linspace(0.1, 1, 10)


class MappedLineLesson(RidgeLineLesson):
    """Its scene has the panes `fit` and `cost`."""

    def origin(self, x: Axis) -> float:
        """Where the line's height is read. Far from the data, the valley would be too thin to see."""
        return 0.0 if abs(x.middle) < 3 * x.span else float(f"{x.low:.15g}")

    def map_pane(self, fit: Pane) -> Pane:
        """Axes round the least-squares line and the line that a huge λ gives."""
        problem, origin = self.problem(), self.origin(fit.x)
        plain = self.solve(0) or Line(problem.x_mean, problem.y_mean, 0.0)
        reach = max(abs(plain.slope), 0.3 * fit.y.span / fit.x.span)
        heights = [plain.at(origin), problem.y_mean, problem.y_mean - 0.3 * fit.y.span]
        heights += [0.0] * self.penalise_intercept
        title = "intercept" if origin == 0 else "height at the left edge"
        slopes = Axis.around([0, plain.slope, np.sign(plain.slope or 1) * reach], "slope", 0.9)
        return Pane(Axis.around(heights, title, 0.4 if self.penalise_intercept else 0.9), slopes)

    def misfit_rows(self, origin: float) -> Array:
        """Two rows with the same normal equations as all the points."""
        problem = self.problem()
        root = np.sqrt(problem.total)
        return np.array([[root, root * (problem.x_mean - origin)], [0, np.sqrt(problem.sxx)]])

    def stacked_rows(self, origin: float, lam: float) -> Array:
        """Those two rows, and under them the two of the penalty."""
        both = self.penalise_intercept
        return np.vstack(
            [self.misfit_rows(origin), np.sqrt(lam) * np.array([[0, 1], [both, -origin * both]])]
        )

    def _path(self, origin: float) -> Mark:
        lines = self.solve_path((self.problem().sxx or 1.0) * np.geomspace(1e-4, 1e4, 50))
        return xy([line.at(origin) for line in lines], [line.slope for line in lines])

    def draw_map(self, frame: Frame, line: Line, plain: Line | None) -> None:
        """The cost above its own minimum, so that the shade of a height does not change with λ."""
        problem, fit, cost = self.problem(), self.stage().panes["fit"], self.stage().panes["cost"]
        origin = self.origin(fit.x)
        best = (line.at(origin), line.slope)
        heights = HEIGHTS * fit.y.span / 3.2 * np.sqrt(problem.total)
        frame.marks["contours"] = bands(cost, best, self.stacked_rows(origin, self.lam), heights)
        frame.marks["minimum"] = xy(*best)
        frame.marks["path"] = self.recall(
            "path", (problem, self.penalise_intercept, origin), lambda: self._path(origin)
        )
        if self.penalise_intercept:
            frame.marks["free_point"] = xy(0, 0)
        else:
            frame.marks["free_lines"] = xy(cost.x.middle + cost.x.span * np.array([-6, 6]), 0)
        if plain:
            frame.marks["plain_minimum"] = xy(plain.at(origin), plain.slope)
