from lsqlab.viz.drawing import Plot

from .model import NAMED_LEVELS

TRAINING, TEST = "residual", "structured"


def _fit() -> Plot:
    plot = Plot(
        "fit",
        "A polynomial of degree {degree}",
        "A curve fitted to the training points, among test points that it has not seen.",
        grid="",
        role="ridge",
    )
    levels = [f"{{level{k}}}" for k in range(NAMED_LEVELS)]
    plot.dots("test_points", TEST, size=6, alpha=0.45, label="test points", side=(0, 1), layer="test")
    plot.line("truth", "truth", width=2, dash="dotted", label="true curve", at=0.3, layer="truth")
    plot.line("unpenalised", "ols", width=1, alpha=0.4, label="λ = 0", at=0.9, quiet=True)
    plot.line("residuals", TRAINING, width=2, alpha=0.7, tells="ridge")
    plot.line("curve", "ridge", width=4, label=levels, away="", pin="pinned, degree {degree}")
    plot.dots("points", TRAINING, size=11, handles="points", label="training points", side=(0, -1))
    return plot


def _errors(name: str, over: str, about: str) -> Plot:
    """Training and test error over the slider `over`."""
    plot = Plot(name, "Mean squared error", about, grid="", scrub=over)
    plot.line(f"{over}_guide", "muted", width=1.5, dash="dotted")
    plot.line(f"train_by_{over}", TRAINING, width=4, label="training error", at=0.6, side=(0, 1))
    plot.line(f"test_by_{over}", TEST, width=4, label="{tested_by}", at=0.6, side=(0, -1))
    plot.dots(f"best_{over}", "truth", size=22, marker="star", tells=TEST, layer="best", away="")
    plot.dots(f"train_at_{over}", TRAINING, size=14)
    plot.dots(f"test_at_{over}", TEST, size=14, away="{test_error}")
    return plot


def _degrees() -> Plot:
    plot = _errors(
        "degrees", "degree", "As the degree grows, training error falls. Test error falls, then rises."
    )
    plot.area("too_flexible", "muted", alpha=0.1, tells=TEST, layer="best")
    for name in ("overfitting", "underfitting"):
        plot.note(name, "muted", name, side=(0, 0), tells=TEST, layer="best")
    plot.line("threshold", "muted", width=1, label="exact fit →", at=0.85, side=(1, 0), quiet=True)
    return plot


def _fan() -> Plot:
    plot = Plot(
        "fan",
        "Degree {degree}, fitted to 20 fresh samples",
        "Twenty fits spread round their mean, which is variance. Its distance from the truth is bias.",
        grid="",
        role="ridge",
    )
    plot.area("gap", "penalty", alpha=0.25)
    plot.line("fan", "ridge", width=1.3, alpha=0.5)
    plot.line("mean", "penalty", width=6, label="mean fit", at=0.3, side=(1, 1))
    plot.line("truth", "paper", width=3, dash="dashed", tells="truth")
    plot.line("truth", "truth", width=2, dash="dashed", label="true curve", at=0.45, side=(-1, -1))
    return plot


def _parts() -> Plot:
    plot = Plot(
        "parts",
        "Expected test error",
        "Noise, squared bias and variance, stacked. Bias falls with the degree, and variance rises.",
        scrub="degree",
    )
    for name, role, words in (
        ("noise", "muted", "noise variance"),
        ("bias2", "penalty", "bias²"),
        ("variance", "ridge", "variance"),
    ):
        plot.area(f"{name}_part", role, alpha=0.25)
        plot.note(f"{name}_name", role, words, side=(0, 0))
    plot.line("degree_guide", "muted", width=1.5, dash="dotted")
    plot.line("expected", TEST, width=4)
    plot.dots("expected_here", TEST, size=14, away="{expected}")
    return plot


def _cross_validation() -> list[Plot]:
    held = Plot(
        "held",
        "Degree {degree}, fitted without fold {fold}",
        "A curve fitted to all folds but one, with its residuals on that fold.",
        grid="",
        role="ridge",
    )
    held.line("fold_curve", "ridge", width=4)
    held.line("held_residuals", TEST, width=3)
    held.dots("points", TRAINING, size=11, handles="points")
    held.dots("held_points", TEST, size=17, marker="square", label="held out", side=(0, -1))

    split = Plot(
        "split",
        "{folds} rounds, each with one fold held out",
        "A row of tiles for each round, and a tile for each point. Each point is held out once.",
        axes=False,
        grid="",
    )
    split.area("training_tiles", TRAINING, alpha=0.45)
    split.area("held_tiles", TEST, alpha=1)

    errors = Plot(
        "validation",
        "Mean squared error on the held-out points",
        "Each fold's error over the degree, and their mean, which is the cross-validation error.",
        scrub="degree",
    )
    errors.line("degree_guide", "muted", width=1.5, dash="dotted")
    errors.line("earlier_folds", TEST, width=1.2, alpha=0.35)
    errors.line(
        "this_fold", TEST, width=2, dash="dashed", label="fold {fold}", at=0.5, quiet=True, layer="!fold=1"
    )
    errors.line("cv", TEST, width=5, label="{cv_name}", at=0.6)
    errors.dots("cv_best", "truth", size=22, marker="star", tells=TEST, away="")
    errors.dots("cv_here", TEST, size=14, away="")
    return [held, split, errors]


def plots() -> list[Plot]:
    lams = _errors("lams", "lam", "As λ grows, training error rises. Test error falls, then rises.")
    return [_fit(), _degrees(), lams, _fan(), _parts(), *_cross_validation()]
