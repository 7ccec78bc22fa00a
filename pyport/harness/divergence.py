"""Find the first difference that matters: walk back from the outputs that differ."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from .alignment import Alignment, Pair
from .compare import Difference
from .renaming import outputs_in
from .source import Statement
from .trace import scope_name

Variable = tuple[str, str]  # scope, name


@dataclass
class Divergence:
    pair: Pair
    unchecked: list[Statement] = field(default_factory=list)  # feed it, and have no Python twin
    if_index: Pair | None = None  # the next, should this one be an undeclared index


def _root(name: str) -> str:
    return name.partition(".")[0]


def first_difference(alignment: Alignment) -> Divergence | None:
    """The earliest difference of all, for ports in which none is harmless."""
    pairs = (alignment.pair(e) for e in alignment.events if e.probe.kind != "parameter")
    return next((Divergence(pair) for pair in pairs if pair.difference), None)


def first_cause(alignment: Alignment, scope: str, wrong: Sequence[Difference]) -> Divergence | None:
    """The earliest difference that flows into a wrong output.

    A variable is "live" while its value may be behind the fault. A value on which both sides
    agree clears it, so a harmless difference upstream of an agreement is never blamed.
    """
    events = [e for e in alignment.events if e.probe.kind != "parameter"]
    fields: defaultdict[Variable, set[Variable]] = defaultdict(set)
    for event in events:
        fields[event.probe.scope, _root(event.name)].add((event.probe.scope, event.name))
    steers: defaultdict[Variable, set[Variable]] = defaultdict(set)
    for probe in alignment.octave.probes:
        for guard in probe.statement.guards:
            steers[probe.scope, guard] |= fields[probe.scope, probe.target.root]
    outputs = outputs_in(alignment.octave)

    def read_by(scope: str, statement: Statement) -> set[Variable]:
        roots = [(scope, name) for name in statement.reads]
        for callee in {scope_name(name) for name in statement.reads} - {scope}:
            roots += [(callee, output) for output in outputs.get(callee, [])]
        return {variable for root in roots for variable in fields[root]}

    live = {
        variable
        for difference in wrong
        for variable in fields[scope, _root(difference.name)]
        if _overlap(variable[1], difference.name)
    }
    overwritten: set[Variable] = set()
    trail: list[Pair] = []
    for event in reversed(events):
        probe, variable = event.probe, (event.probe.scope, event.name)
        if variable not in live and live.isdisjoint(steers[probe.scope, probe.target.root]):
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
            reads = read_by(probe.scope, probe.statement)
            live |= reads
            overwritten -= reads

    trail.reverse()
    if not (different := [pair for pair in trail if pair.difference]):
        return _last_assignment(alignment, scope, wrong[0], trail)
    first = different[0]
    divergence = Divergence(first, _statements(trail[: trail.index(first)]))
    if first.difference and first.difference.symptom == "off by one":
        others = (pair for pair in different if pair.octave.name != first.octave.name)
        divergence.if_index = next(others, None)
    return divergence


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
