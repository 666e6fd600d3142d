"""Choosing columns."""

import json

import pytest

from lsqlab.viz.data import read_table, select

TABLE = read_table(b"site,Air temp,b,y,w\nA,1,-2,3,1\nB,2,,5,2\nC,3,0.5,8,0\nD,5,7,9,3\n", "test.csv")


@pytest.mark.parametrize(
    ("roles", "x", "y", "dropped"),
    [
        ({}, ("Air temp", "b", "y"), "w", 1),
        ({"weights": "W"}, ("Air temp", "b"), "y", 1),
        ({"x": ["w"]}, ("w",), "y", 0),
        ({"x": [" air  TEMP "], "y": "y", "sigma_y": "w"}, ("Air temp",), "y", 0),
    ],
)
def test_defaults_fill_in_what_is_not_chosen(roles, x, y, dropped):
    data = select(TABLE, **roles)
    assert (data.x_names, data.y_name, data.dropped, data.x.shape) == (x, y, dropped, (4 - dropped, len(x)))
    again = select(TABLE, **json.loads(json.dumps(data.roles)))
    assert (again.roles, again.x.tolist()) == (data.roles, data.x.tolist())


def test_rows_stay_aligned():
    data = select(TABLE, weights="w")
    assert (data.y.tolist(), data.weights.tolist(), data.rho) == ([3, 8, 9], [1, 0, 3], None)


@pytest.mark.parametrize(("names", "y"), [("y,a,x", "y"), ("Y,X1,X2", "Y"), ("x,y,z", "z"), ("a,b,x", "x")])
def test_a_column_called_x_is_not_fitted_against_one_called_y(names, y):
    assert select(read_table(f"{names}\n5,2,3\n7,1,9\n".encode(), "test.csv")).y_name == y


def test_a_date_in_the_last_column_is_x():
    data = select(read_table(b"y,t\n1,2024-01-01\n2,2024-01-03\n", "test.csv"))
    assert (data.y_name, data.x_labels) == ("y", ("t (days since 2024-01-01)",))


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        ({"y": "z"}, "no column 'z'.*'Air temp'"),
        ({"y": "site"}, "holds text"),
        ({"x": ["y"], "y": "Y"}, "chosen twice"),
        ({"weights": "b"}, "weights must not be negative.*-2"),
        ({"sigma_x": "b"}, "sigma_x must not be negative"),
        ({"rho": "w"}, "rho must lie between"),
        ({"x": ["Air temp", "b", "y", "w"]}, "another for y"),
    ],
)
def test_a_bad_choice_gets_its_cause(roles, cause):
    with pytest.raises(ValueError, match=cause):
        select(TABLE, **roles)
