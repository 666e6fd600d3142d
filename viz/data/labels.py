"""The words beside a row's numbers."""

import re
from collections.abc import Iterable

import numpy as np

from lsqlab.viz.data.cells import TEXT, is_value, kind
from lsqlab.viz.data.dataset import Array

SUMMARY_WORD = r"(?i:(?:grand |sub[- ]?)?totals?|sum|mean|average|avg|median|std?\W*dev)\b"


class Label:
    """It stands in the columns `places`, or where a value should be."""

    def __init__(self, cells: list[str], values: Array, places: Iterable[int]) -> None:
        places = (j for j in (*places, *np.flatnonzero(np.isinf(values))) if j < len(cells))
        self.text = next((cells[j].strip() for j in places if kind(cells[j]) == TEXT), "")
        self.leads = not is_value(cells[0])
        """A remark beside a point does not."""
        self.form = re.sub(r"\d+|(\D{2,})|\D", _form_of, self.text)
        """What the labels of one series share: S1 and S2 give "A0", and any plain words give "word"."""

    def names_a_summary(self) -> bool:
        return self.leads and bool(re.match(rf"\W*{SUMMARY_WORD}", self.text))


def _form_of(part: re.Match[str]) -> str:
    return "word" if part[1] else "0" if part[0].isdigit() else "A"
