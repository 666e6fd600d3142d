import random

import numpy as np
import pytest

from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed, short


@pytest.mark.parametrize("seed", [0, 167, 10**6])
def test_draws_are_those_of_the_standard_library(seed):
    gauss = random.Random(seed).gauss
    np.testing.assert_allclose(normal(seed, 7, 3).ravel(), [gauss() for _ in range(21)], rtol=1e-13)


def test_stops_are_round_and_bounded_at_any_scale():
    assert log_stops(1, 100, most=6) == [0, 1, 2, 5, 10, 20, 50, 100]
    assert even_stops(-0.2, 0.3, 0.1) == [-0.2, -0.1, 0, 0.1, 0.2, 0.3]
    for low in 10 ** np.random.default_rng(0).uniform(-30, 30, 50):
        assert 30 <= len(log_stops(low, low * 1e6)) <= 62
        assert 6 <= len(even_stops(0, low)) <= 16


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (fixed(1 / 3), "0.3333"),
        (fixed(-1e-17), "0.0000"),
        (fixed(1.5e-12, scale=1e-12), "1.5000e-12"),
        (fixed(None), "—"),
        (digits(9.996), "10.0"),
        (digits(4002.00075), "4002"),
        (digits(float("inf")), "∞"),
        (short(100), "100"),
        (short(2.5e-7), "2.5e-7"),
    ],
)
def test_numbers_as_shown(shown, text):
    assert shown == text
