from lsqlab.viz.lessons.kit.plot import Plot


def _over_shift(name: str, title: str, about: str) -> Plot:
    plot = Plot(name, title, about, scrub="shift")
    plot.line("pole", "residual", width=2, dash="dashed", label="pole", at=0.1)
    plot.line("here", "penalty", width=1.5, dash="dotted")
    return plot


def plots() -> list[Plot]:
    fit = Plot(
        "fit",
        "Ridge at λ = {shift} σ²",
        "The points, with the ridge line between the least-squares and TLS lines.",
    )
    fit.line("tls", "tls", width=9, alpha=0.4, label="TLS", at=0.95)
    fit.line("ols", "ols", width=2, dash="dashed", label="least squares", at=0.95)
    fit.line("ridge", "ridge", width=3.5, label="ridge", at=0.05, pin="pinned")
    fit.line("truth", "truth", width=2.5, dash="dotted", label="truth", at=0.2, layer="truth")
    fit.dots("points", "data", size=7, handles="points")

    slopes = _over_shift(
        "slopes",
        "The slope against λ",
        "The slope rises as λ falls, passes the TLS slope at −1, and blows up at the pole.",
    )
    slopes.line("true_slope", "truth", width=2.5, dash="dotted", label="truth", at=0.9)
    slopes.dots("redrawn", "ridge", size=5, alpha=0.35, layer="cloud")
    slopes.line("slopes", "ridge")
    slopes.dots("tls_place", "tls", size=17, hollow=True, label="TLS", side=(-0.7, 0.7))
    slopes.dots("ols_place", "ols", size=14, hollow=True, label="least squares", side=(0.7, -0.7))
    slopes.dots("slope", "data", size=10, away="slope {slope}")

    factor = _over_shift(
        "factor",
        "A filter that amplifies",
        "The filter factor is below 1 for positive λ and above 1 for negative λ.",
    )
    factor.line("one", "ols", width=2, dash="dashed", label="least squares", at=0.9)
    factor.line("factors", "ridge")
    factor.dots("phi", "data", size=12, label="φ = {phi}")
    return [fit, slopes, factor]
