"""Read a Python port: its statements, and the tags that tie them to lines of the .m."""

import ast
import io
import re
import tokenize
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.util import decode_source
from pathlib import Path

from ..errors import InputError
from ..files import read_bytes
from .source import Function, Kind, Source, Statement, Target

_MUTATORS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "fill", "update"}
_VIEWS = {"T", "flat", "real", "imag", "loc", "iloc"}
_KINDS: dict[type, Kind] = {
    **dict.fromkeys([ast.Assign, ast.AugAssign, ast.AnnAssign], Kind.ASSIGN),
    **dict.fromkeys([ast.If, ast.Match], Kind.BRANCH),
    **dict.fromkeys([ast.For, ast.While], Kind.LOOP),
    **dict.fromkeys([ast.Break, ast.Continue, ast.Return], Kind.JUMP),
    ast.Expr: Kind.CALL,
}
SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.USub: "-", ast.Mult: "*", ast.MatMult: "*", ast.Div: "/",
    ast.FloorDiv: "/", ast.Pow: "^", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Eq: "==", ast.NotEq: "!=", ast.And: "&", ast.BitAnd: "&", ast.Or: "|", ast.BitOr: "|",
    ast.Not: "~", ast.Invert: "~",
}  # fmt: skip


@dataclass(eq=False)
class PyStatement(Statement):
    node: ast.stmt = field(default_factory=ast.Pass)

    @property
    def head(self) -> ast.AST:
        return head_of(self.node)

    @property
    def is_in_place(self) -> bool:
        """Whether it may change an object that other names share."""
        is_inner = any(target.partial or "." in target.name for target in self.targets)
        return is_inner or isinstance(self.node, ast.AugAssign)


class PySource(Source):
    statements: list[PyStatement]  # type: ignore[assignment]
    assigning: defaultdict[tuple[str, str], list[PyStatement]]  # type: ignore[assignment]

    def __init__(self, path: Path, text: str) -> None:
        super().__init__(path, text)
        self.tree = _tree(path, text)
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        self.comments = {t.start[0]: t.string for t in tokens if t.type == tokenize.COMMENT}
        self._lines = text.split("\n")
        self._walk(self.tree.body, "", ())
        self.find_controls()

    @cached_property
    def subscripts(self) -> set[str]:
        """The `k` of `x[k]`, and whatever `k` is computed from."""
        found = set()
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Subscript):
                parts = getattr(node.slice, "elts", [node.slice])
                found |= {part.id for part in parts if isinstance(part, ast.Name)}
        for _ in range(3):
            for statement in self.statements:
                if statement.kind is Kind.ASSIGN and statement.roots & found:
                    found |= statement.reads
        return found

    @cached_property
    def last_lines(self) -> dict[int, int]:
        """Of each function, by its first."""
        nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef))
        return {node.lineno: node.end_lineno or node.lineno for node in nodes}

    @cached_property
    def imports(self) -> list[ast.Import | ast.ImportFrom]:
        return [
            node for node in ast.walk(self.tree) if isinstance(node, ast.Import | ast.ImportFrom)
        ]

    @property
    def omitted(self) -> dict[int, str]:
        """The .m lines that `# omitted m:3-4: why` leaves out, with the reasons."""
        found = (re.match(r"# omitted m:(\d+)-?(\d*): (.+)", c) for c in self.comments.values())
        return {n: m[3] for m in found if m for n in range(int(m[1]), int(m[2] or m[1]) + 1)}

    def statement_at(self, line: int) -> PyStatement | None:
        around = [s for s in self.statements if s.line <= line <= s.last_line]
        return around[-1] if around else None

    def _walk(self, body: list[ast.stmt], scope: str, within: tuple[Statement, ...]) -> None:
        for node in body:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name] = Function(
                    node.name, node.lineno, parameters_of(node), []
                )
                self._walk(node.body, node.name, ())
            elif isinstance(node, ast.ClassDef):
                self._walk([n for n in node.body if isinstance(n, ast.FunctionDef)], scope, ())
            elif not (isinstance(node, ast.AsyncFunctionDef) or _is_docstring(node)):
                statement = self._statement(node, scope, within)
                self.statements.append(statement)
                for block in blocks_of(node):
                    repeats = statement.kind is Kind.LOOP and block is getattr(node, "body", None)
                    is_inside = repeats or statement.kind is Kind.BRANCH
                    self._walk(block, scope, (*within, statement) if is_inside else within)

    def _statement(self, node: ast.stmt, scope: str, within: tuple[Statement, ...]) -> PyStatement:
        head = head_of(node)
        last = getattr(head, "end_lineno", None) or node.lineno
        lines = range(node.lineno, last + 1)
        comments = [self.comments.get(n, "") for n in lines]
        code = (self._lines[n - 1].removesuffix(c) for n, c in zip(lines, comments, strict=True))
        text = " ".join(line.strip() for line in code)
        targets = [target for target, _ in targets_of(node)]
        kind = _KINDS.get(type(node), Kind.OTHER)
        kind = Kind.ASSIGN if kind is Kind.CALL and targets else kind
        statement = PyStatement(node.lineno, last, text, kind, scope, within, targets, node=node)
        for inner in ast.walk(head):
            _note(inner, statement)
        if isinstance(node, ast.AugAssign):
            statement.reads |= statement.roots
        match getattr(node, "value", None):
            case ast.List([]) | ast.Dict([]) | ast.Constant(None):
                statement.is_placeholder = kind is Kind.ASSIGN
            case _:
                statement.is_placeholder = bool(statement.calls & {"empty", "empty_like"})
        if tag := re.search(r"# ?m: ?(\d+)", " ".join(comments)):
            statement.claims = int(tag[1])
        if reason := re.search(r"# added: (.+)", " ".join(comments)):
            statement.added = reason[1]
        return statement


