"""Ridge continued through λ = 0, to where it becomes total least squares."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lsqlab.core import LineFit, NoAnswer, negative_ridge
from lsqlab.viz.lessons.kit.controls import Points, Slider, noise_level
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.sample import NoisyPointsLesson, Sample
from lsqlab.viz.lessons.kit.saving import named, snippet
from lsqlab.viz.lessons.kit.shapes import level, straight, upright, xy
from lsqlab.viz.lessons.kit.stops import even_stops
from lsqlab.viz.lessons.kit.text import digits, fixed
from lsqlab.viz.lessons.shared import lines
from lsqlab.viz.lessons.shared.lines import DIAGONAL, EQUAL, Y_ONLY

SHIFTS = Axis(-5, 2, "λ / σ²")
REDRAWS = 80
JITTER = 0.07 * normal(5, REDRAWS)
PAST_POLE = "At and past the pole the cost curves downwards and has no minimum. Raise λ/σ² above {pole}."


@dataclass(frozen=True)
class Fits:
    """The least-squares and TLS lines, and the centred, weighted points. The squared TLS miss is σ²."""

    plain: LineFit
    total: LineFit
    dx: Array
    dy: Array

    @classmethod
    def of(cls, sample: Sample, lesson: "Model") -> "Fits | str":
        plain, total = (lines.attempt(sample, lesson.weighted(sample, each)) for each in (Y_ONLY, EQUAL))
        if isinstance(plain, str) or isinstance(total, str):
            return plain if isinstance(plain, str) else str(total)
        root = np.sqrt(lesson.weights(sample))
        return cls(plain, total, root * (sample.x - plain.point[0]), root * (sample.y - plain.point[1]))

    @cached_property
    def sxx(self) -> float:
        return float(self.dx @ self.dx)

    @property
    def ratio(self) -> float:
        """σ²/Σ(x − x̄)², or 0 for a perfect fit. The pole is at λ/σ² = −1/ratio."""
        return self.total.chi2 / self.sxx if self.total.chi2 > 1e-24 * self.sxx else 0.0


def factor(shift: Array | float, ratio: Array | float) -> Array:
    """The one filter factor at λ = shift·σ², and NaN past the pole."""
    return 1 / np.where(1 + shift * ratio > 0, 1 + shift * ratio, np.nan)


class Model(NoisyPointsLesson):
    shift = Slider(
        -0.5, bounds=(-1e6, 1e6), softbounds=(-5, 2), step=0.1, label="λ / σ²", doc="σ² of the TLS miss"
    )
    noise = noise_level(1, 2, "Noise in x and y")
    points = Points(DIAGONAL, label="Point")

    seed = 167

    @kept("points", "noise", "draw")
    def cloud(self) -> Sample:
        return self.noisy(self.noise, self.noise)

    @kept("points", "noise", "draw")
    def fits(self) -> Fits | str:
        return Fits.of(self.cloud(), self)

    @kept("points", "noise")
    def redrawn(self) -> Array:
        """The least-squares slope and the ratio for other draws of the noise."""
        clean = self.sample()
        errors = self.noise * normal(0, REDRAWS, 2, 60)[..., : len(clean.x)]
        again = (Fits.of(Sample(clean.x + ex, clean.y + ey, None, None, 0), self) for ex, ey in errors)
        return np.array(
            [(np.nan, np.nan) if isinstance(f, str) else (f.plain.slope, f.ratio) for f in again]
        ).T

    def scene(self) -> Scene:
        fit, fits = self.plane(self.cloud(), margin=0.12), self.fits()
        slopes = Axis(0.3, 2.2, "slope")
        if self.own_data and not isinstance(fits, str):
            slopes = Axis.around([0, 2 * (fits.plain.slope or 0), fits.total.slope or 0], "slope")
        panes = {
            "fit": fit,
            "slopes": Pane(SHIFTS, slopes),
            "factor": Pane(SHIFTS, Axis(0, 4, "filter factor φ")),
        }
        return Scene(panes, {"noise": even_stops(0, min(fit.x.span, fit.y.span) / 8 if self.own_data else 2)})

    def solve(self, fits: Fits) -> float | None:
        try:
            return negative_ridge(fits.dx[:, None], fits.dy, self.shift * fits.total.chi2).x[0]
        except NoAnswer:
            return None

    def fill(self, frame: Frame) -> None:
        fits, pane = self.fits(), self.stage().panes["fit"]
        frame.marks |= {"points": self.cloud().dots(), "here": upright(self.shift)}
        frame.landmarks["shift"] = {"−1: TLS": -1, "0: least squares": 0}
        if isinstance(fits, str):
            frame.status = fits
            return
        lines.draw_line(frame, "ols", pane, fits.plain)
        lines.draw_line(frame, "tls", pane, fits.total)
        self._curves(frame, fits)
        slope = self.solve(fits)
        if slope is None:
            frame.status = PAST_POLE.format_map(frame.readouts)
        else:
            phi = float(factor(self.shift, fits.ratio))
            frame.marks |= {
                "ridge": straight(pane, fits.plain.point, (1, slope)),
                "slope": xy(self.shift, slope),
                "phi": xy(self.shift, phi),
            }
            frame.readouts |= {"slope": fixed(slope, 4, pane.y.span / pane.x.span), "phi": fixed(phi, 3)}
        if not self.own_data:
            self._truth(frame, pane)

    def _curves(self, frame: Frame, fits: Fits) -> None:
        pole = -1 / fits.ratio if fits.ratio else -np.inf
        left = max(pole * 0.98, SHIFTS.low)
        shifts = left + (SHIFTS.high - left) * np.linspace(0, 1, 60) ** 2
        factors, plain = factor(shifts, fits.ratio), fits.plain.slope or 0.0
        frame.marks |= {
            "factors": xy(shifts, factors),
            "slopes": xy(shifts, factors * plain),
            "one": level(1),
        }
        frame.marks["ols_place"] = xy(0, plain)
        if fits.total.slope is not None:
            frame.marks["tls_place"] = xy(-1, fits.total.slope)
        if fits.ratio:
            frame.marks["pole"] = upright(max(pole, -100))
        sigma2 = fits.ratio * fits.sxx
        frame.readouts |= {
            "pole": digits(pole),
            "sxx": digits(fits.sxx),
            "sigma2": digits(sigma2),
            "lam": digits(self.shift * sigma2),
        }

    def _truth(self, frame: Frame, pane: Pane) -> None:
        plain, ratio = self.redrawn()
        slopes = plain * factor(self.shift, ratio)
        frame.marks |= {"truth": straight(pane, (0, 0), (1, 1)), "true_slope": level(1)}
        frame.marks["redrawn"] = xy(self.shift + JITTER, np.clip(slopes, -9, 9))
        if np.isfinite(slopes).all():
            frame.readouts |= {"bias": fixed(slopes.mean() - 1, 2), "spread": fixed(slopes.std(), 2)}
        else:
            frame.readouts |= {"bias": "unbounded", "spread": "unbounded"}

    def columns(self) -> dict[str, Array]:
        sample, fits, (x_name, y_name) = self.cloud(), self.fits(), self.names()
        fitted = np.nan * sample.x
        if not isinstance(fits, str) and (slope := self.solve(fits)) is not None:
            fitted = fits.plain.point[1] + slope * (sample.x - fits.plain.point[0])
        return named(
            (x_name, sample.x), (y_name, sample.y), ("weight", self.weights(sample)), ("fit", fitted)
        )

    def recipe(self) -> str:
        return snippet(
            self.slug,
            "negative_ridge, tls",
            {"x": self.cloud().x, "y": self.cloud().y, "w": self.weights(self.cloud())},
            "dx, dy = (np.sqrt(w) * (v - np.average(v, weights=w)) for v in (x, y))",
            "total = tls(dx[:, None], dy)",
            f"fit = negative_ridge(dx[:, None], dy, {self.shift!r} * total.sigma**2)",
            'print("slope", fit.x[0], "TLS slope", total.x[0])',
        )
