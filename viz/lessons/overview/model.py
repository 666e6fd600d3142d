"""One set of points and one λ, seen four ways."""

from typing import Any

import numpy as np

from lsqlab.core import LineFit, filter_factors
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Pane, Scene
from lsqlab.viz.lessons.shared.line_map import draw_map, map_pane, origin_of
from lsqlab.viz.lessons.shared.lines import EQUAL, draw_line, fit_line, misses
from lsqlab.viz.lessons.shared.points import sample_of
from lsqlab.viz.lessons.shared.ridge_line import SIX_POINTS, TITLES, Line, RidgeLine, opening_values

SEED = 11  # its first draw is a typical one


class Model(Lesson):
    points = kit.Points(SIX_POINTS, label="Point")
    draw = kit.Draw()
    lam = kit.strength(17.5, 0.1, 1e4)
    noise = kit.noise_level(0, 1, "Extra noise")
    penalise_intercept = kit.Switch(False, label="Penalise the intercept too")

    def data_values(self, data: Dataset) -> dict[str, Any]:
        return opening_values(data)

    def rows_fitted(self) -> int:
        return len(sample_of(self).x) if self.own_data else 0

    def remark(self) -> str:
        return sample_of(self).remark()

    @kit.kept("points", "noise", "draw", "penalise_intercept")
    def problem(self) -> RidgeLine:
        sample = sample_of(self).noisy(0, self.noise, SEED + self.draw)
        return RidgeLine.of(sample, sample.weights(), self.penalise_intercept)

    def scene(self) -> Scene:
        problem = self.problem()
        sigma, plane = np.sqrt(problem.sxx or 1.0), problem.sample.pane(0.15, TITLES)
        panes = {
            "fit": problem.pane() if self.penalise_intercept else plane,
            "cost": map_pane(problem),
            "filter": Pane(
                Axis(sigma / 50, sigma * 50, "singular value σ", log=True),
                Axis(-0.1, 1.3, ticks={0: "0", 0.5: "0.5", 1: "1"}),
            ),
            "tls": plane,
        }
        return Scene(panes, problem.stops())

    def fill(self, frame: Frame) -> None:
        problem, panes = self.problem(), self.cached_scene().panes
        if line := problem.draw(frame, panes["fit"], self.lam):
            draw_map(self, frame, problem, self.lam, line)
            self._filter(frame)
        fit = self.orthogonal()
        if found := draw_line(frame, "tls", panes["tls"], fit):
            frame.marks["perpendiculars"] = misses(problem.sample, found, EQUAL)
            self._as_ridge(frame, found, problem.plain if line else None)
        else:
            frame.status = frame.status or str(fit)

    def _as_ridge(self, frame: Frame, total: LineFit, plain: Line | None) -> None:
        """Total least squares on the map, and the λ below zero at which ridge's formula gives its slope."""
        if total.slope is not None:
            frame.readouts["tls_slope_short"] = self.problem().short(total.slope, 1)
        if not (total.slope and plain):
            return
        origin = origin_of(self.cached_scene().panes["fit"].x)
        frame.marks["tls_place"] = kit.xy(
            Line(total.point[0], total.point[1], total.slope).at(origin), total.slope
        )
        if not self.penalise_intercept:
            frame.readouts["tls_lam"] = kit.short(self.problem().sxx * (plain.slope / total.slope - 1), 2)

    @kit.kept("points", "noise", "draw")
    def orthogonal(self) -> LineFit | str:
        return fit_line(self.problem().sample, self.problem().sample.weighted(EQUAL))

    def _filter(self, frame: Frame) -> None:
        axis = self.cached_scene().panes["filter"].x
        sweep = np.geomspace(axis.low, axis.high, 60)
        both = np.linalg.svd(self.problem().rows(0.0, 0.0), compute_uv=False)[::-1]
        own = both if self.penalise_intercept else np.sqrt([self.problem().sxx])
        places, shares = np.where(own > 0, own, axis.low / 10), filter_factors(own, self.lam)
        curve = frame.marks["filter"] = kit.xy(sweep, filter_factors(sweep, self.lam))
        frame.marks["kept"] = kit.xy(
            np.append(curve["x"], curve["x"][[-1, 0]]), np.append(curve["y"], [0, 0])
        )
        frame.marks["stems"] = kit.strokes([places, places], [0, shares])
        frame.marks["sigma"] = kit.xy(places, shares)
        frame.readouts |= {"phi": kit.fixed(shares[0], 3), "phi_short": kit.short(shares[0], 3)}

    def columns(self) -> dict[str, Array]:
        return self.problem().columns(self.lam)

    def recipe(self) -> str:
        lines = [
            "sigma = np.linalg.svd(np.sqrt(w)[:, None] * A, compute_uv=False)[-1:]"
            if self.penalise_intercept
            else "sigma = np.sqrt([w @ (x - np.average(x, weights=w)) ** 2])",
            "error = 1 / np.sqrt(np.maximum(w, 1e-14 * w.max()))  # a weight of 0 has next to no say",
        ]
        prints = {
            "phi": "filter_factors(sigma, lam)[0]",
            "tls_slope": "tls_line(x, y, sigma_x=error, sigma_y=error).slope",
        }
        return self.problem().recipe(self, self.lam, lines, prints)
