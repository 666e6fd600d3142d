from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, optimize, signal

from lsqlab.core import NoAnswer, identify_arx, simulate_arx, structured_tls, tls, tls_line
from lsqlab.core.arx_cost import Cost

TRUTH = np.array([1.5, -0.7, 0.2])


def entrywise(m):
    """F for an error in every entry of [A b], column by column."""
    return lambda x: np.kron(np.append(x, -1), np.eye(m))


def record(rng, m=200, noise_u=0.2, noise_y=0.2):
    u = np.where(np.arange(m) % 40 < 20, 1.0, -1.0)
    return u + noise_u * rng.normal(size=m), simulate_arx(TRUTH[:2], TRUTH[2:], u) + noise_y * rng.normal(
        size=m
    )


def identified(*args, **options):
    fit = identify_arx(*args, **options)
    return np.append(fit.a, fit.b)


@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
def test_independent_equal_errors_give_plain_tls(rng, unit):
    A, b = unit * rng.normal(size=(10, 2)), unit * rng.normal(size=10)
    fit, plain = structured_tls(A, b, entrywise(10)), tls(A, b)
    assert_allclose([*fit.x, fit.cost], [*plain.x, plain.sigma**2], rtol=1e-7)
    assert_allclose(fit.eta, -np.append(plain.delta_A.T, plain.delta_b), rtol=1e-6)


def test_two_by_two_blocks_give_york(rng):
    x, (sx, sy), rho = np.arange(8.0), rng.uniform(0.2, 1, (2, 8)), rng.uniform(-0.8, 0.8, 8)
    y = 1 + 2 * x + rng.normal(size=8)
    Q = linalg.block_diag(*np.linalg.inv(np.array([[sx**2, rho * sx * sy], [rho * sx * sy, sy**2]]).T))
    fit = structured_tls(np.column_stack([x, np.ones(8)]), y, lambda p: np.kron(np.eye(8), [p[0], -1]), Q)
    line = tls_line(x, y, sigma_x=sx, sigma_y=sy, rho=rho)
    assert_allclose([*fit.x, fit.cost], [line.slope, line.intercept, line.chi2], rtol=1e-7)


def test_agrees_with_a_direct_constrained_minimisation(rng):
    A, parts, root = rng.normal(size=(6, 2)), rng.normal(size=(3, 6, 10)), rng.normal(size=(10, 10))
    b, Q = A @ [1, -1] + 0.1 * rng.normal(size=6), root @ root.T + np.eye(10)

    def F(x):
        return parts[0] + 0.3 * np.tensordot(x, parts[1:], 1)

    constraint = {"type": "eq", "fun": lambda z: A @ z[:2] - b - F(z[:2]) @ z[2:]}
    peer = optimize.minimize(
        lambda z: z[2:] @ Q @ z[2:], [1, -1, *[0] * 10], constraints=constraint, tol=1e-14
    )
    fit = structured_tls(A, b, F, Q)
    assert_allclose([*fit.x, *fit.eta, fit.cost], [*peer.x, peer.fun], atol=1e-6)
    assert_allclose(F(fit.x) @ fit.eta, A @ fit.x - b, atol=1e-13)


@pytest.mark.parametrize("Q", [np.diag([1, 1, 1, -1]), np.ones((4, 4)), [1, 1, 0, 1]])
def test_q_must_be_positive_definite(Q):
    with pytest.raises(ValueError, match="Q must be positive definite"):
        structured_tls([[1], [2]], [1, 3], entrywise(2), Q)


@pytest.mark.parametrize("columns", [1, 3])
def test_f_must_have_full_row_rank(columns):
    with pytest.raises(NoAnswer, match="rank-deficient"):
        structured_tls([[1], [2]], [1, 3], lambda x: np.full((2, columns), x[0]))


def test_a_problem_with_no_tls_solution_has_no_structured_one():
    with pytest.raises(NoAnswer):
        structured_tls([[1, 0], [0, 0.5], [0, 0]], [1, 0, 1], entrywise(3))


def dense_misfit(x, u, y, na, ratio=1.0):
    """A vector whose square is V, straight from its definition."""
    lag = max(na, len(x) - na)
    shifts = [np.eye(len(u) - lag, len(u), lag - i) for i in range(lag + 1)]
    on_y = sum(a * shift for a, shift in zip([-1, *x[:na]], shifts, strict=False))
    on_u = sum(b * shift for b, shift in zip(x[na:], shifts[1:], strict=False))
    root = np.linalg.cholesky(on_y @ on_y.T + ratio**2 * on_u @ on_u.T)
    return linalg.solve_triangular(root, on_y @ y + on_u @ u, lower=True)


@pytest.mark.parametrize(("na", "nb"), [(0, 2), (1, 1), (3, 1), (2, 4)])
@pytest.mark.parametrize(("length", "ratio"), [(20, 0.7), (21, 0)])
def test_the_cost_by_frequencies_equals_its_definition(rng, na, nb, length, ratio):
    u, y = rng.normal(size=(2, length))
    for x in (rng.normal(size=na + nb), np.eye(na + nb)[0]):  # the second has a root on the unit circle
        found = Cost(u, y, na, nb, ratio).misfit(3 * np.append(-1, x)).residual
        assert_allclose(found @ found, (dense_misfit(x, u, y, na, ratio) ** 2).sum(), rtol=1e-8)


