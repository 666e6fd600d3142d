"""Every public function of lsqlab.core beside its best peer."""

import time
import tracemalloc
from functools import partial
from unittest.mock import patch

import numpy as np
import odrpack
from scipy import linalg, optimize, signal
from sklearn.linear_model import LassoCV, LassoLarsCV, Ridge, RidgeCV, lars_path, lasso_path
from threadpoolctl import threadpool_limits

from lsqlab import core

SIZES = [(30, 2), (2_000, 20), (100_000, 50)]
LAMS = np.logspace(-3, 3, 100)


def race(what, peer, ours, theirs, target=None):
    """A row of best times. The two take turns, so that a busy machine slows both alike."""
    best, began, rounds = [np.inf, np.inf], time.perf_counter(), 0
    while rounds < 2 or time.perf_counter() - began < (0.25 if rounds >= 5 else 2):
        for i, function in enumerate((ours, theirs)):
            turn = end = time.perf_counter()
            while end - turn < 0.005:
                start = time.perf_counter()
                function()
                end = time.perf_counter()
                best[i] = min(best[i], end - start)
        rounds += 1
    return what, peer, 1e3 * best[0], 1e3 * best[1], "ms", target


def peak(function):
    """The most memory that a call holds at once, in MB."""
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def regression(m, n):
    rng = np.random.default_rng(m)
    A = rng.normal(size=(m, n))
    return A, A @ rng.normal(size=n) + rng.normal(size=m)


def digits_kept(solve):
    """Correct digits at λ = 0 for a quintic with unit coefficients on 0…20 (Wampler's first problem)."""
    A = np.arange(21.0)[:, None] ** np.arange(6)
    return f"{-np.log10(np.abs(solve(A, A.sum(axis=1)) - 1).max()):.1f}"


def ridge_rows(m, n):
    A, b = regression(m, n)
    size, ours = f"{m:,} × {n}", partial(core.ridge, A, b, 1.0, intercept=True)
    kept = digits_kept(lambda A, b: core.ridge(A, b, 0).x)
    for solver, name, target in (("svd", "SVD", 2.0), ("cholesky", "Cholesky", None)):
        theirs = digits_kept(lambda A, b, s=solver: Ridge(0, solver=s, fit_intercept=False).fit(A, b).coef_)
        peer = f"scikit-learn {name} (keeps {theirs} digits of a quintic; lsqlab {kept})"
        yield race(f"ridge, {size}", peer, ours, partial(Ridge(1.0, solver=solver).fit, A, b), target)
    lams = LAMS[::10]
    copies = np.tile(b[:, None], len(lams))
    yield race(
        f"ridge_path, 10 λ, {size}",
        "scikit-learn SVD, one fit with a target for each λ",
        lambda: core.ridge_path(A, b, lams, intercept=True),
        lambda: Ridge(lams, solver="svd").fit(A, copies),
        2.0,
    )
    loo = partial(core.choose_lambda, A, b, "loo", intercept=True, lams=LAMS)
    yield race(f"leave-one-out, 100 λ, {size}", "RidgeCV", loo, lambda: RidgeCV(LAMS).fit(A, b), 4.0)
    if (m, n) == SIZES[-1]:
        yield (
            f"leave-one-out peak memory, {size}",
            "4 × the size of A",
            peak(loo),
            4 * A.nbytes / 1e6,
            "MB",
            1.0,
        )


def lasso_rows(m, n):
    """The columns are correlated. 20,000 × 50 is about the largest file that a page takes."""
    A, b = regression(m, n)
    A = A + A[:, :1]
    size, lams, ours = f"{m:,} × {n}", LAMS[::5], partial(core.lasso_path, A, b)
    yield race(f"lasso_path, {size}", "lars_path", ours, lambda: lars_path(A, b, method="lasso"), 2.0)
    yield race(f"lasso_path, {size}", "coordinate descent, 100 λ", ours, lambda: lasso_path(A, b), 2.0)
    kfold = partial(core.choose_lambda, A, b, "kfold", folds=5, intercept=True)
    ours, theirs = partial(kfold, lams=lams), partial(RidgeCV(lams, cv=5).fit, A, b)
    yield race(f"5-fold ridge, 20 λ, {size}", "RidgeCV", ours, theirs, 2.0)
    for peer in (LassoLarsCV, LassoCV):
        ours, theirs = partial(kfold, method="lasso"), partial(peer(cv=5).fit, A, b)
        yield race(f"5-fold lasso, {size}", peer.__name__, ours, theirs, 2.0)


