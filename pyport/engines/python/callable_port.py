"""A port that is already imported, and runs in the caller's process."""

import atexit
import inspect
import math
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...syntax.py_resolver import with_imports
from ...syntax.py_source import PySource, read_py
from ..calls import out_of_time
from ..working_copy import WorkingCopy
from . import module_state
from .calls import PortCall, PortOutcome, Signature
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
            return [self._run(call, timeout) for call in calls]

    def _run(self, call: PortCall, timeout: float) -> PortOutcome:
        copy, is_untouched = self._working_copy(), False
        try:
            prefetch(copy, call, self.sources)
            outcome, is_untouched = self._run_in(copy, call, timeout)
            return outcome
        except (SyntaxError, InputError) as error:  # which an edit has made
            return PortOutcome(failure=failure_of(error, Code({})))
        except _Expired:
            return PortOutcome(failure=out_of_time("Python", timeout))
        finally:
            if is_untouched and not call.before.files:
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
        self, copy: WorkingCopy, call: PortCall, timeout: float
    ) -> tuple[PortOutcome, bool]:
        own = getattr(self._inner, "__globals__", {})
        code = Code({str(source.path): source for source in self.sources}, [own])
        namespaces, changed = code.all_namespaces(), None
        with ExitStack() as stack:
            if call.limits or call.edited:
                changed, _ = recompiled(call, self.sources, self._inner.__name__, str)
                stack.enter_context(changed.hooked())
                stack.enter_context(changed.in_place_of(namespaces, self._inner))
            if call.has_state:
                stack.enter_context(module_state.restored(namespaces, self.function))
            located = [
                n for n in namespaces if _uses_its_location(code.sources.get(n.get("__file__", "")))
            ]
            stack.enter_context(module_state.moved(located, copy.inside))
            watch = stack.enter_context(working_in(copy, is_trial=bool(call.edited)))
            stack.enter_context(_time_limit(timeout))
            outcome = call_function(self.function, call, code)
        return finished(watch.stopped or outcome, copy, changed)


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
