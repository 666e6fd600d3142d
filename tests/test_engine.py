"""Where a live export's engine comes from, and what is said of it."""

import re

import pytest
from bokeh.util.paths import bokehjs_path

from lsqlab.viz.export import engine, fetch, licences


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """An empty cache, and a PATH with only the programs that a test writes."""
    monkeypatch.setattr(fetch, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))

    def program(name, line):
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o755)

    return program


@pytest.fixture
def own_pyodide(tmp_path):
    folder = tmp_path / "own"
    folder.mkdir()
    for name in fetch.PYODIDE_FILES:
        (folder / name).write_text('{"info": {"abi_version": "2026_0"}}')
    return folder


def test_a_download_with_other_bytes_is_refused_and_not_kept(machine, tmp_path):
    machine("npm", f"echo other > {fetch.ARCHIVE}")
    with pytest.raises(ValueError, match="checksum"):
        fetch.engine_files(None, print)
    assert not (tmp_path / fetch.ARCHIVE).exists()


@pytest.mark.parametrize("name", [fetch.WHEEL, fetch.WHEEL.replace(fetch.NUMPY, "1.0.0")])
def test_the_cache_takes_no_other_wheel(machine, monkeypatch, tmp_path, own_pyodide, name):
    (tmp_path / name).write_text("other")
    monkeypatch.setattr(fetch, "find_spec", lambda name: None)
    machine("pip", "exit 1")
    with pytest.raises(ValueError, match="could not be downloaded"):
        fetch.engine_files(own_pyodide, print)


def test_with_no_pip_it_does_not_blame_the_network(machine, monkeypatch, own_pyodide):
    monkeypatch.setattr(fetch, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match="pip, which is not installed"):
        fetch.engine_files(own_pyodide, print)


def test_every_library_inside_bokehjs_has_a_notice():
    script = (bokehjs_path() / "js/bokeh.js").read_text(encoding="utf-8")
    folders = set(re.findall(r"^/\* (?:@\w+/)?([\w-]+?)(?:-core)?/\S+ \*/ function _", script, re.M))
    own = {"client", "core", "document", "embed", "models", "protocol", "styles"}
    notices = licences.in_every_page().lower()
    assert len(folders - own) > 5
    assert {name for name in folders - own if name not in notices} == set()


@pytest.mark.slow
def test_the_engine_s_notices_say_what_it_holds_and_what_was_changed():
    notices = engine.build(None, None, print).notices
    for words in ("PYTHON SOFTWARE FOUNDATION LICENSE", "libffi", "bytecode", "left out", "python-dateutil"):
        assert words in notices
    assert "unchanged" not in notices