def rule_rows(m, n):
    """The peers are what a SciPy user would write: one SVD, then a local search in log λ."""
    rng = np.random.default_rng(0)
    A = np.exp(-0.5 * ((np.linspace(0, 1, m)[:, None] - np.linspace(0, 1, n)) * n / 1.3) ** 2)
    b = A @ np.sin(np.linspace(0, 6, n)) + 0.05 * rng.normal(size=m)

    def by_scipy(rule):
        U, sigma, _ = linalg.svd(A, full_matrices=False)
        beta = b @ U
        least = b @ b - beta @ beta

        def score(t):
            psi = np.exp(t) / (sigma**2 + np.exp(t))
            rss = least + np.sum((psi * beta) ** 2)
            if rule == "gcv":
                return rss / (m - n + psi.sum()) ** 2
            if rule == "loo":
                return np.mean(((b - U @ ((1 - psi) * beta)) / (1 - U**2 @ (1 - psi))) ** 2)
            if rule == "lcurve":
                terms = psi * (1 - psi) * beta**2
                ratio, speed = terms.sum() / rss, 2 * psi @ terms / terms.sum()
                return ratio * (speed * (1 + ratio) - 1) / (speed * np.hypot(1, ratio) ** 3)
            return rss - m * 0.06**2

        if rule == "discrepancy":
            return optimize.brentq(score, -20, 10)
        return optimize.minimize_scalar(score, bounds=(-20, 10))

    rules = ("gcv", "loo", "lcurve", "discrepancy")
    peer = "SciPy SVD and a local search"
    for rule in rules:
        ours = partial(core.choose_lambda, A, b, rule, noise=0.06)
        yield race(f"choose_lambda {rule}, {m:,} × {n}", peer, ours, partial(by_scipy, rule))

    def shared():
        search = core.LambdaSearch(A, b)
        return [search.choose(rule, noise=0.06) for rule in rules]

    yield race(f"LambdaSearch, four rules, {m:,} × {n}", peer, shared, lambda: [by_scipy(r) for r in rules])


def matrix_rows(m, n):
    A, b = regression(m, n)
    C, x, size = np.column_stack([-b, A]), np.ones(n), f"{m:,} × {n}"

    def svd(M):
        return linalg.svd(M, full_matrices=False)

    def truncated():
        U, sigma, Vt = svd(A)
        return U[:, :1] * sigma[:1] @ Vt[:1]

    def total():
        v = svd(C)[2][-1]
        return v[1:] / v[0], np.outer(C @ v, -v)

    def negative():
        U, sigma, Vt = svd(A)
        return sigma / (sigma**2 - 1) * (b @ U) @ Vt

    def error():
        _, sigma, Vt = svd(A)
        total = sigma**2 + LAMS[:, None]
        return (LAMS[:, None] / total) ** 2 @ (Vt @ x) ** 2 + ((sigma / total) ** 2).sum(axis=1)

    def belief():
        c, R = linalg.qr_multiply(np.vstack([A, np.eye(n)]), np.append(b, np.zeros(n)))
        root = linalg.solve_triangular(R, np.eye(n))
        return root @ c, root @ root.T

    def filtered():
        history = [(np.zeros(n), np.eye(n))]
        for row, value in zip(A[:1000], b, strict=False):
            mean, P = history[-1]
            gain = P @ row / (row @ P @ row + 1)
            history.append((mean + gain * (value - row @ mean), P - np.outer(gain, row @ P)))
        return history

    yield race(f"low_rank, {size}", "SciPy SVD", lambda: core.low_rank(A, 1), truncated)
    yield race(f"tls, {size}", "SciPy SVD", lambda: core.tls(A, b), total)
    yield race(f"negative_ridge, {size}", "SciPy SVD", lambda: core.negative_ridge(A, b, -1), negative)
    yield race(f"bias_variance, {size}", "SciPy SVD", lambda: core.bias_variance(A, x, 1, LAMS), error)
    yield race(f"posterior, {size}", "SciPy QR", lambda: core.posterior(A, b, 1, 1), belief)
    ours = partial(core.kalman, A[:1000], b[:1000], 1, 1)
    yield race(f"kalman, {min(m, 1000):,} × {n}", "the textbook filter in NumPy", ours, filtered)


