"""The page paints the same pixels with assets/plot/tuning.js off, as it is on a Bokeh that is new to it."""

import io
import re

import numpy as np
from PIL import Image

IS_TUNED = "() => [...Bokeh.index.all_views()].some((view) => view.muted_glyph && !view.muted_glyph.parent)"


def untuned(tab):
    def without_tuning(route):
        script, changes = re.subn(r"TESTED = \[.+?\]", "TESTED = []", route.fetch().text())
        assert changes == 1
        route.fulfill(body=script, content_type="text/javascript; charset=utf-8")

    tab.page.route("**/lsqlab.js", without_tuning)
    return tab


def painted(tab):
    """Bokeh's canvases as they are on screen, with our own labels and handles out of the way."""
    tab.page.evaluate("() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 50))")
    picture = tab[".screen:visible .stage"].screenshot(
        style=".stage * { visibility: hidden } .stage .canvas, .stage .canvas * { visibility: visible }"
    )
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), dtype=int)


def differing(one, other):
    return int((abs(one - other).max(axis=2) > 40).sum())


def pictures(tab, url):
    """Between them, these have every kind of mark."""
    yield "the opening", painted(tab.open(url, "lesson=line"))
    for stop in range(1, 5):
        tab['[data-control="lam"]'].fill(str(stop))
    yield "a sweep", painted(tab.type("lam", "0.123"))  # no stop, so both tabs have Python's own frame
    tab['[data-layer="squares"]'].dispatch_event("click")
    yield "a mark that is built late", painted(tab.settle())
    yield "tiles", painted(tab.open(url, "lesson=low-rank"))
    yield "a field", painted(tab.open(url, "lesson=marquardt"))
    yield "images", painted(tab.open(url, "lesson=filters&preset=picture"))


def test_the_same_pixels_are_painted_with_tuning_off(new_tab, served):
    tabs = new_tab(), untuned(new_tab())
    on, off = (dict(pictures(tab, served)) for tab in tabs)
    assert not tabs[1].page.evaluate(IS_TUNED)
    before = None
    for name, picture in off.items():
        assert differing(picture, picture[0, 0]) > 2000, f"{name} is blank"
        assert before is None or before.shape != picture.shape or differing(picture, before) > 150, (
            f"{name} is stale"
        )
        assert differing(picture, on[name]) < 150, name  # an axis lies over the marks, not under
        before = picture
