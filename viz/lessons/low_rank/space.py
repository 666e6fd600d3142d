"""Two unknowns: ten equations are ten points in space, and total least squares fits a plane."""

import numpy as np

from lsqlab.core import TLSFit
from lsqlab.viz.kit import Array, Axis, Frame, Mark, Pane, arrows, normal, strokes, surface, xy

from . import tables

_TRUE_A = np.column_stack(
    [
        [-2.6, -2.4, -1.9, -0.6, -0.7, 0.6, 0.7, 2.0, 2.3, 2.6],
        [-1.8, 0.4, 2.3, -2.4, 0.9, -0.8, 2.4, -2.2, 0.1, 1.9],
    ]
)
_TRUE_X = (0.45, 0.15)
_SEED = 4484
"""Chosen so that in the first draw the points lie apart, and clear of the plane."""
_REACH = 3.6
HEIGHTS = (-2.2, 2.4)
PANES = {
    "space": Pane(Axis(-_REACH, _REACH, "𝑡₁"), Axis(-_REACH, _REACH, "𝑡₂")),
    "system": tables.pane(len(_TRUE_A), 3),
    "blocks": tables.pane(len(_TRUE_A), 3),
}


def equations(noise: float, draw: int) -> tuple[Array, Array]:
    """A and b, with the same amount of noise in every entry."""
    errors = noise * normal(_SEED + draw, len(_TRUE_A), 3)
    return _TRUE_A + errors[:, 1:], _TRUE_A @ _TRUE_X + errors[:, 0]


def _places(C: Array) -> list[Array]:
    """The rows of [−b A] as points: A across the floor, and b upwards."""
    return [C[:, 1], C[:, 2], -C[:, 0]]


def _dots(C: Array) -> Mark:
    x, y, z = _places(C)
    return xy(x, y, z=z)


def _joins(start: Array, end: Array) -> Mark:
    return arrows(np.transpose(_places(start)), np.transpose(_places(end)))


def _rules(x: Array) -> Mark:
    """A grid on the plane b = Ax, to show how it lies."""
    marks, ends = np.linspace(-_REACH, _REACH, 7)[1:-1], np.full(5, _REACH)
    across, away = (
        np.array([[*marks, *-ends], [*marks, *ends]]),
        np.array([[*-ends, *marks], [*ends, *marks]]),
    )
    return strokes(list(across), list(away), list(x[0] * across + x[1] * away))


def draw(frame: Frame, A: Array, b: Array, fit: TLSFit, slide: float) -> None:
    C, whole = np.column_stack([-b, A]), np.column_stack([-fit.delta_b, fit.delta_A])
    change = slide * whole
    across, away = np.meshgrid(*2 * [np.linspace(-_REACH, _REACH, 2)])
    frame.marks |= {
        "sheet": surface(across, away, fit.x[0] * across + fit.x[1] * away),
        "rules": _rules(fit.x),
        "measured": _dots(C),
        "falling": _dots(C + change),
        "feet": _dots(C + whole),
        "fallen": _joins(C, C + change),
        "to_fall": _joins(C + change, C + whole),
    }
    tables.draw_sum(frame, "system", C, change, _REACH)
    U, sigma, Vt = np.linalg.svd(C, full_matrices=False)
    signs = np.sign(Vt[np.arange(3), np.abs(Vt).argmax(axis=1)])  # the same from any LAPACK
    tables.draw_blocks(frame, U * signs, sigma * [1, 1, 1 - slide], Vt * signs[:, None], sigma[0])
