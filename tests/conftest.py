import numpy as np
import pytest

from tests.servers import ROOT


@pytest.fixture
def stored_lecture():
    return ROOT / "tests/stored/lecture-format-1.toml"


@pytest.fixture(scope="session")
def stored_sheet():
    return ROOT / "tests/stored/homework-format-1.toml"


@pytest.fixture
def csv_file(tmp_path):
    """Writes named columns as a clean CSV."""

    def write(name="data.csv", /, **columns):
        path = tmp_path / name
        np.savetxt(
            path, np.column_stack([*columns.values()]), "%.17g", ",", header=",".join(columns), comments=""
        )
        return path

    return write
