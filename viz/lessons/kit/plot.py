"""Says how a lesson's marks are drawn: flat in a `Plot`, or in a `Space` that the hand turns.

Every drawing method takes a mark's name, a colour role (see `assets/styles/1-theme.css`; "paper" suits
a line on a dark field) and the options of its class in marks.py. shapes.py makes the marks' columns.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons.kit import marks
from lsqlab.viz.lessons.kit.log_axes import positions

_STEPS_UP = 6000


def _with_positions(mark: dict[str, Any], logged: str) -> dict[str, Any]:
    fixed = {key: marks.listed(column) for key, column in positions(mark.get("fixed", {}), logged).items()}
    return mark | {"fixed": fixed} if fixed else mark


class Drawing:
    """What plots and spaces share. `title` may name `{readouts}`, and takes the colour of `role`.

    `about` is read out by screen readers. Later marks are drawn over earlier ones.
    """

    def __init__(self, name: str, title: str, about: str, role: str, **details: Any) -> None:
        if role not in marks.ROLES:
            raise InputError(f"Plot {name}: role must be one of {', '.join(marks.ROLES)}, not {role!r}.")
        self.name = name
        self.marks: list[dict[str, Any]] = []
        self.details = {"title": title, "about": about, "role": role, "marks": self.marks, **details}

    def line(self, mark: str, role: str, **options: Any) -> None:
        """Strokes, with a NaN between them. Takes `width`, `dash`, `alpha` and `fade`."""
        self._add(marks.Line, mark, role, options)

    def arrows(self, mark: str, role: str, **options: Any) -> None:
        """Vectors, from `kit.arrows`. Their heads keep one size on screen. Takes `width` and `alpha`."""
        self._add(marks.Arrows, mark, role, options)

    def dots(self, mark: str, role: str, **options: Any) -> None:
        """Markers. Takes `size`, `marker`, `alpha`, `hollow`, and `handles` or `slides` to be dragged."""
        self._add(marks.Dots, mark, role, {"subject": bool(options.get("handles"))} | options)

    def area(self, mark: str, role: str, **options: Any) -> None:
        """Filled polygons, with a NaN between them. Takes `alpha`."""
        self._add(marks.Area, mark, role, options)

    def bands(self, mark: str, role: str, **options: Any) -> None:
        """A quadratic cost as nested, shaded ellipses, from `kit.bands`. Takes `alpha`."""
        self._add(marks.Bands, mark, role, options)

    def note(self, mark: str, role: str, label: str | Sequence[str], **options: Any) -> None:
        """Words at the mark's first point, or a list of them at its points, or words in a `corner`."""
        self._add(marks.Note, mark, role, {"label": label} | options)

    def describe(self, words: Collection[str], controls: Collection[str], logged: str = "") -> dict[str, Any]:
        """What the page needs. `words` are the layers, views and presets, and `logged` the log axes."""
        for key in ("scrub", "turn", "tilt"):
            if self.details.get(key) and self.details[key] not in controls:
                raise InputError(f"Plot {self.name}: {key} names no control: {self.details[key]!r}.")
        if (layer := self.details.get("aspectLayer")) and layer not in words:
            raise InputError(f"Plot {self.name}: aspect_layer names no layer: {layer!r}.")
        for mark in self.marks:
            named = {
                "layer": set(re.findall(r"(?:^|[ |])!?([^ |=!]+)", mark.get("layer", ""))) - set(words),
                "handles": {mark.get("handles")},
                "slides": set(mark.get("slides") or ()),
            }
            for key, names in named.items():
                for name in names - {*controls, "", None}:
                    raise self._fault(mark["name"], f"{key} names {name!r}, which the lesson does not have")
        return self.details | {"marks": [_with_positions(mark, logged) for mark in self.marks]}

    def _fault(self, mark: str, reason: object) -> InputError:
        return InputError(f"Plot {self.name}, mark {mark}: {reason}.")

    def _add(self, kind: type[marks.Style], name: str, role: str, options: dict[str, Any]) -> None:
        known = [field.name for field in fields(kind)][2:]
        for key in options.keys() - known:
            raise self._fault(name, f"there is no option {key!r}. The options are {', '.join(known)}")
        try:
            mark = kind(name=name, role=role, **options)
        except InputError as error:
            raise self._fault(name, error) from None
        if mark.pin:
            ghost = replace(mark, label=mark.pin, pin="", away="", at=0.2, subject=False, link="")
            self.marks.append(self._drawn(ghost) | {"ghost": True, "handles": "", "slides": None})
        self.marks.append(self._drawn(mark))

    def _drawn(self, mark: marks.Style) -> dict[str, Any]:
        return mark.describe()


