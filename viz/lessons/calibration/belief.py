"""The `prior` example: what is believed about the sensor's coefficients, one reading at a time."""

import numpy as np

from lsqlab.core import Gaussian
from lsqlab.viz.kit import Axis, Frame, Pane, boxes, ellipses, fixed, strokes, xy

REACH = 2
"""A belief is drawn out to this many standard deviations."""
TWINS_PANE = Pane(Axis(-2.4, 3.4, "case heat's coefficient"), Axis(-2.6, 3, "board heat's coefficient"), 1.0)
RANGES_AXIS = Axis(-3, 3, "coefficient")


def draw_belief(frame: Frame, beliefs: Gaussian, rows: int, prior_sd: float) -> None:
    """`beliefs` has the prior, then the belief after each reading."""
    mean, covariance = beliefs.mean[rows], beliefs.covariance[rows]
    sd, places = np.sqrt(covariance.diagonal()), -np.arange(len(mean))
    along = covariance[0, 1] / sd[0]  # Cholesky's factor, written out, since the belief may have no width
    root = np.array([[sd[0], 0], [along, np.sqrt(max(covariance[1, 1] - along**2, 0))]])
    frame.marks |= {
        "prior": ellipses((0, 0), np.eye(2), REACH * prior_sd),
        "posterior": ellipses(mean[:2], root, REACH),
        "estimate": xy(*mean[:2]),
        "prior_widths": boxes(-REACH * prior_sd, REACH * prior_sd, places - 0.2, places + 0.2),
        "widths": strokes([mean - REACH * sd, mean + REACH * sd], [places, places]),
        "means": xy(mean, places),
    }
    frame.marks |= {f"row{j}": xy(RANGES_AXIS.low, 0.42 - j) for j in range(len(mean))}
    frame.readouts |= {"idle_sd": fixed(sd[3], 2), "supply_sd": fixed(sd[2], 2)}
    frame.readouts |= {f"mean{j}": fixed(mean[j], 2) for j in range(2)}
