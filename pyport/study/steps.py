"""Turn aligned traces into the steps that a reader walks through. study.js reads them as JSON."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ..diagnose.alignment import Alignment
from ..diagnose.pairing import Pair, Status
from ..syntax.source import Kind, Source, Statement, root_of
from ..trace.events import PAST_LIMIT, Event, Moment, Trace
from ..values.closeness import Tolerance
from ..values.compare import Comparison
from ..values.spelling import folded, partner
from .heads import Visit, visits
from .history import History, Passes, histories
from .layout import Layout, LineId
from .shown import FROM_ZERO, Showing, Shown

MOST_STEPS = 60  # for each line
MOST_DRAWN = 3  # of those in which it differs
_LOOSE = Tolerance(1e-9, of_largest=True)


@dataclass(frozen=True)
class Pass:
    """Which call of a function, or which iteration of a loop."""

    counter: str  # tells the function or loop from the others on the page
    number: int
    loop: str = ""  # its variable; nothing for a call


@dataclass
class Step:
    """One run of one line."""

    lines: list[LineId]  # that line, then its twins in the port
    passes: list[Pass]
    is_loop_end: bool = False
    values: list[Shown] = field(default_factory=list)
    calls: list[Pass] = field(default_factory=list)  # that it made, of other functions
    is_last_kept: bool = False  # the line may have run again, in passes that are not on the page
    is_inferred: bool = False  # and so the line may also have run in passes that have no step


def steps_of(
    showing: Showing, layout: Layout, suspects: Collection[LineId] = (), most: int = MOST_STEPS
) -> list[Step]:
    """The first `most` steps of each line, and the pass in which `suspects` first differ."""
    steps = _Steps(showing, layout, suspects, most)
    steps.add_assignments()
    steps.add_heads()
    steps.add_python_alone()
    return list(steps.found.values())


class _Steps:
    def __init__(
        self, showing: Showing, layout: Layout, suspects: Collection[LineId], most: int
    ) -> None:
        self.found: dict[tuple[LineId, bool, Passes], Step] = {}
        self._showing, self._layout, self._most = showing, layout, most
        self._alignment = showing.alignment
        self._by_line: defaultdict[tuple[LineId, bool], list[Step]] = defaultdict(list)
        blamed = (e for e in self._alignment.python_events if self._line_of(e) in suspects)
        self._spoilt = _spoilt_by(list(blamed), self._alignment)
        suspected = (e for e in self._alignment.events if self._line_of(e) in suspects)
        self._wrong = next((e for e in suspected if self._pair(e).difference), None)

    def add_assignments(self) -> None:
        """With each function's inputs, at its first line."""
        drawn: Counter[LineId] = Counter()
        for event, before, calls in _in_order(self._alignment.events):
            line, is_closing = self._line_of(event), event.moment is Moment.CLOSING
            if not (line and self._has_room(line, event.scope, event.path, is_closing)):
                continue
            pair = self._pair(event)
            if is_closing and not _is_news(pair, self._alignment):
                continue
            step = self._step_of(line, event, self._line_of(pair.python) if pair.python else None)
            drawn[line] += bool(pair.difference)
            step.values.append(self._showing.pair(pair, before, drawn[line] <= MOST_DRAWN))
            step.calls += calls

    def add_heads(self) -> None:
        alignment = self._alignment
        ours = histories(alignment.python_events, self._limit_of(alignment.python))
        twins = {
            (history.source.path, visit.head.line, visit.passes): visit
            for history in ours
            for visit in visits(history, self._most, alignment.is_cut_short)
        }
        for history in histories(alignment.events, self._limit_of(alignment.octave)):
            port = next((own for own in ours if own.scope == history.scope), None)
            for visit in visits(history, self._most):
                line = self._layout.line_id(history.source.path, visit.head.line)
                if not (line and self._has_room(line, history.scope, visit.passes)):
                    continue
                place = self._layout.twin_of(history.source, visit.head)
                twin = place and twins.get((place[0].path, place[1].line, visit.passes))
                values = [*_course(visit, twin), *self._read(visit, twin, history, port)]
                if values:
                    loops = [*visit.head.loops, visit.head]
                    passes = self._passes(history.source, history.scope, loops, visit.passes)
                    beside = place and self._layout.line_id(place[0].path, place[1].line)
                    step = self._step(line, passes, beside)
                    step.is_inferred = not step.values
                    step.values[:0] = values

    def add_python_alone(self) -> None:
        """Temporaries and helpers; and the inputs, where Octave's trace has none."""
        taken = {line for step in self.found.values() for line in step.lines}
        for event in self._alignment.python.events:
            line = self._line_of(event)
            if not line or line in taken or not _is_worth_showing(event):
                continue
            first = line
            if event.moment is Moment.PARAMETER:
                source, function = self._function_of(event.scope)
                if source and function:
                    if not partner(event.name, source.functions[function].parameters):
                        continue
                    signature = self._layout.line_id(source.path, source.functions[function].line)
                    first = signature if signature and signature not in taken else line
            if self._has_room(first, event.scope, event.path):
                self._step_of(first, event, line).values.append(self._showing.python_alone(event))

    def _function_of(self, scope: str) -> tuple[Source | None, str]:
        own = (e for e in self._alignment.events if e.scope == scope)
        return next(((e.probe.source, e.statement.scope) for e in own), (None, ""))

    def _read(
        self, visit: Visit, twin: Visit | None, history: History, port: History | None
    ) -> Iterator[Shown]:
        """The variables that a head reads. Those of `for` are read once, before its first pass."""
        head = visit.head
        passes = visit.passes[: 1 + len(head.loops)] if head.targets else visit.passes
        for name in [n for n in visit.counters if n in head.reads - head.roots]:
            yield _counter(name, visit, twin)
        for name in history.names:
            is_read = root_of(name) in head.reads and name in head.text
            if is_read and (event := history.latest(name, head, passes)):
                shown = self._showing.pair(self._pair(event))
                is_given = event.moment is Moment.PARAMETER
                origin = "as given" if is_given else f"from line {event.statement.line}"
                yield replace(shown, detail="; ".join(filter(None, [origin, shown.detail])))
        for name in sorted(head.reads.difference(history.names)) if port and twin else ():
            assert port and twin
            event = port.latest(name, twin.head, passes)
            if event and event.moment is Moment.PARAMETER:
                yield replace(self._showing.python_alone(event), detail="as given")

    def _pair(self, event: Event) -> Pair:
        return self._spoilt.get(event) or self._alignment.pair(event)

    def _line_of(self, event: Event) -> LineId | None:
        return self._layout.line_id(event.probe.source.path, event.statement.line)

    def _limit_of(self, trace: Trace) -> float:
        """A trace does not say at which count it was cut, but some statement reached that."""
        counts = Counter(event.probe for event in trace.events)
        return max([self._most, *counts.values()]) if trace.cut else inf

    def _has_room(self, line: LineId, scope: str, path: Passes, is_closing: bool = False) -> bool:
        kept = self._by_line[line, is_closing]
        if (line, is_closing, path) in self.found or len(kept) < self._most:
            return True
        kept[self._most - 1].is_last_kept = True
        wrong = self._wrong
        return bool(wrong and wrong.scope == scope and path == wrong.path[: len(path)])

    def _step_of(self, line: LineId, event: Event, twin: LineId | None) -> Step:
        passes = self._passes(event.probe.source, event.scope, event.probe.loops, event.path)
        return self._step(line, passes, twin, event.moment is Moment.CLOSING)

    def _step(
        self, line: LineId, passes: list[Pass], twin: LineId | None, is_closing: bool = False
    ) -> Step:
        key = line, is_closing, tuple(one.number for one in passes)
        if key not in self.found:
            kept = self._by_line[line, is_closing]
            kept.append(self.found.setdefault(key, Step([line], passes, is_closing)))
            # The trace itself may have been cut at this number.
            kept[-1].is_last_kept = self._alignment.octave.cut and len(kept) == self._most
        if twin and twin not in self.found[key].lines:
            self.found[key].lines.append(twin)
        return self.found[key]

    def _passes(
        self, source: Source, scope: str, loops: Sequence[Statement], path: Passes
    ) -> list[Pass]:
        """A loop of the port counts with its twin, so that both columns keep the same pass."""
        passes = [Pass(f"{scope}()", path[0])]
        for loop, number in zip(loops, path[1:], strict=False):
            twin = self._layout.twin_of(source, loop) if source.path.suffix == ".py" else None
            home, loop = twin or (source, loop)
            variable = loop.targets[0].name if loop.targets else "while"
            passes.append(Pass(f"{home.path.name} {loop.line} {variable}", number, variable))
        return passes


