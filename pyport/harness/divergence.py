"""Find the first difference that matters: walk back from the outputs that differ."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .alignment import Alignment, Pair
from .compare import Difference
from .renaming import outputs_in
from .source import Statement
from .trace import Event

Frame = tuple[str, int]  # a scope, and which call of it
Variable = tuple[Frame, str]


@dataclass
class Divergence:
    pair: Pair
    unchecked: list[Statement] = field(default_factory=list)  # feed it, and have no Python twin
    likely_indices: list[str] = field(default_factory=list)  # differ earlier, by exactly 1


def _frame(event: Event) -> Frame:
    return event.probe.scope, event.path[0]


def _root(name: str) -> str:
    return name.partition(".")[0]


def first_difference(alignment: Alignment) -> Divergence | None:
    """The earliest difference of all, for ports in which none is harmless."""
    pairs = (alignment.pair(e) for e in alignment.events if e.probe.kind != "parameter")
    return next((Divergence(pair) for pair in pairs if pair.difference), None)


def first_cause(alignment: Alignment, scope: str, wrong: Sequence[Difference]) -> Divergence | None:
    """The earliest difference that flows into a wrong output."""
    trail = _trail(alignment, scope, wrong)[::-1]
    subscripts = {
        name for source in {p.source for p in alignment.python.probes} for name in source.subscripts
    }
    passed = []
    for position, pair in enumerate(trail):
        if not (pair.difference and pair.python):
            continue
        # Lower by 1 and used as a subscript is how a right port looks, so look further.
        if pair.python.probe.target.root in subscripts and alignment.agrees_as_index(pair):
            passed.append(pair.octave.name)
        else:
            return Divergence(pair, _statements(trail[:position]), list(dict.fromkeys(passed)))
    if first := next((pair for pair in trail if pair.difference), None):
        return Divergence(first)
    return _last_assignment(alignment, scope, wrong[0], trail)


def _trail(alignment: Alignment, scope: str, wrong: Sequence[Difference]) -> list[Pair]:
    """The assignments that feed the wrong outputs and are not known to be right, latest first.

    A variable is "live" while its value may be behind the fault. A value on which both sides
    agree clears it, so a harmless difference upstream of an agreement is never blamed.
    """
    fields: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    starts: dict[Frame, int] = {}
    for position, event in enumerate(alignment.events):
        fields[event.probe.scope, _root(event.name)].add(event.name)
        starts.setdefault(_frame(event), position)
    starts[scope, 1] = 0
    steers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for probe in alignment.octave.probes:
        for guard in probe.statement.guards:
            steers[probe.scope, guard] |= fields[probe.scope, probe.target.root]
    outputs = outputs_in(alignment.octave)

    def variables(frame: Frame, roots: Iterable[str]) -> set[Variable]:
        return {(frame, name) for root in roots for name in fields[frame[0], root]}

    live = {
        variable
        for difference in wrong
        for variable in variables((scope, 1), [_root(difference.name)])
        if _overlap(variable[1], difference.name)
    }
    overwritten: set[Variable] = set()
    callers: list[Frame] = []
    suspect: dict[Frame, Statement] = {}  # whose calls are being walked, if it feeds the fault
    trail = []
    for position, event in reversed(list(enumerate(alignment.events))):
        probe, frame = event.probe, _frame(event)
        while callers and starts[callers[-1]] > position:
            callers.pop()
        if frame not in callers:
            if callers and callers[-1] in suspect:
                live |= variables(frame, outputs.get(probe.scope, []))
            callers.append(frame)
        if suspect.get(frame) is not probe.statement:
            suspect.pop(frame, None)
        variable = frame, event.name
        steered = ((frame, name) for name in steers[probe.scope, probe.target.root])
        if probe.kind == "parameter" or (variable not in live and live.isdisjoint(steered)):
            continue
        pair = alignment.pair(event)
        is_whole = probe.kind == "assign" and not probe.target.partial
        if pair.agrees or is_whole:
            live.discard(variable)
        if pair.agrees or pair.status == "partly" or (is_whole and variable in overwritten):
            continue
        trail.append(pair)
        if pair.difference and probe.kind == "assign" and probe.target.partial:
            overwritten.add(variable)  # so how it was first filled no longer matters
        if probe.kind == "assign" or alignment.octave.cut:
            reads = variables(frame, probe.statement.reads)
            live |= reads
            overwritten -= reads
            suspect[frame] = probe.statement
    return trail


def _overlap(a: str, b: str) -> bool:
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")


def _statements(pairs: list[Pair]) -> list[Statement]:
    return list(dict.fromkeys(pair.octave.probe.statement for pair in pairs))


def _last_assignment(
    alignment: Alignment, scope: str, wrong: Difference, trail: list[Pair]
) -> Divergence | None:
    theirs, ours = (
        [e for e in events if e.probe.scope == scope and _overlap(e.name, wrong.name)]
        for events in (alignment.events, alignment.python_events)
    )
    ours = ours or [e for e in alignment.python.events if e.probe.scope == scope]
    if not theirs:
        return None
    pair = Pair(theirs[-1], ours[-1] if ours else None, "different", wrong)
    return Divergence(pair, _statements(trail))
