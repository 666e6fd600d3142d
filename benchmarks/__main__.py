"""Prints one table of ratios. Arguments choose groups; further ones choose their cases or lessons."""

import sys
from importlib import import_module
from math import inf

GROUPS = ["core", "commands", "course", "exports", "hall", "pages", "phone"]
NARROWED = ["course", "exports", "hall", "pages", "phone"]


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main(arguments):
    narrowed = [word for word in arguments if word not in GROUPS]
    print("| What | Peer | Ours | Theirs | Ratio | Target |\n|---|---|--:|--:|--:|---|")
    for group in [word for word in arguments if word in GROUPS] or GROUPS:
        rows = import_module(f"benchmarks.{group}").rows
        for what, peer, ours, theirs, unit, target in rows(narrowed) if group in NARROWED else rows():
            ratio = theirs / ours if ours else inf
            verdict = "" if target is None else f"{target:.2g} {'met' if ratio >= target else '**missed**'}"
            cells = [what, peer, f"{number(ours)} {unit}", f"{number(theirs)} {unit}", number(ratio), verdict]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
