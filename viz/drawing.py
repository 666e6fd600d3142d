"""What a lesson's figure.py may rely on in every release."""

from lsqlab.viz.lessons.kit.plot import Plot

__all__ = ["Plot"]
