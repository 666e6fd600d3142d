"""Checks the shape of a request, so that a malformed one is the sender's mistake and never a bug of ours."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from lsqlab.core.errors import InputError
from lsqlab.viz.data.dataset import ROLES
from lsqlab.viz.data.options import Options
from lsqlab.viz.report.fitting import fit

Message = dict[str, Any]

_FIELDS: dict[str, Any] = {
    "lesson": str,
    "preset": str | None,
    "values": dict[str, Any],
    "scene": str | None,
    "marks": list[str] | None,
    "slider": str,
    "data": dict[str, Any] | None,
    "name": str,
    "content": str | None,
    "near": int,
    "points": list[list[float]],
    "fit": dict[str, Any],
}
_DATA: dict[str, Any] = {"key": str, "roles": dict[str, Any], "points": _FIELDS["points"]}
_ROLES: dict[str, Any] = dict.fromkeys(ROLES, str | float | None) | {"x": list[str]}
_NEEDS = {
    **dict.fromkeys(("frame", "describe", "article"), ("lesson",)),
    **dict.fromkeys(("csv", "python"), ("lesson", "values")),
    "grid": ("data",),
    "points": ("data", "points"),
    "row": ("lesson", "values", "slider"),
    "read": ("name",),
    "report": ("data", "fit"),
}
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def parse(text: Any) -> Message:
    """A request from its JSON. Anything else becomes an empty one, which is then refused."""
    try:
        request = json.loads(text)
    except (ValueError, TypeError, RecursionError):
        return {}
    return request if isinstance(request, dict) else {}


def malformed(key: str) -> InputError:
    return InputError(f"That request could not be understood: {key!r:.40} is missing or wrong.")


def check(request: Message, operations: Collection[str]) -> None:
    """What the values mean is checked by the code that uses them."""
    op = request.get("op")
    if not isinstance(op, str) or op not in operations:
        raise malformed("op")
    _check_fields(request, _FIELDS | (_hints(Options) if op == "read" else {}), _NEEDS.get(op, ()))
    if (data := request.get("data")) is not None:
        _check_fields(data, _DATA, ("key", "roles"))
        _check_arguments(data["roles"], _ROLES)
    if "fit" in request:
        _check_arguments(
            request["fit"], {k: v for k, v in _hints(fit).items() if k not in ("data", "return")}
        )


def _check_fields(message: Message, kinds: Mapping[str, Any], needed: Sequence[str] = ()) -> None:
    for key, kind in kinds.items():
        if (key in needed and message.get(key) is None) or (key in message and not _is(message[key], kind)):
            raise malformed(key)


def _check_arguments(message: Message, kinds: Mapping[str, Any]) -> None:
    """These become keyword arguments, so there may be no others."""
    for key in message.keys() - kinds.keys():
        raise malformed(key)
    _check_fields(message, kinds)


def _is(value: Any, kind: Any) -> bool:
    """Whether a value from JSON suits a type annotation."""
    plain, parts = get_origin(kind) or kind, get_args(kind)
    if plain is UnionType:
        return any(_is(value, part) for part in parts)
    if plain in (dict, Mapping):
        return isinstance(value, dict) and all(_is(item, parts[1]) for item in value.values())
    if plain is tuple and ... not in parts:
        return isinstance(value, list) and len(value) == len(parts) and all(map(_is, value, parts))
    if plain in (list, tuple, Sequence):
        return isinstance(value, list) and all(_is(item, parts[0]) for item in value)
    if type(value) is int and plain in (int, float):
        return abs(value) < (2**53 if plain is int else 1e300)
    return plain is Any or type(value) is plain
