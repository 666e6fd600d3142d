"""The overfitting lesson, against NumPy's polynomials and scikit-learn, and what its words claim."""

import numpy as np
import pytest
from numpy.polynomial import Chebyshev, Polynomial
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.overfit.polynomials import terms
from lsqlab.viz.lessons.overfit.samples import temperature
from lsqlab.viz.protocol.source import Source, lesson_with

BY_HAND = {"noise": 0, "points": [(0, 10), (12, 16), (24, 16)]}


def frame(**values):
    return create("overfit", **values).frame()


def xy(mark):
    drawn = np.isfinite(mark["y"])
    return mark["x"][drawn], mark["y"][drawn]


@pytest.mark.parametrize("degree", [0, 1, 5, 11, 14])
def test_the_curve_and_both_errors_are_those_of_a_least_squares_polynomial(degree):
    shown = frame(degree=degree, draw=degree)
    fit = Chebyshev.fit(*xy(shown.marks["points"]), degree)
    t, height = xy(shown.marks["curve"])
    assert_allclose(height, fit(t), atol=1e-8)
    for mark, readout in (("points", "train_error"), ("test_points", "test_error")):
        t, b = xy(shown.marks[mark])
        assert shown.numbers[readout] == pytest.approx(np.mean((b - fit(t)) ** 2), rel=1e-9, abs=1e-12)


def test_degree_forty_on_timestamps_recovers_its_polynomial(csv_file):
    seconds = np.arange(200.0)
    b = Chebyshev(np.random.default_rng(0).normal(size=41), domain=[0, 199])(seconds)
    lesson = lesson_with(Source(read_file(csv_file(time=1.7e9 + seconds, b=b))), "overfit", degree=40)
    assert_allclose(lesson.columns()["fit"], b, atol=1e-10)


@pytest.mark.parametrize("draw", range(8))
def test_training_error_falls_with_the_degree_and_rises_with_the_penalty(draw):
    marks = frame(preset="ridge", lam=0, draw=draw).marks
    train, test = marks["train_by_degree"]["y"], marks["test_by_degree"]["y"]
    assert (np.diff(train) <= 0).all() and train[14] == 0 and 0 < test.argmin() < 14
    assert (np.diff(marks["train_by_lam"]["y"]) > 0).all()


def test_the_penalty_measures_steepness():
    """‖x‖² is a weighted mean of the squared slope, because the terms' slopes are orthogonal."""
    x, u = np.random.default_rng(0).normal(size=6), np.cos(np.pi * (np.arange(50) + 0.5) / 50)
    slope = Polynomial.fit(u, terms(u, (-1, 1), 6) @ x, 6).deriv()(u)
    assert 2 * np.mean(slope**2 * (1 - u**2)) == pytest.approx(x @ x)


@pytest.mark.parametrize(
    ("degree", "powers", "train", "test"),
    [(0, [14], 8, 4), (1, [11, 1 / 4], 2, 0.25), (2, [10, 3 / 4, -1 / 48], 0, 3.06)],
)
def test_the_example_on_paper(degree, powers, train, test):
    shown, fit = frame(degree=degree, **BY_HAND), Polynomial(powers)
    t, height = xy(shown.marks["curve"])
    assert_allclose(height, fit(t))
    assert (shown.numbers["train_error"], round((12 - fit(6)) ** 2, 2)) == (pytest.approx(train), test)


@pytest.mark.parametrize(("degree", "lam"), [(1, 0), (6, 0), (14, 0.3)])
def test_bias_variance_and_noise_add_up_to_the_mean_test_error_of_many_samples(degree, lam):
    lesson, errors = create("overfit", degree=degree, lam=lam), []
    for lesson.draw in range(120):
        errors.append(lesson.errors(degree, lam)[1])
    expected = frame(preset="fan", degree=degree, lam=lam).numbers["expected"]
    assert abs(np.mean(errors) - expected) < 3.5 * np.std(errors) / len(errors) ** 0.5


@pytest.mark.parametrize("folds", [2, 5, 7])
def test_cross_validation_is_scikit_learns_and_is_built_a_fold_at_a_time(folds):
    shown = frame(preset="folds", folds=folds, fold=2)
    (t, b), labels = xy(shown.marks["points"]), np.arange(30) % folds
    powers = np.vander(t / 12 - 1, 5)
    squares = (b - cross_val_predict(LinearRegression(), powers, b, cv=PredefinedSplit(labels))) ** 2
    assert_allclose(shown.marks["held_points"]["x"], t[labels == 1])
    assert_allclose(
        [shown.numbers["fold_error"], shown.marks["cv"]["y"][4], shown.numbers["cv_error"]],
        [squares[labels == 1].mean(), squares[labels < 2].mean(), squares.mean()],
    )


def test_every_example_lies_on_the_true_curve_before_noise():
    for preset in ("day", "folds"):
        t, b = np.transpose(create("overfit", preset=preset).points)
        assert_allclose(b, temperature(t), atol=0.005)


def test_the_captions_about_test_error():
    test = frame(preset="descent").marks["test_by_degree"]["y"]
    assert (test.argmin(), test.argmax()) == (5, 14) and test[30] < test[11]
    with_penalty = frame(preset="descent", lam=0.1).marks["test_by_degree"]["y"]
    assert with_penalty[14:].max() < test[14:].min()
    stiff, flexible = (frame(preset="fan", degree=degree).numbers for degree in (1, 11))
    assert stiff["bias2"] > 10 * stiff["variance"] and flexible["variance"] > 100 * flexible["bias2"]


def test_past_the_peak_the_curve_is_the_shortest_exact_fit():
    shown = frame(preset="descent")
    (t, b), (along, height) = xy(shown.marks["points"]), xy(shown.marks["curve"])
    shortest = LinearRegression().fit(terms(t, (0, 24), 30), b)
    assert_allclose(height, shortest.predict(terms(along, (0, 24), 30)))


def test_own_data_open_at_the_degree_that_cross_validation_picks(csv_file):
    t = np.linspace(-2, 2, 300)
    b = t**3 - t + 0.3 * np.random.default_rng(1).normal(size=300)
    shown = lesson_with(Source(read_file(csv_file(t=t, b=b))), "overfit").frame().numbers
    assert shown["degree"] == shown["cv_degree"] in (3, 4, 5) and shown["test_error"] == shown["cv_error"]


def test_one_point_gets_a_sentence():
    assert "two points" in frame(points=[(3, 10)]).status


@pytest.mark.parametrize("degree", [1, 12])
def test_underfitting_and_overfitting_meet_at_the_lowest_test_error(degree):
    marks = create("overfit", degree=degree).frame().marks
    best = marks["test_by_degree"]["y"].argmin()
    assert marks["underfitting"]["x"] < best < marks["overfitting"]["x"]
    assert np.nanmin(marks["too_flexible"]["x"]) == best
