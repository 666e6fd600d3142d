from typing import Any

import numpy as np

from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import xy
from lsqlab.viz.lessons.shared.deblur import PLACES, TRUTH, VT

from .methods import METHODS, NUMBERS
from .model import ROWS, bars

ROLES = {"ridge": "ridge", "tsvd": "other", "landweber": "residual", "cgls": "structured", "ttls": "tls"}
SETTINGS = {
    "ridge": "Ridge, λ = {ridge_setting}",
    "tsvd": "Truncated SVD, rank {tsvd_setting}",
    "landweber": "Landweber, stopped at step {landweber_setting}",
    "cgls": "CGLS, stopped at step {cgls_setting}",
    "ttls": "Truncated TLS, rank {ttls_setting}",
}
SAMPLED = np.array([3, 9, 16, 23, 30])


def _bars() -> Plot:
    plot = Plot(
        "bars",
        "Filter factors: how much of each wave is kept",
        "Five rows of bars, one a method. Every row keeps the broad waves and drops the fine ones.",
        axes=False,
    )
    for method, role in ROLES.items():
        plot.area(f"{method}_track", "muted", alpha=0.1, fixed=bars(method, np.ones(len(NUMBERS))))
        plot.area(f"{method}_bars", role, alpha=0.6, layer=f"!method={method}")
        plot.area(f"{method}_bars", role, alpha=1, layer=f"method={method}")
        plot.note(f"{method}_name", role, SETTINGS[method], side=(1, 0), fixed=xy(0.2, ROWS[method] + 1.4))
    for number in SAMPLED:
        wave = VT[number - 1] * np.sign(VT[number - 1, 0])  # the same way up from any LAPACK
        shape = xy(number + 4.6 * (PLACES - 0.5), -0.65 + 0.3 * wave / abs(wave).max())
        plot.line(f"wave{number}", "muted", width=1.4, fixed=shape)
    plot.note("large", "muted", "broad waves, large σ", side=(1, 0), quiet=True, fixed=xy(0.2, -1.35))
    plot.note("small", "muted", "fine waves, small σ", side=(-1, 0), quiet=True, fixed=xy(32.8, -1.35))
    return plot


def _named(method: str) -> dict[str, Any]:
    """Each filter is labelled at a place of its own."""
    at = {"ridge": 0.33, "tsvd": 0.45, "landweber": 0.62, "cgls": 0.25, "ttls": 0.42}[method]
    return {"label": METHODS[method], "at": at, "away": ""}


def _truth(plot: Plot) -> None:
    plot.area("truth_fill", "truth", alpha=0.1, fixed=xy([PLACES[0], *PLACES, PLACES[-1]], [0, *TRUTH, 0]))
    plot.line("truth", "truth", width=2, dash="dotted", label="truth", at=0.2, fixed=xy(PLACES, TRUTH))


def _five_methods() -> list[Plot]:
    filters = Plot(
        "filters",
        "Filter factors φ",
        "Each method's filter factors fall from about 1 to 0, at about the same singular vector.",
    )
    signal = Plot(
        "signal", "The sharpened signal", "Each method's answer, beside the true signal with its three peaks."
    )
    error = Plot("error", "Error", "The error falls and then rises as more is kept.", scrub="kept")
    _truth(signal)
    signal.dots("readings", "data", size=4, alpha=0.6, layer="measured")
    for method, role in ROLES.items():
        other = f"others !method={method}"
        filters.line(f"{method}_filter", role, width=1.8, alpha=0.7, layer=other, **_named(method))
        signal.line(f"{method}_answer", role, width=1.3, alpha=0.55, away="", layer=other)
        named = METHODS[method] * (method == "ttls")  # the one curve that leaves the others
        error.line(
            f"{method}_errors",
            role,
            width=1.5,
            alpha=0.75,
            label=named,
            at=0.9,
            side=(-1, 0),
            quiet=True,
            layer=other,
        )
    for method, role in ROLES.items():
        chosen = f"method={method}"
        filters.line(f"{method}_filter", role, width=4.5, layer=chosen, **_named(method))
        signal.line(f"{method}_answer", role, width=4, away="", layer=chosen, pin="pinned")
        error.line(f"{method}_errors", role, width=4, away="", layer=chosen)
        error.dots("here", role, size=16, away="{error}", layer=chosen)
    return [filters, signal, error]


def _stopping() -> list[Plot]:
    progress = Plot(
        "progress",
        "Error after each step",
        "The residual only falls, but the error falls and then rises. CGLS does the same in fewer steps.",
        scrub="steps",
    )
    progress.line("residuals", "muted", width=2, dash="dashed", label="residual", at=0.8, away="")
    progress.line("faster", "structured", width=1.8, label="CGLS", at=0.8, away="", layer="cgls")
    progress.line("falls_and_rises", "residual", width=4.5, label="Landweber", at=0.8, away="")
    progress.dots("best", "truth", size=22, marker="star", label="best", side=(0, 1), tells="residual")
    progress.dots("now", "residual", size=16, label="step {steps}", side=(1, 0.5))

    stopped = Plot(
        "stopped", "The answer at step {steps}", "Landweber's answer, beside the truth.", role="residual"
    )
    _truth(stopped)
    stopped.line("stopped", "residual", width=4, away="", pin="pinned, step {steps}")

    pair = Plot("pair", "Filter factors φ", "Stopping early has almost the same filter as ridge.")
    pair.line("ridge_sweep", "ridge", width=3, dash="dashed", label="ridge, λ = {like_lam}", at=0.7)
    pair.line("descent_sweep", "residual", width=4, label="step {steps}", at=0.4)
    pair.dots("two_factors", "residual", size=13, label=["across", "along"], side=(0, -1), quiet=True)
    return [progress, stopped, pair]


def _valley() -> Plot:
    plot = Plot(
        "valley",
        "Two paths from zero to least squares",
        "Gradient descent drops into a long valley and creeps along it. The ridge path runs close beside it.",
        grid="",
    )
    plot.bands("cost", "ols", alpha=0.3)
    plot.line("ridge_path", "ridge", width=3, label="ridge path", at=0.22)
    plot.line("trail", "residual", width=1.5, alpha=0.5, dash="dotted")
    plot.line("walked", "residual", width=2)
    plot.dots("walked", "residual", size=7)
    plot.dots("start", "data", size=9, label="start", side=(1, 0.3))
    plot.dots("bottom", "data", size=18, hollow=True, label="least squares", side=(0, 1))
    plot.dots("penalised", "ridge", size=18, marker="diamond", label="ridge, λ = {like_lam}", side=(0.3, 1))
    plot.dots("descent", "residual", size=18, label="gradient descent, step {steps}", side=(0.3, -1))
    return plot


def plots() -> list[Plot]:
    return [_bars(), *_five_methods(), *_stopping(), _valley()]
