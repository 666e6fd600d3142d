"""Nonlinear least-squares problems with known minima."""

import numpy as np
from numpy import arctan, cos, exp, pi, sin, sqrt

from tests.core.reference import floats, load


def _gauss(b, x):
    peaks = b[2] * exp(-(((x - b[3]) / b[4]) ** 2)) + b[5] * exp(-(((x - b[6]) / b[7]) ** 2))
    return b[0] * exp(-b[1] * x) + peaks


def _rational(top):
    return lambda b, x: np.polyval(b[:top][::-1], x) / (1 + x * np.polyval(b[top:][::-1], x))


def _saturation(b, x):
    return b[0] * (1 - exp(-b[1] * x))


def _decays(b, x):
    return b[::2] @ exp(-np.outer(b[1::2], x))


def _seasons(b, x):
    waves = ((12, b[1], b[2]), b[3:6], b[6:9])
    return b[0] + sum(c * cos(2 * pi * x / period) + s * sin(2 * pi * x / period) for period, c, s in waves)


NIST = {
    "bennett5": lambda b, x: b[0] * (b[1] + x) ** (-1 / b[2]),
    "boxbod": _saturation,
    "chwirut2": lambda b, x: exp(-b[0] * x) / (b[1] + b[2] * x),
    "danwood": lambda b, x: b[0] * x ** b[1],
    "eckerle4": lambda b, x: b[0] / b[1] * exp(-0.5 * ((x - b[2]) / b[1]) ** 2),
    "gauss1": _gauss,
    "hahn1": _rational(4),
    "kirby2": _rational(3),
    "lanczos3": _decays,
    "mgh09": lambda b, x: b[0] * (x**2 + x * b[1]) / (x**2 + x * b[2] + b[3]),
    "mgh17": lambda b, x: b[0] + b[1] * exp(-x * b[3]) + b[2] * exp(-x * b[4]),
    "misra1a": _saturation,
    "rat42": lambda b, x: b[0] / (1 + exp(b[1] - b[2] * x)),
    "thurber": _rational(4),
}


def nist(name):
    """The residual, the two starts and the certified answer of a NIST problem."""
    case = load(f"nist_nls_{name}")
    x, y, published = floats(case["data"]["x"]), floats(case["data"]["y"]), case["published"]
    starts = [floats(published[key]) for key in ("start1", "start2")]
    return lambda b: NIST[name](b, x) - y, starts, floats(published["certified"])


# Models shaped like NIST's others, for simulated data: the model, x, the truth, the noise and two starts.
SIMULATED = {
    "thermistor": (
        lambda b, x: b[0] * exp(b[1] / (x + b[2])),
        np.arange(50, 126, 5.0),
        [0.0056, 6181, 345],
        2.6,
        [[2, 4e5, 25e3], [0.02, 4000, 250]],
    ),
    "richards": (
        lambda b, x: b[0] / (1 + exp(b[1] - b[2] * x)) ** (1 / b[3]),
        np.arange(1, 16.0),
        [700, 5.3, 0.76, 1.28],
        28,
        [[100, 10, 1, 1], [700, 5, 0.75, 1.3]],
    ),
    "exact decays": (
        _decays,
        np.arange(24) / 20,
        [0.0951, 1, 0.8607, 3, 1.5576, 5],
        1e-13,
        [[1.2, 0.3, 5.6, 5.5, 6.5, 7.6], [0.5, 0.7, 3.6, 4.2, 4, 6.3]],
    ),
    "rounded decays": (
        _decays,
        np.arange(24) / 20,
        [0.0951, 1, 0.8607, 3, 1.5576, 5],
        1e-6,
        [[1.2, 0.3, 5.6, 5.5, 6.5, 7.6], [0.5, 0.7, 3.6, 4.2, 4, 6.3]],
    ),
    "seasons": (
        _seasons,
        np.arange(1, 169.0),
        [10.5, 3.1, 0.53, 44.3, -1.6, 0.53, 26.9, 0.21, 1.5],
        2.2,
        [[11, 3, 0.5, 40, -0.7, -1.3, 25, -0.3, 1.4], [10, 3, 0.5, 44, -1.5, 0.5, 26, -0.1, 1.5]],
    ),
    "breakdown": (
        lambda b, x: b[0] - b[1] * x[0] * exp(-b[2] * x[1]),
        np.array(np.meshgrid([1, 2, 4, 8, 16, 32, 48, 64], [180, 225, 250, 275] * 4)).reshape(2, -1),
        [2.59, 5.6e-9, -0.0577],
        0.17,
        [[2, 1e-4, -0.01], [2.5, 5e-9, -0.05]],
    ),
    "quantum defect": (
        lambda b, x: b[0] - b[1] * x - arctan(b[2] / (x - b[3])) / pi,
        np.linspace(-4870, -460, 25),
        [0.2, -6.2e-6, 1204, -181],
        5e-3,
        [[0.1, -1e-5, 1000, -100], [0.2, -5e-6, 1200, -150]],
    ),
    "adsorption b": (
        lambda b, x: b[0] * (1 - (1 + b[1] * x / 2) ** -2),
        np.linspace(77, 760, 14),
        [338, 3.9e-4],
        0.08,
        [[500, 1e-4], [300, 2e-4]],
    ),
    "adsorption c": (
        lambda b, x: b[0] * (1 - (1 + 2 * b[1] * x) ** -0.5),
        np.linspace(77, 760, 14),
        [636, 2.1e-4],
        0.06,
        [[500, 1e-4], [600, 2e-4]],
    ),
    "adsorption d": (
        lambda b, x: b[0] * b[1] * x / (1 + b[1] * x),
        np.linspace(77, 760, 14),
        [437, 3e-4],
        0.07,
        [[500, 1e-4], [450, 3e-4]],
    ),
    "blended peaks": (
        _gauss,
        np.arange(1, 251.0),
        [99, 0.011, 100.7, 111.6, 23.3, 73.7, 147.8, 19.7],
        2.3,
        [[94.9, 0.009, 90.1, 113, 20, 73.8, 140, 20], [96, 0.0096, 80, 110, 25, 74, 139, 25]],
    ),
}


