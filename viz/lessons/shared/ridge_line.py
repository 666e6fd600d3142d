"""A ridge line through points: the problem of `overview` and `line`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz.lessons.kit.controls import HUGE, Points, Slider, Switch, noise_level
from lsqlab.viz.lessons.kit.frame import Array, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import TOO_FEW, NoisyPointsLesson, Sample
from lsqlab.viz.lessons.kit.saving import named, python
from lsqlab.viz.lessons.kit.shapes import straight, strokes
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

SIX_POINTS = ((1, 2), (2, 4.5), (3, 2), (4, 6), (5, 3.5), (6, 6))
UPRIGHT = "All the points share one x, so every slope fits equally well. Move one sideways, or raise λ."
WEIGHTLESS = "Every point has a weight of 0, so there is nothing to fit. Give two of them some weight."
ONE_WEIGHTED = (
    "Only one point has a weight above 0, and every line through it fits equally well. "
    "Give another some weight, or raise λ."
)
UPRIGHT_WEIGHTED = (
    "The points with a weight above 0 share one x, so every slope fits equally well. "
    "Give another some weight, or raise λ."
)


@dataclass(frozen=True)
class Line:
    """The line through (x, height). Measuring from an x among the data keeps timestamps exact."""

    x: float
    height: float
    slope: float

    def at(self, x: Any) -> Any:
        return self.height + self.slope * (x - self.x)

    @property
    def intercept(self) -> float:
        return self.at(0.0)


@dataclass(frozen=True, eq=False)
class Problem:
    """Weighted points with their centroid, and the sums of squares about it. `sxx` is the one σ²."""

    sample: Sample
    w: Array
    total: float
    x_mean: float
    y_mean: float
    sxx: float
    syy: float

    @classmethod
    def of(cls, sample: Sample, w: Array) -> "Problem":
        total = w.sum()
        x_mean, y_mean = w @ sample.x / total, w @ sample.y / total
        dx, dy = sample.x - x_mean, sample.y - y_mean
        return cls(sample, w, total, x_mean, y_mean, w @ dx**2, w @ dy**2)

    @cached_property
    def drawn(self) -> tuple[Array, Array]:
        return self.sample.spread(self.sample.x), self.sample.spread(self.sample.y)

    def matrix(self, ones: bool) -> Array:
        """The column of x, after a column of ones if the intercept is to be an unknown like any other."""
        x = self.sample.x
        return np.column_stack([np.ones(len(x)), x]) if ones else x[:, None]

    def rows(self, origin: float, lam: float, both: bool) -> Array:
        """Two rows that stand for all the points, then the penalty's, in height at `origin` and slope."""
        root, pull = np.sqrt(self.total), np.sqrt(lam)
        data = [[root, root * (self.x_mean - origin)], [0, np.sqrt(self.sxx)]]
        return np.array([*data, [0, pull], [pull * both, -pull * both * origin]])

    def residuals(self, line: Line) -> Mark:
        x, y = self.drawn
        return strokes([x, x], [y, line.at(x)])

    def misfit(self, line: Line) -> float:
        return float(self.w @ (self.sample.y - line.at(self.sample.x)) ** 2)

    def lack(self) -> str:
        """Why there is nothing to fit, if that is so."""
        if len(self.w) < 2:
            return TOO_FEW
        return "" if self.total > 0 else WEIGHTLESS

    def ambiguity(self) -> str:
        """Why many lines fit equally well, given that they do."""
        if np.ptp(self.sample.x) == 0 or self.w.all():
            return UPRIGHT
        return ONE_WEIGHTED if np.count_nonzero(self.w) == 1 else UPRIGHT_WEIGHTED


