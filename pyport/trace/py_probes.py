"""Make Python code record what it assigns, without touching its files."""

import ast
import copy
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..syntax.py_source import (
    PySource,
    PyStatement,
    blocks_of,
    parameters_of,
    py_source,
    targets_of,
)
from ..syntax.source import Kind, Statement, Target
from ..values.model import is_cell
from ..values.python import Snapshot, snapshot
from ..values.spelling import folded
from .events import (
    ITEM_BYTES,
    LONGEST_WHOLE,
    PAST_LIMIT,
    Event,
    Limits,
    Moment,
    Probe,
    Trace,
    closings,
)

HOOK = "__pyport__"  # the builtin through which probes reach their tracer
# Numba cannot compile a probe. Most of its functions run as plain Python too, and are traced so.
_COMPILING = ("jit", "njit")
_ALWAYS_COMPILED = ("vectorize", "guvectorize", "stencil", "cfunc")


class _PyProbe(Probe):
    """It crosses between processes as a place in a text, since a whole tree is slow to pickle."""

    def __reduce__(self) -> tuple[Any, ...]:
        assert isinstance(self.source, PySource)
        places = [self.source.places.get(one, one) for one in (self.statement, *self.loops)]
        return _probe_at, (
            self.source.path,
            self.source.text,
            self.scope,
            places,
            self.target,
            self.moment,
        )


def _probe_at(
    path: Path, text: str, scope: str, places: list[Any], target: Target, moment: Moment
) -> Probe:
    source = py_source(path, text)
    statement, *loops = (source.statements[p] if isinstance(p, int) else p for p in places)
    return Probe(source, scope, statement, target, moment, tuple(loops))


class PyTracer:
    """The twin of pyport__probe.m."""

    def __init__(self, limits: Limits) -> None:
        self.trace, self._limits = Trace([], limits=limits), limits
        self._hits: Counter[int] = Counter()
        self._bytes: Counter[int] = Counter()
        self._calls: Counter[str] = Counter()

    def instrumented(
        self, source: PySource, scopes: Mapping[str, str], only: str = ""
    ) -> ast.Module:
        """A file's tree with its probes. `scopes` gives functions their names in the .m.

        With the name of a function, the tree has `only` what holds that.
        """
        line = source.functions[only].line if only else 0
        body = [n for n in source.tree.body if not line or n.lineno <= line <= (n.end_lineno or 0)]
        tree = ast.Module(copy.deepcopy(body), [])
        _Rewriter(source, self.trace.probes, scopes).rewrite(tree.body)
        return ast.fix_missing_locations(tree)

    def enter(self, scope: str) -> int:
        self._calls[scope] += 1
        return self._calls[scope]

    def visit(self, file: str, place: int, path: tuple[int, ...]) -> None:
        if len(passes := self.trace.visits.setdefault((file, place), set())) < self._limits.hits:
            passes.add(path)

    def record(self, number: int, path: tuple[int, ...], value: Any, at: Any = None) -> None:
        self._hits[number] += 1
        if self._hits[number] > self._limits.hits:
            self.trace.cut = True
            return
        is_vector = isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim == 1)
        if is_vector and len(value) > LONGEST_WHOLE and isinstance(at, int | np.integer):
            value, at = value[at], int(at) % len(value)
        else:
            at = None
        if self._bytes[number] <= self._limits.bytes:
            value = snapshot(value)
            self._bytes[number] += _size(value)
        else:
            value, self.trace.cut = PAST_LIMIT, True
        probe = self.trace.probes[number]
        self.trace.events.append(Event(probe, probe.target.name, path, value, at))


def _size(value: Snapshot) -> int:
    if isinstance(value, dict | list) or is_cell(value):
        items: Any = value.values() if isinstance(value, dict) else getattr(value, "flat", value)
        return sum(ITEM_BYTES + _size(item) for item in items)
    return len(value) if isinstance(value, str) else getattr(value, "nbytes", 8)


