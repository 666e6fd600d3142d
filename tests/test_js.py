"""The page's logic that needs no browser, tested in Node."""

import pytest

from tests.node import node
from tests.servers import ROOT


@pytest.mark.parametrize("path", sorted((ROOT / "tests/js").glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(path):
    assert "# fail 0" in node(path)
