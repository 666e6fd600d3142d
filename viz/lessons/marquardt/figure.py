from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import xy

METHODS = {
    "descent": ("other", "dashdot", "gradient descent", 2),
    "newton": ("ols", "dashed", "Gauss–Newton", 2),
    "marquardt": ("ridge", "solid", "Levenberg–Marquardt", 4),
}
CAUTIOUS = {
    "scaling=identity": "gradient descent",
    "scaling=diagonal": "huge λ",  # downhill only after the axes are rescaled
}


def _valley(name: str, title: str, about: str) -> Plot:
    plot = Plot(
        name,
        title,
        f"The cost of every pair of parameters, shaded most strongly at the best fit, with {about}.",
        grid="",
    )
    plot.bands("landscape", "residual", alpha=0.3)
    return plot


def _step() -> Plot:
    plot = _valley("step", "One Levenberg–Marquardt step", "one step and the curve of all possible steps")
    plot.line(
        "trust",
        "penalty",
        width=1.2,
        alpha=0.6,
        label="trust region",
        quiet=True,
        at=0.35,
        layer="ridge-path",
    )
    plot.line("leap", "ols", width=1.5, dash="dashed", label="Gauss–Newton", at=0.8)
    for layer, label in CAUTIOUS.items():
        plot.line("downhill", "other", width=1.5, dash="dashdot", label=label, at=1, layer=layer)
    plot.line("arc", "ridge", width=2, dash="dotted", layer="ridge-path")
    plot.dots("newton", "ols", size=12, hollow=True)
    plot.arrows("step", "ridge", width=7)
    plot.dots("reached", "ridge", size=9, label="step", side=(0.8, 0.6), away="too far", pin="pinned")
    return plot


def _inside() -> Plot:
    about = "The step, enlarged: it ends where a contour of the linear model's cost touches the trust region."
    plot = Plot("inside", "The same step, as ridge regression", about, axes=False, role="ridge")
    plot.field("forecast", "residual", low=-1, high=2, steps=6, alpha=0.3)
    plot.area("price", "penalty", alpha=0.12)
    plot.line("price", "penalty", width=2, fade=True)
    plot.note("price_name", "penalty", "penalty", fixed=xy(0, 0.5), side=(0, 0))
    plot.line("touching", "residual", width=2, away="", tells="ridge")
    plot.note("forecast_name", "residual", "linear model's cost", corner="bottom right")
    plot.arrows("answer", "ridge", width=7, label="step")
    plot.dots("origin", "data", size=13, fixed=xy(0, 0), label="start", side=(-1, 0.4))
    return plot


def plots() -> list[Plot]:
    fit = Plot("fit", "The fitted curve", "The data, the curve at the start, and the curve reached.", grid="")
    fit.line("start_curve", "muted", width=2, dash="dotted", label="start", at=0.8)
    fit.line("curve", "ridge", width=3, label="now", away="", at=0.6, pin="pinned")
    fit.dots("points", "data", size=7)

    step, race = _step(), _valley("race", "Three methods from one start", "the paths of the three methods")
    progress = Plot(
        "progress",
        "How fast the cost falls",
        "Each method's cost against the number of tries.",
        grid="",
        scrub="tries",
    )
    race.line("rejected", "ridge", width=1.2, dash="dotted", away="")
    race.dots(
        "rejected_ends", "ridge", size=12, marker="x", hollow=True, label="rejected", quiet=True, away=""
    )
    progress.line("now", "muted", width=1)
    for name, (role, dash, label, width) in METHODS.items():
        race.line(f"{name}_path", role, width=width, dash=dash, label=label, at=0.4)
        race.dots(f"{name}_path", role, size=2.3 * width)
        progress.line(f"{name}_costs", role, width=width, dash=dash)
    for plot in (step, race):
        plot.dots("minimum", "truth", size=18, marker="star", label="best fit")
        plot.dots("start", "data", size=13, label="start", side=(-0.7, -0.7), handles="start")
    return [fit, step, _inside(), race, progress]
