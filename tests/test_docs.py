"""The manual's examples run, and what it lists is so. tests/browser tries the embedding recipes."""

import re
import shlex
import shutil
import sys
import urllib.request

import pytest

from lsqlab.viz import kit
from lsqlab.viz.course.describe import describe
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES
from tests.servers import ROOT, lsqlab, lsqlab_serve
from tests.test_install import run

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
    [pytest.param(each, marks=[pytest.mark.slow] * (each[0] == "export")) for each in commands()],
    ids=" ".join,
)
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


@pytest.mark.parametrize("name", NAMES)
def test_the_gallery_lists_each_lesson_s_names(name):
    lesson, gallery = describe(name), PAGES["lessons.md"].read_text(encoding="utf-8")
    listed = set(re.findall(r"`([\w-]+)`", gallery.split(f"### `{name}`")[1].split("\n#")[0]))
    views = lesson["views"] if len(lesson["views"]) > 1 else ()
    readouts = [row["name"] for row in lesson["readouts"]]
    assert listed == {*views, *readouts}.union(
        *(lesson[key] for key in ("presets", "controls", "plots", "layers"))
    )


def test_the_manual_lists_the_kit_s_public_names():
    table = PAGES["own-lessons.md"].read_text(encoding="utf-8").split("| For |")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", table, re.M)))) == set(kit.__all__)
