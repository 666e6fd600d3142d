"""Fixed draws of noise."""

import random
from functools import lru_cache

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array


@lru_cache(maxsize=8)
def normal(seed: int, *shape: int) -> Array:
    """Standard normal values: those of `random.Random(seed).gauss`, made in bulk.

    A link names its draw, so the values must not change with NumPy's version.
    """
    count = int(np.prod(shape))
    words = np.frombuffer(random.Random(seed).randbytes(16 * ((count + 1) // 2)), "<u4").reshape(-1, 2, 2)
    turn, depth = (((words[..., 0] >> 5) * 2.0**26 + (words[..., 1] >> 6)) / 2.0**53).T
    pairs = np.sqrt(-2 * np.log(1 - depth)) * np.array([np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)])
    values = pairs.T.ravel()[:count].reshape(shape)
    values.flags.writeable = False
    return values
