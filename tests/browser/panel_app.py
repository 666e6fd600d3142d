"""Somebody's own Panel app, with two views and a linked slider."""

import panel as pn

from lsqlab.viz import view

first, second = view("line", preset="three-points"), view("line", lam=0)
slider = pn.widgets.FloatSlider.from_param(first.lesson.param.lam, start=0, end=10, step=1)
assign, switch = pn.widgets.Button(label="Assign"), pn.widgets.Button(label="Switch")
assign.on_click(lambda _: setattr(first.lesson, "lam", 10))
switch.on_click(lambda _: [setattr(first.lesson, *pair) for pair in (("preset", "outlier"), ("lam", 5))])
pn.Column(pn.Row(slider, assign, switch), first, second, sizing_mode="stretch_width").servable()
