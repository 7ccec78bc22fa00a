"""Run functions that are already imported on other code for a while: with probes, or edited."""

import ast
import builtins
import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

from ...trace.py_probes import HOOK, PyTracer


class Recompiled:
    def __init__(self, tracer: PyTracer | None) -> None:
        self.tracer = tracer
        self._codes: dict[tuple[str, str, int], CodeType] = {}

    def add(self, module: ast.Module | str, filename: str) -> CodeType:
        codes = [compile(module, filename, "exec")]
        for code in codes:
            self._codes[_identity(code)] = code
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        return codes[0]

    @contextmanager
    def hooked(self) -> Iterator[None]:
        setattr(builtins, HOOK, self.tracer)
        try:
            yield
        finally:
            delattr(builtins, HOOK)

    @contextmanager
    def in_place_of(self, namespaces: Iterable[dict[str, Any]], *more: Any) -> Iterator[None]:
        named = [(n, name, value) for n in namespaces for name, value in n.items()]
        # Numba's machine code has no probes, so its function runs as plain Python meanwhile.
        compiled = [(n, name, value) for n, name, value in named if is_compiled(value)]
        candidates = [*more, *(v.py_func if is_compiled(v) else v for *_, v in named)]
        saved = {function: function.__code__ for function in _functions(candidates)}
        try:
            for namespace, name, value in compiled:
                namespace[name] = value.py_func
            for function, code in saved.items():
                new = self._codes.get(_identity(code), code)
                function.__code__ = new if new.co_freevars == code.co_freevars else code
            yield
        finally:
            for namespace, name, value in compiled:
                namespace[name] = value
            for function, code in saved.items():
                function.__code__ = code


def is_compiled(function: Any) -> bool:
    return type(function).__module__.startswith("numba.") and hasattr(function, "py_func")


def _functions(candidates: Iterable[Any]) -> Iterator[FunctionType]:
    for candidate in candidates:
        members = vars(candidate).values() if isinstance(candidate, type) else [candidate]
        for member in filter(inspect.isroutine, members):
            function = inspect.unwrap(getattr(member, "__func__", member))
            if isinstance(function, FunctionType):
                yield function


def _identity(code: CodeType) -> tuple[str, str, int]:
    # Lambdas on one line cannot be told apart, and have no probes anyway.
    return code.co_filename, code.co_name, id(code) if "<" in code.co_name else code.co_firstlineno
