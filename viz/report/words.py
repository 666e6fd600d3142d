"""What a report says, in any medium."""

import math
from typing import NamedTuple

from lsqlab.viz.data import Table
from lsqlab.viz.report.fitting import METHODS, RULES, Fit

MOST_CHANGES = 200
STATISTICS = {
    "lam": ("λ", "the regularisation parameter, which multiplies the penalty"),
    "nonzero": ("Non-zero coefficients", "how many columns the lasso keeps"),
    "dof": (
        "Effective degrees of freedom",
        "how many coefficients are in effect fitted, besides any intercept",
    ),
    "residual_sd": ("Residual SD", "how far a point typically lies from the fit, in the units of y"),
    "r2": ("R²", "the share of the variation in y that the fit explains"),
    "condition": ("Condition number", "how much the columns can magnify a small error"),
    "chi2": ("χ²", "the sum of the squared misses, each in units of its stated error"),
    "mswd": ("MSWD", "χ² for each spare point: near 1 if the stated errors explain the scatter"),
}


class Term(NamedTuple):
    label: str
    value: float
    error: float | None


def title(fit: Fit) -> str:
    return f"{METHODS[fit.numbers['method']]} fit of {fit.data.y_label}"


def terms(fit: Fit) -> list[Term]:
    """The intercept, if there is one, and then each coefficient."""
    found = fit.numbers
    errors = found.get("errors") or dict.fromkeys(found["coefficients"], found.get("slope_error"))
    slopes = [Term(found["labels"][x], value, errors[x]) for x, value in found["coefficients"].items()]
    return [Term("intercept", found["intercept"], found.get("intercept_error"))] * fit.has_intercept + slopes


def statistics(fit: Fit) -> list[str]:
    """The keys of STATISTICS that this fit has."""
    return [key for key in STATISTICS if fit.numbers.get(key) is not None]


def rounded(value: float, error: float | None) -> str:
    """As a lab book has it: the error to two digits, and the value to the same place."""
    if not error or error < 1e-12 * abs(value):
        return f"{value:z.5g}"
    place = int(f"{error:.1e}".partition("e")[2]) - 1
    power = 0 if -7 < place < 4 else math.floor(math.log10(max(abs(value), error)))
    both = (f"{round(number, -place) / 10**power:z.{max(power - place, 0)}f}" for number in (value, error))
    return f"({' ± '.join(both)})" + f"e{power}" * bool(power)


def remarks(fit: Fit) -> list[str]:
    """Whatever a reader must know to use the numbers rightly."""
    found, data, said = fit.numbers, fit.data, []
    method, has_errors = found["method"], any(term.error is not None for term in terms(fit))
    if method in ("ridge", "lasso"):
        scaling = (
            "standardised columns" if found["scaling"] == "standardised" else "columns in their own units"
        )
        said.append(
            f"λ is for the {scaling}" + (f", chosen by {RULES[found['rule']]}." if found["rule"] else ".")
        )
        if found["rule"] and not found["lam"]:
            said.append("These data ask for no penalty, so this is the least-squares fit.")
        name = "ridge" if method == "ridge" else "the lasso"
        said.append(f"No standard errors are given: {name} is biased on purpose, and they would hide that.")
    if method == "lasso" and not found["unique"]:
        said.append("The answer is not unique: a column that is left out could replace one that is kept.")
    elif not found.get("unique", True):
        said.append(
            f"The answer is not unique: the {'centred ' * fit.has_intercept}x columns have rank "
            f"{found['rank']} of {len(data.x_names)}. "
            "This is the shortest of the answers that fit equally well."
        )
    elif method == "ols":
        scatter = "of variance in proportion to 1/weight" if data.weights is not None else "all of one size"
        assumed = f"The standard errors take x as exact, and the errors in y as independent and {scatter}."
        said.append(assumed if has_errors else "There are too few rows to estimate any error.")
    elif method == "tls":
        stated = "The standard errors come from the stated errors alone, and are not scaled by the MSWD."
        said.append(
            stated if has_errors else "Every column is taken to have errors of one size, in its own units."
        )
    if method != "tls" and (data.sigma_x is not None or data.sigma_y is not None):
        said.append("σx and σy play no part in this fit. Total least squares uses them.")
    if not fit.has_intercept:
        said.append(
            "The fit goes through the origin" + (", and R² is taken about zero." if "r2" in found else ".")
        )
    return said


def influence(fit: Fit) -> list[str]:
    """A sentence or two for each row that moves the answer a lot."""
    said = []
    for row in fit.numbers["influential"]:
        distance, without = row["cooks_distance"], row["without"]
        size = "too large to compute" if distance is None else f"{distance:.3g}"
        result = "Without it, there is no fit."
        if without:
            values = [without["intercept"]] * fit.has_intercept + [*without["coefficients"].values()]
            pairs = zip(terms(fit), values, strict=True)
            result = (
                f"The fit without it: {', '.join(f'{term.label} {value:z.6g}' for term, value in pairs)}."
            )
        said.append(f"Line {row['line']} moves the answer a lot (Cook's distance {size}). {result}")
    return said


def changes(table: Table) -> list[str]:
    """What the user has changed in the table."""
    more = len(table.changes) - MOST_CHANGES
    return [*table.changes[:MOST_CHANGES], *[f"There are {more:,} more changes."] * (more > 0)]


def plain(fit: Fit) -> str:
    """For a terminal."""
    found = fit.numbers
    groups = [
        [Term(key, found[key], None) for key in ("rows", "dropped")],
        terms(fit),
        [Term(key.replace("_", " "), found[key], None) for key in statistics(fit)],
    ]
    width = max(len(term.label) for group in groups for term in group)
    tables = [
        "\n".join(
            f"{label:<{width}}  {value:< 17.10g}{'' if error is None else f'± {error:.10g}'}".rstrip()
            for label, value, error in group
        )
        for group in groups
    ]
    return "\n\n".join(
        filter(None, [title(fit), *tables, "\n".join(remarks(fit)), "\n".join(influence(fit))])
    )
