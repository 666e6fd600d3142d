"""The package as users get it, outside the checkout."""

import asyncio
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import pytest

from lsqlab.viz.lessons import NAMES
from tests.servers import ROOT, running
from tests.visitor import Visitor


def run(*command, cwd):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_the_project(folder):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "node_modules")
    return shutil.copytree(ROOT, folder / "project", ignore=ignored)


def git_address(project):
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-mall"],
    ):
        run("git", *arguments, cwd=project)
    return f"git+{project.as_uri()}"


def installed(source, folder):
    """A new environment with its own lsqlab, which borrows the other libraries from this one."""
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    python = folder / "env/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source, cwd=folder)
    packages = next((folder / "env/lib").glob("*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert not (packages / "core").exists() and not (packages / "viz").exists()
    assert str(packages) in run(python, "-c", "import lsqlab.viz as v; print(v.__file__)", cwd=folder)
    return folder / "env/bin/lsqlab"


def served_lessons(command, folder, names, *options):
    async def visit(port):
        visitor = await Visitor.arrive(port)
        for name in names:
            assert (await visitor.ask({"op": "describe", "lesson": name}))["plots"]
        return [(await visitor.ask({"op": "frame", "lesson": name}))["frame"]["readouts"] for name in names]

    serve = (command, "serve", "--no-open", "--port", "PORT", *options)
    # Playwright may hold this thread's event loop.
    with running(*serve, cwd=folder) as server, ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, visit(server.port)).result()


@pytest.mark.parametrize("route", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_serves_and_exports(tmp_path, route):
    project = copy_of_the_project(tmp_path)
    if route == "wheel":
        run(sys.executable, "-m", "build", cwd=project)
        source = next(project.glob("dist/*.whl"))
    else:
        source = git_address(project)
    command = installed(source, tmp_path)
    run(command, "new", "mine", cwd=tmp_path)
    names, own = [*NAMES, "mine"], ["--lesson-dir", "mine"]
    readouts = dict(zip(names, served_lessons(command, tmp_path, names, *own), strict=True))
    assert (readouts["line"]["slope"], readouts["mine"]["mean"]) == ("0.3000", "1.0000")
    run(command, "export", "marquardt", "mine", *own, "-o", "page.html", cwd=tmp_path)
    assert "image/webp" in (tmp_path / "page.html").read_text(encoding="utf-8")
