"""Plots that several lessons show."""

from lsqlab.viz.drawing import Plot


def draw_ridge_line(plot: Plot, label: str = "ridge", plain_label: str = "least squares") -> None:
    """The ridge line and its residuals, with the points to drag. Least squares shows even on top of it."""
    plot.line("residuals", "residual", width=2, tells="ridge")
    plot.line("ridge", "ridge", width=5.5, label=label, at=0.97, pin="pinned, λ = {lam}")
    plot.line("plain", "paper", width=3, dash="dashed", tells="ols")
    plot.line("plain", "ols", width=1.8, dash="dashed", label=plain_label, at=0.72)
    plot.dots("points", "data", size="size", handles="points")


def line_map(title: str, label: str = "ridge") -> Plot:
    about = "The cost of every line, shaded over its intercept and slope. The ridge line is the lowest point."
    plot = Plot("cost", title, about, grid="")
    plot.bands("contours", "ridge")
    plot.line("free_lines", "penalty", width=2, dash="dotted", label="flat lines", at=0.03)
    plot.dots("free_point", "penalty", size=12, label="both zero", layer="penalise_intercept")
    plot.line("path", "data", width=1.5, alpha=0.6, dash="dotted", tells="ridge")
    plot.dots("plain_minimum", "paper", size=23, tells="ols")
    plot.dots("minimum", "paper", size=20, tells="ridge")
    plot.dots("plain_minimum", "ols", size=22, hollow=True, label="least squares", side=(-0.9, 0.3))
    plot.dots("minimum", "ridge", size=14, label=label, side=(0.9, -0.3), subject=True)
    return plot


def recovered_signal(lam: str = "lam", repeats: bool = False) -> Plot:
    """`lam` names the readout that holds the λ in use.

    `repeats` adds the answers to other draws, and lets the axes widen to show their scatter.
    """
    plot = Plot(
        "signal",
        f"Ridge's answer, λ = {{{lam}}}",
        "The ridge answer beside the true signal, which has three peaks.",
        role="ridge",
    )
    plot.line("plain", "ols", width=1, alpha=0.3, label="λ = 0", at=0.6, layer="ghost")
    plot.dots("measured", "data", size=4, alpha=0.6, layer="measured")
    if repeats:
        plot.line("repeats", "ridge", width=1.2, alpha=0.3, layer="repeats")
    plot.area("truth", "truth", alpha=0.1)
    plot.line("truth", "truth", width=2, dash="dotted", label="truth", at=0.17)
    plot.line("ideal", "ridge", width=1.8, dash="dashed", away="")
    plot.note("ideal_top", "ridge", "best λ", side=(0, -1), away="")
    plot.line("ridge", "ridge", width=4, subject=repeats, away="", pin=f"pinned, λ = {{{lam}}}")
    return plot
