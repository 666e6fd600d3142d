"""The browser's scripts, styles and templates, and the settings that start a page."""

from base64 import b64encode
from functools import cache
from typing import Any

from lsqlab.assets import ASSETS
from lsqlab.viz.data import BROWSER_LIMIT
from lsqlab.viz.page.describe import catalog
from lsqlab.viz.page.source import Source
from lsqlab.viz.page.uploads import GIVEN

_SHARED = ("page", "plot", "data", "study")


def asset(path: str) -> str:
    return (ASSETS / path).read_text(encoding="utf-8")


@cache
def modules(*folders: str) -> dict[str, str]:
    """The page's scripts and those in these folders, by the name that other scripts import them under."""
    paths = [path for folder in {*_SHARED, *folders} for path in (ASSETS / folder).glob("*.js")]
    paths.sort()
    return {f"lsqlab/{path.parent.name}/{path.name}": path.read_text(encoding="utf-8") for path in paths}


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


@cache
def styles() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((ASSETS / "styles").glob("*.css")))


def settings(
    names: list[str], given: Source | None = None, lecture: dict[str, Any] | None = None
) -> dict[str, Any]:
    """What `mount` in assets/page/app.js starts from."""
    return {
        "catalog": catalog(names),
        "styles": styles(),
        "snippet": asset("standalone/snippet.html"),
        "limit": BROWSER_LIMIT,
        "lecture": lecture,
        "data": given and {"key": GIVEN, "name": "", "names": given.table.names, "roles": given.roles},
    }
