"""One point, enlarged: how its miss is measured, given the shape of its noise."""

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.shapes import arrows, ellipses, straight, xy
from lsqlab.viz.lessons.kit.text import short

PANE = Pane(Axis(-2.6, 6.4), Axis(-2.5, 1.3), 1.0)
_MISS, _CORNER = 1.9, 0.5


def draw(frame: Frame, normal: Array, across: float, up: float) -> None:
    """The point is at the origin, with this noise in x and in y, beside a line with this normal.

    Where x is the noisier, it is squeezed until the noise is round, so that the right angle stays in sight.
    """
    squeeze = across / up if 0 < up < across else 1.0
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
    frame.readouts["near_way"] = _words(across, up)


def _corner(foot: Array, along: Array, out: Array) -> Mark:
    return xy(*(foot + _CORNER * np.array([along, along + out, out, 0 * out])).T)


def _words(across: float, up: float) -> str:
    if not across:
        return "x is exact, so\nonly y may move"
    if not up:
        return "y is exact, so\nonly x may move"
    if across < up:
        return "y is the noisier,\nso y moves more"
    if across == up:
        return "x is as noisy as y:\na right angle"
    return f"a right angle, with\nx squeezed × {short(across / up, 2)} to\nmake the noise round"
