"""The manual's examples run, and what it lists is so. tests/browser tries the embedding recipes."""

import inspect
import re
import shlex
import shutil
import sys
import urllib.request
from dataclasses import fields, is_dataclass
from operator import attrgetter
from pathlib import Path

import pytest

from lsqlab.core.errors import InputError
from lsqlab.viz import drawing, kit
from lsqlab.viz.cli import main
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit import script
from lsqlab.viz.sources import sources
from tests.servers import ROOT, lsqlab, lsqlab_serve
from tests.test_install import run
from tools import reference

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.S)


def run_typed(page, command):
    """Runs, in this process, the first line of a page's console blocks that has this command."""
    line = re.search(rf"^\$ lsqlab ({command} .*)", text_of(page), re.M)[1]
    assert main(shlex.split(line, comments=True)) == 0


def commands():
    lines = {line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()}
    return sorted(shlex.split(line, comments=True)[1:] for line in lines if line.startswith("lsqlab "))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples_run(page):
    run(sys.executable, "-c", "\n".join(blocks(page, "python")), cwd=ROOT)


@pytest.mark.parametrize(
    "arguments",
    commands(),
    ids=" ".join,
)
@pytest.mark.slow
def test_commands_run(arguments, tmp_path):
    if "--live" in arguments and not shutil.which("npm"):
        pytest.skip("npm is not installed")
    if arguments[0] == "serve":
        prefix = "lsqlab/" if "--prefix" in arguments else ""
        with lsqlab_serve(*arguments[1:], "--address", "127.0.0.1") as server:
            assert b"lsqlab" in urllib.request.urlopen(server.url + prefix).read()
    else:
        for folder in ("assets", "examples"):
            (tmp_path / folder).symlink_to(ROOT / folder)
        done = lsqlab(*arguments, cwd=tmp_path)
        assert done.returncode == 0 and done.stdout, done.stderr


def test_the_lecture_example(tmp_path):
    (tmp_path / "week.toml").write_text(blocks("courses.md", "toml")[0], encoding="utf-8")
    (tmp_path / "constraint.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    lecture = read_lecture(tmp_path / "week.toml", strict=True)
    assert lecture["steps"][1]["variants"][0]["readouts"]["slope"] == "0.3333" and not lecture.warnings


def test_the_homework_example(tmp_path, monkeypatch):
    """At λ = 1 the filter factors are 9/10, 4/5 and 1/2."""
    monkeypatch.chdir(tmp_path)
    Path("sheet.toml").write_text(blocks("homework.md", "toml")[0], encoding="utf-8")
    run_typed("homework.md", "check")
    assert "(from 2.19 to 2.21)" in Path("key.html").read_text(encoding="utf-8")


def test_the_own_lesson_is_what_new_writes_and_takes_the_new_slider(tmp_path, monkeypatch, add_lesson):
    """The readings add up to 10, so ridge's mean is 10/(5 + λ). A last reading of 4 adds 1.9 to that sum."""
    page, folder = "own-lessons.md", tmp_path / "my-lesson"
    monkeypatch.chdir(tmp_path)
    run_typed(page, "new")
    shown = dict(zip(("model.py", "figure.py"), blocks(page, "python"), strict=True))
    shown["lesson.toml"] = "\n".join(blocks(page, "toml")[:2])
    assert shown == {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}

    model = shown["model.py"]
    for diff in blocks(page, "diff"):
        old, new = ("".join(re.findall(rf"^[ {sign}](.*\n)", diff, re.M)) for sign in "-+")
        assert old in model
        model = model.replace(old, new)
    (folder / "model.py").write_text(model, encoding="utf-8")
    name = add_lesson(folder)
    run_typed(page, "export")
    assert create(name).frame().numbers == pytest.approx(
        {"mean": 1, "plain": 2, "lam": 5, "noise": 0, "last": 2.1}
    )
    assert create(name, last=4).frame().numbers["plain"] == pytest.approx(2.38)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", text_of(page), flags=re.S)
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        path = PAGES[page].parent / (target or page)
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_reference_of_lessons_is_up_to_date():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written.splitlines() == reference.reference().splitlines(), "Run `make reference`."


def test_every_name_in_the_reference_has_a_meaning():
    tables = re.findall(r"^\| (\w+ \| .*Meaning.*) \|\n.*\n((?:\|.*\n)+)", reference.reference(), re.M)
    assert len(tables) >= 3 * len(NAMES)
    for headings, rows in tables:
        column = headings.split(" | ").index("Meaning")
        for row in rows.splitlines():
            assert row.split(" | ")[column].strip(" |"), f"Add a line to the lesson's about.toml for {row}"


def test_a_meaning_for_a_name_that_the_lesson_lacks_is_refused(tmp_path, monkeypatch):
    (tmp_path / "about.toml").write_text('layers.gone = "It was removed."')
    monkeypatch.setattr(reference, "folder", lambda name: tmp_path)
    with pytest.raises(InputError, match="'gone' is not one of squares"):
        reference.about("line")


def test_no_export_carries_the_manual_s_lines():
    packed = [Path(path).name for path, _ in sources("lsqlab.viz")]
    assert "lesson.toml" in packed and "about.toml" not in packed


def test_the_manual_has_every_name_of_the_kit():
    named = set(re.findall(r"`(\w+)[`(.]", text_of("kit.md")))
    assert {*kit.__all__, *drawing.__all__} - named == set()


def test_the_manual_has_every_key_of_a_lesson_s_file():
    section = text_of("kit.md").split("## `lesson.toml`")[1].split("\n## ")[0]
    named = set(re.findall(r"`\[*(\w+)", section))
    kinds = [kind for kind in vars(script).values() if is_dataclass(kind) and kind is not script.Step]
    assert len(kinds) > 5 and {key.name for kind in kinds for key in fields(kind)} - named == set()


def test_the_kit_s_arguments_are_as_the_manual_writes_them():
    calls = re.findall(r"`([\w.]+)\((.*?)\)`", " ".join(re.findall(r"^\|[^|]*", text_of("kit.md"), re.M)))
    assert len(calls) > 30
    for name, arguments in calls:
        real = inspect.signature(attrgetter(name)(kit)).parameters
        written = re.findall(r"(?:^|, )\*?(\w+)", arguments)
        if not any(each.kind == each.VAR_KEYWORD for each in real.values()):
            assert written == list(real)[: len(written)], name


@pytest.mark.parametrize(("command", "page"), [("serve", "serving.md"), ("export", "exporting.md")])
def test_every_option_is_on_its_command_s_page_or_on_that_for_data(command, page, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help", "--output"}
    assert options - set(re.findall(r"--[a-z-]+", text_of(page) + text_of("data.md"))) == set()
