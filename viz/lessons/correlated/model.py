"""A line through points that each have their own error ellipse: York's fit."""

from typing import Any

import numpy as np

from lsqlab.core import LineFit, line_corrections, line_cost
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Pane, Scene
from lsqlab.viz.lessons.shared import line_saving, lines
from lsqlab.viz.lessons.shared.lines import EQUAL, Y_ONLY, Errors, has_errors
from lsqlab.viz.lessons.shared.points import points_from, sample_of

MOST_ELLIPSES = 60
RINGS = np.arange(1, 9) / 3
"""The shaded bands round one point, in multiples of its error ellipse."""
_YORK_WEIGHTS = [[1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1], [1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500]]
ERRORS = {
    "ellipses": np.array(
        [[0.25, 0.3, 0.8, 0.9, 0.25, 0.25, 0.4, 1.6], [0.25, 0.9, 0.25, 0.3, 0.8, 0.25, 1.2, 0.6]]
    ),
    "pearson-york": np.array(_YORK_WEIGHTS) ** -0.5,
    "two-minima": np.array([[0.2, 2, 0.2, 2, 2], [2, 0.2, 2, 0.2, 2]]),
}
"""σx and σy for each preset's points. York (1966) gave his as weights, 1/σ²."""
NO_ERRORS = (
    "No σx or σy column is chosen, so each error is taken as a tenth of that column's standard deviation."
)


