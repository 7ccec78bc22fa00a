"""What was seen of a program: its recorded calls, and the shapes within them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..check.inputs import Inputs
from ..check.readings import form_of
from ..engines.calls import Outcome
from ..records.record import Record
from ..syntax.m_blocks import Mark
from ..syntax.m_tree import Definition
from ..trace.shapes import ShapeProbes, Sight, Spot
from ..values.model import Value, count_of, leaves_in
from .kinds import CELL, Kind, described, join_all, kind_of

MOST_WATCHED = 8  # of a function's calls


class Routine(NamedTuple):
    """A function in a file, or a script."""

    file: Path
    name: str = ""


@dataclass
class Calls:
    """What the records of one function show."""

    inputs: dict[str, Kind] = field(default_factory=dict)
    outputs: dict[str, Kind] = field(default_factory=dict)
    globals: dict[str, Kind] = field(default_factory=dict)
    fewest_inputs: int = 0
    most_outputs: int = 0
    reached: set[Mark] = field(default_factory=set)


class Evidence:
    def __init__(self, probes: ShapeProbes) -> None:
        self.probes = probes
        self.calls: dict[Routine, Calls] = {}
        self.grown: set[Spot] = set()
        self._records: defaultdict[Routine, list[Record]] = defaultdict(list)
        self._sights: defaultdict[Spot, set[Sight]] = defaultdict(set)
        self._starts: defaultdict[Path, set[int]] = defaultdict(set)  # of what has been seen
        self._kinds: dict[Spot, Kind] = {}

    def copy(self) -> "Evidence":
        twin = Evidence(self.probes)
        twin.calls, twin.grown = dict(self.calls), set(self.grown)
        twin._records |= {routine: list(own) for routine, own in self._records.items()}
        twin._sights |= {spot: set(own) for spot, own in self._sights.items()}
        twin._starts |= {file: set(own) for file, own in self._starts.items()}
        return twin

    @property
    def files(self) -> list[Path]:
        """Those that were seen to run."""
        return sorted(
            {routine.file for routine in self.calls}
            | {file for file, own in self._starts.items() if own}
        )

    def has_run(self, file: Path, function: Definition) -> bool:
        return any(function.start <= start < function.end for start in self._starts[file])

    def seen(self, spot: Spot) -> Kind | None:
        if spot not in self._kinds and spot in self._sights:
            self._kinds[spot] = join_all(described(*one) for one in sorted(self._sights[spot]))
        return self._kinds.get(spot)

    def add_records(
        self, routine: Routine, records: Sequence[Record], are_stored: bool = True
    ) -> None:
        """Only stored ones count as reaching a statement, since no others are verified again."""
        reached = {mark for record in records if are_stored for mark in record.reached}
        reached |= self.calls[routine].reached if routine in self.calls else set()
        self._records[routine] += records
        records = self._records[routine]
        # Arguments that the .m rejects say nothing of those that it is meant for.
        answered = [record for record in records if not record.outcome.failure] or records
        distinct = list({_form(record): record for record in answered}.values())
        inputs = [Inputs.of(record.call).octave for record in distinct]
        calls = self.calls[routine] = Calls(
            _kinds_by_name(inputs),
            _kinds_by_name(record.outcome.values for record in distinct),
            _kinds_by_name(r.call.before.globals | r.outcome.globals for r in distinct),
            min(len(Inputs.of(record.call).octave) for record in records),
            max(len(record.call.outputs or ()) for record in records),
            reached,
        )
        rest = (kind for name, kind in calls.inputs.items() if name.startswith("varargin"))
        calls.inputs["varargin"] = CELL._replace(item=join_all(rest))

    def add_runs(self, outcomes: Iterable[Outcome]) -> set[Path]:
        """Returns the files in which something new was seen."""
        files = set()
        for spot, sight in (one for own in outcomes for one in self.probes.read(own.shapes)):
            if not (sight in self._sights[spot] if sight else spot in self.grown):
                files.add(spot.file)
            if sight:
                self._sights[spot].add(sight)
                self._starts[spot.file].add(spot.start)
                self._kinds.pop(spot, None)
            else:
                self.grown.add(spot)
        return files


def worth_watching(records: Sequence[Record]) -> list[Record]:
    """A few small calls that between them have all the forms of inputs, and reach all the code."""
    features: dict[int, set[Hashable]] = {}
    answered = sorted((record for record in records if not record.outcome.failure), key=_size)
    for number, record in enumerate(answered):
        features[number] = {*record.reached, *_form(record), record.call.outputs}
    chosen: list[Record] = []
    while features and len(chosen) < MOST_WATCHED:
        best = max(features, key=lambda number: len(features[number]))
        covered = features.pop(best)
        chosen.append(answered[best])
        features = {n: rest for n, own in features.items() if (rest := own - covered)}
    return chosen


def _size(record: Record) -> int:
    return sum(map(count_of, leaves_in(record.call.inputs)))


def _form(record: Record) -> tuple[Hashable, ...]:
    values = record.call.inputs, record.outcome.values
    return tuple(
        (name, form_of(value) if own is values[0] or not isinstance(value, str) else str)
        for own in values
        for name, value in own.items()
    )


def _kinds_by_name(calls: Iterable[dict[str, Value]]) -> dict[str, Kind]:
    kinds = defaultdict(list)
    for values in calls:
        for name, value in values.items():
            kinds[name].append(kind_of(value))
    return {name: join_all(own) for name, own in kinds.items()}
