"""A simulated identification experiment, repeated for many draws of the noise."""

from functools import lru_cache

import numpy as np

from lsqlab.core import NoAnswer, identify_arx, simulate_arx
from lsqlab.viz.kit import Array, normal

SYSTEMS = {"second": (np.array([1.5, -0.7]), np.array([0.2])), "first": (np.array([0.8]), np.array([0.2]))}
METHODS = ("ls", "tls", "structured")
REPEATS, LONGEST, PERIOD = 16, 400, 40
RESPONSE_LENGTH = 30
_TYPICAL_SEED = 2


@lru_cache
def clean_record(order: str, signal: str) -> Array:
    """The input and the output, as two rows."""
    square = np.where(np.arange(LONGEST) % PERIOD < PERIOD / 2, 1.0, -1.0)
    u = square if signal == "square" else np.sign(normal(9, LONGEST))
    return np.array([u, simulate_arx(*SYSTEMS[order], u)])


def records(order: str, signal: str, noise: float, length: int, draw: int) -> Array:
    """One noisy (input, output) a repeat. A longer record continues a shorter one."""
    return (clean_record(order, signal) + noise * normal(_TYPICAL_SEED + draw, REPEATS, 2, LONGEST))[
        ..., :length
    ]


@lru_cache(maxsize=512)  # a hall of students asks for the same few experiments
def estimates(order: str, signal: str, noise: float, length: int, draw: int) -> dict[str, Array]:
    """For each method, a row (a…, b) a repeat, of NaN where it found no answer."""
    na = len(SYSTEMS[order][0])
    found = {method: np.full((REPEATS, na + 1), np.nan) for method in METHODS}
    different = records(order, signal, noise, length, draw)[: REPEATS if noise else 1]
    for repeat, (u, y) in enumerate(different):
        for method in METHODS:
            try:
                fit = identify_arx(u, y, na, 1, method=method)
            except NoAnswer:
                continue
            found[method][repeat if noise else slice(None)] = *fit.a, *fit.b
    return found


def response(parameters: Array) -> Array:
    """The output after the input is switched on. An unstable model's would only be stripes, and is NaN."""
    a, b = parameters[:-1], parameters[-1:]
    stable = np.abs(np.roots([1, *-a])).max() < 1
    return simulate_arx(a, b, np.ones(RESPONSE_LENGTH)) if stable else np.full(RESPONSE_LENGTH, np.nan)
