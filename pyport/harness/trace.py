"""A trace: the values that one side assigned, in order, with where and in which iteration."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .source import Source, Statement, Target
from .values import Opaque, size_of, snapshot


@dataclass(frozen=True)
class Limits:
    """Per statement and variable, so that an early loop cannot crowd out what follows."""

    hits: int = 5000
    bytes: int = 8 * 2**20


@dataclass(frozen=True, eq=False)
class Probe:
    """A place where a value is recorded.

    Its kind is "assign", "parameter", "return" (Python alone), or "closing": the value that
    a loop leaves, which lets a loop be compared with its vectorised twin.
    """

    source: Source
    scope: str
    statement: Statement
    target: Target
    kind: str
    loops: tuple[Statement, ...] = ()


@dataclass(eq=False)
class Event:
    probe: Probe
    name: str
    path: tuple[int, ...]  # which call of the function, then the iteration of each loop
    value: Any


@dataclass
class Trace:
    probes: list[Probe]
    events: list[Event] = field(default_factory=list)
    cut: bool = False


def scope_name(function: str) -> str:
    """A function's name as both languages may spell it."""
    return function.replace("_", "").lower()


def entry(source: Source, function: str) -> Statement:
    """A statement that stands for a function's signature."""
    line = source.functions[function].line
    return Statement(line, line, source.text.split("\n")[line - 1].strip(), "other", function, ())


def closings(
    statements: Sequence[Statement], loop: Statement
) -> Iterator[tuple[Statement, Target]]:
    """For each variable that a loop assigns, the last statement in it to do so."""
    inside = (s for s in statements if loop in s.loops and s.kind == "assign")
    yield from {target.name: (s, target) for s in inside for target in s.targets}.values()


class Recorder:
    """Collects Python's events. pyport_probe.m is its twin in Octave."""

    def __init__(self, limits: Limits) -> None:
        self.trace, self._limits = Trace([]), limits
        self._hits: Counter[int] = Counter()
        self._bytes: Counter[int] = Counter()
        self._calls: Counter[str] = Counter()

    def enter(self, scope: str) -> int:
        self._calls[scope] += 1
        return self._calls[scope]

    def record(self, number: int, path: tuple[int, ...], value: Any) -> None:
        self._hits[number] += 1
        if self._hits[number] > self._limits.hits:
            self.trace.cut = True
            return
        if self._bytes[number] <= self._limits.bytes:
            value = snapshot(value)
            self._bytes[number] += size_of(value)
        if self._bytes[number] > self._limits.bytes:
            value, self.trace.cut = Opaque("value past the trace's limit"), True
        probe = self.trace.probes[number]
        self.trace.events.append(Event(probe, probe.target.name, path, value))
