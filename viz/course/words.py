"""Teaching text as trees for the page: colours, slots for numbers, TeX, and the glossary's terms."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from copy import copy
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from lsqlab.core.errors import InputError
from lsqlab.viz.course.delimiters import PLACE, Formula, take_formulas
from lsqlab.viz.course.macros import Macros
from lsqlab.viz.course.mathml import Node, Typesetter, breakable
from lsqlab.viz.lessons.kit.marks import ROLES
from lsqlab.viz.wording.overlay import USUAL, Wording

FindPicture = Callable[[str], dict[str, str]]
"""From an address to the attributes of its `<img>`. It raises `InputError` for one that cannot be shown."""

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_UNREAD_PICTURE = re.compile(r"!\[[^][]*\]\([^()]*\)")
_COLOURED = re.compile(rf"\[([^\]]+)\]\(({'|'.join(ROLES)})\)")
_SLOT = re.compile(r"\{(\w+)\}")
_LINK = re.compile("https?://|mailto:|#")
_ESCAPED = re.compile(
    r"[\x08\x0c\r][a-z]+|\t(imes|heta|au|op?|ilde|ext[a-z]*|frac|ag|anh?|r|riangle[a-z]*)(?![a-zA-Z])"
    r"|\n(abla|eq|otin|orm|onumber|ewcommand)(?![a-zA-Z])|(?<=[^$]\$)\n[ue]\b|(?<=^\$)\n[ue]\b"
)
"""What double quotes make of \\beta, \\frac, \\rho, \\times, \\nabla and their like."""
_UNCLOSED = re.compile(r"\$\$|\$\\[a-zA-Z]+|\\begin\{\w+\*?\}")


@lru_cache(16)
def _terms(wording: Wording) -> tuple[re.Pattern[str], dict[str, str]]:
    """Each spelling leads to its term's headword."""
    names = {
        spelt.lower(): wording.headword(term.name)
        for term in wording.glossary().terms
        for spelt in (term.name, wording.headword(term.name), *term.also)
    }
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    return re.compile(rf"(?<![\w-])((?:{'|'.join(longest_first)})s?)(?![\w-])", re.I), names


def math(tex: str, wording: Wording = USUAL) -> Node:
    """One of a lesson's equations."""
    try:
        node = Typesetter(ROLES).typeset(tex, True)
    except InputError as error:
        raise InputError(escape_warning(tex) or _unreadable(tex, error)) from None
    return ["span", {"class": "math"}, *(breakable(wording.notation.tree(node)) if node else [])]


def _unreadable(typed: str, error: InputError) -> str:
    return f"this TeX cannot be read: “{' '.join(typed.split()):.80}”. {error}"


def escape_warning(text: str) -> str | None:
    """Says so if TOML has read the start of a TeX command as a control character."""
    found = _ESCAPED.search(text)
    return found and (
        f"{json.dumps(found[0])[1:-1]:.40} has lost its backslash, because it is between "
        "double quotes. Put the text between single quotes, or double each backslash."
    )


def walk(nodes: list[Node]) -> Iterator[list[Any]]:
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from walk(node[2:])


