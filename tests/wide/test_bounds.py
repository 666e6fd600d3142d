"""The oldest and the newest libraries that pyproject.toml admits, in fresh installs as users make them."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lsqlab.viz.lessons import NAMES
from tests.browser.test_tuning import differing, pictures
from tests.servers import BIN, ROOT, running
from tests.test_install import copy_of_the_project, git_address, run, served_lessons
from tests.test_serve import visit_with_credentials

APP = """
import panel as pn
from lsqlab.viz import LogSlider, view
lam = LogSlider(label="Strength", value=0)
figure = view("line", data={"a": [1, 2, 3], "b": [2, 4, 6]}, lam=lam)
pn.Column("See **www.example.org**", figure, lam).servable()
"""


@pytest.mark.parametrize("route", ["lowest bounds", "git with pip"])
def test_a_fresh_environment(tmp_path, tab, new_tab, served, route):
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
    if route == "lowest bounds":
        versions = "import panel, bokeh; print(panel.__version__, bokeh.__version__)"
        assert run(programs / "python", "-c", versions, cwd=tmp_path).split() == ["1.8.0", "3.7.0"]
    with running(command, "serve", "--no-open", "--port", "PORT", cwd=tmp_path) as server:
        for (name, theirs), (_, ours) in zip(
            pictures(tab, server.url), pictures(new_tab(), served), strict=True
        ):
            assert differing(theirs, ours) < 150, name
        tab.page.goto("about:blank")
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
        tab.page.get_by_text("Strength").wait_for()
        tab.page.goto("about:blank")
    with (
        running(programs / "panel", "serve", project / "viz/app.py", *options, cwd=tmp_path) as server,
        ThreadPoolExecutor() as thread,  # Playwright has this thread's event loop
    ):
        thread.submit(asyncio.run, visit_with_credentials(server.port, "/app")).result()


def test_every_library_has_a_wheel_for_python_3_15():
    options = ["--python-version", "3.15", "--only-binary", ":all:"]
    assert "numpy==" in run(BIN / "uv", "pip", "compile", *options, "pyproject.toml", cwd=ROOT)
