"""The routes' reviews and the statistics homework, against workings in NumPy, SciPy and scikit-learn."""

from itertools import product

import numpy as np
import pytest
from numpy.linalg import cond, eigvalsh, inv, lstsq, matrix_rank, norm, solve, svd
from scipy.optimize import brentq, minimize_scalar
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_score

from lsqlab.viz.course.answers import is_right
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.lessons.kit import guide
from tests.lecture_files import load
from tests.servers import ROOT

QUESTIONS = {f"{name}/{step.id}": step for name in guide.ROUTES for step in guide.route(name).questions}
QUESTIONS |= {
    f"homework/{step.id}": step for step in load(ROOT / "examples/statistics-homework.toml").questions
}
RNG = np.random.default_rng(5)
TALL, NOISY, TRUTH = RNG.normal(size=(9, 4)), RNG.normal(size=9), RNG.normal(size=4)
WIDE, WIDE_B = RNG.normal(size=(20, 50)), RNG.normal(size=20)
ROTATION = np.linalg.qr(RNG.normal(size=(6, 6)))[0]


def ridge(A, b, lam, L=None):
    A = np.array(A, float)
    L = np.eye(A.shape[1]) if L is None else np.array(L)
    return lstsq(np.vstack([A, np.sqrt(lam) * L]), [*b, *np.zeros(len(L))], rcond=None)[0]


def solver(A, lam):
    """The matrix that turns b into the ridge estimate."""
    return np.column_stack([ridge(A, b, lam) for b in np.eye(len(A))])


def lasso(least_squares, lam):
    A = ROTATION[:, :3]
    return Lasso(lam / (2 * len(A)), fit_intercept=False, tol=1e-12).fit(A, A @ least_squares).coef_


def line(t, b, lam):
    return Ridge(lam).fit(np.c_[t], b)


def with_singular_values(*values):
    return ROTATION[:, : len(values)] * values


def df(A, lam):
    return np.trace(A @ solver(A, lam))


def mean_squared_error(lam, noise, truth):
    """Noise of ±η has the right mean and variance, which is all that a linear estimator depends on."""
    return np.mean([(ridge([[2]], [2 * truth + e], lam)[0] - truth) ** 2 for e in (noise, -noise)])


def least(cost):
    return minimize_scalar(cost, bounds=(0, 20), options={"xatol": 1e-9}).x


def tls_slope(far):
    t, b = np.array([[far, -far, 1, -1], [2, -2, -1, 1]])
    return least(lambda slope: norm(b - slope * t) ** 2 / (1 + slope**2))


def discrepancy(noise):
    b = np.array([1, 5, 5, 7])
    return brentq(lambda lam: norm(2 * ridge(2 * np.eye(4), b, lam) - b) - norm([noise] * 4), 0, 100)


def landweber(count):
    A, x = np.diag([2, 0.5]), np.zeros(2)
    for _ in range(count):
        x += 0.4 * A.T @ ([2, 3] - A @ x)
    return x[1]


def eckart_young(third):
    C = with_singular_values(12, 7, third, 2, 1)
    U, sigma, Vt = svd(C)
    return norm(C - U[:, :2] * sigma[:2] @ Vt[:2])


def speed_limit(error, limit):
    sigma = np.linspace(0, 3, 30001)
    return brentq(lambda damping: (error * sigma / (sigma**2 + damping**2)).max() - limit, 0.01, 3)


def marquardt_step(target, lam):
    def residuals(x):
        return np.array([x**2 - target, x - 1])

    return 2 + ridge(np.c_[residuals(2.5) - residuals(1.5)], -residuals(2), lam)[0]


def attenuation(noise):
    t, e = np.array([*product([2, -2], [noise, -noise])]).T
    return np.polyfit(t + e, 3 * t, 1)[0]


def two_predictors(lam, second):
    A = np.linalg.cholesky([[10, 9], [9, 10]]).T
    return ridge(A, solve(A.T, [12, second]), lam)[0]


