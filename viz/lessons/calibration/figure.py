from lsqlab.viz.drawing import Plot

from .model import NAMED


def _inputs() -> Plot:
    plot = Plot(
        "inputs",
        "Two collinear columns",
        "Two predictors over the readings. Collinear ones rise and fall together.",
        grid="",
    )
    plot.line("input0", "ridge", width=9, alpha=0.45, label="{path_name0}", at=0.2)
    plot.line("input1", "ridge", width=2.5, dash="dashed", label="{path_name1}", at=0.7)
    return plot


def _bars() -> Plot:
    plot = Plot(
        "bars",
        "Coefficients for “{target}”",
        "The coefficients at the present λ as bars, beside those of least squares.",
        grid="",
    )
    plot.area("band", "penalty", alpha=0.1, layer="band")
    plot.note("band_name", "penalty", "prior", side=(0, 0), layer="band")
    plot.area("plain", "ols", alpha=0.5)
    plot.area("bars", "ridge", alpha=0.4)
    plot.area("twin_bars", "ridge", alpha=1, subject=True)
    plot.note("plain_key", "ols", "least squares", side=(-0.7, 0.7), quiet=True)
    on_last = ["", "", "", "truth"]  # humidity has no bar for the label to cover
    plot.dots("truth", "truth", size=20, marker="star", label=on_last, side=(1, 0))
    for j in range(NAMED):
        plot.note(f"row{j}", "data", f"{{name{j}}}: {{bar{j}}}", side=(1, 0), away="")
    return plot


def _paths() -> Plot:
    plot = Plot(
        "paths",
        "Ridge trace: each coefficient against λ",
        "Coefficients against λ. Those of collinear columns start large and opposite, then meet.",
        grid="",
        scrub="lam",
    )
    plot.line("others", "muted", width=1.2, alpha=0.6)
    for rank, dash in enumerate(("solid", "dashed")):
        plot.line(
            f"path{rank}", "ridge", width=3.5, dash=dash, label=f"{{path_name{rank}}}", at=0.15, subject=True
        )
    plot.line("here", "penalty", width=1.5, dash="dotted")
    plot.dots("crossings", "ridge", size="size", pin="pinned")
    return plot


def _held() -> Plot:
    plot = Plot(
        "held",
        "Root mean square error",
        "The training error only grows with λ. The validation error has a minimum.",
        grid="",
        scrub="lam",
    )
    plot.line("miss_guide", "penalty", width=1.5, dash="dotted")
    plot.line("fitted_miss", "residual", width=1.5, dash="dashed", label="training", at=0.15)
    plot.line("left_out_miss", "structured", width=2.5, label="validation", at=0.2)
    plot.dots("miss_here", "structured", size=11, away="{held_out}")
    plot.dots("least_miss", "truth", size=22, marker="star", label="best λ", side=(0, -1))
    return plot


def _belief() -> list[Plot]:
    belief = Plot(
        "belief",
        "Prior, likelihood and posterior",
        "A round prior, a long thin likelihood, and the posterior where they overlap.",
        grid="",
    )
    belief.area("prior", "penalty", alpha=0.12)
    belief.line("prior", "penalty", width=2, dash="dashed", label="prior", at=0.62)
    belief.line("likelihood", "residual", width=1.2, label="likelihood", at=0.2)
    belief.area("posterior", "ridge", alpha=0.35)
    belief.line("posterior", "ridge", width=2.5, label="posterior", at=0.5)
    belief.dots("answer", "ridge", size=20, hollow=True, label="ridge estimate", side=(0.7, -0.7))
    belief.dots("estimate", "data", size=9, tells="ridge", label="MAP estimate", side=(-0.7, 0.7))

    widths = Plot(
        "widths",
        "Posterior after {rows} readings",
        "The prior's and the posterior's range for each coefficient.",
        grid="x",
    )
    widths.area("prior_widths", "penalty", alpha=0.16)
    widths.line("widths", "ridge", width=5)
    widths.dots("means", "data", size=9)
    for j in range(4):
        widths.note(f"row{j}", "data", f"{{name{j}}}", side=(1, 0))
    return [belief, widths]


def plots() -> list[Plot]:
    return [_inputs(), _bars(), _paths(), _held(), *_belief()]
