"""The short course's worked examples and paper questions, against NumPy and scikit-learn."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from lsqlab.viz.course.formula import evaluate
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.script import script


def ridge(A, b, lam):
    return Ridge(lam, fit_intercept=False).fit(A, b).coef_


def shifted(A, lam):
    return np.transpose(A) @ A + lam * np.eye(len(A[0]))


def hat_matrix(A, lam):
    return A @ np.linalg.solve(shifted(A, lam), A.T)


def first_component_slope(points):
    across, up = PCA(1).fit(points).components_[0]
    return up / across


SOLUTIONS = {
    ("basics", "normal-equations"): lambda one, two, three: np.polyfit([0, 1, 2], [one, two, three], 1)[1],
    ("line", "ridge-by-hand"): lambda lam, top: ridge([[1, 1], [0, 2]], [top, 2], lam)[0],
    # Two equally likely estimates with that mean and variance.
    ("line", "mean-squared-error"): lambda real, noisy: np.mean(
        ((real + noisy**0.5 * np.array([-1, 1])) / 2 - real) ** 2
    ),
    ("valley", "positive-definite"): lambda lam, entry: (
        [entry, -1] @ shifted([[1, 2], [2, 4]], lam) @ [entry, -1]
    ),
    ("valley", "condition-number-by-hand"): lambda lam, diagonal: np.linalg.cond(
        [[diagonal + lam, 4], [4, diagonal + lam]]
    ),
    ("directions", "singular-value"): lambda left, right: np.linalg.norm([[left, right], [0, 2]], 2),
    ("filters", "degrees-of-freedom"): lambda lam, largest: hat_matrix(
        np.diag([largest, 2, 0.5]), lam
    ).trace(),
    ("tls", "line-by-hand"): lambda second, fourth: first_component_slope(
        [(0, 3), (2, second), (4, 4), (6, fourth)]
    ),
}


@pytest.mark.parametrize(("name", "question"), SOLUTIONS)
def test_every_variant_has_the_right_answer_and_refuses_its_slips(name, question):
    (step,) = (step for step in script(name).questions if step.id == question)
    assert step.answer.slips and len(step.hints) > 1
    for values in product(*step.vary.values()):
        numbers = dict(zip(step.vary, values, strict=True))
        right = evaluate(step.answer.value, numbers)
        assert right == pytest.approx(SOLUTIONS[name, question](**numbers))
        for slip in step.answer.slips:
            assert abs(evaluate(slip.value, numbers) - right) > 2 * step.answer.within, (numbers, slip.hint)


def test_the_worked_ridge_problem():
    A, b = [[2, 1], [0, 1]], [3, 1]
    assert_allclose(shifted(A, 1), [[5, 2], [2, 3]])
    assert_allclose([ridge(A, b, 1), np.linalg.solve(A, b)], [[10 / 11, 8 / 11], [1, 1]])


def test_the_worked_eigenvalues_and_singular_values():
    assert_allclose(np.linalg.eigvalsh(shifted(np.ones((2, 2)), 1)), [1, 5])
    shown = create("directions", preset="custom", A=[[3, 0], [4, 5]]).frame().numbers
    assert_allclose([shown["strong"] ** 2, shown["weak"] ** 2, shown["kappa"]], [45, 5, 3])


def test_the_worked_filter_factors():
    A = np.diag([3, 1, 0.1])
    assert_allclose(ridge(A, [6, 2, 0.5], 1), [1.8, 1, 0.05], atol=0.005)
    assert hat_matrix(A, 1).trace() == pytest.approx(1.41, abs=0.005)


def test_the_worked_tls_line_is_the_first_principal_component():
    points = [(0, 0), (2, 1), (1, 2), (5, 5)]
    shown = create("tls", preset="four-points", points=points).frame().numbers
    assert_allclose(3 * np.cov(np.transpose(points)), [[14, 13], [13, 14]])
    assert_allclose([shown["tls_slope"], shown["tls_cost"], shown["ols_slope"]], [1, 1, 13 / 14])
    assert first_component_slope(points) == pytest.approx(1)
