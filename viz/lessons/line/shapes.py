"""The marks of the layers and views that are often out of sight."""

import numpy as np

from lsqlab.viz.kit import Mark, Pane, boxes, normal, strokes
from lsqlab.viz.lessons.shared.ridge_line import Line, RidgeLine

HALF_BAR = 0.32
SHORTEST_ARROW = 0.03
REPEATS = 20
SEED = 16  # a draw whose scatter is typical


def squares(problem: RidgeLine, pane: Pane, line: Line) -> Mark:
    x, y = problem.drawn
    side = (y - line.at(x)) / pane.aspect * (-1 if line.slope >= 0 else 1)
    return boxes(x, x + side, y, line.at(x))


def repeats(problem: RidgeLine, pane: Pane, line: Line, lam: float, noise: float) -> Mark:
    """The lines that fresh noise gives. The fit is linear, so fitting the noise alone gives each change."""
    draws = np.vstack([noise * normal(SEED, 2, REPEATS), np.zeros((2, REPEATS))])
    rows = problem.rows(pane.x.middle, lam) / [1, pane.x.span]
    lifts, rises = np.linalg.lstsq(rows, draws, rcond=0)[0]
    reach = np.array([-2, 2])  # in widths of the plot, from its middle
    ends = pane.x.middle + pane.x.span * reach
    return strokes([*ends], [line.at(x) + lifts + rises * k for x, k in zip(ends, reach, strict=True)])


def right_end(pane: Pane, line: Line) -> float:
    """An x a little short of where this line leaves the plot."""
    end, edge = pane.x.high - 0.05 * pane.x.span, pane.y.middle + np.sign(line.slope) * 0.47 * pane.y.span
    return min(end, end + (edge - line.at(end)) / line.slope) if line.slope else end


def change_arrow(name: str, pane: Pane, x: float, plain: Line, line: Line) -> dict[str, Mark]:
    """An arrow from least squares to ridge at this x, if it is long enough."""
    start, end = plain.at(x), line.at(x)
    if abs(end - start) < SHORTEST_ARROW * pane.y.span or not pane.x.low <= x <= pane.x.high:
        return {}
    return {name: strokes([x, x], [start, end])}


def bars(bottoms: list[float], tops: list[float], roof: float) -> Mark:
    places = np.arange(len(tops))
    return boxes(places - HALF_BAR, places + HALF_BAR, np.minimum(bottoms, roof), np.minimum(tops, roof))
