"""Find out which Python variable is which variable of the .m.

A wrong guess here can name a wrong line, but never changes a verdict.
"""

import ast
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..matlab import Array
from ..syntax.py_source import PyStatement
from ..syntax.source import Function, Statement, root_of
from ..trace.events import Event, Moment, Probe, Trace
from ..values.closeness import Tolerance
from ..values.compare import Comparison
from ..values.model import is_numeric, same_shape
from ..values.python import as_numbers
from ..values.spelling import folded

Variable = tuple[str, str]  # a scope and a name
UNRELATED = "'"  # ends the name of a Python variable that only happens to share one with the .m
_LOOSE = Tolerance(1e-9, of_largest=True)
_MOST_COMPARED = 12  # events of each variable
_MOST_ELEMENTS = 10_000  # of an array, which is enough to know it by
_MOST_TRIED = 40  # partners for each variable


def functions_in(trace: Trace) -> dict[str, Function]:
    found = ((p.scope, p.source.functions.get(p.statement.scope)) for p in trace.probes)
    return {scope: function for scope, function in found if function}


def returned_names(probe: Probe, count: int) -> list[str]:
    """For each of `count` outputs, the variable that a return statement gives for it, or ""."""
    assert isinstance(probe.statement, PyStatement)
    value = getattr(probe.statement.node, "value", None)
    parts = value.elts if isinstance(value, ast.Tuple) and count > 1 else [value]
    names = [part.id if isinstance(part, ast.Name) else "" for part in parts]
    return (names + [""] * count)[:count]


@dataclass
class _Side:
    trace: Trace

    @cached_property
    def names(self) -> set[Variable]:
        return {(probe.scope, probe.target.name) for probe in self.trace.probes}

    @cached_property
    def assignments(self) -> dict[Variable, list[Event]]:
        """In the order of their first assignment. Parameters are paired by place instead."""
        found = defaultdict(list)
        for event in self.trace.events:
            if event.moment in (Moment.ASSIGN, Moment.CLOSING):
                found[event.scope, event.name].append(event)
        return found

    @cached_property
    def places(self) -> dict[Variable, float]:
        """How far through its function's variables each one comes, from 0 to 1."""
        counts, seen = Counter(scope for scope, _ in self.assignments), Counter[str]()
        places = {}
        for scope, name in self.assignments:
            places[scope, name] = seen[scope] / counts[scope]
            seen[scope] += 1
        return places


