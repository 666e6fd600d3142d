"""Learning alone: the contents, articles, the glossary and questions that mark themselves."""

import re

import pytest
from playwright.sync_api import expect

from lsqlab.viz.course.describe import article
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script


@pytest.fixture(params=["served", "plain", "live"])
def url(request, served, export):
    live = ["--live"] * (request.param == "live")
    return served if request.param == "served" else export("line", *live).as_uri()


def question(kind, name="line"):
    steps = enumerate(article(name)["steps"], 1)
    return next((i, step) for i, step in steps if step.get("answer", {}).get("kind") == kind)


def middle(accept):
    return [(low + high) / 2 for low, high in accept]


@pytest.mark.parametrize(
    ("fragment", "layout"),
    [("", "contents"), ("theme=dark&moodle=1", "contents"), ("embed=1", "explore"), ("lam=0", "explore")],
)
def test_an_address_with_no_lesson_opens_the_contents_unless_it_means_something(
    tab, served, fragment, layout
):
    expect(tab.open(served, fragment)[".app"]).to_have_attribute("data-layout", layout)
    assert layout == "contents" or tab['[data-lesson="overview"]'].count() == 1


def test_the_contents_have_a_live_figure_pictures_and_progress(tab, served):
    before = tab.open(served)[".plots"].screenshot()
    assert tab.slide("lam", 1)[".plots"].screenshot() != before and "=" not in tab.page.url
    assert tab[".lessons img"].evaluate_all("all => all.filter((e) => e.naturalWidth).length") == len(NAMES)
    expect(tab[".lessons li"].nth(NAMES.index("valley"))).to_contain_text("Take first")
    tab['.lessons a[href*="lesson=line"]'].click()
    number, step = question("choice")
    assert (
        tab.settle("line").answer(step["variants"][0]["accept"][0][0], f'[data-step="{number}"]') == "right"
    )
    tab.page.go_back()
    tab.page.reload()
    expect(tab['[data-progress="line"]']).to_contain_text("1 of")
    expect(tab['[data-progress="tls"]']).to_have_text("Not started")


@pytest.mark.parametrize("size", [(1280, 720), (360, 740), (640, 360)])
@pytest.mark.slow
def test_the_figure_stays_in_sight_and_follows_the_text(new_tab, served, size):
    tab = new_tab(*size).open(served, "lesson=line&read=1")
    reached = []
    while len(reached) < 400 and not tab.page.evaluate(
        "scrollY + innerHeight >= document.body.scrollHeight - 1"
    ):
        tab.page.mouse.wheel(0, size[1] / 3)
        tab.page.wait_for_timeout(30)
        reached.append(int(tab.settle()[".card.active"].get_attribute("data-step")))
        box, step = tab[".plots"].bounding_box(), article("line")["steps"][reached[-1] - 1]
        assert box["y"] >= 0 and box["y"] + box["height"] <= size[1] and box["height"] > 140
        assert tab['[data-control="preset"]'].input_value() == step["state"]["preset"]
    assert reached == sorted(reached) and len(set(reached)) > 0.7 * len(article("line")["steps"])


def fair_variants(step):
    return [variant for variant in step["variants"] if not variant["slipsPassed"]]


def test_a_number_is_marked_hinted_at_and_drawn_again(tab, url):
    number, step = question("number")
    card, (first, second, *_) = f'[data-step="{number}"]', fair_variants(step)
    tab.open(url, f"lesson=line&read=1&at={number}")
    assert tab.answer("about 1", card) is None
    assert tab.answer(str(middle(first["slips"][0])[0]), card) == "wrong"
    assert len(tab[f"{card} .verdict"].inner_text()) > 30 and "?" in tab[".stage"].text_content()
    assert tab.answer(f"{middle(first['accept'])[0]:.4f}".replace(".", ","), card) == "right"
    assert "?" not in tab[".stage"].text_content()
    tab[card].get_by_text("Another like it").click()
    assert tab.settle().answer(str(middle(first["accept"])[0]), card) == "wrong"
    tab.page.reload()
    assert tab.settle().answer(f"{middle(second['accept'])[0]:e}", card) == "right"


def test_a_guess_is_placed_by_keyboard_before_it_is_revealed(tab, url):
    number, step = question("guess")
    mark = next(each.answer.guess for each in script("line").article if each.id == step["id"])
    drawn = f"{step['variants'][0]['guess']['plot']}/{mark}"
    assert drawn not in tab.open(url, f"lesson=line&read=1&at={number}").pixels()
    handle = tab["[data-handle=guess]:visible"].first
    before = tab.centre(handle)
    handle.press("ArrowUp")
    assert tab.settle().centre(handle)[1] < before[1]
    assert tab.check(f'[data-step="{number}"]') == "wrong" and drawn in tab.pixels()


