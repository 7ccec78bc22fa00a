"""Pair each value that Octave assigned with the one that Python assigned at the same point.

Events are grouped by function, variable and iteration, and aligned within each group. So
extra temporaries, merged statements and vectorised loops leave the rest in step.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from ..matlab import Array
from .compare import Comparison, Difference, Tolerance
from .renaming import common_events
from .trace import Event, Trace
from .values import Opaque, as_numbers, is_declared, is_numeric

Key = tuple[str, str, tuple[int, ...]]
_PLACEHOLDER = re.compile(r"\bempty(_like)?\(|=\s*(\[\]|\{\}|None|cell\(.*\))\s*;?$")


@dataclass(frozen=True)
class Pair:
    octave: Event
    python: Event | None = None
    # "identical", "close", "different", "partly" (the elements written agree) or "unknown"
    status: str = "unknown"
    difference: Difference | None = None

    @property
    def agrees(self) -> bool:
        return self.status in ("identical", "close")


def _key(event: Event) -> Key:
    return event.probe.scope, event.name, event.path


class Alignment:
    def __init__(
        self,
        octave: Trace,
        python: Trace,
        tolerance: Tolerance,
        index: Sequence[str],
        *,
        main: str = "",
        use_tags: bool = True,
    ) -> None:
        self.octave, self.python = octave, python
        self.events, self.python_events = common_events(octave, python, use_tags)
        self._tolerance = replace(tolerance, of_largest=True)
        self._index, self._main, self._use_tags = index, main, use_tags
        self._groups: defaultdict[Key, tuple[list[Event], list[Event]]]
        self._groups = defaultdict(lambda: ([], []))
        self._parameters: defaultdict[tuple[str, int], list[Event]] = defaultdict(list)
        self._previous: dict[Event, Any] = {}
        self._pairs: dict[Event, Pair] = {}
        for side, events in enumerate([self.events, self.python_events]):
            latest: dict[tuple[str, str], Any] = {}
            for event in events:
                scope, name, path = _key(event)
                if event.probe.kind == "parameter":
                    self._groups[scope, name, (-path[0],)][side].append(event)
                    self._parameters[scope, path[0]] += [event] * (side == 0)
                else:
                    self._groups[scope, name, path][side].append(event)
                self._previous[event], latest[scope, name] = (
                    latest.get((scope, name)),
                    event.value,
                )

    def pair(self, event: Event) -> Pair:
        if event not in self._pairs:
            scope, name, path = _key(event)
            if event.probe.kind == "parameter":
                self._align(*self._groups[scope, name, (-path[0],)])
            elif scope == self._main or self._same_arguments(scope, path[0]):
                self._align(*self._groups[scope, name, path])
        return self._pairs.get(event) or Pair(event)

    def _same_arguments(self, scope: str, call: int) -> bool:
        """If not, the calls are no twins, or the caller is at fault."""
        return all(
            self.pair(event).status != "different" for event in self._parameters[scope, call]
        )

    def agrees_as_index(self, pair: Pair) -> bool:
        """Whether a difference would vanish if the variable were declared an index."""
        index = [*self._index, pair.octave.name]
        return (
            pair.python is not None and not self._judge(pair.octave, pair.python, index).difference
        )

    def _align(self, theirs: list[Event], ours: list[Event]) -> None:
        self._pairs |= {event: Pair(event) for event in theirs}
        ends = [[i for i, e in enumerate(s) if e.probe.kind == "closing"] for s in (theirs, ours)]
        loops = list(zip(*ends, strict=True)) if len(ends[0]) == len(ends[1]) else []
        for a, b in _stretches(theirs, ours, loops):
            for c, d in _stretches(a, b, self._anchors(a, b)):
                twins = zip(reversed(c), reversed(d), strict=False)
                self._pairs |= {event: self._judge(event, twin) for event, twin in twins}
        if ours and not self._pairs[theirs[-1]].python:  # the port lacks a last step
            self._pairs[theirs[-1]] = self._judge(theirs[-1], ours[-1])

    def _anchors(self, theirs: list[Event], ours: list[Event]) -> list[tuple[int, int]]:
        """Where the sides have unequal numbers of events, those that are tagged or agree."""
        anchors: list[tuple[int, int]] = []
        for i, event in enumerate(theirs if len(theirs) != len(ours) else []):
            later = range(anchors[-1][1] + 1 if anchors else 0, len(ours))
            tagged = [j for j in later if self._claims(ours[j], event)]
            agreeing = (j for j in later if self._judge(event, ours[j]).agrees)
            if (j := tagged[-1] if tagged else next(agreeing, None)) is not None:
                anchors.append((i, j))
        return anchors

    def _claims(self, ours: Event, theirs: Event) -> bool:
        is_tagged = ours.probe.statement.claims == theirs.probe.statement.line
        return self._use_tags and is_tagged and ours.probe.kind == theirs.probe.kind

    def _judge(self, theirs: Event, ours: Event, index: Sequence[str] = ()) -> Pair:
        index = index or self._index
        is_index = is_declared(theirs.name, index)
        a, b = theirs.value, ours.value
        numbers = as_numbers(b) if is_numeric(a) else None
        if numbers is not None:
            b = numbers.ravel() if a.size in a.shape and numbers.size in numbers.shape else numbers
        whole = Comparison(self._tolerance, index).add(theirs.name, a, b)
        if isinstance(b, Opaque) or not (whole.values or whole.differences):
            return Pair(theirs, ours)
        if not whole.differences:
            return Pair(theirs, ours, whole.verdict)
        kinds = {theirs.probe.kind, ours.probe.kind}
        texts = [e.probe.statement.text for e in (theirs, ours)]
        if "closing" in kinds:
            # A loop's last scalar says nothing about the vector that replaced the loop.
            if len(kinds) == 2 and numbers is not None and (a.size == 1) != (numbers.size == 1):
                return Pair(theirs, ours)
        elif any(map(_PLACEHOLDER.search, texts)):
            return Pair(theirs, ours)
        elif theirs.probe.target.partial or ours.probe.target.partial:
            if not (written := self._written(theirs, ours, a, b, is_index)):
                return Pair(theirs, ours)
            whole = Comparison(self._tolerance, index).add(theirs.name, *written)
            if not whole.differences:
                return Pair(theirs, ours, "partly")
        elif is_index and numbers is not None and not a.any():
            return Pair(theirs, ours)  # zeros(n, 1), to be filled with indices
        return Pair(theirs, ours, "different", whole.differences[0])

    def _written(
        self, theirs: Event, ours: Event, a: Any, b: Any, is_index: bool
    ) -> tuple[Any, Any] | None:
        """Only what the statements changed: one side may grow what the other preallocates."""
        if isinstance(a, np.ndarray) and a.dtype == object and isinstance(b, list):
            return (a.ravel()[None, : len(b)], b[: a.size]) if a.size in a.shape else (a, b)
        if not (is_numeric(a) and is_numeric(b)):
            return a, b
        if b.ndim < 2 and a.size in a.shape:
            b = b.reshape((1, -1) if len(a) == 1 else (-1, 1))
        if a.ndim != b.ndim:
            return a, b
        both = tuple(slice(min(lengths)) for lengths in zip(a.shape, b.shape, strict=True))
        here, there = (_changed(v, self._previous[e])[both] for v, e in ((a, theirs), (b, ours)))
        if here.any() and there.any() and not (here & there).any():
            return None  # filled in another order
        return a[both], np.where(here | there, b[both], a[both] - 1.0 if is_index else a[both])


def _stretches(
    theirs: list[Event], ours: list[Event], anchors: list[tuple[int, int]]
) -> Iterator[tuple[list[Event], list[Event]]]:
    """Cut both lists into the anchored pairs and what lies between them."""
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *anchors, (len(theirs), len(ours))]):
        yield theirs[i + 1 : next_i], ours[j + 1 : next_j]
        yield theirs[next_i : next_i + 1], ours[next_j : next_j + 1]


def _changed(now: Array, previous: Any) -> Array:
    changed = np.ones(now.shape, bool)
    before = as_numbers(previous)
    if before is not None and before.size in (before.shape or (1,)) and now.size in now.shape:
        now, before = now.ravel(), before.ravel()
    if before is not None and before.ndim == now.ndim:
        kept = tuple(slice(min(lengths)) for lengths in zip(now.shape, before.shape, strict=True))
        a, b = now[kept], before[kept]
        changed.reshape(now.shape)[kept] = (a != b) & ~(np.isnan(a) & np.isnan(b))
    return changed
