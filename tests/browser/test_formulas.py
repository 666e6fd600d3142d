"""The page draws formulas, and the italic letters of labels, in the font that it carries."""

from lsqlab.viz.course import font
from tests.test_formulas import opened

LECTURE = r"""format = 1
[[steps]]
lesson = "line"
text = '$$(x) \begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix} \Big\| x \Big\|^2$$ $\hat x_1, \hat\beta_1, y_1$'
"""
MEASURE = """
const signs = [...document.querySelectorAll(".card mo")]
const heights = (sign) =>
  signs.filter((mo) => mo.textContent === sign).map((mo) => mo.getBoundingClientRect().height)
const ruler = document.createElement("canvas").getContext("2d")
ruler.font = `1000px ${getComputedStyle(document.querySelector(".app")).fontFamily}`
return [heights("("), heights("‖"), ruler.measureText("𝐴").width]
"""


def assert_set_in_our_font(measured):
    (small, tall), (opening, closing), width = measured
    letter = opened(font.font(frozenset()))
    assert tall > 2.5 * small and opening > 1.3 * small and abs(opening - closing) < 1
    assert abs(width - letter["hmtx"][letter.getBestCmap()[ord("𝐴")]][0]) < 2


def test_brackets_stretch_and_a_canvas_has_the_italic_letters(tab, export, tmp_path):
    (tmp_path / "talk.toml").write_text(LECTURE)
    tab.open(export("line", "--lecture", tmp_path / "talk.toml").as_uri())
    assert_set_in_our_font(tab.page.evaluate(f"() => {{{MEASURE}}}"))
    tops = [each.bounding_box()["y"] for each in tab[".card msub > mn"].all()]
    assert len(tops) == 3 and max(tops) - min(tops) < 1.5
