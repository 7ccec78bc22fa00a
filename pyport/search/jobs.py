"""Run several searches side by side, each in a process with its own Octave."""

import os
import signal
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing import get_context

from ..engines.octave.engine import start_octave, stop_octave
from ..processes import after_death_of
from .searching import Result

Task = Callable[[], Result]


@contextmanager
def side_by_side(tasks: Sequence[Task], jobs: int) -> Iterator[Sequence[Task]]:
    """For each task, a function that waits for its result. Tasks must survive pickling."""
    if min(jobs, len(tasks)) < 2:
        yield tasks
        return
    # Leaving a Pool ends its processes at once, and each one's Octave and worker follow it.
    with (
        tempfile.TemporaryDirectory(prefix="pyport-", ignore_cleanup_errors=True) as scratch,
        get_context("spawn").Pool(min(jobs, len(tasks)), _serve, [os.getpid(), scratch]) as pool,
    ):
        yield [pool.apply_async(_alone, [task]).get for task in tasks]


def until_found(parts: Iterable[Task]) -> list[Result]:
    """In their order, so that it does not matter which was the quickest."""
    results = []
    for part in parts:
        results.append(part())
        if results[-1].found:
            break
    return results


def _serve(parent: int, scratch: str) -> None:
    tempfile.tempdir = scratch  # for the parent to remove, should this be ended in mid-search
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    after_death_of(parent, lambda: os._exit(1))


def _alone(task: Task) -> Result:
    try:
        start_octave()
        return task()
    finally:
        stop_octave()
