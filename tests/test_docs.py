"""The manual's examples run, and what it lists is so. tests/browser tries the embedding recipes."""

import re
import shlex
import shutil
import sys
import urllib.request
from pathlib import Path

import pytest

from lsqlab.core.errors import InputError
from lsqlab.viz import kit
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.sources import sources
from tests.servers import ROOT, lsqlab, lsqlab_serve
from tests.test_install import run
from tools import reference

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text(encoding="utf-8"), re.S)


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


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", PAGES[page].read_text(encoding="utf-8"), flags=re.S)
    for target, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", text):
        path = PAGES[page].parent / target
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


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


def test_the_manual_lists_the_kit_s_public_names():
    table = PAGES["own-lessons.md"].read_text(encoding="utf-8").split("| For |")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", table, re.M)))) == set(kit.__all__)
