"""The figure by itself, on small plots whose right picture is known."""

import io
import json
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

from lsqlab.viz.lessons.kit import shapes
from lsqlab.viz.lessons.kit.frame import Frame
from lsqlab.viz.lessons.kit.plot import Plot, Space
from lsqlab.viz.lessons.kit.shapes import xy
from lsqlab.viz.protocol import wire
from tests.browser.tab import Tab

AXIS = {"low": 0, "high": 10, "title": "", "log": False, "ticks": None}
MOUNT = """async ([lesson, width, height]) => {
  const { Figure } = await import("lsqlab/plot/figure.js")
  await window.figure?.remove()
  window.edits = []
  const set = (name, value) => edits.push([name, value])
  window.figure = new Figure(lesson, { set, choose() {}, tilt() {} })
  const box = document.querySelector(".plots")
  box.style.cssText = `position: fixed; top: 0; left: 0; z-index: 99; width: ${width}px; height: ${height}px;
    min-height: 0; background: var(--paper)`
  box.replaceChildren(figure.element)
}"""
SHOW = """({ hidden, ...state }) => figure.show({ view: "main", theme: "light", holds: () => true,
  draggable: () => true, hidden: new Set(hidden), ...state })"""


class Bench(Tab):
    def mount(self, *plots, size=(600, 400), **view):
        lesson = {
            "plots": {plot.name: plot.describe((), ["turn"]) for plot in plots},
            "views": {"main": {"layout": [" ".join(plot.name for plot in plots)], **view}},
            "controls": {"turn": {"bounds": [0, 360]}},
        }
        self.page.evaluate(MOUNT, [json.loads(wire.dumps(lesson)), *size])
        self.names = list(lesson["plots"])
        return self

    def state(self, marks, readouts=None, motion="hand", hidden=(), turn=0, x=AXIS):
        return {
            "frame": wire.frame(Frame(marks, readouts or {})),
            "panes": {name: {"x": x, "y": AXIS, "aspect": None} for name in self.names},
            "values": {"turn": turn},
            "motion": motion,
            "hidden": list(hidden),
        }

    def show(self, *parts, **options):
        self.page.evaluate(SHOW, self.state(*parts, **options))
        self.page.evaluate("figure.ready")
        return self

    def place(self, x, y, plot="a"):
        """Where on the page a point is."""
        return self[f'[data-plot="{plot}"]'].evaluate(
            """({ drawing }, point) => {
              const [[x, y], corner] = [drawing.toPixels(point), drawing.canvas.getBoundingClientRect()]
              return [corner.x + drawing.box.left + x, corner.y + drawing.box.top + y] }""",
            [x, y],
        )

    def colours(self, *places):
        picture = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        return np.array([picture.getpixel((round(x), round(y))) for x, y in places])

    def labels(self):
        return self[".plots [data-label]"].all_inner_texts()

    def ranges(self):
        return self.page.evaluate("Object.values(figure.visible[0].ranges)")


@pytest.fixture(scope="module")
def bench(browser, served, request):
    page, errors = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.add_init_script(path=request.path.with_name("inspect.js"))
    page.on("pageerror", lambda error: errors.append(error.message))
    yield Bench(page).open(served, "lesson=line")
    page.close()
    assert not errors


def plot(name="a", **options):
    return Plot(name, options.pop("title", ""), "A test.", **options)


def test_a_field_s_contours_lie_at_their_heights(bench):
    def cost(x, y):
        return ((x - 4) + 0.5 * (y - 6)) ** 2 / 9 + (y - 6) ** 2 / 12

    drawn, grid = plot(grid=""), np.linspace(-2, 12, 15)
    drawn.field("cost", "ridge", steps=4, power=0.5)
    bench.mount(drawn).show({"cost": shapes.field(grid, grid, cost(grid, grid[:, None]))})
    loops = bench.page.evaluate("figure.visible[0].model.renderers[0].data_source.data")
    heights = (np.arange(1, 5) / 4) ** 2
    for k in range(4):
        found = cost(np.array(loops["x"][k]), np.array(loops["y"][k]))
        found = found[np.isfinite(found)]
        assert np.abs(found[:, None] - heights[max(k - 1, 0) : k + 1]).min(axis=1).max() < 1e-3
        assert found.max() == pytest.approx(heights[k], abs=1e-3)
    red = bench.colours(*(bench.place(x, 6) for x in (4, 5.1, 5.9, 6.6, 9)))[:, 0]
    assert (np.diff(red) > 0).all() and red[-1] == 255


