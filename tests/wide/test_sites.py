"""The manual's recipes for Quarto, Jupyter Book and nginx, tried as written."""

import json
import os
import shutil
import sys

from tests.browser.test_embedding import framed, recipe
from tests.servers import BIN, ROOT, free_port, lsqlab_serve, running, static_files
from tests.test_install import run

CONDA = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")


def works_in_its_frame(tab, url):
    tab.page.route(
        lambda address: not address.startswith(("http://localhost", "data:")), lambda route: route.abort()
    )
    tab.page.goto(url)
    inner = framed(tab)
    tab["iframe"].first.scroll_into_view_if_needed()
    inner.settle().slide("lam", 0).reads(slope="0.6000")
    assert tab["iframe"].first.bounding_box()["width"] > 500


def test_quarto(tmp_path, export, tab):
    shutil.copy(ROOT / "examples/ridge.qmd", tmp_path)
    shutil.copy(export("line"), tmp_path / "line.html")
    run(
        CONDA,
        "run",
        "--prefix",
        ROOT / ".wide",
        "quarto",
        "render",
        "ridge.qmd",
        "--output-dir",
        "out",
        cwd=tmp_path,
    )
    with static_files(tmp_path / "out") as server:
        tab.page.route("**/favicon.ico", lambda route: route.fulfill())
        works_in_its_frame(tab, f"{server.url}ridge.html")
        tab.page.get_by_role("link", name="three points").click()
        framed(tab).reads(slope="0.3333")


def test_jupyter_book_1(tmp_path, export, new_tab):
    """It has the same command as its successor, so it gets an environment of its own."""
    run(BIN / "uv", "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(BIN / "uv", "pip", "install", "--python", "env/bin/python", "jupyter-book>=1,<2", cwd=tmp_path)
    book = tmp_path / "book"
    (book / "_static").mkdir(parents=True)
    shutil.copy(export("line"), book / "_static/line.html")
    (book / "_toc.yml").write_text("format: jb-book\nroot: index\n")
    (book / "_config.yml").write_text("title: Course\n")
    (book / "index.md").write_text("# Ridge\n\n" + recipe("Jupyter Book", "html"), encoding="utf-8")
    run(tmp_path / "env/bin/jupyter-book", "build", "book", cwd=tmp_path)
    with static_files(book / "_build/html") as server:
        works_in_its_frame(new_tab(errors_expected=True), server.url)


def test_jupyter_book_2(tmp_path):
    """Its theme is a download, so an empty one stands in and only the page's content is built."""
    (tmp_path / "theme").mkdir()
    (tmp_path / "theme/template.yml").write_text("jtex: v1\ntitle: Empty\nfiles: []\n")
    (tmp_path / "myst.yml").write_text("version: 1\nproject: {title: Course}\nsite: {template: ./theme}\n")
    (tmp_path / "index.md").write_text("# Ridge\n\n" + recipe("Jupyter Book", "md"), encoding="utf-8")
    run(BIN / "jupyter-book", "build", "--site", "--ci", cwd=tmp_path)
    page = json.loads((tmp_path / "_build/site/content/index.json").read_text())
    (frame,) = page["mdast"]["children"][0]["children"]
    assert (frame["type"], frame["width"]) == ("iframe", "100%")
    assert frame["src"].endswith("#embed=1&plots=fit&controls=lam")


def test_behind_nginx_on_a_site_that_sets_cookies(tmp_path, tab):
    port, nginx = free_port(), shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    command = recipe("Serve behind nginx", "sh", "serving.md").replace(
        "course.example.edu", f"localhost:{port}"
    )
    with lsqlab_serve(*command.split()[3:]) as server:
        location = recipe("Serve behind nginx", "nginx", "serving.md").replace("5006", str(server.port))
        folders = " ".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "fastcgi", "uwsgi", "scgi", "proxy")
        )
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}\n"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        with running(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", port=port) as proxy:
            tab.page.context.add_cookies(
                [
                    {"name": name, "value": os.urandom(1500).hex(), "url": proxy.url, "httpOnly": True}
                    for name in "ab"
                ]
            )
            tab.open(f"{proxy.url}lsqlab", "lesson=line")
            tab.page.wait_for_selector("[data-socket=open]", state="attached")
            tab.slide("lam", 0).reads(slope="0.6000")
            assert len(tab["#lsqlab-socket"].text_content()) < 1500
