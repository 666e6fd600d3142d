"""The engine of a live export: Pyodide, NumPy, and the very code that answers a served page."""

import hashlib
import io
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz import bundle, lessons
from lsqlab.viz.export import fetch, licences, own_files, trial
from lsqlab.viz.files import write
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.sources import OURS, sources
from lsqlab.viz.tables import container

LIBRARIES = {
    "param": "param",
    "charset_normalizer": "charset-normalizer",
    "openpyxl": "openpyxl",
    "et_xmlfile": "et-xmlfile",
    "dateutil": "python-dateutil",
}
"""The name that each is imported by, and the name that it is installed by."""
_ARCHIVES = ("python_stdlib.zip", "packages.zip")
_UNUSED_IN_NUMPY = re.compile(r"/tests/|_tests\.|^numpy/(random|f2py|testing|polynomial|_pyinstaller)/")

OwnStates = dict[str, list[trial.State]]
"""Lessons of one's own, each with the states that a lecture or --set names."""


@dataclass(frozen=True)
class Engine:
    packed: str
    notices: str


def _stored_zip(files: dict[str, bytes]) -> bytes:
    """Not compressed: the page's one gzip does better, and the browser undoes it faster than Python can."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _run_in_node(module: str, files: dict[str, bytes], *wanted: str) -> dict[str, bytes] | None:
    """Call a module's `main` in the engine, and give the files that it leaves. None if Node fails."""
    node = shutil.which("node")
    if node is None:
        return None
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in (files | {"node.mjs": bundle.asset("engine/node.mjs").encode()}).items():
            (folder / name).write_bytes(content)
        done = subprocess.run([node, "node.mjs", module], cwd=folder, capture_output=True)
        if not (folder / "started").exists():
            return None
        if done.returncode:
            raise RuntimeError(f"The engine failed in {module}: {done.stderr.decode(errors='replace')}")
        return {name: (folder / name).read_bytes() for name in wanted if (folder / name).exists()}


def _precompiled(files: dict[str, bytes], say: Callable[[str], None]) -> dict[str, bytes]:
    """The two archives with bytecode in place of source, which halves the engine's start.

    Only Pyodide's own Python can make that bytecode. Without a Node to run it, the source is kept.
    """
    digest = hashlib.sha256(b"".join(files[name] for name in _ARCHIVES)).hexdigest()[:16]
    cached = fetch.cache_folder() / f"bytecode-{digest}.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(cached) as both:
        return {name: both.read(name) for name in _ARCHIVES}
    say("Compiling the engine's Python")
    compiled = _run_in_node("lsqlab.viz.export.precompile", files, *_ARCHIVES)
    if compiled is None:
        say("With no working Node to compile it, the engine will start more slowly.")
        return {}
    with suppress(OSError):  # a cache that cannot be written is done without
        for stale in cached.parent.glob("bytecode-*.zip"):
            stale.unlink(missing_ok=True)
        write({cached.name: _stored_zip(compiled)}, cached.parent)
    return compiled


def _own_files(own: OwnStates, source: Source | None, say: Callable[[str], None]) -> dict[str, bytes]:
    carried: dict[str, bytes] = {}
    for name, states in own.items():
        needed = own_files.needed(name, source, states, ["numpy", "lsqlab", *LIBRARIES], _UNUSED_IN_NUMPY)
        say(f"Anyone with the page can read these files, which {name} needs: {', '.join(needed)}")
        carried |= needed
    return carried


def _try_out(files: dict[str, bytes], own: OwnStates, say: Callable[[str], None]) -> None:
    """The browser's Python lacks more than libraries: it has no threads, processes or sockets."""
    given = files | {"states.json": wire.dumps(own).encode()}
    left = _run_in_node(trial.__name__, given, "refusal.txt")
    if left is None:
        say(f"With no working Node, {' and '.join(own)} could not be tried in the engine. Try the page.")
    elif left:
        raise InputError(left["refusal.txt"].decode())


def build(
    own_copy: Path | None,
    source: Source | None,
    say: Callable[[str], None],
    names: Collection[str] = (),
    steps: Collection[dict[str, Any]] = (),
) -> Engine:
    """Of one's own lessons, it carries those in `names`, and tries them in the states of these steps too."""
    own: OwnStates = {name: [] for name in names if name in lessons.OWN}
    for step in steps:
        if (state := step["state"]) and state["lesson"] in own:
            own[state["lesson"]] += [(state["preset"], each["values"]) for each in step["variants"]]
    carried = _own_files(own, source, say)
    files, wheel_path = fetch.engine_files(own_copy, say)
    with zipfile.ZipFile(wheel_path) as wheel:
        names = wheel.namelist()
        used = [name for name in names if name.endswith((".py", ".so")) and not _UNUSED_IN_NUMPY.search(name)]
        packages = {name: wheel.read(name) for name in used}
        numpy_notices = [wheel.read(name).decode() for name in names if licences.is_notice(name)]
    for package in (*LIBRARIES, *OURS):
        packages |= sources(package)
    files["packages.zip"] = _stored_zip(packages)
    files |= _precompiled(files, say)
    files["worker.js"] = bundle.asset("engine/worker.js").encode()
    if source:
        files["data.npz"] = source.frozen()
    if own:
        files["own.zip"] = _stored_zip(carried)
        _try_out(files, own, say)
    notices = [
        f"=== Pyodide {fetch.PYODIDE} ===\n\n{licences.bundled('pyodide')}",
        f"=== {wheel_path.name} ===\n\nModules that the lessons do not use are left out.",
        *numpy_notices,
        licences.notices(*LIBRARIES.values()),
    ]
    return Engine(container.pack_files(files), "\n\n".join(notices))
