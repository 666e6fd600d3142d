from lsqlab.viz.drawing import Plot


def plots() -> list[Plot]:
    fit = Plot(
        "fit",
        "The York fit, with each point's correction",
        "Points with error ellipses, and their moves onto the fitted line.",
        grid="",
    )
    fit.area("ellipses", "structured", alpha=0.14)
    fit.line("ellipses", "structured", width=1, alpha=0.6, layer="!moves")
    fit.line(
        "ellipses",
        "structured",
        width=1,
        alpha=0.6,
        label="error ellipse",
        quiet=True,
        at=0.95,
        layer="moves !stretch=0",
    )
    fit.line("ellipses", "structured", width=11, alpha=0.25, layer="stretch=0")
    fit.line("tls", "tls", width=1.5, dash="dashdot", label="plain TLS", at=0.05, layer="others")
    fit.line(
        "ols", "ols", width=1.5, dash="dashed", label="least squares", at=0.9, quiet=True, layer="others"
    )
    fit.line("york", "structured", width=3, label="York fit", at=0.95, pin="pinned")
    fit.arrows("corrections", "residual", width=3.5, tells="structured")
    fit.dots("feet", "residual", size=4, subject=True, tells="structured")
    fit.dots("chosen", "data", size=20, hollow=True, layer="moves")
    fit.dots("points", "data", size=9, handles="points")

    one = Plot(
        "one",
        "The ringed point, enlarged",
        "The cost of every move of one point. The cheapest ends where an ellipse touches the line.",
        axes=False,
    )
    one.bands("one_costs", "structured", alpha=0.6)
    one.line("one_line", "structured", width=3)
    one.line("one_touching", "residual", width=1.5, dash="dashed", tells="structured")
    one.arrows("one_move", "residual", width=4.5)
    one.dots("one_foot", "residual", size=7, label="correction", side=(-0.4, -1), subject=True)
    one.dots("one_point", "data", size=12, fixed={"x": [0], "y": [0]})

    cost = Plot(
        "cost",
        "The total cost of every slope",
        "The total cost against the slope, with its minimum and the slopes of the other methods.",
    )
    cost.line("costs", "structured", pin="pinned")
    cost.line("error_bar", "data", width=2, tells="structured")
    cost.dots("york_place", "structured", size=13, label="± {slope_error}", side=(0, 1), subject=True)
    cost.dots("tls_place", "tls", size=11, marker="diamond", label="plain TLS", layer="others")
    cost.dots("ols_place", "ols", size=11, hollow=True, label="least squares", layer="others")
    return [fit, one, cost]
