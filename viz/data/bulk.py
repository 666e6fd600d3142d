"""Blocks of bare numbers from a large file, through orjson: up to five times quicker than NumPy's parser."""

import struct
from itertools import pairwise

import numpy as np
import orjson

from lsqlab.viz.data.dataset import Array

_IN_CELLS = b"0123456789+-eE NAna"


def bare_numbers(block: str, delimiter: str, decimal: str, width: int) -> Array | None:
    """One row a line, with NaN for gaps. None unless each line is `width` cells that JSON can read."""
    lines, row = f"{block}\n".encode(), f"{delimiter * (width - 1)}\n".encode()
    skeleton = lines.translate(None, _IN_CELLS + decimal.encode())
    if delimiter in f" {decimal}" or skeleton != row * (len(skeleton) // width):
        return None
    if (delimiter, decimal) != (",", "."):
        lines = lines.translate(bytes.maketrans(f"{delimiter}{decimal}".encode(), b",."))
    try:
        values = orjson.loads(text := _with_nulls(b"[0,%b0]" % lines.replace(b"\n", b",")))
    except orjson.JSONDecodeError:
        return None
    if b"n" not in text:  # packing is quicker than NumPy's conversion, but takes no None
        return np.frombuffer(struct.pack(f"{len(values)}d", *values))[1:-1].reshape(-1, width)
    rows = np.fromiter(values, float, len(values))[1:-1].reshape(-1, width)
    has_blank_row = np.isnan(rows[np.isnan(rows[:, 0])]).all(axis=1).any()
    return None if has_blank_row else rows


def _with_nulls(text: bytes) -> bytes:
    for word in (b"NA", b"NaN", b"nan"):
        text = text.replace(word, b"null") if word[:1] in text else text
    commas = np.frombuffer(text, np.uint8) == ord(",")
    gaps = (np.flatnonzero(commas[:-1] & commas[1:]) + 1).tolist()
    return b"null".join(text[start:stop] for start, stop in pairwise([0, *gaps, len(text)]))
