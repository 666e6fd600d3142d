"""The misfit, the penalty and their sum as shaded surfaces, projected onto the page.

The mesh follows the valley's own axes, so it cannot step over a floor however thin.
"""

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array, Axis, Mark, Pane
from lsqlab.viz.lessons.kit.shapes import grid_tiles, xy

SURFACE_PANE = Pane(Axis(-3.3, 3.3), Axis(-1.5, 5.0), 1.0)
_ACROSS, _ALONG = np.meshgrid(np.linspace(-1.75, 1.75, 15), np.linspace(-2.7, 2.7, 13), indexing="ij")
_TILT, _TALLEST = 0.42, 3.6


def surfaces(sigma: Array, Vt: Array, plain: Array, best: Array, lam: float, turn: float) -> dict[str, Mark]:
    """All three share one height scale, and each stands on its own lowest point."""
    cos, sin = np.cos(np.radians(turn + 0.5)), np.sin(np.radians(turn + 0.5))
    middle = np.array([np.sqrt(2), 0])
    # Running both indices towards the viewer makes the tiles come out from back to front.
    across, along = -np.sign(sin) * _ACROSS, -np.sign(cos) * _ALONG

    def project(p: Array, q: Array, height: Array | float) -> tuple[Array, Array]:
        return cos * p - sin * q, _TILT * (sin * p + cos * q) + height

    bowls = {
        "misfit": (sigma**2, Vt @ plain),
        "penalty": (np.array([lam, lam]), np.zeros(2)),
        "sum": (sigma**2 + lam, Vt @ best),
    }
    heights = {}
    for name, (stiffness, centre) in bowls.items():
        p, q = centre - middle
        heights[name] = stiffness[0] * (across - p) ** 2 + stiffness[1] * (along - q) ** 2
    scale = _TALLEST / max(height.max() for height in heights.values())
    marks = {}
    for name, height in heights.items():
        z = scale * height
        cells = (z[:-1, :-1] + z[1:, 1:]) / (2 * _TALLEST)
        lean = np.sign(sin) * cos * (z[:-1, :-1] - z[1:, :-1])  # how far a tile faces the light on the left
        marks[f"{name}3"] = grid_tiles(
            *project(across, along, z), 0.16 + 0.5 * cells + 0.1 * np.tanh(3 * lean)
        )
        p, q = bowls[name][1] - middle
        marks[f"{name}3_low"] = xy(*project(p, q, 0.0))
    if lam == 0:
        del marks["penalty3_low"]
    if sigma[1] == 0:
        for name in ["misfit3_low", *(["sum3_low"] if lam == 0 else [])]:
            del marks[name]
    return marks
