"""The lesson's "Copy as Python"."""

from typing import TYPE_CHECKING, Any

from lsqlab.viz.kit import python_script

from .comparison import FOLDS
from .geometry import columns

if TYPE_CHECKING:
    from .model import Model

TABLE = """\
options = dict(intercept=True, standardize=True)
fit = lasso(A, b, lam, weights=w, **options)
fitted = fit.intercept + A @ fit.x
print("coefficients", *fit.x)  # a bar is this times its column's standard deviation
print("intercept", fit.intercept)

def pcr(w):
    return truncated_svd(A, b, min(rank, np.count_nonzero(w)), weights=w, **options)

def cv_error(solve):
    total = 0
    for fold in range(folds):
        held = np.flatnonzero(w)[fold::folds]
        others = w.copy()
        others[held] = 0
        fit = solve(others)
        total += w[held] @ (b[held] - fit.intercept - A[held] @ fit.x) ** 2
    return total / w.sum()
"""


def recipe(lesson: "Model") -> str:
    prints = {"nonzero": "np.count_nonzero(fit.x)"}
    if not lesson.has_table:
        A = columns(lesson.correlation)
        given: dict[str, Any] = {"A": A, "b": A @ lesson.ols[0], "lam": lesson.lam}
        for j in range(2):
            prints |= {f"lasso_x{j + 1}": f"fit.x[{j}]", f"ridge_x{j + 1}": f"ridge(A, b, lam).x[{j}]"}
        return python_script(lesson, given, ["fit = lasso(A, b, lam)"], prints)
    table = lesson.table()
    given = {"A": table.A, "b": table.b, "w": table.weights, "folds": min(FOLDS, len(table.rows))}
    given |= {
        "lam": lesson.lam,
        "ridge_lam": lesson.lam * table.ridge_factor,
        "rank": min(lesson.rank, len(table.names)),
    }
    pick = 'choose_lambda(A, b, "kfold", method="lasso", weights=w, **options).lam'
    prints |= {
        "ridge_nonzero": "np.count_nonzero(ridge(A, b, ridge_lam, weights=w, **options).x)",
        "lasso_error": "cv_error(lambda w: lasso(A, b, lam, weights=w, **options))",
        "ridge_error": "cv_error(lambda w: ridge(A, b, ridge_lam, weights=w, **options))",
        "pcr_error": "cv_error(pcr)",
        "ridge_lam": "ridge_lam",
        "best_lam": f'format({pick}, ".3g")',
    }
    return python_script(lesson, given, [TABLE], prints)
