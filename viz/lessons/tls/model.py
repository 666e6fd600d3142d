"""Three ways to measure a miss when both coordinates are noisy."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.core import LineFit, NoAnswer, line_cost
from lsqlab.viz.lessons.kit.controls import HUGE, Points, Slider, Switch, noise_level
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import NoisyPointsLesson, Sample
from lsqlab.viz.lessons.kit.shapes import arrows, decades, straight, strokes, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed, short
from lsqlab.viz.lessons.shared import line_saving, lines
from lsqlab.viz.lessons.shared.lines import DIAGONAL, EQUAL, EXACT, X_ONLY, Y_ONLY, Errors, has_errors
from lsqlab.viz.lessons.tls import close_up

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

WITH_TRUTH = ("noisy-line", "assumed", "units")
STEEPEST = 89
"""Degrees. At 90, vertical misses are infinite."""
RIGHT_ANGLES = "at right angles"
MOST_STRETCH = 4
"""Up to this, the opening example is drawn with y stretched until its misses are at right angles."""


class Model(NoisyPointsLesson):
    noise_x = noise_level(1, 2, "Noise in x")
    noise_y = noise_level(1, 2, "Noise in y")
    known = Switch(False, label="Tell TLS the true noise")
    sigma_x = Slider(1, bounds=(0, HUGE), softbounds=(0, 2), label="Assumed noise in x")
    sigma_y = Slider(1, bounds=(0, HUGE), softbounds=(0, 2), label="Assumed noise in y")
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

    def stated(self) -> Errors:
        """Multiplying y by k and fitting is the same as dividing its assumed error by k.

        The actual errors are multiplied along with y, so with them the factor changes nothing.
        """
        data = self.own_data
        if not self.known:
            return {"sigma_x": self.sigma_x, "sigma_y": self.sigma_y / self.unit}
        if data and has_errors(data):
            own = [self.each(self.cloud(), column, 0.0) for column in (data.sigma_x, data.sigma_y)]
            return {"sigma_x": np.hypot(own[0], self.noise_x), "sigma_y": np.hypot(own[1], self.noise_y)}
        return {"sigma_x": self.noise_x, "sigma_y": self.noise_y} if self.noise_x or self.noise_y else EQUAL

    def errors(self) -> Errors:
        return self.weighted(self.cloud(), self.stated())

    def scene(self) -> Scene:
        sample = self.cloud()
        plane = self.plane(sample, margin=0.12 if self.own_data or self.preset in WITH_TRUTH else 0.25)
        ticks = {angle: f"{angle}°".replace("-", "−") for angle in range(-90, 91, 45)}
        panes = dict.fromkeys(["ols", "reverse", "tls"], plane) | {"near": close_up.PANE}
        panes["cost"] = Pane(
            Axis(-90, 90, "angle of the line", ticks=ticks),
            Axis(0.7, 100, "cost ÷ its least value", log=True),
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
        sample, pane, errors = self.cloud(), self.cached_scene().panes["tls"], self.errors()
        frame.marks["points"] = sample.dots()
        frame.readouts["way"] = _way(self.stated())
        fits = self.regressions() | {"tls": lines.attempt(sample, errors)}
        for (name, fit), assumed in zip(fits.items(), (*self.one_sided().values(), errors), strict=True):
            work = partial(self._method, name, fit, assumed)
            part = work() if name == "tls" else self.memoize(name, sample, work)
            frame.marks |= part.marks
            frame.readouts |= part.readouts
            if isinstance(fit, str) and name != "reverse":
                frame.status = fit
        if self.preset in WITH_TRUTH:
            self._truth(frame, fits)
        if not isinstance(fits["tls"], str):
            across, up = (np.sqrt(np.mean(np.square(errors[name]))) for name in ("sigma_x", "sigma_y"))
            self._equation(frame, fits["tls"], across, up)
            close_up.draw(frame, fits["tls"].normal, across, up)
            stretch = across / up if self.preset == "noisy-line" and up < across <= MOST_STRETCH * up else 1.0
            frame.readouts["stretch"] = short(stretch)
            if pane.aspect and (stretch > 1 or frame.readouts["way"] == RIGHT_ANGLES):
                frame.marks["corners"] = _corners(
                    frame.marks["tls_misses"], fits["tls"], stretch * pane.x.span / 32, stretch
                )
            if self.preset == "four-points" and frame.readouts["way"] == RIGHT_ANGLES:
                normal = fits["tls"].normal
                frame.marks["normal"] = arrows(fits["tls"].point, fits["tls"].point + normal)
                frame.readouts |= {"normal_x": fixed(normal[0], 3), "normal_y": fixed(normal[1], 3)}
        if self.preset == "noisy-line":
            frame.landmarks["noise_x"] = {"none": 0} | ({"same as y": self.noise_y} if self.noise_y else {})
        elif not self.known:
            frame.landmarks["sigma_x"] = {"none": 0, "same as y": self.sigma_y / self.unit}

    def _method(self, name: str, fit: LineFit | str, errors: Errors) -> Frame:
        """One method's line, misses and cost curve."""
        part, sample = Frame(), self.cloud()
        if found := lines.draw_line(part, name, self.cached_scene().panes["tls"], fit):
            part.marks[f"{name}_misses"] = lines.misses(sample, found, errors)
            part.readouts[f"{name}_cost"] = digits(found.chi2)
        if len(sample.x) > 1 and fit != EXACT:
            with suppress(NoAnswer):  # the fit has failed for the same reason, and says so
                self._cost_curve(part, name, fit, errors)
        return part

    def _truth(self, frame: Frame, fits: dict[str, LineFit | str]) -> None:
        """The true line, the way each point was pushed off it, and the wedge between it and each fit."""
        pane, clean, sample = self.cached_scene().panes["tls"], self.sample(), self.cloud()
        truth = frame.marks["truth"] = straight(pane, (0, 0), (1, 1))
        frame.marks["pushes"] = strokes([clean.x, sample.x], [clean.y, sample.y])
        frame.readouts["true_slope"] = fixed(1)
        for name in fits.keys() & frame.marks.keys():
            frame.marks[f"{name}_gap"] = lines.wedge(truth, frame.marks[name])
        if len(clean.x) and (variance := clean.x.var()):
            share = variance / (variance + self.noise_x**2)
            frame.readouts |= {
                "variance": digits(variance),
                "spread": digits(variance**0.5),
                "share": fixed(share, 2),
            }

    def _cost_curve(self, frame: Frame, name: str, fit: LineFit | str, errors: Errors) -> None:
        """Drawn even where no line is best: a level curve shows why."""
        sample, pane = self.cloud(), self.cached_scene().panes["tls"]
        stretch = 1.0 if pane.aspect else pane.y.span / pane.x.span
        shown = lines.sweep(errors, -STEEPEST, STEEPEST)
        cost = line_cost(sample.x, sample.y, np.arctan(stretch * np.tan(np.radians(shown))), **errors)
        least, usual = cost.min() if isinstance(fit, str) else fit.chi2, np.sort(cost)[len(cost) // 2]
        if least <= 1e-9 * usual:  # a perfect fit, whose valley has no floor
            least = usual / 30
        frame.marks[f"{name}_curve"] = xy(shown, decades(cost / least, 1e-9))
        if not isinstance(fit, str):
            dx, dy = lines.direction(fit)
            frame.marks[f"{name}_best"] = xy(np.degrees(np.arctan2(dy / stretch, dx)), 0)

    def _equation(self, frame: Frame, fit: LineFit, across: float, up: float) -> None:
        """v, for C = [−y/σy, x/σx], is the line's normal in units of the errors."""
        v = lines.direction(fit) * [up, across]
        v /= np.linalg.norm(v)
        frame.readouts |= {"v0": fixed(v[0], 3), "v1": fixed(v[1], 3), "sigma": digits(np.sqrt(fit.chi2))}
        frame.readouts["scaled_slope"] = fixed(v[1] / v[0])
        frame.readouts["limit"] = "" if across and up else f"in the limit {'σx' if up else 'σy'} → 0"

    def columns(self) -> dict[str, Array]:
        return line_saving.fitted_columns(self, self.cloud(), self.stated())

    def recipe(self) -> str:
        prints = {
            "tls_slope": "tls_line(x, y, sigma_x=sx, sigma_y=sy).slope",
            "ols_slope": "tls_line(x, y, sigma_x=0, sigma_y=1 / root).slope",
            "reverse_slope": "tls_line(x, y, sigma_x=1 / root, sigma_y=0).slope",
            "true_slope": "1.0",
        }
        return line_saving.python(self, self.cloud(), self.stated(), [], prints)


def _way(stated: Errors) -> str:
    """How total least squares measures a miss with these errors, in words."""
    across, up = stated["sigma_x"], stated["sigma_y"]
    if not np.any(across):
        return "straight up and down, as x is exact"
    if not np.any(up):
        return "sideways, as y is exact"
    if np.all(across == up):
        return RIGHT_ANGLES
    if np.ndim(across) or np.ndim(up):
        return "as each point's noise allows"
    change, factor = ("squeezed", across / up) if across > up else ("stretched", up / across)
    return f"{RIGHT_ANGLES}, once x is {change} × {short(factor, 2)}"


def _corners(misses: Mark, fit: LineFit, size: float, stretch: float) -> Mark:
    """The sign for a right angle, with y stretched, at the foot of a few long misses that have room."""
    ends = np.column_stack([misses["x"], stretch * misses["y"]]).reshape(-1, 3, 2)
    normal = fit.normal * [stretch, 1]
    normal /= np.hypot(*normal)
    direction = np.array([normal[1], -normal[0]])
    heights = (ends[:, 0] - ends[:, 1]) @ normal
    places = ends[:, 1] @ direction
    order = np.argsort(places)
    room = np.diff(places[order], append=np.inf) * (np.abs(heights[order]) > 1.5 * size)
    chosen = order[room > 1.2 * size][-3:]
    feet, along = ends[chosen, 1], size * direction
    out = size * np.outer(np.sign(heights[chosen]), normal)
    corners = [feet, feet + along, feet + along + out, feet + out]
    return strokes([corner[:, 0] for corner in corners], [corner[:, 1] / stretch for corner in corners])
