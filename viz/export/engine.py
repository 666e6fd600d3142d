"""The engine of a live export: Pyodide, NumPy, and the very code that answers a served page."""

import hashlib
import io
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lsqlab.viz import bundle, lessons
from lsqlab.viz.export import fetch, licences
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


def _precompiled(files: dict[str, bytes], say: Callable[[str], None]) -> dict[str, bytes]:
    """The two archives with bytecode in place of source, which halves the engine's start.

    Only Pyodide's own Python can make that bytecode. Without a Node to run it, the source is kept.
    """
    digest = hashlib.sha256(b"".join(files[name] for name in _ARCHIVES)).hexdigest()[:16]
    cached, node = fetch.cache_folder() / f"bytecode-{digest}.zip", shutil.which("node")
    if node and not cached.exists():
        say("Compiling the engine's Python")
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
            folder = Path(scratch)
            for name, content in (
                files | {"precompile.mjs": bundle.asset("engine/precompile.mjs").encode()}
            ).items():
                (folder / name).write_bytes(content)
            if subprocess.run([node, "precompile.mjs"], cwd=folder, capture_output=True).returncode == 0:
                (folder / "both").write_bytes(
                    _stored_zip({name: (folder / name).read_bytes() for name in _ARCHIVES})
                )
                for stale in cached.parent.glob("bytecode-*.zip"):
                    stale.unlink(missing_ok=True)
                (folder / "both").replace(cached)
    if not cached.exists():
        say("With no working Node to compile it, the engine will start more slowly.")
        return {}
    with zipfile.ZipFile(cached) as both:
        return {name: both.read(name) for name in _ARCHIVES}


def build(own_copy: Path | None, source: Source | None, say: Callable[[str], None]) -> Engine:
    files, wheel_path = fetch.engine_files(own_copy, say)
    with zipfile.ZipFile(wheel_path) as wheel:
        names = wheel.namelist()
        used = [name for name in names if name.endswith((".py", ".so")) and not _UNUSED_IN_NUMPY.search(name)]
        packages = {name: wheel.read(name) for name in used}
        numpy_notices = [wheel.read(name).decode() for name in names if licences.is_notice(name)]
    for package in (*LIBRARIES, *OURS, *map(lessons.package, lessons.OWN)):
        packages |= sources(package)
    files["packages.zip"] = _stored_zip(packages)
    files |= _precompiled(files, say)
    files["worker.js"] = bundle.asset("engine/worker.js").encode()
    if source:
        files["data.npz"] = source.frozen()
    notices = [
        f"=== Pyodide {fetch.PYODIDE} ===\n\n{licences.bundled('pyodide')}",
        f"=== {wheel_path.name} ===\n\nModules that the lessons do not use are left out.",
        *numpy_notices,
        licences.notices(*LIBRARIES.values()),
    ]
    return Engine(container.pack_files(files), "\n\n".join(notices))
