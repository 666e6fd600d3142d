"""The lesson's "Copy as Python"."""

from typing import TYPE_CHECKING, Any

from lsqlab.viz.kit import python_script

from .samples import TEST_HOURS, temperature

if TYPE_CHECKING:
    from .model import Model

FIT = """
def design(t, level, degree):
    j = np.arange(1, degree + 1)  # Chebyshev polynomials, each divided by its degree, and then the levels
    angles = np.arccos(np.clip(2 * (t - span[0]) / (span[1] - span[0]) - 1, -1, 1))
    return np.column_stack([np.cos(np.outer(angles, j)) / j, np.equal.outer(level, range(levels))])

def predict(new_t, new_level, degree, b=b, w=w):
    A, penalty = design(t, level, degree), np.diag([1] * degree + [0] * levels)
    fit = ridge(A, b, lam, weights=w, penalty=penalty, intercept=True)
    return fit.intercept + design(new_t, new_level, degree) @ fit.x

def fold_error(degree, fold):
    held, others = np.flatnonzero(w)[fold::folds], w.copy()
    others[held] = 0
    return np.average((b[held] - predict(t[held], level[held], degree, w=others)) ** 2, weights=w[held])

def cv_error(degree):
    sizes = [w[w > 0][fold::folds].sum() for fold in range(folds)]
    return np.average([fold_error(degree, fold) for fold in range(folds)], weights=sizes)
"""
TEST = """\
def test_error(degree):
    return np.mean((test_b - predict(test_t, 0 * test_t, degree)) ** 2)
"""
PARTS = """\
smoother = np.transpose([predict(test_t, 0 * test_t, degree, b=one) for one in np.eye(len(t))])
bias2 = np.mean((smoother @ truth - test_truth) ** 2)
variance = noise**2 * np.mean(np.sum(smoother**2, axis=1))"""


def recipe(lesson: "Model") -> str:
    sample, degrees = lesson.sample(), f"range({lesson.last_degree + 1})"
    given: dict[str, Any] = {
        "t": sample.x,
        "b": sample.y,
        "w": sample.weights(),
        "span": lesson.training().span,
    }
    given |= {"degree": lesson.degree, "lam": lesson.lam, "folds": lesson.fold_count}
    given |= {"levels": lesson.training().groups, "level": lesson.levels()}
    lines, tested = [FIT.lstrip()], "cv_error" if lesson.own_data else "test_error"
    if not lesson.own_data:
        hours = f"np.linspace({TEST_HOURS[0]}, {TEST_HOURS[-1]}, {len(TEST_HOURS)})"
        lines += [f"test_t = {hours}", f"test_b = np.array({lesson.test_table()[:, -1].tolist()})", "", TEST]
    if lesson.preset == "fan":
        given |= {"noise": lesson.noise, "truth": temperature(sample.x)}
        lines += [f"test_truth = np.array({temperature(TEST_HOURS).tolist()})", PARTS]
    prints = {
        "train_error": "np.average((b - fitted) ** 2, weights=w)",
        "test_error": f"{tested}(degree)",
        "best_degree": f"min({degrees}, key={tested})",
        "bias2": "bias2",
        "variance": "variance",
        "expected": "noise**2 + bias2 + variance",
        "fold_error": f"fold_error(degree, {min(lesson.fold, lesson.fold_count) - 1})",
        "cv_error": "cv_error(degree)",
        "cv_degree": f"min({degrees}, key=cv_error)",
    }
    return python_script(lesson, given, [*lines, "fitted = predict(t, level, degree)"], prints)
