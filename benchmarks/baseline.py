"""The peer: a lesson's own marks as plain Bokeh glyphs, behind ordinary Panel sliders.

A watcher updates the sources that changed, under `hold`, and one pane shows the readouts. It has no
labels, equations, contours or handles to paint, and a surface is a wire frame that Python projects.
Run it with its port, and that of any proxy; ?lesson=NAME&preset=NAME&view=NAME picks the figure.
"""

import sys
from base64 import b64decode

import numpy as np
import panel as pn
from bokeh import models
from bokeh.palettes import Greys256

from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.log_axes import positioned
from lsqlab.viz.protocol import wire

PICTURES = ("field", "image")


def blank(pane):
    x, y = (models.Range1d(start=pane[side]["low"], end=pane[side]["high"]) for side in "xy")
    plot = models.Plot(x_range=x, y_range=y, toolbar_location=None, title=None)
    for dimension, side in enumerate(("below", "left")):
        ticker = models.BasicTicker(desired_num_ticks=5, num_minor_ticks=0)
        plot.add_layout(models.LinearAxis(ticker=ticker), side)
        plot.add_layout(models.Grid(dimension=dimension, ticker=ticker))
    return plot


def glyph(mark):
    if mark["kind"] in PICTURES:
        mapper = models.LinearColorMapper(palette=Greys256, low=mark["low"], high=mark["high"])
        return models.Image(image="image", x="x", y="y", dw="width", dh="height", color_mapper=mapper)
    if mark["kind"] == "dots":
        return models.Scatter(size=8)
    return models.Patch(fill_alpha=0.2) if mark["kind"] in ("area", "tiles") else models.Line(line_width=2)


def columns(mark, frame, space):
    fixed = mark.get("fixed") or {}
    sent = {
        key: np.frombuffer(b64decode(v)) if isinstance(v, str) else np.array(v, float)
        for key, v in fixed.items()
    }
    sent |= frame.marks.get(mark["name"], {})
    x, y = sent.get("x", np.empty(0)), sent.get("y", np.empty(0))
    if mark["kind"] in PICTURES:
        images = list(sent["value"].reshape(-1, *sent["shape"].astype(int))[:, ::-1]) if len(x) else []
        return {
            "image": images,
            "x": x[::5],
            "y": y[::5],
            "width": x[1::5] - x[::5],
            "height": y[2::5] - y[::5],
        }
    return (
        {"x": 0.8 * x - 0.3 * y, "y": 0.15 * x + 0.4 * y + 0.6 * sent.get("z", 0)}
        if space
        else {"x": x, "y": y}
    )


def figure(name, preset=None, view=None):
    lesson, described = create(name, preset=preset), describe(name)
    scene, words = wire.scene(lesson), lesson.script
    grid = words.views[view or words.usual_view(lesson.preset)]
    holding = {"", lesson.preset, *words.usual_layers(lesson.preset)}
    holding |= {f"{key}={value}" for key, value in lesson.values().items()}
    plots, sources = [], []
    for key in dict.fromkeys(grid.plots):
        plot, spec = blank(scene["panes"][key]), described["plots"][key]
        for mark in spec["marks"]:
            if not mark.get("ghost") and mark["kind"] != "note" and mark.get("layer", "") in holding:
                source = models.ColumnDataSource(
                    columns(mark, positioned(lesson, lesson.frame()), "z" in spec)
                )
                plot.add_glyph(source, glyph(mark))
                sources.append((mark, "z" in spec, source))
        plots.append(plot)
    for plot in plots:
        plot.update(
            sizing_mode="fixed", width=930 // min(len(plots), 2), height=480 // ((len(plots) + 1) // 2)
        )

    stops = {
        key: scene["stops"][key] for key in words.presets[lesson.preset].tabulate if key in scene["stops"]
    }
    sliders = {
        key: pn.widgets.IntSlider(label=key, end=len(each) - 1, value=each.index(getattr(lesson, key)))
        for key, each in stops.items()
    }
    readouts = pn.pane.HTML(width=280, height=200)

    def update(*_):
        lesson.param.update(lesson.clean({key: stops[key][each.value] for key, each in sliders.items()}))
        frame = positioned(lesson, lesson.frame())
        with pn.io.hold():
            for mark, space, source in sources:
                new = columns(mark, frame, space)
                if not all(np.array_equal(new[key], source.data[key], equal_nan=True) for key in new):
                    source.data = new
            readouts.object = "<br>".join(
                f"{row.label} {frame.readouts.get(row.name)}" for row in words.readouts
            )

    for slider in sliders.values():
        slider.param.watch(update, "value")
    update()
    return pn.Row(pn.GridBox(*plots, ncols=2), pn.Column(*sliders.values(), readouts))


def visit():
    asked = {key: values[0].decode() for key, values in pn.state.session_args.items()}
    return figure(asked.get("lesson", "line"), asked.get("preset"), asked.get("view"))


if __name__ == "__main__":
    origins = [f"localhost:{port}" for port in sys.argv[1:]]
    pn.serve(visit, address="127.0.0.1", port=int(sys.argv[1]), websocket_origin=origins, show=False)
