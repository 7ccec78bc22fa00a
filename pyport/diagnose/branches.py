"""Find the condition or the loop at which the two programs went different ways.

Neither assigns a value, so it shows only in which statements ran in which passes.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from ..syntax.source import Kind, Statement
from ..trace.events import Event, Moment, Probe, Trace
from .alignment import Alignment
from .slicing import Divergence
from .wording import alikeness, strangeness

Pass = tuple[int, ...]  # which call of the function, then the iteration of each loop
Passes = dict[Statement, set[Pass]]
_MOST_ARMS = 4  # that are tried in every order
_MOST_VARIABLES = 50


@dataclass(frozen=True)
class Parting:
    theirs: Statement
    ours: Statement
    at: Pass


def parting(divergence: Divergence, alignment: Alignment) -> Parting | None:
    """The first head that made the two sides assign a suspect variable in other passes."""
    shown, twin = divergence.pair.octave, divergence.pair.python
    if not twin or alignment.is_cut_short:
        return None
    events = [e for e in divergence.unchecked if e.scope == shown.scope] + [shown]
    names = list(dict.fromkeys(event.name for event in events))[-_MOST_VARIABLES:]
    sides = _Sides(alignment, twin.probe)
    found = (one for name in names for one in sides.partings(name) if _precedes(one, shown, twin))
    return min(found, key=lambda one: one.at, default=None)


def _precedes(found: Parting, shown: Event, twin: Event) -> bool:
    if found.at == shown.path and shown.moment is Moment.ASSIGN:
        return found.theirs.line < shown.statement.line or found.ours.line < twin.statement.line
    return found.at[: len(shown.path)] <= shown.path


class _Sides:
    def __init__(self, alignment: Alignment, place: Probe) -> None:
        """Within the function of the port that has this probe."""
        self._alignment, self._source, self._scope = alignment, place.source, place.scope

    def partings(self, name: str) -> Iterator[Parting]:
        """Those where the port left a statement out come first, as its trace shows where."""
        alignment = self._alignment
        theirs = self._passes(alignment.octave, alignment.events, name)
        ours = self._passes(alignment.python, alignment.python_events, name)
        twins = self._twins(list(theirs), list(ours))
        for is_left_out in (True, False):
            for a, b in twins:
                apart = theirs[a] - ours[b] if is_left_out else ours[b] - theirs[a]
                if apart and (heads := self._heads(a, b, min(apart), is_left_out)):
                    yield Parting(*heads, min(apart))

    def _passes(self, trace: Trace, events: list[Event], name: str) -> Passes:
        """The statements that assign a variable under some head, and when each ran."""
        passes: Passes = {}
        renamed = self._alignment.renaming.of if trace is self._alignment.python else None
        for probe in (p for p in trace.probes if p.scope == self._scope and p.statement.controls):
            own = renamed(self._scope, probe.target.name) if renamed else probe.target.name
            if own == name:
                passes.setdefault(probe.statement, set())
        for event in events:
            if event.moment is Moment.ASSIGN and event.statement in passes:
                passes[event.statement].add(event.path)
        return dict(sorted(passes.items(), key=lambda item: item[0].line))

    def _twins(
        self, theirs: list[Statement], ours: list[Statement]
    ) -> list[tuple[Statement, Statement]]:
        """In order, unless the port has turned a condition round. None if it is built otherwise."""
        if len(theirs) != len(ours):
            return []
        orders = permutations(ours) if len(ours) <= _MOST_ARMS else [tuple(ours)]
        pairings = (list(zip(theirs, order, strict=True)) for order in orders)
        return max(
            (pairs for pairs in pairings if all(len(a.loops) == len(b.loops) for a, b in pairs)),
            key=lambda pairs: round(sum(alikeness(a, b, self._alignment) for a, b in pairs), 6),
            default=[],
        )

    def _heads(
        self, a: Statement, b: Statement, at: Pass, is_left_out: bool
    ) -> tuple[Statement, Statement] | None:
        """If one side never reached that pass, it is the loop; otherwise a condition."""
        alignment = self._alignment
        if self._horizon and at > self._horizon:
            return None  # the pass may only be missing from a trace
        earlier = [h for h in b.controls if h.kind is Kind.BRANCH and h.line <= b.line]
        tested = sorted((h for h in earlier if self._ran(h, at)), key=lambda head: head.line)
        for depth, loops in enumerate(zip(a.loops, b.loops, strict=True), 2):
            if is_left_out and not self._ran(loops[1], at):
                break  # a condition kept it from the whole loop
            if not self._has_reached(at[:depth], loops[1], is_left_out):
                return _with_exit(a, loops[0]), _with_exit(b, loops[1])
        conditions = [head for head in a.controls if head.kind is Kind.BRANCH]
        if not (tested and conditions):
            return None
        ours = tested[-1]
        if not is_left_out:  # any of them may have let it through
            ours = max(reversed(tested), key=lambda head: strangeness(head, conditions))
        place = earlier.index(ours)
        ranks = [(alikeness(h, ours, alignment), -abs(n - place)) for n, h in enumerate(conditions)]
        is_built_alike = len(conditions) == len(earlier)
        return conditions[place if is_built_alike else ranks.index(max(ranks))], ours

    @cached_property
    def _horizon(self) -> Pass:
        """The last pass of which both traces have everything, if either was cut."""
        python, ends = self._alignment.python, []
        for trace in (self._alignment.octave, python):
            own = [event for event in trace.events if event.scope == self._scope]
            last, hits = {e.probe: e.path for e in own}, Counter(e.probe for e in own)
            ends += [last[probe] for probe in hits if hits[probe] >= trace.limits.hits]
        scopes = {probe.statement.scope for probe in python.probes if probe.scope == self._scope}
        visits = (
            python.passes_of(self._source, s) for s in self._source.statements if s.scope in scopes
        )
        ends += [max(passes) for passes in visits if len(passes) >= python.limits.hits]
        return min(ends, default=())

    def _ran(self, head: Statement, at: Pass) -> bool:
        return at[: 1 + len(head.loops)] in self._alignment.python.passes_of(self._source, head)

    def _has_reached(self, at: Pass, loop: Statement, is_python: bool) -> bool:
        """Whether that side ran as far as this pass of the port's `loop`, or of its twin."""
        if is_python:
            inside = self._source.inside[loop]
            paths = (p for s in inside for p in self._alignment.python.passes_of(self._source, s))
        else:
            paths = (event.path for event in self._alignment.events if event.scope == self._scope)
        return any(path[: len(at) - 1] == at[:-1] and path[: len(at)] >= at for path in paths)


def _with_exit(statement: Statement, loop: Statement) -> Statement:
    """A loop that has a `break` or `continue` is more likely to go wrong at its condition."""
    exits = [c for c in statement.controls if c not in statement.within and loop in c.within]
    return exits[0] if exits else loop
