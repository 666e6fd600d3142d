"""Plots that more than one lesson shows."""

from lsqlab.viz.lessons.kit.plot import Plot


def ridge_line(title: str, squares: bool = False) -> Plot:
    plot = Plot("fit", title, "Points, the ridge line with its vertical residuals, and the line at λ = 0.")
    if squares:
        plot.area("squares", "residual", alpha=0.16, layer="squares")
    plot.line("residuals", "residual", width=2.5)
    plot.line("ridge", "ridge", width=4, label="ridge, λ = {lam}", at=0.95, pin="pinned, λ = {lam}")
    plot.line("plain", "ols", width=2, dash="dashed", label="least squares", at=0.95)
    plot.dots("points", "data", size="size", handles="points")
    return plot


def recovered_signal(lam: str = "lam") -> Plot:
    plot = Plot(
        "signal", "The recovered signal", "The ridge answer beside the true signal and the blurred data."
    )
    plot.line("plain", "ols", width=1, alpha=0.25, label="grey: λ = 0", at=0.6, layer="ghost")
    plot.dots("measured", "data", size=4, alpha=0.6, layer="measured")
    plot.line("ridge", "ridge", width=4, label=f"ridge, λ = {{{lam}}}", at=0.72, pin=f"pinned, λ = {{{lam}}}")
    plot.line("truth", "truth", width=2.5, dash="dotted", label="truth", at=0.19)
    return plot
