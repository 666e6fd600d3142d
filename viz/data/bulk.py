"""Blocks of bare numbers from a large file, through orjson: up to five times quicker than NumPy's parser."""

from functools import cache
from itertools import pairwise

import numpy as np
import orjson

from lsqlab.viz.data.dataset import Array

_ROW_END = -1.2345678987654321e308


@cache
def _to_json(delimiter: str, decimal: str) -> bytes:
    """A translation that spoils every byte that a row of bare numbers would not hold."""
    kept = {byte: byte for byte in b"0123456789+-eE \nNAna"} | {
        ord(decimal): ord("."),
        ord(delimiter): ord(","),
    }
    return bytes(kept.get(byte, ord("!")) for byte in range(256))


def bare_numbers(block: str, delimiter: str, decimal: str, width: int) -> Array | None:
    """One row a line, with NaN for gaps. None unless each line is `width` cells that JSON can read."""
    lines = block.encode().translate(_to_json(delimiter, decimal))
    if delimiter == " " or b"!" in lines:
        return None
    end = b",%a," % _ROW_END
    try:
        values = orjson.loads(_with_nulls(b"[0,%b%b0]" % (lines.replace(b"\n", end), end)))
    except orjson.JSONDecodeError:
        return None
    cells = np.fromiter(values, float, len(values))[1:-1]
    if not np.array_equal(np.flatnonzero(cells == _ROW_END), np.arange(width, len(cells) + width, width + 1)):
        return None
    rows = cells.reshape(-1, width + 1)[:, :width]
    has_blank_row = np.isnan(rows[np.isnan(rows[:, 0])]).all(axis=1).any()
    return None if has_blank_row else rows


def _with_nulls(text: bytes) -> bytes:
    for word in (b"NA", b"NaN", b"nan"):
        text = text.replace(word, b"null") if word[:1] in text else text
    commas = np.frombuffer(text, np.uint8) == ord(",")
    gaps = (np.flatnonzero(commas[:-1] & commas[1:]) + 1).tolist()
    return b"null".join(text[start:stop] for start, stop in pairwise([0, *gaps, len(text)]))
