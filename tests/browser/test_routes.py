"""A student follows a route from the contents to its review."""

import re

import pytest
from playwright.sync_api import expect

from lsqlab.viz.lessons.kit import guide
from tests.servers import lsqlab_serve

HEADINGS = ["1 · Line", "2 · Overfitting", "3 · Calibration", "4 · Lasso", "5 · Total least squares"]


def test_a_chosen_route_leads_to_its_review_and_survives_back_and_a_reload(tab, served):
    tab.open(served)['[data-route="statistics"]'].click()
    expect(tab[".lessons li b"]).to_have_text([*HEADINGS, "Summary sheet", "Review"])
    expect(tab[".lessons li small"].nth(2)).to_have_text("Take first: Line")
    tab[".lessons li a"].nth(4).click()
    expect(tab.settle("tls")[".lessons-menu summary"]).to_have_text(HEADINGS[4])
    for _ in ("summary", "review"):
        tab[".onward a"].click()
        tab.settle()
    assert tab.page.url.endswith("#read=review&route=statistics")
    tab.answer("1.5", '[data-step="1"]')
    expect(tab['[data-step="1"] [data-verdict=right]']).to_be_visible()
    tab.page.reload()
    expect(tab['[data-step="1"] [data-verdict=right]']).to_be_visible()
    tab.page.go_back()
    expect(tab["article h1"]).to_contain_text("Summary")
    tab[".brand a"].click()
    expect(tab['[data-progress="review"]']).to_have_text("1 of 8 questions right")
    tab['[data-route=""]'].click()
    expect(tab[".lessons li b"].first).to_have_text("1 · Basics")


@pytest.mark.slow
def test_each_summary_prints_on_one_page(tab):
    with lsqlab_serve("--route", "inverse", "--notation", "hansen") as server:
        expect(tab.open(server.url, "read=summary")["article h1"]).to_have_text(
            "Summary sheet · Inverse problems"
        )
        for name in guide.ROUTES:
            tab.open(server.url, f"read=summary&route={name}")
            expect(tab["article h1"]).to_contain_text(guide.route(name).title)
            for paper in ("A4", "Letter"):
                pdf = tab.page.pdf(
                    format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
                )
                assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, (name, paper)


def test_an_export_runs_a_route_through_the_lessons_that_it_has(tab, export):
    page = export("line", "tls", "--route", "statistics", name="site/") / "line.html"
    expect(tab.open(page.as_uri(), "lesson=tls&step=6")[".lessons-menu li a"]).to_have_count(4)
    tab.button("Next step").click()
    expect(tab["article h1"]).to_contain_text("Summary")
