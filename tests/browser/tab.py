"""A browser tab on a lesson, with the few verbs that the tests need."""

from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import expect

from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import create

ADDRESS_WRITTEN_MS = 380
PUBLISHED = "https://example.org/page.html"
SIZES = {
    "upright": {"width": 360, "height": 740},
    "sideways": {"width": 740, "height": 360},
    "laptop": {"width": 1280, "height": 720},
}


def python_for(address):
    """The readouts that Python computes for an address."""
    keys = dict(parse_qsl(urlsplit(address).fragment, keep_blank_values=True))
    name = keys["lesson"]
    start = {"preset": keys.get("preset"), "values": {}}
    if "step" in keys and "preset" not in keys:
        start = describe(name)["steps"][int(keys["step"]) - 1]["state"]
    values = {key: text for key, text in keys.items() if key in describe(name)["controls"]}
    return create(name, preset=start["preset"], **start["values"] | values).frame().readouts


class Pixels(list):
    """A mark's x and y, equal to within half a pixel: a frame may come from Python or from a table.

    Axes that widen round a table's mark are rounded too, and that adds up for a point far off the screen.
    """

    def __eq__(self, other):
        a, b = (np.array(each, dtype=float) for each in (self, other))
        a, b = (each[:, np.isfinite(each).all(axis=0)] for each in (a, b))
        return a.shape == b.shape and bool((np.abs(a - b) <= np.maximum(0.5, np.abs(a) / 2600)).all())

    def __ne__(self, other):
        return not self == other


class Tab:
    """`scope` is a page or a frame; `page` is the tab that holds it."""

    def __init__(self, page, scope=None):
        self.page, self.scope = page, scope or page

    def open(self, url, fragment=""):
        self.page.goto(f"{url}#{fragment}")
        lesson = dict(pair.split("=", 1) for pair in fragment.split("&") if "=" in pair).get("lesson")
        return self.settle(lesson)

    def settle(self, lesson=None):
        screen = f'[data-lesson="{lesson}"]' if lesson else ".screen"
        for _ in range(2):
            at_rest = f'{screen}.painted .stage[aria-busy="false"]'
            self.scope.wait_for_selector(at_rest, state="attached", timeout=60_000)
            self.scope.evaluate(
                "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
            )
        return self

    def engine(self):
        self.scope.wait_for_selector('[data-engine="up"]', timeout=90_000)
        return self.settle()

    def __getitem__(self, selector):
        return self.scope.locator(selector)

    def button(self, name):
        return self.scope.get_by_role("button", name=name, exact=True)

    def reads(self, **texts):
        for name, text in texts.items():
            expect(self[f'[data-readout="{name}"]']).to_have_text(text, timeout=30_000)

    def says(self, words):
        expect(self[".notice"]).to_contain_text(words, timeout=30_000)

    def number(self, name):
        return float(self[f'[data-readout="{name}"]'].inner_text())

    def readouts(self):
        return dict(
            self["[data-readout]"].evaluate_all("all => all.map((e) => [e.dataset.readout, e.textContent])")
        )

    def assert_agrees_with_python(self, *context):
        self.page.wait_for_timeout(ADDRESS_WRITTEN_MS)
        shown, expected = self.settle().readouts(), python_for(self.page.url)
        assert shown and shown == {key: expected.get(key, "—") for key in shown}, (self.page.url, *context)

    def type(self, control, text):
        self[f'[data-box="{control}"]'].fill(text)
        self[f'[data-box="{control}"]'].press("Enter")
        return self.settle()

    def slide(self, control, fraction):
        slider = self[f'[data-control="{control}"]']
        slider.fill(str(round(fraction * int(slider.get_attribute("max")))))
        return self.settle()

    def texts(self):
        return self["[data-readout], .math:visible, .status, figcaption:visible"].all_text_contents()

    def pixels(self):
        """Where every drawn point is, by plot and mark."""
        return {name: Pixels(places) for name, places in self.scope.evaluate("inspect.pixels()").items()}

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, handle, dx, dy):
        x, y = self.centre(handle)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=4)
        self.page.mouse.up()
        self.settle()
        return x + dx, y + dy

    def visit(self, name):
        self[".lessons-menu summary"].click()
        self[f'.lessons-menu a[href="#lesson={name}"]'].click()
        return self.settle(name)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def answer(self, text, within="body"):
        """Type a number or pick a choice, check it, and give the verdict."""
        boxes = self[within].locator("[data-answer]")
        boxes.fill(text) if isinstance(text, str) else boxes.nth(text - 1).check()
        return self.check(within)

    def check(self, within="body"):
        self[within].locator('[data-action="check"]').click()
        return self.settle()[within].locator(".verdict").get_attribute("data-verdict")

    def unreadable(self, selector=".app", scroll="page"):
        """The text under `selector` that is clipped, ellipsised, off screen or covered: see legibility.js."""
        expect(self[selector]).to_be_visible()
        return self[selector].evaluate("(root, scroll) => unreadable(root, scroll)", scroll)

    def tools(self):
        """Bring the tools into sight, where a narrow page has folded them away."""
        if not self[".tools"].is_visible():
            self.button("Tools").click()
        return self

    def share(self, item):
        self.tools().scope.get_by_text("Share", exact=True).click()
        self.button(item).click()

    def shared_text(self, item):
        self.share(item)
        if item == "Embed":
            self.scope.get_by_label("Address of the page").fill(PUBLISHED)
        text = self["dialog textarea"].input_value()
        self.button("Close").click()
        return text

    def load(self, content, **columns):
        """Load a file, give these roles to its columns, and go back to the figure."""
        self.upload(content)
        for role, name in columns.items():
            self.scope.get_by_label(f"Role of {name}").select_option(role)
            self.scope.wait_for_selector('dialog[aria-busy="false"]')
        self.button("Close").click()
        return self.settle()

    def upload(self, content, name="mine.csv"):
        if not self["dialog"].count():
            self.button("Your data").click()
        self["input[type=file]"].set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
        expect(self[".message"]).not_to_have_text("")
        expect(self[".message"]).not_to_contain_text("Reading", timeout=90_000)
        return self[".message"].inner_text()
