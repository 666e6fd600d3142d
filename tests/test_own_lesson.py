"""`lsqlab new`, and how mistakes in a lesson's folder are reported."""

import sys

import pytest

from lsqlab.viz import lessons
from lsqlab.viz.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch, request):
    """A new lesson under a name of its own, which is forgotten afterwards."""
    name = f"mine{abs(hash(request.node.name))}"
    monkeypatch.setenv("LSQLAB_LESSON_DIRS", "")
    assert main(["new", str(tmp_path / name)]) == 0
    yield tmp_path / name
    if lessons.OWN.pop(name, None):
        lessons.NAMES.remove(name)
        del lessons.GROUPS[name], sys.modules[f"{lessons.__name__}.{name}"]


def export(folder):
    return main(["export", folder.name, "--lesson-dir", str(folder), "-o", str(folder.parent / "a.html")])


def test_a_new_lesson_exports_and_is_never_overwritten(folder, capsys):
    assert export(folder) == 0
    assert "Ridge pulls even a mean" in (folder.parent / "a.html").read_text(encoding="utf-8")
    assert main(["new", str(folder)]) == main(["new", str(folder.parent / "line")]) == 1
    assert "taken" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "right", "wrong", "sentence"),
    [
        ("lesson.toml", "headline", "headlin", "lesson.toml: key 'headlin': unknown"),
        ("lesson.toml", '"noise"]', '"nois"]', "lesson.toml: key 'presets.five.tabulate': 'nois'"),
        ("lesson.toml", '["values"]', '["value"]', "lesson.toml: key 'views.main.layout'"),
        ("lesson.toml", '["values"]', '"values"', "key 'views.main.layout': must be a list"),
        ("lesson.toml", 'name = "plain"', 'name = "plane"', "lesson.toml: key 'readouts': 'plane'"),
        ("lesson.toml", 'role = "ols"', 'role = "grey"', "key 'readouts.plain.role'"),
        ("lesson.toml", 'role = "ols"', 'when = "nothing"', "key 'readouts.plain.when'"),
        ("lesson.toml", "mean, {mean}", "mean, {men}", "lesson.toml: step 1: key 'caption': {men}"),
        ("lesson.toml", "@mean@", "@men@", "lesson.toml: key 'equations': 'men'"),
        ("lesson.toml", r"\sum_i", r"\summ_i", r"derivation line 1: \summ"),
        ("lesson.toml", 'readout = "mean"', 'readout = "men"', "question 1: key 'answer.readout'"),
        ("lesson.toml", "[views.main]", "[views.main", "lesson.toml: Expected ']'"),
        (
            "figure.py",
            '"ols", width',
            '"ols", widht',
            "figure.py, line 8: ValueError: Plot values, mark plain",
        ),
        ("figure.py", '"points"', '"point"', "figure.py: plot values: key 'mark': 'point'"),
        ("figure.py", "{lam}", "{lamb}", "figure.py: plot values: key 'label': 'lamb'"),
        ("model.py", "y.mean()", "z.mean()", "model.py, line 26: NameError"),
        ("model.py", "Model(Lesson):", "Model(Lesson)", "model.py, line 14: SyntaxError"),
        ("model.py", '{"values"', '{"value"', "model.py: scene() has no pane"),
    ],
)
def test_a_mistake_is_reported_by_file_and_key(folder, capsys, file, right, wrong, sentence):
    path = folder / file
    path.write_text(path.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    assert export(folder) == 1
    said = capsys.readouterr().err
    assert sentence in said and folder.name in said and said.count("\n") == 1
