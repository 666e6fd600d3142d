"""Keeping squares within the range of a float, whatever the units of the data."""

import math
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array
from .errors import NoAnswer

LIMIT = 1e110  # its square leaves room for the ratios that a search multiplies it by

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def length(v: Array) -> float:
    """‖v‖, without forming a square."""
    return float(np.hypot.reduce(v, initial=0.0))


def column_norms(A: Array) -> Array:
    """The Euclidean length of each column, without forming a square."""
    return np.hypot.reduce(A, axis=0, initial=0.0)


def unit(values: ArrayLike) -> float:
    """A power of two near the largest of `values`, or 1 for zeros. Dividing by it changes no digit."""
    largest = float(np.abs(values).max())
    return math.ldexp(0.5, math.frexp(largest)[1]) if largest else 1.0


def require_squarable(what: str, *sizes: float) -> None:
    """Refuse a problem that is posed in the squares of these sizes, if they are too far from 1."""
    for size in sizes:
        if size and not 1 / LIMIT <= size <= LIMIT:
            raise NoAnswer(
                f"{what} is about {size:.0e}, too {'small' if size < 1 else 'large'} to square. "
                "Change the units to bring it nearer to 1.",
                "out_of_range",
            )


def require_comparable(what: str, first: float, second: float) -> None:
    """Refuse two sizes whose ratio is at the edge of what a float can hold. Zero compares with anything."""
    if 0 < min(first, second) < 1e-290 * max(first, second):
        raise NoAnswer(
            f"{what} differ too much in size: about {first:.0e} against {second:.0e}. "
            "Change the units to bring them nearer to 1.",
            "out_of_range",
        )


def refusing_overflow(solver: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a solver refuse, where its answer is beyond the largest float."""

    @wraps(solver)
    def checked(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
        with np.errstate(all="ignore"):
            result = solver(*args, **options)
        parts = vars(result).values() if is_dataclass(result) else [result]
        if not all(part is None or np.isfinite(np.asarray(part)).all() for part in parts):
            raise NoAnswer(
                "The answer is too large to store. Change the units to bring the data nearer to 1.",
                "out_of_range",
            )
        return result

    return checked
