"""A text column as an input, from the file to `fit`, the lessons and an export's engine."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lsqlab.core import InputError
from lsqlab.viz.data import read_file, read_table, select
from lsqlab.viz.protocol.source import Source, lesson_with
from lsqlab.viz.protocol.uploads import GIVEN, Uploads
from lsqlab.viz.report.fitting import fit as fit_data
from tests.fit_command import fit
from tests.lessons.test_saving import check

SHIFTS = {"north": 0, "south, east": 4, "west": -3}
ROLES = {"x": ["site", "t"], "y": "b"}


@pytest.fixture
def frame():
    t, site = np.arange(24.0), [*SHIFTS] * 8
    return pd.DataFrame(
        {"site": site, "owner": ["Ana", "Bo"] * 12, "t": t, "b": 1 + 0.5 * t + [*SHIFTS.values()] * 8}
    )


@pytest.fixture
def path(frame, tmp_path):
    frame.to_csv(tmp_path / "sites.csv", index=False)
    return tmp_path / "sites.csv"


def test_a_level_s_coefficient_is_its_difference_from_the_first(path):
    found = fit(path, "--x", "SITE", "t")
    assert found["coefficients"] == pytest.approx({"t": 0.5, "site = south, east": 4, "site = west": -3})
    assert list(fit(path)["coefficients"]) == ["t"]
    table = read_file(path)
    assert [note[:27] for note in (*table.notes, *select(table, **ROLES).notes)] == [
        "Left out column 'owner' (te",
        "Each level of column 'site'",
    ]


def test_a_text_column_alone_gives_the_differences_between_its_means(path, frame):
    means = frame.groupby("site").b.mean().to_numpy()
    assert_allclose([*fit(path, "--x", "site")["coefficients"].values()], means[1:] - means[0])


def test_a_row_with_no_word_is_left_out_only_where_the_column_is_used():
    table = read_table(b"g,t,b\na,1,2\n,2,3\n b ,3,5\nn/a,4,4\na,5,7\nb,6,9\nlost,7,9\n", "", missing="lost")
    source = Source(table, {"x": ["t", "g"], "y": "b"})
    assert_array_equal(source.dataset("lasso").x, [[1, 0], [3, 1], [5, 0], [6, 1]])
    assert (source.whole.dropped, len(source.dataset("line").y)) == (3, 7)


def test_every_route_to_a_lesson_carries_the_chosen_text_and_no_other(path, frame):
    source = Source(read_file(path), ROLES)
    uploads = Uploads(source)
    copy = uploads.operations["read"]({"name": ""})
    others = [
        Source.of(frame, **ROLES),
        Source(pickle.loads(pickle.dumps(source.table)), ROLES),
        Source.thawed(source.narrowed().frozen()),
        uploads.source({"key": copy["key"], "roles": ROLES}),
    ]
    for other in others:
        assert_array_equal(other.whole.x, source.whole.x)
        assert other.whole.x_names == source.whole.x_names
    assert "Ana".encode("utf-32-le") not in source.narrowed().frozen()
    assert copy["names"] == ["t", "b", "site"]
    assert "Ana" not in str(uploads.operations["grid"]({"data": {"key": GIVEN, "roles": ROLES}}))


def test_the_lessons_use_the_levels(path, tmp_path):
    source = Source(read_file(path), ROLES)
    curves, sparse = lesson_with(source, "overfit"), lesson_with(source, "lasso", lam=0)
    assert (curves.degree, curves.frame().numbers["cv_error"]) == (1, 0)
    assert [curves.frame().readouts[f"level{k}"] for k in range(4)] == [*SHIFTS, ""]
    assert sparse.frame().numbers["nonzero"] == 3 and sparse.frame().numbers["lasso_error"] == 0
    curves.apply("data", {"lam": 2, "degree": 4, "points": [(), *curves.points[1:], (3, 9)]})
    check(curves, tmp_path)


def test_what_cannot_be_an_input_is_refused_with_a_reason(path):
    table = read_file(path)
    same = read_table(b"g,t,b\na,1,2\na,2,3\na,3,5\n", "")
    rows = "".join(f"{'ab'[k % 2] if k < 2900 or k > 2920 else f'w{k}'},{k},{k % 7}\n" for k in range(9000))
    for attempt, words in (
        (lambda: select(table, y="site"), "can only be an x"),
        (lambda: select(table, weights="site"), "can only be an x"),
        (lambda: Source(table, {"x": ["site"]}), "needs a numeric x"),
        (lambda: fit_data(select(table, **ROLES), "tls"), "cannot take a text column"),
        (lambda: select(same, x=["g"]), "'a' in every row"),
        (lambda: select(read_table(f"g,t,b\n{rows}".encode(), ""), x=["g"]), "23 different words"),
    ):
        with pytest.raises(InputError, match=words):
            attempt()
