"""Saved states with words: a lesson's steps and questions, and a lecture's steps."""

import re
from typing import Any

from lsqlab.viz.page.source import Source, lesson_with


def resolve(name: str, step: dict[str, Any], source: Source | None = None) -> dict[str, Any]:
    """The step as the page plays it. `{slope}` in its words becomes that readout at the step's own state."""
    lesson = lesson_with(source, name, preset=step.get("preset"))
    values = lesson.clean(step.get("set", {}))
    lesson.apply(lesson.preset, values)
    readouts = lesson.frame().readouts

    def number(match: re.Match[str]) -> str:
        return re.sub("^-", "−", readouts.get(match[1], match[0]))

    state = {"lesson": name, "preset": lesson.preset, "values": values}
    state |= {key: step[key] for key in ("view", "layers") if key in step}
    words: dict[str, str] = {
        key: re.sub(r"\{(\w+)\}", number, step[key]) for key in ("caption", "ask", "answer") if key in step
    }
    return {"state": state, **words}
