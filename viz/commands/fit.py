"""`lsqlab fit`: fit a data file and print the coefficients."""

from __future__ import annotations

import argparse
import json
import math
import sys
from typing import TYPE_CHECKING, Any

from lsqlab.viz.commands import columns

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

METHODS = {"ols": "Least squares", "ridge": "Ridge regression", "tls": "Total least squares"}
RULES = ("gcv", "loo")
ERRORS = ("sigma_x", "sigma_y", "rho")
Result = dict[str, Any]


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "fit",
        help="fit a data file and print the coefficients",
        description="Fit y = intercept + coefficients * x. The intercept is never penalised.",
    )
    parser.add_argument("file", metavar="FILE", help="a CSV, TSV or .xlsx file")
    parser.add_argument("--method", choices=METHODS, help="default: ols, or ridge if --lam is given")
    parser.add_argument(
        "--lam", type=_lam, metavar="NUMBER|gcv|loo", help="ridge's penalty, or a rule for it (default: gcv)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with every digit")
    columns.add_options(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import numpy as np

    method = options.method or ("ols" if options.lam is None else "ridge")
    for option in {"ols": ("lam", *ERRORS), "ridge": ERRORS, "tls": ("lam", "weights")}[method]:
        if getattr(options, option) is not None:
            user = {"lam": "ridge", "weights": "ols or ridge"}.get(option, "tls")
            raise ValueError(f"{columns.flag(option)} has no effect on {method}: it needs --method {user}.")
    data = columns.load(options.file, options)[1]
    result: Result = {"method": method, "y": data.y_name, "rows": len(data.y), "dropped": data.dropped}
    with np.errstate(all="ignore"):
        if method == "tls":
            result |= _line(data) if len(data.x_names) == 1 else _plane(data)
        else:
            result |= _least_squares(data, method, options.lam)
    numbers = [*result.values(), *result["coefficients"].values()]
    if not all(math.isfinite(value) for value in numbers if isinstance(value, float)):
        raise ValueError("The values are too large or too small to compute with. Rescale the columns.")
    result["labels"] = dict(zip((*data.x_names, data.y_name), (*data.x_labels, data.y_label), strict=True))
    text = json.dumps(result, indent=2) if options.json else _report(result)
    encoding = sys.stdout.encoding or "utf-8"  # a console may lack the letters of a column's name
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def _lam(text: str) -> float | str:
    if text.lower() in RULES:
        return text.lower()
    try:
        lam = float(text)
    except ValueError:
        lam = math.nan
    if not 0 <= lam < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number that is zero or more, gcv or loo, not {text!r}")
    return lam


def _answer(data: Dataset, intercept: Any, coefficients: Any) -> Result:
    named = dict(zip(data.x_names, map(float, coefficients), strict=True))
    return {"intercept": float(intercept), "coefficients": named}


def _least_squares(data: Dataset, method: str, lam: Any) -> Result:
    from lsqlab import core

    penalty: Result = {}
    if method == "ridge":
        rule = "gcv" if lam is None else lam if lam in RULES else None
        if rule:
            lam = core.choose_lambda(data.x, data.y, rule, weights=data.weights, intercept=True).lam
        penalty = {"lam": float(lam), "rule": rule}
    fit = core.ridge(data.x, data.y, lam or 0.0, weights=data.weights, intercept=True)
    return _answer(data, fit.intercept, fit.x) | penalty | {"rank": int(fit.rank), "unique": bool(fit.unique)}


def _line(data: Dataset) -> Result:
    from lsqlab.core import tls_line

    stated = {role: getattr(data, role) for role in ERRORS if getattr(data, role) is not None}
    if stated.keys() & ERRORS[:2]:  # as in the lessons: a coordinate with no stated error is exact
        stated = {"sigma_x": 0.0, "sigma_y": 0.0} | stated
    fit = tls_line(data.x[:, 0], data.y, **stated)
    if fit.slope is None:
        raise ValueError(
            f"The best line is vertical, at {data.x_names[0]} = {fit.point[0]:.10g}, so it has no slope. "
            "Exchange --x and --y."
        )
    # Standard errors and MSWD mean something only against errors of a stated size.
    extras = ("chi2", "mswd", "slope_error", "intercept_error") if stated else ()
    return _answer(data, fit.intercept, [fit.slope]) | {name: getattr(fit, name) for name in extras}


def _plane(data: Dataset) -> Result:
    from lsqlab.core import tls

    for role in ERRORS:
        if getattr(data, role) is not None:
            raise ValueError(
                f"{columns.flag(role)} needs one x column, not {len(data.x_names)}: choose it with --x."
            )
    x_mean, y_mean = data.x.mean(axis=0), data.y.mean()
    fit = tls(data.x - x_mean, data.y - y_mean)
    return _answer(data, y_mean - x_mean @ fit.x, fit.x)


def _report(result: Result) -> str:
    labels = result["labels"]
    extras = ("lam", "chi2", "mswd", "slope_error", "intercept_error")
    groups = [
        [("rows", result["rows"]), ("dropped", result["dropped"])],
        [("intercept", result["intercept"]), *((labels[x], v) for x, v in result["coefficients"].items())],
        [(name.replace("_", " "), result[name]) for name in extras if result.get(name) is not None],
    ]
    width = max(len(name) for group in groups for name, _ in group)
    parts = [f"{METHODS[result['method']]} fit of {labels[result['y']]}"]
    parts += [
        "\n".join(f"{name:<{width}}  {value: .10g}" for name, value in group) for group in groups if group
    ]
    if result.get("rule"):
        parts[-1] += f" (chosen by {result['rule']})"
    if not result.get("unique", True):
        parts.append(
            f"The answer is not unique: the centred x columns have rank {result['rank']} of "
            f"{len(result['coefficients'])}. This is the shortest of the answers that fit equally well."
        )
    return "\n\n".join(parts)
