"""`lsqlab export` as a command. tests/browser opens what it writes."""

import gzip
import html
import json
import os
import re
import shutil
from base64 import b64decode
from pathlib import Path

import pytest

from lsqlab.viz.export import fetch
from lsqlab.viz.files import write
from lsqlab.viz.lessons.kit.script import script
from tests.servers import lsqlab


def unpacked(path):
    parts = re.findall(r'data-part="([^"]+)">([^<]*)<', path.read_text(encoding="utf-8"))
    return {name: gzip.decompress(b64decode(text)) for name, text in parts}


def header(part):
    return json.loads(part[4 : 4 + int.from_bytes(part[:4], "little")])


def test_it_needs_no_other_program_and_reports_what_it_did(tmp_path):
    done = lsqlab("export", "line", "-o", tmp_path / "my line.html", env=os.environ | {"PATH": ""})
    assert re.search(r"\[(\d+)/\1\] line", done.stderr)
    assert "MB" in done.stdout and '<iframe src="my%20line.html#embed=1"' in done.stdout
    assert (tmp_path / "my line.html").stat().st_size < 1e6
    page = (tmp_path / "my line.html").read_text(encoding="utf-8")
    assert "Bokeh Contributors" in page and "STIX Fonts Project" in page and "SIL OPEN FONT LICENSE" in page
    assert [path.name for path in tmp_path.iterdir()] == ["my line.html"]


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["lime"], "no lesson"),
        (["line", "--set", "lam=-1"], "lam) must be"),
        (["line", "--set", "lam"], "NAME=VALUE"),
        (["line", "--set", "colour=red"], "no control"),
        (["line", "--set", "controls=lam,penalise_intercept"], "penalise_intercept needs --live"),
        (["line", "--data", "absent.csv"], "absent.csv"),
        (["line", "--pyodide", "."], "--live"),
        (["line", "--live", "--pyodide", "."], "not a copy of Pyodide"),
    ],
)
def test_a_failure_gets_a_sentence_and_keeps_the_old_file(tmp_path, arguments, sentence):
    target = tmp_path / "old.html"
    target.write_text("old")
    done = lsqlab("export", *arguments, "-o", target, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), target.read_text()) == (1, 1, "old")
    assert sentence in done.stderr


@pytest.mark.slow
def test_tables_are_kept_for_the_next_export_but_never_a_user_s_data(tmp_path, csv_file):
    data, cache = csv_file(a=[1, 2, 4], b=[2, 3, 3]), tmp_path / "cache"
    for name in (f"tables-{'0' * 32}", "tables-of-my-own"):
        (cache / name).mkdir(parents=True)

    def export():
        own_cache = os.environ | {"LSQLAB_CACHE": str(cache)}
        lsqlab(
            "export", "negative-ridge", "--data", data, "-o", tmp_path / "a.html", env=own_cache, check=True
        )
        return (tmp_path / "a.html").read_bytes()

    first = export()
    (cache / "tables-of-my-own").rmdir()
    (folder,) = cache.glob("tables-*")
    damaged, kept = folder.iterdir()
    assert {json.loads(path.read_text().splitlines()[1])[0]["preset"] for path in (damaged, kept)} == {
        "noisy-line",
        "four-points",
    }
    text = damaged.read_text()  # one letter of the packed table changes, which leaves it good JSON
    damaged.write_text(text[:-99] + "AB"[text[-99] == "A"] + text[-98:])
    written = kept.stat().st_mtime_ns
    assert export() == first and kept.stat().st_mtime_ns == written


@pytest.mark.slow
def test_the_parts_come_in_the_order_that_the_page_needs_them(tmp_path):
    path = tmp_path / "a.html"
    lsqlab("export", "basics", "arm", "-o", path, check=True)
    opening = ["program", "settings", "contents/index", "describe/basics", "article/basics", "table/basics/0"]
    assert list(unpacked(path))[:6] == opening
    lecture = tmp_path / "week.toml"
    second = list(script("arm").presets)[1]
    lecture.write_text(f'format = 1\n[[steps]]\nlesson = "arm"\npreset = "{second}"\n')
    lsqlab("export", "basics", "arm", "--lecture", lecture, "-o", path, check=True)
    parts = unpacked(path)
    assert list(parts)[2:6] == ["lecture/lecture.files", "describe/arm", "article/arm", "table/arm/0"]
    assert header(parts["describe/arm"])["tables"][0]["preset"] == second


def test_a_file_that_is_not_a_page_is_never_overwritten(csv_file):
    path = csv_file(a=[1, 2, 4], b=[2, 3, 3])
    assert ".html" in lsqlab("export", "line", "--data", path, "-o", path).stderr
    assert path.read_text().startswith("a,b")


def test_a_console_without_greek_is_no_obstacle(tmp_path):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = lsqlab("export", "choose", "-o", tmp_path / "a.html", env=environment, encoding="cp1252")
    assert done.returncode == 0 and "λ comes from the noise" in html.unescape(done.stdout)


@pytest.mark.slow
def test_data_that_no_lesson_takes_are_left_out_with_a_word(tmp_path, csv_file):
    done = lsqlab("export", "marquardt", "--data", csv_file(a=[1, 2], b=[3, 5]), "-o", tmp_path / "a.html")
    assert "marquardt takes no data" in done.stderr
    assert header(unpacked(tmp_path / "a.html")["settings"])["data"] is None


def test_a_file_is_made_in_the_folder_whose_rights_it_should_have(tmp_path, monkeypatch):
    moves, replace = [], Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda path, target: moves.append(path.parent) or replace(path, target)
    )
    write({"a.html": "new"}, tmp_path)
    assert moves == [tmp_path]


def test_a_failed_write_replaces_nothing(tmp_path):
    (tmp_path / "index.html").write_text("old")
    with pytest.raises(UnicodeError):
        write({"index.html": "new", "line.html": "\ud800"}, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("npm", "sentence"), [(None, "not installed"), ("exit 1", "Check the network")])
def test_with_no_npm_or_no_network_it_says_what_to_do(tmp_path, npm, sentence):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    empty = {"PATH": str(tmp_path), "LSQLAB_CACHE": str(tmp_path)}
    done = lsqlab("export", "line", "--live", "-o", tmp_path / "a.html", env=os.environ | empty)
    assert sentence in done.stderr and "--pyodide" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
@pytest.mark.slow
def test_an_own_copy_of_pyodide_needs_no_npm_and_only_chosen_columns_are_carried(tmp_path, csv_file):
    fetch.engine_files(None, print)
    data = csv_file(dose=[1, 2, 4], salary=[51000, 62000, 73000], effect=[2, 3, 3])
    target, empty = tmp_path / "a.html", {"PATH": "", "LSQLAB_CACHE": str(tmp_path)}
    options = ["--live", "--pyodide", fetch.cache_folder(), "--data", data, "--x", "dose"]
    done = lsqlab("export", "line", *options, "-o", target, env=os.environ | empty)
    assert done.returncode == 0, done.stderr
    parts = unpacked(target)
    assert header(parts["settings"])["data"]["names"] == ["dose", "effect"]
    for secret in (b"salary", "salary".encode("utf-32-le"), str(tmp_path).encode()):
        assert not any(secret in part for part in parts.values())
    for notice in ("Mozilla Public License", "NumPy Developers", "=== param", "=== openpyxl"):
        assert notice in target.read_text(encoding="utf-8")
