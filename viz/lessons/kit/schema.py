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
Reader = Callable[[Any, str], Any]
"""Takes a value, and its key for messages."""

_KINDS = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text in quotes",
    list: "a list",
    dict: "a table such as { lam = 1 }",
}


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
    readers, needed = _fields(kind)  # type: ignore[arg-type]
    for key in table:
        if key not in readers:
            raise mistake(prefix + key, f"unknown. The keys are {', '.join(readers)}.")
    values = {}
    for key, reader in readers.items():
        if key in table:
            values[key] = reader(table[key], prefix + key)
        elif key in needed:
            raise mistake(prefix + key, "missing.")
    return kind(**values)


@cache
def _fields(kind: Any) -> tuple[dict[str, Reader], set[str]]:
    """A reader for each field, and the fields that have no default. Types are slow to look into."""
    hints = get_type_hints(kind)
    return (
        {field.name: _reader(hints[field.name], field.metadata.get("each")) for field in fields(kind)},
        {field.name for field in fields(kind) if field.default is field.default_factory is MISSING},
    )


def _reader(kind: Any, each: str | None = None) -> Reader:
    """Checks that a value is of this type, and reads what it holds."""
    if kind is Any:
        return _as_it_is
    kinds = [one for one in get_args(kind) if one is not NoneType] if isinstance(kind, UnionType) else [kind]
    choices = [(dict if is_dataclass(one) else get_origin(one) or one, _contents(one, each)) for one in kinds]

    def reader(value: Any, key: str) -> Any:
        for plain, contents in choices:
            if _is(value, plain):
                return contents(value, key)
        raise mistake(key, f"must be {', or '.join(_KINDS[plain] for plain, _ in choices)}.")

    return reader


def _is(value: Any, plain: Any) -> bool:
    if plain is float:
        return type(value) in (int, float) and abs(value) <= sys.float_info.max
    return type(value) is plain


def _as_it_is(value: Any, key: str) -> Any:
    return value


def _contents(kind: Any, each: str | None) -> Reader:
    if is_dataclass(kind):
        return lambda table, key: read(kind, table, f"{key}.")  # type: ignore[arg-type]
    if get_origin(kind) not in (dict, list):
        return _as_it_is
    inner = get_args(kind)[-1]
    if each and get_origin(kind) is list:
        return lambda items, key: [_item(inner, item, key, f"{each} {i}") for i, item in enumerate(items, 1)]
    reader = _reader(inner)
    if get_origin(kind) is dict:
        return lambda table, key: {name: reader(item, f"{key}.{name}") for name, item in table.items()}
    return lambda items, key: [reader(item, key) for item in items]


def _item(kind: Any, table: Any, key: str, place: str) -> Any:
    with within(place):
        if not isinstance(table, dict):
            raise InputError(f"write each one as a table, under [[{key}]].")
        return read(kind, table)
