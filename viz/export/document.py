"""The HTML of an exported page, and of a site's index."""

from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from bokeh.util.paths import bokehjs_path
from jinja2 import Environment

from lsqlab.assets import ASSETS
from lsqlab.viz.export import container, licences
from lsqlab.viz.page import bundle

_TEMPLATES = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)


@cache
def _program() -> str:
    """BokehJS and the page's own scripts."""
    modules = bundle.modules("export")
    return container.pack({"modules": modules}, (bokehjs_path() / "js" / "bokeh.min.js").read_bytes())


def thumbnail(lesson: str) -> str:
    path = ASSETS / "thumbnails" / f"{lesson}.webp"
    return bundle.data_url(path.read_bytes(), "image/webp") if path.exists() else ""


def page(
    settings: dict[str, Any], parts: dict[str, str], *, picture: str, engine: str = "", notices: str = ""
) -> str:
    """`parts` are packed descriptions and tables by name. The engine comes last: nothing waits for it."""
    here = [lesson for lesson in settings["catalog"] if "href" not in lesson]
    return _TEMPLATES.from_string(bundle.asset("standalone/page.html")).render(
        title=here[0]["headline"] if len(here) == 1 else "lsqlab",
        picture=picture,
        parts={"program": _program(), "settings": container.pack(settings), **parts},
        boot=bundle.asset("standalone/boot.js"),
        engine=engine,
        notices=f"{licences.notices(*licences.IN_EVERY_PAGE)}\n\n{notices}",
    )


def index(catalog: list[dict[str, Any]], lecture: dict[str, Any] | None, pictures: bool) -> str:
    lessons = [lesson | {"picture": thumbnail(lesson["name"]) if pictures else ""} for lesson in catalog]
    return _TEMPLATES.from_string(bundle.asset("standalone/index.html")).render(
        lessons=lessons, lecture=lecture
    )


def snippet(path: str, title: str) -> str:
    """What to paste into a course page."""
    return bundle.asset("standalone/snippet.html").format(
        framed=f"{quote(path)}#embed=1", whole=quote(path), title=escape(title)
    )
