from lsqlab.viz.lessons.kit.plot import Plot


def _arm(name: str, title: str, role: str) -> Plot:
    plot = Plot(name, title, f"The {title.lower()} arm, its target and the limit of its reach.", axes=False)
    plot.line("reach", "muted", width=1, dash="dotted", label="full reach", at=0.3)
    plot.line("path", "truth", width=2, dash="dashed")
    plot.area(f"{name}_ellipse", role, alpha=0.2, layer="ellipse")
    plot.line(f"{name}_ellipse", role, width=1.5, layer="ellipse")
    plot.line(f"{name}_before", role, width=7, alpha=0.18)
    plot.line(name, role, width=7)
    plot.dots(name, "data", size=11)
    plot.dots("target", "truth", size=12, marker="square", hollow=True, handles="target")
    plot.dots("goal", "truth", size=16, marker="star", label="target", side=(0.7, -0.7))
    return plot


def _over_time(name: str, title: str) -> Plot:
    plot = Plot(name, title, f"{title} against time, with and without damping.", scrub="time")
    plot.line("now", "muted", width=1.5)
    plot.line(f"free_{name}", "ols", width=2, dash="dashed", label="undamped", at=0.45)
    plot.line(f"damped_{name}", "ridge", label="damped", at=0.8, pin="pinned")
    return plot


def plots() -> list[Plot]:
    speed = _over_time("speed", "Joint speed")
    speed.line("bound", "penalty", width=2, dash="dotted", label="bound", at=0.1)
    gain = Plot(
        "gain",
        "σ rides the gain curve",
        "The gain against σ, with the Jacobian's smaller σ on it.",
    )
    gain.line("inverse", "ols", width=2, dash="dashed", label="undamped: 1/σ", at=0.2)
    gain.line("ceiling", "penalty", width=2, dash="dotted", label="1/(2 × damping)", at=0.15)
    gain.line("gain", "ridge")
    gain.dots("weakest", "data", size=13, label="σ = {sigma}", side=(0, 1))
    return [
        _arm("free", "Undamped", "ols"),
        _arm("damped", "Damped", "ridge"),
        speed,
        _over_time("miss", "The hand's miss"),
        gain,
    ]
