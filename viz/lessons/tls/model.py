"""Three ways to measure a residual when both coordinates are noisy."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from lsqlab.core import LineFit, NoAnswer, line_cost
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared import line_saving, lines
from lsqlab.viz.lessons.shared.lines import DIAGONAL, EQUAL, EXACT, X_ONLY, Y_ONLY, Errors, has_errors
from lsqlab.viz.lessons.shared.points import Sample, points_from, sample_of

from . import close_up

SEED = 167  # its first draw is a typical one
WITH_TRUTH = ("noisy-line", "assumed", "units")
STEEPEST = 89
"""Degrees. At 90, vertical misses are infinite."""
MOST_STRETCH = 4
"""Up to this, the opening example is drawn with y stretched until its misses are at right angles."""


class Model(Lesson):
    points = kit.Points(DIAGONAL, label="Point")
    draw = kit.Draw()
    noise_x = kit.noise_level(1, 2, "Noise in 𝑡")
    noise_y = kit.noise_level(1, 2, "Noise in 𝑏")
    known = kit.Switch(False, label="Tell TLS the true noise")
    sigma_x = kit.Slider(1, bounds=(0, kit.HUGE), softbounds=(0, 2), label="Assumed noise in 𝑡")
    sigma_y = kit.Slider(1, bounds=(0, kit.HUGE), softbounds=(0, 2), label="Assumed noise in 𝑏")
    unit = kit.Slider(1, bounds=(1e-6, 1e6), softbounds=(0.01, 100), log=True, label="𝑏 multiplied by")

    def data_values(self, data: Dataset) -> dict[str, Any]:
        """Equal errors, as in plain TLS, of about the data's own size."""
        size = np.sqrt((np.ptp(data.x[:, 0]) or 1.0) * (np.ptp(data.y) or 1.0))
        equal = 10.0 ** round(np.log10(size / 5))
        return {"points": points_from(data), "known": has_errors(data), "sigma_x": equal, "sigma_y": equal}

    def rows_fitted(self) -> int:
        return len(sample_of(self).x) if self.own_data else 0

    def remark(self) -> str:
        unstated = self.own_data and self.known and not has_errors(self.own_data)
        return sample_of(self).remark() + (
            " No column of errors is chosen, so the errors are taken as equal." if unstated else ""
        )

    @kit.kept("points", "noise_x", "noise_y", "draw")
    def sample(self) -> Sample:
        return sample_of(self).noisy(self.noise_x, self.noise_y, SEED + self.draw)

    @kit.kept("points", "noise_x", "noise_y", "draw")
    def regressions(self) -> dict[str, LineFit | str]:
        return {name: lines.fit_line(self.sample(), errors) for name, errors in self.one_sided().items()}

    @kit.kept("points")
    def one_sided(self) -> dict[str, Errors]:
        return {"ols": self.sample().weighted(Y_ONLY), "reverse": self.sample().weighted(X_ONLY)}

    def stated(self) -> Errors:
        """Multiplying y by k and fitting is the same as dividing its assumed error by k.

        The actual errors are multiplied along with y, so with them the factor changes nothing.
        """
        data = self.own_data
        if not self.known:
            return {"sigma_x": self.sigma_x, "sigma_y": self.sigma_y / self.unit}
        if data and has_errors(data):
            own = [self.sample().per_point(column) for column in (data.sigma_x, data.sigma_y)]
            return {"sigma_x": np.hypot(own[0], self.noise_x), "sigma_y": np.hypot(own[1], self.noise_y)}
        return {"sigma_x": self.noise_x, "sigma_y": self.noise_y} if self.noise_x or self.noise_y else EQUAL

    def errors(self) -> Errors:
        return self.sample().weighted(self.stated())

    def scene(self) -> Scene:
        plane = self.sample().pane(0.12 if self.own_data or self.preset in WITH_TRUTH else 0.25)
        ticks = {angle: f"{angle}°".replace("-", "−") for angle in range(-90, 91, 45)}
        panes = dict.fromkeys(["ols", "reverse", "tls"], plane) | {"near": close_up.PANE}
        panes["cost"] = Pane(
            Axis(-90, 90, "angle of the line", ticks=ticks),
            Axis(0.7, 100, "cost ÷ its least value", log=True),
        )
        tops = [2.0, 2.0] if self.preset in WITH_TRUTH else [plane.x.span / 8, plane.y.span / 8]
        spans = (plane.x.span, plane.y.span)
        assumed = 2 * [
            kit.log_stops(min(spans) / 300, max(spans) * 3, 40)
            if self.own_data
            else kit.even_stops(0, 2, 0.1)
        ]
        noises = [kit.even_stops(0, top, 0.1 if self.preset == "noisy-line" else None) for top in tops]
        return Scene(
            panes, dict(zip(["noise_x", "noise_y", "sigma_x", "sigma_y"], noises + assumed, strict=True))
        )

    def fill(self, frame: Frame) -> None:
        sample, pane, errors = self.sample(), self.cached_scene().panes["tls"], self.errors()
        frame.marks["points"] = sample.dots()
        frame.readouts["way"] = close_up.way(self.stated()["sigma_x"], self.stated()["sigma_y"])
        fits = self.regressions() | {"tls": lines.fit_line(sample, errors)}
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
            squeeze = close_up.squeeze_of(across, up)
            stretch = squeeze if self.preset == "noisy-line" and squeeze <= MOST_STRETCH else 1.0
            frame.readouts["stretch"] = kit.short(stretch)
            if pane.aspect and (stretch > 1 or frame.readouts["way"] == close_up.ORTHOGONAL):
                frame.marks["corners"] = _corners(
                    frame.marks["tls_misses"], fits["tls"], stretch * pane.x.span / 27, stretch
                )
            if self.preset == "four-points" and frame.readouts["way"] == close_up.ORTHOGONAL:
                normal = fits["tls"].normal
                frame.marks["normal"] = kit.arrows(fits["tls"].point, fits["tls"].point + normal)
                frame.readouts |= {"normal_x": kit.fixed(normal[0], 3), "normal_y": kit.fixed(normal[1], 3)}
        if self.preset == "noisy-line":
            frame.landmarks["noise_x"] = {"none": 0} | ({"same as 𝑏": self.noise_y} if self.noise_y else {})
        elif not self.known:
            frame.landmarks["sigma_x"] = {"none": 0, "same as 𝑏": self.sigma_y / self.unit}

    def _method(self, name: str, fit: LineFit | str, errors: Errors) -> Frame:
        """One method's line, misses and cost curve."""
        part, sample = Frame(), self.sample()
        if found := lines.draw_line(part, name, self.cached_scene().panes["tls"], fit):
            part.marks[f"{name}_misses"] = lines.misses(sample, found, errors)
            slope = part.readouts[f"{name}_slope"]
            plain = self.own_data or found.slope is None
            part.readouts[f"{name}_short"] = slope if plain else kit.short(round(found.slope or 0, 9), 3)
            part.readouts[f"{name}_cost"] = kit.digits(found.chi2)
        if len(sample.x) > 1 and fit != EXACT:
            with suppress(NoAnswer):  # the fit has failed for the same reason, and says so
                self._cost_curve(part, name, fit, errors)
        return part

    def _truth(self, frame: Frame, fits: dict[str, LineFit | str]) -> None:
        """The true line, the way each point was pushed off it, and the wedge between it and each fit."""
        pane, clean, sample = self.cached_scene().panes["tls"], sample_of(self), self.sample()
        truth = frame.marks["truth"] = kit.straight(pane, (0, 0), (1, 1))
        frame.marks["pushes"] = kit.strokes([clean.x, sample.x], [clean.y, sample.y])
        frame.readouts["true_slope"] = kit.fixed(1)
        for name in fits.keys() & frame.marks.keys():
            frame.marks[f"{name}_gap"] = lines.wedge(truth, frame.marks[name])
        if len(clean.x) and (variance := clean.x.var()):
            share = variance / (variance + self.noise_x**2)
            frame.readouts |= {
                "variance": kit.digits(variance),
                "spread": kit.digits(variance**0.5),
                "share": kit.fixed(share, 2),
            }

    def _cost_curve(self, frame: Frame, name: str, fit: LineFit | str, errors: Errors) -> None:
        """Drawn even where no line is best: a level curve shows why."""
        sample, pane = self.sample(), self.cached_scene().panes["tls"]
        stretch = 1.0 if pane.aspect else pane.y.span / pane.x.span
        shown = lines.curve_places(errors, -STEEPEST, STEEPEST)
        cost = line_cost(sample.x, sample.y, np.arctan(stretch * np.tan(np.radians(shown))), **errors)
        least, usual = cost.min() if isinstance(fit, str) else fit.chi2, np.sort(cost)[len(cost) // 2]
        if least <= 1e-9 * usual:  # a perfect fit, whose valley has no floor
            least = usual / 30
        frame.marks[f"{name}_curve"] = kit.xy(shown, np.fmax(cost / least, 1e-9))
        if not isinstance(fit, str):
            dx, dy = lines.direction(fit)
            frame.marks[f"{name}_best"] = kit.xy(np.degrees(np.arctan2(dy / stretch, dx)), 1)

    def _equation(self, frame: Frame, fit: LineFit, across: float, up: float) -> None:
        """v, for C = [−y/σy, x/σx], is the line's normal in units of the errors."""
        v = lines.direction(fit) * [up, across]
        v /= np.linalg.norm(v)
        frame.readouts |= {
            "v0": kit.fixed(v[0], 3),
            "v1": kit.fixed(v[1], 3),
            "sigma": kit.digits(np.sqrt(fit.chi2)),
        }
        frame.readouts["scaled_slope"] = kit.fixed(v[1] / v[0])

    def columns(self) -> dict[str, Array]:
        return line_saving.fitted_columns(self.sample(), self.stated())

    def recipe(self) -> str:
        prints = {
            "tls_slope": "tls_line(x, y, sigma_x=sx, sigma_y=sy).slope",
            "ols_slope": "tls_line(x, y, sigma_x=0, sigma_y=1 / root).slope",
            "reverse_slope": "tls_line(x, y, sigma_x=1 / root, sigma_y=0).slope",
            "true_slope": "1.0",
        }
        return line_saving.python(self, self.sample(), self.stated(), [], prints)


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
    return kit.strokes([corner[:, 0] for corner in corners], [corner[:, 1] / stretch for corner in corners])
