"""The built-in regressions: a simulated sensor, and Longley's (1967) public-domain employment data."""

from dataclasses import dataclass, replace
from functools import cache
from pkgutil import get_data

import numpy as np

from lsqlab.viz.kit import Array, normal

READINGS = 24
SENSOR_TRUTH = np.array([1.2, 0.6, -1.0, 0.0])
TYPICAL_SEED = 3


@dataclass(frozen=True, eq=False)
class Regression:
    X: Array
    y: Array
    names: tuple[str, ...]
    y_name: str
    weights: Array | None = None
    later: tuple[Array, Array] | None = None  # the X and y of readings that no fit may use

    @property
    def spread(self) -> Array:
        """Each column's standard deviation, as `ridge` takes it when it standardises."""
        return np.sqrt(np.average(self.centred**2, axis=0, weights=self.weights))

    @property
    def centred(self) -> Array:
        return self.X - np.average(self.X, axis=0, weights=self.weights)

    def in_units(self, factors: Array) -> "Regression":
        """The same readings, with each column multiplied by its factor."""
        return replace(
            self, X=self.X * factors, later=self.later and (self.later[0] * factors, self.later[1])
        )


def sensor(noise: float, draw: int) -> Regression:
    """Two temperatures that move together, a supply voltage, and a humidity that never changed.

    The later readings follow a cold start, when the board warms up faster than the case.
    """
    phase = 2 * np.pi * (np.arange(READINGS) + 0.5) / READINGS
    warmth, apart = np.sqrt(2) * np.cos(phase), 0.015 * np.sin(5 * phase)
    X = np.column_stack([warmth + apart, warmth - apart, np.sqrt(2) * np.sin(3 * phase), np.zeros(READINGS)])
    cold = np.column_stack([1.4 - 2.8 * np.exp(-phase[:, None] / [2.2, 1.1]), X[:, 2:]])
    errors = noise * normal(TYPICAL_SEED + draw, 2, READINGS)
    return Regression(
        X,
        X @ SENSOR_TRUTH + errors[0],
        ("case heat", "board heat", "supply", "humidity"),
        "drift",
        later=(cold, cold @ SENSOR_TRUTH + errors[1]),
    )


@cache
def longley() -> Regression:
    header, *rows = (get_data(__name__, "longley.csv") or b"").decode().splitlines()
    *names, y_name = header.split(",")
    table = np.loadtxt(rows, delimiter=",")
    return Regression(table[:, :-1], table[:, -1], tuple(names), y_name)
