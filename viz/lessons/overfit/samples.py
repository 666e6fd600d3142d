"""A simulated day of temperatures, and any sample arranged for training, testing and cross-validation."""

from functools import cached_property

import numpy as np

from lsqlab.viz.kit import Array

from .polynomials import Polynomials, shortened, squared_errors, terms

DAY = (0.0, 24.0)
HOURS = np.linspace(*DAY, 15).round(1)
TEST_HOURS = np.linspace(0.1, 23.9, 120)


def temperature(t: Array) -> Array:
    """The true curve: coldest before dawn, and warmest in the afternoon."""
    return 15 - 5 * np.cos(2 * np.pi * (t - 4.5) / 22)


READINGS = np.column_stack([HOURS, temperature(HOURS).round(2)])


class Training:
    """Points with weights above zero, in folds that are dealt out in turn, and their fits."""

    def __init__(
        self, t: Array, b: Array, weights: Array, groups: Array, span: tuple[float, float], highest: int
    ) -> None:
        """`groups` holds the indicator columns."""
        self.t, self.b, self.weights, self.span, self.highest = t, b, weights, span, highest
        self.groups = groups.shape[1]
        self.rows = np.sqrt(weights)[:, None] * np.column_stack([groups, terms(t, span, highest), b])
        self.table = shortened(self.rows)
        self.fits = Polynomials(self.table, self.groups, highest)

    def error(self, coefficients: Array) -> Array:
        """The training error of each fit in the stack."""
        return squared_errors(self.table, coefficients) / self.weights.sum()

    def design(self, t: Array) -> Array:
        """Rows that give the curve at these inputs, when there is one group."""
        return np.column_stack([np.ones(len(t)), terms(t, self.span, self.highest)])

    @cached_property
    def responses(self) -> Polynomials:
        """The fits to a 1 at each point in turn. A fit to any other outputs is a mix of these."""
        return Polynomials(np.hstack([self.rows[:, :-1], np.eye(len(self.t))]), self.groups, self.highest)


class Folds:
    """For each fold, its rows, and the fits to all the other rows."""

    def __init__(self, training: Training, count: int) -> None:
        self.held = [shortened(training.rows[fold::count]) for fold in range(count)]
        self.sizes = np.array([training.weights[fold::count].sum() for fold in range(count)])
        others = (np.vstack(self.held[:fold] + self.held[fold + 1 :]) for fold in range(count))
        self.fits = [Polynomials(table, training.groups, training.highest) for table in others]

    def errors(self, degree: int | slice, lams: Array | float) -> Array:
        """The mean squared error on each fold while it is held out, one row a fold."""
        parts = zip(self.held, self.fits, self.sizes, strict=True)
        return np.array(
            [squared_errors(rows, fits.coefficients(degree, lams)) / size for rows, fits, size in parts]
        )

    def mean(self, errors: Array) -> Array:
        """The cross-validation error, from the rows of `errors` for the first few folds or for all."""
        return np.average(errors, axis=0, weights=self.sizes[: len(errors)])
