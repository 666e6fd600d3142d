from lsqlab.viz.drawing import Plot


def _over_shift(name: str, title: str, about: str) -> Plot:
    plot = Plot(name, title, about, scrub="shift", grid="")
    plot.area(f"{name}_backwards", "penalty", alpha=0.08)
    plot.line(f"{name}_pole", "muted", width=1.5, dash="dashed", label="pole", away="", quiet=True, at=0.35)
    return plot


def plots() -> list[Plot]:
    fit = Plot(
        "fit",
        "{effect}",
        "The points, with the ridge line swinging from the least-squares line towards the TLS line.",
        grid="",
        role="ridge",
    )
    fit.area("swept", "ridge", alpha=0.14)
    fit.line("ols", "ols", width=1.5, dash="dashed", label="least squares", at=0.95)
    fit.line("truth", "truth", width=2.5, dash="dotted", label="true line", at=0.2, layer="truth")
    fit.line("ridge", "ridge", width=6, label="ridge", at=0.05, pin="pinned")
    fit.line("tls", "tls", width=2.2, label="TLS", at=0.95)
    fit.line("tipped", "ridge", width=3, dash="dotted", label="ridge", at=0.9)
    fit.dots("points", "data", size=7, alpha=0.75, handles="points")

    slopes = _over_shift(
        "slopes",
        "The ridge slope against λ",
        "The slope rises as λ falls, meets the TLS slope at −1, and grows without limit at the pole.",
    )
    slopes.line("true_slope", "truth", width=2, dash="dotted", label="truth", at=0.25, layer="truth")
    slopes.dots("redrawn", "ridge", size=5, alpha=0.45, layer="cloud", away="")
    slopes.line("slopes", "ridge", width=3.5)
    slopes.dots(
        "tls_place", "tls", size=24, hollow=True, label="TLS: λ = −σ²", side=(0.5, -0.9), subject=True
    )
    slopes.dots(
        "ols_place", "ols", size=14, hollow=True, label="least squares", side=(-0.5, 0.9), subject=True
    )
    slopes.dots("slope", "ridge", size=16, away="slope {slope}")

    factor = _over_shift(
        "factor",
        "The filter factor against λ",
        "The filter factor is below 1 for positive λ and above 1 for negative λ.",
    )
    factor.line("one", "ols", width=2, dash="dashed", label="least squares", at=0.9)
    factor.line("factors", "ridge", width=3.5)
    factor.dots("phi", "ridge", size=16, label="× {phi_short}")
    return [fit, slopes, factor]
