"""Finds the formulas in a text. Markdown never sees them, so it cannot take a `|` or a `+` for its own."""

import re
from dataclasses import dataclass

from lsqlab.viz.course.macros import DEFINES

PLACE = re.compile("\ue000(\\d+)\ue001")
"""What stands in the text for a formula."""

_IN_PARAGRAPH = r"(?:[^\\$\n]|\\.|\n(?![ \t]*\n))"
_BRACED = r"\{(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.|\{[^{}]*+\})*+\})*+\}"
_TEXT = rf"\\(?:text[a-z]*|mbox){_BRACED}"  # which may hold dollars of its own
_OF_DEFINITION = rf"(?:{_BRACED}|\[[^]\n]*+\]|(?!{DEFINES.pattern}|\\begin)\\[a-zA-Z]+|\#\d|=)"
_FORMULA = rf"""
    \$\$(?P<display>(?:[^\\$]|\\.|\$(?!\$))++)\$\$
  | \\\[(?P<bracketed>(?:[^\\]|\\[^][]|(?<=\\\\)\[)++)\\\]
  | \\\((?P<rounded>(?:[^\\]|\\[^()])++)\\\)
  | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}(?:(?!\\begin\{{(?P=name)\}}).)*?\\end\{{(?P=name)\}})
  | (?P<definition>(?:{DEFINES.pattern})(?:[ \t]*+{_OF_DEFINITION})++)
  | (?<!\d)\$(?P<inline>(?:{_TEXT}|{_IN_PARAGRAPH})++)(?=\$(?!\d))
  | \\.
"""
_CODE_OR_ADDRESS = r"""
    ^[ ]*(?P<fence>~~~+).*?^[ ]*(?P=fence) | (?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)
  | \]\([^\s()]*+\) | <https?://[^\s<>]*+>
"""
_IN_PLAIN = re.compile(_FORMULA, re.X | re.S)
_IN_MARKDOWN = re.compile(f"{_CODE_OR_ADDRESS}|{_FORMULA}", re.X | re.S | re.M)
_KINDS = ("display", "bracketed", "environment", "rounded", "definition", "inline")
_MONEY = re.compile(r"[\s)/].*|.*\s|[\d.,]+ [a-z]{2,} .*", re.S)
_SURELY_TEX = re.compile(r"\\[a-zA-Z|]|[_^][{\w]")


@dataclass(frozen=True)
class Formula:
    tex: str
    block: bool
    typed: str


def take_formulas(text: str, markdown: bool) -> tuple[str, list[Formula]]:
    """The text with a numbered `PLACE` for each formula, and the formulas. A price's dollar sign stays."""
    pattern, text = _IN_MARKDOWN if markdown else _IN_PLAIN, text.replace("\ue000", "")
    pieces, formulas, done, at = [], list[Formula](), 0, 0
    while found := pattern.search(text, at):
        kind, at = next((kind for kind in _KINDS if found[kind]), None), found.end()
        if not kind:
            continue
        tex = found[kind]
        if kind == "inline":
            if _MONEY.fullmatch(tex) and not _SURELY_TEX.search(tex):
                at = found.start() + 1
                continue
            at += 1
        if text[text.rfind("\n", 0, found.start()) + 1] == ">":
            tex = re.sub(r"\n(?: *>)+", "\n", tex)  # the marks of a quotation
        pieces += [text[done : found.start()], f"\ue000{len(formulas)}\ue001"]
        formulas.append(Formula(tex, kind in _KINDS[:3], text[found.start() : at]))
        done = at
    return "".join([*pieces, text[done:]]), formulas
