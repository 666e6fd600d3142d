"""Any built-in lesson is a fair example to copy."""

import ast
import re
import sys

import pytest

from lsqlab import core
from lsqlab.viz import drawing, kit
from lsqlab.viz.cli import main
from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import NAMES, create, folder
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host
from tests.servers import ROOT

MANUAL = (ROOT / "docs/kit.md").read_text(encoding="utf-8")
SHARED = "lsqlab.viz.lessons.shared"
PUBLIC = {f"{module.__name__}.{name}" for module in (core, kit, drawing) for name in module.__all__} | {
    f"{SHARED}.{module}.{name}"
    for module, names in re.findall(r"^\| `(\w+)` \| (`.*`) \| .* \|$", MANUAL, re.MULTILINE)
    for name in re.findall(r"\w+", names)
}
MODULES = {name.rpartition(".")[0] for name in PUBLIC}


def imported(source):
    """The full name of everything that a file takes from outside its folder."""
    nodes, modules = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            for alias in node.names:
                if (name := f"{'.' * node.level}{node.module}.{alias.name}") in MODULES:
                    modules[alias.asname or alias.name] = name
                else:
                    yield name
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            yield f"{modules[node.value.id]}.{node.attr}"


def private(source):
    outside = {"numpy", *sys.stdlib_module_names}
    return {name for name in imported(source) if name.partition(".")[0] not in outside} - PUBLIC


@pytest.mark.parametrize(
    "source",
    [
        "from ..line import model",
        "from lsqlab.viz.lessons.line.model import Model",
        "from lsqlab.core.linalg import resolved_svd",
        "from lsqlab.viz.lessons.shared import lines\nlines.NO_BEST",
        "import scipy",
    ],
)
def test_a_private_import_is_noticed(source):
    assert private(source)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_uses_only_public_names(name):
    assert type(create(name)).__bases__ == (kit.Lesson,)
    for path in folder(name).glob("*.py"):
        assert not private(path.read_text(encoding="utf-8")), path.name


@pytest.mark.parametrize("name", NAMES)
def test_a_copied_folder_is_the_same_lesson(name, tmp_path, add_lesson):
    assert main(["new", str(tmp_path / f"my-{name}"), "--from", name]) == 0
    copy = add_lesson(tmp_path / f"my-{name}")
    assert describe(copy)["title"] == f"My {name.replace('-', ' ')}"
    assert type(create(copy)) is not type(create(name))
    assert describe(copy)["plots"] == describe(name)["plots"]
    for preset in create(name).param.preset.objects:
        ours, theirs = (Host().picture(create(each, preset=preset))["frame"] for each in (name, copy))
        assert wire.dumps(ours) == wire.dumps(theirs)
