"""One set of points and one λ, seen four ways."""

import numpy as np

from lsqlab.core import LineFit, filter_factors
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.shapes import contours, decades, xy
from lsqlab.viz.lessons.kit.text import fixed
from lsqlab.viz.lessons.shared.lines import EQUAL, attempt, draw_line, misses
from lsqlab.viz.lessons.shared.ridge_line import Line, RidgeLineLesson

HEIGHTS = np.array([0.15, 0.35, 0.6, 0.95, 1.4])


class Model(RidgeLineLesson):
    def origin(self, x: Axis) -> float:
        """Where the line's height is read. Far from the data, the valley would be too thin to see."""
        return 0.0 if abs(x.middle) < 3 * x.span else float(f"{x.low:.15g}")

    def scene(self) -> Scene:
        problem, fit = self.problem(), self.fit_pane()
        origin = self.origin(fit.x)
        plain = self.solve(0) or Line(problem.x_mean, problem.y_mean, 0.0)
        reach = max(abs(plain.slope), 0.3 * fit.y.span / fit.x.span)
        heights = [plain.at(origin), problem.y_mean, problem.y_mean - 0.3 * fit.y.span]
        heights += [] if self.own_data else [0.0]
        title = "intercept" if origin == 0 else "height at the left edge"
        slopes = Axis.around([0, plain.slope, np.sign(plain.slope or 1) * reach], "slope", 1.1)
        sigma = np.sqrt(problem.sxx or 1.0)
        panes = {
            "fit": fit,
            "cost": Pane(Axis.around(heights, title, 0.25), slopes, None if self.own_data else 1.0),
            "filter": Pane(
                Axis(sigma / 50, sigma * 50, "singular value σ", log=True), Axis(-0.05, 1.1, "share kept, φ")
            ),
            "tls": self.plane(problem.sample, margin=0.1 if self.own_data else 0.35),
        }
        return Scene(panes, self.stops())

    def fill(self, frame: Frame) -> None:
        line, plain = self.draw_fit(frame)
        if line:
            self._valley(frame, line, plain)
            self._filter(frame)
        sample, fit = self.problem().sample, self.orthogonal()
        if found := draw_line(frame, "tls", self.stage().panes["tls"], fit):
            frame.marks["perpendiculars"] = misses(sample, found, EQUAL)
        else:
            frame.status = frame.status or str(fit)

    @kept("points", "noise", "draw")
    def orthogonal(self) -> LineFit | str:
        return attempt(self.problem().sample, self.weighted(self.problem().sample, EQUAL))

    def _misfit_rows(self, origin: float) -> Array:
        """Two rows with the same normal equations as all the points."""
        problem = self.problem()
        return np.array(
            [np.sqrt(problem.total) * np.array([1, problem.x_mean - origin]), [0, np.sqrt(problem.sxx)]]
        )

    @kept("points", "noise", "draw", "penalise_intercept")
    def path(self) -> Mark:
        origin = self.origin(self.stage().panes["fit"].x)
        lines = self.solve_path((self.problem().sxx or 1.0) * np.geomspace(1e-4, 1e4, 50))
        return xy([line.at(origin) for line in lines], [line.slope for line in lines])

    def _valley(self, frame: Frame, line: Line, plain: Line | None) -> None:
        fit, cost = self.stage().panes["fit"], self.stage().panes["cost"]
        origin = self.origin(fit.x)
        springs = np.sqrt(self.lam) * np.array([[0, 1], np.array([1, -origin]) * self.penalise_intercept])
        best = (line.at(origin), line.slope)
        heights = HEIGHTS * fit.y.span / 4 * np.sqrt(self.problem().total)
        stacked = np.vstack([self._misfit_rows(origin), springs])
        frame.marks["contours"] = contours(cost, best, stacked, heights)
        if self.lam > 0:
            frame.marks["penalty"] = contours(cost, (0, 0), springs, heights[:2])
        frame.marks["minimum"], frame.marks["path"] = xy(*best), self.path()
        if plain:
            frame.marks["plain_minimum"] = xy(plain.at(origin), plain.slope)

    def _filter(self, frame: Frame) -> None:
        axis = self.stage().panes["filter"].x
        sweep = np.geomspace(axis.low, axis.high, 60)
        both = np.linalg.svd(self._misfit_rows(0.0), compute_uv=False)[::-1]
        own = both if self.penalise_intercept else np.sqrt([self.problem().sxx])
        kept_shares = filter_factors(own, self.lam)
        frame.marks["filter"] = xy(decades(sweep), filter_factors(sweep, self.lam))
        frame.marks["sigma"] = xy(decades(own, axis.low / 10), kept_shares)
        frame.readouts["phi"] = fixed(kept_shares[0], 3)
