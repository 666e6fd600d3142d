"""`lsqlab new`, and how mistakes in a lesson's folder are reported."""

import io
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from lsqlab.viz import bugs, lessons, view
from lsqlab.viz.cli import main
from lsqlab.viz.protocol.host import Host
from tests.protocol.test_host import ask
from tests.test_export import header, unpacked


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


def export(folder, *options):
    target = str(folder.parent / "a.html")
    return main(["export", folder.name, "--lesson-dir", str(folder), "-o", target, *options])


def test_a_new_lesson_exports_and_is_never_overwritten(folder, capsys):
    assert export(folder) == 0
    assert "Ridge pulls even a mean" in (folder.parent / "a.html").read_text(encoding="utf-8")
    assert main(["new", str(folder)]) == main(["new", str(folder.parent / "line")]) == 1
    assert "taken" in capsys.readouterr().err
    assert main(["new", str(folder.parent / "other"), "--from", "lime"]) == 1
    assert "no lesson called 'lime'" in capsys.readouterr().err and not (folder.parent / "other").exists()


def test_view_and_copied_python_find_an_own_lesson(folder, monkeypatch):
    """Five readings that add up to 10 give 10/(5 + λ)."""
    lesson = view(folder.name, lesson_dir=folder, lam=15).lesson
    assert lesson.results["mean"] == pytest.approx(0.5)
    monkeypatch.delenv("LSQLAB_LESSON_DIRS")
    script = lesson.recipe()
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=folder.parent, text=True).split()
    assert float(printed[printed.index("mean") + 1]) == pytest.approx(0.5)
    assert str(folder.parent) not in script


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
        ("lesson.toml", r"\sum_i", r"\summ_i", "key 'derivation': this TeX cannot be read"),
        ("lesson.toml", 'readout = "mean"', 'readout = "men"', "question 1: key 'answer.readout'"),
        ("lesson.toml", "[views.main]", "[views.main", "lesson.toml: Expected ']'"),
        (
            "figure.py",
            '"ols", width',
            '"ols", widht',
            "figure.py, line 8: Plot values, mark plain",
        ),
        ("figure.py", '"points"', '"point"', "figure.py: plot values: key 'mark': 'point'"),
        ("figure.py", "{lam}", "{lamb}", "figure.py: plot values: key 'label': 'lamb'"),
        ("model.py", "class Model", "class Mine", "model.py must define `Model`"),
        ("model.py", "noise_level(0, 1)", "noise_level(-1, 1)", "model.py, line 16: Noise"),
        ("model.py", "noise_level(0, 1)", "noise_level(0, 1, 2, 3)", "model.py, line 16: TypeError"),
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


def break_above_50(folder, line):
    model = folder / "model.py"
    model.write_text(
        f"{model.read_text(encoding='utf-8')}        if self.lam > 50:\n            {line}\n", "utf-8"
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{}["gone"]', "model.py, line 29: KeyError: 'gone'"),
        ('__import__("math").sqrt(-1)', "model.py, line 29: ValueError"),
        ("np.linalg.inv(np.zeros((2, 2)))", "model.py, line 29: LinAlgError"),
        ("1 / 0", "model.py, line 29: ZeroDivisionError"),
        ('frame.adopted["noise"] = np.nan', "frame.adopted must hold finite numbers"),
    ],
)
def test_a_bug_in_a_model_is_logged_with_its_line_and_values(folder, logged_bugs, line, said):
    break_above_50(folder, line)
    reply = ask(Host(), lesson=lessons.add(folder), values={"lam": 60}, id=3)
    assert reply == {"error": bugs.SENTENCE, "id": 3}
    logged = logged_bugs.pop()
    assert said in logged and "preset='five', lam=60.0, noise=0" in logged and "Traceback" in logged


def test_a_reply_that_is_not_json_is_a_logged_bug(folder, logged_bugs):
    break_above_50(folder, 'frame.readouts["mean"] = np.nan')
    assert ask(Host(), lesson=lessons.add(folder), values={"lam": 60}, id=3)["id"] == 3
    assert "JSON" in logged_bugs.pop()


def test_a_model_refuses_a_state_with_input_error(folder):
    break_above_50(folder, 'raise __import__("lsqlab.viz.kit").viz.kit.InputError("Lower λ.")')
    assert ask(Host(), lesson=lessons.add(folder), values={"lam": 60})["error"] == "Lower λ."


def test_a_bug_in_an_export_s_worker_keeps_its_line_and_values(folder, capsys, logged_bugs):
    break_above_50(folder, 'open(__file__ + ".gone")')
    assert export(folder) == 1
    assert re.search(r"model.py, line 29: FileNotFoundError.* lam=\d", capsys.readouterr().err)
    assert "in fill" in logged_bugs.pop()


needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")


@needs_npm
@pytest.mark.slow
def test_a_live_export_carries_and_lists_only_what_the_lesson_needs(folder, capsys):
    (folder / "private").mkdir()
    for name in ("marks.csv", "private/exam.toml", "solutions.py"):
        (folder / name).write_text("top_secret = 1")
    (folder / "high.txt").write_text("7")
    (folder / "helper.py").write_text("def rarely():\n    from . import rare\n")
    (folder / "rare.py").write_text("")
    break_above_50(folder, 'from . import helper; np.loadtxt(__file__.replace("model.py", "high.txt"))')
    assert export(folder, "--live") == 0

    engine = unpacked(folder.parent / "a.html")["engine"]
    body = io.BytesIO(engine[4 + int.from_bytes(engine[:4], "little") :])
    files = {name: body.read(size) for name, size in header(engine)["sizes"].items()}
    needed = [
        f"{folder.name}/{name}" for name in sorted([*lessons.FILES, "high.txt", "helper.py", "rare.py"])
    ]
    assert zipfile.ZipFile(io.BytesIO(files["own.zip"])).namelist() == needed
    assert ", ".join(needed) in capsys.readouterr().err
    assert b"top_secret" not in engine and str(folder).encode() not in engine


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("np.random.default_rng(0)", "has no numpy.random. For noise, use `normal`"),
        ("import scipy", "has no scipy"),
        ('np.loadtxt(__file__.replace("model.py", "../outside.txt"))', "will not find"),
        pytest.param('__import__("threading").Thread().start()', "RuntimeError", marks=needs_npm),
    ],
)
@pytest.mark.slow
def test_a_live_export_stops_at_the_line_that_the_engine_cannot_run(folder, capsys, line, said):
    (folder.parent / "outside.txt").write_text("1")
    break_above_50(folder, line)
    assert export(folder, "--live") == 1
    last = capsys.readouterr().err.splitlines()[-1]
    assert "model.py, line 29" in last and said in last and "Node" not in last
    assert not (folder.parent / "a.html").exists()