class _Rewriter:
    def __init__(self, source: PySource, probes: list[Probe], scopes: Mapping[str, str]) -> None:
        self.source, self.probes, self.scopes = source, probes, scopes
        self.at = {(s.node.lineno, s.node.col_offset): s for s in source.statements}

    def rewrite(self, body: list[ast.stmt]) -> None:
        rewritten: list[ast.stmt] = []
        for node in body:
            if isinstance(node, ast.FunctionDef):
                if any(_name_of(one) in _ALWAYS_COMPILED for one in node.decorator_list):
                    rewritten.append(node)
                    continue
                node.decorator_list = list(map(_without_compiling, node.decorator_list))
            for block in blocks_of(node):
                self.rewrite(block)
            if isinstance(node, ast.FunctionDef) and node.name in self.source.functions:
                node.body[:0] = _parse(self._on_entry(node), node)
            statement = self.at.get((node.lineno, node.col_offset))
            rewritten += self._around(node, statement) if statement else [node]
        body[:] = rewritten

    def _on_entry(self, node: ast.FunctionDef) -> str:
        signature = self.source.entry(node.name)
        code = f"_pyport_call = {HOOK}.enter({self._scope(node.name)!r})\n"
        for name in parameters_of(node):
            code += self._probe(signature, Target(name), name, Moment.PARAMETER, ())
        return code

    def _around(self, node: ast.stmt, statement: PyStatement) -> list[ast.stmt]:
        before = after = ""
        if statement.kind is not Kind.OTHER:
            place = f"{str(self.source.path)!r}, {self.source.places[statement]}"
            before = _guarded(f"{HOOK}.visit({place}, {_path(statement, statement.loops)})")
        if statement.kind is Kind.ASSIGN:
            for target, code in targets_of(node):
                read_back = f"{code}, {_position(node, code)}"
                after += self._probe(statement, target, read_back, Moment.ASSIGN, statement.loops)
        elif isinstance(node, ast.For | ast.While):
            before += f"{_counter(statement)} = 0"
            node.body[:0] = _parse(f"{_counter(statement)} += 1", node)
            for last, target in closings(self.source, statement):
                assert isinstance(last, PyStatement)
                code = dict(targets_of(last.node))[target]
                after += self._probe(last, target, code, Moment.CLOSING, statement.loops)
        elif isinstance(node, ast.Return) and node.value:
            keep = ast.Assign([ast.Name("_pyport_result", ast.Store())], node.value)
            probe = self._probe(statement, Target(""), "_pyport_result", Moment.RETURN, ())
            kept = ast.copy_location(keep, node)
            return [*_parse(before, node), kept, *_parse(probe + "return _pyport_result", node)]
        return [*_parse(before, node), node, *_parse(after, node)]

    def _probe(
        self,
        statement: Statement,
        target: Target,
        code: str,
        moment: Moment,
        loops: tuple[Statement, ...],
    ) -> str:
        scope = self._scope(statement.scope)
        self.probes.append(_PyProbe(self.source, scope, statement, target, moment, loops))
        return _guarded(f"{HOOK}.record({len(self.probes) - 1}, {_path(statement, loops)}, {code})")

    def _scope(self, function: str) -> str:
        return folded(self.scopes.get(function, function or self.source.path.stem))


def _guarded(call: str) -> str:
    return f"try: {call}\nexcept Exception: pass\n"  # a variable in it may not exist


def _path(statement: Statement, loops: tuple[Statement, ...]) -> str:
    return f"({', '.join(['_pyport_call' if statement.scope else '1', *map(_counter, loops)])},)"


def _name_of(decorator: ast.expr) -> str:
    called = decorator.func if isinstance(decorator, ast.Call) else decorator
    return ast.unparse(called).rpartition(".")[2]


def _without_compiling(decorator: ast.expr) -> ast.expr:
    """In its place, since a function is known by the line of its first decorator."""
    if _name_of(decorator) not in _COMPILING:
        return decorator
    [statement] = _parse("lambda function: function", decorator)
    return statement.value  # type: ignore[attr-defined, no-any-return]


def _position(node: ast.stmt, variable: str) -> str:
    """Code for the position that a statement assigned in a vector, if reading it again is safe."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner, "append"))) if ast.unparse(owner) == variable:
            return "-1"
        case ast.Assign([place]) | ast.AugAssign(place):
            for inner in ast.walk(place):
                if isinstance(inner, ast.Subscript) and ast.unparse(inner.value) == variable:
                    impure = (ast.Call, ast.NamedExpr, ast.Slice, ast.Tuple)
                    if not any(isinstance(part, impure) for part in ast.walk(inner.slice)):
                        return ast.unparse(inner.slice)
    return "None"


def _counter(loop: Statement) -> str:
    return f"_pyport_loop{loop.line}"


def _parse(code: str, at: ast.stmt | ast.expr) -> list[ast.stmt]:
    module = ast.parse(code)
    for node in ast.walk(module):
        ast.copy_location(node, at)
    return module.body
