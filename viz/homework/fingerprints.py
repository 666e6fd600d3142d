"""Names each question by what it asks, so that an answer stays with its question when a homework is mended.

assets/study/fingerprints.js matches them in the page in the same way.
"""

import hashlib
import json
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from typing import Any

from lsqlab.viz.lessons.kit.step import Step

# Where each part stands. They are short, because a course site keeps 4,096 characters for 80 questions.
_ID, _SETUP, _WORDS, _CHOICES = slice(0, 3), slice(3, 7), slice(7, 11), slice(11, 14)


def _hashed(value: Any, length: int) -> str:
    """The same for 1 and 1.0, and for any order of a table's keys."""
    plain = json.loads(json.dumps(value, default=str), parse_int=float)
    digest = hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).digest()
    return urlsafe_b64encode(digest).decode()[:length]


def of_choices(step: Step) -> list[str]:
    """One for each choice, so that an answer follows its choice to another place in the list."""
    return [_hashed(choice.split(), 4) for choice in step.answer.choices] if step.answer else []


def of_question(step: Step) -> str:
    """Its id, the state that its answer comes from, its words and its choices. What is right is no part."""
    answer = step.answer
    assert answer is not None
    state = (step.lesson, step.preset, step.set, step.columns, list(step.vary.items()))
    several = isinstance(answer.right, list)
    return (
        _hashed(step.id, 3)
        + _hashed((state, answer.kind, answer.readout, answer.guess, several), 4)
        + _hashed(f"{step.title} {step.text} {step.caption}".split(), 4)
        + (_hashed(sorted(of_choices(step)), 3) if answer.choices else "...")
    )


def of_sheet(questions: Sequence[Step]) -> str:
    return _hashed([of_question(step) for step in questions], 12)


def _agree(old: str, new: str, *parts: slice) -> bool:
    return all(old[part] == new[part] for part in (_SETUP, *parts))


def carry_over(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The question that each old one has become: itself, moved, or mended in its words or in its choices."""
    found = {each: each for each in old if each in new}
    for parts in ((_WORDS, _CHOICES), (_ID, _WORDS), (_ID, _CHOICES)):
        taken = set(found.values())
        free = [each for each in new if each not in taken]
        for before in (each for each in old if each not in found):
            if after := next((each for each in free if _agree(before, each, *parts)), None):
                found[before] = after
                free.remove(after)
    return found


def is_same_homework(old: Sequence[str], new: Sequence[str], same_title: bool) -> bool:
    """Under one title, one sure match is enough. Choices such as Yes and No alone are no sure match."""
    carried = carry_over(old, new).items()
    sure = [before for before, after in carried if before.endswith(".") or _agree(before, after, _WORDS)]
    return bool(sure) and (same_title or len(sure) == len(old) == len(new))


def of_format_1(questions: Sequence[Step]) -> str:
    """The name that answers in format 1 give to the whole sheet."""
    asked = [
        (
            step.id,
            step.lesson,
            step.preset,
            step.set,
            step.columns,
            step.vary,
            answer.kind,
            len(answer.choices),
        )
        for step in questions
        if (answer := step.answer)
    ]
    return hashlib.sha256(json.dumps(asked, separators=(",", ":")).encode()).hexdigest()[:16]
