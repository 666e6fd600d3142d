"""Values as people type and paste them."""

import pytest

from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.controls import BadValue, Matrix, Vector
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
    with pytest.raises(ValueError, match=r"A must be 1 to 12 equal rows of 2 numbers"):
        A.read(text)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("1 2\n3 4\n5 6..1", "In row 3, “6..1” is not a number."),
        ("1\n3 4\n5 6", "Row 1 has 1 number, but row 2 has 2."),
        ("1,2;3,,4", "Row 2 has an empty cell."),
    ],
)
def test_a_slip_in_a_matrix_is_refused_by_its_row(text, sentence):
    with pytest.raises(BadValue) as refusal:
        A.read(text)
    assert str(refusal.value).startswith(sentence) and refusal.value.control == "A"


@pytest.mark.parametrize(
    "given",
    [
        "2,2.5",
        "2;2.5",
        "2\n2.5",
        "(2, 2.5)",
        "[[2], [2.5]]",
        "2\n2,5",
        "2,0\r\n2,5\r\n",
        [[2], [2.5]],
        [[2, 2.5]],
    ],
)
def test_a_vector_is_a_row_or_a_column(given):
    assert B.read(given) == (2, 2.5)


@pytest.mark.parametrize("given", ["1 2\n3 4", "[[1,2],[3,4]]", [[1, 2], [3, 4]], "1,000\n2", "", []])
def test_a_vector_is_not_a_matrix(given):
    with pytest.raises(BadValue, match=r"b must be 1 to 12 numbers"):
        B.read(given)


def test_a_refusal_has_the_name_on_the_page_and_a_useful_range():
    with pytest.raises(ValueError, match=r"λ.* \(lam\) must be a number, 0 or more \(usually .* 10000\)"):
        create("line", lam=-1)


@pytest.mark.parametrize("show", [fixed, digits, short])
def test_a_reading_keeps_every_digit(show):
    assert show(1 / 3).startswith("0.333") and show(1 / 3).value == 1 / 3
