import sys

import pytest

from lsqlab.viz import lessons


@pytest.fixture
def add_lesson(monkeypatch):
    """Takes in a folder as an own lesson, and forgets it afterwards."""
    monkeypatch.setenv("LSQLAB_LESSON_DIRS", "")
    before = set(lessons.OWN)
    yield lessons.add
    for name in lessons.OWN.keys() - before:
        del sys.modules[lessons.package(name)], lessons.OWN[name], lessons.GROUPS[name]
        lessons.NAMES.remove(name)
