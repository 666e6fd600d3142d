"""Start-up and `lsqlab fit`, as whole processes, beside a script with pandas and scikit-learn."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

LSQLAB = [sys.executable, "-c", "import sys; from lsqlab.viz.cli import main; sys.exit(main())"]
PEER = """
import json, sys
import pandas as pd
from sklearn.linear_model import LinearRegression
table = pd.read_csv(sys.argv[1], sep=sys.argv[2], decimal=sys.argv[3]).dropna()
if "t" in table:
    times = pd.to_datetime(table["t"])
    table["t"] = (times - times.min()) / pd.Timedelta(days=1)
table = table.select_dtypes("number")
print(json.dumps({"intercept": LinearRegression().fit(table.iloc[:, :-1], table.iloc[:, -1]).intercept_}))
"""


def race(ours, theirs, repeats):
    """Run the two in turn. Gives the times of the turn with the median ratio, and the commands' output."""
    turns, output = np.empty((repeats, 2)), ["", ""]
    for turn in turns:
        for i, command in enumerate((ours, theirs)):
            start = time.perf_counter()
            output[i] = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            turn[i] = time.perf_counter() - start
    return sorted(turns, key=lambda turn: turn[1] / turn[0])[repeats // 2], output


def table(count, form="%.6f", gaps=0.0):
    """Three x columns and y, with this share of the rows lacking a value."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(count, 3))
    values = np.column_stack([x, 4 + x @ [1, -2, 3] + rng.normal(size=count)])
    values[rng.random(count) < gaps, 1] = np.nan
    text = (",".join([form] * 4) + "\n") * count % tuple(values.ravel().tolist())
    return "a,b,c,y\n" + text.replace("nan", "")


def beside(text, name, cells):
    """The table with one more column, on its left."""
    return "".join(f"{cell},{line}\n" for cell, line in zip([name, *cells], text.splitlines(), strict=True))


def rows():
    """(what, peer, ours, theirs, unit, least wanted theirs/ours); lower is better."""
    times, _ = race([*LSQLAB, "--help"], [sys.executable, "-m", "panel", "--help"], 3)
    yield "lsqlab --help", "panel --help", *times, "s", None
    large = table(1_000_000)
    cases = [
        ("30 rows", table(30), ",", "."),
        ("a million rows", large, ",", "."),
        ("a million rows, decimal commas", large.replace(",", ";").replace(".", ","), ";", ","),
        ("a million rows, 2% with gaps", table(1_000_000, gaps=0.02), ",", "."),
        ("a million rows with labels", beside(large, "id", (f"S{i}" for i in range(1_000_000))), ",", "."),
        (
            "a million rows with times",
            beside(large, "t", np.datetime64("2024-01-01T00:00:00") + np.arange(1_000_000)),
            ",",
            ".",
        ),
        ("a million rows, 17 digits", table(1_000_000, "%.17g"), ",", "."),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for what, text, separator, decimal in cases:
            path.write_text(text)
            peer = [sys.executable, "-c", PEER, path, separator, decimal]
            times, output = race([*LSQLAB, "fit", path, "--json"], peer, 9)
            np.testing.assert_allclose(*(json.loads(printed)["intercept"] for printed in output))
            yield f"lsqlab fit, {what}", "pandas + scikit-learn", *times, "s", 1.0
