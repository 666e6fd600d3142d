"""Blurred photos. The blur is the same along rows and columns, so one SVD of a side's size undoes it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lsqlab.core import filter_factors, gains
from lsqlab.viz.kit import Array, Axis, Frame, Pane, digits, faded, fixed, images
from lsqlab.viz.lessons.shared.deblur import relative_error, unit_noise

from . import strip
from .chart import eye_chart
from .harbour import harbour

PRESETS = {"picture": (eye_chart, 4.6), "harbour": (harbour, 5.5)}
"""Each preset's drawing, and the width of its blur in pixels."""
SAMPLED = [2, 6, 10, 14, 19, 25, 33, 46]
PANE = Pane(Axis(0, 1), Axis(0, 1), 1.0)
_FAR = 100
"""Far past black and white. Only pure noise is cut off here, so the other frames stay low in rank."""


@dataclass(frozen=True, eq=False)
class Photo:
    """The photo is `blur @ truth @ blur`, plus noise. `blur` is positive definite, so its U and V are one."""

    truth: Array
    blur: Array
    waves: Array
    sigma: Array

    def amounts(self, picture: Array) -> Array:
        return self.waves @ picture @ self.waves.T

    def shown(self, amounts: Array) -> dict[str, Array]:
        return images(np.clip(self.waves.T @ amounts @ self.waves, -_FAR, _FAR))


@cache
def photo_of(preset: str) -> Photo:
    draw, width = PRESETS[preset]
    truth = draw()
    pixels = np.arange(len(truth))
    spread = (1 + (np.subtract.outer(pixels, pixels) / width) ** 2) ** -2
    blur = spread / spread[len(truth) // 2].sum()
    _, sigma, waves = np.linalg.svd(blur)
    return Photo(truth, blur, waves, np.outer(sigma, sigma))


SAMPLED_SIGMA = photo_of("picture").sigma[SAMPLED, SAMPLED]
_MIDDLES = strip.rising(photo_of("picture").waves[SAMPLED])[:, 20:44]
RIPPLES = (_MIDDLES[:, :, None] * _MIDDLES[:, None, :]).round(2)
"""The middle part of each of the eye chart's sampled waves: enough to see, at the size of a thumbnail."""


def draw_picture(frame: Frame, preset: str, noise: float, draw: int, lam: float) -> None:
    """The waves are orthonormal, so errors can be measured on their amounts."""
    photo = photo_of(preset)
    truth, sigma = photo.amounts(photo.truth), photo.sigma
    seen = sigma * truth + photo.amounts(noise * unit_noise(draw, *truth.shape))
    plain, answer, kept = seen / sigma, gains(sigma, lam) * seen, filter_factors(sigma, lam)
    frame.marks |= {"photo": photo.shown(seen), "sharp": photo.shown(answer)}
    if preset == "picture":
        frame.marks["static"] = photo.shown(plain)
        frame.marks["ripples"] = faded({}, strip.draw_shares(frame, SAMPLED_SIGMA, lam))
    frame.readouts |= {
        "error": digits(relative_error(answer, truth)),
        "ols_error": digits(relative_error(plain, truth)),
        "bias": digits(relative_error(kept * truth, truth)),
        "dof": fixed(kept.sum(), 0),
    }
