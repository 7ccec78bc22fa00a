"""The one idea: a call, and its outcome. Everything else makes, runs, stores or compares them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..matlab import Array, Dialect
from ..trace.events import Trace
from ..values.contents import Written, content
from ..values.model import Value, leaves
from ..values.shown import Shown

DEFAULT_TIMEOUT = 120.0


@dataclass(frozen=True)
class Before:
    """What a call from within a larger program found in place, beyond its inputs."""

    stream: Array | None = None  # the random state: a column of 625 words for each generator
    globals: dict[str, Any] = field(default_factory=dict)
    calls: tuple["Call", ...] = ()  # earlier ones of the same function, which has a state
    folder: str = ""  # the working folder, from the project's
    files: dict[str, bytes] = field(default_factory=dict)  # that the program had written there


@dataclass(frozen=True)
class Call:
    name: str  # of a function, as MATLAB calls it; or of a script
    inputs: dict[str, Any] = field(default_factory=dict)  # in order, as that engine's side has them
    outputs: tuple[str, ...] | None = None  # a name for each of `nargout` values; None for a script
    seed: int = 0
    dialect: Dialect = "matlab"
    before: Before = field(default_factory=Before)
    asked: int | None = None  # a driver's nargout, if the .m gave more outputs than that

    @property
    def unasked(self) -> tuple[str, ...]:
        """The outputs that a port may leave out. The first is always there, as `ans`."""
        return () if self.asked is None else (self.outputs or ())[max(self.asked, 1) :]


@dataclass(frozen=True)
class Failure:
    message: str  # a whole sentence for the user
    file: Path | None = None
    line: int | None = None
    is_raised: bool = False  # by the program itself, and so an answer; else it never gave one
    is_a_slip: bool = False  # such as a misspelt name, which cannot stand for an error of the .m


@dataclass(frozen=True)
class Note:
    """Something that a run met, for the report."""

    kind: str  # "warning", "supplied", "unestablished", "inexact" or "blocked"
    text: str
    file: Path | None = None
    line: int | None = None


@dataclass(frozen=True)
class Outcome:
    engine: str = ""  # the version that said so
    values: dict[str, Any] = field(default_factory=dict)  # outputs, or a script's variables
    failure: Failure | None = None
    globals: dict[str, Any] = field(default_factory=dict)
    arguments: dict[str, Any] = field(default_factory=dict)  # Maps and handle objects, if changed
    written: dict[str, Written] = field(default_factory=dict)  # by path from the working folder
    plots: tuple[str, ...] = ()
    shown: Shown = field(default_factory=Shown)
    notes: tuple[Note, ...] = ()
    ran: tuple[Path, ...] = ()  # files of code
    read: tuple[Path, ...] = ()
    sought: tuple[Path, ...] = ()  # files whose presence was tested, or patterns that were listed
    next_draws: tuple[float, ...] = ()  # where it left the random numbers, if it moved them
    reached: tuple[int, ...] = ()  # the numbers of probes
    work: float = 0  # the values perturbed, or the passes of loops, where either was counted
    has_read_a_clock: bool = False
    trace: Trace | None = None
    shapes: tuple[str, ...] = ()  # the notes of trace/shapes.py

    @property
    def leaves(self) -> dict[str, Value]:
        """Of all its results, under the names that a comparison gives them."""
        files = {name: content(name, data) for name, data in self.written.items()}
        changed = {f"the caller's {name}": value for name, value in self.arguments.items()}
        wholes = self.globals | self.values | changed | files | self.shown.results
        return {
            place: leaf for name, value in wholes.items() for place, leaf in leaves(name, value)
        }

    @property
    def summary(self) -> str:
        if self.failure:
            return self.failure.message
        return f"gave {', '.join([*self.values, *self.written]) or 'nothing'}"


def out_of_time(side: str, timeout: float) -> Failure:
    advice = "Look for an endless loop, or raise the timeout."
    return Failure(f"{side} timed out after {timeout:g} s. {advice}")
