"""Somebody's own Panel app: words, three views and linked widgets, in a template that may be dark."""

import panel as pn

from lsqlab.viz import LogSlider, view

lam = LogSlider(label="λ", start=0.1, end=10, value=1, css_classes=["log"])
first, second = view("line", preset="three-points"), view("line", lam=0)
small = view("line", preset="three-points", lam=lam, plots=["fit"], controls=["lam"], width=320, height=280)
slider = pn.widgets.FloatSlider.from_param(first.lesson.param.lam, start=0, end=10, step=1)
assign, switch = pn.widgets.Button(name="Assign"), pn.widgets.Button(name="Switch")
assign.on_click(lambda _: setattr(first.lesson, "lam", 10))
switch.on_click(lambda _: [setattr(first.lesson, *pair) for pair in (("preset", "outlier"), ("lam", 5))])
words = pn.bind(lambda results: f"The slope is **{results['slope']:.3f}**.", small.lesson.param.results)
main = [pn.Row(slider, assign, switch), first, second, pn.Row(small, pn.Column(lam, words))]
pn.template.BootstrapTemplate(main=main).servable()
