import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import bias_variance, filter_factors, gains


def test_values_in_any_order_with_no_cutoff():
    assert_allclose(gains([1e-3, 0, 1], 0.01), [0.09999, 0, 0.990099], rtol=1e-6)
    assert_allclose(gains([1e-18, 0, 1e18], 0), [1e18, 0, 1e-18])
    assert filter_factors([1e-18, 0, 3], 0).tolist() == [1, 0, 1]


def test_the_gain_peaks_at_the_knee():
    lam = np.array([[0.01], [4.0]])
    assert (gains(np.logspace(-6, 6, 200), lam) <= 1 / (2 * np.sqrt(lam))).all()
    assert_allclose(gains(np.sqrt(lam), lam), 1 / (2 * np.sqrt(lam)))
    assert filter_factors(2, 4) == 0.5


@pytest.mark.parametrize("shape", [(30, 3), (3, 5)])
@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
def test_bias_and_variance_follow_from_the_linear_map(rng, shape, unit):
    A, x, lams = rng.normal(size=shape), rng.normal(size=shape[1]), np.array([0, 0.1, 10])
    found = bias_variance(unit * A, x, 0.3 * unit, lams * unit**2)
    for i, lam in enumerate(lams):
        G = np.linalg.pinv(np.vstack([A, np.sqrt(lam) * np.eye(len(x))]))[:, : len(A)]
        bias2, variance = np.sum((G @ A @ x - x) ** 2), 0.09 * np.sum(G**2)
        values = [found.bias2[i], found.variance[i], found.error[i], found.dof[i]]
        assert_allclose(values, [bias2, variance, bias2 + variance, np.trace(A @ G)], atol=1e-20)
