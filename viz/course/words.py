"""Teaching text as trees for the page: colours, slots for numbers, TeX, and the glossary's terms."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lsqlab.viz.course.mathml import Node, typeset
from lsqlab.viz.lessons.kit.guide import glossary
from lsqlab.viz.lessons.kit.marks import ROLES

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable("image")  # a page makes no request
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
)
_COLOURED = re.compile(rf"\[([^\]]+)\]\(({'|'.join(ROLES)})\)")
_SLOT = re.compile(r"\{(\w+)\}")
_LINK = re.compile("https?://|mailto:|#")


@cache
def _terms() -> tuple[re.Pattern[str], dict[str, str]]:
    names = {spelt.lower(): term.name for term in glossary().terms for spelt in (term.name, *term.also)}
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    return re.compile(rf"(?<![\w-])((?:{'|'.join(longest_first)})s?)(?![\w-])", re.I), names


def math(tex: str, block: bool = True) -> Node:
    return ["span", {"class": "math" if block else "inline-math"}, typeset(tex, ROLES)]


def walk(nodes: list[Node]) -> Iterator[list[Any]]:
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from walk(node[2:])


class Words:
    """The words of one step. A term is marked where it first appears, unless it is among those `met`.

    `{name}` becomes a slot if `readouts` has it, or if they are not given. Otherwise it stays as typed.
    """

    def __init__(self, readouts: Collection[str] | None = None, met: set[str] | None = None) -> None:
        self.readouts, self.met = readouts, set() if met is None else met
        self.slots: set[str] = set()
        self.unknown: list[str] = []

    def plain(self, text: str) -> list[Node]:
        """Text in which only `[words](ridge)` and `{slope}` mean anything."""
        before, *rest = _COLOURED.split(text)
        nodes = self._text(before, True)
        for words, role, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            nodes += [_coloured(role, self._text(words, False)), *self._text(after, True)]
        return nodes

    def blocks(self, text: str) -> list[Node]:
        """Markdown with TeX. Raw HTML stays text."""
        return self._children(SyntaxTreeNode(_MARKDOWN.parse(text)), True)

    def line(self, text: str, terms: bool = False) -> list[Node]:
        """Markdown within a line, such as a title."""
        return self._children(SyntaxTreeNode(_MARKDOWN.parseInline(text)), terms)

    def _children(self, parent: SyntaxTreeNode, terms: bool) -> list[Node]:
        return [node for child in parent.children for node in self._nodes(child, terms)]

    def _nodes(self, node: SyntaxTreeNode, terms: bool) -> list[Node]:
        if node.type == "text":
            return self._text(node.content, terms)
        if node.type == "softbreak":
            return [" "]
        if node.type.startswith("math"):
            return [self._math(node.content, node.type != "math_inline")]
        if node.tag == "code":
            code: Node = ["code", {}, node.content]
            return [code if node.type == "code_inline" else ["pre", {}, code]]
        if node.type == "link":
            address, words = str(node.attrs["href"]), self._children(node, False)
            if address in ROLES:
                return [_coloured(address, words)]
            if _LINK.match(address):
                return [["a", {"href": address}, *words]]
            self.unknown.append(f"({address})")
            return words
        if node.type == "heading":
            return [["h3", {}, *self._children(node, False)]]
        if node.type == "inline" or node.hidden:
            return self._children(node, terms)
        start = {"start": node.attrs["start"]} if "start" in node.attrs else {}
        return [[node.tag, start, *self._children(node, terms)]]

    def _math(self, tex: str, block: bool) -> Node:
        node = math(tex, block)
        for name in (each[1]["data-live"] for each in walk([node]) if "data-live" in each[1]):
            self._known(name, f"@{name}@")
        return node

    def _known(self, name: str, written: str) -> bool:
        known = self.readouts is None or name in self.readouts
        self.slots.add(name) if known else self.unknown.append(written)
        return known

    def _text(self, text: str, terms: bool) -> list[Node]:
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
        pattern, names = _terms()
        for i, part in enumerate(pattern.split(text)):
            name = i % 2 and (names.get(part.lower()) or names.get(part.lower()[:-1]))
            if name and name not in self.met:
                self.met.add(name)
                yield ["span", {"data-term": name}, part]
            elif part:
                yield part


def _coloured(role: str, words: list[Node]) -> Node:
    return ["b", {"class": role, "data-role": role}, *words]
