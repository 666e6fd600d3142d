"""The plot of the recovered signal, which `filters` and `choose` both show."""

from lsqlab.viz.lessons.kit.plot import Plot


def recovered_signal(lam: str = "lam", repeats: bool = False) -> Plot:
    """`lam` names the readout that holds the λ in use.

    `repeats` adds the answers to other draws, and lets the axes widen to show their scatter.
    """
    plot = Plot(
        "signal",
        f"Ridge's answer, λ = {{{lam}}}",
        "The ridge answer beside the true signal, which has three peaks.",
        role="ridge",
    )
    plot.line("plain", "ols", width=1, alpha=0.3, label="λ = 0", at=0.6, layer="ghost")
    plot.dots("measured", "data", size=4, alpha=0.6, layer="measured")
    if repeats:
        plot.line("repeats", "ridge", width=1.2, alpha=0.3, layer="repeats")
        plot.note(
            "repeats_key", "ridge", "pale: with fresh noise", corner="top right", quiet=True, layer="repeats"
        )
    plot.area("truth", "truth", alpha=0.1)
    plot.line("truth", "truth", width=2, dash="dotted", label="truth", at=0.17)
    plot.line("ideal", "ridge", width=1.8, dash="dashed", away="")
    plot.note("ideal_top", "ridge", "dashed: at the best λ", side=(0, -1), away="")
    plot.line("ridge", "ridge", width=4, subject=repeats, away="", pin=f"pinned, λ = {{{lam}}}")
    return plot
