"""The files that lsqlab's Python is made of."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

OURS = ("lsqlab.core", "lsqlab.viz")
ABOUT = "about.toml"
"""A lesson's lines in the manual. Nothing that runs reads them, so no export carries them."""


def sources(package: str) -> Iterator[tuple[str, bytes]]:
    """Each file's path from the top package, and its content."""
    folder = Path(find_spec(package).submodule_search_locations[0])  # type: ignore[union-attr,index]
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".py", ".toml", ".csv", ".css") and path.name != ABOUT:
            yield f"{package.replace('.', '/')}/{path.relative_to(folder).as_posix()}", path.read_bytes()
