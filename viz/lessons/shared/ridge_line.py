"""A ridge line through points: the problem of `overview` and `line`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Dataset, Frame, Lesson, Mark, Pane
from lsqlab.viz.lessons.shared.points import TOO_FEW, Sample, points_from

SIX_POINTS = ((1, 2), (2, 4.5), (3, 2), (4, 6), (5, 3.5), (6, 6))
TITLES = ("dose", "growth")
UPRIGHT = "All the points share one input, so every slope fits equally well. Move one sideways, or raise λ."
WEIGHTLESS = "Every point has a weight of 0, so there is nothing to fit. Give two of them some weight."
ONE_WEIGHTED = (
    "Only one point has a weight above 0, and every line through it fits equally well. "
    "Give another some weight, or raise λ."
)
UPRIGHT_WEIGHTED = (
    "The points with a weight above 0 share one input, so every slope fits equally well. "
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
class RidgeLine:
    """Weighted points with their centroid, and the sums of squares about it. `sxx` is the one σ².

    With `both`, the intercept is penalised as well as the slope.
    """

    sample: Sample
    w: Array
    both: bool
    total: float
    x_mean: float
    y_mean: float
    sxx: float
    syy: float

    @classmethod
    def of(cls, sample: Sample, w: Array, both: bool) -> "RidgeLine":
        total = w.sum()
        x_mean, y_mean = w @ sample.x / total, w @ sample.y / total
        dx, dy = sample.x - x_mean, sample.y - y_mean
        return cls(sample, w, both, total, x_mean, y_mean, w @ dx**2, w @ dy**2)

    @cached_property
    def drawn(self) -> tuple[Array, Array]:
        return self.sample.drawn(self.sample.x), self.sample.drawn(self.sample.y)

    def matrix(self) -> Array:
        """The column of x, after a column of ones if the intercept is to be an unknown like any other."""
        x = self.sample.x
        return np.column_stack([np.ones(len(x)), x]) if self.both else x[:, None]

    def rows(self, origin: float, lam: float) -> Array:
        """Two rows that stand for all the points, then the penalty's, in height at `origin` and slope."""
        root, pull = np.sqrt(self.total), np.sqrt(lam)
        data = [[root, root * (self.x_mean - origin)], [0, np.sqrt(self.sxx)]]
        return np.array([*data, [0, pull], [pull * self.both, -pull * self.both * origin]])

    def residuals(self, line: Line) -> Mark:
        x, y = self.drawn
        return kit.strokes([x, x], [y, line.at(x)])

    def misfit(self, line: Line) -> float:
        return float(self.w @ (self.sample.y - line.at(self.sample.x)) ** 2)

    def why_empty(self) -> str:
        """Why there is nothing to fit, if that is so."""
        if len(self.w) < 2:
            return TOO_FEW
        return "" if self.total > 0 else WEIGHTLESS

    def _why_ambiguous(self) -> str:
        """Why many lines fit equally well, given that they do."""
        if np.ptp(self.sample.x) == 0 or self.w.all():
            return UPRIGHT
        return ONE_WEIGHTED if np.count_nonzero(self.w) == 1 else UPRIGHT_WEIGHTED

    def solve(self, lam: float) -> Line | None:
        """The best line at this λ, or None where there are many."""
        fit = ridge(self.matrix(), self.sample.y, lam, weights=self.w, intercept=not self.both)
        if not fit.unique:
            return None
        return Line(0.0, fit.x[0], fit.x[1]) if self.both else Line(self.x_mean, self.y_mean, fit.x[0])

    @cached_property
    def plain(self) -> Line | None:
        """The least-squares line."""
        return self.solve(0)

    def stops(self) -> dict[str, list[float]]:
        sxx, noisiest = self.sxx or 1.0, (np.sqrt(self.syy / self.total) or 1.0) if self.sample.data else 1
        return {"lam": kit.log_stops(sxx / 500, sxx * 600, most=45), "noise": kit.even_stops(0, noisiest)}

    def pane(self) -> Pane:
        """Built-in points are shown with x = 0, where the intercept can be read."""
        if self.sample.data:
            return self.sample.pane(0.1)
        pane = self.sample.pane(0.4, TITLES)
        y = replace(pane.y, low=-0.5) if self.both else pane.y
        return Pane(replace(pane.x, low=-0.4, high=self.sample.x.max() + 1), y)

    @cached_property
    def _dots(self) -> Mark:
        """Their areas are their weights."""
        (x, y), count = self.drawn, len(self.w)
        relative = self.sample.drawn(self.w) / (self.total / count if self.sample.data and count else 1.0)
        return {"x": x, "y": y, "size": (13 if count <= 60 else 6) * np.sqrt(relative).clip(0.3, 2.5)}

    def short(self, value: float, scale: float) -> str:
        """A coefficient for a label or a sentence. A user's own fit keeps its digits."""
        return kit.fixed(value, 4, scale) if self.sample.data else kit.short(round(value, 9), 3)

    def draw(self, frame: Frame, pane: Pane, lam: float) -> Line | None:
        """The points, the least-squares line, and the ridge line with its residuals. Returns that line."""
        frame.marks["points"], frame.status = self._dots, self.why_empty()
        if frame.status:
            return None
        line = self.solve(lam)
        for name, each in (("ridge", line), ("plain", self.plain)):
            if each:
                frame.marks[name] = kit.straight(
                    pane, (pane.x.middle, each.at(pane.x.middle)), (1, each.slope)
                )
        frame.landmarks["lam"] = {"0": 0} | ({} if self.both else {"slope halved": self.sxx})
        frame.readouts["sigma2"] = kit.digits(self.sxx)
        if line is None:
            frame.status = self._why_ambiguous()
            return None
        frame.marks["residuals"] = self.residuals(line)
        steepness = pane.y.span / pane.x.span
        frame.readouts |= {
            "slope": kit.fixed(line.slope, 4, steepness),
            "intercept": kit.fixed(line.intercept, 4, pane.y.span),
            "ols_slope": kit.fixed(self.plain.slope if self.plain else None, 4, steepness),
            "slope_short": self.short(line.slope, steepness),
            "intercept_short": self.short(line.intercept, pane.y.span),
            "ols_slope_short": self.short(self.plain.slope, steepness) if self.plain else kit.MISSING,
        }
        return line

    def columns(self, lam: float) -> dict[str, Array]:
        x, y, line = self.sample.x, self.sample.y, None if self.why_empty() else self.solve(lam)
        fitted = line.at(x) if line else np.full(len(x), np.nan)
        given = zip(self.sample.names(), (x, y), strict=True)
        return kit.named_columns(*given, ("weight", self.w), ("fit", fitted), ("residual", y - fitted))

    def recipe(self, lesson: Lesson, lam: float, lines: list[str], prints: dict[str, str]) -> str:
        """A script that finds `intercept` and `slope` from `x`, `y` and `w`, and then runs these lines."""
        solving = [
            "fit = ridge(x[:, None], y, lam, weights=w, intercept=True)",
            "intercept, slope = fit.intercept, fit.x[0]",
        ]
        if self.both:
            solving = [
                "A = np.column_stack([np.ones(len(x)), x])",
                "intercept, slope = ridge(A, y, lam, weights=w).x",
            ]
        plain = "ridge(x[:, None], y, 0, weights=w, intercept=True).x[0]"
        prints = {"slope": "slope", "intercept": "intercept", "ols_slope": plain} | prints
        given = {"x": self.sample.x, "y": self.sample.y, "w": self.w, "lam": lam}
        return kit.python_script(lesson, given, [] if self.why_empty() else solving + lines, prints)


def opening_values(data: Dataset) -> dict[str, Any]:
    """The `points` of a user's data, and a `lam` that visibly flattens their line."""
    x, w = data.x[:, 0], data.weights
    sxx = np.average((x - np.average(x, weights=w)) ** 2, weights=w) * (len(x) if w is None else w.sum())
    return {"points": points_from(data), "lam": float(f"{sxx / 4:.1e}")}
