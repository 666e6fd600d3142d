from lsqlab.viz.drawing import Plot

STRONG, WEAK = "first", "second"


def _directions(plot: Plot, shape: str, plain: tuple[str, str], named: tuple[str, str]) -> None:
    """The two arrows, labelled in words, and with their symbols once those are switched on."""
    for name, role, words, symbols in zip(("strong", "weak"), (STRONG, WEAK), plain, named, strict=True):
        plot.arrows(f"{shape}_{name}", role, width=3)
        plot.note(f"{shape}_{name}_tip", role, words, layer="!symbols", side=(0, -1))
        plot.note(f"{shape}_{name}_tip", role, symbols, layer="symbols", side=(0, -1))


def _plane(name: str, title: str, about: str, shape: str, letter: str) -> Plot:
    """The circle or the ellipse, on a faint pair of axes."""
    plot = Plot(name, title, about, axes=False)
    labels = [f"{{{letter}_across}}", f"{{{letter}_up}}"]
    plot.arrows(f"{shape}_axes", "muted", width=1, alpha=0.4, label=labels, quiet=True)
    plot.area(shape, "muted", alpha=0.09)
    plot.line(shape, "muted", width=1.5, alpha=0.7)
    return plot


def _cloud(plot: Plot, name: str, role: str, size: float, label: str, at: float) -> None:
    plot.area(f"{name}_halo", role, alpha=0.16, layer="cloud")
    plot.line(
        f"{name}_halo", role, width=2.5 if role == "ridge" else 1, layer="cloud", label=label, at=at, away=""
    )
    plot.dots(name, role, size=size, alpha=0.75, layer="cloud")


def _squashing() -> list[Plot]:
    circle = _plane(
        "circle", "1. Take a circle of 𝑥", "A circle, with two arrows at right angles.", "circle", "x"
    )
    _directions(circle, "circle", ("strong", "weak"), ("𝑣₁", "𝑣{last}"))
    circle.dots("truth", "truth", size=15, marker="star", layer="cloud")
    circle.note("slice", "muted", "{slice}", corner="top left", quiet=True)

    ellipse = _plane(
        "ellipse",
        "2. The matrix {squashes}",
        "The ellipse that 𝐴 makes of the circle, with a small round cloud of noisy readings on it.",
        "ellipse",
        "b",
    )
    ellipse.line("unstretched", "muted", width=1.2, dash="dotted", alpha=0.7)
    _directions(ellipse, "ellipse", ("× {strong}", "× {weak}"), ("σ₁𝑢₁", "σ{last}𝑢{last}"))
    _cloud(ellipse, "readings", "data", 3, "noisy readings", 0.25)

    undone = _plane(
        "undone",
        "3. Undoing it {undoes}",
        "The noisy readings, taken back to 𝑥. The round cloud has become a needle along the weak direction.",
        "circle",
        "x",
    )
    undone.arrows("circle_strong", STRONG, width=2, alpha=0.8)
    undone.arrows("circle_weak", WEAK, width=2, alpha=0.8)
    undone.note("circle_weak_tip", WEAK, "weak", side=(-1, -0.3))
    _cloud(undone, "plain_cloud", "data", 5, "least squares", 0.2)
    _cloud(undone, "cloud", "ridge", 5.5, "ridge", 0.8)
    undone.dots("truth", "truth", size=19, marker="star", label="true 𝑥", side=(1, -0.3))
    return [circle, ellipse, undone]


def _bars(name: str, title: str, about: str, role: str) -> Plot:
    plot = Plot(name, title, about, grid="", role=role)
    plot.area(name, role, alpha=0.75, link="direction")
    values = [f"{{{name}_first}}", f"{{{name}_last}}"]
    plot.note(f"{name}_tops", role, values, side=(0, -1))
    return plot


def plots() -> list[Plot]:
    chain = Plot(
        "chain",
        "= the answer, as a sum of arrows",
        "The answer as arrows laid head to tail, one for each direction. Ridge shortens the weak ones.",
        grid="",
    )
    chain.arrows("plain_chain", "ols", width=2.5, link="direction")
    chain.arrows("ridge_chain", "ridge", width=3.5, link="direction")
    chain.dots("chain_truth", "truth", size=17, marker="star", label="true 𝑥")
    chain.dots("plain", "ols", size=12, hollow=True, label="least squares", subject=True)
    chain.dots("ridge", "ridge", size=12, label="ridge, λ = {lam}", pin="pinned, λ = {lam}")
    measured = _bars("measured", "Amount in 𝑏, 𝑢 · 𝑏", "How much of 𝑏 lies along each direction.", "data")
    measured.area("noise_band", "muted", alpha=0.25)
    measured.note("noise_band_key", "muted", "noise", side=(0, -1), quiet=True)
    amount = _bars("amount", "= amount in 𝑥", "How much of each direction the answer holds.", "ridge")
    amount.area("plain_amount", "ols", alpha=0.25, subject=True)
    amount.note("plain_amount_key", "ols", "least squares", side=(-0.7, -0.7), quiet=True)
    return [
        *_squashing(),
        measured,
        _bars("undoing", "× undo, 1/σ", "What undoing 𝐴 multiplies each direction by.", "ols"),
        _bars("kept", "× filter factor, φ", "The fraction of each term that ridge keeps.", "ridge"),
        amount,
        chain,
    ]
