"""Gets Pyodide and its NumPy wheel, once, into the user's cache folder."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

PYODIDE, NUMPY, PYTHON, PLATFORM = "314.0.8", "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_WHEEL = f"numpy-*-{PLATFORM}.whl"
_PIP_OPTIONS = ["--no-deps", "--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
_BY_HAND = (
    f"On a machine with a network, run `npm pack pyodide@{PYODIDE}` and "
    f"`pip download {' '.join(_PIP_OPTIONS)} numpy=={NUMPY}` in one folder, then pass it with --pyodide. "
    "An export without --live needs neither."
)


def cache_folder() -> Path:
    return user_cache_path("lsqlab") / f"pyodide-{PYODIDE}"


def _download(what: str, command: list[str], pattern: str, say: Callable[[str], None]) -> Path:
    """The cached file. It is moved into place only when it is whole."""
    cache = cache_folder()
    if cached := next(cache.glob(pattern), None):
        return cached
    program = shutil.which(command[0])
    if program is None:
        raise ValueError(
            f"--live fetches {what} with npm, which is not installed. Install Node.js. Or: {_BY_HAND}"
        )
    say(f"Fetching {what} into {cache}")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        try:
            subprocess.run([program, *command[1:]], cwd=scratch, capture_output=True, timeout=600, check=True)
            fetched = next(Path(scratch).glob(pattern))
        except (subprocess.SubprocessError, StopIteration):
            raise ValueError(f"{what} could not be downloaded. Check the network. Or: {_BY_HAND}") from None
        return fetched.replace(cache / fetched.name)


def _read_pyodide(path: Path) -> dict[str, bytes]:
    """From npm's archive, or from a folder that holds the archive or its contents."""
    archive = path if path.is_file() else next(path.glob("pyodide-*.tgz"), None)
    try:
        if archive is None:
            folder = path / "package" if (path / "package").is_dir() else path
            files = {name: (folder / name).read_bytes() for name in PYODIDE_FILES}
        else:
            with tarfile.open(archive) as tar:
                files = {name: tar.extractfile(f"package/{name}").read() for name in PYODIDE_FILES}  # type: ignore[union-attr]
        abi = json.loads(files["pyodide-lock.json"])["info"]["abi_version"]
    except (OSError, KeyError, EOFError, tarfile.TarError):
        raise ValueError(f"{path} is not a copy of Pyodide {PYODIDE}. {_BY_HAND}") from None
    if f"_{abi}_" not in PLATFORM:
        raise ValueError(f"{path} is another version of Pyodide; {PYODIDE} is needed. {_BY_HAND}")
    return files


def engine_files(own_copy: Path | None, say: Callable[[str], None]) -> tuple[dict[str, bytes], Path]:
    """Pyodide's files by name, and the NumPy wheel."""
    npm = ["npm", "pack", "--fetch-retries=1", f"pyodide@{PYODIDE}"]
    files = _read_pyodide(own_copy or _download("Pyodide", npm, "pyodide-*.tgz", say))
    beside = own_copy and next((own_copy if own_copy.is_dir() else own_copy.parent).glob(_WHEEL), None)
    pip = [sys.executable, "-m", "pip", "download", "--retries=1", *_PIP_OPTIONS, f"numpy=={NUMPY}"]
    return files, beside or _download("NumPy for Pyodide", pip, _WHEEL, say)
