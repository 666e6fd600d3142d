"""Gives each text of a lesson.toml, the glossary and the contents a key, like `reading.penalty.text`."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

Key = tuple[str, ...]
Record = TypeVar("Record")

_TEXTS = {
    *("title", "headline", "lead", "plain_lead", "article_title", "label", "tex", "why", "numbers"),
    *("caption", "text", "explain", "hints", "hint", "choices", "notation"),
}
_VALUES = {"set", "vary", "columns", "macros", "show"}


def reword(record: Record, key: Key, change: Callable[[Key, str], str]) -> Record:
    """A copy with each text changed. An item of a list goes by its `id` or `name`, or else by its number."""

    def visit(value: Any, key: Key, is_text: bool) -> Any:
        if isinstance(value, str):
            return change(key, value) if is_text and value else value
        if isinstance(value, dict):
            return {name: visit(item, (*key, name), False) for name, item in value.items()}
        if isinstance(value, list):
            return [visit(item, (*key, _name(item) or str(i)), is_text) for i, item in enumerate(value, 1)]
        if is_dataclass(value) and not isinstance(value, type):
            names = [field.name for field in fields(value) if field.name not in _VALUES]
            return replace(value, **{n: visit(getattr(value, n), (*key, n), n in _TEXTS) for n in names})
        return value

    return visit(record, key, False)


def _name(item: Any) -> str:
    return getattr(item, "id", "") or getattr(item, "name", "")


def texts(record: Any, key: Key) -> dict[Key, str]:
    found: dict[Key, str] = {}
    reword(record, key, found.setdefault)
    return found