def _in_order(events: Sequence[Event]) -> Iterator[tuple[Event, Any, list[Pass]]]:
    """Each with the variable's value before it, and the calls that its statement has just made."""
    latest: dict[tuple[str, int, str], Any] = {}
    last_heard: dict[tuple[str, int], int] = {}  # of each call, by its place among the events
    last_call: dict[str, int] = {}
    for place, event in enumerate(events):
        call, variable = (event.scope, event.path[0]), (event.scope, event.path[0], event.name)
        named = sorted(last_call.keys() & set(map(folded, event.statement.calls)) - {event.scope})
        made = [n for n in named if last_heard[n, last_call[n]] > last_heard.get(call, -1)]
        yield event, latest.get(variable), [Pass(f"{n}()", last_call[n]) for n in made]
        latest[variable] = event.value if event.at is None else None
        last_heard[call], last_call[event.scope] = place, event.path[0]


def _spoilt_by(blamed: list[Event], alignment: Alignment) -> dict[Event, Pair]:
    """Where a later statement of the port spoils a value that was right, that is the twin."""
    last = {(e.scope, e.name, e.path): e for e in alignment.events if e.moment is Moment.ASSIGN}
    spoilt = {}
    for ours in blamed[:MOST_STEPS]:
        theirs = last.get((ours.scope, ours.name, ours.path))
        if not theirs or alignment.pair_of_python(ours) or not alignment.pair(theirs).agrees:
            continue
        if all(event.at is None and event.value is not PAST_LIMIT for event in (theirs, ours)):
            comparison = Comparison(_LOOSE, alignment.index_of(ours.scope))
            if wrong := comparison.add(theirs.name, theirs.value, ours.value).differences:
                spoilt[theirs] = Pair(theirs, ours, Status.DIFFERENT, wrong[0])
    return spoilt


