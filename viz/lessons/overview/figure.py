from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import level
from lsqlab.viz.lessons.shared.figures import draw_ridge_line, line_map

ANSWER = "ridge: slope {slope}"
"""The one answer has the one label, in every picture."""


def plots() -> list[Plot]:
    fit = Plot("fit", "1. The answer as a line", "Points, the ridge line and the least-squares line.")
    draw_ridge_line(fit, ANSWER)

    cost = line_map("2. The same answer as a point", ANSWER)
    cost.dots("tls_place", "tls", size=11, label="total least squares", quiet=True, layer="total")

    shares = Plot(
        "filter",
        "3. The same answer as a share",
        "The share of the slope that ridge keeps, against the strength of evidence, with ours marked.",
    )
    shares.line("whole", "ols", width=1.8, dash="dashed", label="least squares", at=0.1, fixed=level(1))
    shares.area("kept", "ridge", alpha=0.13)
    shares.line("filter", "ridge", width=2.5, label="with other data", quiet=True, at=0.9)
    shares.line("stems", "ridge", width=1.5, dash="dotted")
    shares.dots("sigma", "ridge", size=15, label=ANSWER, layer="!penalise_intercept")
    shares.dots("sigma", "ridge", size=15, label=["weak", "strong"], layer="penalise_intercept")

    total = Plot(
        "tls",
        "4. The same answer, beside total least squares",
        "The same points with the total least squares line, which is steeper, and the ridge line.",
    )
    total.line("perpendiculars", "residual", width=2, tells="tls")
    total.line("ridge", "ridge", width=5.5, label=ANSWER, at=0.97)
    total.line("plain", "ols", width=1.8, dash="dashed")
    total.line("tls", "tls", width=3, label="total least squares{as_ridge}", at=0.03)
    total.dots("points", "data", size="size", handles="points")
    return [fit, cost, shares, total]
