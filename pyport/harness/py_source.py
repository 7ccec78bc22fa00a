"""Read a Python port: its statements, and the tags that tie them to lines of the .m."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from ..errors import InputError
from ..files import read_bytes
from .source import Function, Source, Statement, Target

_MUTATORS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "fill", "update"}
_VIEWS = {"T", "flat", "real", "imag", "loc", "iloc"}
_KINDS: dict[type, str] = {
    **dict.fromkeys([ast.Assign, ast.AugAssign, ast.AnnAssign], "assign"),
    **dict.fromkeys([ast.If, ast.Match], "branch"),
    **dict.fromkeys([ast.For, ast.While], "loop"),
    **dict.fromkeys([ast.Break, ast.Continue, ast.Return], "jump"),
    ast.Expr: "call",
}


class PySource(Source):
    def __init__(self, path: Path) -> None:
        try:
            super().__init__(path, decode_source(read_bytes(path)))
            self.tree = ast.parse(self.text, str(path))
        except SyntaxError as error:
            place = f"{path.name}, line {error.lineno or 1}"
            raise InputError(f"Python failed in {place}: SyntaxError: {error.msg}") from None
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8, which Python needs; save it so") from None
        tokens = tokenize.generate_tokens(io.StringIO(self.text).readline)
        self.comments = {t.start[0]: t.string for t in tokens if t.type == tokenize.COMMENT}
        self.nodes: dict[Statement, ast.stmt] = {}
        self._lines = self.text.split("\n")
        self._walk(self.tree.body, "", ())
        self._find_subscripts()

    def _find_subscripts(self) -> None:
        """The `k` of `x[k]`, and whatever `k` is computed from."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Subscript):
                parts = getattr(node.slice, "elts", [node.slice])
                self.subscripts |= {part.id for part in parts if isinstance(part, ast.Name)}
        for _ in range(3):
            for statement in self.statements:
                if (
                    statement.kind == "assign"
                    and {t.root for t in statement.targets} & self.subscripts
                ):
                    self.subscripts |= statement.reads

    @property
    def omitted(self) -> dict[int, str]:
        """The .m lines that `# omitted m:3-4: why` leaves out, with the reasons."""
        found = (re.match(r"# omitted m:(\d+)-?(\d*): (.+)", c) for c in self.comments.values())
        return {n: m[3] for m in found if m for n in range(int(m[1]), int(m[2] or m[1]) + 1)}

    def _walk(self, body: list[ast.stmt], scope: str, within: tuple[Statement, ...]) -> None:
        for node in body:
            if isinstance(node, ast.FunctionDef):
                names = [argument.arg for argument in node.args.posonlyargs + node.args.args]
                self.functions[node.name] = Function(node.name, node.lineno, names, [])
                self._walk(node.body, node.name, ())
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue  # a docstring
            elif not isinstance(node, ast.ClassDef | ast.AsyncFunctionDef):
                statement = self._statement(node, scope, within)
                self.statements.append(statement)
                self.nodes[statement] = node
                for block in blocks_of(node):
                    repeats = statement.kind == "loop" and block is getattr(node, "body", None)
                    is_inside = repeats or statement.kind == "branch"
                    self._walk(block, scope, (*within, statement) if is_inside else within)

    def _statement(self, node: ast.stmt, scope: str, within: tuple[Statement, ...]) -> Statement:
        head = node.iter if isinstance(node, ast.For) else getattr(node, "test", node)
        last = (head.end_lineno or 0) if head is not node or not blocks_of(node) else node.lineno
        lines = range(node.lineno, last + 1)
        comments = [self.comments.get(n, "") for n in lines]
        code = (self._lines[n - 1].removesuffix(c) for n, c in zip(lines, comments, strict=True))
        text = " ".join(line.strip() for line in code)
        statement = Statement(
            node.lineno, last, text, _KINDS.get(type(node), "other"), scope, within
        )
        statement.targets = [target for target, _ in targets_of(node)]
        statement.reads = {
            n.id for n in ast.walk(head) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
        }
        if statement.kind == "call" and statement.targets:
            statement.kind = "assign"
        if tag := re.search(r"# ?m: ?(\d+)", " ".join(comments)):
            statement.claims = int(tag[1])
        if reason := re.search(r"# added: (.+)", " ".join(comments)):
            statement.added = reason[1]
        return statement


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