def formula_rows(m):
    sigma, bare = np.logspace(-6, 6, m), "the bare formula in NumPy"
    yield race(f"gains, {m:,}", bare, lambda: core.gains(sigma, 0.1), lambda: sigma / (sigma**2 + 0.1))
    ours = partial(core.filter_factors, sigma, 0.1)
    yield race(f"filter_factors, {m:,}", bare, ours, lambda: sigma**2 / (sigma**2 + 0.1))
    x, y, _, _ = cloud(m)
    angles, normal = np.linspace(0, np.pi, 90), np.array([0.6, 0.8])

    def costs():
        return m * np.var(np.outer(np.cos(angles), y) - np.outer(np.sin(angles), x), axis=1)

    yield race(f"line_cost, {m:,} points", bare, lambda: core.line_cost(x, y, angles), costs)
    ours = partial(core.line_corrections, x, y, normal, (0, 0))
    yield race(f"line_corrections, {m:,} points", bare, ours, lambda: np.outer(-normal, 0.6 * x + 0.8 * y))


def cloud(m):
    rng = np.random.default_rng(m)
    t, (sx, sy) = rng.uniform(-3, 3, m), rng.uniform(0.2, 0.8, (2, m))
    return t + sx * rng.normal(size=m), 1 + 2 * t + sy * rng.normal(size=m), sx, sy


def line_rows(m):
    x, y, sx, sy = cloud(m)
    odr = partial(odrpack.odr_fit, lambda x, beta: beta[0] + beta[1] * x, x, y, np.polyfit(x, y, 1)[::-1])
    yield race(f"tls_line, {m:,} points", "odrpack", lambda: core.tls_line(x, y), odr, 2.0)
    yield race(
        f"tls_line, {m:,} points with their own errors",
        "odrpack",
        lambda: core.tls_line(x, y, sigma_x=sx, sigma_y=sy),
        partial(odr, weight_x=sx**-2, weight_y=sy**-2),
        2.0,
    )


def pooling_rows(m):
    """Pooling is core's one shortcut. It stays while it spares a page 100 ms on the largest file it takes."""
    x, y, sx, sy = cloud(m)
    pooled = partial(core.tls_line, x, y, sigma_x=sx, sigma_y=sy)

    def whole():
        with patch("lsqlab.core.york.pool", return_value=None):
            return pooled()

    yield race(f"tls_line, {m:,} points with their own errors", "the same with no pooling", pooled, whole)


def arm_rows(n):
    links, q, target = np.full(n, 2 / n), np.full(n, 1 / n), np.array([1.0, 1.0])

    def joints(q):
        return np.cumsum(links * np.array([np.cos(q.cumsum()), np.sin(q.cumsum())]), axis=1)

    J, stacked = core.arm_jacobian(links, q), np.append(target, np.zeros(n))
    yield race(
        f"arm_joints, {n} links",
        "the bare formula in NumPy",
        partial(core.arm_joints, links, q),
        partial(joints, q),
    )
    yield race(
        f"arm_jacobian, {n} links",
        "SciPy finite differences",
        lambda: core.arm_jacobian(links, q),
        lambda: optimize.approx_fprime(q, lambda q: joints(q)[:, -1]),
    )
    yield race(
        f"damped_step, {n} links",
        "NumPy lstsq on the stacked system",
        lambda: core.damped_step(J, target, 0.1),
        lambda: np.linalg.lstsq(np.vstack([J, 0.1 * np.eye(n)]), stacked),
    )
    yield race(
        f"reach, {n} links",
        "SciPy least_squares",
        lambda: core.reach(links, q, target, 0.1),
        lambda: optimize.least_squares(lambda q: joints(q)[:, -1] - target, q),
    )


def marquardt_rows(m):
    t = np.linspace(0, 5, m)
    y = 3 * np.exp(-1.3 * t) + 0.5 + 0.05 * np.random.default_rng(m).normal(size=m)

    def residual(x):
        return x[0] * np.exp(-x[1] * t) + x[2] - y

    yield race(
        f"levenberg_marquardt, {m:,} × 3",
        "SciPy's MINPACK, forward differences, tolerances 1e-15",
        lambda: core.levenberg_marquardt(residual, [1, 0.5, 0]),
        lambda: optimize.least_squares(
            residual, [1, 0.5, 0], method="lm", xtol=1e-15, ftol=1e-15, gtol=1e-15
        ),
    )


