"""Dragging, adding and removing points, by mouse, keyboard and touch."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect


def test_a_dragged_point_lands_under_the_pointer_and_refits(tab, served):
    names = (
        "overview",
        "tls",
        "negative-ridge",
        "low-rank",
        "correlated",
        "arm",
        "marquardt",
        "line&noise=1",
    )
    for name in names:
        before = tab.open(served, f"lesson={name}").texts()
        handle = tab[".handle:visible"].last
        assert tab.drag(handle, -40, 30) == pytest.approx(tab.centre(handle), abs=1.5), name
        assert tab.texts() != before, name
        expect(tab.page).to_have_url(re.compile("(points|target|start)="))
    dragged = tab.texts()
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


def more(tab, button):
    if not tab.button(button).is_visible():
        tab.page.get_by_text("More controls").click()
    tab.button(button).click()
    return tab.settle()


def centres(handles):
    boxes = handles.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")
    return np.array([[box["x"] + box["width"] / 2, box["y"] + box["height"] / 2] for box in boxes])


def test_the_point_chosen_in_any_plot_is_the_one_removed(tab, served):
    def present():
        return np.isfinite(np.array(tab.pixels()["ols/points"][0], dtype=float))

    tab.open(served, "lesson=tls&preset=pearson&view=pair")
    tab.page.mouse.click(*centres(tab['[data-plot="tls"] .handle'])[2])
    expect(tab[".handle.chosen:visible"]).to_have_count(2)
    more(tab, "Remove point")
    assert np.flatnonzero(~present()).tolist() == [2]
    more(tab, "Undo")
    assert present().all()


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_press_takes_the_nearest_point(new_tab, served, touch):
    tab = new_tab(360, 740, has_touch=touch, is_mobile=touch).open(served, "lesson=tls")
    handles = tab[".handle:visible"].and_(tab['[data-plot="tls"] *'])
    places = centres(handles)
    assert len(places) == 40
    for index, place in list(enumerate(places))[::3]:
        if np.sort(np.linalg.norm(places - place, axis=1))[1] > 1.5:  # else no pixel tells them apart
            (tab.page.touchscreen.tap if touch else tab.page.mouse.click)(*place)
            expect(handles.nth(index)).to_have_class(re.compile("chosen"))


def test_added_points_take_distinct_places(tab, served):
    tab.open(served, "lesson=line")
    for _ in range(8):
        more(tab, "Add point")
    places = centres(tab[".handle:visible"])
    apart = np.linalg.norm(places[:, None] - places, axis=2) + 1e3 * np.eye(len(places))
    assert len(places) == 14 and apart.min() > 25


def swipe(tab, x, y, dx, dy):
    """Gives how far the page scrolled, and whether the readouts or the picture changed."""
    device = tab.page.context.new_cdp_session(tab.page)
    before, start = (tab.texts(), tab.pixels()), tab.page.evaluate("scrollY")
    for kind, part in [("touchStart", 0), *(("touchMove", k / 6) for k in range(1, 7)), ("touchEnd", None)]:
        points = [] if part is None else [{"x": x + part * dx, "y": y + part * dy}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.page.wait_for_timeout(40)
    changed = repr((tab.settle().texts(), tab.pixels())) != repr(before)
    return abs(tab.page.evaluate("scrollY") - start), changed


@pytest.fixture
def phone(new_tab):
    return new_tab(360, 740, has_touch=True, is_mobile=True)


def scrollable(tab):
    tab.page.evaluate("document.body.style.paddingBottom = '2000px'; scrollTo(0, 0)")
    return tab


def test_a_touch_drags_a_point_and_elsewhere_scrolls(phone, served):
    x, y = phone.centre(scrollable(phone.open(served, "lesson=line"))[".handle:visible"].first)
    assert swipe(phone, x, y, 0, -40) == (0, True)
    scrolled, changed = swipe(phone, x + 200, y + 5, 0, -60)
    assert scrolled > 10 and not changed


@pytest.mark.parametrize("lesson", ["choose", "negative-ridge"])
def test_a_finger_on_a_scrubbed_plot_scrolls_unless_it_is_on_the_knob(phone, served, lesson):
    scrollable(phone.open(served, f"lesson={lesson}"))
    assert swipe(phone, *phone.centre(phone[".knob:visible"].first), -60, -5) == (0, True)
    x, y = phone.centre(phone[".overlay.scrub:visible"].first)
    assert swipe(phone, x, y - 20, 60, 0) == (0, False)
    scrolled, changed = swipe(phone, x, y - 20, 15, -60)
    assert scrolled > 10 and not changed


def test_a_finger_turns_a_surface_sideways_and_scrolls_it_upwards(phone, served):
    x, y = phone.centre(scrollable(phone.open(served, "lesson=valley"))[".overlay.turn:visible"].last)
    assert swipe(phone, x, y, 70, 0) == (0, True)
    expect(phone.page).to_have_url(re.compile("turn="))
    scrolled, changed = swipe(phone, x, y, 4, -60)
    assert scrolled > 10 and not changed


def test_a_handle_moves_sliders_by_what_it_was_dragged(tab, served):
    handle = tab.open(served, "lesson=basics&preset=by-hand")['[data-handle="intercept slope"]:visible']
    assert tab.drag(handle, 30, -20) == pytest.approx(tab.centre(handle), abs=1.5)


def test_pin_leaves_ghosts_in_every_view(tab, served):
    more(tab.open(served, "lesson=tls&view=pair"), "Pin")
    tab['[data-view="three"]'].click()
    assert {"ols/ols/pinned", "tls/tls/pinned", "reverse/reverse/pinned"} <= tab.settle().pixels().keys()
