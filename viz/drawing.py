"""What a lesson's figure.py may rely on in every release."""

from lsqlab.viz.lessons.kit.plot import Drawing, Plot, Space

__all__ = ["Drawing", "Plot", "Space"]