WORKINGS = {
    "core/least-squares-line": lambda last: np.polyfit(range(4), [1, 2, 2, last], 1)[0],
    "core/ridge-estimate": lambda lam: ridge([[1, 0], [1, 1], [0, 1]], [1, 2, 3], lam)[0],
    "core/singular-value": lambda entry: norm([[entry, 1], [1, entry], [1, 1]], 2),
    "core/condition-number": lambda top, lam: cond(np.diag([top, 2, 0.5]) ** 2 + lam * np.eye(3)),
    "core/filter-factor": lambda singular: brentq(
        lambda lam: ridge([[singular]], [singular], lam)[0] - 0.2, 0, 99
    ),
    "core/mean-squared-error": lambda lam, noise: mean_squared_error(lam, noise, 3),
    "core/tls-slope": tls_slope,
    "statistics/ridge-intercept": lambda lam: line([1, 2, 3, 4], [2, 3, 5, 6], lam).intercept_,
    "statistics/expected-test-error": lambda truth, noise: np.mean(
        [(truth + e - fit) ** 2 for fit, e in product([4, 5, 6, 9], [noise, -noise])]
    ),
    "statistics/leave-one-out": lambda last: (
        -cross_val_score(
            DummyRegressor(),
            np.ones((3, 1)),
            [2, 4, last],
            cv=LeaveOneOut(),
            scoring="neg_mean_squared_error",
        ).mean()
    ),
    "statistics/standard-error": lambda rho: 0.5 * np.sqrt(inv([[1, rho], [rho, 1]])[0, 0]),
    "statistics/prior": lambda noise, lam: brentq(
        lambda prior: least(lambda x: ((5 - x) / noise) ** 2 + (x / prior) ** 2) - ridge([[1]], [5], lam)[0],
        0.1,
        9,
    ),
    "statistics/soft-threshold": lambda lam: norm(lasso([3, -1.5, 0.4], lam), 1),
    "statistics/attenuation": attenuation,
    "inverse/tikhonov-coefficient": lambda lam: ridge([[0.1]], [0.3], lam)[0],
    "inverse/truncated-norm": lambda second: norm(
        lstsq(np.diag([4, 1, 0.1, 0.01]), [8, second, 0.3, 0.2], rcond=0.01)[0]
    ),
    "inverse/discrepancy": discrepancy,
    "inverse/gcv": lambda lam, rss: rss / 6 / (1 - df(with_singular_values(2, 1), lam) / 6) ** 2,
    "inverse/second-difference": lambda peak, lam: ridge(np.eye(3), [0, peak, 0], lam, [[1, -2, 1]])[1],
    "inverse/landweber": landweber,
    "inverse/eckart-young": eckart_young,
    "robotics/damped-step": lambda damping, up: ridge([[0, 0], [2, 1]], [0.1, up], damping**2)[0],
    "robotics/speed-limit": speed_limit,
    "robotics/tracking-error": lambda singular: 10 - singular * ridge([[singular]], [10], 0.2**2)[0],
    "robotics/map-estimate": lambda prior: least(
        lambda x: norm([2 - x, 5 - 2 * x]) ** 2 / 0.5**2 + (x / prior) ** 2
    ),
    "robotics/marquardt-step": marquardt_step,
    "robotics/arx": lambda last: ridge(np.c_[[0, 2, 3], [1, 1, 0]], [2, 3, last], 0)[0],
    "homework/ridge-slope": lambda lam: line([1, 2, 3], [1, 2, 2], lam).predict([[5]])[0],
    "homework/two-predictors": two_predictors,
    "homework/degrees-of-freedom": lambda lam: df(with_singular_values(*np.sqrt([19, 4, 1])), lam),
    "homework/mean-squared-error": lambda lam, noise: mean_squared_error(lam, noise, 2),
    "homework/cross-validation": lambda first: np.repeat([first, 4, 6], [4, 3, 3]).mean(),
    "homework/first-zero": lambda small: brentq(
        lambda lam: lasso([2.5, -small, 1.6], lam).all() - 0.5, 0.01, 9, xtol=1e-7
    ),
}


def falls(measure):
    return measure(2) < measure(1)


def rss(lam):
    return norm(TALL @ ridge(TALL, NOISY, lam) - NOISY)


def bias(lam):
    return norm(ridge(TALL, TALL @ TRUTH, lam) - TRUTH)


