"""The process that runs a user's .py file, started by py_ports.FilePort."""

import importlib
import os
import pickle
import signal
import sys
import threading
from contextlib import nullcontext, suppress
from pathlib import Path
from types import ModuleType

from ..errors import PyportError
from ..matlab.random import seeded
from .py_program import Request, Result, call, from_variables, modules_of, reporting
from .py_source import PySource
from .py_trace import PyTracer


def run(sources: list[PySource], function: str | None, request: Request) -> Result:
    path = sources[0].path
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    name = "__main__" if not function else "port" if path.stem in sys.modules else path.stem
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    with reporting(sources):
        code = compile(sources[0].tree, str(path), "exec")
    if function:
        with reporting(sources):
            exec(code, vars(module))
        return call(vars(module)[function], sources, request)

    tracer = PyTracer(request.limits) if request.limits else None
    if tracer:
        code, *_ = [
            tracer.instrument(s, {"": request.name if s is sources[0] else s.path.stem})
            for s in sources
        ]
        for sibling in sources[1:]:
            with suppress(Exception):
                importlib.import_module(sibling.path.stem)
    candidates = [value for m in modules_of(sources) for value in vars(m).values()]
    vars(module).update(request.inputs)
    with (
        tracer.recording(candidates) if tracer else nullcontext(),
        seeded(request.seed),
        reporting(sources),
    ):
        try:
            exec(code, vars(module))
        except SystemExit as stop:
            if stop.code:
                raise
    result = from_variables(vars(module), request)
    result.trace = tracer.recorder.trace if tracer else None
    return result


def _die_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    exchange = Path(sys.argv[1])
    threading.Thread(target=_die_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    answer: Result | PyportError
    try:
        answer = run(*pickle.loads((exchange / "request").read_bytes()))
    except PyportError as error:
        answer = error
    (exchange / "result").write_bytes(pickle.dumps(answer))
    os._exit(0)  # the port's threads and exit handlers are not waited for
