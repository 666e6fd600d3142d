"""Reads and writes a words file. The catalogue of a language is one too."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.data.text import decode
from lsqlab.viz.lessons.kit.schema import mistake, parse_toml, within
from lsqlab.viz.wording.keys import Key

FORMAT = 1
MOST_BYTES = 2_000_000
_MOST_DEPTH = 10


@dataclass(frozen=True)
class WordsFile:
    language: str = ""
    texts: dict[Key, str] = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def dotted(key: Key) -> str:
    return ".".join(part if re.fullmatch(r"[\w-]+", part, re.A) else _quoted(part) for part in key)


def _entries(table: dict[str, Any], prefix: Key = ()) -> Iterator[tuple[Key, str]]:
    for name, value in table.items():
        if isinstance(value, dict) and len(prefix) < _MOST_DEPTH:
            yield from _entries(value, (*prefix, name))
        elif isinstance(value, str):
            yield (*prefix, name), value
        else:
            raise mistake(dotted((*prefix, name))[:120], "must be text in quotes.")


def read(path: Path) -> WordsFile:
    """An empty text counts as left out, so a file may be used before it is finished."""
    with within(path.name):
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"a words file may be at most {MOST_BYTES // 10**6} MB.")
        table = parse_toml(decode(path.read_bytes()))
        if (stated := table.pop("format", None)) != FORMAT:
            found = "missing" if stated is None else f"{stated!r:.20}"
            raise mistake("format", f"this lsqlab reads `format = {FORMAT}`, and it is {found}.")
        texts = {key: text for key, text in _entries(table) if text.strip()}
    phrases = {key[1]: texts.pop(key) for key in [*texts] if key[0] == "phrases" and len(key) == 2}
    return WordsFile(texts.pop(("language",), ""), texts, phrases)


def _value(text: str) -> str:
    """Between single quotes where it can be, so that TeX reads as it is written."""
    if "'''" in text or re.search(r"[\x00-\x09\x0b-\x1f\x7f]", text) or not re.search(r"[\\\n]", text):
        return _quoted(text)
    return f"'''\n{text}'''" if "\n" in text or "'" in text else f"'{text}'"


def written(words: WordsFile, comment: str) -> str:
    lines = [*(f"# {line}" for line in comment.splitlines()), f"format = {FORMAT}"]
    lines += [f"language = {_quoted(words.language)}"] if words.language else []
    tables = {table: place for place, table in enumerate(dict.fromkeys(key[:-1] for key in words.texts))}
    for table, keys in groupby(sorted(words.texts, key=lambda key: tables[key[:-1]]), lambda key: key[:-1]):
        lines += [
            "",
            f"[{dotted(table)}]",
            *(f"{dotted(key[-1:])} = {_value(words.texts[key])}" for key in keys),
        ]
    lines += ["", "[phrases]", *(f"{_quoted(key)} = {_value(text)}" for key, text in words.phrases.items())]
    return "\n".join(lines) + "\n"
