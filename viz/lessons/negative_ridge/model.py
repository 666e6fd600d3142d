"""Ridge continued through λ = 0, to where it becomes total least squares."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lsqlab.core import LineFit, NoAnswer, negative_ridge
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Pane, Scene
from lsqlab.viz.lessons.shared import line_saving, lines
from lsqlab.viz.lessons.shared.equal_errors import EqualErrors, opening_values
from lsqlab.viz.lessons.shared.lines import DIAGONAL, Y_ONLY
from lsqlab.viz.lessons.shared.points import sample_of

SEED = 167  # its first draw is a typical one
SHIFTS = Axis(-5.2, 2.3, "λ, in units of the TLS cost")
REDRAWS = 80
JITTER = 0.07 * kit.normal(5, REDRAWS)
WITH_TRUTH = "noisy-line"
PAST_POLE = "Past the pole at {pole}, a steeper line always costs less. Slide back to meet TLS at −1."


@dataclass(frozen=True)
class Fits:
    """The least-squares and TLS lines, and the sum of the squares of the centred x. The TLS cost is σ²."""

    plain: LineFit
    total: LineFit
    sxx: float

    @property
    def ratio(self) -> float:
        """σ²/Σ(x − x̄)², or 0 for a perfect fit. The pole is at λ/σ² = −1/ratio."""
        return self.total.chi2 / self.sxx if self.total.chi2 else 0.0


def factor(shift: Array | float, ratio: Array | float) -> Array:
    """The one filter factor at λ = shift·σ², and NaN past the pole."""
    return 1 / np.where(1 + shift * ratio > 0, 1 + shift * ratio, np.nan)


class Model(Lesson):
    points = kit.Points(DIAGONAL, label="Point")
    draw = kit.Draw()
    noise = kit.noise_level(1, 2, "Noise in both")
    standardise = kit.Switch(False, label="Put x and y on one scale")
    shift = kit.Slider(-0.5, bounds=(-1e6, 1e6), softbounds=(-5, 2), step=0.1, label="λ, in TLS costs")

    scene_on = ("standardise",)

    def data_values(self, data: Dataset) -> dict[str, Any]:
        return opening_values(data)

    def rows_fitted(self) -> int:
        return len(sample_of(self).x) if self.own_data else 0

    def remark(self) -> str:
        return self.problem().remark()

    @kit.kept("points", "noise", "draw", "standardise")
    def problem(self) -> EqualErrors:
        return EqualErrors.of(sample_of(self), self.noise, SEED + self.draw, self.standardise)

    @kit.kept("points", "noise", "draw", "standardise")
    def fits(self) -> Fits | str:
        sample, total = self.problem().sample, self.problem().best
        plain = lines.fit_line(sample, sample.weighted(Y_ONLY))
        if isinstance(plain, str) or isinstance(total, str):
            return plain if isinstance(plain, str) else str(total)
        return Fits(plain, total, float(np.sum(self.problem().centred[:, 0] ** 2)))

    @kit.kept("points", "noise")
    def redrawn(self) -> tuple[Array, Array]:
        """The least-squares slope and the ratio for other draws of the noise, all at once."""
        clean = sample_of(self)
        clouds = [clean.x, clean.y] + self.noise * kit.normal(0, REDRAWS, 2, kit.MOST_POINTS)[
            ..., : len(clean.x)
        ]
        clouds -= clouds.mean(axis=2, keepdims=True)
        sxx, sxy = np.sum(clouds[:, :1] * clouds, axis=2).T
        return sxy / sxx, np.linalg.svd(clouds, compute_uv=False)[:, -1] ** 2 / sxx

    def scene(self) -> Scene:
        fit, fits = self.problem().pane(0.12 if self.preset != "four-points" else 0.2), self.fits()
        slopes = Axis(0, 2.4, "slope")
        if self.preset != WITH_TRUTH and not isinstance(fits, str):
            slopes = Axis.around([0, 2.5 * (fits.plain.slope or 0), fits.total.slope or 0], "slope")
        panes = {
            "fit": fit,
            "slopes": Pane(SHIFTS, slopes),
            "factor": Pane(SHIFTS, Axis(0, 4, "filter factor")),
        }
        return Scene(
            panes,
            {
                "noise": kit.even_stops(
                    0, 2 if self.preset == WITH_TRUTH else self.problem().shorter_side(fit) / 8
                )
            },
        )

    def solve(self, fits: Fits) -> float | None:
        """The ridge slope, in the units of the data."""
        C, (across, up) = self.problem().centred, self.problem().units
        try:
            return negative_ridge(C[:, :1], C[:, 1], self.shift * fits.total.chi2).x[0] * up / across
        except NoAnswer:
            return None

    def fill(self, frame: Frame) -> None:
        fits, pane = self.fits(), self.cached_scene().panes["fit"]
        frame.marks["points"] = self.problem().sample.dots()
        frame.landmarks["shift"] = {"TLS": -1, "0": 0}
        if isinstance(fits, str):
            frame.status = fits
            return
        lines.draw_line(frame, "ols", pane, fits.plain)
        lines.draw_line(frame, "tls", pane, fits.total)
        self._curves(frame, fits)
        slope = self.solve(fits)
        if slope is None:
            frame.status = PAST_POLE.format_map(frame.readouts).replace(" -", " −")
            frame.readouts["effect"] = "Ridge, past the pole"
            frame.marks["tipped"] = kit.straight(pane, fits.plain.point, (0, 1))
            frame.marks["swept"] = lines.wedge(
                frame.marks["ols"], kit.straight(pane, fits.plain.point, (0, np.sign(fits.plain.slope or 1)))
            )
        else:
            self._ridge(frame, fits, slope)
        if self.preset == WITH_TRUTH:
            self._truth(frame, pane)

    def _ridge(self, frame: Frame, fits: Fits, slope: float) -> None:
        pane, phi = self.cached_scene().panes["fit"], float(factor(self.shift, fits.ratio))
        ridge = kit.straight(pane, fits.plain.point, (1, slope))
        frame.marks |= {
            "ridge": ridge,
            "swept": lines.wedge(frame.marks["ols"], ridge),
            "slope": kit.xy(self.shift, slope),
            "phi": kit.xy(self.shift, phi),
        }
        effects = {0: "Ridge, equal to least squares", -1: "Ridge, equal to TLS"}
        usual = "Ridge, flatter than least squares" if self.shift > 0 else "Ridge, steeper than least squares"
        frame.readouts |= {
            "slope": kit.fixed(slope, 4, pane.y.span / pane.x.span),
            "phi": kit.fixed(phi, 3),
            "slope_short": kit.short(slope, 3),
            "phi_short": kit.short(phi, 3),
            "effect": effects.get(self.shift, usual)
            if fits.ratio
            else "Ridge, equal to least squares and TLS",
        }

    def _curves(self, frame: Frame, fits: Fits) -> None:
        pole = -1 / fits.ratio if fits.ratio else -np.inf
        left = max(pole * 0.98, SHIFTS.low)
        shifts = left + (SHIFTS.high - left) * np.linspace(0, 1, 60) ** 2
        factors, plain = factor(shifts, fits.ratio), fits.plain.slope or 0.0
        frame.marks |= {
            "factors": kit.xy(shifts, factors),
            "slopes": kit.xy(shifts, factors * plain),
            "one": kit.level(1),
            "ols_place": kit.xy(0, plain),
        }
        if fits.total.slope is not None:
            frame.marks["tls_place"] = kit.xy(-1, fits.total.slope)
        for plot in ("slopes", "factor"):
            _zones(frame, plot, self.cached_scene().panes[plot].y, max(pole, 2 * SHIFTS.low))
        sigma2 = fits.ratio * fits.sxx
        frame.readouts |= {
            "pole": kit.digits(pole),
            "ols_slope_short": kit.short(plain, 3),
            "sxx": kit.digits(fits.sxx),
            "sxy": kit.digits(self.problem().centred[:, 0] @ self.problem().centred[:, 1]),
            "sigma2": kit.digits(sigma2),
            "tls_lam": kit.digits(-sigma2),
            "lam": kit.digits(self.shift * sigma2),
            "mirrored_slope": kit.digits(plain * factor(-self.shift, fits.ratio)),
        }

    def _truth(self, frame: Frame, pane: Pane) -> None:
        plain, ratio = self.redrawn()
        slopes = plain * factor(self.shift, ratio)
        frame.marks |= {"truth": kit.straight(pane, (0, 0), (1, 1)), "true_slope": kit.level(1)}
        if "ridge" in frame.marks:
            frame.marks["redrawn"] = kit.xy(self.shift + JITTER, np.clip(slopes, -9, 9))
        if np.isfinite(slopes).all():
            frame.readouts |= {"bias": kit.fixed(slopes.mean() - 1, 2), "spread": kit.fixed(slopes.std(), 2)}
        else:
            frame.readouts |= {"bias": "unbounded", "spread": "unbounded"}

    def columns(self) -> dict[str, Array]:
        sample, fits, fitted = self.problem().sample, self.fits(), []
        if not isinstance(fits, str) and (slope := self.solve(fits)) is not None:
            fitted = [("fit", fits.plain.point[1] + slope * (sample.x - fits.plain.point[0]))]
        return kit.named_columns(*line_saving.columns(sample, self.problem().stated), *fitted)

    def recipe(self) -> str:
        given = self.problem().stated | {"shift": self.shift}
        script = [
            "def ridge_at_shift(x, y):",
            "    total = tls_line(x, y, sigma_x=sx, sigma_y=sy)",
            "    a, b = (x - total.point[0]) / sx, (y - total.point[1]) / sy",
            "    return negative_ridge(a[:, None], b, shift * total.chi2)",
            "",
        ]
        if "bias" in self.frame().numbers:
            given |= {"true_x": sample_of(self).x, "true_y": sample_of(self).y, "noise": self.noise}
            script += [
                "from lsqlab.viz.kit import normal",
                f"draws = noise * normal(0, {REDRAWS}, 2, {kit.MOST_POINTS})[..., : len(x)]",
                "slopes = [ridge_at_shift(true_x + ex, true_y + ey).x[0] for ex, ey in draws]",
            ]
        prints = {
            "slope": "ridge_at_shift(x, y).x[0] * sigma_y / sigma_x",
            "phi": "ridge_at_shift(x, y).filter_factors[0]",
            "tls_slope": "tls_line(x, y, sigma_x=sx, sigma_y=sy).slope",
            "ols_slope": "tls_line(x, y, sigma_x=0, sigma_y=sy).slope",
            "bias": "np.mean(slopes) - 1",
            "spread": "np.std(slopes)",
        }
        return line_saving.python(self, self.problem().sample, given, script, prints)


def _zones(frame: Frame, plot: str, axis: Axis, pole: float) -> None:
    """The stretch of λ in which ridge runs backwards, and the pole at which it ends."""
    bottom, top = axis.low - 9 * axis.span, axis.high + 9 * axis.span
    frame.marks |= {
        f"{plot}_backwards": kit.boxes(pole, 0, bottom, top),
        f"{plot}_pole": kit.xy(pole, [bottom, top]),
    }
