"""k-fold cross-validation of ridge or the lasso: each fold is predicted by a fit to the other rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .errors import InputError
from .homotopy import follow
from .linalg import triangle
from .problem import Problem, scaled
from .sizes import column_norms
from .spectrum import decompose

FOLDS = 5


def fold_rows(folds: ArrayLike | None, used: np.ndarray) -> list[slice] | list[np.ndarray]:
    """Each fold's places among the `used` rows. A count deals the rows out in turn, as sorted data need."""
    rows = int(np.count_nonzero(used))
    if rows < 2:
        raise InputError("k-fold cross-validation needs at least 2 rows.")
    if folds is None or not np.iterable(folds):
        count = min(FOLDS, rows) if folds is None else checks.whole("folds", folds, 2)
        checks.require("folds", count, count <= rows, f"at most the number of rows, {rows}")
        return [slice(fold, None, count) for fold in range(count)]
    labels = np.asarray(folds, dtype=object)
    if labels.shape != used.shape:
        raise InputError(
            f"folds must be a count, or a label for each of the {len(used)} rows, "
            f"but its shape is {labels.shape}."
        )
    numbers: dict[object, int] = {}
    for row, label in enumerate(labels):
        if not isinstance(label, str):
            checks.number(f"folds[{row}]", label)
    result = np.array([numbers.setdefault(label, len(numbers)) for label in labels[used]])
    if len(numbers) < 2:
        raise InputError("folds must hold at least 2 different labels.")
    return [np.flatnonzero(result == fold) for fold in range(len(numbers))]


def _training(whole: Problem, rows: Array, standardize: bool) -> tuple[Problem, Array]:
    """The problem for some rows of [1 A b], and how far their means lie from those of the whole."""
    T = triangle(np.vstack([rows, np.zeros(rows.shape[1])]))  # one row stays when the first is taken off
    Rc, means = (T[1:, 1:], T[0, 1:] / T[0, 0]) if whole.intercept else (T[:, 1:], np.zeros(len(T[0]) - 1))
    floor: Array = whole.floor * whole.scale
    spread = column_norms(T[1:, 1:-1])
    constant = column_norms(Rc[:, :-1]) <= floor
    R, floor, scale = scaled(
        Rc[:, :-1],
        floor,
        constant,
        np.where(spread > floor, spread, 0) if standardize else None,
        T[0, 0] ** 2,
    )
    return replace(whole, R=R, c=Rc[:, -1], floor=floor, scale=scale), means


class KFold:
    """One factorisation, or one lasso path, a fold. Each is centred and scaled by its own training rows."""

    def __init__(
        self, problem: Problem, used: np.ndarray, standardize: bool, folds: ArrayLike | None, method: str
    ) -> None:
        """`used` says which of the user's rows are in the problem: those with a weight above zero."""
        checks.one_of("method", method, ("ridge", "lasso"))
        if method == "lasso" and problem.penalty is not None:
            raise InputError("penalty must be left out for the lasso, which takes no penalty matrix.")
        self.rows = len(problem.data)
        self.bends: list[Array] = []
        """For each fold, the λ near which its answer changes course: its σ², or its knots."""
        self._folds: list[tuple[Callable[[Array], Array], Array]] = []

        # Each row is read once. The triangular factors of the folds' [1 A b] then stand for them.
        roots = np.ones(self.rows) if problem.weights is None else np.sqrt(problem.weights)
        parts = [
            triangle(np.column_stack([roots[rows], problem.data[rows]])) for rows in fold_rows(folds, used)
        ]
        for fold, held in enumerate(parts):
            training, means = _training(problem, np.vstack(parts[:fold] + parts[fold + 1 :]), standardize)
            solve: Callable[[Array], Array]
            if method == "lasso":
                knots = follow(training)
                solve, bends = knots.at, knots.lams[:-1]
            else:
                spectrum = decompose(training.R, training.floor, training.penalty)
                solve, bends = partial(spectrum.solve, training.c), spectrum.sigma**2
            self._folds.append((solve, (held[:, 1:] - held[:, :1] * means) / np.append(training.scale, 1)))
            self.bends.append(bends)

    def score(self, lams: Array) -> Array:
        """The mean over rows of wᵢrᵢ², where rᵢ is the residual of row i when its fold is held out."""
        total = np.zeros(len(lams))
        for solve, test in self._folds:
            residuals = solve(lams) @ test[:, :-1].T - test[:, -1]
            total += np.vecdot(residuals, residuals)
        return total / self.rows
