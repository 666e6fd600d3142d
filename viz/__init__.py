"""The lessons and their deliveries. Panel is imported only when a page is asked for."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsqlab.viz.component.log_slider import LogSlider
    from lsqlab.viz.component.view import View

__all__ = ["LogSlider", "view"]


def view(lesson: str = "overview", /, *, data: Any = None, lesson_dir: Any = None, **options: Any) -> "View":
    """One lesson as a Panel object, for a notebook or your own app. It leaves the address alone.

    `data` is a DataFrame, a dict of arrays or a path. `lesson_dir` is the folder of a lesson of your own.
    The options are:

    - its columns (`x`, `y`, `weights`, `sigma_x`, `sigma_y`, `rho`) and a file's reading options;
    - what to show: `view`, and lists of `layers`, `plots`, `controls`, `readouts` and what to `hide`;
    - `notation`, `language` and `words`, which change its symbols and words;
    - Panel's own, such as `height`, `width` and `sizing_mode`;
    - `preset` and any control, each as a value, a widget or a reference.

    The result's `.lesson` holds the controls as parameters, and the readouts as numbers in `results`.
    """
    from lsqlab.viz.component.view import View

    if lesson_dir is not None:
        from lsqlab.viz.course.lesson_check import try_out
        from lsqlab.viz.lessons import add

        try_out(add(lesson_dir))
    return View(lesson, data, options)


def __getattr__(name: str) -> Any:
    if name == "LogSlider":
        from lsqlab.viz.component.log_slider import LogSlider

        return LogSlider
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