def test_a_picture_is_upright_and_clipped_by_its_colours(bench):
    drawn = plot(axes=False)
    drawn.image("photo")
    bench.mount(drawn).show({"photo": shapes.images([[0, 1], [1e9, -1e9]], 0, 0, 10, 10)})
    dark, light, glaring, black = bench.colours(*(bench.place(x, y) for y in (7, 3) for x in (3, 7)))
    assert dark.max() < 60 and light.min() > 240
    assert (glaring == light).all() and (black == dark).all()


@pytest.mark.parametrize("size", [(320, 200), (340, 380), (900, 500)])
def test_labels_cover_no_point_and_no_other_label(bench, size):
    drawn, rng = plot(title="{name}"), np.random.default_rng(size[0])
    drawn.dots("points", "data")
    drawn.line("fit", "ridge", label="{name}")
    drawn.dots("picks", "tls", label=["first", "the second one", "third"])
    bench.mount(drawn, size=size)
    words = {"name": "Temperature of the outer wall at noon, in kelvin"}
    for _ in range(8):
        marks = {"points": xy(*rng.uniform(0, 10, (2, 10))), "picks": xy(*rng.normal(5, 0.5, (2, 3)))}
        bench.show(marks | {"fit": xy([0, 10], rng.uniform(0, 10, 2))}, words, x=AXIS | {"title": "x" * 90})
        assert len(bench.labels()) == 4
        assert bench[".plots"].evaluate("box => inspect.layoutFaults(box)") == []


@pytest.mark.parametrize(
    ("mark", "text"),
    [
        (xy([-1e3, 1e3], [5, 5]), "it"),
        (xy([0, 0], [-1e3, 1e3]), "it"),
        (xy([5, 5], [5, 5]), "it"),
        (xy([30, 5, np.nan], [30, 5, np.nan]), "it"),
        (xy([14, 14], [-1e3, 1e3]), "→ it"),
        (xy([-1e3, 1e3], [-2, -2]), "↓ it"),
        (xy([-5, -4], [12, 15]), "↖ it"),
    ],
)
def test_an_edge_arrow_points_only_at_what_is_out_of_sight(bench, mark, text):
    drawn = plot()
    drawn.line("it", "ridge", label="it")
    assert bench.mount(drawn).show({"it": mark}).labels() == [text]


def test_axes_hold_still_under_the_hand_and_refit_when_it_lets_go(bench):
    drawn = plot()
    drawn.dots("it", "ridge", subject=True)
    drawn.dots("other", "data")
    bench.mount(drawn).show({"it": xy(5, 5), "other": xy(50, 5)}, motion="rest")
    panes = "figure.shown.panes"
    move = f"state => ({SHOW})({{ ...state, panes: {panes} }}) ?? figure.ready"
    for motion, y, holds in [("hand", 25, False), ("rest", 25, True), ("hand", 5, True), ("rest", 5, False)]:
        bench.page.evaluate(move, bench.state({"it": xy(5, y)}, motion=motion))
        *rest, top = bench.ranges()
        assert rest == [0, 10, 0] and (25 < top < 30 if holds else top == 10)


