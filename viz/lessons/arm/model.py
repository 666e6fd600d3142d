"""A two-link arm following a target out to full reach, with and without damping."""

from functools import lru_cache
from itertools import product

import numpy as np

from lsqlab.core import gains
from lsqlab.viz import kit
from lsqlab.viz.kit import Axis, Frame, Lesson, Pane, Scene

from . import motion
from .motion import FURTHEST_AIM, LINKS, TICKS, TIME, Run

SIGMAS = np.geomspace(1e-3, 3, 70)
TRAIL = np.arange(9, 0, -1)
STALLED = (
    "Stalled at a singularity: no small turn of the joints shortens a straight arm, so the step is zero. "
    "Drag the end of the path up or down."
)
RECIPE = """\
def follow(damping):
    q = start
    hand = home = arm_joints(links, q)[-1]
    speed, miss, poses = [0], [0], [q]
    for tick in range(1, ticks + 1):
        goal = home + (1 - abs(2 * tick / ticks - 1)) * (target - home)
        aim = goal * furthest_aim / max(np.linalg.norm(goal), furthest_aim)
        step = damped_step(arm_jacobian(links, q), aim - hand, damping)
        q = q + step
        hand = arm_joints(links, q)[-1]
        speed.append(np.linalg.norm(step))
        miss.append(np.linalg.norm(goal - hand))
        poses.append(q)
    return speed, miss, poses


free_speed, free_miss, _ = follow(0)
speed, miss, poses = follow(damping)
sigma = np.linalg.svd(arm_jacobian(links, poses[time]), compute_uv=False)"""


# The parts of a frame are kept, since moving one slider leaves most of them as they were.


@lru_cache(maxsize=256)
def _arm(name: str, run: Run, now: int) -> Frame:
    joints, before = run.joints[now], run.joints[np.maximum(now - TRAIL, 0)]
    marks = {
        name: kit.xy(*joints.T),
        f"{name}_before": kit.faded(kit.strokes(list(before[..., 0].T), list(before[..., 1].T)), TRAIL**-0.5),
        f"{name}_gap": kit.xy(*np.transpose([joints[-1], run.goal[now]])),
        f"{name}_ellipse": kit.ellipses(joints[-1], 0.2 * motion.jacobian(joints), every=2),
    }
    return Frame(marks)


@lru_cache(maxsize=64)
def _history(name: str, run: Run) -> Frame:
    """Speed and miss over the whole run. Each curve ends on the axis, so that it can be filled."""
    curves = {f"{name}_speed": run.speed, f"{name}_miss": run.miss}
    marks = {mark: kit.xy(np.append(TIME, TICKS), np.append(values, 0)) for mark, values in curves.items()}
    return Frame(
        marks, {f"{name}_peak": kit.fixed(run.speed.max(), 3), f"{name}_worst": kit.fixed(run.miss.max(), 3)}
    )


@lru_cache(maxsize=64)
def _gain_curve(damping: float) -> Frame:
    most = 1 / (2 * damping) if damping else np.inf
    marks = {
        "gain": kit.xy(SIGMAS, gains(SIGMAS, damping**2)),
        "inverse": kit.xy(SIGMAS[[0, -1]], 1 / SIGMAS[[0, -1]]),
    }
    if damping:
        marks["ceiling"] = kit.level(most)
    return Frame(
        marks,
        {
            "lam": kit.short(damping**2),
            "most_gain": kit.short(most, 3),
            "twice_most_gain": kit.short(2 * most, 3),
        },
    )


@lru_cache(maxsize=64)
def _weakest(run: Run) -> list[float]:
    """The Jacobian's smaller σ at each tick."""
    jacobians = [motion.jacobian(joints) for joints in run.joints]
    return np.linalg.svd(jacobians, compute_uv=False)[:, -1].round(12).tolist()


class Model(Lesson):
    damping = kit.Slider(
        0.25, bounds=(0, 100), softbounds=(0.01, 1), log=True, label="Damping", doc="λ = damping²"
    )
    time = kit.Slider(31, bounds=(0, TICKS), step=1, play=True, label="Time")
    target = kit.Points(((2.05, 0.3),), fixed=1, label="Far end of the path")

    @property
    def start(self) -> tuple[float, float]:
        return motion.STRAIGHT if self.preset == "straight" else motion.BENT

    def run(self, damping: float) -> Run:
        return motion.follow(self.start, tuple(self.target[0]), damping)

    def scene(self) -> Scene:
        room, time = (
            Pane(Axis(-0.25, 2.45, ticks={}), Axis(-0.85, 0.85, ticks={}), 1.0),
            Axis(0, TICKS, "time"),
        )
        panes = {
            "free": room,
            "damped": room,
            "speed": Pane(time, Axis(-0.05, 2.3, "radians a step")),
            "miss": Pane(time, Axis(-0.02, 0.9, "link lengths")),
            "gain": Pane(Axis(1e-3, 3, "singular value σ", log=True), Axis(0.02, 300, "gain", log=True)),
        }
        across, up = [1.25, 1.65, 2.05, 2.45], [-0.5, -0.1, 0.3, 0.7]
        if self.preset == "straight":
            across, up = [1.35, 1.75, 2.15], [-0.2, 0, 0.2]
        places = [(place,) for place in product(across, up)]
        return Scene(panes, {"damping": kit.log_stops(0.05, 1, 14)}, {"target": places})

    def fill(self, frame: Frame) -> None:
        now, damped = int(self.time), self.run(self.damping)
        free = self.run(0.0)
        parts = [_history("free", free), _history("damped", damped), _gain_curve(self.damping)]
        for part in (*parts, _arm("free", free, now), _arm("damped", damped, now)):
            frame.marks |= part.marks
            frame.readouts |= part.readouts
        frame.marks |= {
            "path": kit.xy(*damped.goal[[0, TICKS // 2]].T),
            "target": kit.xy(*self.target[0]),
            "goal": kit.xy(*damped.goal[now]),
            "now": kit.upright(now),
        }
        self._pose(frame, damped, now)
        inside = np.hypot(*damped.goal[now]) < LINKS.sum() - 1e-6
        if now and inside and damped.speed[now] < 1e-12 and damped.miss[now] > 1e-6:
            frame.status = STALLED

    def _pose(self, frame: Frame, run: Run, now: int) -> None:
        weakest = _weakest(run)[now]
        gain = float(gains(weakest, self.damping**2))
        frame.marks["weakest"] = kit.xy(*np.fmax([weakest, gain], 1e-9))
        frame.readouts |= {
            "sigma": kit.fixed(weakest, 3),
            "speed": kit.fixed(run.speed[now], 3),
            "bound": kit.fixed(run.error[now] / (2 * self.damping), 3)
            if self.damping
            else kit.digits(np.inf),
        }

    def recipe(self) -> str:
        given = {
            "links": LINKS,
            "start": self.start,
            "target": self.target[0],
            "furthest_aim": FURTHEST_AIM,
            "ticks": TICKS,
            "time": int(self.time),
            "damping": self.damping,
        }
        prints = {
            "free_peak": "max(free_speed)",
            "damped_peak": "max(speed)",
            "free_worst": "max(free_miss)",
            "damped_worst": "max(miss)",
            "sigma": "sigma[-1]",
            "most_gain": "1 / (2 * damping) if damping else np.inf",
        }
        return kit.python_script(self, given, RECIPE.splitlines(), prints)
