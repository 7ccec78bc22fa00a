"""What follows from the tree of a .m file: its form, functions, variables and calls."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from ..errors import InputError
from ..files import read_bytes
from . import m_tree as m
from .m_grammar import Unparsed
from .m_parser import parse
from .m_tree import Apply, Brackets, Command, Expr, Field, HandleTo, Name, names_in, steps_of
from .source import Function, Kind, Source, Statement, Target

Form = Literal["script", "function", "class"]
_HEADS = {
    **dict.fromkeys(["if", "elseif", "switch", "case"], Kind.BRANCH),
    **dict.fromkeys(["for", "parfor", "while"], Kind.LOOP),
}
_MARKS = {".*": "*", "./": "/", ".^": "^", "~=": "!=", "&&": "&", "||": "|"}


@dataclass(eq=False)
class MStatement(Statement):
    start: int = 0  # in bytes; for a head, of the whole construct, as no code can go before `case`
    end: int = 0
    body_start: int | None = None
    places: tuple[Expr, ...] = ()  # what it assigns
    value: Expr | None = None  # what it computes or tests
    prints: bool = False  # has no semicolon
    keyword: str = ""  # of a head or a jump; "declared" for a default or a validator
    is_in_catch: bool = False

    @property
    def expressions(self) -> list[Expr]:
        """All that it evaluates: the value, and the subscripts of its places."""
        subscripts = [p for place in self.places for s in steps_of(place) for p in s.parts[1:]]
        return subscripts + ([self.value] if self.value else [])

    def walk(self) -> Iterator[Expr]:
        return (inner for outer in self.expressions for inner in outer.walk())


@dataclass
class MFunction(Function):
    start: int = 0
    end: int = 0
    body_start: int | None = None
    has_end: bool = False
    parent: str = ""  # of a nested function
    parameters_span: tuple[int, int] | None = None  # with the parentheses
    blocks: list[m.Section] = field(default_factory=list)

    @property
    def name_value_parameters(self) -> list[str]:
        """The structs that an `arguments` block fills from name-value pairs."""
        declared = (d.name for block in self.blocks for d in block.declarations)
        return list(dict.fromkeys(name.partition(".")[0] for name in declared if "." in name))


@dataclass(frozen=True)
class Use:
    """A name that is no variable, and so is called."""

    name: Name
    whole: Expr  # the name, or the call, command or handle around it
    statement: MStatement

    @property
    def arguments(self) -> tuple[Expr, ...]:
        return self.whole.parts[1:]

    @property
    def nargout(self) -> int:
        return len(self.statement.places) if self.whole is self.statement.value else 1

    @property
    def is_statement(self) -> bool:
        return self.whole is self.statement.value and self.statement.kind is Kind.CALL


@dataclass(frozen=True)
class _Context:
    scope: str = ""
    within: tuple[Statement, ...] = ()
    is_in_catch: bool = False


class MSource(Source):
    """A file's tree, and its statements in a row. One that cannot be parsed has none."""

    statements: list[MStatement]  # type: ignore[assignment]
    mentioning: defaultdict[tuple[str, str], list[MStatement]]  # type: ignore[assignment]
    functions: dict[str, MFunction]  # type: ignore[assignment]

    def __init__(self, path: Path, data: bytes) -> None:
        if b"\0" in data:
            raise InputError(f"{path} is not plain text; save it as UTF-8")
        self.data = with_plain_lines(data) + b"\n"
        super().__init__(path, self.data[:-1].decode(errors="replace"))
        self.variables: defaultdict[str, set[str]] = defaultdict(set)  # for each scope
        self.globals: set[str] = set()
        self.caught: set[str] = set()  # the names that `catch` gives to errors
        self.form, self.main = _heading(self.data)
        self.tree, self.unparsed_line = m.File((), ()), 0
        try:
            self.tree = parse(self.data)
        except Unparsed as error:
            self.unparsed_line = error.line
        self._add(self.tree.body, _Context())
        self.find_controls()
        for use in self.uses:
            use.statement.calls.add(use.name.name)
        if self.form == "class":
            self.main = self.functions.get(path.stem) or MFunction(path.stem, 1, [], ["object"])

    def is_variable(self, name: str, scope: str) -> bool:
        parent = self.functions[scope].parent if scope else ""
        return name in self.variables[scope] or bool(parent and self.is_variable(name, parent))

    @cached_property
    def uses(self) -> list[Use]:
        return [use for s in self.statements for e in s.expressions for use in self._uses(e, s)]

    @cached_property
    def words(self) -> set[str]:
        """Its names, and the words of its texts, which `eval` or `feval` may use as names."""
        texts = " ".join(self.texts)
        names = (name for s in self.statements for name in (*s.reads, *s.roots))
        parents = (
            p for node in self.tree.body if isinstance(node, m.Classdef) for p in node.parents
        )
        found = (
            e
            for s in self.statements
            for outer in (*s.places, *s.expressions)
            for e in outer.walk()
        )
        fields = (expr.name for expr in found if isinstance(expr, Field))
        return set(re.findall(r"\w+", " ".join([texts, *names, *parents, *fields])))

    @cached_property
    def field_names(self) -> frozenset[str]:
        """Those that it spells out, after a dot or in a call of `struct`."""
        outer = (e for s in self.statements for e in (*s.places, *s.expressions))
        dotted = {e.name for whole in outer for e in whole.walk() if isinstance(e, Field)}
        given = (e for use in self.uses if use.name.name == "struct" for e in use.arguments[::2])
        return frozenset(dotted | {e.value for e in given if isinstance(e, m.Text)})

    @cached_property
    def texts(self) -> list[str]:
        return [e.value for s in self.statements for e in s.walk() if isinstance(e, m.Text)]

    @cached_property
    def has_state(self) -> bool:
        return bool(self.globals) or any(s.keyword == "persistent" for s in self.statements)

    def _uses(self, expr: Expr, statement: MStatement) -> Iterator[Use]:
        bound = {name for e in expr.walk() if isinstance(e, m.Lambda) for name in e.parameters}
        around: dict[Expr, Expr] = {}
        for inner in expr.walk():
            if isinstance(inner, Apply | Command | HandleTo):
                around[inner.parts[0]] = inner
            elif isinstance(inner, Name) and inner.name not in bound:
                whole = around.get(inner, inner)
                if isinstance(whole, HandleTo) or not self.is_variable(inner.name, statement.scope):
                    yield Use(inner, whole, statement)

    def _add(self, nodes: Iterable[m.Node], context: _Context) -> None:
        for node in nodes:
            match node:
                case m.Definition(body=body) if body is not None:
                    self.functions[node.name] = _function(node, context.scope)
                    self.variables[node.name] |= {*node.parameters, *node.outputs}
                    self._add([*node.arguments, *body], _Context(node.name))
                case m.Classdef(sections=members) | m.Section(members=members):
                    self._add(members, context)
                case m.Declaration(validators=validators, default=default):
                    for expr in filter(None, [*validators, default]):
                        self._new(node, context, Kind.OTHER, expr).keyword = "declared"
                case m.Compound():
                    self._add_clauses(node, context)
                case m.Assignment():
                    self._add_assignment(node, context)
                case m.Evaluation(value=value):
                    statement = self._new(node, context, Kind.CALL, value)
                    statement.prints = node.prints
                    for listed in re.findall(r"^eval\(\s*['\"]global ([\w ]+)", statement.text):
                        self.globals.update(listed.split())
                case m.Storage(keyword=keyword, names=names, first=first):
                    self._new(node, context, Kind.OTHER, first).keyword = keyword
                    self.variables[context.scope].update(names)
                    self.globals.update(names if keyword == "global" else ())
                case m.Jump(keyword=keyword, condition=condition):
                    self._new(node, context, Kind.JUMP, condition).keyword = keyword

    def _add_clauses(self, node: m.Compound, context: _Context) -> None:
        """Every clause lies within the first one's head, and a body within its own too."""
        for clause in node.clauses:
            inner = context
            if kind := _HEADS.get(clause.keyword):
                is_for = clause.keyword in ("for", "parfor")
                places, value = (
                    (clause.heading[:1], clause.heading[1]) if is_for else ((), clause.heading[0])
                )
                head = self._new(clause, context, kind, value, places)
                head.start, head.end, head.keyword = node.start, node.end, clause.keyword
                head.body_start = clause.body[0].start if clause.body else None
                inner = replace(context, within=(*context.within, head))
            elif clause.keyword == "catch":
                self.variables[context.scope].update(*map(names_in, clause.heading))
                self.caught.update(*map(names_in, clause.heading))
                inner = replace(context, is_in_catch=True)
            self._add(clause.body, inner)
            context = inner if clause is node.clauses[0] else context

    def _add_assignment(self, node: m.Assignment, context: _Context) -> None:
        places = node.target.parts if isinstance(node.target, Brackets) else (node.target,)
        statement = self._new(node, context, Kind.ASSIGN, node.value, places)
        statement.prints = node.prints
        if node.operator != "=":
            statement.reads |= statement.roots
            statement.marks.append(node.operator[0])
        match node.value:
            case Brackets(parts=()) | Apply(parts=(Name(name="cell"), *_)):
                statement.is_placeholder = True

    def _new(
        self,
        node: m.Node,
        context: _Context,
        kind: Kind,
        value: Expr | None = None,
        places: tuple[Expr, ...] = (),
    ) -> MStatement:
        text = self.data[node.start : node.end].decode(errors="replace")
        last_line = node.line + text.rstrip().count("\n")
        statement = MStatement(node.line, last_line, text, kind, context.scope, context.within)
        statement.start, statement.end = node.start, node.end
        statement.value, statement.places, statement.is_in_catch = (
            value,
            places,
            context.is_in_catch,
        )
        statement.targets = [target for place in places if (target := target_of(place))]
        for expr in statement.expressions:
            statement.reads |= names_in(expr)
            statement.marks += _marks(expr)
        self.statements.append(statement)
        self.variables[context.scope] |= statement.roots
        return statement


