"""What a question takes as right, and the mistakes in writing one."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest

from lsqlab.core.errors import InputError
from lsqlab.viz.cli import main
from lsqlab.viz.course import goals
from lsqlab.viz.course.answers import is_right
from lsqlab.viz.course.describe import article
from lsqlab.viz.course.formula import evaluate
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.controls import Choice, Slider, Switch
from tests.servers import ROOT

THREE = 'lesson = "line"\npreset = "three-points"\n'


def test_a_value_is_worked_out_for_each_variant(write):
    df = 'answer = { value = "9/(9+lam) + 4/(4+lam) + 1/(1+lam)", within = 0.01 }'
    (step,) = read_lecture(write(f'vary = {{ lam = [1, 2, 5] }}\ntext = "At {{lam}}?"\n{df}'))["steps"]
    for lam, variant in zip((1, 2, 5), step["variants"], strict=True):
        exact = float(sum(Fraction(square, square + lam) for square in (9, 4, 1)))
        assert variant["readouts"] == {"lam": str(lam)}
        assert [is_right([exact + off], variant["accept"]) for off in (-0.011, 0.009)] == [False, True]


def test_a_value_may_mix_readouts_controls_and_numbers_of_its_own(write):
    asked = 'vary = { lam = [2], t = [4] }\nanswer = { value = "intercept + slope * t + lam" }'
    (variant,) = read_lecture(write(THREE + asked))["steps"][0]["variants"]
    assert variant["values"] == {"lam": 2} and is_right([7 / 6 + 4 / 4 + 2], variant["accept"])


def test_arithmetic_is_read_as_a_mathematician_writes_it():
    chance = random.Random(0)
    for _ in range(50):
        a, b = chance.uniform(0.1, 9), chance.uniform(0.1, 9)
        value = evaluate("−a^2/(a^2 + λ) × sqrt(λ) + 2^-1", {"a": a, "λ": b})
        assert value == pytest.approx(-(a**2) / (a**2 + b) * b**0.5 + 0.5)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ('vary = { a = [1, 0] }\nanswer = { value = "1/a" }', "answer.value.*no number when a = 0"),
        ('answer = { value = "(-1)^0.5" }', "no number"),
        ('answer = { value = "9^9^9^9" }', "no number"),
        ('answer = { value = "sqrt" }', "no number"),
        ('answer = { value = "2 lam" }', "cannot be read"),
        ('answer = { value = "lam" }', "no varied name"),
        ("answer = { value = \"open('a')\" }", "not arithmetic"),
        ('answer = { value = "pi.real" }', "not arithmetic"),
        ("answer = { value = true }", "must be a number, or text"),
        (THREE + 'vary = { lamda = [1] }\nanswer = { value = "slope" }', "vary.lamda"),
        ('vary = { a = ["x"] }\nanswer = { value = "a" }', "list of numbers"),
        ('answer = { choices = ["a", "b"], right = [1, 3] }', "from 1 to 2"),
        ('answer = { choices = ["a", "b"], right = [] }', "from 1 to 2"),
        ("answer = { value = 1 }\ntries = 0", "tries"),
        ("answer = { value = 1 }\nmarks = -1", "marks"),
        ('text = "a"\nhints = ["b"]', "belongs to a question"),
    ],
)
def test_a_mistake_names_its_step_and_key(write, step, said):
    with pytest.raises(InputError, match=f"sheet.toml: step 1: key .*{said}|key '{said}"):
        read_lecture(write(step))


def test_a_slip_within_the_tolerance_is_reported(write):
    slip = 'slips = [{ value = "a^2", hint = "Squared." }]'
    lecture = read_lecture(write(f'vary = {{ a = [2, 1] }}\nanswer = {{ value = "a", {slip} }}'))
    assert [each.partition("slips': ")[2] for each in lecture["warnings"]] == [
        "slip 1 is within the tolerance when a = 1."
    ]


def test_a_name_may_be_lambda_and_a_number_that_the_student_cannot_see_is_reported(write):
    asked = 'vary = { lambda = [1], a = [2] }\nanswer = { value = "a + ln(lambda)" }'
    lecture = read_lecture(write(f"text = 'At $λ = {{lambda}}$, $\\frac{{a}}{{2}} = @a@$?'\n{asked}"))
    assert is_right([2], lecture["steps"][0]["variants"][0]["accept"])
    assert [each.rpartition(". ")[2] for each in lecture["warnings"]] == ["Write @lambda@ there."]


def test_an_answer_of_zero_is_zero():
    (variant,) = read_lecture(ROOT / "tests/homework/zero-answer.toml")["steps"][0]["variants"]
    assert is_right([0], variant["accept"]) and not is_right([0.01], variant["accept"])


@pytest.mark.parametrize("options", [[], ["--live"]])
def test_a_goal_out_of_reach_is_refused_when_exporting(write, options, tmp_path, capsys):
    path = write(THREE + 'controls = ["lam"]\nanswer = { readout = "slope", above = 0.6 }')
    assert main(["export", "--lecture", str(path), *options, "-o", str(tmp_path / "a.html")]) == 1
    assert "sheet.toml: step 1: key 'answer': no setting" in capsys.readouterr().err


def test_check_lists_the_mistakes_of_every_step(write, capsys):
    path = write(
        'txet = "a"',
        'text = "Fine."',
        'vary = { a = [1, 0] }\nanswer = { value = "1/a" }',
        THREE + 'controls = ["lam"]\nanswer = { readout = "slope", above = 0.6 }',
    )
    assert main(["check", str(path)]) == 1
    found = re.findall(r"step (\d): key '([\w.]+)'", capsys.readouterr().err)
    assert found == [("1", "txet"), ("3", "answer.value"), ("4", "answer")]


def test_the_key_has_the_answer_to_every_variant(stored_sheet, tmp_path):
    assert main(["check", str(stored_sheet), "--key", str(tmp_path / "key.html")]) == 0
    page = (tmp_path / "key.html").read_text(encoding="utf-8")
    rows = re.findall(r"<td>lam = (\d+)</td><td><b>([\d.]+) ", page)
    assert [int(lam) for lam, _ in rows] == [1, 2, 5, 10]
    assert all(float(slope) == pytest.approx(1 / (2 + int(lam)), abs=1e-3) for lam, slope in rows)
    assert "<b>No</b>" in page and "for example, lam = " in page and "Sheet &lt;1&gt;" in page


@pytest.mark.parametrize("name", NAMES)
def test_built_in_questions_refuse_their_likely_wrong_answers(name):
    for step in (step for step in article(name)["steps"] if "answer" in step):
        answer, variants = step["answer"], step["variants"]
        if answer["kind"] == "number":
            assert answer["slips"] and any(not each["slipsPassed"] for each in variants), step["id"]
        for variant in variants:
            if answer["kind"] == "guess":
                assert not is_right(variant["guess"]["at"], variant["accept"]), step["id"]
            if answer["kind"] == "goal":
                lesson = create(name, preset=step["state"]["preset"])
                assert step["state"].get("controls"), f"{step['id']} lets any control meet it"
                assert all(
                    isinstance(lesson.controls[c], Slider | Choice | Switch) for c in answer["movable"]
                )
                reached = goals.reading(lesson, variant["values"] | variant["solution"], answer["readout"])
                assert is_right([reached], variant["accept"]), step["id"]


def test_the_nearest_point_is_not_where_a_correlated_point_lands():
    step = next(step for step in article("correlated")["steps"] if step["id"] == "landing")
    for variant in step["variants"]:
        marks = create("correlated", preset=step["state"]["preset"], **variant["values"]).frame().marks
        start, end = np.column_stack([marks["one_line"][axis] for axis in "xy"])  # the point is at the origin
        along = (end - start) / np.linalg.norm(end - start)
        assert not is_right(start - (start @ along) * along, variant["accept"])
