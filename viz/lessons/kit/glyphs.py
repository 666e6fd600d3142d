"""An empty Bokeh plot."""

from bokeh import models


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
