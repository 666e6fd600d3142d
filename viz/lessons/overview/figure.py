from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import level
from lsqlab.viz.lessons.shared.figures import draw_ridge_line, line_map

ANSWER = "slope {slope_short}"
FILTERED = "{phi_short} × {ols_slope_short} = {slope_short}"


def plots() -> list[Plot]:
    fit = Plot("fit", "1. The line", "Points, the ridge line and the least-squares line.", grid="")
    draw_ridge_line(fit, ANSWER, plain_label="")  # the next two pictures name it, and have the room

    cost = line_map("2. The minimum of the cost", ANSWER)
    cost.dots("tls_place", "tls", size=11, label="TLS", quiet=True, layer="total")

    shares = Plot(
        "filter",
        "3. The filter factor",
        "The filter factor against the singular value, with this problem's marked.",
        grid="",
    )
    shares.line("whole", "ols", width=1.5, dash="dashed", label="least squares", at=0.1, fixed=level(1))
    shares.area("kept", "ridge", alpha=0.13)
    shares.line("filter", "ridge", width=2.5)
    shares.line("stems", "ridge", width=1.5, dash="dotted")
    shares.dots("sigma", "ridge", size=17, label=FILTERED, layer="!penalise_intercept")
    shares.dots("sigma", "ridge", size=15, label=["σ₂", "σ₁"], layer="penalise_intercept")

    total = Plot(
        "tls",
        "4. Beside total least squares",
        "The same points with the total least squares line, which is steeper, and the ridge line.",
        grid="",
    )
    total.line("perpendiculars", "residual", width=2, tells="tls")
    total.line("ridge", "ridge", width=2.5, label=ANSWER, at=0.97)
    total.line("plain", "ols", width=1.5, dash="dashed")
    total.line("tls", "tls", width=5.5, label="TLS", at=0.9, side=(-1, -1))
    total.dots("points", "data", size="size", handles="points")
    return [fit, cost, shares, total]
