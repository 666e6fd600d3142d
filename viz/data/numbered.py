"""Text that is looked up by the numbers of its lines."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from lsqlab.viz.data.options import Lines


class NumberedText:
    """Line 0 is always empty. The text stays one string, since a million small ones are slow to make."""

    def __init__(self, text: str) -> None:
        self._text = f"\n{text}\n"
        self._ends = self._places("\n")
        self.sizes = np.diff(self._ends, prepend=-1) - 1

    def __len__(self) -> int:
        return len(self._ends)

    def __getitem__(self, line: int) -> str:
        end = self._ends[line]
        return self._text[end - self.sizes[line] : end]

    def __contains__(self, part: str) -> bool:
        return part in self._text

    def take(self, lines: Lines) -> list[str]:
        """These lines, which are in order and start after line 0."""
        run = self._text[self._ends[lines[0] - 1] + 1 : self._ends[lines[-1]]].split("\n")
        return run if len(run) == len(lines) else [*map(run.__getitem__, (lines - lines[0]).tolist())]

    def opening_with(self, pattern: str) -> Iterator[int]:
        for match in re.finditer("\n" + pattern, self._text):
            yield int(self._ends.searchsorted(match.start() + 1))

    def unpaired(self, sign: str) -> Lines:
        """The lines that hold this sign an odd number of times."""
        counts = np.searchsorted(self._places(sign), self._ends) if sign in self._text else [0]
        return np.flatnonzero(np.diff(counts, prepend=0) % 2)

    def changed(self, texts: Mapping[int, str]) -> "NumberedText":
        """With other text on these lines, which may lie past the end."""
        if not texts:
            return self
        lines = self._text.split("\n")[:-1] + [""] * (max(texts) + 1 - len(self))
        for line, text in texts.items():
            lines[line] = text
        return NumberedText("\n".join(lines[1:]))

    def _places(self, sign: str) -> Lines:
        places = []
        for start in range(0, len(self._text), 2**18):
            letters = self._text[start : start + 2**18].encode("ascii", "replace")  # one byte each
            places.append(start + np.flatnonzero(np.frombuffer(letters, np.uint8) == ord(sign)))
        return np.concatenate(places)
