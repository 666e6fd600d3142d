"""One point, enlarged: how its residual is measured, given the shape of its noise."""

import numpy as np

from lsqlab.viz.kit import Array, Axis, Frame, Mark, Pane, arrows, ellipses, short, straight, xy

PANE = Pane(Axis(-2.2, 2.8), Axis(-2.6, 1.6), 1.0)
ORTHOGONAL = "orthogonal residuals"
_MISS, _CORNER = 1.9, 0.5


def squeeze_of(across: float, up: float) -> float:
    """How far x must be squeezed to make the noise round, where x is the noisier."""
    return across / up if 0 < up < across else 1.0


def draw(frame: Frame, normal: Array, across: float, up: float) -> None:
    """The point is at the origin, with this noise in x and in y, beside a line with this normal.

    Where x is the noisier, it is squeezed until the noise is round, so that the right angle stays in sight.
    """
    squeeze = squeeze_of(across, up)
    reach = np.array([across / squeeze, up]) / max(across / squeeze, up)
    towards = normal * [1, 1 / squeeze]
    way = towards * reach**2
    if not way.any():  # no move that the noise allows can reach this line
        return
    downwards = -np.sign(way[1]) or np.sign(way[0])
    foot, along = downwards * _MISS * way / np.hypot(*way), np.array([-towards[1], towards[0]])
    frame.marks |= {
        "near_noise": ellipses((0, 0), np.diag(reach), every=2),
        "near_line": straight(PANE, foot, along),
        "near_miss": arrows((0, 0), foot),
    }
    if 0 < up <= across:
        frame.marks["near_corner"] = _corner(foot, along / np.hypot(*along), -foot / _MISS)
    frame.readouts["squeezed"] = f"𝑡 ÷ {short(squeeze, 2)}" if squeeze > 1 else ""


def _corner(foot: Array, along: Array, out: Array) -> Mark:
    return xy(*(foot + _CORNER * np.array([along, along + out, out, 0 * out])).T)


def way(across: Array | float, up: Array | float) -> str:
    """The name of the residuals, with this noise in the input and in the output."""
    if not np.any(across):
        return "vertical residuals"
    if not np.any(up):
        return "horizontal residuals"
    return ORTHOGONAL if np.all(across == up) else "residuals weighted by the noise"
