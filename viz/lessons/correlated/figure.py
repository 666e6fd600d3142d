from lsqlab.viz.lessons.kit.plot import Plot


def plots() -> list[Plot]:
    fit = Plot(
        "fit",
        "Each point's cheapest way there",
        "Points with error ellipses, and their corrections to the fitted line.",
    )
    fit.area("ellipses", "structured", alpha=0.14)
    fit.line("ellipses", "structured", width=1, alpha=0.6)
    fit.line("york", "structured", width=3.5, label="York", at=0.95, pin="pinned")
    fit.line("tls", "tls", width=2, dash="dashdot", label="plain TLS", at=0.05, layer="others")
    fit.line("ols", "ols", width=2, dash="dashed", label="least squares", at=0.9, layer="others")
    fit.line("corrections", "residual", width=3)
    fit.dots("points", "data", size=8, handles="points")

    cost = Plot(
        "cost",
        "The cost of every slope",
        "V against the slope, with its minimum and the slopes of the other methods.",
    )
    cost.line("costs", "structured", pin="pinned")
    cost.line("error_bar", "data", width=2)
    cost.dots("york_place", "structured", size=13, label="{slope} ± {slope_error}", side=(0, 1))
    cost.dots("tls_place", "tls", size=11, marker="diamond", label="plain TLS", layer="others")
    cost.dots("ols_place", "ols", size=11, hollow=True, label="least squares", layer="others")
    return [fit, cost]
