"""LaTeX to MathML, with slots for live numbers."""

import re

from latex2mathml.converter import convert

# Brackets that stretch need a maths font, which many machines lack: the page draws them with borders.
_MATRIX = {r"\begin{bmatrix}": r"\class{matrix}{\begin{matrix}", r"\end{bmatrix}": r"\end{matrix}}"}


def typeset(tex: str) -> str:
    r"""`@slope@` becomes a slot for that readout, and `\class{ridge}{…}` takes that role's colour."""
    for written, meant in _MATRIX.items():
        tex = tex.replace(written, meant)
    markup = convert(re.sub(r"@\w+@", r"\\text{\g<0>}", tex))
    markup = re.sub("<mi>([×±≤≥≈→·])</mi>", r"<mo>\1</mo>", markup)
    markup = re.sub("<mi>([ΣΔ])</mi>", r'<mi mathvariant="normal">\1</mi>', markup)
    return re.sub(r"<mtext>@(\w+)@</mtext>", r'<mn data-live="\1"></mn>', markup)