def test_undo_takes_back_one_drag_of_a_guess_until_it_is_marked(tab, served):
    handle = tab.open(served, f"lesson=line&read=1&at={question('guess')[0]}")["[data-handle=guess]"].first
    _, after_one = tab.drag(handle, 0, -30)
    tab.drag(handle, 0, -30)
    assert tab.press("Control+z").centre(handle)[1] == pytest.approx(after_one, abs=2)
    tab.check(f'[data-step="{question("guess")[0]}"]')
    marked = tab.pixels()
    assert tab.press("Control+z").pixels() == marked and not handle.count()


def test_answers_typed_in_the_first_release_are_still_shown(tab, served):
    tab.open(served).page.evaluate("localStorage['lsqlab:answer:line:limit'] = '<b>it goes flat'")
    expect(tab.open(served, "lesson=line&read=1")['[data-question="limit"] q']).to_have_text(
        "<b>it goes flat"
    )


def test_a_term_is_explained_in_place_and_leads_to_its_figure(tab, url):
    term = tab.open(url, "lesson=line&read=1")['[data-term="least squares"]'].first
    term.press("Enter")
    expect(tab[".meaning"]).to_contain_text("square each residual")
    expect(tab.press("Escape") and term).to_be_focused()
    term.click()
    tab[".meaning"].get_by_text("See it in a figure").click()
    expect(tab[".app"]).to_have_attribute("data-layout", "explore")
    tab.button("Glossary").click()
    expect(tab["dialog table"]).to_contain_text("scikit-learn")


def test_the_glossary_is_searched_and_leads_to_the_paragraph_that_teaches_a_term(tab, served):
    tab.open(served, "lesson=line").button("Glossary").click()
    searches = {
        "gcv": "generalised cross-validation",
        "Gauss-Newton": "Gauss–Newton",
        " regularization": "regularisation",
    }
    for typed, first in (searches | {"nothing like it": None, "hat mat": "hat matrix"}).items():
        tab[".term-search"].fill(typed)
        assert tab["dialog dt"].all_text_contents()[:1] == [first] * bool(first)
    tab["dialog dd"].first.get_by_text("See it in a figure").click()
    expect(tab['.card [data-term="hat matrix"]']).to_be_in_viewport()
    expect(tab.page).to_have_url(re.compile("lesson=choose.*at=6"))


def test_a_derivation_unfolds_with_the_present_numbers(tab, served):
    number = 1 + next(i for i, step in enumerate(article("line")["steps"]) if step["derivation"])
    lines = tab.open(served, f"lesson=line&read=1&at={number}")[".derivation li:visible"]
    tab.button("Next line").click()
    expect(lines).to_have_count(2)
    tab.button("Show all").click()
    expect(lines).to_have_count(len(script("line").derivation))
    expect(tab.type("lam", "7.25")[".derivation"]).to_contain_text("7.25")


def test_an_article_prints_with_its_figures_and_no_answers(tab, export):
    tab.open(export("line").as_uri(), "lesson=line&read=1&theme=dark").page.wait_for_selector(
        "[data-printable]"
    )
    tab.page.emulate_media(media="print")
    assert tab[".printed:visible"].evaluate_all("all => all.filter((e) => e.naturalWidth > 300).length") >= 4
    expect(tab["button:visible, .figure-slot:visible, .asking .explain:visible"]).to_have_count(0)
    expect(tab[".derivation li:visible"]).to_have_count(len(script("line").derivation))
    assert tab[".lsqlab"].evaluate("e => getComputedStyle(e).backgroundColor") == "rgb(255, 255, 255)"
    assert 2 <= len(re.findall(rb"/Type /Page\b", tab.page.pdf())) <= 12


def test_a_double_click_on_check_draws_no_other_question_and_practice_links_to_earlier_ones(tab, served):
    number, step = question("number")
    card, variant = f'[data-step="{number}"]', fair_variants(step)[0]
    tab.open(served, f"lesson=line&read=1&at={number}")[f"{card} [data-answer]"].fill(variant["number"])
    tab[f'{card} [data-action="check"]'].dblclick()
    expect(tab.settle()[f"{card} [data-verdict=right]"]).to_be_visible()
    tab[".earlier-questions a"].first.click()
    expect(tab.settle()[f'[data-step="{question("guess")[0]}"].active']).to_be_visible()
