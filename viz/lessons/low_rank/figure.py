from lsqlab.viz.lessons.kit.plot import Plot

MATRICES = {"whole": "The matrix C", "kept": "The nearest of rank {rank}", "dropped": "What is dropped"}


def plots() -> list[Plot]:
    plane = Plot("plane", "On a line, the matrix has rank 1", "The points slide at right angles onto a line.")
    plane.line("tls", "tls", width=3, label="TLS", at=0.95)
    plane.line("line", "other", width=2.5, dash="dashdot", label="tilted", at=0.95, layer="!tilt=0")
    plane.line("trails", "residual", width=3)
    plane.dots("points", "data", size=11, hollow=True, handles="points")
    plane.dots("sliding", "data", size=10, pin="pinned")

    moved = Plot(
        "moved",
        "No line costs less than σ²",
        "The summed squared movement against the tilt of the line.",
        scrub="tilt",
    )
    moved.area("bar", "residual", alpha=0.85)
    moved.line("least", "tls", width=2.5, dash="dashed", label="dropped σ² = {sigma2}", at=0.1)
    moved.line("costs", "data", width=2.5, label="to reach the line", at=0.85)
    moved.note("bar_top", "residual", "moved {moved}", side=(1, 0))

    maps = [
        Plot(name, title, f"A heat map of the {name} matrix.", axes=False) for name, title in MATRICES.items()
    ]
    for plot in maps:
        plot.tiles(plot.name, "structured", negative="other")
    spectrum = Plot(
        "spectrum",
        "Each σ: kept, or dropped",
        "Bars for the singular values, with those dropped in orange.",
    )
    spectrum.area("kept_sigma", "tls", alpha=0.85)
    spectrum.area("dropped_sigma", "residual", alpha=0.45)
    return [plane, moved, *maps, spectrum]