def _is_news(pair: Pair, alignment: Alignment) -> bool:
    """What a loop leaves is news only if it differs, follows a cut or meets a vectorised twin."""
    follows_cut = alignment.octave.cut and len(pair.octave.path) == 1
    is_vectorised = pair.python and pair.python.moment is not Moment.CLOSING
    return bool(pair.difference or follows_cut or is_vectorised)


def _is_worth_showing(event: Event) -> bool:
    """`return y` has nothing new."""
    if event.moment is Moment.RETURN:
        return not re.fullmatch(r"[\w, ]*", event.statement.text)
    return event.moment in (Moment.ASSIGN, Moment.PARAMETER)


def _course(visit: Visit, twin: Visit | None) -> Iterator[Shown]:
    """A loop's variable, or whether a condition held."""
    words = {True: "true", False: "false", None: ""}
    if visit.head.kind is Kind.LOOP and visit.head.roots & visit.counters.keys():
        yield _counter(visit.head.targets[0].name, visit, twin)
    elif visit.holds is not None:
        yield Shown("the condition", words[visit.holds], words[twin.holds if twin else None])


def _counter(name: str, visit: Visit, twin: Visit | None) -> Shown:
    """A port's loop variable may have another name, but stands at the same depth."""
    ours = None
    if twin and len(twin.counters) == len(visit.counters):
        ours = list(twin.counters.values())[list(visit.counters).index(name)]
    detail = FROM_ZERO if ours == visit.counters[name] - 1 else ""
    return Shown(name, str(visit.counters[name]), "" if ours is None else str(ours), detail=detail)
