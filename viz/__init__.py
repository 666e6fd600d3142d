"""The lessons and their deliveries. Panel is imported only when a page is asked for."""

from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsqlab.viz.page.component import Page

__all__ = ["view"]


def view(lesson: str = "overview", /, *, data: str | PathLike[str] | None = None, **values: Any) -> "Page":
    """One lesson as a Panel object, for a notebook or your own app. It leaves the address alone.

    `values` are the preset and control values to open with, and `data` is a data file.
    The result's `.lesson` holds the parameters.
    """
    from lsqlab.viz.data import read_file
    from lsqlab.viz.page.server import Page
    from lsqlab.viz.page.source import Source

    page = Page(lesson, None if data is None else Source(read_file(data)))
    page.lesson.apply(values.pop("preset", None), values)
    return page
