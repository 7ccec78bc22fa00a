"""Find the first difference that matters, by walking back from the results that differ.

A variable is "live" while its value may be behind the fault. The walk starts with the wrong
results live. An assignment to a live variable makes what it reads live, unless both sides agree
on its value: that clears it, so a harmless difference upstream of an agreement is never blamed.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ..syntax.py_source import PySource
from ..syntax.source import Kind, Statement, root_of
from ..trace.events import PAST_LIMIT, Event, Moment, Probe
from ..values.compare import Difference, Symptom
from .alignment import Alignment
from .pairing import Pair, Status

Frame = tuple[str, int]  # a scope, and which call of it
Variable = tuple[Frame, str]
_MOST_IN_DOUBT = 50


@dataclass
class Divergence:
    pair: Pair
    unchecked: list[Event] = field(default_factory=list)  # feed it, and have no verdict
    likely_indices: list[str] = field(default_factory=list)  # differ earlier, by exactly 1

    @property
    def statements(self) -> list[Statement]:
        """Of the .m: where it shows, the last of those in doubt before that, and their heads."""
        events = [*self.unchecked, self.pair.octave]
        own = list(dict.fromkeys(event.statement for event in events))[-_MOST_IN_DOUBT:]
        return list(dict.fromkeys(own + [head for statement in own for head in statement.controls]))


def _frame(event: Event) -> Frame:
    return event.scope, event.path[0]


def overlap(a: str, b: str) -> bool:
    """Whether two names are the same, or one is a field of the other."""
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")


def first_difference(alignment: Alignment) -> Divergence | None:
    """The earliest difference of all, for when it is not known what the results depend on."""
    pairs = (alignment.pair(e) for e in alignment.events if e.moment is not Moment.PARAMETER)
    return _first_of([pair for pair in pairs if pair.difference], alignment)


def first_cause(
    alignment: Alignment,
    wrong: Iterable[str],
    harmless: Container[tuple[Probe, tuple[int, ...]]] = (),
) -> Divergence | None:
    """The earliest difference that flows into one of the wrong variables of the main scope."""
    pairs = [p for p in trail(alignment, wrong) if (p.octave.probe, p.octave.path) not in harmless]
    return _first_of(pairs, alignment)


def trail(alignment: Alignment, wrong: Iterable[str]) -> list[Pair]:
    """The assignments that feed the wrong variables and are not known to be right, in order."""
    walk = _Walk(alignment, wrong)
    for position in reversed(range(len(alignment.events))):
        walk.step(position)
    return walk.trail[::-1]


def _first_of(pairs: list[Pair], alignment: Alignment) -> Divergence | None:
    """A difference that a right port would show too is passed over, if there is another."""
    indices: dict[str, None] = {}
    for position, pair in enumerate(pairs):
        if not pair.difference:
            continue
        if _is_an_index(pair, alignment):
            indices[pair.octave.name] = None
        elif pair.difference.symptom is not Symptom.NOT_LOGICAL and not _ends_right(
            pair, alignment
        ):
            unchecked = [p.octave for p in pairs[:position] if not p.difference]
            return Divergence(pair, unchecked, list(indices))
    return next((Divergence(pair) for pair in pairs if pair.difference), None)


def is_before_any_cut(divergence: Divergence, alignment: Alignment) -> bool:
    """Whether no statement that may feed it had run more often than the trace keeps.

    A loop of the main function may have, since what it leaves is compared, and would show first.
    """
    shown, hits = divergence.pair.octave, Counter[Probe]()
    for event in takewhile(lambda event: event is not shown, alignment.events):
        hits[event.probe] += 1
        is_full = hits[event.probe] >= alignment.octave.limits.hits or event.value is PAST_LIMIT
        if is_full and (shown.moment is Moment.CLOSING or event.scope != alignment.main):
            return False
        if is_full and set(event.probe.loops) & set(shown.statement.loops):
            return False
    return divergence.pair.python is not None and alignment.pair(shown) is divergence.pair


def _ends_right(pair: Pair, alignment: Alignment) -> bool:
    """An output that both sides reach in the end, though by other steps."""
    event, function = pair.octave, alignment.renaming.functions.get(alignment.main)
    if not (function and event.scope == alignment.main and event.name in function.outputs):
        return False
    last = next(
        e for e in reversed(alignment.events) if (e.scope, e.name) == (event.scope, event.name)
    )
    return alignment.pair(last).agrees


def _is_an_index(pair: Pair, alignment: Alignment) -> bool:
    """Lower by 1, and used as a subscript."""
    if not (pair.python and isinstance(source := pair.python.probe.source, PySource)):
        return False
    return pair.python.probe.target.root in source.subscripts and alignment.agrees_as_index(pair)


def last_assignment(alignment: Alignment, wrong: Sequence[Difference]) -> Divergence | None:
    """For when no two traced values differ: where each side last set the first wrong result."""
    name = wrong[0].name
    theirs, ours = (
        [e for e in events if e.scope == alignment.main and overlap(e.name, name)]
        for events in (alignment.events, alignment.python_events)
    )
    if not theirs:
        return None
    last = alignment.pair(theirs[-1])
    if not ours or (last.status is Status.IDENTICAL and last.python is ours[-1]):
        ours = [e for e in alignment.python.events if e.scope == alignment.main]  # it returns
    pair = Pair(theirs[-1], ours[-1] if ours else None, Status.DIFFERENT, wrong[0])
    return Divergence(pair, [p.octave for p in trail(alignment, [name])[:-1]])


class _Walk:
    def __init__(self, alignment: Alignment, wrong: Iterable[str]) -> None:
        self.trail: list[Pair] = []
        self._alignment = alignment
        self._fields: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._starts: dict[Frame, int] = {}
        for position, event in enumerate(alignment.events):
            self._fields[event.scope, root_of(event.name)].add(event.name)
            self._starts.setdefault(_frame(event), position)
        main = alignment.main, 1
        self._starts[main] = 0
        # For each variable that a condition reads, the variables assigned under that condition.
        self._steers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for probe in alignment.octave.probes:
            for name in (name for head in probe.statement.controls for name in head.reads):
                self._steers[probe.scope, name] |= self._fields[probe.scope, probe.target.root]
        self._live = {
            variable
            for name in wrong
            for variable in self._variables(main, [root_of(name)])
            if overlap(variable[1], name)
        }
        self._overwritten: set[Variable] = set()  # in part, wrongly: how they began is no matter
        self._callers: list[Frame] = []
        self._calling: dict[Frame, Statement] = {}  # on the trail, so the calls it made are too

    def step(self, position: int) -> None:
        event = self._alignment.events[position]
        self._follow_calls(event, position)
        if event.moment is not Moment.PARAMETER and self._matters(event):
            self._examine(self._alignment.pair(event))

    def _variables(self, frame: Frame, roots: Iterable[str]) -> set[Variable]:
        return {(frame, name) for root in roots for name in self._fields[frame[0], root]}

    def _follow_calls(self, event: Event, position: int) -> None:
        """Walking backwards, a callee's events come right after the statement that called it."""
        frame = _frame(event)
        while self._callers and self._starts[self._callers[-1]] > position:
            self._callers.pop()
        if frame not in self._callers:
            function = self._alignment.renaming.functions.get(event.scope)
            if function and self._callers and self._callers[-1] in self._calling:
                self._live |= self._variables(frame, function.outputs)
            self._callers.append(frame)
        if self._calling.get(frame) is not event.statement:
            self._calling.pop(frame, None)

    def _matters(self, event: Event) -> bool:
        frame = _frame(event)
        steered = self._steers[event.scope, event.probe.target.root]
        return any((frame, name) in self._live for name in (event.name, *steered))

    def _examine(self, pair: Pair) -> None:
        event = pair.octave
        frame, variable = _frame(event), (_frame(event), event.name)
        is_assignment = event.moment is Moment.ASSIGN
        is_whole = is_assignment and not event.probe.target.partial
        # Without a sure twin, it is enough that the port has the value under any name.
        is_loose = pair.is_unported or not self._alignment.has_namesake(event)
        is_right = pair.agrees or (
            is_loose and event.at is None and self._alignment.python_pool.has(event)
        )
        if is_right or is_whole:
            self._live.discard(variable)
        if is_right or pair.status is Status.PARTLY:
            return
        if is_whole and variable in self._overwritten:
            return
        self.trail.append(pair)
        if pair.difference and is_assignment and not is_whole:
            self._overwritten.add(variable)
        # Past a cut, what a loop leaves is all that is known of it.
        if is_assignment or self._alignment.octave.cut:
            deciding = (head for head in event.statement.controls if head.kind is Kind.BRANCH)
            reads = self._variables(
                frame, event.statement.reads.union(*(h.reads for h in deciding))
            )
            self._live |= reads
            self._overwritten -= reads
            self._calling[frame] = event.statement
