"""Whatever is done, in whatever order, the page shows what Python computes for its address."""

import random

import pytest

LESSONS = ("line", "tls", "calibration")


class Monkey:
    def __init__(self, tab, seed, touch):
        self.tab, self.chance = tab, random.Random(seed)
        self.finger = touch and tab.page.context.new_cdp_session(tab.page)

    def pick(self, selector):
        found = self.tab[selector].filter(visible=True).all()
        return found and self.chance.choice(found)

    def press(self, element):
        if element and element.is_enabled():
            element.tap() if self.finger else element.click()

    def pull(self, element):
        if not element:
            return
        element.evaluate("e => e.scrollIntoView({ block: 'center' })")
        dx, dy = (self.chance.uniform(-50, 50) for _ in "xy")
        if not self.finger:
            return self.tab.drag(element, dx, dy)
        x, y = self.tab.centre(element)
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)]:
            points = [] if share is None else [{"x": x + share * dx, "y": y + share * dy}]
            self.finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def under_more(self, text):
        self.tab[".more"].evaluate("(folded) => (folded.open = true)")
        self.press(self.pick(f'.more button:text-is("{text}")'))

    def choose(self):
        if menu := self.pick("select[data-control]"):
            menu.select_option(index=self.chance.randrange(menu.locator("option").count()))

    def type(self):
        if box := self.pick("input[data-box]"):
            box.fill(self.chance.choice(["0", "0,7", "1/3", "2", "-5", "x", "1e3"]))
            box.press("Enter")

    def back(self):
        if self.tab.page.evaluate("navigation.currentEntry.index") > 0:
            self.tab.page.go_back()

    def actions(self):
        return {
            "slide": lambda: self.pull(self.pick("input[type=range]")),
            "type": self.type,
            "choose": self.choose,
            "landmark": lambda: self.press(self.pick(".landmarks button")),
            "drag": lambda: self.pull(self.pick(".handle")),
            "add": lambda: self.under_more("Add point"),
            "remove": lambda: self.under_more("Remove point"),
            "switch": lambda: self.press(self.pick(".side [type=checkbox], [data-view]")),
            "step": lambda: self.press(self.pick(".stepper > :is(.back, .next), .dots button")),
            "lesson": lambda: self.tab.visit(self.chance.choice(LESSONS)),
            "undo": lambda: self.press(self.pick("[data-action=undo]")),
            "redo": lambda: self.press(self.pick("[data-action=redo]")),
            "reset": lambda: self.press(self.pick(".extras > .actions button:is(:first-child, :last-child)")),
            "back": self.back,
            "reload": self.tab.page.reload,
        }


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
@pytest.mark.parametrize("delivery", ["served", "live", "site"])
@pytest.mark.slow
def test_readouts_equal_python_s_for_the_address(new_tab, served, export, delivery, touch):
    url = {
        "served": lambda: served,
        "live": lambda: export(*LESSONS, "--live").as_uri(),
        "site": lambda: (export(*LESSONS, name="site/") / "line.html").as_uri(),
    }[delivery]()
    tab = (new_tab(390, 800, has_touch=True, is_mobile=True) if touch else new_tab()).open(url, "lesson=line")
    monkey, done = Monkey(tab, f"{delivery}{touch}", touch), []
    actions = monkey.actions()
    for name in monkey.chance.sample([*actions, *list(actions)[:-1]], 2 * len(actions) - 1):
        done.append(name)
        actions[name]()
        tab.settle().assert_agrees_with_python(done)
