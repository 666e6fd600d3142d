import os
import shutil
import subprocess
import tarfile
import zlib
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.tab import Tab
from tests.servers import lsqlab, lsqlab_serve


def need(program):
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return found or pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_tab(browser):
    """Opens tabs, and fails the test if one logs an error or calls another host."""
    contexts, faults = [], []

    def make(width=1280, height=720, errors_expected=False, **options):
        options = {"reduced_motion": "reduce"} | options  # or each jump would be waited for
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        for script in ("inspect.js", "legibility.js"):
            contexts[-1].add_init_script(path=Path(__file__).with_name(script))
        page = contexts[-1].new_page()

        def check(request):
            address = urlsplit(request.url)
            if address.scheme not in ("data", "blob", "file") and address.hostname != "localhost":
                faults.append(f"request to {request.url}")

        contexts[-1].on("request", check)
        if not errors_expected:
            page.on("console", lambda message: message.type == "error" and faults.append(message.text[:500]))
            page.on("pageerror", lambda error: faults.append(error.message))
        return Tab(page)

    yield make
    seen = list(faults)
    for context in contexts:
        context.close()
    assert not seen


@pytest.fixture
def tab(new_tab, request):
    return new_tab(**getattr(request, "param", {}))


@pytest.fixture(scope="session")
def served():
    with lsqlab_serve() as server:
        yield server.url
        assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    """Runs `lsqlab export` once for each set of arguments, whichever worker asks, and gives the path."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def run(*arguments, name="page.html"):
        if "--live" in arguments:
            need("npm")
        folder = shared / f"export-{zlib.crc32(repr((arguments, name)).encode())}"
        with FileLock(folder.with_suffix(".lock")):
            if not (folder / name).exists():
                done = lsqlab("export", *arguments, "-o", f"{folder}/{name}")
                assert done.returncode == 0, done.stderr
        return folder / name

    return run


@pytest.fixture(scope="session")
def npm_package(tmp_path_factory):
    def fetch(name):
        folder = tmp_path_factory.mktemp("npm")
        subprocess.run([need("npm"), "pack", name], cwd=folder, check=True, capture_output=True)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        return folder / "package"

    return fetch
