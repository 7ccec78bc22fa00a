"""A trace: the values that one side assigned, in order, with where and in which iteration."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..syntax.source import Kind, Source, Statement, Target
from ..values.model import Opaque

PAST_LIMIT = Opaque("value past the trace's limit")
# pyport__probe.m holds the same two numbers.
LONGEST_WHOLE = 64  # of a longer vector, only the element that was assigned is recorded
ITEM_BYTES = 256  # what an item of a cell or a list counts as, for it is slow to pass on


@dataclass(frozen=True)
class Limits:
    """For each statement and variable, so that an early loop cannot crowd out what follows."""

    hits: int = 5000
    bytes: int = 8 * 2**20


class Moment(StrEnum):
    ASSIGN = "assign"
    PARAMETER = "parameter"
    RETURN = "return"  # in Python alone
    CLOSING = "closing"  # what a loop leaves, which can be compared with a vectorised twin


@dataclass(frozen=True, eq=False)
class Probe:
    """A place where a value is recorded."""

    source: Source
    scope: str  # folded, so that both languages spell it alike
    statement: Statement
    target: Target
    moment: Moment
    loops: tuple[Statement, ...] = ()


@dataclass(eq=False)
class Event:
    probe: Probe
    name: str
    path: tuple[int, ...]  # which call of the function, then the iteration of each loop
    value: Any
    at: int | None = None  # if `value` is one element of the variable, its position from 0

    @property
    def scope(self) -> str:
        return self.probe.scope

    @property
    def statement(self) -> Statement:
        return self.probe.statement

    @property
    def moment(self) -> Moment:
        return self.probe.moment


@dataclass
class Trace:
    probes: list[Probe]
    events: list[Event] = field(default_factory=list)
    cut: bool = False
    limits: Limits = field(default_factory=Limits)
    # In Python alone: when each statement was begun, by its file and its place in that.
    visits: dict[tuple[str, int], set[tuple[int, ...]]] = field(default_factory=dict)

    def passes_of(self, source: Source, statement: Statement) -> set[tuple[int, ...]]:
        """As an event's path has them."""
        return self.visits.get((str(source.path), source.places.get(statement, -1)), set())


def closings(source: Source, loop: Statement) -> Iterator[tuple[Statement, Target]]:
    """For each variable that a loop assigns, the last statement in it to do so."""
    inside = (s for s in source.inside[loop] if s.kind is Kind.ASSIGN)
    yield from {target.name: (s, target) for s in inside for target in s.targets}.values()
