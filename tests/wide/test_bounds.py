"""The oldest libraries that pyproject.toml admits, and fresh installs as users make them."""

import sys

import pytest

from lsqlab.viz.lessons import NAMES
from tests.servers import BIN, ROOT, running
from tests.test_install import copy_of_the_project, git_address, run, served_lessons

APP = """
import panel as pn
from lsqlab.viz import view
pn.Column("See **www.example.org**", view("line", data={"a": [1, 2, 3], "b": [2, 4, 6]}, lam=0)).servable()
"""


@pytest.mark.parametrize("route", ["lowest bounds", "git with pip"])
def test_a_fresh_environment(tmp_path, tab, route):
    project, programs = copy_of_the_project(tmp_path), tmp_path / "env/bin"
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    if route == "lowest bounds":
        run(
            BIN / "uv",
            "pip",
            "install",
            "--python",
            programs / "python",
            "--resolution",
            "lowest-direct",
            "-r",
            "pyproject.toml",
            ".",
            cwd=project,
        )
    else:
        run(programs / "pip", "install", git_address(project), cwd=tmp_path)
    command = programs / "lsqlab"
    assert len(served_lessons(command, tmp_path, NAMES)) == len(NAMES)
    (tmp_path / "dated.csv").write_text("day,y\n5 Jan 2026,1\n6 Jan 2026,3\n7 Jan 2026,5\n")
    assert "day" in run(command, "fit", "dated.csv", cwd=tmp_path)

    run(command, "export", "line", "--live", "-o", "line.html", cwd=tmp_path)
    tab.open((tmp_path / "line.html").as_uri(), "lesson=line").engine().type("lam", "3.5").reads(
        slope="0.5000"
    )

    (tmp_path / "app.py").write_text(APP)
    options = ["--address", "127.0.0.1", "--port", "PORT"]
    with running(programs / "panel", "serve", "app.py", *options, cwd=tmp_path) as server:
        tab.page.goto(f"{server.url}app")
        tab.reads(slope="2.0000")
        assert tab["strong"].first.inner_text() == "www.example.org"


def test_every_library_has_a_wheel_for_python_3_15():
    options = ["--python-version", "3.15", "--only-binary", ":all:"]
    assert "numpy==" in run(BIN / "uv", "pip", "compile", *options, "pyproject.toml", cwd=ROOT)
