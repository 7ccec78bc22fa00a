"""Follow one kind of value through the files that ran, erring towards "it may be here"."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from ..syntax.m_source import MSource
from ..syntax.m_tree import Expr

Variable = tuple[Path, str, str]  # file, scope, name


def variable(source: MSource, scope: str, name: str) -> Variable:
    """Scripts share their variables."""
    return source.path if scope else Path(), scope, name


class Flow(ABC):
    """The variables that such a value may reach, within a function and through its calls."""

    def __init__(self, sources: list[MSource], at_first: set[Variable]) -> None:
        self._variables = set(at_first)
        self.functions = {name: source for source in sources for name in source.functions}
        known = -1
        while known < len(self._variables):
            known = len(self._variables)
            for found in (v for source in sources for v in self._reached(source)):
                self._variables.add(found)  # at once, so that most chains take one round

    @abstractmethod
    def may_be(self, expr: Expr, source: MSource, scope: str) -> bool: ...

    def holds_one(self, source: MSource, scope: str, name: str) -> bool:
        return variable(source, scope, name) in self._variables

    def returns_one(self, name: str) -> bool:
        source = self.functions.get(name)
        outputs = source.functions[name].outputs if source else []
        return any(source and self.holds_one(source, name, output) for output in outputs)

    def _reached(self, source: MSource) -> Iterator[Variable]:
        for statement in source.statements:
            if (
                statement.value
                and statement.roots
                and self.may_be(statement.value, source, statement.scope)
            ):
                yield from (variable(source, statement.scope, root) for root in statement.roots)
        for use in source.uses:
            if callee := self.functions.get(use.name.name):
                names = callee.functions[use.name.name].parameters
                for place, given in enumerate(use.arguments if names else ()):
                    if self.may_be(given, source, use.statement.scope):
                        yield callee.path, use.name.name, names[min(place, len(names) - 1)]
