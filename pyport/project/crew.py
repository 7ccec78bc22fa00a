"""The Python workers of a replay. Each function's port always runs in the same one."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue

from ..engines.octave.lanes import in_lanes
from ..engines.python.worker import Worker
from .layout import Function
from .pacing import Pace


class Crew(ExitStack):
    def __init__(self, roots: list[Path]) -> None:
        super().__init__()
        self._roots = roots
        self._workers: list[Worker] = []
        self._places: defaultdict[Function, int] = defaultdict(int)

    def worker_of(self, function: Function) -> Worker:
        return self._workers[self._places[function]]

    def deal(self, functions: list[Function], count: int) -> None:
        """In turn, and not as workers come free: a port may leave a state that another meets."""
        while len(self._workers) < count:
            self._workers.append(self.enter_context(Worker(self._roots)))
        self._places |= {function: turn % count for turn, function in enumerate(functions)}

    def each(
        self, work: Callable[[Function], object], functions: list[Function], pace: Pace, doing: str
    ) -> None:
        """Those of different workers go side by side."""
        shares = defaultdict(list)
        for function in functions:
            shares[self._places[function]].append(function)
        done: SimpleQueue[BaseException | None] = SimpleQueue()

        def work_on(share: list[Function]) -> None:
            try:
                for function in share:
                    work(function)
                    done.put(None)
            except BaseException as error:
                done.put(error)

        with in_lanes(work_on, list(shares.values()), pace.jobs) as futures:
            try:
                for _ in pace.progress(functions, doing):
                    if error := done.get():
                        raise error
                wait(futures)
            except BaseException:
                for worker in self._workers:
                    worker.interrupt()
                raise