def target_of(place: Expr) -> Target | None:
    root, *steps = steps_of(place)
    if not isinstance(root, Name):
        return None
    name = root.name
    while steps and isinstance(steps[0], Field) and steps[0].name:
        name += f".{steps[0].name}"
        steps = steps[1:]
    match steps:
        case [Apply(has_braces=False), Field(name=own)]:
            return Target(name, True, own)
    return Target(name, bool(steps))


def _marks(expr: Expr) -> Iterator[str]:
    for inner in expr.walk():
        if isinstance(inner, m.Operation) and inner.operator not in "(:":
            yield _MARKS.get(inner.operator, inner.operator)
        elif isinstance(inner, m.Number) and inner.value is not None:
            yield f"{inner.value:g}"


def _function(node: m.Definition, parent: str = "") -> MFunction:
    return MFunction(
        node.name,
        node.line,
        list(node.parameters),
        [name for name in node.outputs if name != "~"],
        node.start,
        node.end,
        next(
            (first.start for first in node.body or () if not isinstance(first, m.Definition)), None
        ),
        node.has_end,
        parent,
        node.parameters_span,
        list(node.arguments),
    )


def with_plain_lines(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def code_lines(data: bytes) -> Iterator[bytes]:
    """The lines that are neither blank nor comments. Block comments nest."""
    depth = 0
    for line in map(bytes.strip, io.BytesIO(with_plain_lines(data))):
        if line in (b"%{", b"#{") or (depth and line in (b"%}", b"#}")):
            depth += 1 if line.endswith(b"{") else -1
        elif line and not depth and line[:1] not in b"%#":
            yield line


def form_of(data: bytes) -> Form:
    """By the first word of code, so that no file need be parsed to be told apart."""
    first = next(code_lines(data), b"")
    if re.match(rb"classdef\b", first):
        return "class"
    return "function" if re.match(rb"function\b", first) else "script"


def _heading(data: bytes) -> tuple[Form, MFunction | None]:
    """The signature is parsed alone, so that a file which cannot be parsed can still be called."""
    if (form := form_of(data)) != "function":
        return form, None
    signature = b""
    for line in code_lines(data):
        signature += line + b"\n"
        if b"..." not in line:
            break
    # More than the signature may stand on its line.
    texts = [signature, signature + b"end\n", signature[: signature.find(b")") + 1] + b"\n"]
    if re.search(rb"\(.*\w\s*=", signature, re.DOTALL):  # Octave's parameters may have defaults
        texts.append(signature[: signature.find(b"(")] + b"(varargin)\n")
    for text in texts:
        with suppress(Unparsed):
            for node, _ in parse(text, is_outline=True).definitions():
                return form, _function(node)
    raise InputError(f"cannot read the signature `{signature.decode(errors='replace').strip()}`")


@lru_cache(maxsize=2048)
def m_source(path: Path, data: bytes) -> MSource:
    return MSource(path, data)


def read_m(path: Path) -> MSource:
    return m_source(path, read_bytes(path))
