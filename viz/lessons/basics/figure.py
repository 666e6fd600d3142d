from lsqlab.viz.drawing import Drawing, Plot, Space

from .model import GRIP, ROWS


def _by_hand() -> list[Plot]:
    fit = Plot(
        "fit", "Three readings of a spring", "Three points, your line, and a square on each of its residuals."
    )
    fit.area("squares", "residual", alpha=0.28, layer="squares")
    fit.line("misses", "residual", width=2)
    fit.line("yours", "ridge", width=5.5, label="your line", at=0.12, pin="pinned")
    fit.line("best", "paper", width=3, dash="dashed", tells="ols", layer="best")
    fit.line("best", "ols", width=1.8, dash="dashed", label="least squares", at=0.97, layer="best")
    fit.dots("lift", "ridge", size=15, marker="square", slides=(None, "intercept"))
    fit.dots("tilt", "ridge", size=15, marker="square", slides=(None, "slope"), rate=(1, 1 / GRIP))
    for number, row in enumerate(ROWS, 1):
        fit.dots(row, row, size=15, label=f"reading {number}")

    cost = Plot(
        "cost",
        "Each line is one point",
        "The RSS of every line, shaded over its intercept and slope, with your line as one point.",
        grid="",
    )
    cost.bands("bowl", "residual", alpha=0.45, tells="ols")
    cost.dots("best_place", "paper", size=12, layer="best", tells="ols")
    cost.dots("best_place", "ols", size=11, hollow=True, label="least squares", layer="best")
    cost.dots("your_place", "ridge", size=17, label="your line", slides=("intercept", "slope"), subject=True)
    return [fit, cost]


def _two_readings() -> list[Plot]:
    pair = Plot(
        "pair",
        "Fitting a line to two readings",
        "Two points, the line through them, the true line, and the fan of lines that pass close to both.",
    )
    pair.area("fan", "ridge", alpha=0.14, layer="doubt")
    pair.line("spring", "truth", width=2, dash="dotted", label="true spring", at=0.08)
    pair.line("through", "ridge", width=4, label="our line", at=0.93, pin="pinned")
    pair.dots("first", "first", size=14, label="reading 1", side=(-0.6, -0.8))
    pair.dots(
        "second", "second", size=14, label="reading 2", side=(0.6, 0.8), slides=("gap", "nudge"), rate=(2, 1)
    )

    crossing = Plot(
        "crossing",
        "The same job: solving 𝐴𝑥 = 𝑏",
        "Each equation as a line over intercept and slope. The answer is where they cross.",
        grid="",
    )
    for row in ROWS[:2]:
        crossing.area(f"{row}_band", row, alpha=0.09, layer="doubt")
    crossing.area("overlap", "ridge", alpha=0.35, layer="doubt")
    crossing.line("first_equation", "first", width=2.5, label="equation 1", at=0.8)
    crossing.line("second_equation", "second", width=2.5, dash="dashed", label="equation 2", at=0.1)
    crossing.dots("answer", "paper", size=26, tells="ridge")
    crossing.dots("answer", "ridge", size=20, label="our line", side=(0.8, -0.6), pin="pinned", subject=True)
    crossing.dots("truth", "truth", size=20, marker="star", label="true spring", side=(-0.8, 0.6))

    columns = Plot(
        "columns",
        "The columns must add up to 𝑏",
        "The two columns of 𝐴 as arrows, and the multiples of them that lead from zero to 𝑏.",
        grid="xy",
    )
    columns.arrows(
        "first_leg", "residual", width=8, alpha=0.5, label="{x1} × column 1", tells="ridge", subject=True
    )
    columns.arrows("second_leg", "ridge", width=3, label="{x2} × column 2")
    columns.arrows("first_column", "residual", width=3.5, label="column 1", side=(0.8, 0.6))
    columns.arrows("second_column", "ridge", width=3.5, label="column 2", side=(-0.8, -0.6))
    columns.dots("target", "data", size=11, label="𝑏", side=(-0.8, -0.6))
    return [pair, crossing, columns]


def _projection() -> Space:
    about = "The readings as a point above the column space, and the residual from your predictions up to it."
    space = Space("projection", "Least squares is a projection", about, z=(0, 1.5), tilted=22, floor=False)
    space.area("column_space", "ridge", alpha=0.14)
    space.line("column_grid", "ridge", width=1, alpha=0.25)
    space.note("column_space_name", "ridge", "column space of 𝐴", side=(0, 1))
    space.arrows("columns3", "muted", width=2.5, label=["column 1", "column 2"], quiet=True)
    space.line("drop", "ols", width=1.5, dash="dashed")
    space.line("right_angle", "ols", width=1.5)
    space.dots("foot", "ols", size=8)
    space.arrows("predicted3", "ridge", width=4, label="𝐴𝑥", side=(0.5, 0.9))
    space.arrows("readings3", "data", width=4, label="𝑏", side=(0, -1))
    space.line("residual3", "residual", width=5, label="residual", at=0.5, side=(1, 0))
    return space


def plots() -> list[Drawing]:
    return [*_two_readings(), *_by_hand(), _projection()]
