from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.valley.digits import POWERS, correct_digits


def _contours() -> list[Plot]:
    misfit = Plot(
        "misfit",
        "Misfit: a long valley",
        "Contours of the misfit, with least-squares answers scattered along the valley.",
    )
    misfit.line("misfit", "residual", width=1.3, alpha=0.6)
    misfit.line("touching", "residual", width=3, layer="touch")
    misfit.line("circle", "penalty", width=3, dash="dashed", layer="touch")
    misfit.line("floor", "ols", dash="dashed", label="all fit equally well", at=0.3)
    misfit.dots("plain_cloud", "ols", size=6, alpha=0.55, layer="cloud")
    misfit.line("path", "ridge", width=2, dash="dotted", layer="touch")
    misfit.dots("ridge", "ridge", size=14, label="ridge", layer="touch")
    misfit.dots(
        "plain", "ols", size=15, hollow=True, label="least squares", away="least squares ({ols_x1}, {ols_x2})"
    )
    misfit.dots("truth", "truth", size=15, marker="star", label="truth")

    penalty = Plot("penalty", "Penalty: a round bowl", "Circular contours of the penalty about the origin.")
    penalty.line("penalty", "penalty", width=1.3, alpha=0.7)
    penalty.dots("origin", "penalty", label="(0, 0)")

    total = Plot(
        "sum",
        "Sum: {verdict}",
        "Contours of misfit plus penalty, with the ridge answers gathered near the truth.",
    )
    total.line("sum", "ridge", width=1.3, alpha=0.55)
    total.line("path", "muted", width=2, dash="dotted")
    total.line("spring1", "penalty", width=2.5, label="springs", at=0, layer="springs")
    total.line("spring2", "penalty", width=2.5, layer="springs")
    total.dots("cloud", "ridge", size=6, alpha=0.45, layer="cloud")
    total.dots(
        "ridge",
        "ridge",
        size=14,
        label="ridge, λ = {lam}",
        away="ridge ({x1}, {x2})",
        side=(-0.7, 0.7),
        pin="pinned, λ = {lam}",
    )
    total.dots(
        "plain", "ols", size=15, hollow=True, label="least squares", away="least squares ({ols_x1}, {ols_x2})"
    )
    total.dots("truth", "truth", size=15, marker="star", label="truth")
    return [misfit, penalty, total]


def _surface(name: str, title: str, role: str, lowest: str) -> Plot:
    plot = Plot(f"{name}3", title, f"The {name} as a surface over x₁ and x₂.", axes=False, scrub="turn")
    plot.tiles(f"{name}3", role)
    plot.dots(f"{name}3_low", "data", size=11, label=lowest, side=(0, 1))
    return plot


def plots() -> list[Plot]:
    floor = Plot(
        "floor",
        "A slice along the valley's floor",
        "The misfit, the penalty and their sum along the weak direction.",
    )
    floor.line("floor_sum", "ridge", width=4, label="sum", at=0.9)
    floor.line("floor_misfit", "residual", label="misfit", at=0.05)
    floor.line("floor_penalty", "penalty", dash="dashed", label="penalty", at=0.1)
    floor.dots("floor_best", "ridge", size=13, away="ridge ({x1}, {x2})")

    # Rounding error differs between machines, so these curves are measured once, with the figure.
    stacked, normal = zip(*(correct_digits(10**power) for power in POWERS), strict=True)
    kept = Plot(
        "digits",
        "Digits kept, at λ = gap²/100",
        "The stacked system keeps many more digits than the normal equations.",
    )
    kept.line("stacked", "ridge", width=4, label="stacked system", at=0.25, fixed={"x": POWERS, "y": stacked})
    kept.line(
        "normal", "other", dash="dashed", label="normal equations", at=0.3, fixed={"x": POWERS, "y": normal}
    )
    kept.line("gap", "muted", width=1.5, label="this A", at=0.08)
    return [
        *_contours(),
        _surface("misfit", "Misfit", "residual", "least squares"),
        _surface("penalty", "+ penalty", "penalty", "(0, 0)"),
        _surface("sum", "= sum", "ridge", "ridge, λ = {lam}"),
        floor,
        kept,
    ]
