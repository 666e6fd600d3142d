"""Works out a question's `value`: arithmetic on named numbers. It is never run as code."""

import ast
import math
import re
from collections.abc import Mapping
from functools import lru_cache
from keyword import iskeyword

from simpleeval import InvalidExpression, SimpleEval

from lsqlab.core.errors import InputError

LONGEST = 500
_FUNCTIONS = {
    name: getattr(math, name) for name in ("sqrt", "exp", "log", "log10", "sin", "cos", "tan", "atan")
} | {"ln": math.log, "abs": abs, "min": min, "max": max}
_ALLOWED = (
    *(ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Load, ast.Constant),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.USub, ast.UAdd),
)
_HOW = f"Use numbers, names, brackets, + - * / ^ and {', '.join(_FUNCTIONS)}."


def _parsable(text: str) -> str:
    """A name such as `lambda` is one of Python's own words, and parses only with something added."""
    return re.sub(r"\w+", lambda name: name[0] + "_" * iskeyword(name[0]), text)


@lru_cache(maxsize=64)
def _parsed(formula: str) -> ast.expr:
    """Every number becomes a float, so that a tower of powers overflows at once."""
    if len(formula) > LONGEST:
        raise InputError(f"a formula may have at most {LONGEST} characters.")
    plain = " ".join(formula.split()).replace("^", "**").translate(str.maketrans("−×·÷", "-**/"))
    try:
        tree = ast.parse(_parsable(plain), mode="eval").body
    except (SyntaxError, ValueError):
        raise InputError(f"{formula!r:.80} cannot be read. Write each product with *. {_HOW}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            node.value = float(str(node.value))
        elif isinstance(node, ast.Constant) or not isinstance(node, _ALLOWED):
            raise InputError(f"{formula!r:.80} is not arithmetic. {_HOW}")
    return tree


def evaluate(formula: str | float, numbers: Mapping[str, float]) -> float:
    if not isinstance(formula, str):
        return float(formula)
    tree = _parsed(formula)
    names = {"pi": math.pi} | {_parsable(name): float(value) for name, value in numbers.items()}
    used = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - _FUNCTIONS.keys())
    for name in used:
        if name not in names:
            raise InputError(f"{name!r:.40} is no varied name or readout. These are: {', '.join(names)}.")
    try:
        value = SimpleEval(functions=_FUNCTIONS, names=names).eval(formula, ast.Expr(tree))
    except (ArithmeticError, ValueError, TypeError, InvalidExpression):
        value = None
    if not isinstance(value, float) or not math.isfinite(value):
        at = ", ".join(f"{name} = {names[name]:g}" for name in used)
        raise InputError(f"{formula!r:.80} gives no number{f' when {at}' if at else ''}.")
    return value
