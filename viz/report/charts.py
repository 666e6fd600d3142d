"""Small scatter plots as SVG, which print sharply and need no script."""

import math
from dataclasses import dataclass
from html import escape

import numpy as np

from lsqlab.viz.data.dataset import Array
from lsqlab.viz.lessons.kit.stops import round_step

WIDTH, HEIGHT = 380, 260
LEFT, RIGHT, TOP, BOTTOM = 62, 366, 10, 216
MOST_DRAWN = 1000


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: int
    end: int

    @classmethod
    def around(cls, values: Array, start: int, end: int) -> "_Scale":
        low, high = float(values.min()), float(values.max())
        margin = max(0.07 * (high - low), 1e-12 * abs(high)) if high > low else abs(high) / 10 or 1.0
        return cls(low - margin, high + margin, start, end)

    def __call__(self, values: Array | float) -> Array:
        return np.round(
            self.start + (values - self.low) / (self.high - self.low) * (self.end - self.start), 1
        )

    def ticks(self) -> tuple[dict[float, str], str]:
        """Round values with their labels; and what the title must add, where the labels would be long."""
        rough = (self.high - self.low) / 6
        power = math.floor(math.log10(rough))
        step = round_step(rough)
        values = step * np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        origin = values[0] if abs(values[0]) > 1e4 * step else 0.0
        shift = 0 if -4 <= power <= 3 else power
        labels = {v: f"{(v - origin) / 10.0**shift:z.6g}".replace("-", "−") for v in values.tolist()}
        less = f" {'−' if origin > 0 else '+'} {abs(origin):.15g}" * bool(origin)
        return labels, less + f", in units of 1e{shift}" * bool(shift)


def scatter(
    x: Array,
    y: Array,
    lines: np.ndarray,
    titles: tuple[str, str],
    *,
    through: tuple[float, float] | None = None,
    stems: bool = False,
    bars: tuple[Array | None, Array | None] = (None, None),
) -> str:
    """`through` is a line's intercept and slope, `stems` join the points to 0, and `bars` are σx and σy."""
    drawn = np.linspace(0, len(x) - 1, min(len(x), MOST_DRAWN)).astype(int)
    drawn = np.union1d(drawn, [x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    few = len(drawn) <= 100
    dx, dy = (np.zeros(len(drawn)) if bar is None or not few else bar[drawn] for bar in bars)
    x, y = x[drawn], y[drawn]
    ends = np.array([x.min(), x.max()])
    heights = through[0] + through[1] * ends if through else np.empty(0)
    across = _Scale.around(np.append(x - dx, x + dx), LEFT, RIGHT)
    up = _Scale.around(np.concatenate([y - dy, y + dy, -y if stems else heights]), BOTTOM, TOP)
    (x_ticks, x_more), (y_ticks, y_more) = across.ticks(), up.ticks()

    def strokes(style: str, x0: Array, y0: Array, x1: Array, y1: Array) -> str:
        corners = zip(across(x0), up(y0), across(x1), up(y1), strict=True)
        return f'<path class="{style}" d="{"".join("M{} {}L{} {}".format(*four) for four in corners)}"/>'

    parts = [f'<path class="grid" d="M{LEFT} {up(v)}H{RIGHT}"/>' for v in y_ticks]
    parts += [
        f'<text x="{LEFT - 6}" y="{up(v) + 4:.1f}" text-anchor="end">{t}</text>' for v, t in y_ticks.items()
    ]
    parts += [f'<path class="axis" d="M{across(v)} {BOTTOM}v4"/>' for v in x_ticks]
    parts += [f'<text x="{across(v)}" y="{BOTTOM + 18}">{t}</text>' for v, t in x_ticks.items()]
    x_title, y_title = _cut(titles[0], x_more, 46), _cut(titles[1], y_more, 34)
    parts += [
        f'<path class="axis" d="M{LEFT} {BOTTOM}H{RIGHT}"/>',
        f'<text class="axis-name" x="{(LEFT + RIGHT) / 2}" y="{HEIGHT - 6}">{x_title}</text>',
        f'<text class="axis-name" transform="translate(13 {BOTTOM / 2 + 5}) rotate(-90)">{y_title}</text>',
    ]
    if dx.any() or dy.any():
        parts += [strokes("bar", x - dx, y, x + dx, y), strokes("bar", x, y - dy, x, y + dy)]
    if stems and few:
        parts.append(strokes("stem", x, 0 * y, x, y))
    line = [strokes("fit", ends[:1], heights[:1], ends[1:], heights[1:])] if through else []
    dots = [
        f'<circle cx="{a}" cy="{b}" r="{3.6 if few else 1.7}" data-line="{number}"/>'
        for a, b, number in zip(across(x), up(y), lines[drawn], strict=True)
    ]
    parts += line + dots if few else dots + line
    about = escape(f"{titles[1]} against {titles[0]}")
    opening = f'<svg class="chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{about}">'
    return "".join([opening, *parts, "</svg>"])


def _cut(title: str, more: str, room: int) -> str:
    room = max(room - len(more), 8)
    return escape((title if len(title) <= room else title[: room - 1] + "…") + more)
