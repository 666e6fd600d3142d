"""Gets Pyodide and its NumPy wheel, once, into the user's cache folder."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from lsqlab.core.errors import InputError
from lsqlab.viz.cache import cache_root

PYODIDE, NUMPY, PYTHON, PLATFORM = "314.0.8", "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
ARCHIVE, WHEEL = f"pyodide-{PYODIDE}.tgz", f"numpy-{NUMPY}-cp314-cp314-{PLATFORM}.whl"
_SHA256 = {
    ARCHIVE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
_PIP_OPTIONS = ["--no-deps", "--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
_BY_HAND = (
    f"On a machine with a network, run `npm pack pyodide@{PYODIDE}` and "
    f"`pip download {' '.join(_PIP_OPTIONS)} numpy=={NUMPY}` in one folder, then pass it with --pyodide. "
    "An export without --live needs neither."
)


def cache_folder() -> Path:
    return cache_root() / f"pyodide-{PYODIDE}"


def _is_genuine(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == _SHA256[path.name]


def _download(name: str, command: Callable[[], list[str]], say: Callable[[str], None]) -> Path:
    """The cached file. It runs in every reader's browser, so only the expected bytes will do."""
    cached = cache_folder() / name
    if _is_genuine(cached):
        return cached
    words = command()
    say(f"Fetching {name} into {cached.parent}")
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        try:
            subprocess.run(words, cwd=scratch, capture_output=True, timeout=600, check=True)
        except subprocess.SubprocessError:
            raise InputError(f"{name} could not be downloaded. Check the network. Or: {_BY_HAND}") from None
        if not _is_genuine(Path(scratch, name)):
            raise InputError(
                f"The download of {name} does not have the expected checksum, so it is not used."
            )
        return Path(scratch, name).replace(cached)


def _npm_pack() -> list[str]:
    npm = shutil.which("npm")
    if npm is None:
        raise InputError(
            f"--live fetches Pyodide with npm, which is not installed. Install Node.js. Or: {_BY_HAND}"
        )
    return [npm, "pack", "--fetch-retries=1", f"pyodide@{PYODIDE}"]


def _pip_download() -> list[str]:
    """Environments made by uv or pipx have no pip of their own, and any other will do as well."""
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or shutil.which("pip")]
    if None in pip:
        raise InputError(
            "--live fetches NumPy with pip, which is not installed. "
            f"Add it with `{sys.executable} -m ensurepip`. Or: {_BY_HAND}"
        )
    return [*map(str, pip), "download", "--retries=1", *_PIP_OPTIONS, f"numpy=={NUMPY}"]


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
    except (OSError, KeyError, EOFError, tarfile.TarError, zlib.error, json.JSONDecodeError):
        raise InputError(f"{path} is not a copy of Pyodide {PYODIDE}. {_BY_HAND}") from None
    if f"_{abi}_" not in PLATFORM:
        raise InputError(f"{path} is another version of Pyodide; {PYODIDE} is needed. {_BY_HAND}")
    return files


def engine_files(own_copy: Path | None, say: Callable[[str], None]) -> tuple[dict[str, bytes], Path]:
    """Pyodide's files by name, and the NumPy wheel."""
    files = _read_pyodide(own_copy or _download(ARCHIVE, _npm_pack, say))
    folder = own_copy and (own_copy if own_copy.is_dir() else own_copy.parent)
    beside = folder and next(folder.glob(f"numpy-*-{PLATFORM}.whl"), None)
    if beside and not zipfile.is_zipfile(beside):
        raise InputError(f"{beside} is damaged. {_BY_HAND}")
    return files, beside or _download(WHEEL, _pip_download, say)