class Plot(Drawing):
    """A flat plot, drawn by Bokeh. Without `axes` it has no margins either.

    `grid` names the axes whose ticks get faint lines: "xy", "x", "y" or "". With `scrub`, dragging
    across the plot, or the knob on its x axis, moves that slider: the axis must be in the slider's units.
    `stretch` names a readout: on a pane with an `aspect`, y is drawn that many times longer, at rest.
    `aspect_layer` keeps the pane's `aspect` only while that layer is on. Otherwise the axes fill the plot.
    """

    def __init__(
        self,
        name: str,
        title: str,
        about: str,
        *,
        axes: bool = True,
        grid: str = "y",
        scrub: str = "",
        stretch: str = "",
        aspect_layer: str = "",
        role: str = "data",
    ) -> None:
        scale = {"stretch": stretch, "aspectLayer": aspect_layer}
        super().__init__(name, title, about, role, axes=axes, grid=grid, scrub=scrub, **scale)

    def tiles(self, mark: str, role: str, **options: Any) -> None:
        """Four-cornered tiles, coloured by a `shade` from 0 to 1 (from −1, with a role for `negative`)."""
        self._add(marks.Tiles, mark, role, options)

    def field(self, mark: str, role: str, **options: Any) -> None:
        """Any smooth cost, shaded, with contours, from `kit.field`. Send it unclipped.

        Takes `low`, `high`, `steps`, `power` and `alpha`. About 40 × 40 samples are enough, as the
        page draws cubics through them.
        """
        self._add(marks.Field, mark, role, options)

    def image(self, mark: str, role: str = "data", **options: Any) -> None:
        """One picture or a row of them, from `kit.images`. Takes `low`, `high` and `negative`."""
        self._add(marks.Image, mark, role, options)


class Space(Drawing):
    """Three dimensions, turned by dragging or by the arrow keys. Marks have a `z` column too.

    The pane's x and y are the floor, which lies at `z[0]`, and their titles are written along its edges.
    `z[1]` is the height to leave room for. A unit is equally long on all three axes, so right angles are
    true. A mark with no `z` lies on the floor, under the surfaces; the others show faintly through them.

    `turn` and `tilt` name `camera` sliders, in degrees. At a turn of 0, x runs right and y away; at a
    tilt of 90 the view is from above. With no `tilt` slider the view opens at `tilted`.

    `slant` cuts the floor as a parallelogram, whose ends move this far in y for each unit of x. The floor
    then has depth even at a turn of 90, where lines along y are level on the screen.
    """

    def __init__(
        self,
        name: str,
        title: str,
        about: str,
        *,
        z: tuple[float, float],
        z_title: str = "",
        turn: str = "turn",
        tilt: str = "",
        tilted: float = 25,
        floor: bool = True,
        slant: float = 0,
        role: str = "data",
    ) -> None:
        view = {"turn": turn, "tilt": tilt, "tilted": tilted, "floor": floor, "slant": slant}
        super().__init__(name, title, about, role, z=z, zTitle=z_title, **view)

    def surface(self, mark: str, role: str, **options: Any) -> None:
        """A lit, translucent sheet, from `kit.surface`. Takes `alpha`, `rings` and `edge`."""
        self._add(marks.Surface, mark, role, options)

    def _drawn(self, mark: marks.Style) -> dict[str, Any]:
        if isinstance(mark, marks.Dots) and (mark.handles or mark.slides):
            raise self._fault(mark.name, "a drag turns a space, so its dots take no handles or slides")
        low, high = self.details["z"]
        return mark.describe() | {"tolerances": mark.tolerances() | {"z": (high - low) / _STEPS_UP}}
