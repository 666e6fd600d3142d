"""Which files of one's own lesson a live export carries. Anyone with the page can read them."""

import ast
import re
from collections.abc import Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from lsqlab.viz import lessons
from lsqlab.viz.export import trial
from lsqlab.viz.protocol.source import Source


def needed(
    name: str,
    source: Source | None,
    named: list[trial.State],
    carried: Collection[str],
    unused: re.Pattern[str],
) -> dict[str, bytes]:
    """By their paths from the folder's parent. Raises InputError if the engine lacks something."""
    folder = lessons.folder(name)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        waiting = pool.submit(trial.files_used, name, source, named, carried, unused).result()
    waiting |= {folder / file for file in lessons.FILES}
    found = set[Path]()
    while waiting:
        found.add(path := waiting.pop())
        if path.suffix == ".py":
            waiting |= {
                each for each in _imports(path) if each.is_relative_to(folder) and each.is_file()
            } - found
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in sorted(found)}


def _imports(path: Path) -> Iterator[Path]:
    """The files that its relative imports may mean, even in a branch that the trial never took."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            for alias in node.names:
                place = path.parents[node.level - 1]
                for part in f"{node.module or ''}.{alias.name}".strip(".").split("."):
                    place /= part
                    yield from (place.with_suffix(".py"), place / "__init__.py")
