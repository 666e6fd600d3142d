"""Reads TOML tables into dataclasses. A mistake is reported by its place and key."""

import sys
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from lsqlab.core.errors import InputError

Record = TypeVar("Record")

_KINDS = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text in quotes",
    list: "a list",
    dict: "a table such as { lam = 1 }",
}
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a mistake is."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:  # its own kind, or a plain one for a number of thousands of digits
        backslash = str(error).startswith(("Unescaped", "Invalid hex"))
        cure = ". Put TeX between single quotes, or double each backslash." if backslash else ""
        raise InputError(f"{error}{cure}") from None
    except RecursionError:
        raise InputError("lists or tables are nested too deeply.") from None


def mistake(key: str, sentence: str) -> InputError:
    return InputError(f"key {key!r}: {sentence}")


def check_names(key: str, names: Collection[str] | None, known: Collection[str]) -> None:
    for name in names or ():
        if name not in known:
            choices = f"one of {', '.join(known)}" if known else "on offer: there are none"
            raise mistake(key, f"{name!r:.60} is not {choices}.")


def read(kind: type[Record], table: dict[str, Any], prefix: str = "") -> Record:
    """A dataclass from its table. A list field's `each` metadata names its items in messages."""
    known = {field.name: field for field in fields(kind)}  # type: ignore[arg-type]
    for key in table:
        if key not in known:
            raise mistake(prefix + key, f"unknown. The keys are {', '.join(known)}.")
    values = {}
    for key, field in known.items():
        if key in table:
            values[key] = _value(_hints(kind)[key], table[key], prefix + key, field.metadata.get("each"))
        elif field.default is MISSING and field.default_factory is MISSING:
            raise mistake(prefix + key, "missing.")
    return kind(**values)


def _plain(kind: Any) -> Any:
    return dict if is_dataclass(kind) else get_origin(kind) or kind


def _is(value: Any, plain: Any) -> bool:
    if plain is float:
        return type(value) in (int, float) and abs(value) <= sys.float_info.max
    return type(value) is plain


def _value(kind: Any, value: Any, key: str, each: str | None = None) -> Any:
    if kind is Any:
        return value
    kinds = (
        [each for each in get_args(kind) if each is not NoneType] if isinstance(kind, UnionType) else [kind]
    )
    kind = next((each for each in kinds if _is(value, _plain(each))), None)
    if kind is None:
        raise mistake(key, f"must be {', or '.join(_KINDS[_plain(each)] for each in kinds)}.")
    plain = _plain(kind)
    if is_dataclass(kind):
        return read(kind, value, f"{key}.")  # type: ignore[arg-type]
    if plain is dict:
        return {name: _value(get_args(kind)[1], item, f"{key}.{name}") for name, item in value.items()}
    if plain is list and each:
        return [_item(get_args(kind)[0], item, key, f"{each} {i}") for i, item in enumerate(value, 1)]
    return [_value(get_args(kind)[0], item, key) for item in value] if plain is list else value


def _item(kind: Any, table: Any, key: str, place: str) -> Any:
    with within(place):
        if not isinstance(table, dict):
            raise InputError(f"write each one as a table, under [[{key}]].")
        return read(kind, table)
