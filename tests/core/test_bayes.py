import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import kalman, posterior, ridge


@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
@pytest.mark.parametrize("prior_sd", [2, 1e7])
def test_the_filter_ends_on_the_posterior_whose_mean_is_ridge(rng, unit, prior_sd):
    A, b = unit * rng.normal(size=(12, 3)), rng.normal(size=12)
    batch, rows = posterior(A, b, 0.1, prior_sd / unit), kalman(A, b, 0.1, prior_sd / unit)
    lam = (0.1 * unit / prior_sd) ** 2
    assert_allclose(batch.mean, ridge(A, b, lam).x)
    assert_allclose(batch.covariance, 0.01 * np.linalg.inv(A.T @ A + lam * np.eye(3)))
    assert_allclose(rows.mean[-1], batch.mean, rtol=1e-6)
    assert_allclose(rows.covariance[-1], batch.covariance, rtol=1e-5)


def test_each_row_gives_the_posterior_so_far(rng):
    A, b, noise = rng.normal(size=(5, 3)), rng.normal(size=5), rng.uniform(0.1, 1, 5)
    sd, mean = np.array([1, 2, 3.0]), np.array([4, 5, 6.0])
    rows = kalman(A, b, noise, sd, prior_mean=mean)
    for k in range(6):
        weighted = A[:k].T / noise[:k] ** 2
        covariance = np.linalg.inv(weighted @ A[:k] + np.diag(sd**-2))
        assert_allclose(rows.covariance[k], covariance)
        assert_allclose(rows.mean[k], covariance @ (weighted @ b[:k] + mean / sd**2))
    assert_allclose(posterior(A, b, noise, sd, prior_mean=mean).mean, rows.mean[-1])


def test_an_unseen_or_certain_parameter_returns_its_prior():
    belief = posterior([[1, 0, 1], [2, 0, 5]], [1, 2], 0.1, [1, 3, 0], prior_mean=7)
    assert_allclose([*belief.mean[1:], *belief.covariance.diagonal()[1:]], [7, 7, 9, 0])
