"""The Python statements that may be behind a difference, when the one that shows it may not be.

A temporary with no twin, a condition, a loop's bounds, a helper or an alias leaves no difference
of its own. They are found by following what the statement reads, as far as values known right.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path

from ..syntax.py_source import PySource, PyStatement
from ..syntax.source import Kind, Statement
from ..trace.events import Event, Moment
from .alignment import Alignment
from .pairing import Status
from .slicing import overlap

_MOST_JUDGED = 20  # runs of each statement
_MOST_RESULTS = 20
_MOST_SUSPECTS = 200  # whose own inputs are followed


@dataclass(frozen=True)
class Site:
    source: PySource
    statement: PyStatement

    @cached_property
    def variables(self) -> list[str]:
        """Those that the statement could read, the latest first."""
        own, function = self.statement, self.source.functions.get(self.statement.scope)
        stored = (n for n in ast.walk(own.head) if isinstance(getattr(n, "ctx", None), ast.Store))
        names = [n.id for n in stored if isinstance(n, ast.Name) and n.id not in own.roots]
        for other in reversed(self.source.statements):
            is_before = other.line < own.line or (own.loops and own.loops[0] in other.within)
            if (other.scope == own.scope and is_before) or (own.scope and not other.scope):
                names += sorted(other.roots)
        return list(dict.fromkeys(names + (function.parameters if function else [])))


class Suspects:
    def __init__(self, alignment: Alignment, until: Event | None = None) -> None:
        """Only what ran before `until` can have caused it."""
        self._alignment = alignment
        sources = dict.fromkeys(probe.source for probe in alignment.python.probes)
        self._sites: dict[Statement, Site] = {
            s: Site(c, s) for c in sources if isinstance(c, PySource) for s in c.statements
        }
        self._order = {statement: place for place, statement in enumerate(self._sites)}
        # A library has thousands of statements in functions that never ran.
        scopes = {"", *(event.statement.scope for event in alignment.python.events)}
        self._within: defaultdict[str, list[Site]] = defaultdict(list)
        self._naming: defaultdict[str, list[Site]] = defaultdict(list)
        for statement, site in self._sites.items():
            if statement.scope in scopes:
                self._within[statement.scope].append(site)
                for name in statement.reads | statement.calls:
                    self._naming[name].append(site)
        self._runs: defaultdict[Statement, list[Event]] = defaultdict(list)
        self._parameters: defaultdict[tuple[str, str], list[Event]] = defaultdict(list)
        for event in takewhile(lambda event: event is not until, alignment.python_events):
            if event.moment is Moment.PARAMETER:
                self._parameters[event.statement.scope, event.probe.target.name].append(event)
            elif event.moment is not Moment.CLOSING:
                self._runs[event.statement].append(event)

    def site_at(self, file: Path | None, line: int | None) -> Site | None:
        own = (site for site in self._sites.values() if site.source.path == file)
        around = [s for s in own if s.statement.line <= (line or 0) <= s.statement.last_line]
        return around[-1] if around else None

    def behind(self, start: Statement, past_right_values: bool = False) -> list[Site]:
        """Nearest first. An alias is right when it is made, so finding one takes going past."""
        found: list[Statement] = [start] if start in self._sites else []
        seen = set(found)
        for statement in islice(found, _MOST_SUSPECTS):
            for other in self._feeding(self._sites[statement], past_right_values):
                if other in seen:
                    continue
                is_unassigned = other.kind is Kind.ASSIGN and not self._runs[other]
                is_unassigned &= not self._passes_a_function(other, statement)
                is_skipped = is_unassigned or not self._has_run(other)
                new = [other]
                if is_skipped or (not past_right_values and self._agree(self._runs[other])):
                    # A condition still decides whether its value is the one that is read.
                    new = [h for h in other.controls if is_skipped or h.kind is Kind.BRANCH]
                    new = [head for head in new if head not in seen and self._has_run(head)]
                found += new
                seen.update([other, *new])
        return [self._sites[statement] for statement in found]

    def that_ran(self) -> list[Site]:
        """In the order of their first assignments, and then those that assign nothing."""
        assigning = [self._sites[s] for s, runs in self._runs.items() if runs and s in self._sites]
        calls = (site for site in self._sites.values() if site.statement.kind is Kind.CALL)
        return assigning + [site for site in calls if self._has_run(site.statement)]

    def _passes_a_function(self, caller: Statement, statement: Statement) -> bool:
        """To a statement that calls it. Such a caller is a suspect while it is still running."""
        function = self._sites[statement].source.functions.get(statement.scope)
        calls_a_parameter = function and not statement.calls.isdisjoint(function.parameters)
        return bool(calls_a_parameter) and statement.scope in caller.calls

    def _has_run(self, statement: Statement) -> bool:
        passes = self._alignment.python.passes_of(self._sites[statement].source, statement)
        return bool(passes)

    def setting(self, results: Iterable[str]) -> list[Statement]:
        """The statements that give the first of these results their last values."""
        main = [e for e in self._alignment.python_events if e.scope == self._alignment.main]
        first = list(islice(dict.fromkeys(results), _MOST_RESULTS))
        last = {e.name: e.statement for e in main if any(overlap(e.name, name) for name in first)}
        returns = [
            e.statement for e in self._alignment.python.events[-1:] if e.moment is Moment.RETURN
        ]
        return [*returns, *last.values()]

    def caller_at_fault(self, site: Site) -> Site | None:
        """If the function around a statement was last given other arguments than its twin."""
        scope = site.statement.scope
        given = [
            events[-1] for (own, _), events in self._parameters.items() if own == scope and events
        ]
        pairs = filter(None, map(self._alignment.pair_of_python, given))
        if any(pair.difference and not self._alignment.agrees_as_index(pair) for pair in pairs):
            naming = (site for site in self._naming[scope] if scope in site.statement.calls)
            callers = [other for other in naming if self._has_run(other.statement)]
            return min(callers, key=lambda other: len(self._runs[other.statement]), default=None)
        return None

    def twin_of(self, statement: Statement) -> Event | None:
        pairs = map(self._alignment.pair_of_python, self._runs[statement][:_MOST_JUDGED])
        return next((pair.octave for pair in pairs if pair), None)

    def _agree(self, events: list[Event]) -> bool:
        return bool(events) and all(
            map(self._is_right, events[:_MOST_JUDGED] + events[-_MOST_JUDGED:])
        )

    def _is_right(self, event: Event) -> bool:
        pair = self._alignment.pair_of_python(event)
        if pair and pair.status in (Status.IDENTICAL, Status.CLOSE, Status.PARTLY):
            return True
        # A statement that only passes a value on may be passing on the wrong one.
        computes = (
            event.statement.marks or event.statement.calls or event.moment is Moment.PARAMETER
        )
        is_free = not (pair and pair.difference) or self._alignment.is_guessed(pair)
        return bool(computes and is_free and self._alignment.octave_pool.has(event))

    def _feeding(self, site: Site, past_right_values: bool) -> Iterator[Statement]:
        statement, function = site.statement, site.source.functions.get(site.statement.scope)
        reads = statement.reads | {t.root for t in statement.targets if t.partial}
        given = reads & set(function.parameters) if function else set()
        is_given_right = all(self._agree(self._parameters[statement.scope, n]) for n in given)
        is_main = any(
            e.scope == self._alignment.main
            for n in given
            for e in self._parameters[statement.scope, n][:1]
        )
        asks_callers = given and not is_main and (past_right_values or not is_given_right)
        yield from statement.controls
        found: list[Statement] = []
        for name in reads:
            own = site.source.assigning[statement.scope, name]
            found += own if own or name in given else site.source.assigning["", name]
        for helper in (reads | statement.calls) - {""}:
            inner = (place.statement for place in self._within[helper])
            found += (s for s in inner if s.kind is Kind.JUMP or s.is_in_place)
        if asks_callers:
            found += (caller.statement for caller in self._naming[statement.scope])
        yield from sorted(found, key=self._order.__getitem__)
