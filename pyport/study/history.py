"""What one side's trace tells of any moment of its run: what had run, and what a variable held."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from typing import TypeAlias

from ..syntax.source import Kind, Source, Statement
from ..trace.events import PAST_LIMIT, Event, Moment

# Which call of a function, then the iteration of each loop around a statement.
Passes: TypeAlias = tuple[int, ...]
Time: TypeAlias = tuple[float, ...]


class History:
    """Of one function, in all its calls."""

    def __init__(self, source: Source, events: Sequence[Event], limit: float = inf) -> None:
        """A statement that was recorded `limit` times may have gone on running unrecorded."""
        self.source, self.scope, self._events = source, events[0].scope, events
        self.statements = [s for s in source.statements if s.scope == events[0].statement.scope]
        self._places = {statement: place for place, statement in enumerate(self.statements)}
        self._values: defaultdict[str, list[tuple[Time, Event]]] = defaultdict(list)
        self._ran: set[tuple[Statement, Passes]] = set()
        self._iterations: defaultdict[tuple[Statement, Passes], set[int]] = defaultdict(set)
        self._silent_after: dict[Statement, Time] = {}
        counts: Counter[tuple[Statement, str]] = Counter()
        for event in events:
            if event.moment is Moment.PARAMETER:
                self._values[event.name].append(((event.path[0],), event))
            elif event.moment is Moment.ASSIGN:
                self._note(event)
                counts[event.statement, event.name] += 1
                if counts[event.statement, event.name] >= limit:
                    self._silent_after[event.statement] = self._time(event.statement, event.path)
        for values in self._values.values():
            values.sort(key=lambda entry: entry[0])  # recursion mixes the calls

    def _note(self, event: Event) -> None:
        self._values[event.name].append((self._time(event.statement, event.path), event))
        for statement in (*event.statement.within, event.statement):
            self._ran.add((statement, event.path[: 1 + len(statement.loops)]))
        for depth, loop in enumerate(event.probe.loops, 1):
            self._iterations[loop, event.path[:depth]].add(event.path[depth])

    def _time(self, statement: Statement, passes: Passes) -> Time:
        """Times sort as they happened. With an iteration of its own, a loop's is at its start."""
        places = [self._places[one] for one in (*statement.loops, statement)]
        return tuple(n for pair in zip(passes, [*places, -1], strict=False) for n in pair)

    @property
    def calls(self) -> list[int]:
        return sorted({event.path[0] for event in self._events})

    @property
    def names(self) -> list[str]:
        return list(self._values)

    def ran(self, statements: Sequence[Statement], passes: Passes) -> bool:
        """Whether any of these, or any statement within them, assigned something."""
        return any((statement, passes) in self._ran for statement in statements)

    def iterations(self, loop: Statement, passes: Passes) -> set[int]:
        """Those in which something was assigned."""
        return self._iterations[loop, passes]

    def would_show(self, statement: Statement, passes: Passes) -> bool:
        """Whether the trace would have this statement, had it run."""
        is_traced = statement.kind is Kind.ASSIGN and bool(statement.targets)
        return is_traced and self._time(statement, passes) <= self._silent_after.get(
            statement, (inf,)
        )

    def latest(self, name: str, statement: Statement, passes: Passes) -> Event | None:
        """What set a variable last before this run of a statement, if the trace has that."""
        now, values = self._time(statement, passes), self._values.get(name, [])
        at = bisect_left(values, now, key=lambda entry: entry[0])
        if not at or (event := values[at - 1][1]).path[0] != passes[0]:
            return None
        root = event.probe.target.root
        # Its last record may be the one just before, with no room for another in between.
        is_lost = any(
            root in other.roots and time < now and time[:-1] != now[:-1]
            for other, time in self._silent_after.items()
        )
        is_counter = any(s.kind is Kind.LOOP and root in s.roots for s in self.statements)
        return None if is_lost or is_counter or event.value is PAST_LIMIT else event


def histories(events: Sequence[Event], limit: float = inf) -> list[History]:
    by_function = defaultdict(list)
    for event in events:
        by_function[event.probe.source, event.statement.scope].append(event)
    return [History(source, own, limit) for (source, _), own in by_function.items()]
