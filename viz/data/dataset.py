"""The columns of a table that were chosen for a fit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

ERRORS = ("sigma_x", "sigma_y", "rho")
ROLES = ("x", "y", "weights", *ERRORS)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Complete rows only. `x` is rows × k, and every other array has one value a row.

    A text column in `x` is there as indicator columns, after the numeric ones.
    """

    x: Array
    y: Array
    weights: Array | None
    sigma_x: Array | None
    sigma_y: Array | None
    rho: Array | None
    x_names: tuple[str, ...]
    y_name: str
    x_labels: tuple[str, ...]
    y_label: str
    dropped: int
    """Rows left out for a missing value in a chosen column."""
    roles: dict[str, Any]
    """The keyword arguments with which `select` makes this choice again."""
    lines: NDArray[np.int64]
    """Each row's line in the file."""
    notes: tuple[str, ...] = ()
    """Sentences about columns that were passed over in choosing x and y."""

    levels: tuple[str, ...] = ()
    """For a lesson that takes one x: the levels of the first text column that was chosen as well."""
    level: NDArray[np.int64] | None = None
    """Each row's place in `levels`."""

    def without(self, lines: Iterable[int]) -> "Dataset":
        """The same choice of columns, less the rows on these lines of the file."""
        kept = ~np.isin(self.lines, list(lines))
        arrays: dict[str, Any] = {k: v[kept] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **arrays)
