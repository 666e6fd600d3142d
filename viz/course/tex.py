"""Rewrites a formula in the part of TeX that math-core reads.

What it has no command for (a slot, a role's colour, a gap between rows) travels through it as a numbered
marker, which `mathml.py` finds again in its output.
"""

import re
from functools import cache

from latex2mathml.symbols_parser import convert_symbol
from math_core import LatexError, LatexToMathML

from lsqlab.core.errors import InputError
from lsqlab.viz.course.macros import Macros, Tokens, joined

MOST_COMMANDS = 1000
"""math-core recurses once for each, and would end the process if it ran out of stack."""

ROW_DEPTH = 0.25
"""How far a row of a table reaches below its baseline, in ems."""

TEXT_MARKER = re.compile("\ue002(\\d+)")
COLOUR_MARKER = re.compile("color:#01([0-9A-F]{4});")

_LAPS = ("clap", "llap", "rlap")
_MISSING = {
    **dict.fromkeys(("mbox", "hbox", "textnormal", "textup", "textmd"), r"\text{#1}"),
    **dict.fromkeys(("mathnormal", "smash", "vcenter", "ensuremath", "lefteqn"), "{#1}"),
    **{name: rf"\class{{{name}}}{{#1}}" for name in _LAPS},
    **{f"math{name}": rf"\class{{{name}}}{{#1}}" for name in _LAPS},
    **{name: rf"\begin{{{name}}}#1\end{{{name}}}" for name in ("matrix", "pmatrix", "cases")},
    **dict.fromkeys(("tiny", "scriptsize", "footnotesize", "small", "normalsize", "large", "Large"), ""),
    **dict.fromkeys(("LARGE", "huge", "Huge", "hfil", "xspace"), ""),
    **{
        "pmb": r"\boldsymbol",
        "strut": r"\mathstrut",
        "cr": r"\\",
        "intop": r"\int",
        "mit": "",
        "scr": r"\cal",
    },
    **{"TeX": r"\text{TeX}", "LaTeX": r"\text{LaTeX}"},
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
}
_ENVIRONMENTS = {
    "split": (r"\begin{aligned}", r"\end{aligned}"),
    "displaymath": (r"\begin{equation*}", r"\end{equation*}"),
    **dict.fromkeys(("eqnarray", "eqnarray*"), (r"\begin{darray}{rcl}", r"\end{darray}")),
}
_SIGNS = {
    **{"·": r"\cdot", "…": r"\dots", "√": r"\surd", "∅": r"\emptyset", "⊤": r"\top", "⊥": r"\perp"},
    **{"∠": r"\angle", "∴": r"\therefore", "∵": r"\because"},
}
_IN_TEXT = re.compile(r"(?<!\\)\$(.+?)\$|\\\((.+?)\\\)|(@\w+@|\\(?:class|textcolor)\{\w+\}\{[^{}]*\})", re.S)
_EMS = {"em": 1, "ex": 0.43, "pt": 0.1, "px": 0.075, "mm": 0.285, "cm": 2.85, "in": 7.23}
_LENGTH = re.compile(r" *\[ *(-?\d*\.?\d+) *(pt|em|ex|mm|cm|in|px) *\]")
_SIZED = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?)")


@cache
def _sign(command: str) -> str:
    """The command itself, or its character if it names a sign that math-core does not know by that name."""
    try:
        LatexToMathML(allow_unreliable_rendering=True).convert_with_local_state(command, displaystyle=False)
    except LatexError as error:
        if "Unknown command" in str(error) and (code := convert_symbol(command)):
            return chr(int(code, 16))
    return command


