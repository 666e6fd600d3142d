"""TeX to MathML, with slots for live numbers."""

import re
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from lsqlab.core.errors import InputError
from lsqlab.viz.course.macros import Macros
from lsqlab.viz.course.tex import COLOUR_MARKER, TEXT_MARKER, Rewritten

Node = str | list[Any]
"""Text, or [tag, attributes, *children]. The page builds these as elements, so nothing is read as markup."""

MOST_DEPTH = 60
_ATTRIBUTES = re.compile(
    "accent(under)?|class|depth|display(style)?|form|height|largeop|linethickness|[lr]space|mathvariant|"
    "m(ax|in)size|movablelimits|notation|scriptlevel|stretchy|style|symmetric|voffset|width"
)
_VALUE = re.compile(r"[-\w\s:;.%#]*")
"""With no brackets or quotes, a style can name no address."""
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


def _gap(row: Element, markers: list[dict[str, str]]) -> str | None:
    texts = (TEXT_MARKER.fullmatch(each.text or "") for each in row.iterfind("mtd[last()]//mtext"))
    return next(filter(None, (markers[int(found[1])].get("gap") for found in texts if found)), None)


def _node(element: Element, markers: list[dict[str, str]], depth: int) -> Node:
    if depth > MOST_DEPTH:
        raise InputError("It is nested too deeply.")
    tag, text = "span" if element.tag == "a" else element.tag, element.text or ""
    attributes = {
        key: value for key, value in element.items() if _ATTRIBUTES.fullmatch(key) and _VALUE.fullmatch(value)
    }
    if found := TEXT_MARKER.fullmatch(text):
        marker = markers[int(found[1])]
        return ["mn", marker] if "data-live" in marker else ["mspace", {}]
    if (found := COLOUR_MARKER.fullmatch(attributes.get("style", ""))) and int(found[1], 16) < len(markers):
        attributes = markers[int(found[1], 16)]
    if tag == "mi" and _UPRIGHT.fullmatch(text):
        attributes["mathvariant"] = "normal"
    if tag == "mtr" and (gap := _gap(element, markers)):
        attributes["style"] = f"--gap: {gap}"
    if tag == "mo" and text == "\u20d7":  # it has no width, so only Firefox would centre it
        text, attributes["class"] = "→", "vector"
    if tag == "mo" and text == "~" and attributes.get("stretchy") == "true":  # which the font cannot widen
        text = "\u0303"
    children: list[Node] = [text] if text else []
    for child in element:
        children += filter(None, [_node(child, markers, depth + 1), child.tail])
    if tag == "mrow" and len(children) == 1 and not attributes:
        return children[0]
    return [tag, attributes, *children]
