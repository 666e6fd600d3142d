"""The `picture` example. The blur is the same along rows and columns, so one 64 × 64 SVD undoes it."""

import numpy as np

from lsqlab.core import filter_factors, gains
from lsqlab.viz.kit import Array, Axis, Frame, Pane, digits, faded, fixed, images
from lsqlab.viz.lessons.shared.deblur import relative_error

from . import strip
from .chart import SIDE, eye_chart

CHART = eye_chart()
_SPREAD = (1 + (np.subtract.outer(np.arange(SIDE), np.arange(SIDE)) / 4.6) ** 2) ** -2
BLUR = _SPREAD / _SPREAD[SIDE // 2].sum()
"""The photo is BLUR @ CHART @ BLUR, plus noise. BLUR is positive definite, so its U and V are one."""
_, _STRENGTHS, _WAVES = np.linalg.svd(BLUR)
SIGMA = np.outer(_STRENGTHS, _STRENGTHS)
_AMOUNTS = _WAVES @ CHART @ _WAVES.T

SAMPLED = [2, 6, 10, 14, 19, 25, 33, 46]
SAMPLED_SIGMA = SIGMA[SAMPLED, SAMPLED]
_MIDDLES = strip.rising(_WAVES[SAMPLED])[:, 20:44]
RIPPLES = (_MIDDLES[:, :, None] * _MIDDLES[:, None, :]).round(2)
"""The middle part of each sampled wave: enough to see, at the size of a thumbnail."""

PANE = Pane(Axis(0, 1), Axis(0, 1), 1.0)
_FAR = 100
"""Far past black and white. Only the static is cut off here, so the other frames stay low in rank."""


def _shown(amounts: Array) -> dict[str, Array]:
    return images(np.clip(_WAVES.T @ amounts @ _WAVES, -_FAR, _FAR))


def draw_picture(frame: Frame, noise: Array, lam: float) -> None:
    """The waves are orthonormal, so errors can be measured on their amounts."""
    seen = SIGMA * _AMOUNTS + _WAVES @ noise @ _WAVES.T
    plain, answer = seen / SIGMA, gains(SIGMA, lam) * seen
    kept = filter_factors(SIGMA, lam)
    frame.marks |= {
        "photo": _shown(seen),
        "static": _shown(plain),
        "sharp": _shown(answer),
        "ripples": faded({}, strip.draw_shares(frame, SAMPLED_SIGMA, lam)),
    }
    frame.readouts |= {
        "error": digits(relative_error(answer, _AMOUNTS)),
        "ols_error": digits(relative_error(plain, _AMOUNTS)),
        "bias": digits(relative_error(kept * _AMOUNTS, _AMOUNTS)),
        "dof": fixed(kept.sum(), 0),
    }
