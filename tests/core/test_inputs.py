"""What every public function promises about its arguments."""

import ast
import dataclasses
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

from lsqlab import core

A, B = [[1, 2], [3, 1], [0, 1], [2, 2]], [1, 2, 2, 4]
SYSTEM = {"A": A, "b": B}
PLAIN_OPTIONS = {"weights": [1, 2, 1, 1], "intercept": True, "standardize": True}
OPTIONS = {**PLAIN_OPTIONS, "penalty": [[1, 0], [0, 2]]}
POINTS = {"x": [0, 1, 2, 4], "y": B, "sigma_x": [1, 2, 1, 1], "sigma_y": 1.0, "rho": 0.2}
ARM = {"links": [1, 1], "q": [0.1, 0.5]}
PRIOR = {**SYSTEM, "noise": 0.1, "prior_sd": [1, 2], "prior_mean": [0, 1]}
RECORD = {"u": [1, 0, 2, -1, 0, 1, 3], "y": [0, 1, 0.4, 2.3, 0, 0.1, 1], "na": 1, "nb": 1}
CALLS = {
    "ridge": {**SYSTEM, "lam": 1.0, **OPTIONS},
    "summarize": {**SYSTEM, "lam": 0.0, "weights": OPTIONS["weights"], "intercept": True},
    "ridge_path": {**SYSTEM, "lams": [0, 1], **OPTIONS},
    "choose_lambda": {**SYSTEM, "rule": "loo", "noise": 1.0, "lams": [0.1, 1], **OPTIONS},
    "lasso": {**SYSTEM, "lam": 1.0, **PLAIN_OPTIONS},
    "lasso_path": {**SYSTEM, "lams": [0, 1], **PLAIN_OPTIONS},
    "truncated_svd": {**SYSTEM, "rank": 1, **PLAIN_OPTIONS},
    "truncated_tls": {**SYSTEM, "rank": 1},
    "landweber": {**SYSTEM, "steps": 3, "omega": 0.01},
    "cgls": {**SYSTEM, "steps": 1},
    "gains": {"sigma": [1, 2], "lam": 1.0},
    "filter_factors": {"sigma": [1, 2], "lam": 1.0},
    "bias_variance": {"A": A, "x_true": [1, 1], "noise": 1.0, "lams": [0, 1]},
    "posterior": PRIOR,
    "kalman": PRIOR,
    "low_rank": {"C": A, "rank": 1},
    "tls": SYSTEM,
    "negative_ridge": {**SYSTEM, "lam": -0.1},
    "tls_line": POINTS,
    "line_cost": {**POINTS, "angles": [0, 1]},
    "line_corrections": {**POINTS, "normal": [1, 1], "point": [0, 0]},
    "damped_step": {"J": A, "error": B, "damping": 0.1},
    "arm_joints": ARM,
    "arm_jacobian": ARM,
    "reach": {**ARM, "target": [1, 1], "damping": 0.1, "tolerance": 1e-6, "max_steps": 9},
    "levenberg_marquardt": {"residual": lambda x: x - 1, "x0": [0, 2], "lam0": 1.0, "damping": "identity"},
    "structured_tls": {**SYSTEM, "F": lambda x: np.eye(4), "Q": [1, 2, 1, 1], "x0": [1, 1]},
    "simulate_arx": {"a": [0.5], "b": [1], "u": B},
    "identify_arx": {**RECORD, "method": "structured", "noise_u": 1.0, "noise_y": 1.0},
}
NUMERIC = [
    (name, key) for name, call in CALLS.items() for key in call if type(call[key]) in (list, float, int)
]


def call(name, **changes):
    return getattr(core, name)(**{**CALLS[name], **changes})


def test_the_table_covers_every_public_function():
    assert set(CALLS) == {name for name in core.__all__ if name.islower()}


@pytest.mark.parametrize("name", CALLS)
def test_inputs_are_never_written_to_and_results_are_frozen(name):
    arrays = {key: np.array(value, float) for key, value in CALLS[name].items() if isinstance(value, list)}
    for array in arrays.values():
        array.flags.writeable = False
    result = call(name, **arrays)
    if dataclasses.is_dataclass(result):
        assert result.__dataclass_params__.frozen
        for field in vars(result).values():
            assert not any(field is array for array in arrays.values())


