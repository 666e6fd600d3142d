"""A two-link arm following a target out to full reach, with and without damping."""

from dataclasses import dataclass

import numpy as np

from lsqlab.core import arm_jacobian, arm_joints, damped_step, gains
from lsqlab.viz.lessons.kit.controls import Points, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.shapes import decades, ellipses, level, upright, xy
from lsqlab.viz.lessons.kit.stops import log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed, short

LINKS = np.array([1.0, 1.0])
BENT, STRAIGHT = np.array([1.35, -1.95]), np.zeros(2)
TICKS = 60
TIME = np.arange(TICKS + 1)
SIGMAS = np.geomspace(1e-3, 3, 70)
STALLED = (
    "Stalled, not converged: no small joint motion shortens a straight arm, so the step is zero. "
    "Move the target off its line."
)


@dataclass(frozen=True)
class Run:
    """At each tick: the joint angles, the step that led to them, the error it answered, and the miss left."""

    q: Array
    speed: Array
    error: Array
    miss: Array
    hand: Array


def follow(start: Array, path: Array, damping: float) -> Run:
    """One damped step a tick, towards where the target is now."""
    q, hand = [start], [arm_joints(LINKS, start)[-1]]
    for target in path[1:]:
        q.append(q[-1] + damped_step(arm_jacobian(LINKS, q[-1]), target - hand[-1], damping))
        hand.append(arm_joints(LINKS, q[-1])[-1])
    speed, error, miss = (
        np.linalg.norm(v, axis=1) for v in (np.diff(q, axis=0), path[1:] - hand[:-1], path - hand)
    )
    return Run(np.array(q), np.append(0, speed), np.append(0, error), miss, np.array(hand))


class Model(Lesson):
    damping = Slider(
        0.25, bounds=(0, 100), softbounds=(0.01, 1), log=True, label="Damping", doc="λ = damping²"
    )
    time = Slider(31, bounds=(0, TICKS), step=1, play=True, label="Time")
    target = Points(((2.05, 0.3),), fixed=1, label="Far end of the path")

    @property
    def start(self) -> Array:
        return STRAIGHT if self.preset == "straight" else BENT

    @kept("target")
    def path(self) -> Array:
        home = arm_joints(LINKS, self.start)[-1]
        return home + (1 - abs(2 * TIME / TICKS - 1))[:, None] * (np.array(self.target[0]) - home)

    @kept("target")
    def undamped(self) -> Run:
        return follow(self.start, self.path(), 0.0)

    @kept("target", "damping")
    def damped(self) -> Run:
        return follow(self.start, self.path(), self.damping)

    def scene(self) -> Scene:
        room, time = Pane(Axis(-0.3, 2.5, ticks={}), Axis(-1.05, 1.1, ticks={}), 1.0), Axis(0, TICKS, "time")
        panes = {
            "free": room,
            "damped": room,
            "speed": Pane(time, Axis(8e-3, 5, "radians a tick", log=True)),
            "miss": Pane(time, Axis(-0.03, 0.9, "link lengths")),
            "gain": Pane(Axis(1e-3, 3, "σ", log=True), Axis(0.02, 300, "gain", log=True)),
        }
        return Scene(panes, {"damping": log_stops(0.05, 1, 14)})

    def fill(self, frame: Frame) -> None:
        now, path = int(self.time), self.path()
        for name, run in (("free", self.undamped()), ("damped", self.damped())):
            J = arm_jacobian(LINKS, run.q[now])
            frame.marks |= {
                name: xy(*arm_joints(LINKS, run.q[now]).T),
                f"{name}_before": xy(*arm_joints(LINKS, run.q[max(now - 1, 0)]).T),
                f"{name}_ellipse": ellipses(run.hand[now], 0.2 * J),
                f"{name}_speed": xy(TIME[1:], decades(np.maximum(run.speed[1:], 1e-5))),
                f"{name}_miss": xy(TIME, run.miss),
            }
            frame.readouts |= {
                f"{name}_peak": fixed(run.speed.max(), 3),
                f"{name}_worst": fixed(run.miss.max(), 3),
            }
        frame.marks |= {
            "reach": ellipses((0, 0), np.eye(2), LINKS.sum()),
            "path": xy(*path[[0, TICKS // 2]].T),
            "target": xy(*self.target[0]),
            "goal": xy(*path[now]),
            "now": upright(now),
        }
        self._bound(frame, self.damped(), now)

    def _bound(self, frame: Frame, run: Run, now: int) -> None:
        damping, lam = self.damping, self.damping**2
        weakest = round(np.linalg.svd(arm_jacobian(LINKS, run.q[now]), compute_uv=False)[-1], 12)
        frame.marks |= {
            "gain": xy(decades(SIGMAS), decades(gains(SIGMAS, lam))),
            "inverse": xy(decades(SIGMAS[[0, -1]]), -decades(SIGMAS[[0, -1]])),
            "weakest": xy(decades(weakest, 1e-9), decades(gains(weakest, lam), 1e-9)),
        }
        if damping > 0:
            frame.marks["bound"] = xy(TIME[1:], decades(np.maximum(run.error[1:] / (2 * damping), 1e-5)))
            frame.marks["ceiling"] = level(-np.log10(2 * damping))
        frame.readouts |= {
            "lam": short(lam),
            "sigma": fixed(weakest, 3),
            "speed": fixed(run.speed[now], 3),
            "bound": fixed(run.error[now] / (2 * damping), 3) if damping else digits(np.inf),
        }
        frame.landmarks["damping"] = {"0": 0}
        if now and run.speed[now] < 1e-12 and run.miss[now] > 1e-6:
            frame.status = STALLED
