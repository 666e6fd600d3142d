"""Rows of words: comments, repeated headings and footnotes."""

import re
from collections.abc import Iterator

import numpy as np

from lsqlab.viz.data.cells import NUMBER, TEXT, is_missing, is_value, kind
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.grid import COMMAS, Grid, spread
from lsqlab.viz.data.options import Lines
from lsqlab.viz.data.row_filter import Verdict

_SIGN = r'[^\S\n]*+("?)(?:#+|//|%+|!|;+)'
_FLAG = r"""[ "]*+(?:[*'~]|--|/\*|REM ) *[^\W\d]"""  # these also flag a row that is meant to stay


def find_comments(grid: Grid, lines: Lines) -> dict[int, str]:
    """The lines that are commented out, each without its sign."""
    firsts = [cells[0] for line in spread(lines, 40) if any(map(is_value, cells := grid.cells(line)))]
    labelled = 2 * sum(map(is_value, firsts)) < len(firsts)
    comments = {}
    signed = any(sign in grid.text for sign in "#/%!;".replace(grid.delimiter, ""))
    for line in grid.text.opening_with(_SIGN) if signed else ():
        text, first = grid.text[line], grid.cells(line)[0].strip()
        # As a whole cell, #N/A is a missing value, # and % head columns, and #3 may name a sample.
        is_name = grid.delimiter != " " and grid.delimiter in text and not first.strip("#%")
        is_gap = is_missing(first) and first.strip("#/")
        if not (is_name or is_gap or (labelled and re.fullmatch(r"# ?\d+", first))):
            comments[line] = re.sub(_SIGN + r"\s*", r"\1", text, count=1)
    return comments


def find_remarks(grid: Grid, start: int, lines: Lines, values: Array, ragged: list[int]) -> Iterator[Verdict]:
    """Under the data, words are footnotes. Among them, they may open another table."""
    known, unread = np.isfinite(values).sum(axis=0) > 0, np.isinf(values).sum(axis=0) > 0
    above = {grid.text[line].strip() for line in range(start)}
    end = len(lines)
    while end and (not known[end - 1] or _is_labelled(grid.cells(lines[end - 1]), values[:, end - 1])):
        end -= 1
    odd = np.isin(lines, ragged)
    if np.isnan(values[:1]).all():  # in a column of numbers, such a sign makes a cell that cannot be read
        flagged = lines[known & np.isin(lines, [*grid.text.opening_with(_FLAG)])].tolist()
        for line in flagged if 2 * len(flagged) < len(lines) else ():
            doubt = grid.doubt(line, ", which may be commented out.", "comment", "point")
            yield Verdict(line, "comment", doubt)
    for i in np.flatnonzero(~known | unread | odd | (np.arange(len(lines)) >= end)):
        line, cells = int(lines[i]), grid.cells(lines[i])
        if re.fullmatch(r"[-=+:`\s]*", "".join(cells)):
            yield Verdict(line, "blank")
        elif grid.text[line].strip() in above:
            yield Verdict(line, "repeated", final=True)
        elif not known[i] and _is_numbers(grid.text[line]) and not any(map(is_value, cells)):
            doubt = grid.doubt(line, ", whose cells are not separated as the others are.")
            yield Verdict(line, "separator", doubt, final=True)
        elif i >= end and not all(map(is_missing, cells)) and not (unread[i] and is_value(cells[0])):
            yield Verdict(line, "below")
        elif unread[i] and not known[i] and not any(map(is_value, cells)):
            doubt = grid.doubt(line, " among the numbers, so another table may start there.")
            if i:
                doubt.answers["above"] = {"lines": f"{lines[0]}-{lines[i - 1]}"}
            doubt.answers["below"] = {"lines": f"{lines[i + known[i:].argmax()]}-{lines[end - 1]}"}
            yield Verdict(line, "words", doubt)
        elif odd[i]:
            yield wrong_width(grid, line, len(values))


def wrong_width(grid: Grid, line: int, width: int) -> Verdict:
    count = len(grid.cells(line))
    words = f": {count} cell{'s' * (count > 1)}, but the table has {width} columns."
    return Verdict(
        line, "width", grid.doubt(line, words + f" {COMMAS}" * (grid.delimiter == ",")), final=True
    )


def _is_numbers(text: str) -> bool:
    parts = re.split(r"[,;|\s]+", text.strip())
    return sum(kind(part) == NUMBER for part in parts) > max(1, len(parts) / 2)


def _is_labelled(cells: list[str], values: Array) -> bool:
    """Whether it has a word where its first number should be, and one number at most: "Slope,2.01"."""
    j, label = next((j, cell) for j, cell in enumerate(cells) if cell.strip())
    is_word = kind(label) == TEXT and not re.match(r"[^:]*(\d|\binf|∞)", label, re.IGNORECASE)
    return is_word and bool(np.isinf(values[j]) and np.isfinite(values).sum() < 2)
