"""Under `panel serve`, and inside other people's Panel apps."""

from playwright.sync_api import expect

from tests.servers import BIN, running


def panel_serve(script):
    return running(BIN / "panel", "serve", script, "--address", "127.0.0.1", "--port", "PORT")


def test_panel_serve(tab):
    with panel_serve("viz/app.py") as server:
        tab.open(f"{server.url}app", "lesson=line&preset=three-points&lam=1").reads(slope="0.3333")
        tab.slide("lam", 0).reads(slope="0.5000")


def test_views_follow_python_and_linked_widgets(tab):
    with panel_serve("tests/browser/panel_app.py") as server:
        tab.page.goto(f"{server.url}panel_app")
        slopes, handle = tab['[data-readout="slope"]'], tab[".noUi-handle"]
        expect(slopes).to_have_text(["0.3333", "0.6000"], timeout=30_000)
        tab.button("Assign").click()
        expect(slopes).to_have_text(["0.0833", "0.6000"])
        expect(handle).to_have_attribute("aria-valuenow", "10.0")
        handle.press("ArrowLeft")
        expect(slopes).to_have_text(["0.0909", "0.6000"])
        tab['[data-box="lam"]'].first.fill("2")
        tab.page.keyboard.press("Enter")
        expect(handle).to_have_attribute("aria-valuenow", "2.0")
        expect(slopes).to_have_text(["0.2500", "0.6000"])
        tab.button("Switch").click()
        expect(tab['[data-control="preset"]'].first).to_have_value("outlier")
        expect(tab['[data-control="weight"]'].first).to_be_visible()
        tab.page.wait_for_timeout(500)
        expect(handle).to_have_attribute("aria-valuenow", "5.0")
        expect(tab['[data-box="lam"]'].first).to_have_value("5")
        assert "#" not in tab.page.url
