"""A Panel slider that gives each decade the same room."""

import math
from typing import Any

import panel as pn
import param
from panel.widgets.base import CompositeWidget

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons.kit.stops import log_stops
from lsqlab.viz.lessons.kit.text import short

_LABEL = "label" if "label" in pn.widgets.StaticText.param else "name"
"""Panel 1.8 calls a widget's label its name."""


class LogSlider(CompositeWidget):
    """It rests on round numbers from `start` to `end`, after an exact 0. `value` may be set to any other."""

    value = param.Number(1.0, bounds=(0, None))
    start = param.Number(0.001, bounds=(0, None), inclusive_bounds=(False, True))
    end = param.Number(1000.0, bounds=(0, None), inclusive_bounds=(False, True))
    zero = param.Boolean(True, doc="Whether the first stop is exactly 0")

    _composite_type = pn.Column

    def __init__(self, **params: Any) -> None:
        params = {_LABEL if key == "label" else key: value for key, value in params.items()}
        super().__init__(**{"width": None if "sizing_mode" in params else 300} | params)
        self._slider = pn.widgets.IntSlider(
            show_value=False, tooltips=False, margin=0, sizing_mode="stretch_width"
        )
        self._text = pn.widgets.StaticText(margin=0)
        self._composite[:] = [self._text, self._slider]
        self._show()
        self._slider.param.watch(self._moved, "value")
        self.param.watch(self._show, ["value", "start", "end", "zero", _LABEL, "disabled"])

    def _nearest(self) -> int:
        def distance(index: int) -> float:
            stop = self._stops[index]
            return abs(math.log(stop) - math.log(self.value)) if stop else math.inf

        return min(range(len(self._stops)), key=distance) if self.value else 0

    def _show(self, *_: param.parameterized.Event) -> None:
        self._stops = log_stops(self.start, self.end, zero=self.zero) if self.start < self.end else []
        if len(self._stops) < 2 + self.zero:
            raise InputError(f"end must be well above start, and they are {self.end:g} and {self.start:g}.")
        self._text.param.update(**{_LABEL: getattr(self, _LABEL)}, value=str(short(self.value)))
        self._slider.param.update(end=len(self._stops) - 1, value=self._nearest(), disabled=self.disabled)

    def _moved(self, event: param.parameterized.Event) -> None:
        if event.new != self._nearest():
            self.value = self._stops[event.new]