@pytest.mark.parametrize(
    ("motion", "wish", "glides"),
    [("jump", "no-preference", True), ("hand", "no-preference", False), ("jump", "reduce", False)],
)
def test_only_a_jump_eases_and_its_label_is_true_all_the_way(bench, motion, wish, glides):
    drawn = plot()
    drawn.dots("it", "ridge", label="{x}")
    bench.page.emulate_media(reduced_motion=wish)
    bench.mount(drawn).show({"it": xy(1, 5)}, {"x": "1"})
    watch = f"""async (state) => {{
      ({SHOW})(state)
      const seen = []
      while (figure.drawing) {{
        await figure.drawing
        const [plot] = figure.visible
        seen.push([plot.model.renderers[0].data_source.data.x[0], plot.overlay.textContent])
      }}
      return seen }}"""
    places, texts = zip(
        *bench.page.evaluate(watch, bench.state({"it": xy(9, 5)}, {"x": "9"}, motion)), strict=True
    )
    assert set(texts) == {"9"} and places[-1] == 9 and list(places) == sorted(places)
    assert (1 < places[0] < 9) == glides


def test_a_hidden_role_takes_with_it_the_marks_that_give_it_away(bench):
    drawn = plot()
    drawn.line("fit", "ridge", label="ridge")
    drawn.line("misses", "residual", tells="ridge")
    drawn.dots("points", "data")
    bench.mount(drawn).show(dict.fromkeys(["fit", "misses", "points"], xy([1, 9], [1, 9])), hidden=["ridge"])
    assert list(bench.pixels()) == ["a/points"] and not bench.labels()


def test_pointing_lights_a_role_or_one_item_in_every_plot(bench):
    points, rows = plot(), plot("b")
    points.dots("points", "data", link="rows")
    points.line("fit", "ridge", label="ridge")
    rows.area("rows", "muted", link="rows")
    marks = {
        "points": xy([2, 5, 8], 8),
        "fit": xy([0, 10], 2),
        "rows": shapes.boxes(0, 9, [0, 3, 6], [2, 5, 8]),
    }
    bench.mount(points, rows).show(marks)
    bench.page.mouse.move(*bench.place(5, 8))
    lit = bench['[data-plot="b"] .glow path']
    assert bench.centre(lit) == pytest.approx(bench.place(4.5, 4, "b"), abs=1)
    bench.page.mouse.move(*bench.place(3, 2))
    expect(lit).to_have_count(0)
    expect(bench['[data-lit="ridge"]']).to_have_count(1)

    bench['.readouts [data-role="ridge"]'].first.hover()
    expect(bench[".glow .ridge"]).to_have_count(1)
    dot, line = bench.colours(bench.place(5, 8), bench.place(3, 2))
    assert dot.min() > 150 and line[0] < 60
    bench.page.mouse.move(1279, 0)


def test_a_narrow_box_gets_the_upright_grid_and_nothing_spills(bench):
    for size, shown in [((900, 400), "abc"), ((340, 380), "ab"), ((400, 250), "ab")]:
        bench.mount(plot(), plot("b"), plot("c"), size=size, upright={"layout": ["a", "b"]}).show({})
        boxes = [each.bounding_box() for each in bench[".plots figure:visible"].all()]
        assert len(boxes) == len(shown) and (boxes[0]["x"] == boxes[1]["x"]) == (size[1] > size[0])
        assert all(box["x"] + box["width"] <= size[0] + 0.5 for box in boxes)
        assert all(box["y"] + box["height"] <= size[1] + 0.5 for box in boxes)


def test_a_space_keeps_lengths_and_turns_by_mouse_and_keys(bench):
    space = Space("a", "", "A test.", z=(0, 10), tilted=30)
    space.dots("corners", "data")
    bench.mount(space)
    for turn in (0, 70, 200):
        bench.show({"corners": xy([5, 6, 5, 5], [5, 5, 6, 5], z=[5, 5, 5, 6])}, turn=turn)
        pixels = np.array(bench.pixels()["a/corners"])
        axes = pixels[:, 1:] - pixels[:, :1]
        axes /= np.linalg.norm(axes[0])
        assert_allclose(axes @ axes.T, np.eye(2), atol=1e-9)  # two rows of a rotation
        assert_allclose(axes[:, 2], [0, -np.cos(np.radians(30))], atol=1e-9)
        assert axes[0, 0] == pytest.approx(np.cos(np.radians(turn)))
    bench[".overlay.turn"].press("ArrowLeft")
    bench.page.mouse.move(100, 200)
    bench.page.mouse.down()
    bench.page.mouse.move(550, 200)
    bench.page.mouse.up()
    edits = bench.page.evaluate("edits")
    assert edits[0] == ["turn", 195] and edits[-1] == ["turn", 20]