def _helix(x):
    turn = arctan(x[1] / x[0]) / (2 * pi) + (x[0] < 0) / 2
    return [10 * (x[2] - 10 * turn), 10 * (np.hypot(x[0], x[1]) - 1), x[2]]


def _wood(x):
    valleys = [10 * (x[1] - x[0] ** 2), 1 - x[0], sqrt(90) * (x[3] - x[2] ** 2), 1 - x[2]]
    return [*valleys, sqrt(10) * (x[1] + x[3] - 2), (x[1] - x[3]) / sqrt(10)]


def _watson(x):
    t = np.arange(1, 30) / 29
    poly = np.polynomial.Polynomial(x)
    return [*(poly.deriv()(t) - poly(t) ** 2 - 1), x[0], x[1] - x[0] ** 2 - 1]


def _variably_dimensioned(x):
    total = np.arange(1, len(x) + 1) @ (x - 1)
    return [*(x - 1), total, total**2]


_i, _t, _s, _u = np.arange(1, 11), np.arange(1, 11) / 10, np.arange(1, 21) / 5, np.arange(1, 14) / 10
_g = np.arange(1, 100) / 100

# From Moré, Garbow and Hillstrom's collection: the residual, the start and the least cost reached from it.
MGH = {
    "Rosenbrock": (lambda x: [10 * (x[1] - x[0] ** 2), 1 - x[0]], [-1.2, 1], 0),
    "Freudenstein-Roth": (
        lambda x: [x[0] - 13 + ((5 - x[1]) * x[1] - 2) * x[1], x[0] - 29 + ((x[1] + 1) * x[1] - 14) * x[1]],
        [0.5, -2],
        48.9842,
    ),
    "Powell badly scaled": (lambda x: [1e4 * x[0] * x[1] - 1, exp(-x).sum() - 1.0001], [0, 1], 0),
    "Brown badly scaled": (lambda x: [x[0] - 1e6, x[1] - 2e-6, x[0] * x[1] - 2], [1, 1], 0),
    "Beale": (lambda x: [1.5, 2.25, 2.625] - x[0] * (1 - x[1] ** _i[:3]), [1, 1], 0),
    "Jennrich-Sampson": (lambda x: 2 + 2 * _i - exp(_i * x[0]) - exp(_i * x[1]), [0.3, 0.4], 124.362),
    "helical valley": (_helix, [-1, 0, 0], 0),
    "Gulf": (
        lambda x: exp(-(abs(25 + (-50 * np.log(_g)) ** (2 / 3) - x[1]) ** x[2]) / x[0]) - _g,
        [5, 2.5, 0.15],
        0,
    ),
    "Box": (lambda x: exp(-_t * x[0]) - exp(-_t * x[1]) - x[2] * (exp(-_t) - exp(-10 * _t)), [0, 10, 20], 0),
    "Powell singular": (
        lambda x: [
            x[0] + 10 * x[1],
            sqrt(5) * (x[2] - x[3]),
            (x[1] - 2 * x[2]) ** 2,
            sqrt(10) * (x[0] - x[3]) ** 2,
        ],
        [3, -1, 0, 1],
        0,
    ),
    "Wood": (_wood, [-3, -1, -3, -1], 0),
    "Brown-Dennis": (
        lambda x: (x[0] + _s * x[1] - exp(_s)) ** 2 + (x[2] + x[3] * sin(_s) - cos(_s)) ** 2,
        [25, 5, -5, -1],
        85822.2,
    ),
    "Biggs": (
        lambda x: (
            _decays(x[[2, 0, 3, 1, 5, 4]] * [1, 1, -1, 1, 1, 1], _u)
            - _decays(floats([1, 1, -5, 10, 3, 4]), _u)
        ),
        [1, 2, 1, 1, 1, 1],
        0,
    ),
    "Watson": (_watson, np.zeros(6), 2.28767e-3),
    "Watson 9": (_watson, np.zeros(9), 1.39976e-6),
    "penalty": (lambda x: [*(sqrt(1e-5) * (x - 1)), x @ x - 0.25], [1, 2, 3, 4], 2.24997e-5),
    "variably dimensioned": (_variably_dimensioned, 1 - _i / 10, 0),
    "Brown almost linear": (lambda x: [*(x[:-1] + x.sum() - 11), x.prod() - 1], np.full(10, 0.5), 0),
    "linear, rank 1": (lambda x: _i * (_i[:5] @ x) - 1, np.ones(5), 90 / 42),
}
