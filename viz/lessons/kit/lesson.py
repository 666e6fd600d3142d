"""The base of every lesson: controls in, a frame out."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import numpy as np
import param

from lsqlab.core.errors import InputError
from lsqlab.viz.bugs import noting_state
from lsqlab.viz.lessons import OWN
from lsqlab.viz.lessons.kit.controls import Control
from lsqlab.viz.lessons.kit.frame import Array, Frame, Scene
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

Result = TypeVar("Result")


class Lesson(param.Parameterized):
    """A subclass declares its controls and defines `scene` and `fill`."""

    preset: Any = param.Selector(doc="A named set of control values. Choosing one sets the controls.")

    results: Any = param.Dict({}, doc="The readouts as numbers. A `view` keeps it up to date.")

    scene_on: ClassVar[tuple[str, ...]] = ()
    """Controls that the scene depends on, besides the preset and the data."""

    def __init__(self, slug: str, /, data: "Dataset | None" = None, **values: Any) -> None:
        super().__init__()
        self.slug, self.script = slug, script(slug)
        self._memory: dict[str, tuple[Any, Any]] = {}
        self.controls: dict[str, Control] = {
            name: control
            for name, control in type(self).param.objects().items()
            if isinstance(control, Control)
        }
        self.use(data)
        self.param.preset.check_on_set = True
        self.apply(values.pop("preset", None), values)
        self.param.watch(self._follow_preset, ["preset", *self.controls], onlychanged=False)

    def use(self, data: "Dataset | None") -> None:
        """Take a user's data, or none. Their preset is on offer only while there are some."""
        self.data = data
        self.param.preset.objects = [name for name in self.script.presets if data or name != DATA_PRESET]

    def scene(self) -> Scene:
        """Axes and slider stops. Called on a lesson that stands at its preset's own values."""
        raise NotImplementedError

    def at_preset(self) -> Self:
        """A copy at the preset's own values, apart from those that the scene depends on."""
        settings = {name: getattr(self, name) for name in self.scene_on}
        return type(self)(self.slug, self.own_data, preset=self.preset, **settings)

    def cached_scene(self) -> Scene:
        """The scene in use. It is the same object until something that it depends on changes."""
        key = (self.preset, self.own_data, *(_frozen(getattr(self, name)) for name in self.scene_on))
        with noting_state(self):
            return self.memoize("scene", key, lambda: self.at_preset().scene())

    def fill(self, frame: Frame) -> None:
        """Add the marks and readouts for the present control values."""
        raise NotImplementedError

    def frame(self) -> Frame:
        """The picture for the present control values. The settings are readouts too."""
        settings = {name: _frozen(value) for name, value in self.values().items()}
        frame = Frame(readouts={name: self.controls[name].text(value) for name, value in settings.items()})
        with np.errstate(all="ignore"), noting_state(self):
            self.fill(frame)
            if frame.adopted and not np.isfinite(list(frame.adopted.values())).all():
                raise ValueError(f"frame.adopted must hold finite numbers, not {frame.adopted}")
        return frame

    def keep_results(self) -> None:
        """From now on, `results` follows the controls. That costs a frame for each change."""

        def update(*_: param.parameterized.Event) -> None:
            self.results = self.frame().numbers

        update()
        self.param.watch(update, ["preset", *self.controls], precedence=1)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.controls}

    @property
    def own_data(self) -> "Dataset | None":
        """The user's data, while their preset is the one in use."""
        return self.data if self.preset == DATA_PRESET else None

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        """Control values that suit a user's data."""
        return {}

    def preset_values(self, preset: str) -> dict[str, Any]:
        presets = self.script.presets
        if not isinstance(preset, str) or preset not in presets:
            raise InputError(f"preset must be one of {', '.join(presets)}, not {preset!r:.40}.")

        def work() -> dict[str, Any]:
            values = {name: control.default for name, control in self.controls.items()}
            values |= presets[preset].set
            if preset != DATA_PRESET:
                return self.clean(values)
            if self.data is None:
                raise InputError("This state needs a data file, and none is loaded.")
            return self.clean(values | self.data_values(self.data))

        return self.memoize("preset", (preset, self.data), work)

    def memoize(self, name: str, key: Any, work: Callable[[], Result]) -> Result:
        """The result of `work`, which runs again only when `key` changes."""
        if name not in self._memory or self._memory[name][0] != key:
            with np.errstate(all="ignore"):
                self._memory[name] = key, work()
        return self._memory[name][1]

    def clean(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values.keys() - self.controls.keys():
            raise InputError(
                f"{self.slug} has no control called {name!r:.40}. It has {', '.join(self.controls)}."
            )
        return {name: self.controls[name].read(value) for name, value in values.items()}

    def apply(self, preset: str | None, values: Mapping[str, Any]) -> None:
        """Go to a preset with some controls changed, in one update. A bad value changes nothing."""
        if preset is None:
            presets = self.script.presets
            preset = DATA_PRESET if self.data and DATA_PRESET in presets else next(iter(presets))
        wanted = self.preset_values(preset) | self.clean(values)
        if preset == self.preset:
            self.param.update({k: value for k, value in wanted.items() if value != _frozen(getattr(self, k))})
        else:
            self.param.update(preset=preset, **wanted)

    def _follow_preset(self, *events: param.parameterized.Event) -> None:
        if any(event.name == "preset" and event.new != event.old for event in events):
            given = {event.name for event in events}
            values = self.preset_values(self.preset)
            self.param.update({name: value for name, value in values.items() if name not in given})

    def rows_fitted(self) -> int:
        """How many of the user's rows are in the fit."""
        return len(self.own_data.y) if self.own_data else 0

    def remark(self) -> str:
        """Anything to tell the user about how their rows are used or drawn."""
        return ""

    def columns(self) -> dict[str, Array]:
        """The data and the fit, for saving. Empty where the lesson has no data to save."""
        return {}

    def recipe(self) -> str:
        """A few lines of Python that print the numbers on screen."""
        usual = self.preset_values(self.preset)
        changed = "".join(f", {name}={v!r}" for name, v in self.values().items() if v != usual[name])
        numbers = self.frame().numbers
        listed = [row.name for row in self.script.readouts if row.name in numbers]
        own = f"add({OWN[self.slug].name!r})  # the path of the lesson's folder\n" if self.slug in OWN else ""
        return (
            f"from lsqlab.viz.lessons import {'add, ' * bool(own)}create\n\n{own}"
            f"numbers = create({self.slug!r}, preset={self.preset!r}{changed}).frame().numbers\n"
            f"for name in {listed!r}:\n"
            "    print(name, numbers[name])\n"
        )


def _frozen(value: Any) -> Any:
    """A value that is safe to keep and compare. Python code may assign points as a list or an array."""
    return tuple(map(_frozen, value)) if isinstance(value, list | np.ndarray) else value


def kept(*names: str) -> Callable[[Callable[[Any], Result]], Callable[[Any], Result]]:
    """Keep a method's result until one of these controls, the preset or the data changes."""

    def decorate(method: Callable[[Any], Result]) -> Callable[[Any], Result]:
        @wraps(method)
        def remembered(self: Lesson) -> Result:
            key = (self.preset, self.data, *(_frozen(getattr(self, name)) for name in names))
            return self.memoize(method.__name__, key, lambda: method(self))

        return remembered

    return decorate