def test_a_drifting_record_ends_in_the_lower_of_its_minima():
    """From least squares, a search downhill stops at a₁ = 0.63, where V is seven times as large."""
    u, y = np.loadtxt(Path(__file__).parents[1] / "stored/drifting-record.csv", delimiter=",", skiprows=1).T
    peer = optimize.least_squares(dense_misfit, identified(u, y, 3, 2, method="tls"), args=(u, y, 3))
    assert_allclose(2 * peer.cost, 4.17, atol=0.01)
    assert_allclose(identified(u, y, 3, 2, method="structured"), peer.x, atol=1e-3)


@pytest.mark.parametrize("seed", [0, 3, 4, 9])
def test_a_slow_disturbance_does_not_trap_the_search(seed):
    """No minimum that MINPACK reaches, from least squares, TLS or the truth, is lower."""
    rng = np.random.default_rng(seed)
    u, y = record(rng, 80, 0.02, 0.02)
    y += np.sin(rng.uniform(0.02, 0.08) * np.arange(80) + rng.uniform(0, 6))
    starts = [identified(u, y, 3, 2, method=method) for method in ("ls", "tls")]
    starts.append([2.5, -2.2, 0.7, 0.2, -0.2])  # the true system times (1 − z⁻¹), which hides a drift
    peers = [
        optimize.least_squares(dense_misfit, x, method="lm", args=(u, y, 3), max_nfev=150) for x in starts
    ]
    found = dense_misfit(identified(u, y, 3, 2, method="structured"), u, y, 3)
    assert found @ found <= 2 * min(peer.cost for peer in peers) * (1 + 1e-6)


@pytest.mark.parametrize(("a", "b"), [([1.5, -0.7], [0.2]), ([0.5], [1, -2, 3]), ([], [1, 2])])
def test_simulation_matches_scipy_and_every_method_recovers_it(rng, a, b):
    u = rng.normal(size=60)
    y = simulate_arx(a, b, u)
    assert_allclose(y, signal.lfilter([0, *b], [1, *np.negative(a)], u), atol=1e-12)
    for method in ("ls", "tls", "structured"):
        for noise_u in (0, 1):
            assert_allclose(identified(u[9:], y[9:], len(a), len(b), method=method, noise_u=noise_u), a + b)


@pytest.mark.parametrize("noise_u", [0.1, 0.3])
def test_the_identified_model_is_the_general_one(rng, noise_u):
    u, y = record(rng, 60, noise_u, 0.1)
    now, last, before = (np.eye(58, 60, k) for k in (2, 1, 0))
    fit = structured_tls(
        np.column_stack([y[1:-1], y[:-2], u[1:-1]]),
        y[2:],
        lambda x: np.hstack([x[0] * last + x[1] * before - now, x[2] * last]),
        np.repeat([0.1**-2, noise_u**-2], 60),
    )
    assert_allclose(
        identified(u, y, 2, 1, method="structured", noise_u=noise_u, noise_y=0.1), fit.x, rtol=1e-6
    )


def test_least_squares_is_biased_tls_is_not_and_structure_tightens_it():
    rng = np.random.default_rng(0)
    records = [record(rng) for _ in range(100)]
    ls, total, structured = (
        np.array([identified(u, y, 2, 1, method=method) for u, y in records])
        for method in ("ls", "tls", "structured")
    )
    assert ls[:, 0].mean() < 0.9
    for cloud in (total, structured):
        assert (np.abs(cloud.mean(axis=0) - TRUTH) < 0.4 * cloud.std(axis=0)).all()
    assert (2 * structured.std(axis=0) < total.std(axis=0)).all()


@pytest.mark.parametrize("method", ["ls", "tls", "structured"])
def test_stated_noise_makes_identification_independent_of_units(rng, method):
    u, y = record(rng)
    scaled = identified(1e-18 * u, 1e18 * y, 2, 1, method=method, noise_u=1e-18, noise_y=1e18)
    assert_allclose(scaled, identified(u, y, 2, 1, method=method) * [1, 1, 1e36], rtol=1e-6)


def test_an_exact_input_is_the_limit_of_a_nearly_exact_one(rng):
    u, y = record(rng, noise_u=0)
    for method in ("tls", "structured"):
        exact, near = (identified(u, y, 2, 1, method=method, noise_u=noise) for noise in (0, 1e-6))
        assert_allclose(exact, near, rtol=1e-6)


def test_refusals():
    with pytest.raises(NoAnswer, match="richer input"):
        identify_arx(np.ones(20), np.ones(20), 1, 1, method="tls")
    with pytest.raises(NoAnswer, match="unstable"):
        simulate_arx([10], [1], np.ones(400))
