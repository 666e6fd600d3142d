import pytest

from lsqlab.viz.lessons import NAMES

SERIOUS = "inspect.accessibilityFaults()"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_tab, served, npm_package, theme):
    tab, found = new_tab(color_scheme=theme).open(served), set()
    tab.page.add_script_tag(path=npm_package("axe-core@4") / "axe.min.js")
    for name in NAMES:
        tab.open(served, f"lesson={name}")[".screen details"].evaluate_all(
            "all => all.forEach((e) => (e.open = true))"
        )
        found.update(f"{name}: {fault}" for fault in tab.page.evaluate(SERIOUS))
    tab.upload(b"a,b,c\n1,2,3\n2,5,1\n4,4,4\n")
    found.update(tab.page.evaluate(SERIOUS))
    assert not sorted(found)
