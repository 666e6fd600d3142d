from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.shared.figures import ridge_line


def plots() -> list[Plot]:
    fit = ridge_line("y = {intercept} {sign} {size} x", squares=True)
    fit.dots("intercept", "ridge", size=14, marker="diamond", label="intercept", away="intercept {intercept}")
    fit.line("yours", "other", dash="dashdot", label="your line: cost {your_total}", at=0.3, layer="yours")
    fit.dots("guess", "other", size=14, marker="square", handles="guess", layer="yours")

    cost = Plot(
        "cost",
        "Total cost",
        "Stacked bars of misfit and penalty, for the ridge line and for least squares.",
    )
    cost.area("misfits", "residual", alpha=0.85)
    cost.area("penalties", "penalty", alpha=0.85)
    cost.note("total", "ridge", "{total}", side=(0, -1))
    cost.note("plain_total", "ols", "{plain_total}", side=(0, -1))
    return [fit, cost]
