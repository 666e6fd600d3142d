"""The front page's picture: a lighthouse and a boat at night, on a 128 × 128 grid."""

import numpy as np

from lsqlab.viz.kit import Array

SIDE = 128
_FINER = 3
"""Shapes are drawn on a grid this much finer, and then averaged, which smooths their edges."""
_HORIZON = 36
_STARS = ((9, 119), (52, 121), (66, 112), (80, 122), (120, 84), (8, 72), (60, 70), (121, 121), (14, 56))


def harbour() -> Array:
    """Brightness from 0 to 1, top row first. Positions are in pixels, from the bottom left."""
    x = (np.arange(SIDE * _FINER) + 0.5) / _FINER
    y = x[::-1, None]

    def disc(across: float, up: float, radius: float) -> Array:
        return np.hypot(x - across, y - up) < radius

    def upright(middle: float, bottom: float, top: float, wide: float, narrow: float) -> Array:
        """A trapezium, whose half-width goes from `wide` at the bottom to `narrow` at the top."""
        half = wide + (narrow - wide) * (y - bottom) / (top - bottom)
        return (abs(x - middle) < half) & (bottom < y) & (y < top)

    ripples = np.sin(22 * np.sqrt(abs(_HORIZON - y) + 3) / 2.2 + 1.1 * np.sin(x / 3.5 + y / 2)) > 0.55
    tower, lamp = upright(32, 30, 88, 12, 7), upright(32, 91, 101, 6, 6)
    layers = [
        (y > _HORIZON, 0.06 + 0.3 * ((SIDE - y) / (SIDE - _HORIZON)) ** 2),
        (abs(y - 96 + 0.06 * (x - 32)) < 0.075 * abs(x - 32) + 2, 0.75 - abs(x - 32) / 170),
        *((np.sqrt(abs(x - across)) + np.sqrt(abs(y - up)) < 1.9, 1) for across, up in _STARS),
        (disc(102, 112, 10) & ~disc(107, 115, 9), 1),
        ((y < _HORIZON) & ripples, 0.3 + 0.45 * np.exp(-(((x - 98) / 22) ** 2))),
        (tower, np.where((y - 30) % 19.4 < 9.7, 1, 0.45)),
        (upright(32, 30, 42, 2.5, 2.5) | disc(32, 55, 2) | disc(32, 74, 2), 0),
        (upright(32, 88, 91, 8, 11) | upright(32, 101, 110, 9, 0), 0.8),
        (lamp, np.where(abs(abs(x - 32) - 2.2) < 0.7, 0.1, 1)),
        (y < 33 - ((x - 30) / 7.5) ** 2 + 1.5 * np.sin(x / 2.5) * (abs(x - 32) > 12), 0),
        (upright(94, 33, 76, 20, 0) & (x < 93) | upright(95, 33, 68, 17, 0) & (x > 95.5), 1),
        (upright(94, 23, 30.5, 14, 21), 0.7),
        *((disc(across, 27, 1.5), 0) for across in (86, 94, 102)),
    ]
    picture = np.full((len(x), len(x)), 0.1)
    for inside, brightness in layers:
        picture = np.where(inside, brightness, picture)
    return picture.reshape(SIDE, _FINER, SIDE, _FINER).mean(axis=(1, 3))
