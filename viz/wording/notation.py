"""Replaces the course's symbols with a lecturer's, all at once. No number ever changes."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course.font import ITALICS
from lsqlab.viz.course.mathml import Node, Typesetter

_SAMPLES = {"A": "X", "b": "y", "t": "x", "m": "n", "n": "p"}
NAMED = {
    "statistics": _SAMPLES | {"x": "β", "σ": "d", "Σ": "D", "η": "σ"},
    "hansen": {"λ": "λ^2"},
    "sklearn": _SAMPLES | {"x": "w", "λ": "α", "w": "s", "W": "S"},
}
SYMBOLS = "AbxtrmnkλσΣuUvVφgκeηwWLICρJqω"
"""The letters that mean one thing in every lesson."""

_LONGEST = 100
_SCRIPTED = ("msub", "msup", "msubsup")
_TIGHT = ("mi", "mover", "msqrt", *_SCRIPTED)
"""What needs no brackets to be a factor or a divisor."""
_RAISED = dict(zip("0123456789+−inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᵀ", strict=True))
_LOWERED = dict(zip("0123456789+−ijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₜ", strict=True))
_ACCENTS = {"ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "‾": "\u0304", "˙": "\u0307", "→": "\u20d7"}


def _typeset(tex: str) -> list[Any]:
    if not isinstance(tex, str) or not 0 < len(tex) <= _LONGEST or "@" in tex:
        raise InputError(rf"{tex!r:.40} is no symbol. Write one in TeX, such as '\theta'.")
    parts = (Typesetter(()).typeset(tex.strip().strip("$"), False) or [])[2:]
    if not parts:
        raise InputError(f"{tex!r:.40} shows nothing.")
    return ["mrow", {}, *parts] if parts[1:] else list(parts[0])


def _letter(name: str) -> str:
    r"""The letter that `A`, `λ`, `\lambda` or `lambda` names."""
    tex = rf"\{name}" if len(name) > 1 and name.isalpha() and name.isascii() else name
    try:
        letter = _flat(_typeset(tex)).replace("ϕ", "φ")
    except InputError:
        letter = ""
    if letter not in ITALICS or letter in "Δ∂∇":
        raise InputError(f"{name!r:.40} is not a single Latin or Greek letter that stands for a quantity.")
    return letter


def _flat(node: Node, italic: str = "") -> str:
    """A formula as a label writes it. The letters in `italic` become mathematical italics."""
    if isinstance(node, str):
        return node
    tag, attributes, *children = node
    if tag == "mi" and children and not attributes and children[0] in italic:
        return ITALICS.get(str(children[0]), str(children[0]))
    parts = [_flat(child, "" if i and tag in _SCRIPTED else italic) for i, child in enumerate(children)]
    if tag in _SCRIPTED:
        kinds = [("_", _LOWERED)] * (tag != "msup") + [("^", _RAISED)] * (tag != "msub")
        for i, (sign, small) in enumerate(kinds, 1):
            fits = set(parts[i]) <= small.keys()
            parts[i] = "".join(map(small.__getitem__, parts[i])) if fits else sign + parts[i]
    if tag == "mover":
        parts[1] = _ACCENTS.get(parts[1], parts[1])
    if tag in ("mfrac", "msqrt"):
        parts = [
            f"({part})" if len(part) > 2 else part for part in (parts if tag == "mfrac" else ["".join(parts)])
        ]
    return "√" * (tag == "msqrt") + ("/" * (tag == "mfrac")).join(parts)


def _name(letter: str) -> str:
    """A Greek letter's name, as it stands in brackets where the letter is introduced."""
    name = unicodedata.name(unicodedata.normalize("NFKC", letter)) if len(letter) == 1 else ""
    return f" ({name.split()[-1].lower().replace('lamda', 'lambda')})" if name.startswith("GREEK") else ""


def _in_brackets(node: Node) -> list[Any]:
    opening, closing = (["mo", {"stretchy": "false"}, each] for each in "()")
    return ["mrow", {}, opening, node, closing]


def _root(node: list[Any]) -> Node | None:
    """What a square is the square of."""
    return node[2] if node[0] == "msup" and node[3] == ["mn", {}, "2"] else None


