from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.shared.figures import draw_ridge_line, line_map


def plots() -> list[Plot]:
    fit = Plot("fit", "1. A line", "Points, the ridge line and the least-squares line.")
    draw_ridge_line(fit)

    shares = Plot(
        "filter",
        "3. The share that is kept",
        "The share of the slope that ridge keeps, against the strength of evidence, with ours marked.",
    )
    shares.area("kept", "ridge", alpha=0.13)
    shares.line("filter", "ridge", width=2.5)
    shares.line("stems", "ridge", width=1.5, dash="dotted")
    shares.dots("sigma", "ridge", size=15, label="we keep {phi}", layer="!penalise_intercept")
    shares.dots("sigma", "ridge", size=15, label=["weak", "strong"], layer="penalise_intercept")

    total = Plot(
        "tls",
        "4. If both axes are noisy",
        "The same points with the total least squares line, which is steeper, and the ridge line.",
    )
    total.line("perpendiculars", "residual", width=2, tells="tls")
    total.line("plain", "ols", width=1.5, dash="dashed")
    total.line("ridge", "ridge", width=2.5, label="ridge", at=0.95)
    total.line("tls", "tls", width=4.5, label="total least squares", at=0.9)
    total.dots("points", "data", size="size", handles="points")
    return [fit, line_map("2. That line, as a point"), shares, total]
