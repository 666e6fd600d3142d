"""Finds the English that stands in source files. Values put into it become `{0}`, `{1}` and so on."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path

SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?![^“]*”)")
"""assets/page/say.js splits Python's words in the same places."""
PLACEHOLDER = re.compile(r"\{(?:\w+|#)\}")

_VALUE = "\ue000"
_WORD = re.compile("[A-Za-z]{2}")
_CODE = re.compile(
    r"[\\<>\[\]|^]|\w_\w|\w\.\w+\(|^import |^from \S+ import|\w=|^[-#]|^[a-z]+\(|^[a-z\ue000]+ = |%s"
)
_MOST_FORMS = 16


def has_words(text: str) -> bool:
    return bool(_WORD.search(PLACEHOLDER.sub("", text)))


def pattern(phrase: str) -> re.Pattern[str]:
    """What the phrase is once its values are in."""
    return re.compile(".*".join(map(re.escape, PLACEHOLDER.split(phrase))))


def _numbered(text: str) -> str:
    numbers = count()
    return re.sub(_VALUE, lambda _: f"{{{next(numbers)}}}", text)


def in_script(source: str) -> Iterator[str]:
    """Each template that is tagged t, as in t`Step ${number}`."""
    for opening in re.finditer(
        r"(?<![\w`$\\])t`", re.sub(r"/\*\*.*?\*/", lambda c: " " * len(c[0]), source, flags=re.S)
    ):
        text, depth, at = "", 0, opening.end()
        while depth or source[at] != "`":
            if depth:
                depth += (source[at] == "{") - (source[at] == "}")
            elif source.startswith("${", at):
                text, depth, at = text + _VALUE, 1, at + 1
            else:
                text += source[at]
            at += 1
        yield _numbered(json.loads('"' + text.replace('"', '\\"') + '"'))


def _forms(node: ast.expr) -> list[str]:
    """Each text that an expression may give: a choice between texts, such as a plural, gives both."""
    match node:
        case ast.Constant(value=str(text)):
            return [re.sub(r"\{(:[^{}]*)?\}", _VALUE, text)]
        case ast.FormattedValue(value=value, conversion=-1):
            return _forms(value)
        case ast.IfExp(body=one, orelse=other):
            return [*dict.fromkeys(_forms(one) + _forms(other))]
        case ast.BinOp(left=ast.Constant(value=str()) | ast.JoinedStr() as text, op=ast.Mult()):
            return ["", *_forms(text)]
        case ast.JoinedStr(values=parts):
            return _joined(parts)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _joined([left, right])
    return [_VALUE]


def _joined(parts: list[ast.expr]) -> list[str]:
    forms = zip(range(_MOST_FORMS), product(*map(_forms, parts)), strict=False)
    return [re.sub(f"{_VALUE}+", _VALUE, "".join(each)) for _, each in forms]


def _inline_texts(function: ast.FunctionDef) -> None:
    """Puts a text that is named only to go into others where it is used, which makes whole sentences."""
    nodes = [*ast.walk(function)]
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=text) if _VALUE not in _forms(text):
                uses = [each for each in nodes if isinstance(each, ast.Name) and each.id == name]
                slots = [
                    each for each in nodes if isinstance(each, ast.FormattedValue) and each.value in uses
                ]
                if len(uses) == len(slots) + 1:
                    node.value = ast.Constant(None)
                    for slot in slots:
                        slot.value = text


def _texts(node: ast.AST, is_label: bool = False) -> Iterator[str]:
    """A single word may be a name in code, so it counts only on an axis, or as a landmark or readout."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.FunctionDef(name="recipe" | "columns"):
            return
        case ast.Call(
            func=ast.Attribute(value=ast.Name(id="re")) | ast.Name(id="mistake" | "within" | "check_names")
        ):
            return
        case ast.Constant() | ast.JoinedStr() | ast.BinOp(op=ast.Add()) if _forms(node) != [_VALUE]:
            for form in _forms(node):
                if "</" in form:
                    yield from filter(None, re.split(r"\s*<[^>]*>\s*", form))
                elif is_label or " " in form.strip() or re.fullmatch(r"[A-Z][a-z]+\.", form):
                    yield form
            for inner in _opaque(node):
                yield from _texts(inner)
            return
        case ast.Call(func=ast.Name(id="listed"), args=[ast.Constant(value=str(noun)), _]):
            yield from (f"{noun} {_VALUE}", f"{noun}s {_VALUE}")
            return
        case ast.Assign(targets=[ast.Name(id="REASONS" | "STATISTICS")], value=ast.Dict(values=values)):
            yield from (text for value in values for text in _texts(value, True))
            return
        case ast.Subscript(value=value):
            yield from _texts(value)
            return
        case ast.Compare() | ast.keyword(arg="doc"):
            return
        case ast.FunctionDef():
            _inline_texts(node)
        case ast.Call(func=function):
            is_label = ast.unparse(function).removeprefix("kit.") in ("Axis", "Axis.around", "charts.scatter")
        case (
            ast.Assign(targets=[ast.Subscript() as target]) | ast.AugAssign(target=ast.Subscript() as target)
        ):
            is_label = ast.unparse(target).startswith(("frame.landmarks[", "frame.readouts["))
    for child in ast.iter_child_nodes(node):
        yield from _texts(child, is_label)


def _opaque(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a text that are only values to it, and may hold texts of their own."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call | ast.BoolOp | ast.Subscript):
            yield child
        else:
            yield from _opaque(child)


def sentences(text: str) -> list[str]:
    """A space stays before words that go on from others, as in " and more"."""
    return [*filter(has_words, SENTENCE_END.split(re.sub(r"^\s+(?![a-z])", "", text.rstrip())))]


def in_python(path: Path) -> Iterator[str]:
    """A sentence at a time, since Python puts them together in many ways."""
    for text in _texts(ast.parse(path.read_bytes())):
        for sentence in sentences(text):
            if not _CODE.search(sentence) and "\n" not in sentence:
                yield _numbered(re.sub(f"^{_VALUE} (?=[A-Z][a-z])", "", sentence))  # that value is a sentence
