"""Two unknowns, so that gradient descent and the ridge path can be seen on a map of the cost."""

from functools import cache

import numpy as np

from lsqlab.core import landweber, ridge, ridge_path
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Mark, Pane

from .methods import OMEGA

SIGMA = np.array([0.8, 0.2])
A = SIGMA[:, None] * np.array([[0.28, 0.96], [0.96, -0.28]])
LEAST_SQUARES = np.array([4.0, 1.0])
B = A @ LEAST_SQUARES
PANE = Pane(Axis(-0.7, 4.9, "𝑥₁"), Axis(-0.5, 3, "𝑥₂"), 1.0)
_DRAWN_STEPS = np.arange(201)


@cache
def trail() -> Array:
    """Where gradient descent is after each step."""
    return np.array([landweber(A, B, steps, omega=OMEGA).x for steps in _DRAWN_STEPS.tolist()])


@cache
def backdrop() -> dict[str, Mark]:
    """The marks that no control moves."""
    return {
        "cost": kit.bands(PANE, LEAST_SQUARES, A, np.linspace(0.15, 1.95, 10)),
        "ridge_path": kit.xy(*ridge_path(A, B, [*np.geomspace(300, 1e-4, 70), 0]).x.T),
        "trail": kit.xy(*trail().T),
        "start": kit.xy(0, 0),
        "bottom": kit.xy(*LEAST_SQUARES),
    }


def draw(frame: Frame, steps: int, lam: float) -> None:
    descent, penalised = landweber(A, B, steps, omega=OMEGA), ridge(A, B, lam).x
    frame.marks |= {
        "walked": kit.xy(*trail()[np.minimum(_DRAWN_STEPS, steps)].T),
        "descent": kit.xy(*descent.x),
        "penalised": kit.xy(*penalised),
        "two_factors": kit.xy(SIGMA, descent.filter_factors),
    }
    strong, weak = (kit.fixed(phi, 2) for phi in descent.filter_factors)
    frame.readouts |= {"strong": strong, "weak": weak}
