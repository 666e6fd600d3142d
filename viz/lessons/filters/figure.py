from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.shared.figures import recovered_signal


def plots() -> list[Plot]:
    shares = Plot(
        "filter",
        "Filter: the share kept",
        "The filter factor rises from 0 to 1 as σ passes √λ.",
        scrub="probe",
    )
    shares.line("knee", "penalty", width=1.5, dash="dotted", label="√λ", at=0.2)
    shares.line("step", "other", width=2, dash="dashdot", label="truncated SVD", at=0.6, layer="truncated")
    shares.line("filter", "ridge", pin="pinned")
    shares.dots("filter_dots", "data", size=6, label="the 32 σ", side=(0, -1))
    shares.dots("filter_probe", "structured", size=16, hollow=True, label="φ = {phi}")

    gain = Plot(
        "gain",
        "Gain: the noise let through",
        "The gain follows 1/σ for large σ, peaks at √λ, then falls.",
        scrub="probe",
    )
    gain.line("knee", "penalty", width=1.5, dash="dotted")
    gain.line("inverse", "ols", width=2, dash="dashed", label="1/σ", at=0.25)
    gain.line("ceiling", "penalty", width=1.5, dash="dotted", label="1/(2√λ) = {ceiling}", at=0.12)
    gain.line("gain", "ridge", pin="pinned")
    gain.dots("gain_dots", "data", size=6)
    gain.dots("gain_probe", "structured", size=16, hollow=True, label="{gain}", side=(0.7, 0.7))

    picard = Plot(
        "picard",
        "Picard plot",
        "The data's coefficients level off at the noise, so dividing by σ makes them grow.",
    )
    picard.line("noise_floor", "residual", width=2, dash="dotted", label="noise floor", at=0.9)
    picard.line("sigmas", "data", width=2, label="σ", at=0.9)
    picard.line("amplified", "ols", width=2, dash="dashed", label="least squares |u·b|/σ", at=0.9)
    picard.line("filtered", "ridge", label="ridge", at=0.85)
    picard.dots("along", "data", size=7, label="data |u·b|")

    signal = recovered_signal()
    signal.line(
        "truncated", "other", dash="dashdot", width=2.5, label="truncated SVD", at=0.45, layer="truncated"
    )
    return [shares, gain, picard, signal]
