"""Ridge, truncation and early stopping, as filters on one blurred signal."""

import numpy as np

from lsqlab.core import filter_factors, landweber
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared import deblur
from lsqlab.viz.lessons.shared.deblur import PLACES, SIGMA, SIGNAL_PANE, TRUTH, A

from . import methods, valley
from .methods import KEPT, METHODS, NUMBERS, OMEGA

ROWS = {method: 1.95 * row for row, method in enumerate(reversed(METHODS))}
"""The height of each method's zero line, on the plot of bars."""
BAR_LIMITS = (-0.15, 1.3)
SWEEP = np.geomspace(2e-3, 1.4, 60)
STEPS = tuple(sorted({round(stop) for stop in kit.log_stops(1, 1e5, 36, zero=False)}))
CGLS_STEPS = (1, 2, 3, 5, 7, 10, 15, 20, 25)
CALLS = {
    "ridge": "ridge(A, b, {})",
    "tsvd": "truncated_svd(A, b, {})",
    "landweber": "landweber(A, b, {}, omega=omega)",
    "cgls": "cgls(A, b, {})",
    "ttls": "truncated_tls(A, b, {})",
}


def bars(method: str, phi: Array) -> Mark:
    return kit.boxes(NUMBERS - 0.4, NUMBERS + 0.4, ROWS[method], ROWS[method] + phi.clip(*BAR_LIMITS))


def cgls_curve(noise: float, draw: int) -> Mark:
    return kit.xy(CGLS_STEPS, methods.errors("cgls", CGLS_STEPS, noise, draw))