class Rewritten:
    """`tex` is for math-core, and `markers` holds the attributes that each marker in it stands for."""

    def __init__(self, tex: str, macros: Macros, roles: tuple[str, ...]) -> None:
        self.markers: list[dict[str, str]] = []
        self._roles, self._tokens = roles, Tokens(tex.replace("\ue002", ""), macros)
        self._written: list[str] = []
        self._depth, self._outside = 0, set[str]()
        for token in self._tokens:
            self._written += filter(None, [self._rewrite(token)])
        self.tex = joined(self._written).strip()
        if len(re.findall(r"[\\{^_]", self.tex)) > MOST_COMMANDS:
            raise InputError("It is too long. Split it into several formulas.")
        if r"\\" in self._outside:
            rows = "aligned" if "&" in self._outside else "gathered"
            self.tex = rf"\begin{{{rows}}}{self.tex}\end{{{rows}}}"
        if self._outside & {r"\tag", r"\label", r"\nonumber", r"\notag"}:
            self.tex = rf"\begin{{equation*}}{self.tex}\end{{equation*}}"

    def _rewrite(self, token: str) -> str | None:
        """What to write for this token, which may take its arguments, or put other TeX in its place."""
        tokens, name = self._tokens, token[1:] if token[0] == "\\" else ""
        if not self._depth:
            self._outside.add(token)
        if re.fullmatch(r"@\w+@", token):
            return f"{{{self._text_marker({'data-live': token[1:-1]})}}}"
        if name in _MISSING:
            meaning = _MISSING[name]
            tokens.put_back(meaning.replace("#1", tokens.argument()) if "#1" in meaning else meaning)
            return None
        if _SIZED.fullmatch(token) and tokens.peek() in ("<", ">"):
            return token + (r"\langle" if tokens.argument() == "<" else r"\rangle")
        match name:
            case "class":
                return self._class(tokens.argument())
            case "color":
                return self._colour(tokens.option(), tokens.argument())
            case "textcolor":
                return self._group(self._colour(tokens.option(), tokens.argument()))
            case "text" | "textrm" | "textbf" | "textit" | "textsf" | "texttt" | "emph":
                return self._text(token, tokens.argument())
            case "begin" | "end":
                return self._environment(token, tokens.argument())
            case "\\":
                return self._row_end()
            case "boldsymbol" | "bm":  # which leaves digits light
                tokens.put_back("{" + re.sub(r"^[\d.]+$", r"\\mathbf{\g<0>}", tokens.argument()) + "}")
            case "mathop":
                return self._operator(tokens.argument())
            case "hspace":
                tokens.skip("*")
        token = _sign(token) if name.isalpha() else token
        return _SIGNS.get(token, token)

    def _text_marker(self, attributes: dict[str, str]) -> str:
        self.markers.append(attributes)
        return f"\\text{{\ue002{len(self.markers) - 1}}}"

    def _colour_marker(self, attributes: dict[str, str]) -> str:
        self.markers.append(attributes)
        return r"\color[RGB]{{1,{},{}}}".format(*divmod(len(self.markers) - 1, 256))

    def _class(self, name: str) -> str:
        if name in _LAPS:
            return self._group(self._colour_marker({"class": name}))
        if name not in self._roles:
            raise InputError(f"{name!r:.40} is not one of the colours {', '.join(self._roles)}.")
        return self._group(self._colour(None, name))

    def _group(self, colour: str) -> str:
        """The next argument, in that colour."""
        self._tokens.put_back(self._tokens.argument() + "}")
        return "{" + colour

    def _colour(self, model: str | None, name: str) -> str:
        if name in self._roles:
            return self._colour_marker({"class": name, "data-role": name})
        if re.fullmatch("[a-z]+|#[0-9a-fA-F]{3,6}", name) and not model:
            return self._colour_marker({"mathcolor": name})
        return rf"\color{f'[{model}]' if model else ''}{{{name}}}"

    def _text(self, command: str, text: str) -> str | None:
        """Words stop for each formula, slot or colour among them."""
        if found := _IN_TEXT.search(text):
            inner = (
                found[1]
                or found[2]
                or re.sub(r"\{[^{}]*\}$", lambda words: f"{{{command}{words[0]}}}", found[3])
            )
            before, after = text[: found.start()], text[found.end() :]
            self._tokens.put_back(f"{{{command}{{{before}}}{{{inner}}}{command}{{{after}}}}}")
            return None
        text = re.sub(r"(?<!\\)[%&#_]", r"\\\g<0>", text).replace("^", "ˆ")
        text = re.sub(r"(?<=\\[%&#_$]) ", "~", text)  # math-core would drop that space
        expanded = joined(list(Tokens(text, self._tokens.macros)))
        return f"{command}{{{expanded.replace('---', '—').replace('--', '–')}}}"

    def _operator(self, tex: str) -> str:
        r"""math-core sets limits under `\operatorname*`, but beside `\mathop`."""
        self._tokens.skip(r"\limits")
        beside = self._tokens.skip(r"\nolimits")
        words = re.sub(r"\\arg\s*\\(min|max)", r"arg\\,\1", tex)
        words = re.sub(r"\\(mathrm|text|operatorname|rm)\b|[{}]", "", words)
        if not beside and re.fullmatch(r"([a-zA-Z ]|\\[,; ]){2,}", words):
            return rf"\operatorname*{{{words}}}"
        self._tokens.put_back(f"{{{tex}}}")
        return r"\mathop"

    def _environment(self, token: str, name: str) -> str | None:
        begins = token == r"\begin"
        self._depth += 1 if begins else -1
        if name in _ENVIRONMENTS:
            return _ENVIRONMENTS[name][not begins]
        if name == "smallmatrix":
            return (
                rf"{{{self._colour_marker({'class': name})}\begin{{matrix}}" if begins else r"\end{matrix}}"
            )
        if begins and name.startswith(("alignat", "alignedat")):
            self._tokens.argument()
        if name.endswith("matrix*"):
            if not begins:
                return f"{token}{{{name[:-1]}}}}}"
            side = {"l": "flush-left", "r": "flush-right"}.get(self._tokens.option() or "", "")
            return f"{{{self._colour_marker({'class': side})}{token}{{{name[:-1]}}}"
        return f"{token}{{{name.replace('at', '') if name.startswith('align') else name}}}"

    def _row_end(self) -> str:
        r"""`\\[4pt]` widens the gap below this row. Anything else in square brackets begins the next."""
        if length := _LENGTH.match(self._tokens.ahead(20)):
            self._tokens.option()
            depth = max(ROW_DEPTH + float(length[1]) * _EMS[length[2]], 0)
            return self._text_marker({"depth": f"{depth:.2f}em"}) + r"\\"
        return r"\\"
