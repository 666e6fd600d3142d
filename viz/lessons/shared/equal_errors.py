"""Plain total least squares, which takes x and y to be equally noisy."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from lsqlab.core import LineFit
from lsqlab.viz.kit import Array, Dataset, Pane
from lsqlab.viz.lessons.shared.lines import Errors, fit_line
from lsqlab.viz.lessons.shared.points import Sample, points_from

SCALED = " Plain TLS needs both columns on one scale, so each is measured in its own standard deviations."
UNLIKE = (
    " The two columns differ widely in scale, so only one of them moves. Tick “Put x and y on one scale”."
)


def _spreads(data: Dataset) -> Array:
    """The weighted standard deviations of x and y, or ones if either does not vary."""
    points = np.array([data.x[:, 0], data.y])
    points -= np.average(points, axis=1, weights=data.weights, keepdims=True)
    spreads = np.sqrt(np.average(points**2, axis=1, weights=data.weights))
    return spreads if spreads.all() else np.ones(2)


def scales_differ(data: Dataset) -> bool:
    """A right angle means little if x is in tonnes and y in millimetres, so such data are standardised."""
    across, up = _spreads(data)
    return not 0.1 < up / across < 10


def opening_values(data: Dataset) -> dict[str, Any]:
    """The `points` of a user's data, and whether to `standardise` them."""
    return {"points": points_from(data), "standardise": scales_differ(data)}


@dataclass(frozen=True, eq=False)
class EqualErrors:
    """Noisy points and their best line. `units` are the lengths of x and of y that count as equal."""

    sample: Sample
    standardised: bool
    units: Array
    stated: Errors
    best: LineFit | str

    @classmethod
    def of(cls, clean: Sample, noise: float, seed: int, standardise: bool) -> Self:
        units = _spreads(clean.data) if clean.data and standardise else np.ones(2)
        across, up = units.tolist()
        sample, stated = clean.noisy(noise * across, noise * up, seed), {"sigma_x": across, "sigma_y": up}
        best = fit_line(sample, sample.weighted(stated))
        return cls(sample, bool(clean.data) and standardise, units, stated, best)

    @cached_property
    def errors(self) -> Errors:
        return self.sample.weighted(self.stated)

    @cached_property
    def centred(self) -> Array:
        """A weighted row for each point, from the centre and in `units`. There must be a best line."""
        assert not isinstance(self.best, str)
        points = np.column_stack([self.sample.x, self.sample.y])
        return (points - self.best.point) / self.units * np.sqrt(self.sample.weights())[:, None]

    def pane(self, margin: float) -> Pane:
        """Axes on which right angles look right."""
        pane, (across, up) = self.sample.pane(margin), self.units
        return replace(pane, aspect=up / across) if self.standardised else pane

    def shorter_side(self, pane: Pane) -> float:
        """In `units`."""
        return float(np.min([pane.x.span, pane.y.span] / self.units))

    def remark(self) -> str:
        unlike = self.sample.data is not None and scales_differ(self.sample.data)
        return self.sample.remark() + (SCALED if self.standardised else UNLIKE * unlike)
