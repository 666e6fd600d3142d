import pytest

from lsqlab.viz.lessons import NAMES
from tests.servers import lsqlab_serve

SERIOUS = "inspect.accessibilityFaults()"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.slow
def test_axe_finds_nothing_serious(new_tab, served, npm_package, stored_sheet, theme):
    tab, found = new_tab(color_scheme=theme), set()
    tab.page.context.add_init_script(path=npm_package("axe-core@4") / "axe.min.js")

    def inspect(place):
        found.update(f"{place}: {fault}" for fault in tab.page.evaluate(SERIOUS))

    tab.open(served) and inspect("contents")
    tab[".lessons-menu summary"].click()
    inspect("menu")
    tab.button("Glossary").click()
    tab["dialog table"].wait_for() or inspect("glossary")
    tab.button("Close").last.click()
    # Each theme takes the figure of half the lessons, and the article of the others.
    for i, name in enumerate(NAMES):
        tab.open(served, f"lesson={name}&read={(i + (theme == 'dark')) % 2}")
        tab[".screen details"].evaluate_all("all => all.forEach((e) => (e.open = true))")
        inspect(name)
    tab.open(served, "lesson=line").upload(b"a,b,c\n1,2,3\n2,5,1\n4,4,4\n")
    inspect("data")
    with lsqlab_serve("--lecture", stored_sheet) as server:
        for slide in (1, 4, 6):
            tab.open(server.url, f"slide={slide}") and inspect(f"slide {slide}")
        tab.page.goto("about:blank")
    assert not sorted(found)
