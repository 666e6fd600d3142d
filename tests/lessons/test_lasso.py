"""The lasso lesson, against scikit-learn and the geometry that it draws, and what its words claim."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import LassoLars, LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lsqlab.core import lasso
from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.lasso.geometry import columns, many_lassos
from lsqlab.viz.protocol.source import Source, lesson_with


def frame(**values):
    return create("lasso", **values).frame()


def points(mark):
    both = np.column_stack([mark["x"], mark["y"]])
    return both[np.isfinite(both).all(axis=1)]


def is_inside(point, polygon):
    corners = (polygon - point) @ [1, 1j]
    return abs(np.angle(corners / np.roll(corners, 1)).sum()) > np.pi


@pytest.mark.parametrize("seed", range(12))
def test_each_contour_touches_its_shape_at_the_answer_and_the_cross_holds_the_zeros(seed):
    rng = np.random.default_rng(seed)
    plain, rho, lam = rng.uniform(-2, 2, 2), rng.uniform(-0.9, 0.9), rng.uniform(0.1, 2)
    shown = frame(ols=[plain], rho=rho, lam=lam)
    for method, shape, order in (("ridge", "circle", 2), ("lasso", "diamond", 1)):
        x, contour = points(shown.marks[f"{method}_answer"])[0], points(shown.marks[f"{method}_contour"])
        size, rss = np.linalg.norm(x, order), np.sum((columns(rho) @ (x - plain)) ** 2)
        assert_allclose(np.linalg.norm(points(shown.marks[shape]), order, axis=1), size)
        assert_allclose(np.sum(((contour - plain) @ columns(rho).T) ** 2, axis=1), rss)
        assert np.linalg.norm(contour, order, axis=1).min() > size - 1e-12
    assert is_inside(plain, points(shown.marks["zero_zone"])) == (shown.numbers["nonzero"] < 2)


@pytest.mark.parametrize("rho", [-0.99, 0, 0.5, 0.98])
def test_the_fresh_samples_are_lassos(rho):
    A, plain = columns(rho), np.random.default_rng(0).normal(size=(30, 2))
    assert_allclose(many_lassos(A, plain, 0.7), [lasso(A, A @ row, 0.7).x for row in plain], rtol=1e-9)


def test_the_example_on_paper():
    shown = frame(preset="orthogonal").numbers
    names = ["ols_x1", "ols_x2", "lam", "ridge_x1", "ridge_x2", "lasso_x1", "lasso_x2"]
    assert_allclose([shown[name] for name in names], [0.6, 1.8, 2, 0.2, 0.6, 0, 0.8])


def test_the_captions_about_corners():
    steps = create("lasso").script.steps[:3]
    assert [frame(**step.set).numbers["nonzero"] for step in steps] == [2, 1, 1]


def test_with_collinear_columns_ridge_shares_and_the_lasso_picks_either():
    marks = frame(preset="collinear").marks
    assert abs(np.diff(points(marks["ridge_repeats"]))).max() < 0.1
    assert ((points(marks["lasso_repeats"]) == 0).sum(axis=0) > 10).all()


def test_the_three_real_columns_are_the_last_to_go_and_the_lasso_predicts_best():
    lesson = create("lasso", preset="three")
    table, shown = lesson.table(), lesson.frame().numbers
    assert {table.names[j] for j in table.order[:3]} == {"area", "distance", "age"}
    assert (shown["nonzero"], shown["ridge_nonzero"], shown["pcr_nonzero"], len(table.b)) == (3, 8, 8, 30)
    assert shown["lasso_least"] < min(shown["ridge_least"], shown["pcr_least"])


@pytest.mark.parametrize("unit", [1e-9, 1, 1e6])
def test_own_data_give_scikit_learns_coefficients_and_cross_validation(csv_file, unit):
    rng = np.random.default_rng(0)
    A = rng.normal(size=(40, 14)) * np.geomspace(1e-3, 1e3, 14)
    b = A[:, [2, 12]] / A[:, [2, 12]].std(axis=0) @ [3, -2] + rng.normal(size=40)
    source = Source(read_file(csv_file(**{f"c{j}": A[:, j] for j in range(14)}, y=unit * b)))
    lesson = lesson_with(source, "lasso", lam=17.3 * unit, rank=6)
    shown, split = lesson.frame(), PredefinedSplit(np.arange(40) % 5)
    assert [shown.readouts[f"name{k}"] for k in range(2)] == ["c2", "c12"]
    whole = LassoLars(17.3 / 80).fit(StandardScaler().fit_transform(A), b).coef_
    assert_allclose(np.sort(shown.marks["lasso_crossings"]["y"]) / unit, np.sort(whole))
    models = {
        "lasso": [LassoLars(17.3 / 64)],
        "ridge": [Ridge(shown.numbers["ridge_lam"])],
        "pcr": [PCA(6), LinearRegression()],
    }
    for method, steps in models.items():
        predicted = cross_val_predict(make_pipeline(StandardScaler(), *steps), A, b, cv=split)
        assert shown.numbers[f"{method}_error"] / unit**2 == pytest.approx(np.mean((b - predicted) ** 2))
    assert 1 < shown.numbers["ridge_lam"] < 100


def test_more_columns_than_rows(csv_file):
    A = np.random.default_rng(0).normal(size=(20, 60))
    source = Source(read_file(csv_file(**{f"c{j}": A[:, j] for j in range(60)}, y=A[:, 7] - A[:, 50])))
    shown = lesson_with(source, "lasso").frame()
    assert shown.numbers["nonzero"] == 2 and {shown.readouts["name0"], shown.readouts["name1"]} == {
        "c7",
        "c50",
    }
