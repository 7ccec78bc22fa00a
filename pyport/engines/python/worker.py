"""The process in which ports run. It is replaced if one hangs or dies, and needs no POSIX."""

import math
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from ...processes import kill_worker
from ..calls import Failure, out_of_time
from .calls import PortCall, PortOutcome

LOAD_SECONDS = 30  # at least
SLICE_SECONDS = 1  # after which a worker begins no more of the calls that it was sent together
TOGETHER_SECONDS = 10  # after which they go alone, so that one that hangs costs only one timeout
_START = (
    "from pyport.processes import start_lightly; start_lightly(); "
    f"from {__package__}.serving import main; main()"
)


class Target(Protocol):
    """What a worker is told of a port. serving.py has a runner for each kind."""

    @property
    def module(self) -> str: ...


class Worker:
    """A context manager. The process starts at once, so that it boots while we do other work."""

    def __init__(self, roots: list[Path]) -> None:
        """`roots` come first on its path, and it imports from within the first."""
        self._roots = roots
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded: Target | None = None
        self._unloadable: dict[str, Failure] = {}  # by module
        self._deadline, self._is_closed = math.inf, threading.Event()

    def __enter__(self) -> "Worker":
        self._scratch = tempfile.mkdtemp(prefix="pyport-")
        self._start()
        threading.Thread(target=self._keep_time, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed.set()
        self.stop()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def run(self, target: Target, call: PortCall, timeout: float) -> PortOutcome:
        if failure := self._unloadable.get(target.module):
            return PortOutcome(failure=failure)
        if target is not self._loaded:
            [loading] = self._ask(target, max(timeout, LOAD_SECONDS))
            if loading.failure and not self._process:
                self._unloadable[target.module] = loading.failure
            if loading.failure:
                return loading
            self._loaded = target
        return self._ask([call], timeout)[0]

    def run_together(
        self, target: Target, calls: list[PortCall], timeout: float
    ) -> list[PortOutcome]:
        """Up to the first that leaves the worker unable to go on."""
        outcomes, is_alone = list[PortOutcome](), False
        while waiting := calls[len(outcomes) :]:
            if is_alone or target is not self._loaded or len(waiting) == 1:
                outcomes.append(self.run(target, waiting[0], timeout))
                if target is not self._loaded:
                    break
            else:
                some = self._ask(waiting, min(timeout, TOGETHER_SECONDS) + SLICE_SECONDS)
                is_alone = not self._process  # to find the one that hangs or dies
                outcomes += [] if is_alone else some
        return outcomes

    def interrupt(self) -> None:
        """From another thread. Its calls then raise KeyboardInterrupt."""
        self._is_closed.set()
        if process := self._process:
            kill_worker(process.pid)

    def stop(self) -> None:
        """The next call gets a new process."""
        process, self._process, self._loaded = self._process, None, None
        if process:
            kill_worker(process.pid)
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass

    def _start(self) -> "subprocess.Popen[bytes]":
        if not self._process:
            path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
            own = {"PYTHONPATH": path, "MPLBACKEND": "Agg", "PYTHONBREAKPOINT": "0"}
            words = [str(os.getpid()), self._scratch, *map(str, self._roots)]
            self._process = subprocess.Popen(
                [sys.executable, "-BPc", _START, *words],
                cwd=self._roots[0] if self._roots else self._scratch,
                env=os.environ | own,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return self._process

    def _ask(self, request: Target | list[PortCall], timeout: float) -> list[PortOutcome]:
        if self._is_closed.is_set():
            raise KeyboardInterrupt
        process = self._start()
        assert process.stdin and process.stdout
        self._deadline = time.monotonic() + timeout
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            outcomes: list[PortOutcome] = pickle.load(process.stdout)
            return outcomes
        except (EOFError, OSError, pickle.UnpicklingError):
            is_late = time.monotonic() > self._deadline
            self.stop()
            died = Failure("Python died: it crashed, or was told to quit.")
            return [PortOutcome(failure=out_of_time("Python", timeout) if is_late else died)]
        finally:
            self._deadline = math.inf

    def _keep_time(self) -> None:
        while not self._is_closed.wait(0.05):
            process = self._process
            if process and time.monotonic() > self._deadline:
                kill_worker(process.pid)
