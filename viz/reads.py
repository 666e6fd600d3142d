"""Tells which files Python reads or imports."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any


def on_read(heard: Callable[[Path], None]) -> None:
    """Call `heard` before each read, until this process ends. Bytecode is reported as its source file."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & os.O_WRONLY:
            path = os.path.normpath(os.fsdecode(arguments[0]))
            with suppress(ValueError):
                path = source_from_cache(path)
            heard(Path(path))

    sys.addaudithook(hook)
