"""The `lsqlab` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import Any

from lsqlab.viz import bugs
from lsqlab.viz.commands import check, export, fit, mark, new, serve, words


class _ShowVersion(argparse.Action):
    """Unlike argparse's own, it looks the version up only when asked, so other commands start sooner."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"lsqlab {version('lsqlab')}")
        parser.exit()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a subcommand. Bad input ends with one sentence on standard error and status 1.

    A bug ends in the same way, after its traceback.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack λ
            stream.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="lsqlab", description="Interactive lessons on regularised and total least squares."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True)
    for command in (serve, export, fit, check, mark, new, words):
        command.register(commands)
    options = parser.parse_args(arguments)
    try:
        return options.run(options) or 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(f"lsqlab {options.command}: {bugs.explain(error)}", file=sys.stderr)
        return 1