@pytest.mark.parametrize(("name", "key"), NUMERIC)
def test_a_bad_value_names_its_argument(name, key):
    good = np.array(CALLS[name][key], float)
    for bad in (good + np.nan, good + np.inf, good + 1j, good.astype(str), [[1], [1, 2]], {}):
        with pytest.raises(ValueError, match=f"^{key} must"):
            call(name, **{key: bad})
    if name not in ("gains", "filter_factors") and key != "angles":
        for bad in (np.ones((2, 2, 2)), []):
            if key != "a" or len(bad):
                with pytest.raises(ValueError, match=f"^{key} must"):
                    call(name, **{key: bad})


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("ridge", {"lam": -1}, "lam must be 0 or more"),
        ("ridge", {"weights": [1, -2, 1, 1]}, r"weights\[1\] is -2"),
        ("ridge", {"weights": [0, 0, 0, 0]}, "weights must not all be zero"),
        ("ridge", {"b": [1, 2]}, "b must be a vector of length 4"),
        ("ridge", {"b": np.ma.array(B, mask=[0, 1, 0, 0])}, r"b\[1\] is nan"),
        ("ridge", {"A": [[1, 2], [3, np.inf]]}, r"A\[1, 1\] is inf"),
        ("ridge", {"penalty": np.eye(3)}, "penalty must .* 2 columns"),
        ("ridge_path", {"lams": [1, -1]}, r"lams\[1\] is -1"),
        ("gains", {"lam": [1, 2, 3]}, "sigma and lam must broadcast"),
        ("choose_lambda", {"rule": "best"}, "rule must be one of"),
        ("choose_lambda", {"rule": "discrepancy", "noise": None}, "noise must be given"),
        ("choose_lambda", {"folds": 2}, "rule must be 'kfold' with folds"),
        ("choose_lambda", {"method": "lasso"}, "rule must be 'kfold' with method='lasso'"),
        ("choose_lambda", {"rule": "kfold", "method": "lasso"}, "penalty must be left out"),
        ("choose_lambda", {"rule": "kfold", "folds": 1}, "folds must be 2 or more"),
        ("choose_lambda", {"rule": "kfold", "folds": 2.5}, "folds must be a whole number"),
        ("choose_lambda", {"rule": "kfold", "folds": 5}, "folds must be at most the number of rows, 4"),
        ("choose_lambda", {"rule": "kfold", "folds": [0, 1]}, "a label for each of the 4 rows"),
        ("choose_lambda", {"rule": "kfold", "folds": [0, 1, np.nan, 1]}, r"folds\[2\] must be finite"),
        ("choose_lambda", {"rule": "kfold", "folds": ["a"] * 4}, "at least 2 different labels"),
        ("lasso", {"lam": -1}, "lam must be 0 or more"),
        ("truncated_svd", {"rank": 3}, "rank must be at most 2"),
        ("truncated_tls", {"rank": -1}, "rank must be 0 or more"),
        ("landweber", {"omega": 1}, "omega must be below 2/σ₁² = 0.094"),
        ("landweber", {"omega": 0}, "omega must be above zero"),
        ("cgls", {"steps": 0.5}, "steps must be a whole number"),
        ("low_rank", {"rank": 3}, "rank must be at most 2"),
        ("low_rank", {"rank": 1.5}, "rank must be a whole number"),
        ("tls_line", {"x": [1, 2, None, 4]}, r"x\[2\] is nan"),
        ("tls_line", {"sigma_y": -1}, "sigma_y must be zero or more"),
        ("tls_line", {"sigma_x": [1, 0, 1, 1], "sigma_y": 0}, r"sigma_x \+ sigma_y\)\[1\] is 0"),
        ("tls_line", {"rho": 1.1}, "rho must be between"),
        ("line_corrections", {"normal": [0, 0]}, "normal must not be"),
        ("posterior", {"noise": 0}, "noise must be above zero"),
        ("levenberg_marquardt", {"residual": lambda x: x * np.nan}, r"residual\(x0\) must be finite"),
        ("levenberg_marquardt", {"jacobian": lambda x: np.eye(3)}, r"jacobian\(x\) must have the shape"),
        ("levenberg_marquardt", {"jacobian": np.eye(2)}, "jacobian must be a function"),
        ("structured_tls", {"Q": np.tri(4)}, "Q must be symmetric"),
        ("identify_arx", {"na": 4}, "at least 9 samples"),
    ],
)
def test_messages(name, changes, message):
    with pytest.raises(ValueError, match=message) as error:
        call(name, **changes)
    assert not isinstance(error.value, core.NoAnswer)


def test_no_answer_is_a_value_error_that_survives_pickling():
    copy = pickle.loads(pickle.dumps(core.NoAnswer("Why.", "code")))
    assert isinstance(copy, ValueError)
    assert (str(copy), copy.reason) == ("Why.", "code")


def test_core_imports_only_numpy_and_the_standard_library():
    for path in Path(core.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module]
            assert {name.split(".")[0] for name in names} <= {"numpy", *sys.stdlib_module_names}, path
