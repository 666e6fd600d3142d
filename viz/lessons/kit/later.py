"""Marks that cost nothing while they are out of sight."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array, Mark


class _Later(Mapping[str, Array]):
    def __init__(self, work: Callable[[], Mark]) -> None:
        self._work = work

    @cached_property
    def _columns(self) -> Mark:
        with np.errstate(all="ignore"):
            return self._work()

    def __getitem__(self, name: str) -> Array:
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)


def later(shape: Callable[..., Mark], *arguments: Any) -> Mark:
    """`shape(*arguments)`, worked out when it is first read. It can only be read.

    The lesson may have moved on by then, so `shape` must depend on its arguments alone.
    """
    return cast(Mark, _Later(partial(shape, *arguments)))
