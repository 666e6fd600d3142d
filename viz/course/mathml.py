"""TeX to MathML, with slots for live numbers."""

import re
from itertools import pairwise
from typing import Any, cast
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from lsqlab.core.errors import InputError
from lsqlab.viz.course.macros import Macros
from lsqlab.viz.course.tex import COLOUR_MARKER, ROW_DEPTH, TEXT_MARKER, Rewritten

Node = str | list[Any]
"""Text, or [tag, attributes, *children]. The page builds these as elements, so nothing is read as markup."""

MOST_DEPTH = 60
_ATTRIBUTES = re.compile(
    "accent(under)?|class|depth|display(style)?|form|height|largeop|linethickness|[lr]space|mathvariant|"
    "m(ax|in)size|movablelimits|notation|scriptlevel|stretchy|style|symmetric|voffset|width"
)
_VALUE = re.compile(r"[-\w\s:;.%#]*")
"""With no brackets or quotes, a style can name no address."""
_BREAK_AFTER = set("=≈≤≥+")
_CLOSING = set(")]}|‖")
_STRUT = ["mspace", {"height": "0.8em", "depth": f"{ROW_DEPTH}em"}]
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_UPRIGHT = re.compile("[Α-Ω]")


class Typesetter:
    """Sets one step's formulas in order. They share their macros and the numbering of their equations."""

    def __init__(self, roles: tuple[str, ...], macros: Macros | None = None) -> None:
        self.roles, self.macros = roles, dict(macros or {})
        self._converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)

    def typeset(self, tex: str, block: bool) -> Node | None:
        r"""`@slope@` becomes a slot for that readout, and `\class{ridge}{…}` takes that role's colour.

        A formula that only defines commands gives None.
        """
        if _CONTROL.search(tex):
            raise InputError("It holds a control character.")
        rewritten = Rewritten(tex, self.macros, self.roles)
        if not rewritten.tex:
            return None
        try:
            markup = self._converter.convert_with_global_state(rewritten.tex, displaystyle=block)
        except LatexError as error:
            raise InputError(_sentence(str(error))) from None
        if ">(??)</a>" in markup:
            raise InputError(r"It refers to a \label that is not earlier in this step.")
        return _node(fromstring(markup.replace("&ApplyFunction;", "\u2061")), rewritten.markers, 0)


def _sentence(complaint: str) -> str:
    complaint = re.sub(r"^\d+: ", "", complaint)
    if command := re.match(r'Unknown command "(.+)"', complaint):
        return f"{command[1]:.40} is not a TeX command that lsqlab knows."
    if closing := re.match(r'Expected closing token "(.+?)"', complaint):
        return f"A closing {closing[1]} is missing."
    return f"{complaint:.160}"


def _node(element: Element, markers: list[dict[str, str]], depth: int) -> Node:
    if depth > MOST_DEPTH:
        raise InputError("It is nested too deeply.")
    tag, text = "span" if element.tag == "a" else element.tag, element.text or ""
    attributes = {
        key: value for key, value in element.items() if _ATTRIBUTES.fullmatch(key) and _VALUE.fullmatch(value)
    }
    if found := TEXT_MARKER.fullmatch(text):
        marker = markers[int(found[1])]
        return ["mn" if "data-live" in marker else "mspace", marker]
    if (found := COLOUR_MARKER.fullmatch(attributes.get("style", ""))) and int(found[1], 16) < len(markers):
        attributes = markers[int(found[1], 16)]
    if tag == "mi" and _UPRIGHT.fullmatch(text):
        attributes["mathvariant"] = "normal"
    if tag == "mo" and text == "\u20d7":  # it has no width, so only Firefox would centre it
        text, attributes["class"] = "→", "vector"
    if tag == "mo" and text in ("˙", "¨"):  # so that 7-math.css lowers them in WebKit, as it does a hat
        attributes["stretchy"] = "false"
    if tag == "mo" and text == "~" and attributes.get("stretchy") == "true":  # which the font cannot widen
        text = "\u0303"
    if tag in ("math", "mrow", "mtd"):
        _space_coloured_signs(element)
    children: list[Node] = [text] if text else []
    for child in element:
        children += filter(None, [_node(child, markers, depth + 1), child.tail])
    if tag in ("msub", "msup", "msubsup") and "minsize" in element[0].attrib:
        children[0] = ["mrow", {}, ["mi", {}], children[0]]  # or Chromium leaves the bracket of \Big)^2 small
    if tag == "mtable" and attributes.get("scriptlevel") == "0":
        for row in children:  # a browser would fit each row to its ink, and so space them unevenly
            cast(list[Any], row)[-1].append(_STRUT)
    if tag == "mrow" and len(children) == 1 and not attributes:
        return children[0]
    return [tag, attributes, *children]


def _space_coloured_signs(row: Element) -> None:
    r"""In `A \class{penalty}{+ λI}` the plus joins two terms, although it opens a group."""
    for before, group in pairwise(row):
        after_term = before.tag != "mspace" and (before.tag != "mo" or before.text in _CLOSING)
        coloured = group.get("style", "").startswith("color") and len(group) > 1
        if after_term and coloured and group[0].tag == "mo" and group[0].text in ("+", "−", "±"):
            group[0].attrib = {"form": "infix"}


def breakable(formula: Node) -> list[Node]:
    """A formula in pieces, so that a narrow screen can break it between words and after a sign such as =."""
    pieces: list[Any] = []
    nothing = ["mi", {}]  # beside which a sign at the end of a piece keeps its spacing
    is_open = False
    for node in formula[2:]:
        if node[0] == "mtext" and len(node) == 3 and isinstance(node[2], str):
            if is_open:
                pieces[-1].append(nothing)
            pieces.append(node[2].replace("\u00a0", " "))
            is_open = False
            continue
        if not is_open:
            pieces.append(["math", {"displaystyle": "true"}, nothing])
        pieces[-1].append(node)
        is_open = not (node[0] == "mo" and node[2:] and node[2] in _BREAK_AFTER and "rspace" not in node[1])
        if not is_open:
            pieces[-1].append(nothing)
    return pieces