class Notation:
    """`labels` is the same table for text outside TeX. assets/page/say.js applies it in the same way."""

    def __init__(self, table: str | Mapping[str, str]) -> None:
        if isinstance(table, str) and "=" in table:
            table = dict(pair.partition("=")[::2] for pair in re.split(r"\s*(?<!\\),\s*", table.strip(" ,")))
        table = NAMED.get(table, table) if isinstance(table, str) else table
        if not isinstance(table, Mapping):
            raise InputError(f"{table!r:.40} is not one of {', '.join(NAMED)}, or a table such as A=H,b=y.")
        self._nodes = {_letter(str(name).strip()): _typeset(tex) for name, tex in table.items()}
        self.labels: dict[str, str] = {}
        for letter, node in self._nodes.items():
            self._add_labels(letter, node)
        longest_first = "|".join(map(re.escape, sorted(self.labels, key=len, reverse=True)))
        # σx and σy are the names of columns' roles.
        self._pattern = re.compile(f"(?:{longest_first})(?![a-z])")

    def __repr__(self) -> str:
        return f"Notation({self._nodes})"

    def __bool__(self) -> bool:
        return bool(self._nodes)

    def _add_labels(self, letter: str, node: list[Any]) -> None:
        everything = "".join(ITALICS)
        forms = {ITALICS[letter]: everything}
        if not letter.isascii():
            forms[letter] = "".join(filter(str.isascii, everything))
            self.labels[_name(letter)] = _name(_flat(node))
        for form, italic in forms.items():
            text = _flat(node, italic)
            self.labels[form] = text if node[0] in _TIGHT else f"({text})"
            if node[0] in ("msup", "msubsup"):
                self.labels |= {form + power: f"({text}){power}" for power in "²³⁴⁻"}
            if root := _root(node):
                self.labels[f"√{form}"] = _flat(root, italic)

    def clashes(self) -> list[str]:
        """A sentence for each letter that now stands for two things."""
        meanings: dict[str, list[str]] = {}
        for letter in dict.fromkeys([*SYMBOLS, *self._nodes]):
            meanings.setdefault(_flat(self._nodes.get(letter, letter)), []).append(letter)
        return [
            f"{shown} now stands for both {' and '.join(ours)}. Give one of them another symbol."
            for shown, ours in meanings.items()
            if ours[1:]
        ]

    def characters(self) -> set[str]:
        """Those that the font of the formulas needs for it."""
        return (
            set("".join(["()", *map(_flat, self._nodes.values()), *self.labels.values()])) if self else set()
        )

    def text(self, text: str) -> str:
        return self._pattern.sub(lambda found: self.labels[found[0]], text) if self else text

    def tree(self, node: Node) -> Node:
        """Words and formulas. Code is left as it is."""
        if isinstance(node, str):
            return self.text(node)
        tag, attributes, *children = node
        if not self or tag == "code":
            return node
        if new := self._replacement(node):
            return new if new[0] in _TIGHT else _in_brackets(new)
        if tag == "mi":
            return node
        if tag == "msqrt" and len(children) == 1 and (root := self._under_root(children[0])):
            return root
        made = [self.tree(child) for child in children]
        base = self._replacement(children[0]) if tag in _SCRIPTED else None
        if base and tag == "msub" and base[0] == "msup":
            return ["msubsup", attributes, base[2], made[1], base[3]]
        if base and tag == "msup" and base[0] == "msub":
            return ["msubsup", attributes, base[2], base[3], made[1]]
        if base and base[0] in _SCRIPTED:
            made[0] = _in_brackets(base)
        return [tag, attributes, *made]

    def _replacement(self, node: Node) -> list[Any] | None:
        r"""An upright Latin letter, as in `\mathrm{d}`, is no symbol."""
        if isinstance(node, str) or node[0] != "mi" or len(node) != 3:
            return None
        return None if node[1] and node[2].isascii() else self._nodes.get(node[2])

    def _under_root(self, node: Node) -> Node | None:
        """The root of a symbol that has become a square, in the colour that the symbol had."""
        if node[0] == "mrow" and len(node) == 3 and (root := self._under_root(node[2])):
            return ["mrow", node[1], root]
        new = self._replacement(node)
        return _root(new) if new else None
