"""`lsqlab fit`: fit a data file and report on it."""

from __future__ import annotations

import argparse
import json
import math
import os
import sys
from pathlib import Path

from lsqlab.core.errors import InputError
from lsqlab.viz.commands import columns

RULES = ("gcv", "loo", "kfold")
USERS = {
    "lam": ("ridge", "lasso"),
    "standardize": ("ols", "ridge", "lasso"),
    "weights": ("ols", "ridge", "lasso"),
    "sigma_x": ("tls",),
    "sigma_y": ("tls",),
    "rho": ("tls",),
}
"""The methods that each option affects."""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "fit",
        help="fit a data file, and print the coefficients with their errors",
        description="Fit y = intercept + coefficients * x. The intercept is never penalised.",
    )
    parser.add_argument("file", metavar="FILE", help="a CSV, TSV or .xlsx file")
    parser.add_argument(
        "--method", choices=["ols", "ridge", "lasso", "tls"], help="default: ols, or ridge if --lam is given"
    )
    parser.add_argument(
        "--lam",
        type=_lam,
        metavar="NUMBER|gcv|loo|kfold",
        help="the penalty, or a rule for it (default: gcv for ridge, kfold for the lasso)",
    )
    parser.add_argument("--no-intercept", action="store_true", help="fit through the origin")
    parser.add_argument(
        "--standardize", action="store_true", default=None, help="scale each x column to a spread of 1"
    )
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="also write a printable report")
    parser.add_argument("--json", action="store_true", help="print JSON, with every digit")
    columns.add_options(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lsqlab.viz.report import words
    from lsqlab.viz.report.fitting import fit

    method = options.method or ("ols" if options.lam is None else "ridge")
    for option, users in USERS.items():
        if getattr(options, option) is not None and method not in users:
            needed = " or ".join(users)
            raise InputError(f"{columns.flag(option)} has no effect on {method}: it needs --method {needed}.")
    report, source = options.report, Path(options.file)
    if report and (report.suffix.lower() not in (".html", ".htm") or report.resolve() == source.resolve()):
        raise InputError(f"--report needs the name of an .html file to write, not {report}.")
    table, data = columns.load(source, options)
    found = fit(data, method, options.lam, not options.no_intercept, bool(options.standardize))
    if report:
        from lsqlab.viz.report import page

        try:
            report.write_text(page.document(found, table), encoding="utf-8", errors="replace")
        except OSError as error:
            raise OSError(f"Cannot write {report}: {error.strerror}.") from None
        print(f"Wrote {report}", file=sys.stderr)
    text = json.dumps(found.numbers, indent=2) if options.json else words.plain(found)
    encoding = sys.stdout.encoding or "utf-8"  # a console may lack the letters of a column's name
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # a reader such as `head` has seen enough; Python flushes again on leaving
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _lam(text: str) -> float | str:
    if text.lower() in RULES:
        return text.lower()
    try:
        lam = float(text)
    except ValueError:
        lam = math.nan
    if not 0 <= lam < math.inf:
        raise argparse.ArgumentTypeError(
            f"must be a number that is zero or more, gcv, loo or kfold, not {text!r}"
        )
    return lam
