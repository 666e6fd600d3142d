"""Playing a lecture, and presenter mode."""

import pytest
from playwright.sync_api import expect

from tests.servers import lsqlab_serve


@pytest.fixture(params=["served", "file", "site"])
def lecture_url(request, export, stored_lecture):
    if request.param == "served":
        with lsqlab_serve("--lecture", stored_lecture) as server:
            yield server.url
    elif request.param == "file":
        yield export("line", "--lecture", stored_lecture).as_uri()
    else:
        yield (export("line", "tls", "--lecture", stored_lecture, name="site/") / "line.html").as_uri()


@pytest.mark.slow
def test_a_clicker_plays_the_lecture(tab, lecture_url):
    tab.open(lecture_url).reads(slope="0.2500")
    expect(tab[".caption"]).to_have_text(
        "<script>window.hacked = 1</script> slope 0.2500, in blue, {unknown}"
    )
    size = "(caption) => parseFloat(getComputedStyle(caption).fontSize)"
    before = tab[".caption"].evaluate(size)
    tab.button("Present").click()
    assert tab[".caption"].evaluate(size) > 1.2 * before
    expect(tab["nav"]).to_be_hidden()
    tab['[data-control="lam"]'].click()
    tab.page.keyboard.press("ArrowRight")
    expect(tab.settle("valley")['[data-box="lam"]']).to_have_value("0.011")
    expect(tab['[data-plot="penalty"]']).to_be_visible()
    tab.page.keyboard.press("PageDown")
    tab.reads(slope="0.2000")
    tab.settle("line").page.keyboard.press("PageUp")
    expect(tab[".caption"]).to_have_text("=1+1")
    tab.settle("valley").page.keyboard.press("Escape")
    expect(tab["nav"]).to_be_visible()
    assert tab.page.evaluate("window.hacked") is None


@pytest.mark.slow
def test_a_lecture_keeps_its_place_through_reset_and_a_detour(tab, export, stored_lecture):
    tab.open(export("line", "--lecture", stored_lecture).as_uri(), "slide=2").slide("lam", 1)
    tab.button("Reset").click()
    expect(tab['[data-box="lam"]']).to_have_value("0.011")
    tab['[data-control="preset"]'].select_option("singular")
    tab.reads(x1="0.8000")
    tab.button("Next step").click()
    tab.reads(slope="0.2000")
