"""Where lsqlab keeps what it can make or fetch again."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from lsqlab.viz.files import write
from lsqlab.viz.protocol.wire import dumps
from lsqlab.viz.sources import OURS, sources

_LIBRARIES = ("numpy", "markdown-it-py", "math-core", "latex2mathml", "ziamath")
"""Those whose version can change a table, an article or a font."""


def cache_root() -> Path:
    return Path(os.environ.get("LSQLAB_CACHE") or user_cache_path("lsqlab"))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@cache
def version() -> str:
    """Stands for all the code that makes what is kept, so that nothing outlives it."""
    code = b"".join(content for package in OURS for _, content in sources(package))
    return digest(code + " ".join(map(metadata.version, _LIBRARIES)).encode())


def folder(kind: str) -> Path:
    """Where this version keeps one kind of thing, such as its tables."""
    return cache_root() / f"{kind}-{version()}"


def _checksum(key: str, content: bytes) -> bytes:
    return digest(key.encode() + content).encode()


def find(kind: str, key: str) -> Any:
    """What was kept, or None. A file is a line with its checksum, then JSON. If damaged, it is missing."""
    with suppress(OSError):
        checksum, _, content = (folder(kind) / digest(key.encode())).read_bytes().partition(b"\n")
        if checksum == _checksum(key, content):
            return json.loads(content)
    return None


def keep(kind: str, key: str, value: Any) -> Any:
    """Gives the value as `find` will. Other versions are cleared out. A read-only cache is done without."""
    content = dumps(value).encode()
    with suppress(OSError):
        for old in set(cache_root().glob(f"{kind}-" + "[0-9a-f]" * 32)) - {folder(kind)}:
            shutil.rmtree(old, ignore_errors=True)
        write({digest(key.encode()): _checksum(key, content) + b"\n" + content}, folder(kind))
    return json.loads(content)
