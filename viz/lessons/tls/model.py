"""Three ways to measure a miss when both coordinates are noisy."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.core import LineFit, line_cost
from lsqlab.viz.lessons.kit.controls import HUGE, Points, Slider, Switch, noise_level
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import NoisyPointsLesson, Sample
from lsqlab.viz.lessons.kit.shapes import straight, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed
from lsqlab.viz.lessons.shared import lines
from lsqlab.viz.lessons.shared.lines import DIAGONAL, EXACT, X_ONLY, Y_ONLY, Errors, has_errors

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

ANGLES = np.linspace(-90, 90, 121)
WITH_TRUTH = ("noisy-line", "assumed", "units")


class Model(NoisyPointsLesson):
    noise_x = noise_level(1, 2, "Noise in x")
    noise_y = noise_level(1, 2, "Noise in y")
    known = Switch(False, label="Assume the actual errors")
    sigma_x = Slider(1, bounds=(0, HUGE), softbounds=(0, 2), label="Assumed σx")
    sigma_y = Slider(1, bounds=(0, HUGE), softbounds=(0, 2), label="Assumed σy")
    unit = Slider(1, bounds=(1e-6, 1e6), softbounds=(0.01, 100), log=True, label="y multiplied by")
    points = Points(DIAGONAL, label="Point")

    seed = 167

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        """Equal errors, as in plain TLS, of about the data's own size."""
        size = np.sqrt((np.ptp(data.x[:, 0]) or 1.0) * (np.ptp(data.y) or 1.0))
        equal = 10.0 ** round(np.log10(size / 5))
        return super().data_values(data) | {"known": has_errors(data), "sigma_x": equal, "sigma_y": equal}

    def remark(self) -> str:
        unstated = self.own_data and self.known and not has_errors(self.own_data)
        return super().remark() + (
            " No σ column is chosen, so the errors are taken as equal." if unstated else ""
        )

    @kept("points", "noise_x", "noise_y", "draw")
    def cloud(self) -> Sample:
        return self.noisy(self.noise_x, self.noise_y)

    @kept("points", "noise_x", "noise_y", "draw")
    def regressions(self) -> dict[str, LineFit | str]:
        return {name: lines.attempt(self.cloud(), errors) for name, errors in self.one_sided().items()}

    @kept("points")
    def one_sided(self) -> dict[str, Errors]:
        return {"ols": self.weighted(self.cloud(), Y_ONLY), "reverse": self.weighted(self.cloud(), X_ONLY)}

    def errors(self) -> Errors:
        """Multiplying y by k and fitting is the same as dividing its assumed error by k."""
        data, sigma_x, sigma_y = self.own_data, self.sigma_x, self.sigma_y
        if self.known and data and has_errors(data):
            own = [self.each(self.cloud(), column, 0.0) for column in (data.sigma_x, data.sigma_y)]
            sigma_x, sigma_y = np.hypot(own[0], self.noise_x), np.hypot(own[1], self.noise_y)
        elif self.known:
            sigma_x, sigma_y = (self.noise_x, self.noise_y) if self.noise_x or self.noise_y else (1.0, 1.0)
        return self.weighted(self.cloud(), {"sigma_x": sigma_x, "sigma_y": sigma_y / self.unit})

    def scene(self) -> Scene:
        sample = self.cloud()
        plane = self.plane(sample, margin=0.15 if self.own_data or self.preset in WITH_TRUTH else 0.25)
        ticks = {angle: f"{angle}°".replace("-", "−") for angle in range(-90, 91, 45)}
        panes = dict.fromkeys(["ols", "reverse", "tls"], plane)
        panes["cost"] = Pane(
            Axis(-90, 90, "angle of the line on screen", ticks=ticks), Axis(0, 10, "cost ÷ its least value")
        )
        tops = [2.0, 2.0] if self.preset in WITH_TRUTH else [plane.x.span / 8, plane.y.span / 8]
        spans = (plane.x.span, plane.y.span)
        assumed = 2 * [
            log_stops(min(spans) / 300, max(spans) * 3, 40) if self.own_data else even_stops(0, 2, 0.1)
        ]
        noises = [even_stops(0, top, 0.1 if self.preset == "noisy-line" else None) for top in tops]
        return Scene(
            panes, dict(zip(["noise_x", "noise_y", "sigma_x", "sigma_y"], noises + assumed, strict=True))
        )

    def fill(self, frame: Frame) -> None:
        sample, pane, errors = self.cloud(), self.stage().panes["tls"], self.errors()
        frame.marks["points"] = sample.dots()
        fits = self.regressions() | {"tls": lines.attempt(sample, errors)}
        for (name, fit), assumed in zip(fits.items(), (*self.one_sided().values(), errors), strict=True):
            if found := lines.draw_line(frame, name, pane, fit):
                frame.marks[f"{name}_misses"] = lines.misses(sample, found, assumed)
                frame.readouts[f"{name}_cost"] = digits(found.chi2)
            elif name != "reverse":
                frame.status = str(fit)
            if len(sample.x) > 1 and fit != EXACT:
                self._cost_curve(frame, name, fit, assumed)
        if self.preset in WITH_TRUTH:
            frame.marks["truth"] = straight(pane, (0, 0), (1, 1))
            frame.readouts["true_slope"] = fixed(1)
        if not isinstance(fits["tls"], str):
            self._equation(frame, fits["tls"], errors)

    def _cost_curve(self, frame: Frame, name: str, fit: LineFit | str, errors: Errors) -> None:
        """Drawn even where no line is best: a level curve shows why."""
        sample, pane = self.cloud(), self.stage().panes["tls"]
        stretch = 1.0 if pane.aspect else pane.y.span / pane.x.span

        def curve() -> tuple[Array, Array]:
            x, y, drawn = lines.outline(sample, errors)
            shown = ANGLES[::6] if np.size(drawn["sigma_x"]) + np.size(drawn["sigma_y"]) > 5000 else ANGLES
            angles = np.arctan2(stretch * np.sin(np.radians(shown)), np.cos(np.radians(shown)))
            return shown, line_cost(x, y, angles, **drawn)

        shown, cost = self.recall(name, (sample, fit, stretch), curve)
        least = max(cost.min() if isinstance(fit, str) else fit.chi2, 1e-9 * np.sort(cost)[len(cost) // 2])
        frame.marks[f"{name}_curve"] = xy(shown, np.minimum(cost / least, 30))
        if not isinstance(fit, str):
            dx, dy = lines.direction(fit)
            frame.marks[f"{name}_best"] = xy(np.degrees(np.arctan2(dy / stretch, dx)), fit.chi2 / least)

    def _equation(self, frame: Frame, fit: LineFit, errors: Errors) -> None:
        """v, for C = [−y/σy, x/σx], is the line's normal in units of the errors."""
        scales = [np.sqrt(np.mean(np.square(errors[name]))) for name in ("sigma_y", "sigma_x")]
        v = np.array([fit.normal[1], -fit.normal[0]]) * scales
        v /= np.linalg.norm(v)
        frame.readouts |= {"v0": fixed(v[0], 3), "v1": fixed(v[1], 3), "sigma": digits(np.sqrt(fit.chi2))}
        frame.readouts["limit"] = "" if all(scales) else f"in the limit {'σx' if scales[0] else 'σy'} → 0"

    def columns(self) -> dict[str, Array]:
        return lines.line_columns(self.names(), self.cloud(), self.errors())

    def recipe(self) -> str:
        shown = '"TLS slope", fit.slope, "least squares", tls_line(x, y, sigma_x=0).slope'
        return lines.line_recipe(self.slug, self.cloud(), self.errors(), shown)
