"""The first difference, put into words and into JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from .alignment import Alignment
from .causes import likely_causes
from .divergence import Divergence
from .renaming import names_in
from .trace import Event

CUT_NOTE = "The trace was cut at its limit, so an earlier difference may have been missed."


@dataclass(frozen=True)
class Finding:
    variable: str
    m_file: str
    m_line: int
    m_source: str
    py_file: str | None
    py_line: int | None
    py_source: str | None
    iteration: list[int]  # of each enclosing loop of the .m, counted from 1
    when: str
    element: list[int]  # counted from 1
    octave: str
    python: str
    place: str
    causes: list[str]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        sides = [(f"{self.m_file}:{self.m_line}", self.m_source)]
        sides += [(f"{self.py_file}:{self.py_line}", self.py_source)] if self.py_source else []
        width = max(len(place) for place, _ in sides)
        return "\n".join(
            [
                f"First difference: {self.variable}{self.when and ', '}{self.when}",
                *(f"  {place:{width}}  {text}" for place, text in sides),
                f"  {self.place}: Octave {self.octave}, Python {self.python}",
                *(f"  Likely cause: {cause}" for cause in self.causes),
            ]
        )


def describe(divergence: Divergence, alignment: Alignment) -> Finding:
    theirs, ours = divergence.pair.octave, divergence.pair.python
    difference = divergence.pair.difference
    assert difference
    causes = likely_causes(divergence, names_in(alignment.octave)[theirs.probe.scope])
    if difference.symptom == "off by one":
        causes.append(f"If {difference.name} counts from zero in Python, declare it an index.")
    if names := ", ".join(divergence.likely_indices):
        causes.append(
            f"These differ earlier, but are lower by exactly 1 and feed subscripts: {names}. "
            "Declare them as indices, or else look there first."
        )
    if ours and (control := _control(theirs, ours, alignment)):
        causes.append(control)
    return Finding(
        theirs.name,
        theirs.probe.source.path.name,
        theirs.probe.statement.line,
        " ".join(theirs.probe.statement.text.split()),
        ours.probe.source.path.name if ours else None,
        ours.probe.statement.line if ours else None,
        ours.probe.statement.text if ours else None,
        list(theirs.path[1:]),
        when(theirs),
        list(difference.element),
        difference.octave,
        difference.python,
        difference.place,
        causes,
    )


def when(event: Event) -> str:
    call, *iterations = event.path
    parts = [f"call {call} of {event.probe.statement.scope}"] if call > 1 else []
    for loop, iteration in zip(event.probe.loops, iterations, strict=True):
        parts.append(f"iteration {iteration} of `{loop.text}`")
    if event.probe.kind == "closing":
        parts.append(f"after `{event.probe.statement.loops[len(iterations)].text}`")
    return ", ".join(parts)


def _control(theirs: Event, ours: Event, alignment: Alignment) -> str:
    """Point to the enclosing conditions, where they rather than the statement may be at fault."""
    a, b = theirs.probe.statement, ours.probe.statement
    if not (a.within and b.within) or len(a.loops) != len(b.loops) or alignment.octave.cut:
        return ""
    ran = [
        {e.path for e in events if e.probe.statement is statement and e.probe.kind == "assign"}
        for statement, events in ((a, alignment.events), (b, alignment.python_events))
    ]
    apart = min(ran[0] ^ ran[1], default=None)
    if apart is None or apart[: len(theirs.path)] > theirs.path:
        return ""
    # If one side never reached that iteration, it is the loop's bounds; otherwise a condition.
    events = alignment.python_events if apart in ran[0] else alignment.events
    paths = {event.path for event in events if event.probe.scope == theirs.probe.scope}
    heads = (
        loops
        for depth, loops in enumerate(zip(a.loops, b.loops, strict=True), 2)
        if not any(
            p[: depth - 1] == apart[: depth - 1] and p[:depth] >= apart[:depth] for p in paths
        )
    )
    m, py = next(heads, (a.within[-1], b.within[-1]))
    return (
        "The two sides do not run these lines in the same iterations. "
        f"Compare line {m.line}, `{m.text}`, with line {py.line}, `{py.text}`."
    )
