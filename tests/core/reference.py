"""Published cases, read from a folder beside the repository."""

import json
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "reference"


def load(name):
    path = FOLDER / f"{name}.json"
    if not path.exists():
        pytest.skip(f"the published case ../shared/reference/{path.name} is absent")
    return json.loads(path.read_text(encoding="utf-8"))


def edge_case(name):
    """The inputs, the expected values and the whole record of one small case."""
    case = next(case for case in load("edge_cases") if case["name"] == name)
    return case["inputs"], case.get("expected"), case


def floats(values):
    return np.array(values, dtype=float)


def digits(found, exact):
    """Correct significant digits in the worst entry."""
    return -np.log10(max(np.max(np.abs(found / floats(exact) - 1)), 1e-16))
