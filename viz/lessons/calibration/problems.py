"""The built-in regressions: a simulated sensor, and Longley's (1967) public-domain employment data."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array
from lsqlab.viz.lessons.kit.noise import normal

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


def sensor(noise: float, draw: int) -> Regression:
    """Two temperatures that move together, a supply voltage, and a humidity that never changed."""
    phase = 2 * np.pi * (np.arange(READINGS) + 0.5) / READINGS
    warmth, apart = np.sqrt(2) * np.cos(phase), 0.015 * np.sin(5 * phase)
    X = np.column_stack([warmth + apart, warmth - apart, np.sqrt(2) * np.sin(3 * phase), np.zeros(READINGS)])
    y = X @ SENSOR_TRUTH + noise * normal(TYPICAL_SEED + draw, READINGS)
    return Regression(X, y, ("case heat", "board heat", "supply", "humidity"), "drift")


@cache
def longley() -> Regression:
    header, *rows = (files(__package__) / "longley.csv").read_text().splitlines()
    *names, y_name = header.split(",")
    table = np.loadtxt(rows, delimiter=",")
    return Regression(table[:, :-1], table[:, -1], tuple(names), y_name)
