"""The glossary has the names that students look for, and each leads to a state that exists."""

from lsqlab.viz.course import describe
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.guide import glossary
from lsqlab.viz.protocol import wire

SOUGHT = (
    "regularisation, Tikhonov, ill-conditioned, condition number, positive definite, minimum-norm, "
    "inverse kinematics, orthogonal regression, Frobenius norm, Lagrange multiplier"
)


def terms_in(nodes):
    return {node[1]["data-term"] for node in walk(nodes) if "data-term" in node[1]}


def test_each_standard_name_is_explained_and_is_used_in_an_article():
    written = wire.dumps([describe.article(name) for name in NAMES]).lower()
    for name in SOUGHT.split(", "):
        assert len(terms_in(Words().plain(f"An {name}."))) == 1 and name.lower() in written, name


def test_each_term_s_state_is_as_its_lesson_would_check_it():
    for term in glossary().terms:
        checked = term.show and resolve(term.show).step["state"]
        assert checked == describe.glossary()["terms"][term.name]["state"], term.name


def test_a_term_is_marked_once_and_only_as_a_whole_word():
    nodes = Words().blocks("Residuals, a residual, and residually.")
    assert [node[2] for node in walk(nodes) if "data-term" in node[1]] == ["Residuals"]
