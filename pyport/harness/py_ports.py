"""The two ways to be the Python side of a check: a file, or a function already imported."""

import contextlib
import inspect
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from ..errors import InputError, PyportError
from .py_program import Request, Result, call, with_imports
from .py_source import PySource
from .scratch import prepare
from .session import out_of_time


class Port(Protocol):
    label: str
    sources: list[PySource]

    def run(self, request: Request, scratch: Path, timeout: float) -> Result: ...


class FilePort:
    """Runs in a process of its own, which can be stopped whatever it does."""

    def __init__(self, path: Path) -> None:
        if path.suffix != ".py":
            raise InputError(f"{path} is not a .py file; give the Python side second")
        self.label = path.name
        self.sources = with_imports(PySource(path.absolute()))

    def run(self, request: Request, scratch: Path, timeout: float) -> Result:
        main = self.sources[0]
        defined = {getattr(node, "name", "") for node in main.tree.body} & main.functions.keys()
        function = next((n for n in (request.name, main.path.stem) if n in defined), None)
        exchange = Path(tempfile.mkdtemp(dir=scratch))
        (exchange / "request").write_bytes(pickle.dumps((self.sources, function, request)))
        search = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        settings = {"MPLBACKEND": "Agg", "PYTHONBREAKPOINT": "0", "PYTHONPATH": search}
        with subprocess.Popen(
            [sys.executable, "-BPc", f"from {__package__}.py_child import main; main()", exchange],
            cwd=prepare(exchange / "py", self.sources),
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as child:
            try:
                child.wait(timeout)
            except subprocess.TimeoutExpired:
                raise PyportError(out_of_time("Python", timeout)) from None
            finally:
                with contextlib.suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
        if not (exchange / "result").exists():
            raise PyportError(f"Python died running {self.label}, with status {child.returncode}.")
        result = pickle.loads((exchange / "result").read_bytes())
        if not isinstance(result, Result):
            raise result
        if not function and request.outputs and not result.values:
            raise InputError(
                f"{self.label} defines no function {request.name}, and as a script it sets none "
                f"of the outputs ({', '.join(request.outputs)})."
            )
        return result


class _Expired(BaseException):
    """Not an Exception, which the port might catch."""


class CallablePort:
    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise InputError(f"the port must be a function, not a {type(function).__name__}")
        self.function = function
        self.label = getattr(function, "__name__", "the port")
        code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
        has_file = code and Path(code.co_filename).is_file()
        self.sources = with_imports(PySource(Path(code.co_filename))) if code and has_file else []

    def run(self, request: Request, scratch: Path, timeout: float) -> Result:
        if os.name != "posix" or threading.current_thread() is not threading.main_thread():
            return call(self.function, self.sources, request)

        def expire(*_: object) -> None:
            raise _Expired

        handler = signal.signal(signal.SIGALRM, expire)
        timer = signal.setitimer(signal.ITIMER_REAL, min(timeout, 1e8))
        try:
            return call(self.function, self.sources, request)
        except _Expired:
            raise PyportError(out_of_time("Python", timeout)) from None
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)
