from lsqlab.viz.lessons.kit.plot import Plot

METHODS = {
    "descent": ("other", "dashdot", "gradient descent", 2),
    "newton": ("ols", "dashed", "Gauss–Newton", 2),
    "marquardt": ("ridge", "solid", "Levenberg–Marquardt", 3.5),
}
SHORT_NAMES = {"descent": "descent", "newton": "G–N", "marquardt": "L–M"}


def _valley(name: str, title: str, about: str) -> Plot:
    plot = Plot(name, title, about)
    plot.line("contours", "residual", width=1.2, alpha=0.5)
    return plot


def plots() -> list[Plot]:
    fit = Plot("fit", "y = a (1 − exp(−b t))", "The data, the curve at the start, and the curve reached.")
    fit.line("start_curve", "muted", width=2, dash="dotted", label="start", at=0.8)
    fit.line("curve", "ridge", width=4, label="cost {cost}", at=0.6, pin="pinned")
    fit.dots("points", "data", size=9)

    step = _valley(
        "step",
        "One step, as λ swings it",
        "Cost contours, with one step and the curve of all possible steps.",
    )
    step.line("trust", "penalty", width=2, dash="dashed", label="trust region", at=0.2)
    step.line("arc", "ridge", width=1.5, dash="dotted")
    step.line("downhill", "other", width=2, dash="dashdot", label="λ → ∞: downhill", at=1)
    step.line("step", "ridge", width=4)
    step.dots("newton", "ols", size=13, hollow=True, label="λ = 0: Gauss–Newton")
    step.dots("reached", "ridge", size=13, label="{verdict}", pin="pinned")

    race = _valley("race", "Three ways down", "Cost contours, with the paths of the three methods.")
    progress = Plot(
        "progress",
        "How fast the cost falls",
        "Each method's cost against the number of steps.",
        scrub="tries",
    )
    race.line("rejected", "ridge", width=1.2, dash="dotted")
    race.dots("rejected_ends", "ridge", size=12, marker="x", hollow=True, label="rejected")
    progress.line("now", "muted", width=1.5)
    for name, (role, dash, label, width) in METHODS.items():
        race.line(f"{name}_path", role, width=width, dash=dash, label=label, at=0.4)
        race.dots(f"{name}_path", role, size=2.3 * width)
        progress.line(f"{name}_costs", role, width=width, dash=dash, label=SHORT_NAMES[name], at=0.6)
    for plot in (step, race):
        plot.dots("minimum", "truth", size=15, marker="star", label="best fit")
        plot.dots("start", "data", size=13, marker="square", label="start", handles="start")
    return [fit, step, race, progress]
