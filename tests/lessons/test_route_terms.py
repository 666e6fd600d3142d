"""A route can be read through without meeting a term that it has not taught."""

import re

import pytest

from lsqlab.viz.course.words import Words
from lsqlab.viz.lessons.kit import guide
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.wording.keys import texts

KNOWN = {"least squares", "coefficient", "dot product"}
"""A second-year student knows what a matrix is, and has fitted a line once."""


def prose(*parts):
    written = [text for key, text in texts([*parts], ()).items() if key[-1] not in ("tex", "numbers")]
    return re.sub(r"\$\$?[^$]+\$\$?|\[|\]\(\w+\)", "", "\n\n".join(written))


def terms_in(text):
    """Those that the page would underline."""
    words = Words()
    words.plain(text)
    return words.met


def introduced_in(text):
    """An article sets a term in bold or italics where it explains it."""
    return terms_in(". ".join(re.findall(r"\*+([^*]+)\*+", text)))


def test_a_mention_is_no_introduction():
    text = prose(guide.Term("", "The **[rank](ridge)** is not the [gain](ridge), the $bias$ or an outlier."))
    assert (introduced_in(text), terms_in(text)) == ({"rank"}, {"rank", "gain", "outlier"})


@pytest.mark.parametrize("name", guide.ROUTES)
def test_each_term_is_introduced_in_its_article_or_earlier_on_the_route(name):
    route, taught, untaught = guide.route(name), set(KNOWN), {}
    for lesson in route.lessons:
        text = prose(script(lesson).article, script(lesson).derivation)
        taught |= introduced_in(text)
        untaught[lesson] = terms_in(text) - taught
    untaught["summary and review"] = terms_in(prose(route.summary, route.questions)) - taught
    assert {place: terms for place, terms in untaught.items() if terms} == {}
