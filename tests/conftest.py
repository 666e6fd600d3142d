import logging
import sys

import numpy as np
import pytest

from lsqlab.viz import lessons
from tests.servers import ROOT


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Where a test runs in each delivery, the case that starts the engine is a slow one."""
    for item in items:
        if hasattr(item, "callspec") and "live" in item.callspec.id.split("-"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def logged_bugs():
    """The bugs that lsqlab logs in this process. Any that are left in the list fail the test."""
    bugs, handler = [], logging.Handler(logging.ERROR)
    handler.emit = lambda record: bugs.append(handler.format(record))
    logging.getLogger("lsqlab").addHandler(handler)
    yield bugs
    logging.getLogger("lsqlab").removeHandler(handler)
    assert not bugs, "\n".join(bugs)


@pytest.fixture
def stored_lecture():
    return ROOT / "tests/stored/lecture-format-1.toml"


@pytest.fixture(scope="session")
def stored_sheet():
    return ROOT / "tests/stored/homework-format-1.toml"


@pytest.fixture
def csv_file(tmp_path):
    """Writes named columns as a clean CSV."""

    def write(name="data.csv", /, **columns):
        path = tmp_path / name
        np.savetxt(
            path, np.column_stack([*columns.values()]), "%.17g", ",", header=",".join(columns), comments=""
        )
        return path

    return write


@pytest.fixture(scope="session")
def made_up_words(tmp_path_factory):
    from tests.wording import made_up

    return made_up.write(tmp_path_factory.mktemp("words") / "made-up.toml")


@pytest.fixture
def add_lesson(monkeypatch):
    """Takes in a folder as an own lesson, and forgets it afterwards."""
    monkeypatch.setenv("LSQLAB_LESSON_DIRS", "")
    before = set(lessons.OWN)
    yield lessons.add
    for name in lessons.OWN.keys() - before:
        del sys.modules[lessons.package(name)], lessons.OWN[name], lessons.GROUPS[name]
        lessons.NAMES.remove(name)
