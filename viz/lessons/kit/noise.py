"""Fixed draws of noise."""

import random
from functools import lru_cache

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array


@lru_cache(maxsize=32)
def normal(seed: int, *shape: int) -> Array:
    """Standard normal values. A link names its draw, so they must not change with NumPy's version."""
    gauss = random.Random(seed).gauss
    count = int(np.prod(shape))
    values = np.fromiter((gauss() for _ in range(count)), float, count).reshape(shape)
    values.flags.writeable = False
    return values