class RidgeLineLesson(NoisyPointsLesson):
    lam = Slider(
        17.5,
        bounds=(0, HUGE),
        softbounds=(0.1, 1e4),
        log=True,
        label="Price λ",
        doc="of a steep line",
    )
    noise = noise_level(0, 1, "Extra noise")
    penalise_intercept = Switch(False, label="Penalise the intercept too")
    points = Points(SIX_POINTS, label="Point")

    seed = 11

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        x, w = data.x[:, 0], data.weights
        sxx = np.average((x - np.average(x, weights=w)) ** 2, weights=w) * (len(x) if w is None else w.sum())
        return super().data_values(data) | {"lam": float(f"{sxx / 4:.1e}")}

    @kept("points")
    def point_weights(self) -> Array:
        return self.weights(self.sample())

    @kept("points", "noise", "draw")
    def problem(self) -> Problem:
        return Problem.of(self.noisy(0, self.noise), self.point_weights())

    def solve(self, lam: float) -> Line | None:
        """The best line at this λ, or None where there are many."""
        problem, both = self.problem(), self.penalise_intercept
        fit = ridge(problem.matrix(both), problem.sample.y, lam, weights=problem.w, intercept=not both)
        if not fit.unique:
            return None
        return Line(0.0, fit.x[0], fit.x[1]) if both else Line(problem.x_mean, problem.y_mean, fit.x[0])

    def penalty(self, line: Line) -> float:
        return self.lam * (line.slope**2 + self.penalise_intercept * line.intercept**2)

    def noise_stops(self) -> list[float]:
        problem = self.problem()
        return even_stops(0, (np.sqrt(problem.syy / problem.total) or 1.0) if self.own_data else 1)

    def stops(self) -> dict[str, list[float]]:
        sxx = self.problem().sxx or 1.0
        return {"lam": log_stops(sxx / 500, sxx * 600, most=45), "noise": self.noise_stops()}

    def titles(self) -> tuple[str, str]:
        return self.names() if self.own_data else ("dose", "growth")

    def fit_pane(self) -> Pane:
        """Built-in points are shown with x = 0, where the intercept can be read."""
        sample = self.problem().sample
        pane = self.plane(sample, margin=0.1 if self.own_data else 0.4)
        if self.own_data:
            return pane
        y = replace(pane.y, low=-0.5) if self.penalise_intercept else pane.y
        return Pane(replace(pane.x, low=-0.4, high=sample.x.max() + 1), y)

    def _points(self, problem: Problem) -> Mark:
        """Dots whose areas are their weights."""
        (x, y), w = problem.drawn, problem.w
        full_size = 13 if len(w) <= 60 else 6
        relative = problem.sample.spread(w) / (problem.total / len(w) if self.own_data and len(w) else 1.0)
        return {"x": x, "y": y, "size": full_size * np.sqrt(relative).clip(0.3, 2.5)}

    def draw_fit(self, frame: Frame) -> tuple[Line | None, Line | None]:
        """The points, the ridge line with its residuals, and the λ = 0 ghost. Returns the two lines."""
        problem, pane = self.problem(), self.cached_scene().panes["fit"]
        frame.marks["points"] = self.memoize("points", problem, lambda: self._points(problem))
        frame.status = problem.lack()
        if frame.status:
            return None, None
        line = self.solve(self.lam)
        plain = self.memoize("plain", (problem, self.penalise_intercept), lambda: self.solve(0))
        for name, each in (("ridge", line), ("plain", plain)):
            if each:
                frame.marks[name] = straight(pane, (pane.x.middle, each.at(pane.x.middle)), (1, each.slope))
        frame.landmarks["lam"] = {"0": 0} | ({} if self.penalise_intercept else {"slope halved": problem.sxx})
        frame.readouts["sigma2"] = digits(problem.sxx)
        if line is None:
            frame.status = problem.ambiguity()
            return None, None
        frame.marks["residuals"] = problem.residuals(line)
        steepness = pane.y.span / pane.x.span
        frame.readouts |= {
            "slope": fixed(line.slope, 4, steepness),
            "intercept": fixed(line.intercept, 4, pane.y.span),
            "ols_slope": fixed(plain.slope if plain else None, 4, steepness),
        }
        return line, plain

    def columns(self) -> dict[str, Array]:
        problem, (x_name, y_name) = self.problem(), self.names()
        x, y, line = problem.sample.x, problem.sample.y, None if problem.lack() else self.solve(self.lam)
        fitted = line.at(x) if line else np.full(len(x), np.nan)
        return named(
            (x_name, x), (y_name, y), ("weight", problem.w), ("fit", fitted), ("residual", y - fitted)
        )

    def working(self) -> tuple[list[str], dict[str, str]]:
        """The lines of the copied script, and an expression for each readout that it prints."""
        if self.penalise_intercept:
            lines = [
                "A = np.column_stack([np.ones(len(x)), x])",
                "intercept, slope = ridge(A, y, lam, weights=w).x",
            ]
        else:
            lines = [
                "fit = ridge(x[:, None], y, lam, weights=w, intercept=True)",
                "intercept, slope = fit.intercept, fit.x[0]",
            ]
        plain = "ridge(x[:, None], y, 0, weights=w, intercept=True).x[0]"
        return lines, {"slope": "slope", "intercept": "intercept", "ols_slope": plain}

    def recipe(self) -> str:
        problem = self.problem()
        given = {"x": problem.sample.x, "y": problem.sample.y, "w": problem.w, "lam": self.lam}
        lines, prints = self.working()
        return python(self, given, [] if problem.lack() else lines, prints)
