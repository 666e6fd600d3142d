"""`lsqlab new`: start a lesson of your own."""

import argparse
import re
from pathlib import Path
from typing import Any

from lsqlab.assets import ASSETS
from lsqlab.core.errors import InputError
from lsqlab.viz import lessons
from lsqlab.viz.files import write


def register(commands: Any) -> None:
    parser = commands.add_parser("new", help="write a working lesson folder, to make your own")
    parser.add_argument("name", metavar="NAME", help="the folder to make, whose name is the lesson's")
    parser.add_argument(
        "--from",
        dest="original",
        metavar="LESSON",
        help=f"start from a copy of one of {', '.join(lessons.NAMES)}",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    folder = Path(options.name)
    name = folder.name.replace("_", "-")
    lessons.check_new_name(name)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} already exists, and is left as it is. Choose another name.")
    original = lessons.folder(options.original) if options.original else ASSETS / "starter"
    paths = [path for path in sorted(original.iterdir()) if path.is_file() and path.name != "__init__.py"]
    files = {path.name: path.read_bytes() for path in paths}
    title = name.replace("-", " ").capitalize()
    files["lesson.toml"] = re.sub(
        rb'(?m)^title = ".*"', f'title = "{title}"'.encode(), files["lesson.toml"], count=1
    )
    write(files, folder)
    print(f"Wrote {', '.join(files)} in {folder}. To see it:\n\nlsqlab serve --lesson-dir {folder}")
