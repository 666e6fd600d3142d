from lsqlab.viz.drawing import Drawing, Plot, Space

from .digits import POWERS, condition, correct_digits
from .surface import FLOOR, LOW_TOP, SLANT, TOP

TILT = 33
PLAIN_AWAY = "least squares ({ols_x1}, {ols_x2})"


def _contours() -> list[Drawing]:
    misfit = Plot(
        "misfit",
        "RSS: {valley}",
        "The residual sum of squares as a shaded map, with least-squares answers scattered along the valley.",
        grid="",
        role="residual",
    )
    misfit.bands("misfit", "residual", alpha=0.5)
    misfit.line("touching", "residual", width=2.5, layer="touch", tells="ridge")
    misfit.line("circle", "penalty", width=2.5, dash="dashed", layer="touch", tells="ridge")
    misfit.line("floor", "data", width=2, dash="dashed", label="equally good fits", at=0.25)
    misfit.dots("plain_cloud", "ols", size=5, alpha=0.7, layer="cloud")
    misfit.line("path", "ridge", width=2, dash="dotted", layer="touch")
    misfit.dots("plain", "ols", size=15, hollow=True, label="least squares", away=PLAIN_AWAY)
    misfit.dots("truth", "truth", size=22, marker="star", label="truth")
    misfit.dots("ridge", "ridge", size=12, label="ridge", layer="touch")

    penalty = Plot(
        "penalty", "+ penalty: {bowl}", "The penalty as shaded circles about (0, 0).", grid="", role="penalty"
    )
    penalty.bands("penalty", "penalty", alpha=0.5)
    penalty.dots("origin", "penalty", label="(0, 0)")

    total = Plot(
        "sum",
        "Valley + bowl: the ridge cost",
        "Residual sum of squares plus penalty as a shaded map, with the ridge answer at its deepest point.",
        grid="",
        role="ridge",
    )
    total.bands("sum", "ridge", alpha=0.55)
    total.line("floor", "data", width=1.5, dash="dashed", alpha=0.6)
    total.line("zeros", "muted", width=1, alpha=0.6, layer="springs")
    total.line(
        "path",
        "muted",
        width=1.5,
        dash="dotted",
        tells="ridge",
        label="path as λ grows",
        at=0.95,
        quiet=True,
        away="",
    )
    total.line("spring1", "penalty", width=2.5, label="springs", at=0, layer="springs", tells="ridge")
    total.line("spring2", "penalty", width=2.5, layer="springs", tells="ridge")
    total.dots("cloud", "ridge", size=5, alpha=0.7, layer="cloud")
    total.dots("plain", "ols", size=15, hollow=True, label="least squares", away=PLAIN_AWAY)
    total.dots("truth", "truth", size=22, marker="star", label="truth")
    total.dots(
        "ridge",
        "ridge",
        size=12,
        label="ridge, λ = {lam}",
        away="ridge ({x1}, {x2})",
        side=(-0.7, 0.7),
        pin="pinned, λ = {lam}",
    )
    total.note("widened", "muted", "{widened}", corner="top right")
    return [misfit, penalty, total]


def _surfaces() -> list[Drawing]:
    misfit = Space(
        "misfit3",
        "RSS: {valley}",
        "The residual sum of squares as a long trough, whose floor is almost level.",
        z=(FLOOR, LOW_TOP),
        tilted=TILT,
        slant=SLANT,
        role="residual",
    )
    misfit.bands("misfit3_shadow", "residual", alpha=0.35)
    misfit.dots("plain_cloud3", "ols", size=5, alpha=0.8, layer="cloud")
    misfit.surface("misfit3", "residual", alpha=0.7, rings=4)
    misfit.line("misfit3_drop", "ols", width=1.2, dash="dotted")
    misfit.dots("misfit3_low", "ols", size=9)

    penalty = Space(
        "penalty3",
        "+ penalty: {bowl}",
        "The penalty as a round bowl about (0, 0).",
        z=(0, TOP),
        tilted=20,
        role="penalty",
        floor=False,
    )
    penalty.surface("penalty3", "penalty", alpha=0.85, rings=4)
    penalty.dots("penalty3_low", "penalty", size=9)

    total = Space(
        "sum3",
        "Valley + bowl: the ridge cost",
        "The valley with the bowl added. The bowl lifts both its ends, which leaves one clear lowest point. "
        "On the floor below, the answers from repeated noisy measurements draw together.",
        z=(FLOOR, TOP - 0.4),  # the sum stands in the middle, so the back corners need less room
        tilted=TILT,
        slant=SLANT,
        role="ridge",
    )
    total.bands("sum3_shadow", "ridge", alpha=0.35)
    total.dots("truth3", "truth", size=34, marker="star", hollow=True, label="truth", side=(0, 1), away="")
    total.dots("plain_cloud3", "ols", size=7, alpha=0.65, layer="cloud")
    total.dots("cloud3", "ridge", size=7, alpha=0.9, layer="cloud")
    total.note("plain_cloud3_end", "ols", "least squares", layer="cloud", side=(0.8, 0.6))
    total.note("cloud3_end", "ridge", "ridge", layer="cloud", side=(-0.8, 0.6))
    total.surface("under3", "residual", alpha=0.22)
    total.line("keel3", "residual", width=2, dash="dashed", label="valley", at=0.95)
    total.surface("sum3", "ridge", alpha=0.85, rings=6, subject=True)
    total.line("sum3_drop", "ridge", width=1.5, dash="dotted")
    total.dots("sum3_low", "ridge", size=15, label="minimum", side=(0.7, 0.7))
    total.note("widened", "muted", "{widened}", corner="bottom right")
    return [misfit, penalty, total]


def plots() -> list[Drawing]:
    floor = Plot(
        "floor",
        "A slice along the valley’s floor",
        "The RSS, the penalty and their sum along the floor. The steeper of the two decides the answer.",
        grid="",
    )
    floor.line("floor_sum", "ridge", width=4, label="sum", at=0.9)
    floor.line("floor_misfit", "residual", label="RSS", at=0.05)
    floor.line("floor_penalty", "penalty", dash="dashed", label="penalty", at=0.1)
    floor.dots("floor_best", "ridge", size=13, away="ridge ({x1}, {x2})")

    # Rounding error differs between machines, so these curves are measured once, with the figure.
    stacked, normal = zip(*(correct_digits(10**power) for power in POWERS), strict=True)
    x = [condition(10**power) for power in POWERS]
    kept = Plot(
        "digits",
        "Correct digits, with a tiny λ",
        "The stacked system keeps many more digits than the normal equations.",
    )
    kept.line("stacked", "ridge", width=4, label="stacked system", at=0.25, fixed={"x": x, "y": stacked})
    kept.line("normal", "other", dash="dashed", label="normal equations", at=0.3, fixed={"x": x, "y": normal})
    kept.line("gap", "muted", width=1.5, label="this 𝐴", at=0.08)
    return [*_contours(), *_surfaces(), floor, kept]
