"""Pair each value that Octave assigned with the one that Python assigned at the same point.

Events are grouped by function, variable and iteration, and aligned within each group. So
extra temporaries, merged statements and vectorised loops leave the rest in step.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..trace.events import Event, Moment, Trace
from ..values.closeness import Tolerance
from ..values.indices import Indices
from .common_events import common_events
from .pairing import Judge, Pair, Status
from .pool import Pool
from .renaming import Renaming

Group = tuple[str, str, tuple[int, ...], bool]
Anchor = tuple[int, int]  # the places of two events that belong together


def _group(event: Event) -> Group:
    return event.scope, event.name, event.path, event.moment is Moment.PARAMETER


class Alignment:
    def __init__(
        self,
        octave: Trace,
        python: Trace,
        tolerance: Tolerance,
        index: Indices | Mapping[str, Indices],
        *,
        main: str = "",
        use_tags: bool = True,
        is_cut_short: bool = False,
    ) -> None:
        """`index` holds for all functions, or is given by scope. `is_cut_short`: by an error."""
        self.is_cut_short = is_cut_short
        self.octave, self.python, self.main = octave, python, main
        self.renaming = Renaming(octave, python, use_tags)
        self.events, self.python_events = common_events(octave, python, self.renaming)
        self._tolerance = replace(tolerance, of_largest=True)
        self._index, self._use_tags = index, use_tags
        self._groups: defaultdict[Group, tuple[list[Event], list[Event]]]
        self._groups = defaultdict(lambda: ([], []))
        self._parameters: defaultdict[tuple[str, int], list[Event]] = defaultdict(list)
        self._previous: dict[Event, Any] = {}
        self._pairs: dict[Event, Pair] = {}
        self._are_twins: dict[tuple[str, int], bool] = {}  # by call
        for side, events in enumerate([self.events, self.python_events]):
            latest: dict[tuple[str, str], Any] = {}
            for event in events:
                self._groups[_group(event)][side].append(event)
                self._previous[event] = latest.get((event.scope, event.name))
                latest[event.scope, event.name] = event.value if event.at is None else None
        for event in self.events:
            if event.moment is Moment.PARAMETER:
                self._parameters[event.scope, event.path[0]].append(event)

    @cached_property
    def octave_pool(self) -> Pool:
        return Pool(self.octave.events)

    @cached_property
    def python_pool(self) -> Pool:
        return Pool(self.python.events)

    def is_guessed(self, pair: Pair) -> bool:
        """Whether the two may not be twins at all."""
        return pair.is_unported or self._is_renamed(pair.octave)

    def has_namesake(self, event: Event) -> bool:
        """Whether the port surely has this variable of the .m."""
        return (event.scope, event.name) in self._python_names and not self._is_renamed(event)

    @cached_property
    def _python_names(self) -> set[tuple[str, str]]:
        return {(event.scope, event.name) for event in self.python_events}

    def _is_renamed(self, event: Event) -> bool:
        return (event.scope, event.name) in self.renaming.guessed

    def index_of(self, scope: str) -> Indices:
        return (
            self._index if isinstance(self._index, Indices) else self._index.get(scope, Indices())
        )

    def pair(self, event: Event) -> Pair:
        """An event of Octave's, with its twin if it has one. A group is aligned on first use."""
        if event not in self._pairs:
            is_parameter = event.moment is Moment.PARAMETER
            if is_parameter or event.scope == self.main or self._same_arguments(event):
                self._align(*self._groups[_group(event)])
        return self._pairs.get(event) or Pair(event)

    def pair_of_python(self, event: Event) -> Pair | None:
        pairs = map(self.pair, self._groups[_group(event)][0])
        return next((pair for pair in pairs if pair.python is event), None)

    def agrees_as_index(self, pair: Pair) -> bool:
        """Whether a difference would vanish if the variable were declared an index."""
        index = self.index_of(pair.octave.scope).including(pair.octave.name)
        judge = Judge(self._tolerance, index, self._previous)
        return pair.python is not None and not judge.pair(pair.octave, pair.python).difference

    def _same_arguments(self, event: Event) -> bool:
        """If not, the calls are no twins, or the caller is at fault."""
        if (call := (event.scope, event.path[0])) not in self._are_twins:
            pairs = map(self.pair, self._parameters[call])
            self._are_twins[call] = all(not p.difference or self.agrees_as_index(p) for p in pairs)
        return self._are_twins[call]

    def _judge(self, theirs: Event, ours: Event) -> Pair:
        return Judge(self._tolerance, self.index_of(theirs.scope), self._previous).pair(
            theirs, ours
        )

    def _align(self, theirs: list[Event], ours: list[Event]) -> None:
        """Cut one group at the ends of loops, then at anchors, and pair each stretch from its end,
        since of several steps towards a value it is the last that both sides must have."""
        self._pairs |= {event: Pair(event) for event in theirs}
        for a, b in stretches(theirs, ours, _loop_ends(theirs, ours)):
            for c, d in stretches(a, b, self._anchors(a, b)):
                twins = zip(reversed(c), reversed(d), strict=False)
                self._pairs |= {event: self._judge(event, twin) for event, twin in twins}
        if not ours or self.is_cut_short:
            return
        if ours[-1].moment is Moment.RETURN and self._pairs[theirs[-1]].python is not ours[-1]:
            returned = self._judge(theirs[-1], ours[-1])  # which is what counts in the end
            self._pairs[theirs[-1]] = returned if returned.difference else self._pairs[theirs[-1]]
        elif not (self._pairs[theirs[-1]].python or self._is_renamed(theirs[-1])):
            # The port lacks a last step.
            last = self._judge(theirs[-1], ours[-1])
            is_taken = any(self._pairs[event].python is ours[-1] for event in theirs)
            self._pairs[theirs[-1]] = replace(last, is_unported=is_taken and bool(last.difference))

    def _anchors(self, theirs: list[Event], ours: list[Event]) -> list[Anchor]:
        """Where the sides have unequal numbers of events, those that are tagged or agree."""
        anchors: list[Anchor] = []
        for i, event in enumerate(theirs if len(theirs) != len(ours) else []):
            later = range(anchors[-1][1] + 1 if anchors else 0, len(ours))
            tagged = [j for j in later if self._claims(ours[j], event)]
            agreeing = (j for j in later if self._judge(event, ours[j]).status in _AGREEING)
            if (j := tagged[-1] if tagged else next(agreeing, None)) is not None:
                anchors.append((i, j))
        return anchors

    def _claims(self, ours: Event, theirs: Event) -> bool:
        is_tagged = ours.statement.claims == theirs.statement.line
        return self._use_tags and is_tagged and ours.moment is theirs.moment


_AGREEING = (Status.IDENTICAL, Status.CLOSE)


def _loop_ends(theirs: list[Event], ours: list[Event]) -> list[Anchor]:
    ends = [
        [i for i, e in enumerate(side) if e.moment is Moment.CLOSING] for side in (theirs, ours)
    ]
    return list(zip(*ends, strict=True)) if len(ends[0]) == len(ends[1]) else []


def stretches(
    theirs: list[Event], ours: list[Event], anchors: list[Anchor]
) -> Iterator[tuple[list[Event], list[Event]]]:
    """Cut both lists into the anchored pairs and what lies between them."""
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *anchors, (len(theirs), len(ours))]):
        yield theirs[i + 1 : next_i], ours[j + 1 : next_j]
        yield theirs[next_i : next_i + 1], ours[next_j : next_j + 1]
