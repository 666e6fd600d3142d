"""How each mark of model.py is drawn: its name, then its colour."""

from lsqlab.viz.drawing import Plot


def plots() -> list[Plot]:
    plot = Plot("values", "Five readings", "Five readings, their mean, and the mean that ridge shrinks.")
    plot.line("plain", "ols", width=2, dash="dashed", label="plain mean")
    plot.line("mean", "ridge", width=4, label="ridge, λ = {lam}")
    plot.dots("points", "data", size=13)
    return [plot]
