"""A served or live page answers from tables and rows, and asks Python for what they do not hold."""

import pytest

from lsqlab.viz.lessons import NAMES
from lsqlab.viz.tables import table_cache
from lsqlab.viz.tables.course import course_plans
from tests.browser.test_parity import assert_same_picture
from tests.servers import lsqlab_serve

THREE = "lesson=line&preset=three-points"

LISTEN = """async () => {
  const { TableFirst } = await import("lsqlab/tables/table_first.js")
  const { ask } = TableFirst.prototype
  window.asked = []
  TableFirst.prototype.ask = function (request) {
    if (!window.first) {
      const { python } = (window.first = this)
      this.python = (request) => (asked.push(request.op), python(request))
    }
    return ask.call(this, request)
  }
}"""

NEWEST_ROW_HAS_COME = "asked.at(-1) === 'row' && [...first.rows.values()].at(-1).table"


def asked(tab):
    return tab.page.evaluate("asked.splice(0)")


@pytest.fixture(params=["served", "live"])
def three_points(request, tab, export):
    """The shared server may have a long queue of other tests' tables, so this starts its own."""
    if request.param == "live":
        yield tab.open(export("line", "--live").as_uri(), THREE).engine()
    else:
        table_cache.make(next(plan for plan in course_plans("line", NAMES) if plan.preset == "three-points"))
        with lsqlab_serve() as server:
            yield tab.open(server.url, THREE)
            tab.page.goto("about:blank")


def test_a_sweep_asks_python_for_one_row_at_most_and_a_typed_value_is_exact(three_points):
    tab = three_points
    tab.page.evaluate(LISTEN)
    tab.type("lam", "0.123").reads(slope="0.4710")  # 1/(2 + λ)
    assert asked(tab) == ["frame"]
    tab.page.wait_for_function("[...first.examples.values()].some(Boolean)", timeout=60_000)
    for name, fraction in [("lam", 0.9), ("noise", 0.5), ("noise", 0), ("lam", 0)]:
        tab.slide(name, fraction)
    tab.reads(slope="0.5000")
    assert asked(tab) == []

    tab.drag(tab[".handle:visible"].first, 0, -60)
    tab.page.wait_for_function(NEWEST_ROW_HAS_COME)
    asked(tab)
    tab.slide("lam", 0.2).slide("noise", 0.5).page.wait_for_function(NEWEST_ROW_HAS_COME)
    assert asked(tab) == ["frame", "row"]
    tab.slide("noise", 1).slide("noise", 0).slide("lam", 1).slide("lam", 0.5).assert_agrees_with_python()
    from_row, texts = tab.pixels(), tab.texts()
    assert asked(tab) == []

    lam = tab['[data-box="lam"]'].input_value()
    tab.type("lam", "-1").says("λ")
    tab.page.evaluate("first.rows.clear()")
    tab.type("lam", "0.123").type("lam", lam)
    assert asked(tab).count("frame") == 3
    assert tab.texts() == texts
    assert_same_picture(tab.pixels(), from_row, lam)


def test_the_first_frame_does_not_wait_for_a_table(tab, served):
    held = []
    tab.page.route("**/tables/*/*/*", lambda route: held.append(route))
    tab.open(served, THREE).slide("lam", 0).reads(slope="0.5000")
    while not held:
        tab.page.wait_for_timeout(50)
    tab.type("lam", "2").reads(slope="0.2500")
    held[0].fulfill(body="not a table")
    tab.slide("lam", 0).reads(slope="0.5000")
