"""All that a student may read, in English: texts by their key, and phrases from code."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lsqlab import core, viz
from lsqlab.assets import ASSETS
from lsqlab.viz.course.figure import figure, relabelled
from lsqlab.viz.lessons import GROUPS, create, folder
from lsqlab.viz.lessons.kit import guide
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from lsqlab.viz.wording import extract
from lsqlab.viz.wording.keys import Key, texts
from lsqlab.viz.wording.overlay import IN_TEX

_VIZ, _CORE = Path(viz.__file__).parent, Path(core.__file__).parent
_SPEAKING = (
    *("data/*.py", "protocol/*.py", "report/*.py", "lessons/kit/controls.py", "lessons/kit/typed.py"),
    *("course/answers.py", "server/dispatcher.py", "component/channel.py", "bugs.py"),
)
"""The modules whose sentences reach the page."""
_EXPLAINING = ("arx", "choose", "line", "negative_ridge", "sizes", "structured", "tls", "york")
"""The solvers that say why a lesson's problem has no answer."""
_SILENT = re.compile(r"figures?|recipes?|.*saving|arrays|doubts|options")
"""Plots are asked for their labels, and the rest speak only to programmers."""
_LOOSE = (
    "intercept",
    "intercept {0}",
    "uncertainties",
    "{0} (days since {1})",
    "it",
    "them",
    "nothing",
    "date",
    "time",
    "small",
    "large",
    "smaller",
    "larger",
    " and more",
    "{0} or {1}",
    "{0} and {1}",
)
"""Words that Python puts into sentences, and that look like names in its source."""
_ARTICLE = ("reading", "questions", "derivation", "article_title")


def _in_modules(paths: Iterable[Path]) -> list[str]:
    return [
        each for path in sorted(paths) if not _SILENT.fullmatch(path.stem) for each in extract.in_python(path)
    ]


@cache
def of_page() -> list[str]:
    """The phrases that belong to no lesson: buttons, feedback, and what is said of a user's data."""
    scripts = sorted(ASSETS.glob("*/*.js"))
    found = [each for path in scripts for each in extract.in_script(path.read_text(encoding="utf-8"))]
    found += _in_modules(path for pattern in _SPEAKING for path in _VIZ.glob(pattern))
    solvers = _in_modules(_CORE / f"{name}.py" for name in _EXPLAINING)
    return [*dict.fromkeys([*found, *_LOOSE, *(each for each in solvers if " must " not in each)])]


def _in_frames(name: str) -> Iterator[str]:
    """Single words, which the source does not tell from names, as the examples and steps show them."""
    words = script(name)
    states: list[tuple[str, dict[str, Any]]] = [
        (preset, {}) for preset in words.presets if preset != DATA_PRESET
    ]
    for preset, values in states + [
        (step.preset, step.set) for step in words.steps if step.preset and step.set
    ]:
        lesson = create(name)
        lesson.apply(preset, lesson.clean(values))
        frame = lesson.frame()
        for axis in (axis for pane in lesson.cached_scene().panes.values() for axis in (pane.x, pane.y)):
            yield from (axis.title, *(axis.ticks or {}).values())
        yield from (label for marked in frame.landmarks.values() for label in marked)
        yield from (text for text in frame.readouts.values() if not re.search(r"\d", text))


def of_lesson(name: str) -> list[str]:
    """The phrases of a lesson's code: its controls, plots and statuses, and the words in its equations."""
    labels = [GROUPS[name]]
    relabelled([figure(name)[part] for part in ("controls", "plots")], labels.append)
    labels += [found[2] for each in script(name).equations for found in IN_TEX.finditer(each.tex)]
    modules = [*folder(name).glob("*.py")]
    imported = re.findall(
        r"lessons\.shared(?:\.| import )(\w+)", "".join(p.read_text("utf-8") for p in modules)
    )
    said = _in_modules(modules + [*_VIZ.glob("lessons/shared/*.py")] * bool(imported))
    said = [each for each in said if not any(each in extract.sentences(label) for label in labels)]
    patterns = [extract.pattern(each) for each in said]
    shown = [each for each in _in_frames(name) if not any(pattern.fullmatch(each) for pattern in patterns)]
    return [*dict.fromkeys(filter(extract.has_words, labels + said + shown))]


def lesson_texts(name: str) -> dict[Key, str]:
    return texts(script(name), ("lessons", name))


def guide_texts() -> dict[Key, str]:
    """The contents, routes and glossary. A term's `also` holds its other spellings, with commas between."""
    found = texts(guide.contents(), ("contents",)) | {("glossary", "notation"): guide.glossary().notation}
    for name in guide.ROUTES:
        found |= texts(guide.route(name), ("routes", name))
    for term in guide.glossary().terms:
        parts = {"name": term.name, "also": ", ".join(term.also), "text": term.text}
        found |= {("glossary", "terms", term.name, part): text for part, text in parts.items()}
    return found


def is_shipped(key: Key) -> bool:
    """Whether our catalogues translate this text. They leave articles and the glossary in English."""
    if key[0] == "routes":
        return key[2] in ("title", "text")
    return key[0] == "contents" or (key[0] == "lessons" and key[2] not in (*_ARTICLE, "equations"))
