from lsqlab.viz.drawing import Plot
from lsqlab.viz.lessons.shared.figures import draw_ridge_line, line_map


def plots() -> list[Plot]:
    fit = Plot(
        "fit",
        "{output} = {intercept_short} {sign} {size} × {input}",
        "Points, the ridge line with its residuals, and the least-squares line. They cross at the centre.",
        aspect_layer="squares",
    )
    fit.line("zero", "muted", width=1, alpha=0.6)
    fit.line("repeats", "ridge", width=1.1, alpha=0.35, layer="repeats")
    fit.note(
        "repeats_key", "ridge", "thin lines: with fresh noise", corner="top left", quiet=True, layer="repeats"
    )
    fit.area("squares", "residual", alpha=0.16, layer="squares", tells="ridge")
    fit.area("turned", "penalty", alpha=0.1, layer="!squares !repeats", tells="ridge")
    draw_ridge_line(fit, "ridge: slope {slope_short}")
    fit.arrows("push", "penalty", width=4, tells="ridge")
    fit.arrows("lift", "ridge", width=4, away="", layer="!repeats")
    fit.note("weighed", "data", "weight {weight}")
    fit.dots("centre", "paper", size=9, tells="ridge", layer="!penalise_intercept !repeats")
    fit.dots(
        "centre", "data", size=10, hollow=True, label="centre", quiet=True, side=(-0.4, -1), layer="!repeats"
    )
    fit.dots(
        "intercept",
        "ridge",
        size=18,
        marker="diamond",
        label="intercept {intercept_short}",
        side=(0.5, -1),
        layer="!repeats",
    )
    fit.line("yours", "other", dash="dashdot", label="your line costs {your_total}", at=0.3, layer="yours")
    fit.dots("guess", "other", size=14, marker="square", handles="guess", layer="yours")

    cost = line_map("Lines, shaded by cost")
    cost.dots("your_place", "other", size=13, marker="square", label="your line", layer="yours")

    plain = Plot(
        "plain", "The line that fits best", "Points, the least-squares line and its squared residuals."
    )
    plain.line("zero", "muted", width=1, alpha=0.6)
    plain.line("plain_repeats", "ols", width=1.2, alpha=0.3, layer="repeats")
    plain.area("plain_squares", "residual", alpha=0.16, layer="squares", tells="ols")
    plain.line("plain_residuals", "residual", width=2, tells="ols")
    plain.line("plain", "ols", width=3.5, dash="dashed", label="least squares", at=0.97)
    plain.dots("points", "data", size="size", handles="points")

    bars = Plot(
        "bars",
        "What each line costs",
        "Stacked bars of residual sum of squares and penalty, for each of the two lines.",
    )
    bars.area("misfits", "residual", alpha=0.85, tells="ridge")
    bars.area("penalties", "penalty", alpha=0.85, tells="ridge")
    bars.note("total", "ridge", "{total}", side=(0, -1))
    bars.note("plain_total", "ols", "{plain_total}", side=(0, -1))
    return [fit, cost, plain, bars]
