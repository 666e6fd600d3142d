import numpy as np

from lsqlab.viz.drawing import Plot
from lsqlab.viz.kit import ellipses, xy

from .motion import LINKS

REACH = ellipses((0, 0), np.eye(2), LINKS.sum())
PEDESTAL = xy([-0.07, 0.07, 0.18, -0.18], [0, 0, -0.24, -0.24])


def _arm(name: str, title: str, role: str) -> Plot:
    about = "A two-link arm, its last few poses, its target and the limit of its reach."
    plot = Plot(name, title, about, axes=False, role=role)
    named = "full reach" * (name == "free")
    plot.line("reach", "muted", fixed=REACH, width=1.5, dash="dotted", label=named, quiet=True, at=0.07)
    plot.area("pedestal", "muted", fixed=PEDESTAL, alpha=0.7)
    plot.line("path", "truth", width=1.5, dash="dashed")
    plot.line(f"{name}_before", role, width=4, alpha=0.35, fade=True)
    plot.area(f"{name}_ellipse", role, alpha=0.2, layer="ellipse")
    plot.line(f"{name}_ellipse", role, width=1.5, layer="ellipse")
    plot.line(f"{name}_gap", "residual", width=3, dash="dotted", label="error", quiet=True, at=0.5)
    plot.line(name, role, width=10)
    plot.dots(name, "data", size=13, subject=True)
    plot.dots("target", "truth", size=10, hollow=True, handles="target")
    plot.dots("goal", "truth", size=18, marker="star", label="target", side=(0.5, -0.9))
    return plot


def _over_time(name: str, title: str) -> Plot:
    plot = Plot(name, title, f"{title}, against time, with and without damping.", grid="", scrub="time")
    plot.line("now", "muted", width=1)
    plot.area(f"free_{name}", "ols", alpha=0.12)
    plot.line(f"free_{name}", "ols", width=2, dash="dashed", label="undamped", at=0.45)
    plot.area(f"damped_{name}", "ridge", alpha=0.25)
    plot.line(f"damped_{name}", "ridge", label="damped", at=0.65, pin="pinned", subject=True)
    return plot


def plots() -> list[Plot]:
    gain = Plot(
        "gain",
        "Gain: joint turn for each unit of error",
        "The gain against the singular value, with the arm's smaller one on it.",
    )
    gain.line("inverse", "ols", width=2, dash="dashed", label="undamped: 1/σ", at=0.2)
    gain.line("ceiling", "penalty", width=2, dash="dotted", label="limit {most_gain}", at=0.15)
    gain.line("gain", "ridge", width=4.5, label="damped", at=0.2)
    gain.dots("weakest", "data", size=13, label="the arm now", side=(0, 1))
    return [
        _arm("free", "No damping", "ols"),
        _arm("damped", "Damped least squares", "ridge"),
        _over_time("speed", "Joint speed"),
        _over_time("miss", "Tracking error"),
        gain,
    ]
