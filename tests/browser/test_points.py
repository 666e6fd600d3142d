"""Dragging, adding and removing points, by mouse, keyboard and touch."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "fragment",
    [
        *(
            f"lesson={name}"
            for name in ("overview", "tls", "negative-ridge", "low-rank", "correlated", "arm", "marquardt")
        ),
        "lesson=line&noise=1",
    ],
)
def test_a_dragged_point_lands_under_the_pointer_and_refits(tab, served, fragment):
    before = tab.open(served, fragment).texts()
    handle = tab[".handle:visible"].last
    assert tab.drag(handle, -40, 30) == pytest.approx(tab.centre(handle), abs=1.5)
    assert tab.texts() != before
    dragged = tab.texts()
    expect(tab.page).to_have_url(re.compile("(points|target|start)="))
    tab.page.wait_for_timeout(500)
    tab.page.reload()
    assert tab.settle().texts() == dragged
    tab.button("Reset").click()
    expect(tab.page).not_to_have_url(re.compile("(points|target|start)="))


def test_the_fit_follows_before_the_button_is_released(tab, served):
    x, y = tab.open(served, "lesson=line").centre(tab[".handle:visible"].last)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x, y + 200)
    assert tab.settle().number("slope") < 0.2


def test_points_come_and_go_by_mouse(tab, served):
    handles = tab.open(served, "lesson=line&noise=1")[".handle:visible"]
    tab.page.mouse.dblclick(200, 150)
    expect(handles).to_have_count(7)
    assert tab.centre(handles.last) == pytest.approx((200, 150), abs=1.5)
    handles.first.dblclick()
    expect(handles).to_have_count(6)


def test_points_move_come_and_go_by_keyboard(tab, served):
    handles = tab.open(served, "lesson=line&preset=three-points&lam=0")[".handle:visible"]
    handles.last.press("Shift+ArrowUp")
    assert tab.settle().number("slope") > 0.5
    for _ in range(2):
        tab.page.keyboard.press("Delete")
        tab.settle()
    expect(tab[".status"]).to_contain_text("at least two points")
    tab.reads(slope="—")
    assert "fit/ridge" not in tab.pixels()
    tab.page.get_by_text("More controls").press("Enter")
    tab.button("Add point").press("Enter")
    expect(handles.last).to_be_focused()
    expect(tab[".status"]).to_have_text("")


def test_a_touch_drags_a_point_and_elsewhere_scrolls(new_tab, served):
    tab = new_tab(360, 740, has_touch=True, is_mobile=True).open(served, "lesson=line")
    device = tab.page.context.new_cdp_session(tab.page)

    def swipe(x, y):
        for kind, rise in [
            ("touchStart", 0),
            *(("touchMove", 10 * k) for k in range(1, 7)),
            ("touchEnd", None),
        ]:
            points = [] if rise is None else [{"x": x, "y": y - rise}]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            tab.page.wait_for_timeout(30)
        return tab.settle().number("slope"), tab.page.evaluate("scrollY")

    x, y = tab.centre(tab[".handle:visible"].first)
    slope, scrolled = swipe(x, y)
    assert slope < 0.25 and scrolled == 0
    after, scrolled = swipe(x + 150, y + 20)
    assert after == slope and scrolled > 10
