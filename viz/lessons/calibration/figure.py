from lsqlab.viz.lessons.calibration.model import NAMED
from lsqlab.viz.lessons.kit.plot import Plot

DASHES = ("solid", "dashed", "dashdot", "dotted")


def plots() -> list[Plot]:
    paths = Plot(
        "paths",
        "Each coefficient as λ grows",
        "Coefficients against λ. Twins start large and opposite, then meet.",
        scrub="lam",
    )
    bars = Plot(
        "bars", "At λ = {lam}", "The coefficients at the present λ as bars, beside those of least squares."
    )
    widths = Plot(
        "widths",
        "After {rows} readings",
        "The prior's and the posterior's range for each parameter.",
    )
    paths.line("others", "ridge", width=1.2, alpha=0.6)
    for j in range(NAMED):
        paths.line(
            f"path{j}", "ridge", width=3.5 if j < 2 else 2, dash=DASHES[j % 4], label=f"{{name{j}}}", at=0.08
        )
        bars.note(f"row{j}", "data", f"{{name{j}}}: {{x{j}}}", side=(1, 0))
    paths.line("here", "penalty", width=2, dash="dotted", label="λ = {lam}", at=0.95)
    paths.dots("crossings", "ridge", size=10, pin="pinned")
    bars.area("bars", "ridge", alpha=0.8)
    bars.dots("plain", "ols", size=12, hollow=True, label="λ = 0", away="λ = 0: {ols0}", side=(0, 1))
    bars.dots("truth", "truth", size=14, marker="star", label="truth", side=(0, 1))

    belief = Plot(
        "belief",
        "Prior × likelihood = posterior",
        "A round prior, a long thin likelihood, and the posterior where they overlap.",
    )
    belief.area("prior", "penalty", alpha=0.1)
    belief.area("posterior", "ridge", alpha=0.25)
    belief.line("prior", "penalty", width=2, dash="dashed", label="prior", at=0.62)
    belief.line("likelihood", "residual", width=1.5, label="likelihood, all readings", at=0.1)
    belief.line("posterior", "ridge", width=2.5)
    belief.line("track", "data", width=1.5)
    belief.dots("answer", "ridge", size=18, hollow=True, label="ridge", side=(0.7, -0.7))
    belief.dots("estimate", "data", size=9, label="Kalman", side=(-0.7, 0.7))
    belief.dots("twins_truth", "truth", size=14, marker="star", label="truth")

    widths.area("prior_widths", "penalty", alpha=0.2)
    widths.line("widths", "ridge", width=5)
    widths.dots("means", "data", size=9)
    for j in range(4):
        widths.note(f"row{j}", "data", f"{{name{j}}}", side=(1, 0))
    return [paths, bars, belief, widths]
