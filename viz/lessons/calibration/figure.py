from lsqlab.viz.drawing import Plot

from .model import NAMED


def _inputs() -> Plot:
    plot = Plot(
        "inputs",
        "Twins: two inputs that move together",
        "Two inputs over the readings. Twins rise and fall together.",
        grid="",
    )
    plot.line("input0", "ridge", width=9, alpha=0.3)
    plot.note("input_key", "ridge", "pale: {path_name0}", corner="bottom left")
    plot.line("input1", "ridge", width=2.5, dash="dashed", label="{path_name1}", at=0.7)
    return plot


def _bars() -> Plot:
    plot = Plot(
        "bars",
        "The coefficients that predict “{target}”",
        "The coefficients at the present λ as bars, beside those of least squares.",
        grid="x",
    )
    plot.area("band", "penalty", alpha=0.1, layer="band")
    plot.note("band_name", "penalty", "prior: the sizes we believe in", side=(0, 0), layer="band")
    plot.note("narrow_band", "penalty", "prior: now too strict for the truth", side=(0, 0), layer="band")
    plot.note("no_band", "penalty", "no prior: we believe any size", side=(0, 0), layer="band")
    plot.area("plain", "ols", alpha=0.1)
    plot.area("bars", "ridge", alpha=0.4)
    plot.area("twin_bars", "ridge", alpha=0.95, subject=True)
    plot.note("plain_key", "ols", "grey: at λ = 0", side=(-1, 0), quiet=True)
    plot.dots("truth", "truth", size=20, marker="star", label="truth", side=(0.7, 0.7))
    for j in range(NAMED):
        plot.note(f"row{j}", "data", f"{{name{j}}}: {{bar{j}}}", side=(1, 0), away="")
    return plot


def _paths() -> Plot:
    plot = Plot(
        "paths",
        "The coefficients as λ grows",
        "Coefficients against λ. Twins start large and opposite, then meet.",
        scrub="lam",
    )
    plot.area("funnel", "penalty", alpha=0.1, layer="band")
    for name, words in (
        ("loose", "twins: huge\nand opposite"),
        ("firm", "the prior (shaded) narrows,\nand pulls the twins in"),
    ):
        plot.note(name, "penalty", words, side=(1, 0), layer="band sensor", away="")
    plot.line("others", "muted", width=1, alpha=0.4)
    for rank in range(2, NAMED):
        at = 0.3 if rank % 2 else 0.5
        plot.line(f"path{rank}", "muted", width=1.3, label=f"{{path_name{rank}}}", at=at, quiet=True)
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
        "The typical miss in “{target}”",
        "The miss on the readings fitted only grows with λ. That on readings left out has a minimum.",
        scrub="lam",
    )
    plot.line("miss_guide", "penalty", width=1.5, dash="dotted")
    plot.line("fitted_miss", "residual", width=2, dash="dashed", label="readings fitted", at=0.15)
    plot.line("left_out_miss", "structured", width=3.5, label="readings left out", at=0.2)
    plot.dots("miss_here", "structured", size=11, away="{held_out}")
    plot.dots("least_miss", "truth", size=22, marker="star", label="best λ", side=(0, -1))
    return plot


def _belief() -> list[Plot]:
    belief = Plot(
        "belief",
        "What we believe about the twins",
        "A round prior, a long thin strip that fits the readings, and the posterior where they overlap.",
        grid="",
    )
    belief.area("prior", "penalty", alpha=0.12)
    belief.line("prior", "penalty", width=2, dash="dashed", label="prior", at=0.62)
    belief.line("likelihood", "residual", width=1.5, label="fits all the readings", at=0.2)
    belief.area("posterior", "ridge", alpha=0.35)
    belief.line("posterior", "ridge", width=2.5, label="posterior", at=0.5)
    belief.dots("answer", "ridge", size=20, hollow=True, label="ridge's answer", side=(0.7, -0.7))
    belief.dots("estimate", "data", size=9, tells="ridge", label="likeliest so far", side=(-0.7, 0.7))

    widths = Plot(
        "widths",
        "Believable values after {rows} readings",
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
