"""Make Python code record what it assigns, without touching its files."""

import ast
import builtins
import copy
import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from .py_source import PySource, blocks_of, targets_of
from .source import Statement, Target
from .trace import Limits, Probe, Recorder, closings, entry, scope_name

HOOK = "__pyport__"


class PyTracer:
    def __init__(self, limits: Limits) -> None:
        self.recorder = Recorder(limits)
        self._codes: dict[tuple[str, str, int], CodeType] = {}

    def instrument(self, source: PySource, renamed: dict[str, str]) -> CodeType:
        """Compile a file with its probes. `renamed` gives functions their scopes in the .m."""
        tree = copy.deepcopy(source.tree)
        _Rewriter(source, self.recorder.trace.probes, renamed).rewrite(tree.body)
        codes = [compile(ast.fix_missing_locations(tree), str(source.path), "exec")]
        for code in codes:
            self._codes[_identity(code)] = code
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        return codes[0]

    @contextmanager
    def recording(self, candidates: Iterable[Any]) -> Iterator[None]:
        """Let those candidates that are instrumented functions run their probes for a while."""
        unwrapped = (inspect.unwrap(c) for c in candidates if inspect.isroutine(c))
        saved = {f: f.__code__ for f in unwrapped if inspect.isfunction(f)}
        setattr(builtins, HOOK, self.recorder)
        try:
            for function, code in saved.items():
                function.__code__ = self._codes.get(_identity(code), code)
            yield
        finally:
            for function, code in saved.items():
                function.__code__ = code
            delattr(builtins, HOOK)


def _identity(code: CodeType) -> tuple[str, str, int]:
    # Lambdas on one line cannot be told apart, and have no probes anyway.
    return (
        code.co_filename,
        code.co_name,
        id(code) if "<" in code.co_name else code.co_firstlineno,
    )


class _Rewriter:
    def __init__(self, source: PySource, probes: list[Probe], renamed: dict[str, str]) -> None:
        self.source, self.probes, self.renamed = source, probes, renamed
        self.at = {(node.lineno, node.col_offset): s for s, node in source.nodes.items()}

    def scope(self, function: str) -> str:
        return scope_name(self.renamed.get(function, function))

    def probe(
        self, at: Statement, target: Target, code: str, kind: str, loops: tuple[Statement, ...]
    ) -> str:
        self.probes.append(Probe(self.source, self.scope(at.scope), at, target, kind, loops))
        path = ", ".join(["_pyport_call" if at.scope else "1", *map(_counter, loops)])
        call = f"{HOOK}.record({len(self.probes) - 1}, ({path},), {code})"
        return f"try: {call}\nexcept Exception: pass\n"  # the variable may not exist

    def rewrite(self, body: list[ast.stmt]) -> None:
        rewritten: list[ast.stmt] = []
        for node in body:
            if not isinstance(node, ast.ClassDef | ast.AsyncFunctionDef):
                for block in blocks_of(node):
                    self.rewrite(block)
            if isinstance(node, ast.FunctionDef):
                node.body[:0] = _parse(self.on_entry(node), node)
            statement = self.at.get((node.lineno, node.col_offset))
            rewritten += self.around(node, statement) if statement else [node]
        body[:] = rewritten

    def on_entry(self, node: ast.FunctionDef) -> str:
        if node.name not in self.source.functions:
            return ""
        at = entry(self.source, node.name)
        names = [argument.arg for argument in node.args.posonlyargs + node.args.args]
        probes = (self.probe(at, Target(name), name, "parameter", ()) for name in names)
        return f"_pyport_call = {HOOK}.enter({self.scope(node.name)!r})\n" + "".join(probes)

    def around(self, node: ast.stmt, statement: Statement) -> list[ast.stmt]:
        before = after = ""
        if statement.kind == "assign":
            for target, code in targets_of(node):
                after += self.probe(statement, target, code, "assign", statement.loops)
        elif isinstance(node, ast.For | ast.While):
            before = f"{_counter(statement)} = 0"
            node.body[:0] = _parse(f"{_counter(statement)} += 1", node)
            for last, target in closings(self.source.statements, statement):
                code = dict(targets_of(self.source.nodes[last]))[target]
                after += self.probe(last, target, code, "closing", statement.loops)
        elif isinstance(node, ast.Return) and node.value:
            before = f"_pyport_result = {ast.unparse(node.value)}\n"
            before += self.probe(statement, Target(""), "_pyport_result", "return", ())
            return _parse(before + "return _pyport_result", node)
        return [*_parse(before, node), node, *_parse(after, node)]


def _counter(loop: Statement) -> str:
    return f"_pyport_loop{loop.line}"


def _parse(code: str, at: ast.stmt) -> list[ast.stmt]:
    module = ast.parse(code)
    for node in ast.walk(module):
        ast.copy_location(node, at)
    return module.body
