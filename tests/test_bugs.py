"""A user's mistake gets a sentence, whichever library finds it. Anything else is a logged bug."""

import tomllib

import panel as pn
import pytest

from lsqlab.viz import view
from lsqlab.viz.cli import main
from lsqlab.viz.lessons.line.model import Model
from tests.servers import ROOT

STEP = 'format = 1\n[[steps]]\nlesson = "line"\n'


@pytest.mark.parametrize(
    ("lecture", "sentence"),
    [
        ("format = ", "Invalid value"),
        (f"format = {'9' * 5000}", "digits"),
        (f"format = {'[' * 5000}", "nested too deeply"),
        (f"{STEP}set = {{ lam = 1979-05-27 }}", "lam) must be"),
        (f'{STEP}set = {{ lam = "1/x" }}', "lam) must be"),
        (f'{STEP}answer = {{ readout = "slope", within = {"9" * 400} }}', "must be a number"),
    ],
    ids=range(6),
)
def test_a_mistake_in_toml_gets_a_sentence(tmp_path, capsys, lecture, sentence):
    (tmp_path / "week.toml").write_text(lecture)
    assert main(["export", "--lecture", str(tmp_path / "week.toml"), "-o", str(tmp_path / "a.html")]) == 1
    said = capsys.readouterr().err
    assert "week.toml" in said and sentence in said


@pytest.mark.parametrize(
    ("option", "value", "sentence"),
    [
        ("--address", "my-laptop", "--address takes an IP address"),
        ("--prefix", "a(", "--prefix takes a path"),
        ("--lecture", "absent.toml", "absent.toml: No such file or directory."),
    ],
)
def test_a_mistake_in_an_option_gets_a_sentence(capsys, option, value, sentence):
    assert main(["serve", "--no-open", option, value]) == 1
    assert sentence in capsys.readouterr().err


def test_a_plain_value_error_is_not_blamed_on_the_lecture(tmp_path, capsys, monkeypatch, logged_bugs):
    monkeypatch.setattr(Model, "fill", lambda self, frame: int("x"))
    (tmp_path / "week.toml").write_text(f"{STEP}set = {{ lam = 3 }}")
    assert main(["export", "--lecture", str(tmp_path / "week.toml"), "-o", str(tmp_path / "a.html")]) == 1
    assert "(in line, with preset=" in capsys.readouterr().err
    assert "Traceback" in logged_bugs.pop()


def test_a_bug_in_a_linked_widget_s_watcher_is_not_swallowed():
    slider = pn.widgets.FloatSlider(start=0, end=10, value=1)
    figure = view("line", lam=slider)
    slider.param.watch(lambda event: int("x"), "value")
    with pytest.raises(ValueError, match="invalid literal"):
        figure.lesson.lam = 2


def test_the_version_is_the_projects(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert capsys.readouterr().out == f"lsqlab {stated}\n"
