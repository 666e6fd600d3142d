"""Eight bicycle rides, whose time depends on two inputs with very different sizes."""

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Frame

PER_KILOMETRE = {"km": 1, "m": 1000}
DISTANCE = np.array([20.0, 40, 40, 20, 40, 20, 20, 40])
CLIMB = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]) - 0.05
RATES = np.array([2.0, 60.0])
"""Minutes for a kilometre of distance, and for a kilometre of climb."""
MINUTES = 5 + RATES @ [DISTANCE, CLIMB]
PLACES = np.arange(2)


def inputs(unit: str) -> Array:
    return np.column_stack([DISTANCE, CLIMB * PER_KILOMETRE[unit]])


def draw(frame: Frame, unit: str, lam: float) -> None:
    """Each coefficient as a fraction of its least-squares value, under both penalties."""
    A = inputs(unit)
    for name, L in {"plain": np.eye(2), "scaled": np.diag(A.std(axis=0))}.items():
        rates = ridge(A, MINUTES, lam, penalty=L, intercept=True).x * [1, PER_KILOMETRE[unit]]
        kept = rates / RATES
        frame.marks[f"{name}_bars"] = kit.boxes(PLACES - 0.3, PLACES + 0.3, 0, kept)
        frame.marks[f"{name}_tops"] = kit.xy(PLACES, kept, value=(100 * kept).round())
        frame.readouts[f"{name}_climb"] = kit.fixed(rates[1] / 10, 1)
    frame.readouts["climb_sd"] = kit.short(A[:, 1].std(), 2)
