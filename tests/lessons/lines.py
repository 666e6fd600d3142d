"""What the tests of the lessons on total least squares share."""

import contextlib
import io

import numpy as np

from lsqlab.viz.data import read_file
from lsqlab.viz.protocol.source import Source, lesson_with


def on_data(name, path, roles=None, **values):
    return lesson_with(Source(read_file(path), {"x": ["x"], "y": "y"} | (roles or {})), name, **values)


def printed(lesson):
    """The numbers that Copy as Python prints."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(lesson.recipe(), {})
    return {name: float(value) for name, value in map(str.split, output.getvalue().splitlines())}


def segments(mark):
    """The starts and the ends of a mark's straight strokes."""
    ends = np.column_stack([mark[axis] for axis in "xyz" if axis in mark])
    return ends[0::3], ends[1::3]


def long_axis(x, y, weights=None):
    """The slope of a cloud's principal axis."""
    direction = np.linalg.eigh(np.cov(x, y, aweights=weights))[1][:, -1]
    return direction[1] / direction[0]


def unlike_scales(csv_file):
    """A noisy line with x in the thousands and y in the thousandths."""
    rng = np.random.default_rng(4)
    t = rng.uniform(0, 10, 30)
    x, y = 1e3 * (t + rng.normal(size=30)), 1e-3 * (t + rng.normal(size=30))
    return csv_file(x=x, y=y), x, y
