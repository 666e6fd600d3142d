"""The browser's scripts, styles and templates, and the settings that start a page."""

import zlib
from functools import cache
from typing import Any

from lsqlab.assets import ASSETS
from lsqlab.viz.course import font, routes
from lsqlab.viz.course.describe import article, catalog, contents, describe, glossary
from lsqlab.viz.data import BROWSER_LIMIT
from lsqlab.viz.lessons import NAMES, OWN
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.protocol.uploads import GIVEN
from lsqlab.viz.wording import english
from lsqlab.viz.wording.overlay import USUAL, Wording

_SHARED = ("page", "plot", "data", "study", "tables")


def asset(path: str) -> str:
    return (ASSETS / path).read_text(encoding="utf-8")


@cache
def modules(*folders: str) -> dict[str, str]:
    """The page's scripts and those in these folders, by the name that other scripts import them under."""
    paths = [path for folder in {*_SHARED, *folders} for path in (ASSETS / folder).glob("*.js")]
    paths.sort()
    return {f"lsqlab/{path.parent.name}/{path.name}": path.read_text(encoding="utf-8") for path in paths}


@cache
def styles() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((ASSETS / "styles").glob("*.css")))


def first_of(names: list[str], lecture: dict[str, Any] | None = None) -> str:
    """The lesson that an address means when it names none."""
    lectured = [step["state"]["lesson"] for step in lecture["steps"] if step["state"]] if lecture else []
    return next(name for name in [*lectured, "overview", *names] if name in names)


def settings(
    names: list[str],
    given: Source | None = None,
    lecture: dict[str, Any] | None = None,
    opening: dict[str, Any] | None = None,
    exported: bool = False,
    wording: Wording = USUAL,
    route: str | None = None,
) -> dict[str, Any]:
    """What `App` in assets/page/app.js starts from. `opening` is a step, as `resolve` gives it."""
    if lecture and not opening:
        home = "lecture"
    else:
        home = "lesson" if opening or given or len(names) == 1 else "contents"
    entries, offered = catalog(names, wording), routes.offered(names, route)
    return {
        "catalog": entries,
        "routes": [routes.menu(each, entries, wording) for each in offered],
        "route": route,
        "wording": _exported_wording(names, wording) if exported else wording.for_page,
        "home": home,
        "first": opening["state"]["lesson"] if opening else first_of(names, lecture),
        "opening": opening,
        "styles": styles(),
        "font": _font(names, offered, [lecture, opening], exported, wording),
        "snippet": asset("standalone/snippet.html"),
        "limit": BROWSER_LIMIT,
        "lecture": lecture,
        "data": given and _described(given),
    }


def _exported_wording(names: list[str], wording: Wording) -> dict[str, Any]:
    """Without the phrases of other lessons. A single word stays, since any frame might hold it."""
    whole = wording.for_page
    if not whole["phrases"] or len(names) == len(NAMES):
        return whole
    needed = {*english.of_page(), *(each for name in names for each in english.of_lesson(name))}
    kept = {key: text for key, text in whole["phrases"].items() if key in needed or " " not in key}
    return whole | {"phrases": kept}


def _font(
    names: list[str], offered: list[str], shown: list[Any], exported: bool, wording: Wording
) -> dict[str, str]:
    """An export carries only the characters that its formulas use. Any other page has the usual ones too."""
    reworded = {key[1] if key[0] == "lessons" else key[0] for key in wording.texts}
    read = [name for name in names if exported or name in {*OWN, *reworded}]
    shown = shown + [[describe(name, wording), article(name, wording)] for name in read]
    if exported or reworded & {"glossary", "contents"}:
        shown += [glossary(wording), contents(*names, wording=wording) if len(names) > 1 else None]
    if exported or "routes" in reworded:
        shown += [routes.endings(offered, wording)]
    usual = set() if exported else font.USUAL | set(filter(str.isalpha, "".join(wording.phrases.values())))
    return font.font(frozenset({*font.characters(shown), *wording.notation.characters(), *usual}))


def _described(given: Source) -> dict[str, Any]:
    """`fingerprint` tells these data from any others, for what the browser keeps of edits to them."""
    mark = zlib.crc32(repr(given.roles).encode() + given.whole.x.tobytes() + given.whole.y.tobytes())
    return {
        "key": GIVEN,
        "name": "",
        "names": [*given.table.names, *given.words()],
        "roles": given.roles,
        "fingerprint": mark,
    }
