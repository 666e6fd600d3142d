"""The HTML of an exported page."""

from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from bokeh.util.paths import bokehjs_path
from jinja2 import Environment

from lsqlab.viz import bundle
from lsqlab.viz.course.describe import thumbnail
from lsqlab.viz.export import licences
from lsqlab.viz.export.engine import Engine
from lsqlab.viz.tables import container

_TEMPLATES = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)


@cache
def _program() -> str:
    """BokehJS and the page's own scripts."""
    modules = bundle.modules("export")
    return container.pack({"modules": modules}, (bokehjs_path() / "js" / "bokeh.min.js").read_bytes())


def _boot() -> str:
    """A classic script, which runs before any module can be imported."""
    unpacking = bundle.asset("tables/container.js").replace("\nexport ", "\n")
    return unpacking + bundle.asset("standalone/import_map.js") + bundle.asset("standalone/boot.js")


def page(
    settings: dict[str, Any],
    parts: dict[str, str],
    made: Engine | None,
    meta: dict[str, str],
    inline: bool = False,
) -> str:
    """`parts` are packed, by name, in the order needed. An `inline` engine comes last of all."""
    (first,) = (lesson for lesson in settings["catalog"] if lesson["name"] == settings["first"])
    titles = {"lesson": first["headline"], "lecture": settings["lecture"] and settings["lecture"]["title"]}
    return _TEMPLATES.from_string(bundle.asset("standalone/page.html")).render(
        language=settings["wording"]["language"],
        title=meta.get("og:title") or titles.get(settings["home"], "lsqlab"),
        picture="" if settings["data"] else thumbnail(first["name"]),
        parts={"program": _program(), "settings": container.pack(settings), **parts},
        meta=meta,
        boot=_boot(),
        engine=made.packed if made and inline else "",
        notices=f"{licences.in_every_page()}\n\n{made.notices if made else ''}",
    )


def snippet(path: str, title: str) -> str:
    """What to paste into a course page."""
    title = escape(title).encode("ascii", "xmlcharrefreplace").decode()  # so that any console can print it
    return bundle.asset("standalone/snippet.html").format(
        framed=f"{quote(path)}#embed=1", whole=quote(path), title=title, height=560
    )
