"""The page on show never writes its own address over a link or over Back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import ADDRESS_WRITTEN_MS

LINK = "#lesson=valley&lam=3"


@pytest.fixture
def held(tab, served):
    """The request for a link's lesson. It is held back, so `line` is still on show."""
    routes = []
    tab.page.route("**/panel.min.js", lambda route: None)  # so that plain requests answer the page
    tab.open(served, "lesson=line")
    tab.page.route(
        "**/ask",
        lambda route: routes.append(route) if "valley" in route.request.post_data else route.fallback(),
    )
    with tab.page.expect_request(lambda request: "valley" in (request.post_data or "")):
        tab.page.goto(served + LINK)
    tab['[data-control="lam"]'].fill("2")
    tab.page.wait_for_timeout(2 * ADDRESS_WRITTEN_MS)
    return routes[0]


def test_a_link_arrives_though_the_last_page_changes_while_its_lesson_loads(tab, held):
    assert tab.page.url.endswith(LINK)
    held.fallback()
    tab.page.unroute("**/ask")
    expect(tab['[data-lesson="valley"] [data-box="lam"]']).to_have_value("3")
    tab.settle("valley").type("lam", "5")
    tab.page.wait_for_url(re.compile("#lesson=valley&.*lam=5(&|$)"))


def test_the_address_returns_to_the_page_on_show_if_a_link_cannot_load(tab, held):
    held.fulfill(json={"error": "The lesson has a mistake."})
    tab.says("The lesson has a mistake.")
    tab.page.wait_for_url("**/#lesson=line&**")


def test_back_arrives_though_the_page_changes_in_the_same_moment(tab, served):
    tab.open(served, "lesson=valley").visit("line")
    tab.page.wait_for_timeout(ADDRESS_WRITTEN_MS)
    # `popstate` comes when the address has changed, and before `hashchange` tells the page.
    tab.button("Pin").evaluate("(pin) => addEventListener('popstate', () => pin.click(), { once: true })")
    tab.page.go_back()
    expect(tab['[data-lesson="valley"]']).to_be_visible()
    tab.page.go_forward()
    expect(tab['[data-lesson="line"]']).to_be_visible()
