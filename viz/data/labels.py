"""The words beside a row's numbers."""

import re
from collections.abc import Iterable

import numpy as np

from lsqlab.viz.data.cells import TEXT, is_value, kind
from lsqlab.viz.data.dataset import Array

SUMMARY_WORD = r"(?i:(?:grand |sub[- ]?)?totals?|sum|mean|average|avg|median|std?\W*dev)\b"


class Label:
    """It stands in the columns `places`, or where a value should be. Words before the numbers come first."""

    def __init__(self, cells: list[str], values: Array, places: Iterable[int]) -> None:
        places = (j for j in (*places, *np.flatnonzero(np.isinf(values))) if j < len(cells))
        words = [j for j in places if kind(cells[j]) == TEXT]
        first_number = np.isfinite(values).argmax()
        self.text = " ".join(cells[j].strip() for j in [j for j in words if j < first_number] or words)
        self.leads = not is_value(cells[0])
        """A remark beside a point does not."""
        self.form = re.sub(r"\d+|(\D{2,})|\D", _form_of, self.text)
        """What the labels of one series share: S1 and S2 give "A0", and any plain words give "word"."""

    def mentions_a_summary(self) -> bool:
        """As "North Total" does."""
        return self.leads and bool(re.search(rf"\b{SUMMARY_WORD}", self.text))


def _form_of(part: re.Match[str]) -> str:
    return "word" if part[1] else "0" if part[0].isdigit() else "A"
