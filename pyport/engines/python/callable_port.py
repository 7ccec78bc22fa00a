"""A port that is already imported, and runs in the caller's process."""

import atexit
import inspect
import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...syntax.py_resolver import with_imports
from ...syntax.py_source import PySource, read_py
from ..calls import out_of_time
from ..working_copy import WorkingCopy
from . import module_state
from .calls import PortCall, PortOutcome, Signature
from .recompiling import is_compiled
from .running import Code, call_function, failure_of, innermost
from .setting import finished, prefetch, recompiled
from .watching import own_scratch, working_in

_lock = threading.RLock()  # the working folder belongs to the whole process
_spare: dict[tuple[int, Path, Path | None], WorkingCopy] = {}  # the last one, if it is untouched


class CallablePort:
    def __init__(
        self,
        function: Callable[..., Any],
        folder: Path,
        fallback: Path | None = None,
        sources: Sequence[PySource] | None = None,
        adapter: Callable[..., Any] | None = None,
    ) -> None:
        """`sources` are the files to trace, if they are not the function's own and its imports.

        An `adapter` is called in the function's place, with the function as its first argument.
        """
        if not callable(function):
            raise InputError(f"the port must be a function, not a {type(function).__name__}")
        self.function = partial(adapter, function) if adapter else function
        self._inner = innermost(function)
        self.label = self.function_name = getattr(function, "__name__", "the port")
        self._leaves_traces = False
        self._place = os.getpid(), folder, fallback
        file = getattr(getattr(self._inner, "__code__", None), "co_filename", "")
        self.sources = list(_sources_of(file, _changed_at(file)) if sources is None else sources)

    @property
    def signature(self) -> Signature:
        with suppress(ValueError):  # a builtin has none
            return Signature(dict.fromkeys(inspect.signature(self.function).parameters, ""))
        return Signature()

    def run(self, calls: list[PortCall], timeout: float) -> list[PortOutcome]:
        with _lock:
            return [outcome for call in calls for outcome in self._run([call], timeout)]

    def run_some(self, calls: list[PortCall], seconds: float) -> list[PortOutcome]:
        """The first few, and as many more as can begin in that time. Nothing here limits one.

        Plain calls share one stay in the working copy, which serves if they leave no trace.
        """
        count = len(list(takewhile(_is_plain, calls)))
        if count > 1 and not self._leaves_traces:
            if together := self._run(calls[:count], math.inf, time.monotonic() + seconds):
                return together
            self._leaves_traces = True
        return self._run(calls[:1], math.inf)

    def _run(self, calls: list[PortCall], timeout: float, until: float = 0) -> list[PortOutcome]:
        """None at all, if several may have disturbed each other."""
        copy, is_untouched = self._working_copy(), False
        try:
            prefetch(copy, calls, self.sources)
            outcomes, is_untouched = self._run_in(copy, calls, timeout, until)
            return outcomes if is_untouched or len(calls) == 1 else []
        except (SyntaxError, InputError) as error:  # which an edit has made
            return [PortOutcome(failure=failure_of(error, Code({})))]
        except _Expired:
            return [PortOutcome(failure=out_of_time("Python", timeout))]
        finally:
            if is_untouched and not calls[0].before.files:
                _spare[self._place] = copy
            else:
                copy.remove()

    def _working_copy(self) -> WorkingCopy:
        copy = _spare.pop(self._place, None)
        if copy and copy.is_current():
            return copy
        if copy:
            copy.remove()
        remove_spare()
        return WorkingCopy(own_scratch(), *self._place[1:])

    def _run_in(
        self, copy: WorkingCopy, calls: list[PortCall], timeout: float, until: float
    ) -> tuple[list[PortOutcome], bool]:
        call, outcomes = calls[0], []
        own = getattr(self._inner, "__globals__", {})
        code = Code({str(source.path): source for source in self.sources}, [own])
        namespaces, changed, function = code.all_namespaces(), None, self.function
        with ExitStack() as stack:
            if call.limits or call.edited:
                changed, _ = recompiled(call, self.sources, self._inner.__name__, str)
                stack.enter_context(changed.hooked())
                stack.enter_context(changed.in_place_of(namespaces, self._inner))
                function = self._inner if is_compiled(function) else function
            if call.has_state:
                stack.enter_context(module_state.restored(namespaces, self.function))
            located = [
                n for n in namespaces if _uses_its_location(code.sources.get(n.get("__file__", "")))
            ]
            stack.enter_context(module_state.moved(located, copy.inside))
            watch = stack.enter_context(working_in(copy, is_trial=bool(call.edited)))
            stack.enter_context(_time_limit(timeout))
            for one in calls:
                outcome = call_function(function, one, code)
                outcomes.append(watch.stopped or outcome)
                if watch.stopped or time.monotonic() > until:
                    break
        return finished(outcomes, copy, changed)


def _is_plain(call: PortCall) -> bool:
    return not (call.limits or call.edited or call.has_state or call.before.files)


@atexit.register
def remove_spare() -> None:
    for place in list(_spare):
        copy = _spare.pop(place)
        if place[0] == os.getpid():
            copy.remove()


def _changed_at(file: str) -> int | None:
    with suppress(OSError):
        return Path(file).stat().st_mtime_ns
    return None


@lru_cache(maxsize=64)
def _sources_of(file: str, changed_at: int | None) -> list[PySource]:
    with suppress(InputError):
        return with_imports(read_py(Path(file))) if changed_at else []
    return []


def _uses_its_location(source: PySource | None) -> bool:
    return bool(source and "__file__" in source.text)


class _Expired(BaseException):
    """Not an Exception, which the port might catch."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    is_main = threading.current_thread() is threading.main_thread()
    if seconds == math.inf or os.name != "posix" or not is_main:
        yield
        return

    def expire(*_: object) -> None:
        raise _Expired

    handler = signal.signal(signal.SIGALRM, expire)
    # It repeats, since an error that is raised within a finalizer is lost.
    timer = signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8), 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
