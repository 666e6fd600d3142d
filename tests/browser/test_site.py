"""A small version of `make site`, visited under a path. `tab` fails on any request to another host."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.servers import ROOT, static_files
from tools import site

ADDRESS = "https://example.org/my/course"
LECTURE = """
format = 1
language = "de"
title = 'Week 1: "<b>" & more'
steps = [{ lesson = "line", preset = "three-points" }]
"""


def tags(tab):
    pairs = "all => all.map((tag) => [tag.getAttribute('property') ?? tag.name, tag.content])"
    return dict(tab["head meta"].evaluate_all(pairs))


def test_the_site_works_under_a_path(tab, tmp_path):
    lecture, folder = tmp_path / "week #1.toml", tmp_path / "my/course"
    lecture.write_text(LECTURE, encoding="utf-8")
    site.main(
        [f"{folder}", "--url", ADDRESS, "--plain", "--lessons", "basics", "line", "--lectures", f"{lecture}"]
    )
    with static_files(tmp_path) as server:
        home = f"{server.url}my/course/"
        found = tags(tab.open(home))
        assert (found["og:url"], found["description"]) == (f"{ADDRESS}/", site.DESCRIPTION)
        assert tab.page.title() == found["og:title"] != "lsqlab"
        assert found["og:image"] == f"{ADDRESS}/preview.png"
        assert tab.page.request.get(urljoin(home, "preview.png")).body().startswith(b"\x89PNG")

        tab.page.get_by_role("link", name="Week 1").click()
        tab.settle("line").reads(slope="0.3333")
        assert tab["html"].get_attribute("lang") == "de"
        assert tags(tab)["og:title"] == 'Week 1: "<b>" & more'
        assert tags(tab)["og:url"] == f"{ADDRESS}/lectures/week%20%231.html"

        assert tags(tab.open(f"{home}line.html"))["description"].startswith(
            "Raise λ, the size of the penalty."
        )
        expect(tab.visit("basics")['[data-readout="x2"]']).to_be_visible()


def test_no_picture_is_named_without_an_address():
    assert not {"og:image", "og:url"} & site.preview("", "line.html", "Line", "A line.").keys()


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--url", "example.org/course"], "must be like https://"),
        (["--lectures", "missing.toml"], "missing.toml"),
        (["--lectures", str(ROOT / "pyproject.toml")], "pyproject.toml: key"),
    ],
)
def test_a_mistake_gets_a_sentence_and_writes_nothing(tmp_path, options, sentence):
    with pytest.raises(SystemExit, match=sentence):
        site.main([str(tmp_path / "site"), *options])
    assert not (tmp_path / "site").exists()
