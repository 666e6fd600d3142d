"""The mathematics: controls in, a frame out.

Import only NumPy, lsqlab.core and lsqlab.viz.kit here, since a live export runs this file in the browser.
"""

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz.kit import Axis, Frame, Lesson, Pane, Scene, fixed, level, noise_level, normal, strength, xy

READINGS = np.array([2.4, 1.5, 2.2, 1.8, 2.1])


class Model(Lesson):
    lam = strength(5, 0.1, 1000)
    noise = noise_level(0, 1)

    def scene(self) -> Scene:
        """Axes for each plot in figure.py. They hold still while a slider moves."""
        return Scene({"values": Pane(Axis(0, 6, "reading"), Axis(-0.5, 4, "value"))})

    def fill(self, frame: Frame) -> None:
        """A mark for each name that figure.py draws, and a readout for each that lesson.toml shows."""
        y = READINGS + self.noise * normal(0, 5)
        mean = ridge(np.ones((5, 1)), y, self.lam).x[0]
        frame.marks |= {"points": xy(np.arange(1, 6), y), "plain": level(y.mean()), "mean": level(mean)}
        frame.readouts |= {"mean": fixed(mean), "plain": fixed(y.mean())}
