"""The first difference, put into words and into JSON."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ..syntax.source import Statement
from ..trace.events import Event, Moment
from .slicing import Divergence

CUT_NOTE = "The trace was cut at its limit, so an earlier difference may have been missed."


@dataclass(frozen=True)
class Finding:
    variable: str
    m_file: str | None = None
    m_line: int | None = None
    m_source: str | None = None
    py_file: str | None = None
    py_line: int | None = None
    py_source: str | None = None
    iteration: list[int] = field(default_factory=list)  # of each enclosing loop of the .m, from 1
    when: str = ""
    element: list[int] = field(default_factory=list)  # counted from 1
    octave: str = ""
    python: str = ""
    place: str = ""
    causes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # facts that may help, and claim no cause

    def at_m(self, file: Path, statement: Statement) -> "Finding":
        text = " ".join(statement.text.split())
        return replace(self, m_file=file.name, m_line=statement.line, m_source=text)

    def at_py(self, file: Path, statement: Statement) -> "Finding":
        return replace(self, py_file=file.name, py_line=statement.line, py_source=statement.text)

    def adding(self, causes: list[str], remarks: list[str] | None = None) -> "Finding":
        return replace(self, causes=self.causes + causes, remarks=self.remarks + (remarks or []))

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        sides = [(f"{self.m_file}:{self.m_line}", self.m_source)] if self.m_source else []
        sides += [(f"{self.py_file}:{self.py_line}", self.py_source)] if self.py_source else []
        width = max((len(place) for place, _ in sides), default=0)
        return "\n".join(
            [
                f"First difference: {self.variable}{self.when and ', '}{self.when}",
                *(f"  {place:{width}}  {text}" for place, text in sides),
                *(
                    [f"  {self.place}: Octave {self.octave}, Python {self.python}"]
                    if self.place
                    else []
                ),
                *(f"  Likely cause: {cause}" for cause in self.causes),
                *(f"  {remark}" for remark in self.remarks),
            ]
        )


def describe(divergence: Divergence) -> Finding:
    """At the two statements where the difference shows."""
    theirs, ours, difference = (
        divergence.pair.octave,
        divergence.pair.python,
        divergence.pair.difference,
    )
    assert difference
    finding = Finding(
        theirs.name,
        iteration=list(theirs.path[1:]),
        when=when(theirs),
        element=list(difference.element),
        octave=difference.octave,
        python=difference.python,
        place=difference.place,
    ).at_m(theirs.probe.source.path, theirs.statement)
    if names := ", ".join(divergence.likely_indices):
        remark = (
            f"These differ earlier, but are lower by exactly 1 and feed subscripts: {names}. "
            "Declare them as indices, or else look there first."
        )
        finding = finding.adding([], [remark])
    return finding.at_py(ours.probe.source.path, ours.statement) if ours else finding


def when(event: Event) -> str:
    call, *iterations = event.path
    parts = [f"call {call} of {event.statement.scope}"] if call > 1 else []
    for loop, iteration in zip(event.probe.loops, iterations, strict=True):
        parts.append(f"iteration {iteration} of `{loop.text}`")
    if event.moment is Moment.CLOSING:
        parts.append(f"after `{event.statement.loops[len(iterations)].text}`")
    return ", ".join(parts)
