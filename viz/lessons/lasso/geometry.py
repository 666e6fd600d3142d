"""Two coefficients: the contours of the residual sum of squares, touching a circle or a diamond.

Both columns have length 1 and their correlation is ρ, so AᵀA = [[1, ρ], [ρ, 1]].
"""

import numpy as np

from lsqlab.core import lasso, ridge
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Mark, Pane

PLANE = Pane(Axis(-1.3, 2.3, "𝑥₁"), Axis(-1.25, 3.3, "𝑥₂"), 1.0)
SHRINK = Pane(Axis(-3, 3, "least-squares coefficient"), Axis(-3, 3), 1.0)
REPEATS = 60
FAR = 30  # well past the edge of any plot
CORNERS = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
AXES = np.array([[0, 1], [-1, 0], [0, -1], [1, 0], [0, 1]])


def columns(rho: float) -> Array:
    """A matrix A whose columns have this correlation."""
    return np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])


def many_lassos(A: Array, plain: Array, lam: float) -> Array:
    """The lasso for each row of least-squares answers: the cheapest of the places where it can lie."""
    gram = A.T @ A
    pull = plain @ gram
    alone = np.sign(pull) * np.maximum(abs(pull) - lam / 2, 0)
    both = plain - lam / 2 * np.linalg.solve(gram, CORNERS.T).T[:, None]
    places = np.concatenate([alone * np.eye(2)[:, None], both])
    costs = (((places - plain) @ A.T) ** 2).sum(axis=2) + lam * abs(places).sum(axis=2)
    return places[costs.argmin(axis=0), np.arange(len(plain))]


def _zero_zone(A: Array, lam: float) -> Mark:
    """The least-squares answers for which the lasso has a zero: a cross, with an arm along each axis."""
    inner = min(lam, FAR) / 2 * np.linalg.solve(A.T @ A, CORNERS.T).T
    outline = np.stack([inner, inner + FAR * AXES[:4], np.roll(inner, -1, axis=0) + FAR * AXES[:4]], axis=1)
    return kit.xy(*outline.reshape(-1, 2).T)


def _text(coefficient: float) -> str:
    return kit.fixed(coefficient, 2) if coefficient else kit.short(0)


def draw(frame: Frame, plain: Array, rho: float, lam: float) -> None:
    """`plain` is the least-squares answer."""
    A = columns(rho)
    answers = {"ridge": ridge(A, A @ plain, lam).x, "lasso": lasso(A, A @ plain, lam).x}
    frame.marks |= {
        "ols": kit.xy(*plain),
        "circle": kit.ellipses([0, 0], np.eye(2), np.hypot(*answers["ridge"])),
        "diamond": kit.xy(*(abs(answers["lasso"]).sum() * AXES.T)),
        "zero_zone": _zero_zone(A, lam),
    }
    for method, x in answers.items():
        height = np.hypot(*(A @ (x - plain)))
        rings = [
            kit.ellipses(plain, np.linalg.inv(A), height * shares)
            for shares in (np.ones(1), np.arange(1, 5) / 4)
        ]
        frame.marks |= {
            f"{method}_contour": rings[0],
            f"{method}_rings": rings[1],
            f"{method}_answer": kit.xy(*x),
        }
        frame.readouts |= {f"{method}_x{j + 1}": _text(x[j]) for j in range(2)}
    frame.readouts |= {f"ols_x{j + 1}": kit.short(plain[j], 3) for j in range(2)}
    frame.readouts["nonzero"] = kit.short(int(np.count_nonzero(answers["lasso"])))


def draw_repeats(frame: Frame, plain: Array, rho: float, lam: float, noise: float, seed: int) -> None:
    """Both answers again, for fresh noise in b."""
    A = columns(rho)
    others = plain + noise * np.linalg.solve(A, kit.normal(seed, 2, REPEATS)).T
    sparse = many_lassos(A, others, lam)
    frame.marks["lasso_repeats"] = kit.xy(*sparse.T)
    frame.marks["ridge_repeats"] = kit.xy(*np.linalg.solve(A.T @ A + lam * np.eye(2), A.T @ A @ others.T))
    frame.readouts["dropped"] = kit.short(int(np.count_nonzero((sparse == 0).any(axis=1))))


def draw_shrinkage(frame: Frame, plain: Array, lam: float) -> None:
    """What each method makes of a least-squares coefficient, when the columns are orthogonal."""
    half = min(lam / 2, FAR)
    bends = np.array([-half - FAR, -half, half, half + FAR])
    for name, z in (("rule", bends), ("values", plain)):
        frame.marks[f"lasso_{name}"] = kit.xy(z, np.sign(z) * np.maximum(abs(z) - lam / 2, 0))
        frame.marks[f"ridge_{name}"] = kit.xy(z, z / (1 + lam))
