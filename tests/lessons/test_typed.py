"""Values as people type and paste them."""

import pytest

from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.controls import Matrix, Vector
from lsqlab.viz.lessons.kit.text import digits, fixed, short

A = Matrix(((1, 1),), rows=(1, 12), columns=(2, 2), label="A")
B = Vector((1,), rows=(1, 12), label="b")
A.name, B.name = "A", "b"


@pytest.mark.parametrize(
    "text",
    [
        "1,0.5;-1,2",
        "1 0.5\r\n−1 2\r\n",
        "1\t0,5\n-1\t2\n",
        "1 0,5; -1 2",
        "A = [1, 1/2; -1, 2];",
        "np.array([[1, 0.5],\n  [-1., 2]])",
        "[[ 1.   0.5]\n [-1.   2. ]]",
        r"\begin{bmatrix} 1 & 0.5 \\ -1 & 2 \end{bmatrix}",
    ],
)
def test_a_matrix_as_notes_and_programs_write_it(text):
    assert A.read(text) == ((1, 0.5), (-1, 2))


@pytest.mark.parametrize("text", ["", "1,2;3", "1,2,3", "1\t1,000", "1,nan", "1,1/0", "1,1e200", "1,1;" * 13])
def test_anything_else_is_refused_by_name(text):
    with pytest.raises(ValueError, match=r"^A must be 1 to 12 equal rows of 2 numbers"):
        A.read(text)


@pytest.mark.parametrize("text", ["2,2.5", "2;2.5", "2\n2.5", "(2, 2.5)", "[[2], [2.5]]"])
def test_a_vector_is_a_row_or_a_column(text):
    assert B.read(text) == (2, 2.5)


def test_a_refusal_has_the_name_on_the_page_and_a_useful_range():
    with pytest.raises(ValueError, match=r"λ.* \(lam\) must be a number, 0 or more \(usually .* 10000\)"):
        create("line", lam=-1)


@pytest.mark.parametrize("show", [fixed, digits, short])
def test_a_reading_keeps_every_digit(show):
    assert show(1 / 3).startswith("0.333") and show(1 / 3).value == 1 / 3
