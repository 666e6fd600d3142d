"""The glossary has the names that students look for, and each leads to a place that shows the word."""

import pytest

from lsqlab.viz.course import describe
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.guide import glossary
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.protocol import wire
from tests.lessons.on_screen import as_read, words_on_screen

SOUGHT = (
    "regularisation, Tikhonov, ill-conditioned, condition number, positive definite, minimum-norm, "
    "inverse kinematics, orthogonal regression, Frobenius norm, Lagrange multiplier"
)


TAUGHT = (
    "residual, residual sum of squares, orthogonal, filter factor, singular value, singular vector, "
    "truncated SVD, regularisation parameter, cost, standard deviation, variance, bias, collinear, "
    "multicollinearity, condition number, training error, validation error, ordinary least squares, "
    "column space, projection, ill-posed, ill-conditioned, eigenvalue, positive definite, estimator, "
    "unbiased, effective degrees of freedom, singularity, damped least squares, errors in variables, "
    "principal component analysis"
)


def test_the_textbook_names_are_headwords():
    assert set(TAUGHT.split(", ")) <= {term.name for term in glossary().terms}


def terms_in(nodes):
    return {node[1]["data-term"] for node in walk(nodes) if "data-term" in node[1]}


def test_each_standard_name_is_explained_and_is_used_in_an_article():
    written = wire.dumps([describe.article(name) for name in NAMES]).lower()
    for name in SOUGHT.split(", "):
        assert len(terms_in(Words().plain(f"An {name}."))) == 1 and name.lower() in written, name


def test_no_two_terms_share_a_spelling():
    spellings = [each.lower() for term in glossary().terms for each in (term.name, *term.also)]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize("term", [term for term in glossary().terms if term.show], ids=lambda term: term.name)
def test_see_it_in_a_figure_leads_to_the_word(term):
    state = describe.glossary()["terms"][term.name]["state"]
    if term.show.id:
        paragraph = script(state["lesson"]).article[state["at"] - 1]
        seen = as_read(f"{paragraph.title} {paragraph.text}")
    else:
        assert resolve(term.show).step["state"] == state
        seen = words_on_screen(term.show)
    assert term.name in terms_in(Words().plain(seen))


def test_a_term_is_marked_once_and_only_as_a_whole_word():
    nodes = Words().blocks("Residuals, a residual, and residually.")
    assert [node[2] for node in walk(nodes) if "data-term" in node[1]] == ["Residuals"]
