import numpy as np

from lsqlab.core import filter_factors
from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import Array, boxes, curves, images, short, xy
from lsqlab.viz.lessons.shared.deblur import SIGMA
from lsqlab.viz.lessons.shared.figures import recovered_signal

from . import picture, strip
from .model import ORDER, SAMPLED, SWEEP, waves

OTHER_LAMS = np.array([1e-6, 1e-4, 1e-2, 1])


def _strip(name: str, sigma: Array) -> Plot:
    plot = Plot(
        name,
        "Eight singular vectors, and their filter factors",
        "Eight waves, from fine to broad. The finer the wave, the less of it is kept.",
        axes=False,
    )
    middles = strip.LEFT + strip.WIDTH / 2
    plot.area("tracks", "muted", alpha=0.18, fixed=boxes(strip.LEFT, strip.LEFT + strip.WIDTH, *strip.BAR))
    plot.area("shares", "ridge", alpha=1, link="wave")
    kept = [f"{{kept{k}}}" for k in range(strip.COUNT)]
    plot.note("kept", "ridge", kept, side=(0, 0), fixed=xy(middles, 0.175))
    strengths = [f"σ = {short(value, 2)}" for value in sigma]
    plot.note("strengths", "muted", strengths, side=(0, 0), quiet=True, fixed=xy(middles, 0.05))
    return plot


def _signal_plots() -> list[Plot]:
    seen = Plot("seen", "What the camera saw", "Blurred, noisy readings of the three peaks.")
    seen.area("truth", "truth", alpha=0.1)
    seen.dots("measured", "data", size=4)

    exact = Plot("exact", "λ = 0, zoomed out", "The least-squares answer: a huge zigzag.", role="ols")
    exact.line("plain", "ols", width=1.5, subject=True)
    exact.line("truth", "truth", width=2)

    signal = recovered_signal()
    signal.line(
        "truncated", "other", dash="dashdot", width=2.5, label="truncated SVD", at=0.45, layer="truncated"
    )

    row = _strip("waves", SIGMA[SAMPLED])
    row.line("whole_waves", "muted", width=1, alpha=0.3, fixed=waves(np.ones(strip.COUNT)))
    row.line("waves", "ridge", width=2.2, fade=True, link="wave")
    row.line("cut", "other", width=2.5, dash="dashdot", layer="truncated")
    return [seen, exact, signal, row]


def _picture_plots() -> list[Plot]:
    plots = [
        Plot("photo", "The photo", "A blurred photo.", axes=False),
        Plot("static", "Least squares, λ = 0", "Only magnified noise.", axes=False, role="ols"),
        Plot("sharp", "Ridge, λ = {lam}", "The picture as ridge recovers it.", axes=False, role="ridge"),
    ]
    for plot, role in zip(plots, ("data", "ols", "ridge"), strict=True):
        plot.image(plot.name, role)
    row = _strip("ripples", picture.SAMPLED_SIGMA)
    tiles = images(picture.RIPPLES, strip.LEFT, strip.BOTTOM, strip.WIDTH, strip.TOP - strip.BOTTOM)
    row.image("whole_ripples", "muted", low=-1, high=1, fixed=tiles | {"opacity": [0.1]})
    row.image("ripples", "ridge", low=-1, high=1, fixed=tiles)
    return [*plots, row, _blurring()]


def _blurring() -> Plot:
    plot = Plot(
        "blurring",
        "What the blur does to a wave",
        "Four waves, broad to fine, before and after the blur. The finer the wave, the fainter it comes out.",
        axes=False,
    )
    before, sigma, left = picture.RIPPLES[:4], picture.SAMPLED_SIGMA[:4], strip.LEFT[::-1][:4]
    for name, tiles, bottom in (("before", before, 1.3), ("after", sigma[:, None, None] * before, 0.05)):
        plot.image(name, low=-1, high=1, fixed=images(tiles.round(2), left, bottom, strip.WIDTH, strip.WIDTH))
        plot.note(f"{name}_name", "muted", name, side=(1, 0), fixed=xy(0.03, bottom + 1))
    strengths = [f"σ = {short(value, 2)}" for value in sigma]
    plot.note("factors", "data", strengths, side=(0, 0), fixed=xy(left + strip.WIDTH / 2, -0.13))
    return plot


def _curve_plots() -> list[Plot]:
    shares = Plot(
        "filter",
        "Filter factors",
        "The filter factor rises from 0 to 1 as σ passes √λ. Dots mark this problem's singular values.",
        scrub="probe",
    )
    shares.area("under_filter", "ridge", alpha=0.1)
    others = curves(SWEEP, filter_factors(SWEEP, OTHER_LAMS[:, None]))
    shares.line("other_filters", "muted", width=1.2, alpha=0.4, layer="!filters", fixed=others)
    names = [f"λ = {short(lam)}" for lam in OTHER_LAMS]
    feet = xy(np.sqrt(OTHER_LAMS) / 2, 0.2)
    shares.note("other_lams", "muted", names, side=(-1, 0), quiet=True, layer="!filters", fixed=feet)
    shares.line("knee", "penalty", width=1.5, dash="dotted", label="√λ = {knee}", at=0.85, tells="ridge")
    shares.line("step", "other", width=2, dash="dashdot", label="truncated SVD", at=0.6, layer="truncated")
    shares.line("filter", "ridge", width=4, pin="pinned")
    shares.dots("all_factors", "ridge", size=7, layer="!filters")
    shares.dots("sampled_factors", "paper", size=18, layer="!filters", tells="ridge")
    shares.dots("sampled_factors", "ridge", size=14, layer="!filters", link="wave")
    shares.dots("filter_probe", "structured", size=14, label="{phi}", layer="filters")

    gain = Plot(
        "gain",
        "Gain: what noise is multiplied by",
        "The gain follows 1/σ for large σ, peaks at √λ, then falls.",
        scrub="probe",
    )
    gain.line("knee", "penalty", width=1.5, dash="dotted", tells="ridge")
    gain.line("inverse", "ols", width=2, dash="dashed", label="least squares, 1/σ", at=0.7)
    gain.line(
        "ceiling", "penalty", width=1.5, dash="dotted", label="largest gain {ceiling}", at=0.12, tells="ridge"
    )
    gain.line("gain", "ridge", width=4, label="ridge", at=0.3, pin="pinned")
    gain.dots("gain_probe", "structured", size=14, label="{gain}", side=(0.7, 0.7))

    picard = Plot(
        "picard",
        "Picard plot: the amount of each wave",
        "The amounts in the readings level off at the noise, so dividing by σ makes them grow.",
    )
    picard.line("noise_floor", "residual", width=2, dash="dotted", label="noise", at=0.05)
    picard.line("singular_values", "structured", width=2, label="σ", at=0.6, fixed=xy(ORDER, SIGMA))
    picard.line("amplified", "ols", width=2, dash="dashed", label="in least squares", at=0.85)
    picard.line("filtered", "ridge", label="in ridge's answer", at=0.8)
    picard.dots("along", "data", size=7, label="in the readings, |𝑢 · 𝑏|", side=(0.7, -0.7))
    return [shares, gain, picard]


def plots() -> list[Plot]:
    return [*_signal_plots(), *_picture_plots(), *_curve_plots()]
