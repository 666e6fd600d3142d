"""The lesson's "Copy as Python"."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.viz.kit import python_script

from .problems import SENSOR_TRUTH

if TYPE_CHECKING:
    from .model import Model


def recipe(lesson: "Model") -> str:
    problem = lesson.fitting().problem
    count = len(problem.names)
    weights = np.ones(len(problem.y)) if problem.weights is None else problem.weights
    given: dict[str, Any] = {"X": problem.X, "y": problem.y, "w": weights, "lam": lesson.lam}
    penalty = f", penalty=np.diag([0] + [1] * {count - 1})" if lesson.free else ""
    penalised = "[1:]" if lesson.free else ""
    spread = "np.sqrt(np.average((X - np.average(X, axis=0, weights=w)) ** 2, axis=0, weights=w))"
    lines = [
        f"options = dict(weights=w, intercept=True, standardize={lesson.standardize}{penalty})",
        "fit = ridge(X, y, lam, **options)",
        "fitted = fit.intercept + X @ fit.x",
        f"scale = {spread if lesson.standardize else 1}",
        'print("coefficients_in_own_units", *fit.x)',
        *['print("bars_standardised", *fit.x * scale)'] * lesson.standardize,
        'print("intercept", fit.intercept)',
    ]
    prints = {
        "size": f"np.linalg.norm((fit.x * scale){penalised})",
        "ols_size": f"np.linalg.norm((ridge(X, y, 0, **options).x * scale){penalised})",
        "rms": "np.sqrt(np.average((y - fitted) ** 2, weights=w))",
    }
    if problem.later:
        given |= dict(zip(("later_X", "later_y"), problem.later, strict=True))
        given |= {"lams": lesson.scan().lams, "truth": SENSOR_TRUTH, "units": lesson.units}
        lines += [
            "",
            "def later_miss(lam):",
            "    fit = ridge(X, y, lam, **options)",
            "    return np.sqrt(np.mean((later_y - fit.intercept - later_X @ fit.x) ** 2))",
            "",
        ]
        prints |= {
            "held_out": "later_miss(lam)",
            "best_lam": "min(lams, key=later_miss)",
            "bias": "np.linalg.norm(ridge(X, X / units @ truth, lam, **options).x * units - truth)",
        }
    else:
        lines += ["search = LambdaSearch(X, y, **options)"]
        prints |= {
            "held_out": "np.sqrt(search.curves([lam]).loo[0] / w[w > 0].mean())",
            "best_lam": 'search.choose("loo").lam',
            "gcv_lam": 'search.choose("gcv").lam',
        }
    if lesson.preset == "prior" and lesson.has_prior:
        given |= {"noise": lesson.noise, "rows": lesson.rows}
        lines += [
            "beliefs = kalman(X / units, y, noise, noise / np.sqrt(lam))",
            "sd = np.sqrt(beliefs.covariance[rows].diagonal())",
        ]
        prints |= {"supply_sd": "sd[2]", "idle_sd": "sd[3]"}
    if lesson.has_prior:
        given["noise"] = lesson.noise
        prints["prior_sd"] = "noise / np.sqrt(lam)"
    return python_script(lesson, given, lines, prints)
