"""Run several searches side by side, each in a process with its own Octave."""

import os
import signal
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context

from ..engines.octave.engine import stop_octave
from ..processes import after_death_of
from .searching import Result


def side_by_side(search: Callable[[int], Result], jobs: int) -> list[Result]:
    """`search` is given the number of its job, and must survive pickling. Job 0 runs here."""
    if jobs == 1:
        return [search(0)]
    # Leaving a Pool ends its processes at once, and each one's Octave and worker follow it.
    with get_context("spawn").Pool(jobs - 1, _die_with, [os.getpid()]) as pool:
        others = pool.map_async(partial(_alone, search), range(1, jobs), 1)
        return [search(0), *others.get()]


def _die_with(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    after_death_of(parent, lambda: os._exit(1))


def _alone(search: Callable[[int], Result], job: int) -> Result:
    try:
        return search(job)
    finally:
        stop_octave()
