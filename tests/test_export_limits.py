"""An export says what it cannot do before it starts, and does no more work than it needs."""

import errno
import tempfile

import pytest

from lsqlab.viz.cli import main
from lsqlab.viz.export import limits, writer
from lsqlab.viz.lectures import lecture
from lsqlab.viz.lessons import create
from lsqlab.viz.tables import plans
from tests.lecture_files import load
from tests.test_export import header, unpacked


def sheet(folder, control, questions, each=100):
    """Questions on `line` that have no varied value in common."""
    step = '[[steps]]\nlesson = "line"\nvary = {{ {} = {} }}\nanswer = {{ readout = "slope" }}\n'
    values = [[1001 + each * i + k for k in range(each)] for i in range(questions)]
    (folder / "sheet.toml").write_text("format = 1\n" + "".join(step.format(control, v) for v in values))
    return folder / "sheet.toml"


@pytest.fixture
def refusal(monkeypatch, capsys):
    """What an export says when it fails. It may work out no answer and no table."""
    monkeypatch.setattr(lecture, "resolve", None)
    monkeypatch.setattr(writer, "Export", None)

    def export(*arguments):
        assert main(["export", *map(str, arguments)]) == 1
        return capsys.readouterr().err

    return export


@pytest.mark.parametrize(
    ("control", "questions", "output", "said"),
    [
        ("draw", 80, ["-o", "a.html"], "8,001 tables of frames, and an export holds 2,000"),
        ("noise", 80, ["-o", "a.html"], "frames, and an export holds 200,000"),
        ("noise", 10, ["-o", "a.html"], "frames in one table, and an export holds 20,000"),
        ("lam", 81, ["--scorm", "-o", "a.zip"], "from 1 to 80 questions, not 81"),
    ],
)
def test_too_much_is_refused_before_any_work(
    tmp_path, monkeypatch, refusal, control, questions, output, said
):
    monkeypatch.chdir(tmp_path)
    assert said in refusal("--lecture", sheet(tmp_path, control, questions), *output)


@pytest.mark.parametrize("code", [errno.EROFS, errno.ENOSPC])
def test_a_read_only_or_full_folder_is_refused_before_any_work(tmp_path, monkeypatch, refusal, code):
    def fail(**_):
        raise OSError(code, "The system's reason")

    monkeypatch.setattr(tempfile, "TemporaryFile", fail)
    said = refusal("line", "-o", tmp_path / "new/a.html")
    assert f"Nothing can be written in {tmp_path / 'new'}: The system's reason." in said
    assert not any(tmp_path.iterdir())


def test_a_file_in_the_place_of_the_folder_is_refused_before_any_work(tmp_path, refusal):
    (tmp_path / "site").write_text("mine")
    assert "Nothing can be written" in refusal("line", "-o", f"{tmp_path}/site/")


def test_one_more_varied_value_costs_one_frame(tmp_path):
    fewer, more = (limits.check_size(load(sheet(tmp_path, "lam", n)).steps, None) for n in (79, 80))
    assert (more[0] - fewer[0], more[1] - fewer[1]) == (0, 100)


def test_a_value_with_no_row_of_its_own_still_has_its_exact_frame(tmp_path, monkeypatch, capsys):
    """The same export shows that a lecture is warned of a control that it cannot have."""
    monkeypatch.setattr(plans, "_MOST_ROWS", 1)
    path = sheet(tmp_path, "lam", 1, each=2)
    path.write_text(f'{path.read_text()}[[steps]]\nlesson = "line"\ncontrols = ["penalise_intercept"]')
    assert main(["export", "line", "--lecture", str(path), "-o", str(tmp_path / "a.html")]) == 0
    assert "step 2: the control penalise_intercept needs --live" in capsys.readouterr().err
    table = header(unpacked(tmp_path / "a.html")["table/line/0"])
    from_end = [point["lam"] for point in table["extras"]].index(1002) - len(table["extras"])
    assert 1002 not in dict(table["axes"])["lam"]
    assert table["readouts"]["slope"][from_end] == create("line", lam=1002).frame().readouts["slope"]
