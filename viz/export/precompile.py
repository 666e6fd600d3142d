"""Runs inside Pyodide, under Node: swaps the modules that the engine imports for their bytecode."""

import importlib.util
import io
import marshal
import sys
import zipfile
from pathlib import Path

from lsqlab.viz.lessons import NAMES
from lsqlab.viz.protocol.host import Host


def _imported_files() -> set[str]:
    host = Host()
    for name in NAMES:
        host.picture(host.lesson(name))
    return {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}


def rewrite(archive: Path, unpacked_at: str, imported: set[str]) -> None:
    """What is imported at the start is stored ready to run. The rest stays as it was."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(buffer, "w") as new:
        for entry in old.infolist():
            path = f"{unpacked_at}/{entry.filename}"
            if path in imported and path.endswith(".py"):
                code = compile(old.read(entry), path, "exec", dont_inherit=True)
                bytecode = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                new.writestr(zipfile.ZipInfo(f"{entry.filename}c"), bytecode)
            else:
                new.writestr(entry, old.read(entry))
    archive.write_bytes(buffer.getvalue())


def main(folder: str) -> None:
    imported = _imported_files()
    rewrite(Path(folder, "python_stdlib.zip"), next(p for p in sys.path if p.endswith(".zip")), imported)
    rewrite(Path(folder, "packages.zip"), str(Path.cwd()), imported)
