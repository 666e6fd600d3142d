"""A line through points that each have their own error ellipse: York's fit."""

import numpy as np

from lsqlab.core import LineFit, line_cost
from lsqlab.viz.lessons.kit.controls import Points, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import PointsLesson, Sample
from lsqlab.viz.lessons.kit.shapes import decades, ellipses, xy
from lsqlab.viz.lessons.kit.stops import log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed
from lsqlab.viz.lessons.shared import lines
from lsqlab.viz.lessons.shared.lines import EQUAL, Y_ONLY, Errors, has_errors

MOST_ELLIPSES = 60
NO_ERRORS = "No σx or σy column is chosen, so each error is taken as a tenth of that column's spread."


class Model(PointsLesson):
    rho = Slider(0, bounds=(-0.99, 0.99), softbounds=(-0.9, 0.9), step=0.1, label="Correlation ρ")
    stretch = Slider(1, bounds=(0, 1e6), softbounds=(0.1, 4), log=True, label="σx multiplied by")
    points = Points(label="Point")

    @kept("points")
    def cloud(self) -> Sample:
        return self.sample()

    @kept("points")
    def stated(self) -> Errors:
        """σx, σy and ρ as the preset or the user's file gives them."""
        sample, data = self.cloud(), self.own_data
        if not data:
            given = self.script["presets"][self.preset]["errors"]
            columns = [np.array(given[name]) ** given.get("power", 1.0) for name in ("x", "y")]
            values = [*(self.each(sample, column, 0.0) for column in columns), 0.0]
        elif has_errors(data):
            values = [self.each(sample, column, 0.0) for column in (data.sigma_x, data.sigma_y, data.rho)]
        else:
            values = [data.x[:, 0].std() / 10, data.y.std() / 10 or 1.0, self.each(sample, data.rho, 0.0)]
        return self.weighted(sample, dict(zip(("sigma_x", "sigma_y", "rho"), values, strict=True)))

    @kept("points")
    def outline(self) -> tuple[Array, Array, Errors]:
        return lines.outline(self.cloud(), self.stated())

    def adjusted(self, stated: Errors) -> Errors:
        """The slider moves each point's own correlation that far towards ±1."""
        rho = stated["rho"] + self.rho - abs(self.rho) * stated["rho"]
        return stated | {"sigma_x": stated["sigma_x"] * self.stretch, "rho": rho}

    def errors(self) -> Errors:
        return self.adjusted(self.stated())

    @kept("points")
    def plain_fits(self) -> dict[str, LineFit | str]:
        sample, assumed = self.cloud(), {"ols": Y_ONLY, "tls": EQUAL}
        return {name: lines.attempt(sample, self.weighted(sample, each)) for name, each in assumed.items()}

    def remark(self) -> str:
        data = self.own_data
        unstated = data and not has_errors(data)
        return super().remark() + (f" {NO_ERRORS}" if unstated else "")

    def scene(self) -> Scene:
        plane, fit = (
            self.plane(self.cloud(), margin=0.15 if self.own_data else 0.25),
            lines.attempt(self.cloud(), self.errors()),
        )
        slope, error, least = 0.0, plane.y.span / plane.x.span, 1.0
        if not isinstance(fit, str) and fit.slope is not None:
            slope, error, least = fit.slope, fit.slope_error or error, fit.chi2
        plain = [
            each.slope for each in self.plain_fits().values() if not isinstance(each, str) and each.slope
        ]
        reach = error * max(5, 1.5 * np.sqrt(least))
        slopes = Axis.around([slope - reach, slope + reach, *plain], "slope")
        cost = Pane(slopes, Axis(max(least, 1) / 10, max(least, 1) * 50, "V", log=True))
        return Scene({"fit": plane, "cost": cost}, {"stretch": log_stops(0.1, 4, 17)})

    def fill(self, frame: Frame) -> None:
        sample, errors, pane = self.cloud(), self.errors(), self.stage().panes["fit"]
        frame.marks["points"] = sample.dots()
        frame.landmarks = {"rho": {"0": 0}, "stretch": {"0": 0, "1": 1}}
        self._ellipses(frame, sample, errors)
        for name, plain in self.plain_fits().items():
            lines.draw_line(frame, name, pane, plain)
        found = lines.attempt(sample, errors)
        fit = lines.draw_line(frame, "york", pane, found)
        if fit is None:
            frame.status = str(found)
            return
        freedom = np.count_nonzero(self.weights(sample)) - 2
        frame.marks["corrections"] = lines.misses(sample, fit, errors)
        frame.readouts |= {
            "slope": frame.readouts["york_slope"],
            "slope_error": digits(fit.slope_error),
            "intercept": fixed(fit.intercept, 4, pane.y.span),
            "intercept_error": digits(fit.intercept_error),
            "mswd": digits(fit.chi2 / freedom if freedom > 0 else None, 4),
            "chi2": digits(fit.chi2, 4),
        }
        self._cost(frame, fit)

    def _ellipses(self, frame: Frame, sample: Sample, errors: Errors) -> None:
        rows = np.arange(len(sample.x))[sample.shown]
        rows = rows[self.weights(sample)[rows] > 0]
        rows = rows[:: max(len(rows) // MOST_ELLIPSES, 1)]
        sx, sy, rho = (
            np.broadcast_to(errors[name], sample.x.shape)[rows] for name in ("sigma_x", "sigma_y", "rho")
        )
        roots = np.array([[sx, 0 * sx], [rho * sy, np.sqrt(1 - rho**2) * sy]]).transpose(2, 0, 1)
        frame.marks["ellipses"] = ellipses(np.column_stack([sample.x[rows], sample.y[rows]]), roots, every=2)

    def _cost(self, frame: Frame, fit: LineFit) -> None:
        pane, (x, y, stated) = self.stage().panes["cost"], self.outline()
        sweep = np.linspace(pane.x.low, pane.x.high, 100 if len(x) < 5000 else 15)
        plain = {
            name: each.slope
            for name, each in self.plain_fits().items()
            if not isinstance(each, str) and each.slope is not None
        }
        angles = np.arctan([*sweep, *plain.values()])
        costs = decades(np.clip(line_cost(x, y, angles, **self.adjusted(stated)), 1e-9, 20 * pane.y.high))
        frame.marks["costs"] = xy(sweep, costs[: len(sweep)])
        for (name, slope), cost in zip(plain.items(), costs[len(sweep) :], strict=True):
            frame.marks[f"{name}_place"] = xy(slope, cost)
        if fit.slope is not None:
            frame.marks["york_place"] = xy(fit.slope, decades(fit.chi2, 1e-9))
            frame.marks["error_bar"] = xy(
                fit.slope + np.array([-1, 1]) * (fit.slope_error or 0), decades(fit.chi2 + 1)
            )

    def columns(self) -> dict[str, Array]:
        return lines.line_columns(self.names(), self.cloud(), self.errors())

    def recipe(self) -> str:
        shown = '"slope", fit.slope, "±", fit.slope_error, "intercept", fit.intercept, "MSWD", fit.mswd'
        return lines.line_recipe(self.slug, self.cloud(), self.errors(), shown)
