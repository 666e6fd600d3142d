from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import boxes, xy

from .day import GAP, HOURS, ORDERS, TRUTH
from .rides import PLACES

ROLES = ("ridge", "second", "first")
LABELS = ("penalty on size", "penalty on slope", "penalty on curvature")
PRIORS = ("Prior: noise", "Prior: drift", "Prior: curves")


def _fit() -> Plot:
    plot = Plot(
        "fit",
        "Temperature, in °C",
        "In the gap, the identity drops to zero, the first difference goes straight across, "
        "and the second difference continues the curve.",
    )
    plot.area("gap", "muted", alpha=0.09, fixed=boxes(GAP[0] + 0.25, GAP[1] - 0.25, -100, 100))
    plot.note("gap_name", "muted", "no readings", side=(0, 0), quiet=True, fixed=xy(sum(GAP) / 2, 6))
    plot.line("truth", "truth", width=2, dash="dotted", label="truth", at=0.68, fixed=xy(HOURS, TRUTH))
    for order, role in enumerate(ROLES):
        other = f"others !order={order}"
        plot.line(f"answer{order}", role, width=2, alpha=0.75, label=LABELS[order], at=0.55, layer=other)
    for order, role in enumerate(ROLES):
        chosen = f"order={order}"
        plot.line("limit", role, width=1.5, dash="dashed", label="λ → ∞", at=0.08, layer=f"limit {chosen}")
        plot.line(f"answer{order}", role, width=5, label=LABELS[order], at=0.55, layer=chosen, pin="pinned")
    plot.dots("readings", "data", size=6)
    return plot


def _prior(order: int) -> Plot:
    about = (
        "Values that jump about near zero.",
        "Curves that wander in small steps.",
        "Curves that bend slowly.",
    )
    plot = Plot(
        f"prior{order}", PRIORS[order], f"Draws from the prior. {about[order]}", axes=False, role=ROLES[order]
    )
    plot.area(f"chosen{order}", ROLES[order], alpha=0.08, fixed=boxes(-1, 25, -2, 2), layer=f"order={order}")
    plot.line(f"draws{order}", ROLES[order], width=1.2, alpha=0.35)
    plot.line(f"draw{order}", ROLES[order], width=2.5)
    return plot


def _matrix() -> Plot:
    plot = Plot(
        "matrix",
        "𝐿 for six unknowns",
        "Each row of the penalty matrix looks at a few neighbours.",
        axes=False,
    )
    for order, role in enumerate(ROLES):
        plot.tiles("tiles", role, negative="muted", layer=f"order={order}")
    plot.note("entries", "data", "{#}", decimals=0, side=(0, 0))
    return plot


def _coefficients(name: str, title: str, about: str, role: str) -> Plot:
    plot = Plot(name, title, about, axes=False, role=role)
    plot.note("inputs", "data", ["distance (km)", "climb ({unit})"], side=(0, 0), fixed=xy(PLACES, -0.1))
    plot.area(f"{name}_whole", "muted", alpha=0.12, fixed=boxes(PLACES - 0.3, PLACES + 0.3, 0, 1))
    plot.area(f"{name}_bars", role, alpha=0.9)
    plot.note(f"{name}_tops", role, "{#}% kept", decimals=0, side=(0, -1))
    return plot


def plots() -> list[Plot]:
    return [
        _fit(),
        *map(_prior, ORDERS),
        _matrix(),
        _coefficients(
            "plain",
            "Coefficients with 𝐿 = 𝐼",
            "How much of each coefficient is kept depends on its unit.",
            "ridge",
        ),
        _coefficients(
            "scaled",
            "Coefficients with a diagonal 𝐿",
            "Both coefficients shrink equally, in any unit.",
            "third",
        ),
    ]
