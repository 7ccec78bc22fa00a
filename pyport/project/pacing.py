"""How long work is shared between the cores, and shown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..engines.octave.lanes import Item, Result, in_lanes

Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def quietly(items: Sequence[Any], _: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Pace:
    progress: Progress = quietly
    jobs: int | None = None  # one for each core

    def each(
        self, work: Callable[[Item], Result], items: Sequence[Item], doing: str
    ) -> list[Result]:
        with in_lanes(work, items, self.jobs) as futures:
            return [future.result() for future in self.progress(futures, doing)]


QUIET = Pace()
