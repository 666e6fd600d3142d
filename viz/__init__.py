"""The lessons and their deliveries. Panel is imported only when a page is asked for."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsqlab.viz.page.log_slider import LogSlider
    from lsqlab.viz.page.view import View

__all__ = ["LogSlider", "view"]


def view(lesson: str = "overview", /, *, data: Any = None, **values: Any) -> "View":
    from lsqlab.viz.data import read_file
    from lsqlab.viz.page.source import Source
    from lsqlab.viz.page.view import View

    page = View(lesson, None if data is None else Source(read_file(data)), None)
    page.follow(values)
    return page


def __getattr__(name: str) -> Any:
    if name == "LogSlider":
        from lsqlab.viz.page.log_slider import LogSlider

        return LogSlider
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
