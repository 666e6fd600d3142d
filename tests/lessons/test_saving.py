"""Copy as Python and Save CSV give what is on screen, in every lesson and preset."""

import contextlib
import io
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

from lsqlab.viz.data import read_file, write_csv
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.controls import Choice, Switch
from lsqlab.viz.lessons.kit.saving import python_script
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.source import Source, lesson_with

PRESETS = [(name, preset) for name in NAMES for preset in script(name).presets]
ROLES = {
    "plain": {},
    "weights": {"weights": "w"},
    "errors": {"sigma_x": "sx", "sigma_y": "sy"},
    "all": {"weights": "w", "sigma_x": "sx", "sigma_y": "sy", "rho": "r"},
}


@cache
def listed(name):
    return {readout.name for readout in script(name).readouts if not readout.rounds}


def states(lesson):
    """The preset as it opens, then with every slider off its start, then with every switch thrown too."""
    yield
    moved = {}
    for name, stops in wire.scene(lesson)["stops"].items():
        others = [stop for stop in stops if stop != getattr(lesson, name)]
        moved[name] = others[len(others) // 2]
    lesson.apply(lesson.preset, moved)
    yield
    thrown = {}
    for name, control in lesson.controls.items():
        if isinstance(control, Switch):
            thrown[name] = not getattr(lesson, name)
        elif isinstance(control, Choice):
            thrown[name] = next(word for word in control.objects if word != getattr(lesson, name))
    if thrown:
        lesson.apply(lesson.preset, moved | thrown)
        yield


def run(source):
    """What a script prints, by name, and the variables that it leaves."""
    variables = {}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, variables)
    return dict(line.split(" ", 1) for line in output.getvalue().splitlines()), variables


def close(a, b):
    return np.isclose(a, b, rtol=1e-7, atol=1e-9, equal_nan=True)


def among(values, pool):
    values = values[np.isfinite(values)]
    return len(values) > 0 and close(values[:, None], pool).any(axis=1).all()


def on_line(x, y, mark):
    """Whether the points lie on a mark that is one straight line."""
    (x0, x1), (y0, y1) = mark["x"], mark["y"]
    return x.shape == y.shape and np.allclose(
        (x - x0) * (y1 - y0), (y - y0) * (x1 - x0), rtol=1e-7, atol=1e-9
    )


def unexplained(table, frame, variables):
    """The saved columns that are not drawn, not on a drawn line, and not part of the script's working.

    A column that is the difference of two others, as a residual is, counts if they do.
    """
    drawn = [np.ravel(column) for mark in frame.marks.values() for column in mark.values()]
    lines = [mark for mark in frame.marks.values() if len(mark.get("x", ())) == 2]
    arrays = [v for v in variables.values() if isinstance(v, np.ndarray)]
    worked = [column for v in arrays if v.ndim in (1, 2) for column in v.reshape(len(v), -1).T]
    known = {
        name
        for name, values in table.items()
        if not len(values)
        or any(len(column) == len(values) and close(values, column).all() for column in worked)
        or any(among(values, column) or among(values, 10.0 ** column.clip(-300, 300)) for column in drawn)
    }
    for (a, b), line in product(permutations(table, 2), lines):
        if on_line(table[a], table[b], line):
            known |= {a, b}
    differences = [table[a] - table[b] for a, b in permutations(known, 2) if len(table[a]) == len(table[b])]
    return {
        name
        for name in table.keys() - known
        if not any(len(d) == len(table[name]) and close(table[name], d).all() for d in differences)
    }


def check(lesson, folder):
    frame, columns = lesson.frame(), lesson.columns()
    path = folder / f"lsqlab-{lesson.slug}.csv"
    path.write_text("\ufeff" + write_csv(columns), encoding="utf-8")
    printed, variables = run(lesson.recipe())
    state = {name: value for name, value in lesson.values().items() if name != "points"}
    shown = {name: value for name, value in frame.numbers.items() if name in listed(lesson.slug)}
    assert shown.keys() <= printed.keys(), f"the script leaves out a readout at {state}"
    for name in printed.keys() & frame.numbers.keys():
        assert float(printed[name]) == pytest.approx(frame.numbers[name], rel=1e-6, abs=1e-9), (name, state)

    assert columns or not lesson.own_data
    if not columns:
        return
    cells = np.genfromtxt(path, delimiter=",", skip_header=1, encoding="utf-8", ndmin=2)
    table = {name: column[np.isfinite(column)] for name, column in zip(columns, cells.T, strict=True)}
    assert not unexplained(table, frame, variables), f"these columns are not on screen at {state}"
    if "points" in frame.marks:
        for axis in "xy":
            drawn = frame.marks["points"][axis]
            assert any(among(drawn, column) for column in table.values()), f"the points' {axis} is not saved"


@pytest.mark.parametrize(("name", "preset"), [pair for pair in PRESETS if pair[1] != "data"])
def test_an_example_is_saved_as_shown(tmp_path, name, preset):
    lesson = create(name, preset=preset)
    for _ in states(lesson):
        check(lesson, tmp_path)


@pytest.mark.parametrize("name", [name for name, preset in PRESETS if preset == "data"])
@pytest.mark.parametrize("rows", [9, 70])
@pytest.mark.parametrize("roles", ROLES)
def test_own_data_are_saved_as_shown(csv_file, tmp_path, name, rows, roles):
    rng = np.random.default_rng(rows)
    t, other = np.sort(rng.uniform(0, 10, rows)), rng.normal(size=rows)
    # The names are those of columns that the lessons add.
    path = csv_file(
        fit=t,
        residual=other,
        weight=2 + 0.7 * t + rng.normal(size=rows),
        w=rng.uniform(0.01, 3, rows),
        sx=rng.uniform(0.1, 0.5, rows),
        sy=rng.uniform(0.3, 1, rows),
        r=rng.uniform(-0.6, 0.6, rows),
    )
    lesson = lesson_with(
        Source(read_file(path), {"x": ["fit", "residual"], "y": "weight"} | ROLES[roles]), name
    )
    for _ in states(lesson):
        check(lesson, tmp_path)


def test_calibration_says_which_scale_its_printed_coefficients_have():
    lesson = create("calibration")
    lesson.standardize = True
    printed, _ = run(lesson.recipe())
    own, bars = (
        np.array(printed[k].split(), float) for k in ("coefficients_in_own_units", "bars_standardised")
    )
    assert np.linalg.norm(bars) == pytest.approx(lesson.frame().numbers["size"])
    assert not np.allclose(own, bars)


def test_a_script_keeps_every_digit_and_imports_what_it_calls():
    given = {"A": np.array([[1 / 3, 1e-300], [np.inf, np.nan]]), "lam": np.float64(0.1), "rule": "nan"}
    source = python_script(
        create("valley"), given, ["x = ridge([[2]], [1], lam).x"], {"x1": "x[0]", "absent": "1/0"}
    )
    printed, variables = run(source)
    np.testing.assert_array_equal(variables["A"], given["A"])
    assert (variables["rule"], printed.keys()) == ("nan", {"x1"})
    assert float(printed["x1"]) == pytest.approx(2 / 4.1)