class _Candidates:
    """In a long script, trying every pair of variables would take the square of its length."""

    def __init__(self, side: _Side, variables: list[Variable]) -> None:
        self._places = side.places
        self._by_scope: defaultdict[str, list[Variable]] = defaultdict(list)
        for variable in variables:
            self._by_scope[variable[0]].append(variable)

    def near(self, scope: str, place: float) -> list[Variable]:
        own = self._by_scope[scope]
        middle = bisect(own, place, key=self._places.__getitem__)
        start = max(0, min(middle - _MOST_TRIED // 2, len(own) - _MOST_TRIED))
        return own[start : start + _MOST_TRIED]

    def remove(self, scope: str, root: str) -> None:
        self._by_scope[scope] = [v for v in self._by_scope[scope] if root_of(v[1]) != root]


class Renaming:
    def __init__(self, octave: Trace, python: Trace, use_tags: bool) -> None:
        self._theirs, self._ours = _Side(octave), _Side(python)
        self.functions = functions_in(octave)
        self.aliases: dict[Variable, str] = {}
        declared = [*(self._by_tags() if use_tags else []), *self._by_place(), *self._by_spelling()]
        for (scope, name), m_name in declared:
            if (scope, name) not in self._theirs.names and (scope, m_name) not in self._ours.names:
                self.aliases.setdefault((scope, name), m_name)
        certain = set(self.aliases)
        self._part_namesakes()
        self._pair_the_rest()
        self.guessed = {
            (scope, name)
            for (scope, own), name in self.aliases.items()
            if (scope, own) not in certain
        }

    def of(self, scope: str, name: str) -> str:
        root, dot, rest = name.partition(".")
        return self.aliases.get((scope, root), root) + dot + rest

    def _by_tags(self) -> Iterator[tuple[Variable, str]]:
        by_line = {(p.scope, p.statement.line): p.statement for p in self._theirs.trace.probes}
        for probe in self._ours.trace.probes:
            if twin := by_line.get((probe.scope, probe.statement.claims or 0)):
                for ours, theirs in zip(probe.statement.targets, twin.targets, strict=False):
                    yield (probe.scope, ours.name), theirs.name

    def _by_place(self) -> Iterator[tuple[Variable, str]]:
        """Parameters and outputs."""
        for probe in self._ours.trace.probes:
            if not (function := self.functions.get(probe.scope)):
                continue
            if probe.moment is Moment.RETURN:
                pairs = returned_names(probe, len(function.outputs)), function.outputs
            elif probe.moment is Moment.PARAMETER:
                pairs = (
                    probe.source.functions[probe.statement.scope].parameters,
                    function.parameters,
                )
            else:
                continue
            yield from (((probe.scope, a), b) for a, b in zip(*pairs, strict=False) if a)

    def _by_spelling(self) -> Iterator[tuple[Variable, str]]:
        """mean_err for meanErr, lambda_ for lambda, and a local that is later packed in a dict."""
        spellings = defaultdict(set)
        for scope, name in self._theirs.names:
            for spelling in (name, name.rpartition(".")[2]):
                spellings[scope, folded(spelling)].add(name)
        for scope, name in sorted(self._ours.names):
            alike = sorted(spellings[scope, folded(name)], key=len)
            if alike and (len(alike) == 1 or "." in alike[1]):
                yield (scope, name), alike[0]

    def _unclaimed(self) -> list[Variable]:
        roots = {(scope, root_of(self.of(scope, name))) for scope, name in self._ours.names}
        return [v for v in self._theirs.assignments if (v[0], root_of(v[1])) not in roots]

    def _free(self) -> list[Variable]:
        """Python's variables that nothing has paired."""
        m_roots = {(scope, root_of(name)) for scope, name in self._theirs.names}
        return [
            (scope, name)
            for scope, name in self._ours.assignments
            if "." not in name and (scope, root_of(self.of(scope, name))) not in m_roots
        ]

    def _part_namesakes(self) -> None:
        """Where two namesakes never agree, but the .m's value is there under another name."""
        free = _Candidates(self._ours, self._free())
        for variable, ours in self._ours.assignments.items():
            theirs = self._theirs.assignments.get(variable)
            outputs = self.functions[variable[0]].outputs if variable[0] in self.functions else []
            if not theirs or variable[1] in outputs or _share_a_value(theirs, ours):
                continue
            nearby = free.near(variable[0], self._ours.places[variable])
            for other in (v for v in nearby if v not in self.aliases):
                if _agree(theirs[-1], self._ours.assignments[other][-1]):
                    self.aliases |= {variable: variable[1] + UNRELATED, other: variable[1]}
                    break

    def _pair_the_rest(self) -> None:
        """Temporaries under new names: by their values, or else by statements that look alike."""
        unclaimed = _Candidates(self._theirs, self._unclaimed())
        for by_value in (True, False):
            for variable in self._free():
                ours = self._ours.assignments[variable]
                scores = {
                    other: self._likeness(self._theirs.assignments[other], ours, by_value)
                    for other in unclaimed.near(variable[0], self._ours.places[variable])
                }
                if scores and max(scores.values()) >= 0.5:
                    self.aliases[variable] = name = max(scores, key=scores.__getitem__)[1]
                    unclaimed.remove(variable[0], root_of(name))

    def _likeness(self, theirs: list[Event], ours: list[Event], by_value: bool) -> float:
        if by_value and not _share_a_value(theirs, ours):
            return 0
        if not by_value and (len(theirs) != len(ours) or _count(theirs[-1]) != _count(ours[-1])):
            return 0
        return by_value + similarity(_words(theirs), self.words(ours))

    def words(self, ours: list[Event]) -> Counter[str]:
        return Counter({self.of(ours[0].scope, word): n for word, n in _words(ours).items()})


def _words(events: list[Event]) -> Counter[str]:
    statements = {event.statement for event in events}
    return sum(map(words_of, statements), Counter())


def words_of(statement: Statement) -> Counter[str]:
    """What a statement is made of, as far as both languages spell it alike."""
    return Counter([*(statement.reads | statement.calls) - {"np", "math"}, *statement.marks])


def similarity(a: Counter[str], b: Counter[str]) -> float:
    return (a & b).total() / max((a | b).total(), 1)


def _count(event: Event) -> int | None:
    numbers = event.value if is_numeric(event.value) else as_numbers(event.value)
    return None if numbers is None else numbers.size


def _share_a_value(theirs: list[Event], ours: list[Event]) -> bool:
    """At the same point of the run, or at its end."""
    by_path = {event.path: event for event in ours[:_MOST_COMPARED]}
    pairs = [(e, by_path[e.path]) for e in theirs[:_MOST_COMPARED] if e.path in by_path]
    return any(_agree(a, b) for a, b in [(theirs[-1], ours[-1]), *pairs])


@np.errstate(all="ignore")
def _agree(theirs: Event, ours: Event) -> bool:
    """On a value that is no accident, as a 0, a 1 or an empty array may be."""
    a, b = theirs.value, ours.value
    if is_numeric(a):
        if (b := as_numbers(b)) is None or a.size != b.size:
            return False
        if a.size > _MOST_ELEMENTS and same_shape(a.shape, b.shape):
            step = a.size // _MOST_ELEMENTS
            a, b = a.flat[::step][None], b.flat[::step]
        is_plain = ((a == 0) | (a == 1)).all() and (a.size < 4 or a.min() == a.max())
        if is_plain or _are_far_apart(a, b):
            return False
        b = b.ravel() * 1.0 if a.size in a.shape else b * 1.0
        a = a * 1.0
    comparison = Comparison(_LOOSE).add("", a, b)
    return bool(comparison.values and not comparison.differences and not comparison.unjudged)


def _are_far_apart(a: Array, b: Array) -> bool:
    """Most pairs are, and this is far quicker than comparing them."""
    theirs, ours = abs(a * 1.0).sum(), abs(b * 1.0).sum()
    return bool(abs(theirs - ours) > 1e-4 * a.size * theirs)
