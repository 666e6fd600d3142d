"""The recipes in docs/embedding.md, tried as written, and the traps of course sites."""

import re
import shutil
import subprocess
from itertools import count

import pytest
from playwright.sync_api import expect

from lsqlab.viz.export.document import snippet
from tests.browser.tab import Tab
from tests.servers import BIN, ROOT, static_files

HEAD = '<!DOCTYPE html><link rel="icon" href="data:,">'


def recipe(heading, language, page="embedding.md"):
    section = (ROOT / "docs" / page).read_text(encoding="utf-8").split(f"# {heading}\n")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.S)[1]


def framed(tab):
    return Tab(tab.page, tab.page.wait_for_selector("iframe", state="attached").content_frame())


@pytest.fixture
def course(tmp_path, export, tab):
    """Serves a page of this HTML with line.html beside it, and gives the frame."""
    pages = count()
    with static_files(tmp_path) as server:

        def show(html, *options):
            shutil.copy(export("line", *options), tmp_path / "line.html")
            name = f"page-{next(pages)}.html"  # a file rewritten within a second counts as not modified
            (tmp_path / name).write_text(HEAD + html, encoding="utf-8")
            tab.page.goto(server.url + name)
            return framed(tab)

        yield show


def test_plain_html_and_a_link_that_drives_the_frame(course, tab):
    inner = course(recipe("A whole page", "html")).settle()
    expect(inner["nav"]).to_be_hidden()
    assert tab.page.evaluate("document.activeElement.tagName") == "BODY"
    tab.page.get_by_role("link", name="three points").click()
    inner.reads(slope="0.3333")


@pytest.mark.parametrize("options", [(), ("--live",)], ids=["plain", "live"])
def test_a_small_sandboxed_frame_with_a_query(course, tab, options):
    html = '<iframe sandbox=allow-scripts src="line.html?embed=1#embed=1&x=y" width=700 height=500></iframe>'
    inner = course(html, *options).settle()
    inner.slide("lam", 0).reads(slope="0.6000")
    assert inner.scope.evaluate("[origin, document.documentElement.scrollHeight <= innerHeight]") == [
        "null",
        True,
    ]
    if options:
        assert not tab.page.workers
        inner.drag(inner['[data-plot="fit"] .handle:visible'].last, 0, 80)
        assert inner.engine().number("slope") < 0.5


@pytest.mark.parametrize("tab", [{"errors_expected": True}], indirect=True, ids=[""])
def test_canvas_s_file_page_gets_a_sentence_and_its_recipe_a_figure(course, export):
    """Canvas frames an uploaded file without scripts, so the recipe frames one from another origin."""
    blocked = course('<iframe sandbox=allow-same-origin src="line.html" width=700 height=500></iframe>')
    expect(blocked.scope.get_by_text("needs scripts")).to_be_visible()
    with static_files(export("line").parent) as elsewhere:
        pasted = snippet("page.html", "Ridge").replace('src="', f'src="{elsewhere.url}')
        course(pasted).settle().slide("lam", 0).reads(slope="0.6000")


@pytest.mark.slow
def test_a_frame_that_starts_hidden_and_is_scaled(course, tab):
    style = "display: none; transform: scale(0.6); transform-origin: 0 0; border: 0"
    inner = course(
        f'<iframe src="line.html#embed=1" width="1000" height="600" style="{style}"></iframe>', "--live"
    )
    inner.scope.wait_for_selector(".screen", state="attached", timeout=90_000)
    tab["iframe"].evaluate("(frame) => (frame.style.display = 'block')")
    handle = inner.settle()['[data-plot="fit"] .handle:visible'].last
    expect(handle).to_be_visible()
    assert inner["canvas"].first.evaluate("(canvas) => canvas.clientWidth") > 350
    before = inner.settle().pixels()["fit/points"]
    x, y = (
        0.6 * value
        for value in handle.evaluate(
            "e => { const b = e.getBoundingClientRect(); return [b.x + b.width / 2, b.y + b.height / 2] }"
        )
    )
    tab.page.mouse.move(8 + x, 8 + y)
    tab.page.mouse.down()
    tab.page.mouse.move(8 + x - 30, 8 + y + 60, steps=3)
    tab.page.mouse.up()
    after = inner.engine().pixels()["fit/points"]
    assert [after[k][-1] - before[k][-1] for k in (0, 1)] == pytest.approx([-50, 100], abs=2)


def test_one_plot_and_one_slider_in_the_smallest_frame(course):
    html = '<iframe src="line.html#embed=1&plots=fit&controls=lam" width=320 height=280></iframe>'
    inner = course(html).settle()
    expect(inner["[data-plot]:visible"]).to_have_count(1)
    expect(inner["[data-control]:visible"]).to_have_count(1)
    assert inner.scope.evaluate("document.documentElement.scrollHeight") <= 280


@pytest.mark.slow
def test_a_refused_socket_shows_a_message(new_tab, served):
    tab = new_tab(errors_expected=True)
    tab.page.goto(served + "static/js/bokeh-api.min.js")
    tab.page.set_content(f'<iframe sandbox="allow-scripts" src="{served}" width="700" height="500"></iframe>')
    expect(framed(tab).scope.get_by_text("has not started")).to_be_visible(timeout=20_000)


def test_mkdocs(tmp_path, export, tab):
    (tmp_path / "docs").mkdir()
    shutil.copy(export("line"), tmp_path / "docs/line.html")
    (tmp_path / "docs/ridge.md").write_text("# Ridge\n\n" + recipe("MkDocs", "html"), encoding="utf-8")
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: Course\nsite_dir: www/course\ntheme: {name: mkdocs, highlightjs: false}"
    )
    subprocess.run([BIN / "mkdocs", "build", "--quiet"], cwd=tmp_path, check=True, capture_output=True)
    with static_files(tmp_path / "www") as server:
        tab.page.goto(f"{server.url}course/ridge/")
        framed(tab).settle().slide("lam", 0).reads(slope="0.6000")


def test_reveal_js(course, tab, tmp_path, npm_package):
    shutil.copytree(npm_package("reveal.js@6") / "dist", tmp_path / "dist")
    slides = f"<section>Title</section>{recipe('reveal.js', 'html')}<section>The end</section>"
    inner = course(
        '<link rel="stylesheet" href="dist/reveal.css">'
        f'<div class="reveal"><div class="slides">{slides}</div></div>'
        '<script src="dist/reveal.js"></script><script>Reveal.initialize()</script>'
    )
    tab.page.wait_for_function("Reveal.isReady()")
    tab.page.keyboard.press("PageDown")
    inner.reads(slope="0.3000")
    assert inner.settle()["canvas"].first.evaluate("(canvas) => canvas.clientWidth") > 350
    tab.page.keyboard.press("PageDown")
    assert tab.page.evaluate("Reveal.getIndices().h") == 2
