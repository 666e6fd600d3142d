"""The base of lessons on plain total least squares, which takes x and y to be equally noisy."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.core import LineFit
from lsqlab.viz.lessons.kit.controls import Switch, noise_level
from lsqlab.viz.lessons.kit.frame import Array, Pane
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import NoisyPointsLesson, Sample
from lsqlab.viz.lessons.shared.lines import Errors, attempt

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

SCALED = " Plain TLS needs x and y on one scale, so each is measured in its own standard deviations."
UNLIKE = " x and y differ widely in scale, so only one of them moves. Tick “Put x and y on one scale”."


def _spreads(data: "Dataset") -> Array:
    """The weighted standard deviations of x and y, or ones if either does not vary."""
    points = np.array([data.x[:, 0], data.y])
    points -= np.average(points, axis=1, weights=data.weights, keepdims=True)
    spreads = np.sqrt(np.average(points**2, axis=1, weights=data.weights))
    return spreads if spreads.all() else np.ones(2)


def _unlike(data: "Dataset") -> bool:
    across, up = _spreads(data)
    return not 0.1 < up / across < 10


class EqualErrorsLesson(NoisyPointsLesson):
    """A right angle means little if x is in tonnes and y in millimetres, so such data are standardised."""

    noise = noise_level(0, 1)
    standardise = Switch(False, label="Put x and y on one scale")

    scene_on = ("standardise",)

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        return super().data_values(data) | {"standardise": _unlike(data)}

    def remark(self) -> str:
        data = self.own_data
        return super().remark() + ("" if not data else SCALED if self.standardise else UNLIKE * _unlike(data))

    @kept("standardise")
    def units(self) -> Array:
        """The lengths of x and of y that count as equal."""
        return _spreads(self.own_data) if self.own_data and self.standardise else np.ones(2)

    def stated(self) -> Errors:
        return dict(zip(("sigma_x", "sigma_y"), self.units().tolist(), strict=True))

    @kept("points", "noise", "draw", "standardise")
    def cloud(self) -> Sample:
        return self.noisy(*self.noise * self.units())

    @kept("points", "standardise")
    def errors(self) -> Errors:
        return self.weighted(self.cloud(), self.stated())

    @kept("points", "noise", "draw", "standardise")
    def best(self) -> LineFit | str:
        return attempt(self.cloud(), self.errors())

    @kept("points", "noise", "draw", "standardise")
    def centred(self) -> Array:
        """A weighted row for each point, from the centre and in `units`. There must be a best line."""
        sample, fit = self.cloud(), self.best()
        assert not isinstance(fit, str)
        points = np.column_stack([sample.x, sample.y])
        return (points - fit.point) / self.units() * np.sqrt(self.weights(sample))[:, None]

    def true_plane(self, margin: float) -> Pane:
        """Axes on which right angles look right."""
        plane, (across, up) = self.plane(self.cloud(), margin=margin), self.units()
        return replace(plane, aspect=up / across) if self.own_data and self.standardise else plane

    def narrowest(self, plane: Pane) -> float:
        """The shorter of a pane's sides, in `units`."""
        return float(np.min([plane.x.span, plane.y.span] / self.units()))
