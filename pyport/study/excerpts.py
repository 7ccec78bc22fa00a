"""The parts of a package that belong on a function's page: its port, helpers and imports."""

import ast
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from ..syntax.py_source import PySource

MOST_HELPERS = 5
Definition = ast.FunctionDef | ast.Assign


@dataclass(frozen=True)
class Excerpt:
    """A function, or an assignment that may make one: of a lambda, or of what a call gives."""

    source: PySource
    name: str
    node: Definition

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef)

    @property
    def lines(self) -> list[int]:
        last = self.node.end_lineno or self.node.lineno
        return list(range(first_line(self.source, self.node.lineno), last + 1))

    @cached_property
    def words(self) -> set[str]:
        """The names that it takes from outside, with such as `self.push` and `tools.ramp`."""
        used, own = set(), set()
        for node in ast.walk(self.node):
            match node:
                case ast.Name(name, ast.Store()) | ast.arg(name):
                    own.add(name)
                case ast.Name(name):
                    used.add(name)
                case ast.Attribute(ast.Name(owner), name):
                    used.add(f"{owner}.{name}")
        return used - own

    def names(self, other: "Excerpt") -> bool:
        owners = ["", f"{other.source.path.stem}.", *["self."] * (other.source is self.source)]
        return any(owner + other.name in self.words for owner in owners)


@lru_cache(maxsize=256)
def excerpts_of(source: PySource) -> dict[str, Excerpt]:
    found: dict[str, Definition] = {}
    for node in source.tree.body:
        match node:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Lambda() | ast.Call()):
                found[name] = node
    lines = {function.line for function in source.functions.values()}
    functions = (node for node in ast.walk(source.tree) if isinstance(node, ast.FunctionDef))
    found |= {node.name: node for node in functions if node.lineno in lines}
    return {name: Excerpt(source, name, node) for name, node in found.items()}


def first_line(source: PySource, line: int) -> int:
    """Of what starts there, with its decorators."""
    nodes = (excerpt.node for excerpt in excerpts_of(source).values())
    decorated = (n for n in nodes if n.lineno == line and isinstance(n, ast.FunctionDef))
    return min([line, *(one.lineno for node in decorated for one in node.decorator_list)])


def helpers_of(
    port: Excerpt,
    sources: Sequence[PySource],
    ports: Collection[tuple[Path, str]],
    blamed: Collection[tuple[str | None, int | None]],
) -> list[Excerpt]:
    """What holds a `blamed` line, then what the port calls. Other `ports` have their own pages."""
    known = [excerpt for source in sources for excerpt in excerpts_of(source).values()]
    known = [one for one in known if (one.source.path, one.name) not in ports]
    wrong = [e for e in known if any((e.source.path.name, n) in blamed for n in e.lines)]
    found = [port]

    def add(new: Excerpt) -> None:
        if not any(e.source is new.source and set(e.lines) & set(new.lines) for e in found):
            found.append(new)

    for excerpt in wrong:
        add(excerpt)
    for caller in found:
        for excerpt in known:
            if caller.names(excerpt) and len(found) <= MOST_HELPERS:
                add(excerpt)
    return found[1:]


def imports_for(excerpts: Sequence[Excerpt]) -> list[int]:
    """The lines of their one file that import a name which they use."""
    words = {word for excerpt in excerpts for word in excerpt.words} | {"*"}
    return [
        line
        for node in excerpts[0].source.tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
        and any((one.asname or one.name).partition(".")[0] in words for one in node.names)
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    ]
