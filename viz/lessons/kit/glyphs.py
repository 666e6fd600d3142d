"""The Bokeh models of a plot. The page supplies their colours, sizes, ranges and data."""

from typing import Any

from bokeh import models
from bokeh.document import Document

from lsqlab.viz.lessons.kit.marks import DASHES, Dots, Image, Line, Style


def blank(axes: bool) -> models.Plot:
    model = models.Plot(
        x_range=models.Range1d(start=0, end=1),
        y_range=models.Range1d(start=0, end=1),
        sizing_mode="stretch_both",
        toolbar_location=None,
        title=None,
        outline_line_color=None,
        background_fill_color=None,
        border_fill_color=None,
    )
    for dimension, side in enumerate(("below", "left") if axes else ()):
        ticker = models.BasicTicker(desired_num_ticks=5, num_minor_ticks=0)
        model.add_layout(models.LinearAxis(ticker=ticker, major_tick_in=0), side)  # type: ignore[arg-type]
        model.add_layout(models.Grid(dimension=dimension, ticker=ticker))  # type: ignore[arg-type]
    return model


def _glyph(mark: Style) -> Any:
    match mark:
        case Line(width=width, dash=dash, alpha=alpha):
            stroke = {"line_width": width, "line_dash": DASHES[dash], "line_alpha": alpha}
            shape = models.MultiLine(xs="x", ys="y") if mark.fade else models.Line()
            return shape.clone(line_join="round", **stroke)
        case Dots(size=size, marker=marker, alpha=alpha, hollow=hollow):
            return models.Scatter(
                size=size,
                marker=marker,
                fill_alpha=alpha * (not hollow),
                line_alpha=alpha,
                line_width=2 * hollow,
            )
        case Image():
            return models.ImageRGBA(image="image", x="x", y="y", dw="width", dh="height")
    return models.glyphs.Patches(xs="x", ys="y", line_alpha=0)


def add(model: models.Plot, mark: Style) -> str:
    """Give a mark its renderer, and return the renderer's id."""
    columns = ["x", "y", *(["size"] if isinstance(mark, Dots) and mark.size == "size" else [])]
    if isinstance(mark, Image):
        columns += ["image", "width", "height"]
    source = models.ColumnDataSource({column: [] for column in columns})
    renderer = model.add_glyph(source, _glyph(mark), selection_glyph=None, nonselection_glyph=None)
    renderer.name = mark.name
    return renderer.id


def document(model: models.Plot) -> dict[str, Any]:
    """The plot as a document of its own, so that a visit builds no Bokeh models on the server."""
    whole = Document()
    whole.config.notifications = None
    whole.add_root(model)
    return {**whole.to_json(deferred=False), "defs": []}
