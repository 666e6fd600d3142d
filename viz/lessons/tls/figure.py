from lsqlab.viz.lessons.kit.plot import Plot

FITS = {
    "ols": ("y on x: cost {ols_cost}", "ols", "dashed", "least squares", "vertical"),
    "reverse": ("x on y: cost {reverse_cost}", "other", "dashdot", "x on y", "horizontal"),
    "tls": ("TLS: cost {tls_cost}", "tls", "solid", "TLS", "slanted"),
}


def plots() -> list[Plot]:
    cost = Plot(
        "cost",
        "Every line through the centre",
        "Each method's cost against the angle of the line, with its minimum.",
    )
    fits = []
    for name, (title, role, dash, label, way) in FITS.items():
        plot = Plot(name, title, f"The points with the {label} line and its {way} residuals.")
        plot.line(f"{name}_misses", "residual", width=2)
        plot.line(name, role, width=4, dash=dash, label=label, at=0.95, pin="pinned")
        plot.line("truth", "truth", width=2.5, dash="dotted", label="truth", at=0.05)
        plot.dots("points", "data", size=7, handles="points")
        fits.append(plot)
        cost.line(
            f"{name}_curve", role, dash=dash, label=label, at={"ols": 0.1, "reverse": 0.7, "tls": 0.3}[name]
        )
        cost.dots(f"{name}_best", role, size=12)
    return [*fits, cost]
