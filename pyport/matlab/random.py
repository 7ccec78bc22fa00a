"""Octave's random streams. Sizes work as in MATLAB: `rand(3)` is 3×3, filled by column."""

import math
import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from .arithmetic import Array
from .ziggurat import Ziggurat

Size = int | Sequence[int]


class Streams:
    """Octave's two generators: one for `randn`, one for `rand`, `randi` and `randperm`."""

    def __init__(self, seed: int | None = None) -> None:
        self.uniform = np.random.RandomState()
        self.normal = Ziggurat()
        if seed is not None:
            self.rng(seed)

    def rng(self, seed: int) -> None:
        """Seed both, like `rand('state', seed); randn('state', seed)`."""
        seed = operator.index(seed)
        if not 0 <= seed < 2**32:
            raise ValueError(f"the seed must be from 0 to 2**32 - 1, not {seed}")
        # A list: NumPy expands a bare integer into another state than Octave does.
        self.uniform = np.random.RandomState([seed])
        self.normal = Ziggurat(seed)

    def rand(self, *size: Size) -> Any:
        """Uniform numbers. `np.random.rand` fills by row."""
        if not size:
            return self.uniform.random_sample()
        shape = _shape(size)
        return _by_column(self.uniform.random_sample(math.prod(shape)), shape)

    def randn(self, *size: Size) -> Any:
        """Normal numbers. NumPy's come from another algorithm, so no seed lines them up."""
        shape = _shape(size)
        return _by_column(np.array([self.normal.draw() for _ in range(math.prod(shape))]), shape)

    def randperm(self, n: int, count: int | None = None) -> Array:
        """`count` of the numbers 1…n, as in MATLAB: subtract 1 to index with them."""
        count = n if count is None else count
        if not 0 <= count <= n:
            raise ValueError(f"cannot pick {count} of {n} numbers")
        order = np.arange(operator.index(n))
        for i, u in enumerate(self.uniform.random_sample(count)):
            j = i + int(u * (n - i))
            order[i], order[j] = order[j], order[i]
        return order[:count] + 1

    def randi(self, bounds: int | Sequence[int], *size: Size) -> Any:
        """Whole numbers from 1 to `bounds`, or within `(low, high)`, both ends included."""
        low, high = np.append(1, bounds)[-2:].astype(int).tolist()
        if high < low:
            raise ValueError(f"there is no whole number from {low} to {high}")
        shape = _shape(size)
        count, span = math.prod(shape), high - low + 1
        # Octave rejects the draws above the last whole bucket, and draws spares in advance.
        bucket = math.floor(2**53 / span)
        expected = count / (bucket * span / 2**53)
        batch = math.ceil(expected + 10 * math.sqrt(expected - count))
        while True:
            draws = np.floor(self.uniform.random_sample(batch) * 2**53)
            draws = draws[draws < bucket * span]
            if len(draws) >= count:
                return _by_column(low + np.floor(draws[:count] / bucket).astype(int), shape)


def _shape(size: tuple[Size, ...]) -> tuple[int, ...]:
    lengths: Any = np.ravel(size[0]) if len(size) == 1 else size
    shape = tuple(map(int, lengths))
    return shape * 2 if len(shape) == 1 else shape


def _by_column(values: Array, shape: tuple[int, ...]) -> Any:
    return values.reshape(shape, order="F")[()]


_shared = Streams()
rng, rand, randn = _shared.rng, _shared.rand, _shared.randn
randperm, randi = _shared.randperm, _shared.randi


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the shared streams for a while, then put them back as they were."""
    before = _shared.uniform, _shared.normal
    rng(seed)
    try:
        yield
    finally:
        _shared.uniform, _shared.normal = before