def structured_rows(m):
    A, b = regression(m, 2)

    def F(x):
        return np.kron(np.append(x, -1), np.eye(m))

    def direct():
        constraint = {"type": "eq", "fun": lambda z: A @ z[:2] - b - F(z[:2]) @ z[2:]}
        start = np.append(np.linalg.lstsq(A, b)[0], np.zeros(3 * m))
        return optimize.minimize(lambda z: z[2:] @ z[2:], start, constraints=constraint, tol=1e-10)

    yield race(f"structured_tls, {m} × 2", "SciPy SLSQP", lambda: core.structured_tls(A, b, F), direct)


def record(m):
    u = np.where(np.arange(m) % 40 < 20, 1.0, -1.0)
    y = signal.lfilter([0, 0.2], [1, -1.5, 0.7], u)
    return np.array([u, y]) + 0.2 * np.random.default_rng(m).normal(size=(2, m))


def arx_rows(m):
    u, y = record(m)
    C = np.column_stack([y[1:-1], y[:-2], u[1:-1], -y[2:]])

    def total():
        v = linalg.svd(C, full_matrices=False)[2][-1]
        return v[:3] / v[3]

    def misfit(x):
        band = np.array([1 + x @ x, x[0] * x[1] - x[0], -x[1]])
        L = linalg.cholesky_banded(np.tile(band[:, None], m - 2), lower=True)
        return linalg.solve_banded((2, 0), L, C @ np.append(x, 1))

    for method, peer, theirs in (
        ("ls", "SciPy lstsq", lambda: linalg.lstsq(C[:, :3], y[2:])),
        ("tls", "SciPy SVD", total),
        (
            "structured",
            "SciPy banded Cholesky and MINPACK",
            lambda: optimize.least_squares(misfit, total(), method="lm"),
        ),
    ):
        ours = partial(core.identify_arx, u, y, 2, 1, method=method)
        yield race(f"identify_arx {method}, {m:,} samples", peer, ours, theirs)
    ours = partial(core.simulate_arx, [1.5, -0.7], [0.2], u)
    yield race(
        f"simulate_arx, {m:,} samples",
        "SciPy lfilter",
        ours,
        lambda: signal.lfilter([0, 0.2], [1, -1.5, 0.7], u),
    )


def scaling_rows():
    """Linear growth gives a ratio near 1, and a dense N × N matrix 0.1 or less."""

    def line(m):
        x, y, sx, sy = cloud(m)
        return partial(core.tls_line, x, y, sigma_x=sx, sigma_y=sy)

    def arx(m):
        return partial(core.identify_arx, *record(m), 2, 1, method="structured")

    peer = "10 × the same at 1,000"
    for name, call in (("tls_line", line), ("identify_arx structured", arx)):
        _, _, large, small, unit, _ = race(name, peer, call(10_000), call(1_000))
        yield f"{name}, time at 10,000", peer, large, 10 * small, unit, 0.7
        yield f"{name}, peak memory at 10,000", peer, peak(call(10_000)), 10 * peak(call(1_000)), "MB", 0.7


def rows():
    """(what, peer, ours, theirs, unit, target): lower is better; target is the least wanted theirs/ours."""
    # One BLAS thread for both sides: when cores are shared, waiting for a second thread swamps the work.
    with threadpool_limits(1):
        measured = list(all_rows())
    yield from measured


def all_rows():
    for m, n in SIZES:
        yield from ridge_rows(m, n)
    for m, n in ((40, 8), (2_000, 20), (60, 200), (20_000, 50)):
        yield from lasso_rows(m, n)
    for m, n in ((64, 32), (2_000, 100)):
        yield from rule_rows(m, n)
    for m, n in ((30, 2), (20_000, 20)):
        yield from matrix_rows(m, n)
    for group, sizes in (
        (line_rows, (30, 10_000)),
        (pooling_rows, (500_000,)),
        (formula_rows, (30, 100_000)),
        (arm_rows, (2, 50)),
        (marquardt_rows, (30, 10_000)),
        (structured_rows, (10, 60)),
        (arx_rows, (200, 10_000)),
    ):
        for size in sizes:
            yield from group(size)
    yield from scaling_rows()
