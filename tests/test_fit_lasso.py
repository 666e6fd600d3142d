"""`lsqlab fit --method lasso` and `--lam kfold`, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoLars, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score

from lsqlab.core import InputError
from lsqlab.viz.data import read_file, select
from lsqlab.viz.report import fitting, page, words
from tests.fit_command import fit

RNG = np.random.default_rng(0)
A = RNG.normal(size=(30, 6))
B = 2 + A[:, :2] @ [3, -2] + RNG.normal(size=30)


@pytest.fixture
def path(csv_file):
    return csv_file(**{f"c{j}": A[:, j] for j in range(6)}, y=B)


def test_the_lasso_is_scikit_learns(path):
    found, theirs = fit(path, "--method", "lasso", "--lam", 30), LassoLars(30 / 60).fit(A, B)
    assert_allclose([found["intercept"], *found["coefficients"].values()], [theirs.intercept_, *theirs.coef_])
    assert (found["nonzero"], found["r2"]) == (2, pytest.approx(theirs.score(A, B)))


@pytest.mark.parametrize(
    ("options", "model"),
    [(["--lam", "kfold"], Ridge), (["--method", "lasso"], lambda lam: LassoLars(lam / 48))],
)
def test_kfold_picks_a_minimum_of_scikit_learns_curve(path, options, model):
    found, split = fit(path, *options), PredefinedSplit(np.arange(30) % 5)
    scores = [
        cross_val_score(model(found["lam"] * factor), A, B, cv=split, scoring="neg_mean_squared_error").mean()
        for factor in (0.9, 1, 1.1)
    ]
    assert found["rule"] == "kfold" and np.argmax(scores) == 1


def test_the_reports_python_repeats_the_lasso(path, capsys):
    table = read_file(path)
    found = fitting.fit(select(table), "lasso", standardize=True)
    exec(page.script(found, table), {})
    printed = [float(word) for word in capsys.readouterr().out.split()]
    assert_allclose(printed, [term.value for term in words.terms(found)])
    assert "k-fold cross-validation" in page.article(found, table)


def test_a_rule_for_ridge_is_refused(path):
    with pytest.raises(InputError, match="a number or kfold"):
        fitting.fit(select(read_file(path)), "lasso", "gcv")
