from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import xy

FITS = {
    "ols": ("Least squares", "ols", "dashed", "least squares", "vertical residuals"),
    "reverse": ("Reverse regression", "other", "dashdot", "reverse", "horizontal residuals"),
    "tls": ("Total least squares (TLS)", "tls", "solid", "TLS", "{way}"),
}


def _close_up() -> Plot:
    about = "One point with the outline of its noise, and its residual to the TLS line."
    plot = Plot("near", "One point, up close", about, axes=False, role="tls")
    plot.area("near_noise", "data", alpha=0.1)
    plot.line("near_noise", "muted", width=2, label="assumed noise", quiet=True, at=0.4, side=(-1, 0))
    plot.area("near_corner", "residual", alpha=0.55, tells="tls")
    plot.line("near_line", "tls", width=4)
    plot.arrows("near_miss", "residual", width=4, tells="tls", label="residual")
    plot.note("near_key", "muted", "{squeezed}", corner="bottom right")
    plot.dots("near_point", "data", size=13, fixed=xy(0, 0))
    return plot


def plots() -> list[Plot]:
    cost = Plot(
        "cost",
        "The cost of every line through the centre",
        "Each method's cost against the angle of the line, with its minimum.",
    )
    fits = []
    for name, (title, role, dash, label, way) in FITS.items():
        about = f"The points with the {label} line and its residuals."
        plot = Plot(name, title, about, role=role, grid="", stretch="stretch")
        plot.area(f"{name}_gap", role, alpha=0.16)
        plot.line("pushes", "truth", width=1.5, alpha=0.6, layer="pushes")
        plot.line("truth", "truth", width=2.5, dash="dotted", label="true line", at=0.07, side=(0.7, 0.7))
        plot.line(f"{name}_misses", "residual", width=2.2, layer="!pushes", tells=role)
        plot.note(f"{name}_way", "residual", way, corner="top left", layer="!pushes")
        plot.note("pushes_name", "truth", "noise", corner="top left", layer="pushes")
        if name == "tls":
            plot.area("corners", "residual", alpha=0.15, layer="!pushes", tells=role)
            plot.line("corners", "residual", width=1.6, layer="!pushes", tells=role)
        plot.line(
            name,
            role,
            width=4,
            dash=dash,
            label=label,
            at=0.96,
            side=(0, 1) if name == "ols" else None,
            pin="pinned",
        )
        if name == "tls":
            plot.arrows("normal", role, width=4, label="𝑣", side=(1, 0))
        plot.dots("points", "data", size=7, handles="points")
        fits.append(plot)
        strong = name == "tls"
        at = {"ols": 0.1, "reverse": 0.7, "tls": 0.3}[name]
        cost.line(f"{name}_curve", role, width=4 if strong else 2, dash=dash, label=label, at=at)
        cost.dots(f"{name}_best", role, size=14 if strong else 9)
    return [*fits, _close_up(), cost]
