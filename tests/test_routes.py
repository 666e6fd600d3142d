"""What a page is told of the routes. tests/js/routes.test.mjs follows them, and tests/browser draws them."""

import json

import pytest

from lsqlab.viz import bundle
from lsqlab.viz.course import font, routes
from lsqlab.viz.course.describe import catalog
from lsqlab.viz.course.words import walk
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit import guide
from lsqlab.viz.wording.choose import choose
from tests.servers import ROOT, lsqlab


def needs_on(route, names):
    return {lesson["name"]: lesson["needs"] for lesson in routes.menu(route, catalog(names))["lessons"]}


@pytest.mark.parametrize("name", guide.ROUTES)
def test_a_route_is_whole_and_as_the_manual_lists_it(name):
    route = guide.route(name)
    assert set(route.lessons) <= set(NAMES)
    row = f"| `{name}` | {', '.join(f'`{lesson}`' for lesson in route.lessons)} |"
    assert row in (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    for steps in (route.summary, route.questions):
        assert len({step.id for step in steps} - {""}) == len(steps)
    assert set(font.characters(routes.ending(name))) <= font.USUAL | font._ALWAYS | set(font.ITALICS.values())


def test_a_lesson_that_the_route_leaves_out_gives_way_to_what_it_builds_on():
    """Calibration builds on choose, that on filters, and so back to the line."""
    assert needs_on("robotics", NAMES)["calibration"] == ["filters"]
    assert needs_on("statistics", ["tls", "calibration", "arm", "line"]) == {
        "line": [],
        "calibration": ["line"],
        "tls": ["line"],
    }


def test_a_page_offers_its_own_route_and_those_that_it_has_most_of():
    assert routes.offered(NAMES) == list(guide.ROUTES)
    assert routes.offered(["line", "tls"]) == [] and routes.offered(["tls"], "core") == ["core"]
    for name in guide.ROUTES:
        assert routes.offered(guide.route(name).lessons, name) == [name]


def test_summaries_and_reviews_take_a_notation_and_a_words_file(tmp_path):
    (tmp_path / "w.toml").write_text(
        'format = 1\n[routes.statistics]\ntitle = "STAT 201"\nsummary.ridge.text = "We minimise $Ax$."\n'
        'questions.prior.hints.1 = "See week 3."'
    )
    wording = choose("statistics", None, tmp_path / "w.toml", pytest.fail)
    ending = routes.ending("statistics", wording)
    summary = {step["id"]: step["text"] for step in ending["summary"]}
    letters = {name: [node[2] for node in walk(text) if node[0] == "mi"] for name, text in summary.items()}
    assert letters["ridge"] == ["X", "β"] and letters["least-squares"][:4] == ["y", "X", "β", "e"]
    assert "See week 3." in json.dumps(ending["review"])
    assert bundle.settings(["line"], wording=wording, route="statistics")["routes"][0]["title"] == "STAT 201"


def test_an_export_refuses_a_route_that_is_unknown_or_has_none_of_its_lessons(tmp_path):
    unknown = lsqlab("export", "--route", "stats", "-o", "a.html", cwd=tmp_path)
    assert unknown.returncode and "statistics" in unknown.stderr
    empty = lsqlab("export", "arm", "--route", "core", "-o", "a.html", cwd=tmp_path)
    assert empty.returncode and "None of these lessons is on the route core" in empty.stderr
    assert not [*tmp_path.iterdir()]
