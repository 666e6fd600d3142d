"""The one kind of step that captions, articles, questions, lectures and homework are all lists of."""

from dataclasses import dataclass, field
from typing import Any

from lsqlab.viz.lessons.kit.schema import mistake


@dataclass(frozen=True)
class Slip:
    """A likely wrong number: a `value`, another `readout`, or this one with a control changed."""

    hint: str
    value: float | str | None = None
    readout: str = ""
    set: dict[str, Any] = field(default_factory=dict)
    square: str = ""
    root: str = ""


@dataclass(frozen=True)
class Answer:
    """What is right comes from the lesson's frame, from a formula in `value`, or from `right`."""

    readout: str = ""
    value: float | str | None = None
    within: float | None = None
    slips: list[Slip] = field(default_factory=list)
    below: float | None = None
    above: float | None = None
    choices: list[str] = field(default_factory=list)
    right: int | list[int] = 0
    why: list[str] = field(default_factory=list)
    guess: str = ""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.readout, self.value is not None, self.choices, self.guess))) != 1:
            raise mistake("answer", "give exactly one of readout, value, choices and guess.")
        own = {"number": ("within", "slips"), "goal": ("below", "above"), "choice": ("right", "why")}
        for kind, keys in own.items():
            for key in keys:
                if kind != self.kind and getattr(self, key) != getattr(type(self), key, []):
                    raise mistake(f"answer.{key}", f"belongs to a {kind}, and this is a {self.kind}.")
        if self.within is not None and self.within <= 0:
            raise mistake("answer.within", "must be more than 0.")
        if self.below is not None and self.above is not None and self.below < self.above:
            raise mistake("answer.below", "is less than `above`, so nothing can meet both.")
        if self.choices and not (self.places and all(1 <= at <= len(self.choices) for at in self.places)):
            raise mistake("answer.right", f"must be from 1 to {len(self.choices)}, the number of choices.")
        if self.why and len(self.why) != len(self.choices):
            raise mistake("answer.why", f"needs one reply for each of the {len(self.choices)} choices.")
        if self.value is not None and any(slip.value is None for slip in self.slips):
            raise mistake("answer.slips", "each needs a `value`, as the answer has.")

    @property
    def places(self) -> list[int]:
        """The right choices, counted from 1."""
        return sorted({*self.right}) if isinstance(self.right, list) else [self.right]

    @property
    def kind(self) -> str:
        if self.value is not None:
            return "number"
        if self.readout:
            return "number" if self.below is None and self.above is None else "goal"
        return "choice" if self.choices else "guess"


@dataclass(frozen=True)
class Step:
    """An optional state of a figure, words, things hidden, and an optional answer."""

    lesson: str = ""
    preset: str | None = None
    set: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, Any] | None = None
    view: str | None = None
    layers: list[str] | None = None
    plots: list[str] | None = None
    controls: list[str] | None = None
    readouts: list[str] | None = None
    hide: list[str] | None = None
    title: str = ""
    caption: str = ""
    text: str = ""
    derivation: bool = False
    id: str = ""
    vary: dict[str, list[Any]] = field(default_factory=dict)
    answer: Answer | None = None
    explain: str = ""
    hints: list[str] = field(default_factory=list)
    marks: float = 1
    tries: int | None = None
    macros: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, usual in (("hints", []), ("marks", 1), ("tries", None)):
            if not self.answer and getattr(self, key) != usual:
                raise mistake(key, "belongs to a question, and this step has no `answer`.")
        if not 0 < self.marks <= 1000:
            raise mistake("marks", "must be more than 0, and at most 1000.")
        if self.tries is not None and not 1 <= self.tries <= 99:
            raise mistake("tries", "must be from 1 to 99.")
