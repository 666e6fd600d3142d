"""Builds a Bokeh plot whose glyphs are named marks. The page supplies colours, ranges and data."""

from typing import Any

from bokeh import models
from bokeh.transform import linear_cmap

_DASHES = {"solid": [], "dashed": [8, 5], "dotted": [2, 4], "dashdot": [9, 4, 2, 4]}


class Plot:
    """One plot. `title` and the labels may name readouts in braces; `about` is read out by screen readers.

    Every drawing method takes a mark's name, a colour role (see `assets/styles/1-theme.css`) and options:

    - `label`: text placed beside the mark, at fraction `at` of a line's visible length
    - `away`: text for the arrow at the edge when the mark leaves the plot (default: the label)
    - `side`: the direction, on screen, in which a point's label should lie
    - `layer`: the layer that shows it, or any other condition
    - `pin`: the label of the ghost that "Pin" keeps of it
    - `fixed`: columns, as lists, for a mark that no frame changes
    - `handles`: the points control that its points drag

    With `scrub`, dragging across the plot moves that slider.
    """

    def __init__(self, name: str, title: str, about: str, *, axes: bool = True, scrub: str = "") -> None:
        self.model = models.Plot(
            x_range=models.Range1d(start=0, end=1),
            y_range=models.Range1d(start=0, end=1),
            sizing_mode="stretch_both",
            toolbar_location=None,
            title=None,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
        )
        self.name = name
        self.marks: list[dict[str, Any]] = []
        self.details = {"title": title, "about": about, "scrub": scrub, "marks": self.marks}
        for dimension, side in enumerate(("below", "left") if axes else ()):
            ticker = models.BasicTicker(desired_num_ticks=5, num_minor_ticks=0)
            self.model.add_layout(models.LinearAxis(ticker=ticker, major_tick_in=0), side)  # type: ignore[arg-type]
            self.model.add_layout(models.Grid(dimension=dimension, ticker=ticker))  # type: ignore[arg-type]

    def line(
        self, mark: str, role: str, *, width: float = 3, dash: str = "solid", alpha: float = 1, **options: Any
    ) -> None:
        glyph = models.Line(line_width=width, line_dash=_DASHES[dash], line_alpha=alpha, line_join="round")
        self._add("line", mark, role, glyph, options)

    def dots(
        self,
        mark: str,
        role: str,
        *,
        size: float | str = 10,
        marker: str = "circle",
        alpha: float = 1,
        hollow: bool = False,
        **options: Any,
    ) -> None:
        """Markers. `size="size"` takes each one's size from the mark's column of that name."""
        glyph = models.Scatter(
            size=size,
            marker=marker,
            fill_alpha=0 if hollow else alpha,
            line_alpha=alpha,
            line_width=2 * hollow,
        )
        self._add("dots", mark, role, glyph, options, ["size"] if size == "size" else [])

    def area(self, mark: str, role: str, *, alpha: float = 0.2, **options: Any) -> None:
        self._add("area", mark, role, models.Patch(fill_alpha=alpha, line_alpha=0), options)

    def tiles(self, mark: str, role: str, *, negative: str = "", **options: Any) -> None:
        """Four-cornered tiles, coloured by a `shade` from 0 to 1 (from −1, with a role for `negative`)."""
        fill = linear_cmap("shade", ["white", "black"], -1 if negative else 0, 1)
        glyph = models.glyphs.Patches(xs="x", ys="y", fill_color=fill, line_width=0.5, line_alpha=0.45)
        self._add("tiles", mark, role, glyph, options | {"negative": negative}, ["shade"])

    def note(self, mark: str, role: str, label: str, **options: Any) -> None:
        """A label at the mark's first point, with nothing drawn."""
        self.marks.append({"kind": "note", "name": mark, "role": role, "label": label, **options})

    def _add(
        self,
        kind: str,
        mark: str,
        role: str,
        glyph: Any,
        options: dict[str, Any],
        more: list[str] | None = None,
    ) -> None:
        if options.get("pin"):
            self._add(
                kind,
                mark,
                role,
                glyph.clone(line_alpha=0.35),
                {"ghost": True, "label": options["pin"], "away": "", "at": 0.2},
                more,
            )
            if kind == "dots":
                self.model.renderers[-1].glyph.fill_alpha = 0.35  # type: ignore[attr-defined]
        source = models.ColumnDataSource({column: [] for column in ("x", "y", *(more or ()))})
        renderer = self.model.add_glyph(source, glyph, selection_glyph=None, nonselection_glyph=None)
        renderer.name = mark
        self.marks.append({"kind": kind, "name": mark, "role": role, "id": renderer.id, **options})
