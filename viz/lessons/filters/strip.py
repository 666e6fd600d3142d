"""Sample waves, each above a bar for its filter factor. σ grows to the right, as on the curve."""

import numpy as np

from lsqlab.core import filter_factors
from lsqlab.viz.kit import Array, Axis, Frame, Pane, Reading, boxes

COUNT = 8
WIDTH = 0.86
LEFT = np.arange(COUNT)[::-1] + (1 - WIDTH) / 2
BOTTOM, TOP = 0.35, 0.86
BAR = (0.27, 0.315)
PANE = Pane(Axis(0, COUNT), Axis(0, 1))
SQUARE_PANE = Pane(PANE.x, Axis(0, 1.1), 1.2 * (TOP - BOTTOM) / WIDTH)
"""For pictures of waves, which must not be stretched far from square."""


def percent(share: float) -> str:
    return Reading.of(float(share), f"{share:.0%}")


def draw_shares(frame: Frame, sigma: Array, lam: float) -> Array:
    """Draws the bars of waves with these singular values, and returns their filter factors."""
    shares = filter_factors(sigma, lam)
    frame.marks["shares"] = boxes(LEFT, LEFT + WIDTH * shares, *BAR)
    frame.readouts |= {f"kept{k}": percent(share) for k, share in enumerate(shares)}
    return shares


def rising(waves: Array) -> Array:
    """Rows scaled to a height of 1, and signed alike by every LAPACK: each starts upwards."""
    return waves * np.sign(waves[:, :1]) / abs(waves).max(axis=1, keepdims=True)