class Model(Lesson):
    method = kit.Choice(objects={title: name for name, title in METHODS.items()}, label="Method")
    kept = kit.Slider(15, bounds=(KEPT[0], KEPT[-1]), step=1, play=True, label="Kept", doc="waves")
    steps = kit.Slider(20, bounds=(1, 10**6), step=1, log=True, play=True, label="Steps", doc="𝑘")
    noise = kit.Slider(methods.NOISE, bounds=(0, 1), softbounds=(0, 0.05), label="Noise")
    draw = kit.Draw()

    @kit.kept("noise", "draw")
    def measured(self) -> Array:
        return deblur.measure(self.noise, self.draw)

    def scene(self) -> Scene:
        sizes = {0.1: "0.1", 1: "1"}
        sigma = Axis(SWEEP[0], 1.7, "singular value σ", log=True)
        phi = Axis(-0.08, 1.4, ticks={0: "0", 0.5: "0.5", 1: "1"})
        counts = {1: "1", 10: "10", 100: "100", 1000: "1000", 10**4: "10⁴", 10**5: "10⁵"}
        panes = {
            "bars": Pane(Axis(0.2, 32.8), Axis(-1.75, ROWS["ridge"] + 1.8)),
            "filters": Pane(Axis(0.5, 32.5, "singular vector, from large σ to small"), phi),
            "signal": SIGNAL_PANE,
            "error": Pane(Axis(6.5, 27.5, "waves kept"), Axis(0.03, 2, log=True, ticks=sizes)),
            "progress": Pane(
                Axis(0.8, 1.3e5, "steps 𝑘", log=True, ticks=counts), Axis(0.025, 4, log=True, ticks=sizes)
            ),
            "stopped": SIGNAL_PANE,
            "pair": Pane(
                Axis(0.03, 1.7, sigma.title, log=True) if self.preset == "valley" else sigma,
                Axis(-0.08, 1.15, ticks=phi.ticks),
            ),
            "valley": valley.PANE,
        }
        most = 300 if self.preset == "valley" else STEPS[-1]
        stops = {
            "kept": [*KEPT],
            "steps": [steps for steps in STEPS if steps <= most],
            "noise": kit.even_stops(0, 0.05, 0.01),
        }
        return Scene(panes, stops)

    def fill(self, frame: Frame) -> None:
        if self.preset == "blur":
            self._five_methods(frame)
            return
        lam = 1 / (OMEGA * self.steps)
        frame.readouts["like_lam"] = kit.short(lam, 2)
        frame.marks |= {
            "ridge_sweep": kit.xy(SWEEP, filter_factors(SWEEP, lam)),
            "descent_sweep": kit.xy(
                SWEEP[::-1], landweber(np.diag(SWEEP), SWEEP, self.steps, omega=OMEGA).filter_factors
            ),
        }
        if self.preset == "valley":
            frame.marks |= valley.backdrop()
            valley.draw(frame, self.steps, lam)
        else:
            self._stop_early(frame)

    def _five_methods(self, frame: Frame) -> None:
        b = self.measured()
        frame.marks["readings"] = kit.xy((np.arange(len(b)) + 0.5) / len(b), b)
        for method in METHODS:
            setting = methods.settings(method)[self.kept]
            phi = methods.factors(method, setting, b)
            x = methods.answer(phi, b)
            frame.readouts[f"{method}_setting"] = kit.short(setting, 6)
            frame.marks |= {
                f"{method}_bars": bars(method, phi),
                f"{method}_filter": kit.xy(NUMBERS, phi),
                f"{method}_answer": kit.faded(kit.xy(PLACES, x), np.clip(2 / abs(x).max(), 0.2, 1)),
                f"{method}_errors": kit.later(methods.error_curve, method, self.noise, self.draw),
            }
            if method == self.method:
                error = deblur.relative_error(x)
                frame.marks["here"] = kit.xy(self.kept, error)
                frame.readouts |= {"error": kit.digits(error, 2), "dof": kit.fixed(phi.sum(), 1)}
                if (phi.clip(*BAR_LIMITS) != phi).any():
                    frame.readouts["largest"] = kit.digits(phi[abs(phi).argmax()], 2)

    @kit.kept("noise", "draw")
    def progress(self) -> dict[str, Mark]:
        """Landweber's error and residual at every stop, and the lowest error."""
        b = self.measured()
        answers = methods.answer(np.array([methods.landweber_factors(steps) for steps in STEPS]), b)
        errors = np.linalg.norm(answers - TRUTH, axis=1) / np.linalg.norm(TRUTH)
        return {
            "falls_and_rises": kit.xy(STEPS, errors),
            "residuals": kit.xy(STEPS, np.linalg.norm(answers @ A.T - b, axis=1) / np.linalg.norm(b)),
            "best": kit.xy(STEPS[errors.argmin()], errors.min()),
            "faster": kit.later(cgls_curve, self.noise, self.draw),
        }

    def _stop_early(self, frame: Frame) -> None:
        b = self.measured()
        x = methods.answer(methods.landweber_factors(self.steps), b)
        error, best = deblur.relative_error(x), self.progress()["best"]["x"].item()
        frame.marks |= self.progress() | {"stopped": kit.xy(PLACES, x), "now": kit.xy(self.steps, error)}
        frame.landmarks["steps"] = {"best": round(best)}
        frame.readouts |= {
            "error": kit.digits(error, 2),
            "residual": kit.digits(round(np.linalg.norm(A @ x - b) / np.linalg.norm(b), 10), 2),
            "best_steps": kit.short(best, 6),
        }

    def columns(self) -> dict[str, Array]:
        if self.preset == "valley":
            return {}
        marks = self.frame().marks
        table = {"reading": self.measured(), "position": PLACES, "truth": TRUTH}
        if self.preset == "stopping":
            return table | {METHODS["landweber"]: marks["stopped"]["y"]}
        table |= {title: marks[f"{name}_answer"]["y"] for name, title in METHODS.items()}
        factors = {f"{title}: filter factor": marks[f"{name}_filter"]["y"] for name, title in METHODS.items()}
        return table | {"singular value": SIGMA} | factors

    def recipe(self) -> str:
        prints = {"like_lam": f"1 / (omega * {self.steps})"}
        if self.preset == "valley":
            lines = [f"fit = {CALLS['landweber'].format(self.steps)}"]
            prints |= {"strong": "fit.filter_factors[0]", "weak": "fit.filter_factors[1]"}
            return kit.python_script(self, {"A": valley.A, "b": valley.B, "omega": OMEGA}, lines, prints)
        method = self.method if self.preset == "blur" else "landweber"
        setting = methods.settings(method)[self.kept] if self.preset == "blur" else self.steps
        lines = [
            f"x = {CALLS[method].format(setting)}.x",
            "U, sigma, Vt = np.linalg.svd(A, full_matrices=False)",
            "phi = sigma * (Vt @ x) / (b @ U)",
        ]
        prints |= {
            "error": "error(x)",
            "dof": "phi.sum()",
            "largest": "phi[abs(phi).argmax()]",
            "residual": "np.linalg.norm(A @ x - b) / np.linalg.norm(b)",
        }
        return deblur.recipe(self, self.measured(), {"omega": OMEGA}, lines, prints)
