r"""Reads TeX as tokens, and expands the commands that a lecture defines with `macros` or `\newcommand`."""

import re
from collections.abc import Iterator
from typing import Any

from lsqlab.core.errors import InputError

Macros = dict[str, Any]
"""By name: the TeX that it stands for, or [that TeX, how many arguments, the first one's default]."""

DEFINES = re.compile(r"\\(?:(?:new|renew|provide)command\*?|DeclareMathOperator\*?|g?def|let)(?![a-zA-Z])")
MOST_TOKENS = 20_000
_TOKEN = re.compile(rf"{DEFINES.pattern}|\\[a-zA-Z]+|\\.|@\w+@|#[1-9]|.", re.S)


def checked(macros: Macros) -> Macros:
    """A table of macros as someone wrote it, with or without a backslash before each name."""
    for name, meaning in macros.items():
        kinds = [type(part) for part in meaning] if isinstance(meaning, list) else [type(meaning)]
        if not re.fullmatch(r"\\?[a-zA-Z]+", name):
            raise InputError(f"{name!r:.40} cannot name a command. Use letters only.")
        if not kinds or kinds != [str, int, str][: len(kinds)]:
            raise InputError(rf"{name:.40} must be TeX in single quotes, such as '\mathbf{{#1}}'.")
    return {name.removeprefix("\\"): meaning for name, meaning in macros.items()}


def joined(tokens: list[str]) -> str:
    """TeX again. A space keeps a command apart from a letter after it."""
    return "".join(
        f"{token} " if token[0] == "\\" and token[-1].isalpha() and after[:1].isalpha() else token
        for token, after in zip(tokens, [*tokens[1:], ""], strict=False)
    )


class Tokens:
    """Gives a formula's tokens with its macros expanded. What the formula defines is added to `macros`."""

    def __init__(self, tex: str, macros: Macros) -> None:
        self.macros, self._waiting, self._count = macros, list[str](), 0
        self.put_back(tex)

    def put_back(self, tex: str) -> None:
        """Make this the next TeX to be read."""
        tokens = _TOKEN.findall(tex)
        self._count += len(tokens) + 1
        if self._count > MOST_TOKENS:
            raise InputError("It is too long, or one of its macros uses itself.")
        self._waiting += reversed(tokens)

    def __iter__(self) -> Iterator[str]:
        while self._waiting:
            token = self._waiting.pop()
            if token == "%":
                while self._waiting and self._waiting.pop() != "\n":
                    pass
            elif DEFINES.fullmatch(token):
                self._define(token)
            elif token == r"\primitive":  # the next command, as it was before any macro took its name
                yield self.argument()
            elif token[0] == "\\" and token[1:] in self.macros:
                self._expand(self.macros[token[1:]])
            else:
                yield token

    def peek(self) -> str:
        """The next token that is not a space."""
        while self._waiting and self._waiting[-1].isspace():
            self._waiting.pop()
        return self._waiting[-1] if self._waiting else ""

    def ahead(self, count: int) -> str:
        return "".join(reversed(self._waiting[-count:]))

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self._waiting.pop())

    def argument(self) -> str:
        """What is in the next braces, or else the next token."""
        if self.peek() in ("", "}"):
            raise InputError("A command lacks one of its arguments.")
        return self._until("}") if self.skip("{") else self._waiting.pop()

    def option(self) -> str | None:
        """What is in square brackets, if they come next."""
        return self._until("]") if self.skip("[") else None

    def _until(self, closing: str) -> str:
        taken, depth = list[str](), 0
        while self._waiting:
            token = self._waiting.pop()
            if token == closing and not depth:
                return joined(taken)
            depth += (token == "{") - (token == "}")
            taken.append(token)
        raise InputError(f"A closing {closing} is missing.")

    def _define(self, how: str) -> None:
        name = self.argument().strip()
        if not re.fullmatch(r"\\([a-zA-Z]+|.)", name):
            raise InputError(rf"{how} needs the name of a command, such as \vx.")
        meaning: Any
        if how == r"\let":
            self.skip("=")
            other = self.argument()
            meaning = self.macros.get(other[1:], rf"\primitive {other}")
        elif "Operator" in how:
            meaning = rf"\operatorname{'*' * how.endswith('*')}{{{self.argument()}}}"
        elif how.endswith("def"):
            count = sum(self.skip(f"#{number}") for number in range(1, 10))
            meaning = [self.argument(), count]
        else:
            stated, default = (self.option() or "0").strip(), self.option()
            if not re.fullmatch("[0-9]", stated):
                raise InputError(f"{name:.40} may have from 0 to 9 arguments.")
            meaning = [self.argument(), int(stated), *([] if default is None else [default])]
        if "provide" not in how or name[1:] not in self.macros:
            self.macros[name[1:]] = meaning

    def _expand(self, meaning: Any) -> None:
        parts: list[Any] = [meaning] if isinstance(meaning, str) else meaning
        tex, *more = parts
        body = _TOKEN.findall(tex)
        numbers = [int(token[1]) for token in body if token[0] == "#" and token[1:]]
        count = more[0] if more else max(numbers, default=0)
        given = [more[1] if (option := self.option()) is None else option] if more[1:] else []
        given += [self.argument() for _ in range(count - len(given))]
        arguments = {f"#{number}": argument for number, argument in enumerate(given, 1)}
        self._count += 1
        for token in reversed(body):
            self.put_back(arguments.get(token, token))
