from lsqlab.viz.drawing import Plot

from .geometry import FAR
from .model import LEADERS

LASSO = "first"
ROLES = {"ridge": "ridge", "lasso": LASSO, "pcr": "second"}
CROSS = {"x": [-FAR, FAR, float("nan"), 0, 0], "y": [0, 0, float("nan"), -FAR, FAR]}


def _touching(method: str, shape: str, title: str, about: str) -> Plot:
    role = ROLES[method]
    plot = Plot(shape, title, about, grid="", role=role)
    if method == "lasso":
        plot.area("zero_zone", "ols", alpha=0.16, layer="zone")
    plot.line("axes", "muted", width=1.2, alpha=0.7, fixed=CROSS)
    plot.area(f"{method}_rings", "residual", alpha=0.09, tells=role)
    named = "equally good fits" * (method == "ridge")
    plot.line(f"{method}_contour", "residual", width=1.5, tells=role, label=named, at=0.1, quiet=True)
    plot.area(shape, role, alpha=0.2)
    plot.line(shape, role, width=3)
    plot.dots(f"{method}_repeats", role, size=8, alpha=0.55)
    plot.dots("ols", "ols", size=13, handles="ols", label="least squares", side=(0, -1))
    plot.dots(f"{method}_answer", "paper", size=22, tells=role)
    plot.dots(f"{method}_answer", role, size=14, layer="collinear")
    label = f"({{{method}_x1}}, {{{method}_x2}})"
    plot.dots(
        f"{method}_answer",
        role,
        size=16,
        label=label,
        side=(0, 1) if method == "ridge" else (-1, 0.4),
        pin="pinned",
        layer="!collinear",
    )
    return plot


def _shrink() -> Plot:
    plot = Plot(
        "shrink",
        "Each method's coefficient",
        "Ridge scales a coefficient down. The lasso subtracts a fixed amount, and stops at zero.",
        grid="",
    )
    plot.line("axes", "muted", width=1.2, alpha=0.7, fixed=CROSS)
    diagonal = {"x": [-FAR, FAR], "y": [-FAR, FAR]}
    plot.line(
        "unchanged", "ols", width=1.5, dash="dashed", fixed=diagonal, label="least squares", side=(-1, -1)
    )
    for method, at in (("ridge", 0.25), ("lasso", 0.08)):
        plot.line(f"{method}_rule", ROLES[method], width=4, label=method, at=at)
        plot.dots(f"{method}_values", ROLES[method], size=12)
    return plot


def _paths(method: str, title: str, about: str) -> Plot:
    role = ROLES[method]
    plot = Plot(f"{method}_paths", title, about, scrub="rank" if method == "pcr" else "lam", role=role)
    plot.line(f"{method}_paths_guide", "muted", width=1.5, dash="dotted")
    plot.line(f"{method}_others", role, width=1.5, alpha=0.5)
    names, at = [f"{{name{k}}}" for k in range(LEADERS)], 0.85 if method == "pcr" else 0.12
    plot.line(f"{method}_leaders", role, width=3, label=names, at=at, quiet=True)
    if method == "lasso":
        plot.dots("landings", role, size=8, marker="diamond", hollow=True)
    plot.dots(f"{method}_crossings", role, size=8)
    return plot


def _cross_validation(method: str) -> Plot:
    role, about = ROLES[method], "The 5-fold cross-validation error, with its lowest point marked."
    plot = Plot(f"{method}_cv", "Cross-validation error", about, scrub="rank" if method == "pcr" else "lam")
    plot.line(f"{method}_cv_guide", "muted", width=1.5, dash="dotted")
    plot.line(f"{method}_errors", role, width=3.5)
    plot.dots(f"{method}_best", "truth", size=20, marker="star", label=f"{{{method}_least}}", side=(0, 1))
    plot.dots(f"{method}_error_here", role, size=11, away="")
    return plot


def _bars() -> Plot:
    plot = Plot(
        "bars",
        "Standardised coefficients",
        "A bar for ridge and a bar for the lasso, for each column. Several of the lasso's are exactly zero.",
        grid="x",
    )
    plot.area("ridge_bars", "ridge", alpha=0.8)
    plot.area("lasso_bars", LASSO, alpha=0.9)
    for method in ("ridge", "lasso"):
        plot.note(f"{method}_name", ROLES[method], method, side=(-1, 0), away="")
    plot.note("zeros", LASSO, "{#}", decimals=0, side=(0, 0))
    return plot


def plots() -> list[Plot]:
    return [
        _touching("ridge", "circle", "Ridge: equal norm", "An ellipse touches a circle, away from the axes."),
        _touching(
            "lasso", "diamond", "Lasso: equal L1 norm", "An ellipse touches a diamond, often at a corner."
        ),
        _shrink(),
        _paths(
            "ridge",
            "Ridge keeps {ridge_nonzero} of {count}",
            "Ridge's coefficients shrink as λ grows, and never reach zero.",
        ),
        _paths(
            "lasso",
            "Lasso keeps {lasso_nonzero} of {count}",
            "The lasso's coefficients reach zero one by one as λ grows.",
        ),
        _paths(
            "pcr",
            "PCR keeps {pcr_nonzero} of {count}",
            "The coefficients of principal components regression change in jumps.",
        ),
        *map(_cross_validation, ROLES),
        _bars(),
    ]
