from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.shared.figures import ridge_line


def plots() -> list[Plot]:
    cost = Plot("cost", "2. The minimum slides", "Contours of the cost over intercept and slope.")
    cost.line("penalty", "penalty", width=1.2, dash="dashed", alpha=0.45, label="penalty", at=0.05)
    cost.line("contours", "ridge", width=1.3, alpha=0.55)
    cost.line("path", "muted", width=2, dash="dotted")
    cost.dots(
        "minimum", "ridge", size=14, label="ridge", away="ridge ({intercept}, {slope})", side=(0.7, 0.7)
    )
    cost.dots("plain_minimum", "ols", size=12, hollow=True, label="least squares", side=(0.7, -0.7))

    shares = Plot(
        "filter",
        "3. A filter keeps a share",
        "The filter factor against σ, with this problem's σ on it.",
    )
    shares.line("filter", "ridge")
    shares.dots("sigma", "data", size=13, label="these points: φ = {phi}")

    total = Plot(
        "tls",
        "4. If x is noisy too: TLS",
        "The same points with the total least squares line.",
    )
    total.line("perpendiculars", "residual", width=2.5)
    total.line("tls", "tls", width=4, label="TLS", at=0.9)
    total.line("plain", "ols", width=2, dash="dashed", label="least squares", at=0.9)
    total.dots("points", "data", size="size", handles="points")
    return [ridge_line("1. The line flattens"), cost, shares, total]
