"""Input checks. Each returns float64 data, which may be the caller's own: never write to it."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Array: TypeAlias = NDArray[np.floating[Any]]

EPS = 2.0**-52


def require(name: str, values: Any, ok: Any, wanted: str) -> None:
    """Raise, naming the first entry of `values` at which `ok` is false."""
    if ok is True or np.asarray(ok).all():
        return
    values = np.asarray(values)
    index = np.unravel_index(np.argmin(ok), values.shape)
    where = f"{name}[{', '.join(map(str, index))}]" if index else "it"
    raise InputError(f"{name} must be {wanted}, but {where} is {values[index]:g}.")


def real(name: str, value: ArrayLike) -> Array:
    """An array of real numbers of any shape. None and masked entries become NaN."""
    if type(value) is np.ndarray and value.dtype == np.float64:
        return value
    try:
        array = np.asarray(value)
        kind = array.dtype.kind
        if kind in "fiub" or (kind == "O" and not any(isinstance(v, str | bytes) for v in array.flat)):
            array = array.astype(np.float64, copy=False)
            mask = getattr(value, "recordmask", False)  # a masked array, found without importing numpy.ma
            return array if mask is False else np.where(mask, np.nan, array)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold real numbers, in rows of equal length.") from error
    found = {"c": "complex numbers", "M": "dates", "m": "durations"}.get(kind, "text")
    raise InputError(f"{name} must hold real numbers, not {found}.")


def finite(name: str, value: ArrayLike) -> Array:
    """An array of any shape with no NaN or infinity."""
    array = real(name, value)
    require(name, array, np.isfinite(array), "finite")
    return array


def nonnegative(name: str, value: ArrayLike) -> Array:
    """A finite array of any shape with no negative entry."""
    array = finite(name, value)
    require(name, array, array >= 0, "zero or more")
    return array


def vector(name: str, value: ArrayLike, length: int | None = None) -> Array:
    """A finite one-dimensional array that is not empty."""
    array = finite(name, value)
    if array.ndim != 1 or not array.size or (length is not None and len(array) != length):
        wanted = "at least one number" if length is None else f"length {length}"
        raise InputError(f"{name} must be a vector of {wanted}, but its shape is {array.shape}.")
    return array


def matrix(name: str, value: ArrayLike, columns: int | None = None) -> Array:
    """A finite two-dimensional array that is not empty."""
    array = finite(name, value)
    if array.ndim != 2 or not array.size or (columns is not None and array.shape[1] != columns):
        wanted = "one column" if columns is None else f"exactly {columns} columns"
        raise InputError(
            f"{name} must be a matrix with at least one row and {wanted}, but its shape is {array.shape}."
        )
    return array


def number(name: str, value: Any, *, least: float = -math.inf) -> float:
    """One finite number, no smaller than `least`."""
    if not (isinstance(value, float) and math.isfinite(value)):
        array = finite(name, value)
        if array.ndim:
            raise InputError(f"{name} must be one number, but its shape is {array.shape}.")
    if value < least:
        raise InputError(f"{name} must be {least:g} or more, but it is {float(value):g}.")
    return float(value)


def positive(name: str, value: Any) -> float:
    """One finite number above zero."""
    result = number(name, value)
    require(name, result, result > 0, "above zero")
    return result


def whole(name: str, value: Any, least: int) -> int:
    """One whole number, no smaller than `least`."""
    result = number(name, value, least=least)
    require(name, result, result.is_integer(), "a whole number")
    return int(result)


def lambdas(value: ArrayLike) -> Array:
    """The argument `lams`: a vector of penalties, in any order."""
    lams = vector("lams", value)
    require("lams", lams, lams >= 0, "zero or more")
    return lams


def one_of(name: str, value: Any, choices: tuple[str, ...]) -> None:
    """Raise unless `value` is one of the words in `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, but it is {value!r}.")
