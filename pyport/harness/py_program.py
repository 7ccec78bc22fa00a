"""Run the Python side of a pair in this process, and name what it gives back."""

import copy
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from ..errors import PyportError
from ..matlab.random import seeded
from .py_source import PySource
from .py_trace import PyTracer
from .trace import Limits, Trace
from .values import fields_of, snapshot


@dataclass(frozen=True)
class Request:
    name: str  # of the .m
    inputs: dict[str, Any]
    outputs: list[str] | None  # None for a script: any variable may be compared
    wanted: set[str]  # the names that occur in the .m
    seed: int
    positional: bool = False
    limits: Limits | None = None  # set, to trace


@dataclass
class Result:
    values: dict[str, Any]
    others: list[str] = field(default_factory=list)  # variables that the .m cannot have
    trace: Trace | None = None
    returned: set[str] | None = None  # the variables that the port of a script returns


class PythonError(PyportError):
    """The port raised an exception."""


def with_imports(source: PySource) -> list[PySource]:
    """A file, and the modules in its folder that it imports."""
    found = [source]
    for known in found:
        words = {w for s in known.statements if "import " in s.text for w in _words(s.text)}
        paths = (source.path.with_name(f"{word}.py") for word in sorted(words))
        found += [PySource(p) for p in paths if p.is_file() and p not in {s.path for s in found}]
    return found


def _words(text: str) -> list[str]:
    return [
        word for word in text.replace(",", " ").replace(".", " ").split() if word.isidentifier()
    ]


def modules_of(sources: Sequence[PySource]) -> list[ModuleType]:
    paths = {str(source.path) for source in sources}
    return [
        m for m in list(sys.modules.values()) if getattr(m, "__dict__", {}).get("__file__") in paths
    ]


def call(function: Callable[..., Any], sources: Sequence[PySource], request: Request) -> Result:
    inner = inspect.unwrap(getattr(function, "func", function))
    tracer = PyTracer(request.limits) if request.limits else None
    candidates = [inner, *(value for m in modules_of(sources) for value in vars(m).values())]
    if tracer:
        for source in sources:
            tracer.instrument(source, {getattr(inner, "__name__", ""): request.name})
    args, keywords = _arguments(function, request)
    with (
        tracer.recording(candidates) if tracer else nullcontext(),
        seeded(request.seed),
        first_frame(getattr(inner, "__code__", None)) as frames,
        reporting(sources),
    ):
        returned = function(*args, **keywords)
    if request.outputs is None:
        variables = dict(frames[0].f_locals) if frames else {}
        result = from_variables(variables | (fields_of(returned) or {}), request)
        if returned is not None:
            parts = returned if isinstance(returned, tuple | list) else []
            given = {id(part) for part in (returned, *parts)}
            result.returned = {name for name, value in variables.items() if id(value) in given}
            result.returned |= set(fields_of(returned) or {})
    else:
        result = Result(snapshot(_by_name(returned, request.outputs)))
    result.trace = tracer.recorder.trace if tracer else None
    return result


def _arguments(function: Callable[..., Any], request: Request) -> tuple[list[Any], dict[str, Any]]:
    """By name if the port keeps the names of the .m, otherwise in its order."""
    inputs = copy.deepcopy(request.inputs)
    if not request.positional:
        known = inspect.signature(function).parameters
        if request.outputs is None or inputs.keys() <= known.keys():
            by_place = [name for name, p in known.items() if p.kind is p.POSITIONAL_ONLY]
            args = [inputs.pop(name) for name in by_place if name in inputs]
            return args, {name: value for name, value in inputs.items() if name in known}
    return list(inputs.values()), {}


def _by_name(returned: Any, outputs: list[str]) -> dict[str, Any]:
    if len(outputs) == 1 and outputs != ["varargout"]:
        return {outputs[0]: returned}
    fields = fields_of(returned)
    if fields is not None and fields.keys() >= set(outputs):
        return {name: fields[name] for name in outputs}
    if fields is not None and fields.keys() & set(outputs) and not isinstance(returned, tuple):
        return fields
    values = returned if isinstance(returned, tuple | list) else [returned]
    return dict(zip(output_names(outputs, len(values)), values, strict=False))


def output_names(outputs: list[str], count: int) -> list[str]:
    """The names in a signature, then one for each further value up to `count`."""
    fixed = [name for name in outputs if name != "varargout"]
    return fixed + [f"output{i}" for i in range(len(fixed) + 1, count + 1)]


def from_variables(variables: dict[str, Any], request: Request) -> Result:
    data = {
        name.removesuffix("_") if name[:-1] in request.wanted else name: value
        for name, value in variables.items()
        if not (name.startswith("_") or callable(value) or isinstance(value, ModuleType))
    }
    wanted = request.wanted if request.outputs is None else set(request.outputs)
    values = {name: snapshot(value) for name, value in data.items() if name in wanted}
    return Result(values, sorted(data.keys() - wanted) if request.outputs is None else [])


@contextmanager
def first_frame(code: CodeType | None) -> Iterator[list[FrameType]]:
    """Keep the function's frame, and so its local variables, after it returns."""
    frames: list[FrameType] = []
    before = sys.getprofile()
    if not code or not (before is None or callable(before)):  # cProfile's could not be put back
        yield frames
        return

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code is code:
            frames.append(frame)
            sys.setprofile(before)

    sys.setprofile(watch)
    try:
        yield frames
    finally:
        sys.setprofile(before)


@contextmanager
def reporting(sources: Sequence[PySource]) -> Iterator[None]:
    """Turn the port's exception into a line that says where it was raised."""
    try:
        yield
    except (Exception, SystemExit) as error:
        paths = {str(source.path) for source in sources}
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in paths]
        place = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
        text = " ".join(f"{type(error).__name__}: {error}".split())[:500]
        if isinstance(error, EOFError):
            text += " (nobody can answer input(); pass the value as an input instead)"
        if isinstance(error, FileNotFoundError):
            text += " (a .py file runs in a scratch folder; try Path(__file__).parent / name)"
        raise PythonError(f"Python failed{place}: {text}") from error
