"""A small system Ax ≈ b, built in or typed by the user: the problem of `valley` and `directions`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.core import gains
from lsqlab.core.linalg import resolved_svd
from lsqlab.viz.lessons.kit import saving
from lsqlab.viz.lessons.kit.controls import HUGE
from lsqlab.viz.lessons.kit.frame import Array, Frame, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import fixed

OWN = "custom"
"""The preset that takes the user's A and b."""
_DRAWABLE = 1e280
OUT_OF_RANGE = "The answer is too large or too small to draw. Change the units of A or b."


def length(vector: ArrayLike) -> float:
    """‖vector‖, without squares that could overflow."""
    return float(np.hypot.reduce(np.ravel(vector), initial=0.0))


@dataclass(frozen=True, eq=False)
class Directions:
    """A V = U diag(σ), with a column for each unknown. Past the rank, σ and U's columns are exactly 0."""

    A: Array
    U: Array
    sigma: Array
    V: Array
    rank: int

    @classmethod
    def of(cls, matrix: ArrayLike) -> Self:
        A = np.array(matrix, dtype=float)
        unit = np.abs(A).max() or 1.0
        U, sigma, V = resolved_svd(A / unit)
        rank, lost = len(sigma), A.shape[1] - len(sigma)
        V = np.hstack([V, np.linalg.qr(V, mode="complete").Q[:, rank:]])
        # The signs are arbitrary. Fixed this way, no arrow flips while a slider moves.
        signs = np.where(np.arange(1, len(V) + 1) ** 2 @ V < 0, -1, 1)
        U = np.pad(U, [(0, 0), (0, lost)])
        return cls(A, U * signs, np.pad(sigma * unit, (0, lost)), V * signs, rank)

    @property
    def full(self) -> bool:
        """Whether least squares has only one answer."""
        return self.rank == len(self.sigma)

    @property
    def rows(self) -> Array:
        """A square matrix that stretches every x just as A does."""
        return (self.V * self.sigma).T

    def solver(self, lam: float) -> Array:
        """The matrix that takes any b to its ridge answer. At λ = 0 that is the shortest best fit."""
        return self.V * gains(self.sigma, lam) @ self.U.T

    def condition(self, lam: float = 0) -> float:
        """The condition number of A stacked on √λ I."""
        most, least = np.hypot(self.sigma[[0, -1]], np.sqrt(lam))
        return float(most / least) if least else np.inf


class SystemLesson(Lesson):
    """A subclass has the controls `A` and `b` for its preset `custom`, and `lam` and `noise` for all."""

    A: Any
    b: Any
    lam: Any
    noise: Any

    scene_on = ("A", "b")

    @property
    def own(self) -> bool:
        return self.preset == OWN

    def example(self) -> Array:
        """The matrix of a built-in preset."""
        raise NotImplementedError

    def example_b(self) -> Array:
        """Its right-hand side, noise and all."""
        raise NotImplementedError

    def layout(self) -> Scene:
        """The scene of a system with no `fault`."""
        raise NotImplementedError

    def paint(self, frame: Frame) -> None:
        """The frame of a system with no `fault`."""
        raise NotImplementedError

    def directions(self) -> Directions:
        A = np.array(self.A, dtype=float) if self.own else self.example()
        return self.memoize("directions", (A.shape, A.tobytes()), lambda: Directions.of(A))

    def readings(self) -> Array:
        """b. A user's own is kept exactly as typed, and noise only scatters the repeats round it."""
        return np.array(self.b, dtype=float) if self.own else self.example_b()

    def solver(self, lam: float) -> Array:
        """A frame needs two, many times over: the one at λ = 0, and the one at the present λ."""
        system = self.directions()
        return self.memoize("ridge" if lam else "plain", (system, lam), lambda: system.solver(lam))

    def answer(self, lam: float) -> Array:
        return self.solver(lam) @ self.readings()

    def fault(self) -> str:
        """Why the user's system has no picture, if it has none."""
        if not self.own:
            return ""
        if len(self.A) != len(self.b):
            return f"b needs one number for each row of A, so {len(self.A)} in all, but it has {len(self.b)}."
        size = length(self.answer(0))
        return "" if size == 0 or 1 / _DRAWABLE < size < _DRAWABLE else OUT_OF_RANGE

    def scene(self) -> Scene:
        return (type(self)(self.slug, preset=OWN) if self.fault() else self).layout()

    def fill(self, frame: Frame) -> None:
        frame.status = self.fault()
        if not frame.status:
            self.paint(frame)

    def own_stops(self) -> dict[str, list[float]]:
        """λ from well under the least σ² to above the greatest, and noise up to a tenth of b's size."""
        system = self.directions()
        ends = system.sigma[[system.rank - 1, 0]] ** 2 if system.rank else np.ones(2)
        low, high = np.clip(ends * [1e-3, 10], [1e-300, 1e-296], [HUGE / 1e4, HUGE])
        size = np.clip(np.abs(self.readings()).max() or 1.0, 1e-290, HUGE)
        return {"lam": log_stops(low, high, most=24), "noise": even_stops(0, size / 10)}

    def show_answer(self, frame: Frame, x: Array) -> None:
        """The readouts x1, x2, …, in the units of the problem."""
        scale = length(x) if self.own else 1.0
        frame.readouts |= {f"x{j}": fixed(value, 4, scale or 1.0) for j, value in enumerate(x, 1)}

    def columns(self) -> dict[str, Array]:
        with np.errstate(all="ignore"):
            if self.fault():
                return {}
            A, b = self.directions().A, self.readings()
            fitted = A @ self.answer(self.lam)
        entries = {f"A column {j}": column for j, column in enumerate(A.T, 1)}
        return entries | {"b": b, "fit": fitted, "residual": b - fitted}

    def script_with(self, given: Mapping[str, Any], lines: Sequence[str], prints: Mapping[str, str]) -> str:
        """A script that solves the system, and then does what a lesson adds."""
        A = self.directions().A
        system = {"A": A, "b": self.readings(), "lam": self.lam}
        if not self.columns():
            return saving.python(self, system, [], {})
        solving = [
            "fit = ridge(A, b, lam)",
            "fitted = A @ fit.x",
            "kappa = np.linalg.cond(A) if fit.rank == A.shape[1] else np.inf",
        ]
        unknowns = {f"x{j + 1}": f"fit.x[{j}]" for j in range(A.shape[1])}
        return saving.python(
            self, {**system, **given}, [*solving, *lines], {**unknowns, "kappa": "kappa", **prints}
        )