def test_the_nearer_surface_covers_the_farther_with_no_seams(bench):
    space, (u, v) = Space("a", "", "A test.", z=(0, 10), tilted=0), np.mgrid[0:10:9j, 0:10:9j]
    space.surface("near", "ridge", alpha=0.9)
    space.surface("far", "residual", alpha=0.9)
    walls = {name: shapes.surface(u, y + 0 * u, v, shade=1) for name, y in (("near", 2), ("far", 8))}
    bench.mount(space)
    for turn, sign in ((0, 1), (180, -1)):
        row = bench.show(walls, turn=turn).colours(*((x, 190) for x in range(200, 400)))
        assert (sign * (row[:, 2] - row[:, 0]) > 60).all() and np.ptp(row, axis=0).max() <= 2


def test_saved_pictures_hold_every_kind_of_mark_and_keep_words_as_text(bench):
    name = "</text><script>x & y\x01"
    flat, space = plot(title="{name}"), Space("b", "", "A test.", z=(0, 10))
    flat.image("photo")
    flat.arrows("vector", "ridge", label="{name}")
    space.surface("sheet", "tls")
    space.line("vector", "ridge", dash="dashed")
    u, v = np.mgrid[0:10:3j, 0:10:3j]
    marks = {"photo": shapes.images(np.eye(2), 5, 0, 5, 5), "vector": shapes.arrows([1, 1], [3, 8])}
    bench.mount(flat, space).show(marks | {"sheet": shapes.surface(u, v, 5 + 0 * u)}, {"name": name})
    root = ElementTree.fromstring(bench.page.evaluate("figure.svg()"))
    tags = [each.tag.split("}")[1] for each in root.iter()]
    assert [each.text for each in root.findall(".//{*}text")].count(name[:-1] + " ") == 2
    assert "script" not in tags and tags.count("image") == 2 and "path" in tags

    read = "async () => btoa(Array.from(new Uint8Array(await (await figure.png()).arrayBuffer()), (b) => String.fromCharCode(b)).join(''))"  # noqa: E501
    picture = Image.open(io.BytesIO(b64decode(bench.page.evaluate(read)))).convert("RGB")
    places = [bench.place(2, 4.5), bench.place(6, 1), (450, 200)]
    assert_allclose(
        [picture.getpixel((2 * (x + 8), 2 * (y + 8))) for x, y in places], bench.colours(*places), atol=25
    )


def test_ticks_take_the_words_of_each_new_scene_as_plain_text(bench):
    bench.mount(plot())
    for words in (["strong", "weak"], ["strong", "$$2$$", "weak"]):
        bench.show({}, x=AXIS | {"ticks": [[2 + 3 * i, word] for i, word in enumerate(words)]})
        root = ElementTree.fromstring(bench.page.evaluate("figure.svg()"))
        assert [each.text for each in root.findall(".//{*}text") if not each.text.isdigit()] == words


def test_a_figure_that_leaves_the_page_before_it_is_drawn_waits_for_its_return(bench):
    plot = Plot("a", "", "A test.")
    plot.dots("dot", "ridge")
    state = bench.mount(plot).state({"dot": xy(5, 5)})
    bench.page.evaluate(
        f"(state) => {{ ({SHOW})(state); figure.element.remove(); return figure.ready }}", state
    )
    bench.page.evaluate("document.querySelector('.plots').append(figure.element)")
    bench.page.wait_for_function("figure.size[0] > 0")  # the browser reports a new size at its next frame
    assert bench.show({"dot": xy(5, 5)}).pixels().keys() == {"a/dot"}
