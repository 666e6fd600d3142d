from lsqlab.viz.drawing import Drawing, Plot, Space

from .space import HEIGHTS

MATRICES = {
    "whole": ("The matrix 𝐶", "data"),
    "kept": ("Truncated SVD, rank {rank}", "tls"),
    "dropped": ("Dropped", "residual"),
}
CENTRED = (0, 0)


def _sum(name: str, title: str, columns: list[str]) -> Plot:
    plot = Plot(
        name, title, "The matrix of the data, plus the matrix of the moves, and their sum.", axes=False
    )
    parts = {
        "before": ("muted", ["data, 𝐶", "rank {rank_before}"]),
        "change": ("residual", ["change, Δ𝐶", "cost {moved}"]),
        "after": ("tls", ["𝐶 + Δ𝐶", "rank {rank_after}"]),
    }
    for part, (role, words) in parts.items():
        plot.tiles(f"{name}_{part}", role)
        plot.note(f"{name}_{part}_words", role, words, side=CENTRED)
    plot.note(f"{name}_numbers", "data", "{#}", decimals=1, side=CENTRED, quiet=True, tells="tls")
    plot.note(f"{name}_columns", "muted", 3 * columns, side=CENTRED, quiet=True)
    plot.note(f"{name}_signs", "data", ["+", "="], side=CENTRED)
    return plot


def _on_a_line() -> list[Plot]:
    plane = Plot(
        "plane", "Orthogonal projection onto a line", "The points slide at right angles onto a line.", grid=""
    )
    plane.line("tls", "tls", width=4, label="TLS", at=0.95, layer="tilt=0")
    plane.line("tls", "tls", width=1.5, dash="dashed", label="TLS", at=0.95, layer="!tilt=0")
    plane.line("line", "other", width=4, label="tilted", at=0.95, layer="!tilt=0")
    plane.line("to_go", "residual", width=1.5, dash="dotted", tells="tls")
    plane.line("trails", "residual", width=3.5, tells="tls")
    plane.dots("centre", "data", size=16, marker="cross", layer="table")
    plane.dots("points", "data", size=9, hollow=True, alpha=0.6, handles="points")
    plane.dots("sliding", "data", size=10, pin="pinned")

    moved = Plot(
        "moved",
        "The cost of each line",
        "The squared moves, added up, against the tilt of the line.",
        scrub="tilt",
    )
    moved.area("bar", "residual", alpha=0.85, subject=True)
    moved.line("least", "tls", width=2, dash="dashed", label="σ² = {sigma2}", at=0.1)
    moved.line("costs", "other", width=3)
    moved.dots("best", "tls", size=12, subject=True)
    moved.note("bar_top", "residual", "{moved}", side=(1, 0))
    return [plane, _sum("table", "{table}", ["𝑡", "𝑏"]), moved]


def _on_a_plane() -> list[Drawing]:
    space = Space(
        "space",
        "Orthogonal projection onto a plane",
        "Ten points in space fall at right angles onto the TLS plane.",
        z=HEIGHTS,
        z_title="𝑏",
        tilted=22,
    )
    space.surface("sheet", "tls", alpha=0.3, label="TLS plane")
    space.line("rules", "tls", width=1, alpha=0.3)
    space.line("to_fall", "residual", width=2, dash="dotted")
    space.line("fallen", "residual", width=3.5)
    space.dots("feet", "tls", size=6)
    space.dots("measured", "data", size=8, hollow=True, alpha=0.6)
    space.dots("falling", "data", size=10)

    blocks = Plot(
        "blocks",
        "𝐶 + Δ𝐶 = 𝑈 Σ 𝑉ᵀ, in blocks",
        "The three factors of the singular value decomposition, with the last term set apart.",
        axes=False,
    )
    blocks.tiles("kept_blocks", "tls")
    blocks.tiles("dropped_blocks", "residual")
    blocks.note("block_numbers", "data", "{#}", decimals=1, side=CENTRED, quiet=True)
    blocks.note("kept_names", "tls", ["𝑈₁", "Σ₁", "𝑉₁ᵀ"], side=CENTRED)
    blocks.note("dropped_names", "residual", ["𝑈₂", "Σ₂", "𝑉₂ᵀ"], side=CENTRED)
    blocks.note("kept_words", "tls", "kept: 𝑈₁Σ₁𝑉₁ᵀ", side=CENTRED)
    blocks.note("dropped_words", "residual", "dropped: 𝑈₂Σ₂𝑉₂ᵀ", side=CENTRED)
    return [space, _sum("system", "The same points, as a matrix", ["−𝑏", "𝑡₁", "𝑡₂"]), blocks]


def _any_matrix() -> list[Plot]:
    maps = [
        Plot(name, title, f"A heat map of the {name} matrix.", axes=False, role=role)
        for name, (title, role) in MATRICES.items()
    ]
    for plot in maps:
        plot.tiles(plot.name, "structured", negative="other")
    spectrum = Plot(
        "spectrum",
        "Singular values",
        "Bars for the singular values, with those dropped in orange.",
        grid="",
    )
    spectrum.area("kept_sigma", "tls", alpha=0.85, subject=True)
    spectrum.area("dropped_sigma", "residual", alpha=0.55, subject=True)
    spectrum.note("sigmas", "data", "{#}", decimals=2, side=(0, -1), quiet=True)
    return [*maps, spectrum]


def plots() -> list[Drawing]:
    return [*_on_a_line(), *_on_a_plane(), *_any_matrix()]
