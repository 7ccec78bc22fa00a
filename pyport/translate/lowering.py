"""Rewrite a function's tree in fewer constructs, before anything is inferred.

Commands become calls, scripts are written out where they are run, and `arguments` blocks and
`inputParser` become parameters with `if ~exist(name, 'var')` for their defaults. Expressions keep
their places in their files, by which we know what they were seen to be.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from ..syntax import m_tree as m
from ..syntax.m_source import MSource
from .flow import expressions_of, nodes_in

Rewrite = Callable[[m.Expr], m.Expr | None]
MOST_SCRIPTS = 5  # within each other


class Surroundings(Protocol):
    def script(self, name: str) -> MSource | None: ...

    def variables_in(self, file_name: str) -> list[str]:
        """Of a .mat file."""


@dataclass
class Body:
    statements: list[m.Node]
    parameters: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)  # of name-value pairs
    borrowed: dict[m.Node, Path] = field(default_factory=dict)  # statements, from scripts


def name(word: str) -> m.Name:
    return m.Name(-1, -1, (), word)


def text(value: str) -> m.Text:
    return m.Text(-1, -1, (), value, False, value)


def call(function: str, *arguments: m.Expr) -> m.Apply:
    return m.Apply(-1, -1, (name(function), *arguments), False)


def assigning(at: m.Node, place: m.Expr, value: m.Expr) -> m.Assignment:
    return m.Assignment(at.start, at.end, at.line, place, "=", value, False)


def evaluating(at: m.Node, value: m.Expr) -> m.Evaluation:
    return m.Evaluation(at.start, at.end, at.line, value, False)


def compound(at: m.Node, keyword: str, condition: m.Expr, body: Sequence[m.Node]) -> m.Compound:
    clause = m.Clause(at.start, at.end, at.line, keyword, (condition,), tuple(body))
    return m.Compound(at.start, at.end, at.line, (clause,), at.end)


def rewritten(expr: m.Expr, rewrite: Rewrite = lambda _: None) -> m.Expr:
    """A new tree, outermost first."""
    return rewrite(expr) or replace(expr, parts=tuple(rewritten(p, rewrite) for p in expr.parts))


def with_expressions(node: m.Node, rewrite: Rewrite) -> m.Node:
    def own(expr: m.Expr) -> m.Expr:
        return rewritten(expr, rewrite)

    match node:
        case m.Assignment(target=target, value=m.Expr() as value):
            return replace(node, target=own(target), value=own(value))
        case m.Evaluation(value=value):
            return replace(node, value=own(value))
        case m.Clause(heading=heading, body=body):
            inner = tuple(with_expressions(one, rewrite) for one in body)
            return replace(node, heading=tuple(map(own, heading)), body=inner)
        case m.Compound(clauses=clauses):
            return replace(node, clauses=tuple(with_expressions(c, rewrite) for c in clauses))  # type: ignore[misc]
    return node


def names_in(body: Iterable[m.Node]) -> Iterator[m.Name]:
    for node in nodes_in(body):
        found = (inner for outer in expressions_of(node) for inner in outer.walk())
        yield from (expr for expr in found if isinstance(expr, m.Name))


def free_names_in(body: Iterable[m.Node]) -> set[str]:
    """Without the parameters of anonymous functions, which are their own."""

    def within(expr: m.Expr) -> set[str]:
        own = {expr.name} if isinstance(expr, m.Name) else set()
        bound = expr.parameters if isinstance(expr, m.Lambda) else ()
        return own.union(*map(within, expr.parts)).difference(bound)

    return {n for node in nodes_in(body) for expr in expressions_of(node) for n in within(expr)}


def lowered(nodes: Sequence[m.Node], body: Body, around: Surroundings) -> Body:
    """`body` has the signature, and gets the statements."""
    lowering = _Lowering(body, around, {own.name for own in names_in(nodes)})
    body.statements = [*body.statements, *lowering.block(nodes)]
    return body


@dataclass
class _Lowering:
    body: Body
    around: Surroundings
    words: set[str]
    script: Path | None = None
    place: m.Node | None = None  # where that is run
    depth: int = 0

    def block(self, nodes: Sequence[m.Node]) -> list[m.Node]:
        done: list[m.Node] = []
        starts: list[tuple[m.Node, int]] = []
        for node in nodes:
            match node:
                case m.Jump(keyword="do"):
                    starts.append((node, len(done)))
                case m.Jump(keyword="until", condition=m.Expr() as condition) if starts:
                    head, start = starts.pop()
                    leave = m.Jump(node.start, node.end, node.line, "break")
                    inner = [*done[start:], compound(node, "if", condition, [leave])]
                    done[start:] = [compound(head, "while", name("true"), inner)]
                case _:
                    done += self._statement(node)
        return done

    def _statement(self, node: m.Node) -> list[m.Node]:
        match node:
            case m.Compound(clauses=clauses):
                inner = (replace(own, body=tuple(self.block(own.body))) for own in clauses)
                node = replace(node, clauses=tuple(self._placed(own) for own in inner))  # type: ignore[misc]
            case m.Evaluation(value=m.Command(start=start, end=end, parts=parts)):
                return self._statement(replace(node, value=m.Apply(start, end, parts, False)))
            case m.Evaluation(value=m.Name(name=word)) if self.depth < MOST_SCRIPTS:
                if script := self.around.script(word):
                    inside = replace(
                        self, script=script.path, place=self.place or node, depth=self.depth + 1
                    )
                    return inside.block(
                        [with_expressions(own, lambda _: None) for own in script.tree.body]
                    )
            case m.Evaluation(value=m.Apply(parts=(m.Name(name="load"), m.Text() as file, *given))):
                node = self._load(node, file, given)
            case m.Evaluation(value=m.Apply(parts=(m.Name(name="save"), file, *given))) if given:
                names = [own.value for own in given if isinstance(own, m.Text)]
                if len(names) == len(given) and all(
                    own.isidentifier() or own[:2] == "-v" for own in names
                ):
                    pairs = (
                        own
                        for word in names
                        if word.isidentifier()
                        for own in (text(word), name(word))
                    )
                    node = replace(node, value=call("save variables", file, *pairs))
            case m.Assignment(value=m.Apply(parts=(m.Name(name="whos"), m.Text(value=word)))) if (
                word in self.words
            ):
                size, kind = call("size", name(word)), call("class", name(word))
                facts = text("name"), text(word), text("size"), size, text("class"), kind
                node = replace(node, value=call("struct", *facts))
            case m.Assignment(operator=operator, target=target, value=value) if operator != "=":
                change = rewritten(target), value or m.Number(-1, -1, (), "1")
                node = replace(node, operator="=", value=m.Operation(-1, -1, change, operator[0]))
            case m.Storage(names=(word,), first=m.Expr() as first):
                setting = assigning(node, name(word), first)
                return [
                    replace(node, first=None),
                    compound(node, "if", call("isempty", name(word)), [setting]),
                ]
        return [self._placed(node)]

    def _placed(self, node: m.Node) -> m.Node:
        if not (self.place and self.script):
            return node
        node = replace(node, start=self.place.start, end=self.place.end, line=self.place.line)
        self.body.borrowed[node] = self.script
        return node

    def _load(self, node: m.Node, file: m.Text, given: Sequence[m.Expr]) -> m.Node:
        """`load data` is `[x, y] = load('data', 'x', 'y')`, for the variables that are used."""
        names = [own.value for own in given if isinstance(own, m.Text) and own.value.isidentifier()]
        known = names or self.around.variables_in(file.value)
        if not (names := [own for own in known if own in self.words] or known):
            return node
        target = m.Brackets(-1, -1, tuple(map(name, names)), False, (len(names),))
        return assigning(node, target, call("load variables", file, *map(text, names)))
