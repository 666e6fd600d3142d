"""The peer: a lesson's own figure behind ordinary Panel sliders.

A watcher updates the sources that changed, under `hold`, and one pane shows the readouts.
It has no labels, equations or handles to paint. Run it with a port; ?lesson=NAME picks the lesson.
"""

import sys

import numpy as np
import panel as pn

from lsqlab.viz.lessons import create
from lsqlab.viz.page import wire
from lsqlab.viz.page.describe import plots


def figure(name, preset=None):
    lesson = create(name, preset=preset)
    scene, words = wire.scene(lesson), lesson.script
    layout = next(iter(words["views"].values()))["layout"]
    shown = [plot for plot in plots(name) if plot.name in " ".join(layout).split()]
    layers = {layer for layer, details in words["layers"].items() if details.get("on")}
    sources = []
    for plot in shown:
        for side, axis in (("x", plot.model.x_range), ("y", plot.model.y_range)):
            axis.update(
                start=scene["panes"][plot.name][side]["low"], end=scene["panes"][plot.name][side]["high"]
            )
        drawn = [mark for mark in plot.marks if "id" in mark]
        for mark, renderer in zip(drawn, list(plot.model.renderers), strict=True):
            if mark.get("ghost") or mark.get("layer", "") not in {"", *layers}:
                plot.model.renderers.remove(renderer)
            else:
                sources.append((mark["name"], renderer.data_source))
        plot.model.update(sizing_mode="fixed", width=930 // min(len(shown), 2), height=480 // len(layout))

    controls = [key for key in words["presets"][lesson.preset]["tabulate"] if key in scene["stops"]]
    sliders = {
        key: pn.widgets.IntSlider(
            label=key, end=len(scene["stops"][key]) - 1, value=scene["stops"][key].index(getattr(lesson, key))
        )
        for key in controls
    }
    readouts = pn.pane.HTML(width=280, height=200)

    def update(*_):
        lesson.param.update({key: scene["stops"][key][slider.value] for key, slider in sliders.items()})
        frame = lesson.frame()
        with pn.io.hold():
            for mark, source in sources:
                columns = {key: frame.marks.get(mark, {}).get(key, np.empty(0)) for key in source.data}
                if not all(np.array_equal(columns[key], source.data[key], equal_nan=True) for key in columns):
                    source.data = columns
            readouts.object = "<br>".join(
                f"{row['label']} {frame.readouts.get(row['name'])}" for row in words["readouts"]
            )

    for slider in sliders.values():
        slider.param.watch(update, "value")
    update()
    return pn.Row(
        pn.GridBox(*(plot.model for plot in shown), ncols=2), pn.Column(*sliders.values(), readouts)
    )


def visit():
    return figure(pn.state.session_args.get("lesson", [b"line"])[0].decode())


if __name__ == "__main__":
    port = int(sys.argv[1])
    pn.serve(visit, address="127.0.0.1", port=port, websocket_origin=f"localhost:{port}", show=False)
