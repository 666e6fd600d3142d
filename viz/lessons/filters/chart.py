"""The eye chart that the `picture` example blurs: pen strokes on a 64 × 64 grid."""

from itertools import pairwise

import numpy as np

from lsqlab.viz.kit import Array

SIDE = 64

Stroke = list[complex]
"""The corners that the pen passes through, as x + iy. A letter is 1 high, and its foot is at y = 0."""


def _arc(centre: complex, wide: float, high: float, start: float, end: float) -> Stroke:
    angles = np.radians(np.linspace(start, end, 13))
    return list(centre + wide * np.cos(angles) + 1j * high * np.sin(angles))


_LETTERS: dict[str, list[Stroke]] = {
    "A": [[0, 0.38 + 1j, 0.76], [0.13 + 0.3j, 0.63 + 0.3j]],
    "x": [[0, 0.52 + 0.66j], [0.66j, 0.52]],
    "=": [[0.2j, 0.46 + 0.2j], [0.54j, 0.46 + 0.54j]],
    "b": [[0, 1j], _arc(0.28 + 0.33j, 0.28, 0.33, 0, 360)],
    "R": [[0, 1j, *_arc(0.33 + 0.73j, 0.29, 0.27, 90, -90), 0.46j], [0.3 + 0.46j, 0.64]],
    "I": [[0, 1j]],
    "D": [[0, 1j, *_arc(0.25 + 0.5j, 0.47, 0.5, 90, -90), 0]],
    "G": [[*_arc(0.42 + 0.5j, 0.42, 0.5, 50, 330), 0.8 + 0.45j, 0.5 + 0.45j]],
    "E": [[0.58, 0, 1j, 0.58 + 1j], [0.5j, 0.5 + 0.5j]],
}


def _word(text: str, foot: float, height: float, gap: float) -> list[Stroke]:
    """The strokes of a word, centred, in pixels."""
    strokes, left = [], 0.0
    for letter in text:
        strokes += [left + height * np.array(stroke) for stroke in _LETTERS[letter]]
        left = max(stroke.real.max() for stroke in strokes) + gap
    return [list(stroke + (SIDE - left + gap) / 2 + 1j * foot) for stroke in strokes]


def _ink(strokes: list[Stroke], width: float) -> Array:
    """How much of each pixel a round pen covers."""
    centres = np.arange(SIDE) + 0.5
    pixels = centres + 1j * centres[::-1, None]
    starts, ends = np.array([pair for stroke in strokes for pair in pairwise(stroke)]).T[..., None, None]
    runs = ends - starts
    along = np.clip(((pixels - starts) * runs.conj()).real / (abs(runs) ** 2 + 1e-12), 0, 1)
    return np.clip(width / 2 + 0.5 - abs(pixels - starts - along * runs).min(axis=0), 0, 1)


def eye_chart() -> Array:
    """Brightness from 0 to 1, top row first: large letters, small letters, and bars that close up."""
    places = 7 + np.cumsum([0, 8, 7, 6, 5.5, 5, 4.5, 4, 3.5, 3.25, 3])
    bars: list[Stroke] = [[place + 6j, place + 13j] for place in places]
    return _ink(_word("Ax=b", 41, 16, 5.5), 3.2) + _ink(_word("RIDGE", 21.5, 11, 5.5), 2.2) + _ink(bars, 1.8)