class Words:
    """The words of one step. A term is marked where it first appears, unless it is among those `met`.

    `{name}` becomes a slot if `readouts` has it, or if they are not given. Otherwise it stays as typed.
    Only the course's own words take the notation of `wording`: a lecturer's are in theirs already.
    """

    def __init__(
        self,
        readouts: Collection[str] | None = None,
        met: set[str] | None = None,
        macros: Macros | None = None,
        wording: Wording = USUAL,
        of_course: bool = True,
        pictures: FindPicture | None = None,
    ) -> None:
        self._pictures = pictures
        self.wording, self._of_course = wording, of_course
        self.readouts, self.met = readouts, set() if met is None else met
        self.slots: set[str] = set()
        self.warnings: list[str] = []
        self.unshown: set[str] = set()
        """Those warnings that tell of a picture or a formula that cannot be shown."""
        self.typesetter = Typesetter(ROLES, macros)
        self._formulas: list[Formula] = []

    def of_course(self) -> "Words":
        """For the course's own words within a lecturer's step. The slots and warnings are shared."""
        twin = copy(self)
        twin._of_course = True
        return twin

    def _finished(self, text: str, nodes: list[Node]) -> list[Node]:
        return self.wording.finished(text, nodes) if self._of_course else nodes

    def plain(self, text: str) -> list[Node]:
        """Text in which only TeX, `[words](ridge)` and `{slope}` mean anything."""
        before, *rest = _COLOURED.split(self._take_formulas(text, False))
        nodes = self._text(before, True)
        for words, role, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            nodes += [_coloured(role, self._text(words, False)), *self._text(after, True)]
        return self._finished(text, nodes)

    def blocks(self, text: str) -> list[Node]:
        """Markdown with TeX. Raw HTML stays text."""
        tree = SyntaxTreeNode(_MARKDOWN.parse(self._take_formulas(text, True)))
        return self._finished(text, self._children(tree, True))

    def line(self, text: str, terms: bool = False) -> list[Node]:
        """Markdown within a line, such as a title."""
        tree = SyntaxTreeNode(_MARKDOWN.parseInline(self._take_formulas(text, True)))
        return self._finished(text, self._children(tree, terms))

    def _children(self, parent: SyntaxTreeNode, terms: bool) -> list[Node]:
        return [node for child in parent.children for node in self._nodes(child, terms)]

    def _nodes(self, node: SyntaxTreeNode, terms: bool) -> list[Node]:
        if node.type == "text":
            return self._text(node.content, terms)
        if node.type == "softbreak":
            return [" "]
        if node.tag == "code":
            code: Node = ["code", {}, self._as_typed(node.content)]
            return [code if node.type == "code_inline" else ["pre", {}, code]]
        if node.type == "image":
            return self._picture(node)
        if node.type == "link":
            address, words = str(node.attrs["href"]), self._children(node, False)
            if address in ROLES:
                return [_coloured(address, words)]
            if _LINK.match(address):
                return [["a", {"href": address}, *words]]
            self._unknown(f"({address})")
            return words
        if node.type == "heading":
            return [["h3", {}, *self._children(node, False)]]
        if node.type == "inline" or node.hidden:
            return self._children(node, terms)
        start = {"start": node.attrs["start"]} if "start" in node.attrs else {}
        children = self._children(node, terms)
        if node.tag == "p" and all(child == " " or child[1:2] == [{"class": "math"}] for child in children):
            return [child for child in children if child != " "]  # displayed formulas, or only definitions
        if node.tag == "p" and all(child == " " or child[:1] == ["img"] for child in children):
            return [["p", {"class": "pictures"}, *children]]
        return [[node.tag, start, *children]]

    def _picture(self, node: SyntaxTreeNode) -> list[Node]:
        """One that cannot be shown leaves its description, so that the rest of a lecture still opens."""
        address = str(node.attrs["src"])
        if address in ROLES:  # an exclamation mark, and then coloured words
            return ["!", _coloured(address, self._children(node, False))]
        try:
            if not self._pictures:
                raise InputError("only a lecture's slides can hold a picture.")
            return [["img", self._pictures(address) | {"alt": self._as_typed(node.content)}]]
        except InputError as error:
            self._cannot_show(str(error))
        words = self._children(node, False) or [address]
        shown: list[Node] = [["a", {"href": address}, *words]] if _LINK.match(address) else words
        return [["span", {"class": "missing-picture"}, *shown]]

    def formula(self, formula: Formula) -> list[Node]:
        """TeX that cannot be set is shown as it was typed, so that the rest of a lecture still opens."""
        try:
            if warning := escape_warning(formula.typed):
                raise InputError(warning)
            node = self.typesetter.typeset(formula.tex, formula.block)
        except InputError as error:
            self._cannot_show(warning or _unreadable(formula.typed, error))
            return [["code", {"class": "unset-math"}, formula.typed]]
        if node is None:
            return []
        for name in (each[1]["data-live"] for each in walk([node]) if "data-live" in each[1]):
            self._known(name, f"@{name}@")
        return [["span", {"class": "math" if formula.block else "inline-math"}, node]]

    def _cannot_show(self, warning: str) -> None:
        self.warnings.append(warning)
        self.unshown.add(warning)

    def _take_formulas(self, text: str, markdown: bool) -> str:
        rest, self._formulas = take_formulas(text, markdown)
        if ("$" in text or "\\" in text) and (warning := escape_warning(rest)):
            self.warnings.append(warning)
        return rest

    def _as_typed(self, text: str) -> str:
        return PLACE.sub(lambda place: self._formulas[int(place[1])].typed, text)

    def _known(self, name: str, written: str) -> bool:
        known = self.readouts is None or name in self.readouts
        self.slots.add(name) if known else self._unknown(written)
        return known

    def _unknown(self, written: str) -> None:
        self.warnings.append(f"{written} names no readout, colour or address.")

    def _text(self, text: str, terms: bool) -> list[Node]:
        nodes: list[Node] = []
        for i, part in enumerate(PLACE.split(text)):
            nodes += self.formula(self._formulas[int(part)]) if i % 2 else self._prose(part, terms)
        return nodes

    def _prose(self, text: str, terms: bool) -> list[Node]:
        if opening := _UNCLOSED.search(text):
            self._cannot_show(f"{opening[0]:.40} opens a formula that is never closed.")
        if typed := _UNREAD_PICTURE.search(text):
            self._cannot_show(
                f"{typed[0]:.80} is shown as typed. A picture cannot go in a caption. It needs the name of "
                "a file in the lecture's folder, between < and > if the name has a space."
            )
        nodes: list[Node] = []
        for i, part in enumerate(_SLOT.split(text)):
            if i % 2:
                nodes.append(
                    ["span", {"data-slot": part}] if self._known(part, f"{{{part}}}") else f"{{{part}}}"
                )
            elif part:
                nodes += self._with_terms(part) if terms else [part]
        return nodes

    def _with_terms(self, text: str) -> Iterator[Node]:
        pattern, names = _terms(self.wording)
        for i, part in enumerate(pattern.split(text)):
            name = i % 2 and (names.get(part.lower()) or names.get(part.lower()[:-1]))
            if name and name not in self.met:
                self.met.add(name)
                yield ["span", {"data-term": name}, part]
            elif part:
                yield part


def _coloured(role: str, words: list[Node]) -> Node:
    return ["b", {"class": role, "data-role": role}, *words]
