"""A call that is being spelt, and the register of the rules that spell builtins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...dialect import catalogue
from ...syntax import m_tree as m
from ..code import Code
from ..flow import places_of
from ..kinds import Kind
from ..scope import Scope

AS_MANY = -1  # outputs as the caller of an anonymous function asks for


@dataclass
class Call:
    scope: Scope
    name: str
    nodes: Sequence[m.Expr] = ()  # of its arguments
    nargout: int = 1
    node: m.Expr | None = None
    given: Sequence[Code] | None = None  # its arguments, if they are spelt already
    applier: "Callable[[Call, m.Expr, Sequence[Code]], Code] | None" = None

    @property
    def arguments(self) -> Sequence[Code]:
        if self.given is None:
            self.given = [self.scope.spell(node) for node in self.nodes]
        return self.given

    @property
    def words(self) -> list[str]:
        """Its literal texts, in lower case."""
        return [word for given in self.arguments if (word := given.word) is not None]

    @property
    def values(self) -> list[Code]:
        """The first argument, and those after it that are no literal texts."""
        return [*self.arguments[:1], *(own for own in self.arguments[1:] if own.word is None)]

    @property
    def seen(self) -> Kind | None:
        return self.seen_output(0)

    def seen_output(self, number: int) -> Kind | None:
        if self.nargout < 2:
            return self.scope.seen(self.node) if self.node and not number else None
        place = self._place(number)
        return self.scope.seen(place) if isinstance(place, m.Name) else None

    def wants(self, number: int) -> bool:
        return number < max(self.nargout, 1) and not isinstance(self._place(number), m.Ignored)

    def _place(self, number: int) -> m.Expr | None:
        statement = self.scope.statement
        is_whole = isinstance(statement, m.Assignment) and statement.value is self.node
        places = places_of(statement) if is_whole else ()  # type: ignore[arg-type]
        return places[number] if number < len(places) else None

    def apply(self, function: m.Expr, given: Sequence[Code]) -> Code:
        assert self.applier
        return self.applier(self, function, given)


Rule = Callable[[Call], Code | None]
RULES: dict[str, Rule] = {}


def has(name: str) -> bool:
    return name in RULES or name in catalogue.spellings() or name in catalogue.in_python()


def spells(*groups: str) -> Callable[[Rule], Rule]:
    """A rule may give None, to leave a call to spellings.toml."""

    def register(rule: Rule) -> Rule:
        RULES.update(dict.fromkeys((name for group in groups for name in group.split(", ")), rule))
        return rule

    return register