def is_downhill(step):
    return np.allclose(step / norm(step), TALL.T @ NOISY / norm(TALL.T @ NOISY))


def deblurring():
    """Landweber's early answer lies nearer the truth than the exact one, which has no residual."""
    A = np.diag([1, 0.1, 0.001])
    b, early = A @ np.ones(3) + 0.01, np.zeros(3)
    for _ in range(200):
        early += A.T @ (b - A @ early)
    variances = [norm(np.linalg.pinv(A, cut)) for cut in (0.5, 0.05)]
    stopping_helps = norm(early - 1) < norm(solve(A, b) - 1)
    longer = not falls(lambda lam: norm(ridge(A, b, lam)))
    return [not stopping_helps, variances[1] > variances[0], stopping_helps, longer, not falls(discrepancy)]


def noisy_regressors():
    def estimates(length):
        rng = np.random.default_rng(length)
        pushes = rng.normal(size=(40, length))
        seen, out = (each + rng.normal(size=pushes.shape) for each in (pushes, 2 * pushes))
        return (seen * out).sum(axis=1) / (seen**2).sum(axis=1)

    short, long = estimates(20), estimates(2000)
    settles, unbiased = long.var() < short.var() / 10, abs(long.mean() - 2) < 0.5
    return [settles and unbiased, settles and not unbiased, unbiased and not settles]


CLAIMS = {
    "core/larger-lambda": lambda: [
        falls(rss),
        falls(lambda lam: norm(ridge(TALL, NOISY, lam))),
        falls(lambda lam: norm(solver(TALL, lam))),
        falls(bias),
        falls(lambda lam: df(TALL, lam)),
    ],
    "statistics/ridge-and-lasso": lambda: [
        0 in lasso([3, -1.5, 0.4], 1),
        bias(1) < 1e-9,
        rss(0) < min(map(rss, [0.01, 1, 100])),
        not np.allclose(TALL @ ridge(TALL, NOISY, 1), 9 * TALL @ ridge(9 * TALL, NOISY, 1)),
        not ridge(TALL, NOISY, 1e9).any(),
    ],
    "inverse/regularising": deblurring,
    "robotics/marquardt-facts": lambda: [
        np.allclose(ridge(TALL, NOISY, 0), solve(TALL.T @ TALL, TALL.T @ NOISY)),
        not falls(lambda lam: norm(ridge(TALL, NOISY, lam))),
        is_downhill(ridge(TALL, NOISY, 1e9)),
        eigvalsh(np.ones((2, 2)) + 0.1 * np.eye(2)).min() > 0,
        norm(ridge(TALL, NOISY - TALL @ ridge(TALL, NOISY, 0), 1)) > 1e-9,
    ],
    "robotics/noisy-regressors": noisy_regressors,
    "homework/more-predictors": lambda: [
        matrix_rank(WIDE.T @ WIDE) == 50,
        matrix_rank(WIDE) < 50,
        matrix_rank(WIDE.T @ WIDE + np.eye(50)) == 50,
        (abs(ridge(WIDE, WIDE_B, 1)) > 1e-9).sum() <= 20,
    ],
}


@pytest.mark.parametrize("name", [name for name, step in QUESTIONS.items() if step.answer.kind == "number"])
def test_the_working_gives_each_variant_s_number_and_no_slip_does(name):
    step = QUESTIONS[name]
    variants = resolve(step).step["variants"]
    for chosen, variant in zip(product(*step.vary.values()), variants, strict=True):
        worked = WORKINGS[name](**dict(zip(step.vary, chosen, strict=True)))
        assert np.mean(variant["accept"]) == pytest.approx(worked, rel=1e-5), chosen
        assert is_right([float(variant["number"])], variant["accept"]) and not variant["slipsPassed"], chosen


@pytest.mark.parametrize("name", [name for name, step in QUESTIONS.items() if step.answer.kind == "choice"])
def test_the_right_choices_are_the_true_ones(name):
    answer = QUESTIONS[name].answer
    assert CLAIMS[name]() == [place in answer.places for place in range(1, len(answer.choices) + 1)]
