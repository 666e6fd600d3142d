import numpy as np
import pytest


@pytest.fixture(params=range(3))
def rng(request):
    """A seeded generator; a test that asks for one runs on three draws."""
    return np.random.default_rng(request.param)
