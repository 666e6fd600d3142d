from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.shared.figures import recovered_signal

PICKS = {
    "lcurve": ("L-curve", "structured", "square", (-0.7, 0.7)),
    "discrepancy": ("discrepancy", "other", "diamond", (0.7, -0.7)),
    "gcv": ("GCV", "data", "triangle", (-0.7, -0.7)),
    "loo": ("LOO", "muted", "inverted_triangle", (0.7, 0.7)),
    "best": ("best", "truth", "star", (0, 1)),
}


def _over_lam(name: str, title: str, about: str) -> Plot:
    plot = Plot(name, title, about, scrub="lam")
    plot.line("here", "penalty", width=2, dash="dotted", label="λ = {used}", at=0.95)
    return plot


def _pick(plot: Plot, rule: str, where: str) -> None:
    label, role, marker, side = PICKS[rule]
    plot.dots(f"{rule}_{where}", role, size=14, marker=marker, label=label, side=side)


def plots() -> list[Plot]:
    error = _over_lam(
        "error",
        "The error, and each rule's pick",
        "Variance falls and bias rises with λ, so the error has a minimum.",
    )
    error.line("variance", "residual", width=2, dash="dashed", label="variance", at=0.97)
    error.line("bias2", "penalty", width=2, dash="dashed", label="bias²", at=0.15)
    error.line("actual", "ridge", width=1.5, label="this draw", at=0.1)
    error.line("expected", "ridge", width=4, label="bias² + variance", at=0.95, pin="pinned")
    for rule in PICKS:
        _pick(error, rule, "pick")

    scores = _over_lam(
        "scores", "Cross-validation: the lowest", "The GCV and leave-one-out scores against λ."
    )
    scores.line("gcv", "data", width=2.5)
    scores.line("loo", "muted", width=2.5, dash="dashed")
    _pick(scores, "gcv", "own")
    _pick(scores, "loo", "own")

    corner = Plot(
        "lcurve", "L-curve: the sharpest corner", "The size of the answer against the size of the residual."
    )
    corner.line("lcurve", "structured", width=2.5)
    _pick(corner, "lcurve", "own")
    corner.dots("here_on_l", "penalty", size=17, hollow=True, label="λ = {used}", side=(0.7, -0.7))

    match = _over_lam(
        "discrepancy",
        "Discrepancy: match the noise",
        "The residual against λ, with the noise level.",
    )
    match.line("target", "residual", width=2, dash="dashed", label="stated noise", at=0.15)
    match.line("discrepancy", "other", width=2.5)
    _pick(match, "discrepancy", "own")
    return [error, scores, corner, match, recovered_signal("used")]
