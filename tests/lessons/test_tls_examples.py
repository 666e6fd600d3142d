"""The lecture and the homework on total least squares: a student who follows the words is marked right."""

import numpy as np
import pytest
from scipy.linalg import svdvals

from lsqlab.viz.course.answers import is_right
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import create
from tests.servers import ROOT

X, Y = np.array([[4, -1, 1, -4], [2, 2, -2, -2]])


def deming(sigma_x):
    C = np.column_stack([-Y, X / sigma_x])
    first, second = np.linalg.eigh(C.T @ C)[1][:, 0]
    return second / first / sigma_x


def distance(rank, noise):
    bars = svdvals(create("low-rank", preset="matrix", noise=noise).matrix()).round(2)
    return np.linalg.norm(bars[rank:])


WORKINGS = {
    "attenuation": lambda n: round(n["variance"] / (n["variance"] + n["noise_x"] ** 2), 2),
    "deming": lambda n: round(deming(n["sigma_x"]), 2),
    "tilted": lambda n: round(10 + 30 * np.sin(np.radians(n["tilt"])) ** 2, 1),
    "eckart-young": lambda n: round(distance(int(n["rank"]), n["noise"]), 2),
    "negative-ridge": lambda n: round(X @ Y / (X @ X + n["shift"] * n["sigma2"]), 2),
    "york": lambda n: round(
        n["one_sy"] ** 2 + n["slope"] * n["one_sx"] * (n["slope"] * n["one_sx"] - 2 * n["rho"] * n["one_sy"]),
        2,
    ),
}


@pytest.fixture(scope="module")
def homework():
    played = read_lecture(ROOT / "examples/tls-homework.toml")
    assert not played["warnings"]
    return {step["id"]: step for step in played["steps"] if step["id"]}


@pytest.mark.parametrize("question", WORKINGS)
def test_working_from_the_printed_numbers_is_right_and_no_slip_is(homework, question):
    for variant in homework[question]["variants"]:
        shown = {name: float(text) for name, text in variant["readouts"].items()}
        assert is_right([WORKINGS[question](variant["values"] | shown)], variant["accept"]), variant
        assert not any(is_right([np.mean(slip)], variant["accept"]) for slip in variant["slips"]), variant


def test_the_bias_can_be_taken_out_at_a_stop_near_tls(homework):
    for variant in homework["no-bias"]["variants"]:
        lesson = create("negative-ridge", noise=variant["values"]["noise"])
        biases = [float(lesson.frame().readouts["bias"]) for lesson.shift in (-1.1, -1, -0.9, -0.8)]
        assert any(is_right([bias], variant["accept"]) for bias in biases)


def test_the_lecture_plays_and_its_exercise_is_set_rightly():
    assert not read_lecture(ROOT / "examples/tls-lecture.toml")["warnings"]
    C = np.column_stack([X, Y])
    assert (C.T @ C @ [-1, 2]).tolist() == [-10, 20]
    assert r"{} & {} \\ {} & {}".format(*(C.T @ C).ravel()) in (ROOT / "examples/tls-lecture.toml").read_text(
        "utf-8"
    )
