from lsqlab.viz.lessons.directions.model import MOST_UNKNOWNS
from lsqlab.viz.lessons.kit.plot import Plot

STRONG, WEAK = "structured", "residual"


def _directions(plot: Plot, shape: str, plain: tuple[str, str], named: tuple[str, str]) -> None:
    """The two arrows, labelled in words, and with their symbols once those are switched on."""
    for name, role, words, symbols in zip(("strong", "weak"), (STRONG, WEAK), plain, named, strict=True):
        plot.arrows(f"{shape}_{name}", role, width=3)
        plot.note(f"{shape}_{name}_tip", role, words, layer="!symbols", side=(0, -1))
        plot.note(f"{shape}_{name}_tip", role, symbols, layer="symbols", side=(0, -1))


def _squashing() -> list[Plot]:
    circle = Plot(
        "circle", "1. A circle of unknowns, x", "A circle, with two arrows at right angles.", grid=""
    )
    circle.area("circle", "muted", alpha=0.12)
    circle.line("circle", "muted", width=1.5)
    _directions(circle, "circle", ("strong", "weak"), ("v₁", "v{last}"))
    circle.dots("truth", "truth", size=15, marker="star", layer="cloud")

    ellipse = Plot(
        "ellipse",
        "2. The matrix A {squashes}",
        "The ellipse that A makes of the circle, with a small round cloud of noisy readings on it.",
        grid="",
    )
    ellipse.area("ellipse", "muted", alpha=0.12)
    ellipse.line("ellipse", "muted", width=1.5)
    _directions(ellipse, "ellipse", ("× {strong}", "× {weak}"), ("σ₁u₁", "σ{last}u{last}"))
    ellipse.dots("readings", "data", size=3, alpha=0.55, layer="cloud")
    ellipse.note("readings_middle", "data", "noisy b", layer="cloud", side=(0, -1))

    undone = Plot(
        "undone",
        "3. Undoing A {undoes}",
        "The noisy readings, taken back to x. The round cloud has become a needle along the weak direction.",
        grid="",
    )
    undone.area("circle", "muted", alpha=0.08)
    undone.line("circle", "muted", width=1.5, alpha=0.5)
    undone.arrows("circle_strong", STRONG, width=2, alpha=0.8)
    undone.arrows("circle_weak", WEAK, width=2, alpha=0.8)
    undone.note("circle_weak_tip", WEAK, "weak direction", side=(-1, 0))
    undone.dots("plain_cloud", "ols", size=6.5, alpha=0.65, layer="cloud")
    undone.dots("cloud", "ridge", size=6.5, alpha=0.75, layer="cloud")
    undone.dots("truth", "truth", size=19, marker="star", label="true x", side=(1, 0))
    undone.note("plain_cloud_middle", "ols", "answers from noisy b", layer="cloud", side=(1, 0))
    undone.note("cloud_middle", "ridge", "ridge, λ = {lam}", layer="cloud", side=(-1, 0))
    return [circle, ellipse, undone]


def _bars(name: str, title: str, about: str, role: str) -> Plot:
    plot = Plot(name, title, about, grid="", role=role)
    plot.area(name, role, alpha=0.75, link="direction")
    values = [f"{{{name}{i}}}" for i in range(1, MOST_UNKNOWNS + 1)]
    plot.note(f"{name}_tops", role, values, side=(0, -1), quiet=True)
    return plot


def plots() -> list[Plot]:
    chain = Plot(
        "chain",
        "= the answer, one arrow a direction",
        "The answer as arrows laid head to tail, one for each direction. Ridge shortens the weak ones.",
        grid="",
    )
    chain.arrows("plain_chain", "ols", width=2.5, link="direction")
    chain.arrows("ridge_chain", "ridge", width=3.5, link="direction")
    chain.dots("chain_truth", "truth", size=17, marker="star", label="true x")
    chain.dots("plain", "ols", size=12, hollow=True, label="least squares", subject=True)
    chain.dots("ridge", "ridge", size=12, label="ridge, λ = {lam}", pin="pinned, λ = {lam}")
    measured = _bars("measured", "Amount in b, u·b", "How much of b lies along each direction.", "data")
    measured.area("noise_band", "muted", alpha=0.25, label="noise", quiet=True)
    return [
        *_squashing(),
        measured,
        _bars("undoing", "× undo, 1/σ", "What undoing A multiplies each direction by.", "ols"),
        _bars("kept", "× share kept, φ", "The share of each direction that ridge keeps.", "ridge"),
        chain,
    ]
