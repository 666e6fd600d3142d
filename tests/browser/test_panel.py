"""Under `panel serve`, and inside other people's Panel apps."""

import pytest
from playwright.sync_api import expect

from tests.servers import BIN, lsqlab, lsqlab_serve, running


def panel_serve(script):
    return running(BIN / "panel", "serve", script, "--address", "127.0.0.1", "--port", "PORT")


@pytest.mark.slow
def test_panel_serve(tab):
    with panel_serve("viz/app.py") as server:
        tab.open(f"{server.url}app", "lesson=line&preset=three-points&lam=1").reads(slope="0.3333")
        tab.slide("lam", 0).reads(slope="0.5000")


@pytest.mark.slow
def test_views_follow_python_and_linked_widgets(tab):
    with panel_serve("tests/browser/panel_app.py") as server:
        tab.page.emulate_media(color_scheme="dark")
        tab.page.goto(f"{server.url}panel_app")
        slopes, handle = tab['[data-readout="slope"]'], tab[".noUi-handle"].first
        expect(slopes).to_have_text(["0.3333", "0.6000", "0.3333"], timeout=30_000)
        tab.button("Assign").click()
        expect(slopes).to_have_text(["0.0833", "0.6000", "0.3333"])
        expect(handle).to_have_attribute("aria-valuenow", "10.0")
        handle.press("ArrowLeft")
        expect(slopes).to_have_text(["0.0909", "0.6000", "0.3333"])
        tab['[data-box="lam"]'].first.fill("2")
        tab.page.keyboard.press("Enter")
        expect(handle).to_have_attribute("aria-valuenow", "2.0")
        expect(slopes).to_have_text(["0.2500", "0.6000", "0.3333"])
        tab.button("Switch").click()
        expect(tab['[data-control="preset"]'].first).to_have_value("outlier")
        expect(tab['[data-control="weight"]'].first).to_be_visible()
        tab.page.wait_for_timeout(500)
        expect(handle).to_have_attribute("aria-valuenow", "5.0")
        expect(tab['[data-box="lam"]'].first).to_have_value("5")
        assert "#" not in tab.page.url
        lead = tab[".caption"].first.inner_text()
        tab.button("Step 2").first.click()
        expect(tab['[data-control="preset"]'].first).to_have_value("six-points")
        tab.page.wait_for_timeout(300)
        tab.button("Switch").click()
        expect(tab[".caption"].first).to_have_text(lead)
        expect(tab['.lsqlab[data-theme="light"]']).to_have_count(3)

        tab.page.goto(f"{server.url}panel_app?theme=dark")
        expect(tab['.lsqlab[data-theme="dark"] .painted']).to_have_count(3, timeout=30_000)
        small = tab[".lsqlab"].last
        assert (small.bounding_box()["width"], small.bounding_box()["height"]) == (320, 280)
        expect(small.locator("[data-plot]:visible")).to_have_count(1)
        tab[".log .noUi-handle"].press("Home")
        expect(tab["p strong"]).to_have_text("0.500")


def test_the_first_frame_and_its_slider_do_not_wait_for_panel(tab, served):
    held = []
    tab.page.route("**/panel.min.js", lambda route: held.append(route))
    tab.open(served, "lesson=line").slide("lam", 0).reads(slope="0.6000")
    while not held:
        tab.page.wait_for_timeout(100)
    expect(tab["[data-socket]"]).to_have_count(0)
    held[0].continue_()
    tab.page.wait_for_selector("[data-socket=open]", state="attached")
    tab.page.route("**/ask", lambda route: route.abort())
    tab.type("lam", "17.5").reads(slope="0.3000")


@pytest.mark.slow
def test_a_saved_lecture_changes_the_open_page(tab, tmp_path):
    path = tmp_path / "week.toml"
    step = 'format = 1\n[[steps]]\nlesson = "{}"\ncaption = "{}"\n'
    path.write_text(step.format("line", "First words"))
    with lsqlab_serve("--lecture", path) as server:
        tab.open(server.url, "slide=1")
        path.write_text(step.format("line", "Second words"))  # while the socket is still opening
        expect(tab["p.caption"]).to_have_text("Second words", timeout=30_000)
        path.write_text(step.format("lien", "Third words"))
        tab.says("step 1")
        expect(tab["p.caption"]).to_have_text("Second words", timeout=30_000)
        path.write_text(step.format("line", "Fourth words"))
        expect(tab["p.caption"]).to_have_text("Fourth words", timeout=30_000)
        expect(tab[".notice"]).not_to_contain_text("step 1")
        tab.page.close()


@pytest.mark.slow
def test_a_saved_lesson_changes_the_open_page(tab, tmp_path):
    """Five readings with the sum s give the mean s/(5 + λ)."""
    folder = tmp_path / "mine"
    lsqlab("new", folder, check=True)

    def edit(file, old, new):
        (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), "utf-8")

    (folder / "helper.py").write_text("MORE = 0")
    edit("model.py", "READINGS = np", "from . import helper\nREADINGS = helper.MORE + np")
    with lsqlab_serve("--lesson-dir", folder) as server:
        tab.open(server.url, "lesson=mine&lam=15").reads(mean="0.5000")
        edit("helper.py", "0", "2")
        edit("lesson.toml", "Ridge pulls even a mean", "A new headline")
        tab.reads(mean="1.0000")
        expect(tab.page.get_by_text("A new headline").first).to_be_attached()
        edit("helper.py", "2", 'float(open(__file__.replace("helper.py", "more.txt")).read())')
        tab.says("mine/helper.py, line 1: FileNotFoundError")
        (folder / "more.txt").write_text("4")
        tab.reads(mean="1.5000")
        (folder / "more.txt").write_text("6")
        tab.reads(mean="2.0000")
        tab.page.close()
