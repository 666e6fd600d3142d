"""One set of points and one λ, seen four ways."""

import numpy as np

from lsqlab.core import LineFit, filter_factors
from lsqlab.viz.lessons.kit.frame import Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.shapes import decades, strokes, xy
from lsqlab.viz.lessons.kit.text import fixed, short
from lsqlab.viz.lessons.shared.line_map import MappedLineLesson
from lsqlab.viz.lessons.shared.lines import EQUAL, attempt, draw_line, misses
from lsqlab.viz.lessons.shared.ridge_line import Line


class Model(MappedLineLesson):
    def scene(self) -> Scene:
        problem, fit = self.problem(), self.fit_pane()
        sigma, plane = np.sqrt(problem.sxx or 1.0), self.plane(problem.sample, margin=0.15)
        across, up = f"spread in {self.titles()[0]}", "share of slope kept"
        if self.penalise_intercept:
            across, up = "strength of evidence", "share kept"
        panes = {
            "fit": fit if self.penalise_intercept else plane,
            "cost": self.map_pane(fit),
            "filter": Pane(
                Axis(sigma / 50, sigma * 50, across, log=True),
                Axis(-0.1, 1.3, up, ticks={0: "none", 0.5: "half", 1: "all"}),
            ),
            "tls": plane,
        }
        return Scene(panes, self.stops())

    def fill(self, frame: Frame) -> None:
        line, plain = self.draw_fit(frame)
        if line:
            self.draw_map(frame, line, plain)
            self._filter(frame)
        sample, fit = self.problem().sample, self.orthogonal()
        if found := draw_line(frame, "tls", self.cached_scene().panes["tls"], fit):
            frame.marks["perpendiculars"] = misses(sample, found, EQUAL)
            self._as_ridge(frame, found, plain)
        else:
            frame.status = frame.status or str(fit)

    def _as_ridge(self, frame: Frame, total: LineFit, plain: Line | None) -> None:
        """Total least squares on the map, and the λ below zero at which ridge's formula gives its slope."""
        frame.readouts["as_ridge"] = ""
        if not (total.slope and plain):
            return
        origin = self.origin(self.cached_scene().panes["fit"].x)
        frame.marks["tls_place"] = xy(
            Line(total.point[0], total.point[1], total.slope).at(origin), total.slope
        )
        if not self.penalise_intercept:
            lam = frame.readouts["tls_lam"] = short(self.problem().sxx * (plain.slope / total.slope - 1), 2)
            frame.readouts["as_ridge"] = f",\nas if λ were {lam}"

    @kept("points", "noise", "draw")
    def orthogonal(self) -> LineFit | str:
        return attempt(self.problem().sample, self.weighted(self.problem().sample, EQUAL))

    def _filter(self, frame: Frame) -> None:
        axis = self.cached_scene().panes["filter"].x
        sweep = np.geomspace(axis.low, axis.high, 60)
        both = np.linalg.svd(self.problem().rows(0.0, 0.0, True), compute_uv=False)[::-1]
        own = both if self.penalise_intercept else np.sqrt([self.problem().sxx])
        places, shares = decades(own, axis.low / 10), filter_factors(own, self.lam)
        curve = frame.marks["filter"] = xy(decades(sweep), filter_factors(sweep, self.lam))
        frame.marks["kept"] = xy(np.append(curve["x"], curve["x"][[-1, 0]]), np.append(curve["y"], [0, 0]))
        frame.marks["stems"] = strokes([places, places], [0, shares])
        frame.marks["sigma"] = xy(places, shares)
        frame.readouts["phi"] = fixed(shares[0], 3)

    def working(self) -> tuple[list[str], dict[str, str]]:
        lines, prints = super().working()
        if self.penalise_intercept:
            lines.append("sigma = np.linalg.svd(np.sqrt(w)[:, None] * A, compute_uv=False)[-1:]")
        else:
            lines.append("sigma = np.sqrt([w @ (x - np.average(x, weights=w)) ** 2])")
        errors = ", sigma_x=error, sigma_y=error"
        lines.append(
            "error = 1 / np.sqrt(np.maximum(w, 1e-14 * w.max()))  # a weight of 0 has next to no say"
        )
        return lines, prints | {
            "phi": "filter_factors(sigma, lam)[0]",
            "tls_slope": f"tls_line(x, y{errors}).slope",
        }
