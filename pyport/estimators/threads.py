"""Share a range of features or samples among threads. The kernels release the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

from joblib import effective_n_jobs

T = TypeVar("T")


class Team(ThreadPoolExecutor):
    def __init__(self, n_jobs: int | None, count: int) -> None:
        size = max(1, min(effective_n_jobs(n_jobs or 1), count))
        super().__init__(size)
        self.shares = [
            slice(*ends) for ends in pairwise(count * i // size for i in range(size + 1))
        ]

    def each(self, work: Callable[[int, slice], T]) -> list[T]:
        """Call `work(member, share)` for every member, the first in this thread."""
        others = [self.submit(work, *pair) for pair in list(enumerate(self.shares))[1:]]
        return [work(0, self.shares[0]), *(other.result() for other in others)]
