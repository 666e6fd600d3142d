"""What a lesson's model.py may rely on in every release. Its figure.py draws with `lsqlab.viz.drawing`."""

from lsqlab.viz.lessons.kit.controls import Choice, Draw, Points, Slider, Switch, noise_level, strength
from lsqlab.viz.lessons.kit.frame import Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.shapes import bands, level, straight, strokes, upright, xy
from lsqlab.viz.lessons.kit.text import digits, fixed, short

__all__ = [
    "Axis",
    "Choice",
    "Draw",
    "Frame",
    "Lesson",
    "Pane",
    "Points",
    "Scene",
    "Slider",
    "Switch",
    "bands",
    "digits",
    "fixed",
    "kept",
    "level",
    "noise_level",
    "normal",
    "short",
    "straight",
    "strength",
    "strokes",
    "upright",
    "xy",
]
