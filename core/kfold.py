"""k-fold cross-validation of ridge or the lasso: each fold is predicted by a fit to the other rows."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .errors import InputError
from .homotopy import follow
from .linalg import triangle
from .problem import prepare
from .spectrum import decompose

FOLDS = 5


def fold_numbers(folds: ArrayLike | None, used: np.ndarray) -> np.ndarray:
    """0, 1, … for each row that is `used`. A count deals the rows out in turn, as sorted data need."""
    rows = int(np.count_nonzero(used))
    if rows < 2:
        raise InputError("k-fold cross-validation needs at least 2 rows.")
    if folds is None or not np.iterable(folds):
        count = min(FOLDS, rows) if folds is None else checks.whole("folds", folds, 2)
        checks.require("folds", count, count <= rows, f"at most the number of rows, {rows}")
        return np.arange(rows) % count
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
    return result


class KFold:
    """One factorisation, or one lasso path, a fold. Each is centred and scaled by its own training rows."""

    def __init__(
        self,
        A: ArrayLike,
        b: ArrayLike,
        weights: ArrayLike | None,
        penalty: ArrayLike | None,
        intercept: bool,
        standardize: bool,
        folds: ArrayLike | None,
        method: str,
    ) -> None:
        checks.one_of("method", method, ("ridge", "lasso"))
        if method == "lasso" and penalty is not None:
            raise InputError("penalty must be left out for the lasso, which takes no penalty matrix.")
        A, b = checks.real("A", A), checks.real("b", b)
        w = None if weights is None else checks.real("weights", weights)
        used = np.ones(len(b), bool) if w is None else w > 0
        numbers = np.full(len(b), -1)
        numbers[used] = fold_numbers(folds, used)
        self.rows = int(np.count_nonzero(used))
        self.bends: list[Array] = []
        """For each fold, the λ near which its answer changes course: its σ², or its knots."""
        self._folds: list[tuple[Callable[[Array], Array], Array]] = []
        for fold in range(numbers.max() + 1):
            held = numbers == fold
            kept = None if w is None else w[~held]
            problem = prepare(A[~held], b[~held], kept, penalty, intercept, standardize)
            solve: Callable[[Array], Array]
            if method == "lasso":
                knots = follow(problem)
                solve, bends = knots.at, knots.lams[:-1]
            else:
                spectrum = decompose(problem.R, problem.floor, problem.penalty)
                solve, bends = partial(spectrum.solve, problem.c), spectrum.sigma**2
            test = (np.column_stack([A[held], b[held]]) - problem.means) / np.append(problem.scale, 1)
            self._folds.append((solve, triangle(test if w is None else test * np.sqrt(w[held, None]))))
            self.bends.append(bends)

    def score(self, lams: Array) -> Array:
        """The mean over rows of wᵢrᵢ², where rᵢ is the residual of row i when its fold is held out."""
        total = np.zeros(len(lams))
        for solve, test in self._folds:
            residuals = solve(lams) @ test[:, :-1].T - test[:, -1]
            total += np.vecdot(residuals, residuals)
        return total / self.rows
