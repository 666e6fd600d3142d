"""Fit a dataset, and keep the Python that does the same."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsqlab import core
from lsqlab.core.checks import number
from lsqlab.core.errors import InputError
from lsqlab.core.influence import influential_rows
from lsqlab.viz.data import Dataset
from lsqlab.viz.data.dataset import ERRORS, Array

METHODS = {
    "ols": "Least squares",
    "ridge": "Ridge regression",
    "lasso": "Lasso",
    "tls": "Total least squares",
}
RULES = {
    "gcv": "generalised cross-validation",
    "loo": "leave-one-out cross-validation",
    "kfold": "k-fold cross-validation",
}
MOST_NAMED = 10
"""Each influential row that is named costs one more fit."""
Numbers = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Fit:
    data: Dataset
    numbers: Numbers
    """What `lsqlab fit --json` prints."""
    has_intercept: bool
    code: list[str]
    """Lines that work from `x`, `y` and the arrays named after the other roles."""

    def fitted(self, x: Array) -> Array:
        return self.numbers["intercept"] + x @ np.array(list(self.numbers["coefficients"].values()))


def fit(
    data: Dataset,
    method: str = "ols",
    lam: float | str | None = None,
    intercept: bool = True,
    standardize: bool = False,
) -> Fit:
    """`lam` is a number, or a rule that chooses one. It and `standardize` are for ridge and the lasso."""
    found = _fit(data, method, lam, intercept, standardize)
    named = []
    for row, distance in _influential(found, standardize)[:MOST_NAMED]:
        line, without = int(data.lines[row]), None
        with suppress(InputError):  # the other rows may have no answer
            other = _fit(data.without([line]), method, lam, intercept, standardize).numbers
            without = {key: other[key] for key in ("intercept", "coefficients")}
        named.append(
            {"line": line, "cooks_distance": distance if distance < math.inf else None, "without": without}
        )
    found.numbers["influential"] = named
    return found


@np.errstate(all="ignore")
def _influential(found: Fit, standardize: bool) -> list[tuple[int, float]]:
    """Total least squares is judged by the least-squares fit that gives each row the same weight.

    The lasso is judged by the least-squares fit to the columns that it keeps.
    """
    data, weights = found.data, found.data.weights
    if "chi2" in found.numbers:
        [slope] = found.numbers["coefficients"].values()
        sx, sy, rho = (0.0 if (given := getattr(data, role)) is None else given for role in ERRORS)
        spread = np.hypot(sy - rho * slope * sx, np.sqrt(1 - rho**2) * slope * sx) * np.ones(len(data.y))
        weights = (spread.min() / spread) ** 2 if spread.min() > 0 else None
    x, lam = data.x, found.numbers.get("lam", 0.0)
    if found.numbers["method"] == "lasso":
        x, lam = x * (np.array([*found.numbers["coefficients"].values()]) != 0), 0.0
    return influential_rows(
        x, data.y, lam, weights=weights, intercept=found.has_intercept, standardize=standardize
    )


def _fit(data: Dataset, method: str, lam: float | str | None, intercept: bool, standardize: bool) -> Fit:
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}.")
    with np.errstate(all="ignore"):
        if method == "lasso":
            found, code = _lasso(data, lam, intercept, standardize)
        elif method != "tls":
            found, code = _least_squares(data, lam if method == "ridge" else 0.0, intercept, standardize)
            omitted = ("lam", "rule", "scaling", "dof") if method == "ols" else ("errors", "intercept_error")
            found = {key: value for key, value in found.items() if key not in omitted}
        elif list(data.x_names) != data.roles["x"]:
            raise InputError("Total least squares cannot take a text column, whose levels have no errors.")
        elif data.weights is not None:
            raise InputError("Total least squares takes σx and σy in place of weights.")
        elif intercept and len(data.x_names) == 1:
            found, code = _line(data)
        else:
            found, code = _plane(data, intercept)
    if not all(
        math.isfinite(v) for v in (*found.values(), *found["coefficients"].values()) if type(v) is float
    ):
        raise InputError("The values are too large or too small to compute with. Rescale the columns.")
    labels = dict(zip((*data.x_names, data.y_name), (*data.x_labels, data.y_label), strict=True))
    about = {"method": method, "y": data.y_name, "rows": len(data.y), "dropped": data.dropped}
    return Fit(data, about | found | {"labels": labels}, intercept, code)


def _named(data: Dataset, values: Any) -> dict[str, float | None]:
    listed = [None] * len(data.x_names) if values is None else map(float, values)
    return dict(zip(data.x_names, listed, strict=True))


def _answer(data: Dataset, intercept: Any, coefficients: Any) -> Numbers:
    return {"intercept": float(intercept), "coefficients": _named(data, coefficients)}


def _options(data: Dataset, intercept: bool, standardize: bool) -> tuple[Numbers, str]:
    """The keywords for `core`, and the same as Python."""
    typed = (
        ", weights=weights" * (data.weights is not None)
        + f", {intercept=}"
        + f", {standardize=}" * standardize
    )
    return {"weights": data.weights, "intercept": intercept, "standardize": standardize}, typed


def _penalty(data: Dataset, method: str, lam: Any, intercept: bool, standardize: bool) -> tuple[Numbers, str]:
    """λ with the rule that chose it and the scaling that it is for, and the Python that sets it."""
    (options, typed), rule, code = _options(data, intercept, standardize), None, f"lam = {lam!r}"
    if lam in RULES:
        rule, lam = lam, core.choose_lambda(data.x, data.y, lam, method=method, **options).lam
        code = f"lam = core.choose_lambda(x, y, {rule!r}{f', {method=}' * (method == 'lasso')}{typed}).lam"
    scaling = "standardised" if standardize else "own units"
    return {"lam": number("lam", lam), "rule": rule, "scaling": scaling}, code


def _lasso(data: Dataset, lam: Any, intercept: bool, standardize: bool) -> tuple[Numbers, list[str]]:
    if lam in ("gcv", "loo"):
        raise InputError(f"The lasso's λ must be a number or kfold, since {lam} is a rule for ridge.")
    options, typed = _options(data, intercept, standardize)
    penalty, chosen = _penalty(data, "lasso", "kfold" if lam is None else lam, intercept, standardize)
    found = core.lasso(data.x, data.y, penalty["lam"], **options)
    centre = np.average(data.y, weights=data.weights) if intercept else 0.0
    left, total = (
        float(np.average(residuals**2, weights=data.weights))
        for residuals in (data.y - found.intercept - data.x @ found.x, data.y - centre)
    )
    numbers = (
        _answer(data, found.intercept, found.x)
        | penalty
        | {
            "nonzero": int(np.count_nonzero(found.x)),
            "r2": 1 - left / total if total else None,
            "unique": found.unique,
        }
    )
    return numbers, [chosen, f"fit = core.lasso(x, y, lam{typed})", "print(fit.intercept, *fit.x)"]


def _least_squares(data: Dataset, lam: Any, intercept: bool, standardize: bool) -> tuple[Numbers, list[str]]:
    options, typed = _options(data, intercept, standardize)
    penalty, chosen = _penalty(data, "ridge", "gcv" if lam is None else lam, intercept, standardize)
    found = core.summarize(data.x, data.y, penalty["lam"], **options)
    code = [chosen, f"fit = core.summarize(x, y, lam{typed})", "print(fit.intercept, *fit.x)", "print(fit)"]
    numbers = _answer(data, found.intercept, found.x) | penalty | {"errors": _named(data, found.errors)}
    kept = ("dof", "intercept_error", "residual_sd", "r2", "condition", "rank", "unique")
    return numbers | {name: getattr(found, name) for name in kept}, code


def _line(data: Dataset) -> tuple[Numbers, list[str]]:
    stated = {role: getattr(data, role) for role in ERRORS if getattr(data, role) is not None}
    if stated.keys() & ERRORS[:2]:  # as in the lessons: a coordinate with no stated error is exact
        stated = {"sigma_x": 0.0, "sigma_y": 0.0} | stated
    found = core.tls_line(data.x[:, 0], data.y, **stated)
    if found.slope is None:
        raise InputError(
            f"The best line is vertical, at {data.x_names[0]} = {found.point[0]:.10g}, so it has no slope. "
            "Exchange x and y."
        )
    typed = "".join(f", {role}={role if np.ndim(value) else value}" for role, value in stated.items())
    code = [f"fit = core.tls_line(x[:, 0], y{typed})", "print(fit.intercept, fit.slope)", "print(fit)"]
    # Standard errors and MSWD mean something only against errors of a stated size.
    extras = ("chi2", "mswd", "slope_error", "intercept_error") if stated else ()
    return _answer(data, found.intercept, [found.slope]) | {
        name: getattr(found, name) for name in extras
    }, code


def _plane(data: Dataset, intercept: bool) -> tuple[Numbers, list[str]]:
    if any(getattr(data, role) is not None for role in ERRORS):
        lack = f"one x column, not {len(data.x_names)}" if intercept else "an intercept"
        raise InputError(f"Total least squares with stated errors needs {lack}.")
    if not intercept:
        return _answer(data, 0, core.tls(data.x, data.y).x), ["print(0.0, *core.tls(x, y).x)"]
    x_mean, y_mean = data.x.mean(axis=0), data.y.mean()
    slopes = core.tls(data.x - x_mean, data.y - y_mean).x
    code = [
        "fit = core.tls(x - x.mean(axis=0), y - y.mean())",
        "print(y.mean() - x.mean(axis=0) @ fit.x, *fit.x)",
    ]
    return _answer(data, y_mean - x_mean @ slopes, slopes), code
