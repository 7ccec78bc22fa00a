"""Share long work between several Octaves."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import TypeVar

from ...processes import OUR_THREAD
from .engine import Session, session_of

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
PATIENCE = 0.5  # seconds; shorter work would not repay the start of another Octave


@contextmanager
def in_lanes(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None
) -> Iterator[list[Future[Result]]]:
    """A result to come for each item. What is unfinished when the block ends is stopped.

    There is a lane for each core, or `jobs` of them.
    """
    futures: list[Future[Result]] = [Future() for _ in items]
    waiting, is_over = deque(zip(items, futures, strict=True)), threading.Event()
    sessions = [session_of(os.getpid(), lane) for lane in range(min(jobs or CORES, len(items)))]

    def take_turns(session: Session) -> None:
        if session is not sessions[0] and not session.is_running:
            is_over.wait(PATIENCE)
        session.serve_this_thread()
        with suppress(IndexError):  # none is left
            while True:
                item, future = waiting.popleft()
                try:
                    future.set_result(work(item))
                except BaseException as error:
                    future.set_exception(error)

    threads = [threading.Thread(None, take_turns, OUR_THREAD, [s], daemon=True) for s in sessions]
    for thread in threads:
        thread.start()
    try:
        yield futures
    finally:
        waiting.clear()
        is_over.set()
        for session, thread in zip(sessions, threads, strict=True):
            if not all(future.done() for future in futures):
                session.interrupt_until(thread.join)
            thread.join()
