"""`lsqlab new`: start a lesson of your own."""

import argparse
from pathlib import Path
from typing import Any

from lsqlab.assets import ASSETS
from lsqlab.core.errors import InputError
from lsqlab.viz.lessons import FILES, check_new_name


def register(commands: Any) -> None:
    parser = commands.add_parser("new", help="write a working lesson folder, to make your own")
    parser.add_argument("name", metavar="NAME", help="the folder to make, whose name is the lesson's")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    folder = Path(options.name)
    name = folder.name.replace("_", "-")
    check_new_name(name)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} already exists, and is left as it is. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
    for file in FILES:
        text = (ASSETS / "starter" / file).read_text(encoding="utf-8")
        title = name.replace("-", " ").capitalize()
        (folder / file).write_text(text.replace('title = "Mean"', f'title = "{title}"', 1), encoding="utf-8")
    print(f"Wrote {', '.join(FILES)} in {folder}. To see it:\n\nlsqlab serve --lesson-dir {folder}")
