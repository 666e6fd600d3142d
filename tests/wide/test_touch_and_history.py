"""A phone's finger, and the browser's back/forward cache, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import QUIET
from tests.browser.conftest import need
from tests.browser.tab import Tab
from tests.servers import static_files


def swipe(tab, x, y, dx, dy):
    """Touches as the screen reports them, so that the browser decides whether to scroll."""
    session = tab.page.context.new_cdp_session(tab.page)
    for step in range(9):
        point = {"x": x + dx * step / 8, "y": y + dy * step / 8}
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
        tab.page.wait_for_timeout(30)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.settle()


@pytest.fixture
def phone(new_tab):
    return new_tab(360, 600, has_touch=True, is_mobile=True)


def test_a_finger_moves_a_point_and_a_slider(phone, served):
    phone.open(served, "lesson=line")
    swipe(phone, *phone.centre(phone['[data-plot="fit"] .handle:visible'].last), 0, 50)
    lowered = phone.number("slope")
    assert lowered < 0.3 and phone.page.evaluate("scrollY") == 0
    slider = phone['[data-control="lam"]']
    slider.scroll_into_view_if_needed()
    swipe(phone, *phone.centre(slider), -100, 0)
    assert abs(phone.number("slope")) > abs(lowered)


def test_a_finger_on_a_plot_scrolls_and_changes_nothing(phone, served):
    before = phone.open(served, "lesson=choose").texts()
    swipe(phone, *phone.centre(phone["[data-plot]:visible"].last), 0, -150)
    assert phone.page.evaluate("scrollY") > 30
    assert phone.texts() == before


@pytest.fixture
def caching(browser):
    """Playwright turns the cache off unless it is told not to, and the headless shell has none."""
    with browser.browser_type.launch(
        executable_path=need("chromium"), args=QUIET, ignore_default_args=["--disable-back-forward-cache"]
    ) as other:
        yield Tab(other.new_page(viewport={"width": 800, "height": 700}))


def leave_and_return(tab, elsewhere):
    """Says whether the page came back from the cache."""
    tab.page.wait_for_function("/lam=0(&|$)/.test(location.hash)")  # it is written once the hand rests
    path = tab.page.evaluate("(window.kept = true) && location.pathname")
    tab.page.goto(elsewhere)
    tab.page.go_back(wait_until="commit")
    tab.page.wait_for_function("(path) => location.pathname === path", arg=path)
    return tab.page.evaluate("window.kept === true")


def test_a_site_comes_back_from_the_cache_as_it_was(caching, export):
    with static_files(export("line", "tls", name="site/")) as server:
        caching.open(f"{server.url}line.html", "lesson=line").slide("lam", 0)
        assert leave_and_return(caching, f"{server.url}tls.html")
        assert caching.page.evaluate("document.querySelector('[data-readout=slope]').textContent") == "0.6000"
        assert (
            caching.page.evaluate("document.querySelector('nav [aria-current=page]').textContent") == "Line"
        )


def test_a_served_page_still_answers_after_back(caching, served):
    caching.open(served, "lesson=line").slide("lam", 0)
    caching.page.wait_for_selector("[data-socket=open]", state="attached")
    leave_and_return(caching, f"{served}static/js/bokeh-api.min.js")
    caching.reads(slope="0.6000")
    caching.type("lam", "17.5").reads(slope="0.3000")
    expect(caching[".stale"]).to_have_count(0)
