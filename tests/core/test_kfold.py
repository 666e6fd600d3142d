"""k-fold cross-validation, against scikit-learn and leave-one-out."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoLars, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lsqlab.core import LambdaSearch, NoAnswer, choose_lambda, lasso_path, ridge_path

LAMS = [0.1, 3, 40]


@pytest.fixture
def system(rng):
    A = rng.normal(size=(24, 8))
    return A * np.arange(1, 9) + 100, A[:, :2] @ [3, -2] + 1.5 * rng.normal(size=24)


@pytest.mark.parametrize(("method", "model"), [("ridge", Ridge), ("lasso", lambda lam: LassoLars(lam / 36))])
def test_each_fold_is_centred_and_scaled_by_its_own_training_rows(system, method, model):
    A, b = system
    split = PredefinedSplit(np.arange(24) % 4)
    theirs = [cross_val_predict(make_pipeline(StandardScaler(), model(lam)), A, b, cv=split) for lam in LAMS]
    ours = choose_lambda(A, b, "kfold", folds=4, method=method, lams=LAMS, intercept=True, standardize=True)
    assert_allclose(ours.scores, np.mean((theirs - b) ** 2, axis=1))


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize(("method", "path"), [("ridge", ridge_path), ("lasso", lasso_path)])
def test_a_column_that_only_one_fold_uses(rng, intercept, method, path):
    A = np.column_stack([rng.normal(size=(9, 7)), np.arange(9) == 4, np.full(9, 0.1)])
    b, w, lams = rng.normal(size=9), rng.uniform(1, 3, 9), [0, *LAMS]
    options, total = {"intercept": intercept, "standardize": True}, 0
    for held in np.arange(9) % 3 == np.arange(3)[:, None]:
        fits = path(A, b, lams, weights=w * ~held, **options)
        total += (b - fits.intercept[:, None] - fits.x @ A.T) ** 2 @ (w * held)
    curve = LambdaSearch(A, b, weights=w, **options).kfold(lams, folds=3, method=method)
    assert_allclose(curve, total / 9)


def test_labels_may_be_words_and_folds_may_differ_in_size(system, rng):
    A, b = system
    groups = rng.permutation(np.repeat([0, 1, 2], [3, 9, 12]))
    theirs = [cross_val_predict(Ridge(lam), A, b, cv=PredefinedSplit(groups)) for lam in LAMS]
    ours = choose_lambda(A, b, "kfold", folds=["abc"[g] for g in groups], lams=LAMS, intercept=True)
    assert_allclose(ours.scores, np.mean((theirs - b) ** 2, axis=1))


def test_a_fold_for_each_row_is_leave_one_out(system, rng):
    options = {"weights": np.append(0, rng.uniform(1, 3, 23)), "penalty": np.eye(8)[1:], "intercept": True}
    ours, loo = choose_lambda(*system, "kfold", folds=23, **options), choose_lambda(*system, "loo", **options)
    assert_allclose([ours.lam, ours.score], [loo.lam, loo.score], rtol=1e-4)


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_the_search_is_global_in_any_units(system, method):
    A, b = system
    options = {"method": method, "intercept": True}
    pick = choose_lambda(A, b, "kfold", **options)
    dense = choose_lambda(A, b, "kfold", lams=np.geomspace(1e-4, 1e5, 3000), **options)
    assert pick.score <= dense.score * (1 + 1e-5)
    assert_allclose(choose_lambda(1e-30 * A, 1e-30 * b, "kfold", **options).lam, 1e-60 * pick.lam, rtol=1e-4)


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_exact_data_ask_for_no_penalty_and_data_with_no_signal_have_no_answer(system, method):
    A, _ = system
    assert choose_lambda(A, A @ np.arange(1, 9), "kfold", method=method).lam == 0
    with pytest.raises(NoAnswer) as refusal:
        choose_lambda(np.ones((4, 1)), [1, -1, 1, -1], "kfold", folds=2, method=method)
    assert refusal.value.reason == "no_minimum"
