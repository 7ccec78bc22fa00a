"""The process that runs a user's .py file, started by py_ports.FilePort."""

import importlib
import os
import pickle
import signal
import sys
import threading
from contextlib import nullcontext, suppress
from pathlib import Path
from types import CodeType, ModuleType

from ..errors import PyportError
from ..matlab.random import seeded
from .py_program import Request, Result, call, first_frame, from_variables, modules_of, reporting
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
    return _run_script(sources, module, code, request)


def _run_script(
    sources: list[PySource], module: ModuleType, code: CodeType, request: Request
) -> Result:
    """A script's variables are its globals, and the locals of its `main` if it has one."""
    tracer = PyTracer(request.limits) if request.limits else None
    if tracer:
        code = tracer.instrument(sources[0], {"": request.name, "main": request.name})
        for sibling in sources[1:]:
            tracer.instrument(sibling, {"": sibling.path.stem})
            with suppress(Exception):
                importlib.import_module(sibling.path.stem)
    candidates = [value for m in modules_of(sources) for value in vars(m).values()]
    entry = next((c for c in code.co_consts if getattr(c, "co_name", "") == "main"), None)
    vars(module).update(request.inputs)
    with (
        tracer.recording(candidates) if tracer else nullcontext(),
        seeded(request.seed),
        first_frame(entry) as frames,
        reporting(sources),
    ):
        try:
            exec(code, vars(module))
        except SystemExit as stop:
            if stop.code:
                raise
    result = from_variables(vars(module) | dict(frames[0].f_locals if frames else {}), request)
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