class Model(Lesson):
    points = kit.Points(label="Point")
    rho = kit.Slider(
        0, bounds=(-0.99, 0.99), softbounds=(-0.9, 0.9), step=0.1, label="Correlation of the errors"
    )
    stretch = kit.Slider(1, bounds=(0, 1e6), softbounds=(0.1, 4), log=True, label="Errors in 𝑡 multiplied by")

    def data_values(self, data: Dataset) -> dict[str, Any]:
        return {"points": points_from(data)}

    def rows_fitted(self) -> int:
        return len(sample_of(self).x) if self.own_data else 0

    @kit.kept("points")
    def given(self) -> Errors:
        """σx, σy and ρ as the preset or the user's file gives them."""
        sample, data = sample_of(self), self.own_data
        if not data:
            values = [*(sample.per_point(column) for column in ERRORS[self.preset]), 0.0]
        elif has_errors(data):
            values = [sample.per_point(column) for column in (data.sigma_x, data.sigma_y, data.rho)]
        else:
            values = [data.x[:, 0].std() / 10, data.y.std() / 10 or 1.0, sample.per_point(data.rho)]
        return dict(zip(("sigma_x", "sigma_y", "rho"), values, strict=True))

    def stated(self) -> Errors:
        """With the sliders applied. One moves each point's own correlation that far towards ±1."""
        given = self.given()
        rho = given["rho"] + self.rho - abs(self.rho) * given["rho"]
        return given | {"sigma_x": given["sigma_x"] * self.stretch, "rho": rho}

    def errors(self) -> Errors:
        return sample_of(self).weighted(self.stated())

    @kit.kept("points")
    def ringed(self) -> Array:
        """The points that are drawn with an ellipse."""
        sample = sample_of(self)
        rows = np.arange(len(sample.x))[sample.shown]
        rows = rows[sample.weights()[rows] > 0]
        return rows[:: max(len(rows) // MOST_ELLIPSES, 1)]

    def at(self, rows: Array | int, errors: Errors) -> list[Array]:
        """σx, σy and ρ of some points."""
        shape = sample_of(self).x.shape
        return [np.broadcast_to(errors[name], shape)[rows] for name in ("sigma_x", "sigma_y", "rho")]

    @kit.kept("points")
    def close_up(self) -> int | None:
        """The point that is shown enlarged: one of middling certainty."""
        across, up, _ = self.at(self.ringed(), self.given())
        return (
            int(self.ringed()[np.argsort(across * up, kind="stable")[len(across) // 2]])
            if len(across)
            else None
        )

    @kit.kept("points")
    def plain_fits(self) -> dict[str, LineFit | str]:
        sample, assumed = sample_of(self), {"ols": Y_ONLY, "tls": EQUAL}
        return {name: lines.fit_line(sample, sample.weighted(each)) for name, each in assumed.items()}

    def remark(self) -> str:
        data = self.own_data
        unstated = data and not has_errors(data)
        return sample_of(self).remark() + (f" {NO_ERRORS}" if unstated else "")

    def scene(self) -> Scene:
        margin = {"data": 0.15, "two-minima": 0.55}.get(self.preset, 0.22)
        plane, fit = sample_of(self).pane(margin), lines.fit_line(sample_of(self), self.errors())
        slope, error, least = 0.0, plane.y.span / plane.x.span, 1.0
        if not isinstance(fit, str) and fit.slope is not None:
            slope, error, least = fit.slope, fit.slope_error or error, fit.chi2
        plain = [
            each.slope for each in self.plain_fits().values() if not isinstance(each, str) and each.slope
        ]
        reach = error * max(5, 1.5 * np.sqrt(least))
        slopes = Axis.around([slope - reach, slope + reach, *plain], "slope")
        cost = Pane(slopes, Axis(max(least, 1) / 3, max(least, 1) * 20, "χ²", log=True))
        panes = {"fit": plane, "cost": cost, "one": self._close_pane(plane)}
        return Scene(panes, {"stretch": kit.log_stops(0.1, 4, 17)})

    def _close_pane(self, plane: Pane) -> Pane:
        row, spans = self.close_up(), np.array([plane.x.span, plane.y.span])
        share = 0.0 if row is None else np.max(self.at(row, self.errors())[:2] / spans)
        across, up = 1.9 * (share or 0.1) * spans
        return Pane(Axis(-across, across), Axis(-up, up), plane.aspect)

    def fill(self, frame: Frame) -> None:
        sample, errors, pane = sample_of(self), self.errors(), self.cached_scene().panes["fit"]
        frame.marks["points"] = sample.dots()
        frame.landmarks = {"rho": {"0": 0}, "stretch": {"none": 0, "1": 1}}
        rows = self.ringed()
        centres = np.column_stack([sample.x[rows], sample.y[rows]])
        frame.marks["ellipses"] = kit.ellipses(centres, _roots(*self.at(rows, errors)), every=2)
        for name, plain in self.plain_fits().items():
            lines.draw_line(frame, name, pane, plain)
        found = lines.fit_line(sample, errors)
        fit = lines.draw_line(frame, "york", pane, found)
        if fit is None:
            frame.status = str(found)
            return
        count = int(np.count_nonzero(sample.weights()))
        moves = frame.marks["corrections"] = lines.misses(sample, fit, errors)
        frame.marks["feet"] = kit.xy(moves["x"][1::3], moves["y"][1::3])
        frame.readouts |= {
            "slope": frame.readouts["york_slope"],
            "slope_error": kit.digits(fit.slope_error),
            "intercept": kit.fixed(fit.intercept, 4, pane.y.span),
            "intercept_error": kit.digits(fit.intercept_error),
            "mswd": kit.digits(fit.chi2 / (count - 2) if count > 2 else None, 4),
            "mean_cost": kit.digits(fit.chi2 / max(count, 1), 4),
            "chi2": kit.digits(fit.chi2, 4),
        }
        self._cost(frame, fit, errors)
        if (row := self.close_up()) is not None:
            self._one(frame, fit, row, errors)

    def _one(self, frame: Frame, fit: LineFit, row: int, errors: Errors) -> None:
        """The cost of every move of one point, which is put at the origin, and the cheapest onto the line."""
        sample, origin = sample_of(self), (0, 0)
        place, (sx, sy, rho) = np.array([sample.x[row], sample.y[row]]), self.at(row, errors)
        root, away = _roots(sx, sy, rho), fit.point - place
        move = np.ravel(line_corrections([0], [0], fit.normal, away, sigma_x=sx, sigma_y=sy, rho=rho))
        size = abs(fit.normal @ away) / (np.linalg.norm(fit.normal @ root) or np.inf)
        frame.marks |= {
            "chosen": kit.xy(*place),
            "one_costs": kit.ellipses(origin, root, RINGS, every=2) | {"shade": (1 - RINGS / 3) ** 1.5},
            "one_touching": kit.ellipses(origin, root, size, every=2),
            "one_line": kit.straight(self.cached_scene().panes["one"], move, lines.direction(fit)),
            "one_move": kit.arrows(origin, move),
            "one_foot": kit.xy(*move),
        }
        frame.readouts |= {
            "one_cost": kit.digits(size**2),
            "one_sx": kit.short(float(sx)),
            "one_sy": kit.short(float(sy)),
        }
        if fit.slope is not None:
            apart, cross = sy**2 + (fit.slope * sx) ** 2, 2 * fit.slope * rho * sx * sy
            frame.readouts |= {
                "one_miss": kit.digits(fit.slope * away[0] - away[1]),
                "one_variance": kit.digits(apart - cross),
                "one_variance_mirrored": kit.digits(apart + cross),
                "one_variance_apart": kit.digits(apart),
            }

    def _cost(self, frame: Frame, fit: LineFit, errors: Errors) -> None:
        """The curve runs past the best slope, wherever a drag has taken that."""
        sample, axis = sample_of(self), self.cached_scene().panes["cost"].x
        best = axis.middle if fit.slope is None else fit.slope
        beyond = 0.3 * abs(best - axis.middle)
        slopes = lines.curve_places(errors, min(axis.low, best - beyond), max(axis.high, best + beyond))
        plain = {
            name: each.slope
            for name, each in self.plain_fits().items()
            if not isinstance(each, str) and each.slope is not None
        }
        costs = np.fmax(line_cost(sample.x, sample.y, np.arctan([*slopes, *plain.values()]), **errors), 1e-9)
        frame.marks["costs"] = kit.xy(slopes, costs[: len(slopes)])
        for (name, slope), cost in zip(plain.items(), costs[len(slopes) :], strict=True):
            frame.marks[f"{name}_place"] = kit.xy(slope, cost)
        if fit.slope is not None:
            frame.marks["york_place"] = kit.xy(fit.slope, max(fit.chi2, 1e-3))
            frame.marks["error_bar"] = kit.xy(
                fit.slope + np.array([-1, 1]) * (fit.slope_error or 0), fit.chi2 + 1
            )

    def columns(self) -> dict[str, Array]:
        return line_saving.fitted_columns(sample_of(self), self.stated())

    def recipe(self) -> str:
        script = [] if self.frame().status else ["fit = tls_line(x, y, sigma_x=sx, sigma_y=sy, rho=rho)"]
        prints = {
            name: f"fit.{name}" for name in ("slope", "slope_error", "intercept", "intercept_error", "chi2")
        }
        prints["mswd"] = f"fit.chi2 / ({np.count_nonzero(sample_of(self).weights())} - 2)"
        return line_saving.python(self, sample_of(self), self.stated(), script, prints)


def _roots(sx: Array, sy: Array, rho: Array) -> Array:
    """For each point, the matrix that turns the unit circle into its error ellipse."""
    return np.moveaxis(np.array([[sx, 0 * sx], [rho * sy, np.sqrt(1 - rho**2) * sy]]), (0, 1), (-2, -1))