def _note(node: ast.AST, statement: Statement) -> None:
    match node:
        case ast.Name(name, ast.Load()):
            statement.reads.add(name)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            statement.calls.add(name)
        case ast.Constant(int(number) | float(number)) if abs(number) < 1e300:
            statement.marks.append(f"{number:g}")
        case _ if type(node) in SIGNS:
            statement.marks.append(SIGNS[type(node)])


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@lru_cache(maxsize=1024)
def _tree(path: Path, text: str) -> ast.Module:
    try:
        return ast.parse(text, str(path))
    except SyntaxError as error:
        place = f"{path.name}, line {error.lineno or 1}"
        raise InputError(f"Python failed in {place}: SyntaxError: {error.msg}") from None


def _text_in(path: Path) -> str:
    try:
        return decode_source(read_bytes(path))
    except (UnicodeDecodeError, SyntaxError):
        raise InputError(f"{path} is not UTF-8, which Python needs; save it so") from None


py_source = cache(PySource)  # any limit would have a larger package parsed again for each port


def read_py(path: Path) -> PySource:
    return py_source(path, _text_in(path))


def tree_of(path: Path) -> ast.Module:
    return _tree(path, _text_in(path))


def parameters_of(node: ast.FunctionDef) -> list[str]:
    arguments = node.args.posonlyargs + node.args.args + node.args.kwonlyargs
    return [argument.arg for argument in arguments]


def head_of(node: ast.stmt) -> ast.AST:
    """A simple statement, or the part of a compound one that it evaluates itself."""
    match node:
        case ast.For(iter=head) | ast.If(head) | ast.While(head) | ast.Match(head):
            return head
        case ast.With(items):
            return items[-1].context_expr
    return ast.Pass() if blocks_of(node) else node


def blocks_of(node: ast.AST) -> list[list[ast.stmt]]:
    """The statement lists directly inside a compound statement."""
    clauses = [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]
    names = ("body", "orelse", "finalbody")
    return [block for clause in clauses for name in names if (block := getattr(clause, name, []))]


def targets_of(node: ast.stmt) -> Iterator[tuple[Target, str]]:
    """What a statement assigns, each with the expression that reads it back."""
    match node:
        case ast.Assign(targets=places):
            for place in places:
                yield from _places(place)
        case ast.AugAssign(target=place) | ast.For(target=place):
            yield from _places(place)
        case ast.AnnAssign(target=place, value=ast.expr()):
            yield from _places(place)
        case ast.Expr(ast.Call(ast.Attribute(place, method))) if method in _MUTATORS:
            yield from ((Target(target.name, True), code) for target, code in _places(place))


def _places(place: ast.expr) -> Iterator[tuple[Target, str]]:
    match place:
        case ast.Name(name) if name != "_":
            yield Target(name), name
        case ast.Tuple(parts) | ast.List(parts):
            for part in parts:
                yield from _places(part)
        case ast.Attribute(owner, key) | ast.Subscript(owner, ast.Constant(str(key))) if (
            key not in _VIEWS
        ):
            for target, code in _places(owner):
                inner = Target(f"{target.name}.{key}"), ast.unparse(place)
                yield (Target(target.name, True, key), code) if target.partial else inner
        case ast.Subscript(owner) | ast.Attribute(owner):
            yield from ((Target(target.name, True), code) for target, code in _places(owner))
