"""TeX to MathML, with slots for live numbers."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from lsqlab.core.errors import InputError

Node = str | list[Any]
"""Text, or [tag, attributes, *children]. The page builds these as elements, so nothing is read as markup."""

# Brackets that stretch need a maths font, which many machines lack: the page draws them with borders.
_SPELLINGS = {
    r"\begin{bmatrix}": r"\class{matrix}{\begin{matrix}",
    r"\end{bmatrix}": r"\end{matrix}}",
    r"\begin{pmatrix}": r"\class{matrix}{\begin{matrix}",
    r"\end{pmatrix}": r"\end{matrix}}",
    "{aligned}": "{align*}",
}
_ATTRIBUTES = re.compile(
    "accent(under)?|column(align|spacing)|displaystyle|fence|form|linethickness|[lr]space|"
    "math(color|variant)|m(ax|in)size|movablelimits|scriptlevel|separator|stretchy|width"
)
_OPERATORS, _UPRIGHT = "×±≤≥≈→·−∞⋮⋯", "ΣΔ"


def typeset(tex: str, roles: tuple[str, ...]) -> Node:
    r"""`@slope@` becomes a slot for that readout, and `\class{ridge}{…}` takes that role's colour."""
    spelt = tex
    for written, meant in _SPELLINGS.items():
        spelt = spelt.replace(written, meant)
    try:
        root = convert_to_element(re.sub(r"@\w+@", r"\\text{\g<0>}", spelt))
    except Exception:  # the converter has an exception of its own for each mistake, with no common base
        raise InputError(f"this TeX cannot be read: {tex.strip():.80}") from None
    return _node(root, roles)


def _node(element: Element, roles: tuple[str, ...]) -> Node:
    tag, text = element.tag, html.unescape(element.text or "")
    attributes = {key: value for key, value in element.attrib.items() if _ATTRIBUTES.fullmatch(key)}
    if tag == "mi" and re.match(r"\\[a-zA-Z]", text):
        raise InputError(f"{text:.40} is not a TeX command that lsqlab knows.")
    if slot := re.fullmatch(r"@(\w+)@", text):
        return ["mn", {"data-live": slot[1]}]
    if named := element.get("class"):
        if named not in ("matrix", *roles):
            raise InputError(f"{named!r:.40} is not one of the colours {', '.join(roles)}.")
        attributes |= {"class": named} | ({"data-role": named} if named in roles else {})
    if tag == "mi" and len(text) == 1 and text in _OPERATORS:
        tag = "mo"
    if tag == "mi" and len(text) == 1 and text in _UPRIGHT:
        attributes["mathvariant"] = "normal"
    if tag == "mo" and text == "‖":  # or a norm is spaced like a relation
        attributes |= {"lspace": "0", "rspace": "0"}
    children = [_node(child, roles) for child in element]
    if tag == "mrow" and len(children) == 1 and not attributes:
        return children[0]
    return [tag, attributes, *([text] if text else []), *children]
