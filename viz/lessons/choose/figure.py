from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import xy
from lsqlab.viz.lessons.shared.figures import recovered_signal

from .model import OTHER_NOISES

PICKS = {
    "loo": ("leave-one-out", "muted", "inverted_triangle"),
    "gcv": ("GCV", "data", "triangle"),
    "lcurve": ("L-curve", "structured", "square"),
    "discrepancy": ("discrepancy", "other", "diamond"),
    "best": ("best", "truth", "star"),
}


def _over_lam(name: str, title: str, about: str, grid: str = "y") -> Plot:
    plot = Plot(name, title, about, scrub="lam", grid=grid)
    plot.line("here", "penalty", width=1.5, dash="dotted", away="")
    return plot


def _own_pick(plot: Plot, rule: str, side: tuple[float, float]) -> None:
    label, role, marker = PICKS[rule]
    plot.dots(f"{rule}_own", role, size=14, marker=marker, label=label, side=side)


def _error() -> Plot:
    plot = _over_lam(
        "error",
        "Relative error",
        "A U-shaped curve. A small λ gives variance, and a large one gives bias.",
        grid="",
    )
    plot.area("let_through", "residual", alpha=0.13)
    plot.area("lost", "penalty", alpha=0.13)
    plot.note("too_little", "residual", "variance", side=(1, 0), fixed=xy(1.2e-4, 0.017))
    plot.note("too_much", "penalty", "bias", side=(-1, 0), fixed=xy(14, 0.017))
    others = "others error"
    for name, noise in OTHER_NOISES.items():
        side = (-1, 1) if name == "less" else (1, -1)
        plot.line(
            name, "muted", width=1.3, label=f"noise {noise}", at=0.2, side=side, quiet=True, layer=others
        )
        plot.dots(f"{name}_best", "truth", size=15, marker="star", layer=others)
    plot.line("actual", "ridge", width=4.5, pin="pinned")
    plot.dots("here_on_error", "ridge", size=18, away="λ = {used}: error {error}")
    plot.dots("best_own", "truth", size=24, marker="star", label="best", side=(-0.5, 1))
    return plot


def _picks() -> Plot:
    plot = _over_lam("picks", "The λ that each rule picks", "Each rule's λ, beside the best one.")
    for rule, (label, role, marker) in PICKS.items():
        plot.dots(f"{rule}_pick", role, size=15, marker=marker, label=label, side=(1, 0))
    return plot


def _rules() -> list[Plot]:
    scores = _over_lam(
        "scores",
        "Cross-validation",
        "The leave-one-out and GCV scores against λ, each with a minimum.",
    )
    scores.line("gcv", "data", width=2.5)
    scores.line("loo", "muted", width=2.5, dash="dashed")
    _own_pick(scores, "gcv", (-0.7, -0.7))
    _own_pick(scores, "loo", (0.7, 0.7))

    corner = Plot("lcurve", "The L-curve", "The solution norm against the residual norm.")
    corner.line("lcurve", "structured", width=2.5)
    _own_pick(corner, "lcurve", (-0.7, 0.7))
    corner.dots("here_on_l", "penalty", size=17, hollow=True, label="λ = {used}", side=(0.7, -0.7))

    match = _over_lam(
        "discrepancy", "The discrepancy principle", "The residual norm against λ, with its target."
    )
    match.line("target", "residual", width=2, dash="dashed", label="stated noise, η√𝑚", at=0.15)
    match.line("discrepancy", "other", width=2.5)
    _own_pick(match, "discrepancy", (0.7, 0.7))
    return [scores, corner, match]


def plots() -> list[Plot]:
    return [_error(), _picks(), *_rules(), recovered_signal("used", repeats=True)]
