"""Make the chosen calls of a driver into records that hold without it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ..engines.calls import Call
from ..errors import NoVerdict, PyportError
from ..records.record import Record
from ..syntax.m_blocks import Mark
from ..values.model import as_array, is_numeric
from .captures import Capture, Unusable
from .fixtures import Kept, Origin
from .reference import Reference
from .selection import distinct, selected

Settle = Callable[[list[Capture]], Iterable[Record | Unusable]]  # for calls of one function
MOST_AT_ONCE = 100

_SKIPPED = "it was skipped when it was recorded; run: pyport regen"


class Blocked(Unusable):
    """By a known difference from MATLAB."""


@dataclass
class Settled:
    """The calls of one function in one driver."""

    kept: list[Kept] = field(default_factory=list)
    trouble: str = ""  # why some call that counts has no record
    block: str = ""

    @classmethod
    def of(
        cls, captures: list[Capture], settle: Settle, origin: Origin, keeps_all: bool = False
    ) -> "Settled":
        usable = [capture for capture in captures if not capture.is_blocked]
        settled = cls(trouble=next((c.trouble for c in usable if not c.record), ""))
        chosen = distinct([capture for capture in usable if capture.record])
        wanted: set[Mark] = set()
        chosen = chosen if keeps_all else selected(chosen)
        for capture, record in zip(chosen, settle(chosen), strict=True):
            assert capture.record
            if isinstance(record, Unusable):
                settled.trouble = settled.trouble or str(record)
                settled.block = str(record) if isinstance(record, Blocked) else settled.block
                continue
            wanted |= capture.record.reached
            # With only a part of its history, it may not be the call that the driver made.
            is_drivers = not capture.has_history or _are_equal(record, capture.record)
            settled.kept.append(Kept(capture.case, origin, record, capture.times * is_drivers))
        if not settled.trouble and wanted.difference(*(k.record.reached for k in settled.kept)):
            settled.trouble = "a branch needs the state that too many earlier calls left"
        return settled


def one_by_one(settle: Callable[[Capture, Record], Record]) -> Settle:
    """From a function that may raise Unusable."""

    def each(captures: list[Capture]) -> Iterator[Record | Unusable]:
        for capture in captures:
            assert capture.record
            try:
                yield settle(capture, capture.record)
            except Unusable as reason:
                yield reason

    return each


def in_octave(reference: Reference) -> Settle:
    """What a call did to files, or owes to earlier calls, shows only when it is made again."""

    def settle(captures: list[Capture]) -> Iterable[Record | Unusable]:
        is_skipped = captures and reference.project.settings_of(captures[0].function).skip
        again = {} if is_skipped else dict(_made_again(captures, reference))

        def settled(capture: Capture, record: Record) -> Record:
            if capture in again:
                return _in_place_of(capture, record, again[capture], reference.project.root)
            if _needs_its_own_run(capture):
                raise Unusable(_SKIPPED)
            if capture.has_read_a_clock:
                record = reference.with_clocks(capture.function, record)
            return reference.with_dependencies(record)

        return one_by_one(settled)(captures)

    return settle


def _needs_its_own_run(capture: Capture) -> bool:
    return bool(capture.record and (capture.record.call.before.folder or capture.has_history))


def _made_again(
    captures: list[Capture], reference: Reference
) -> Iterator[tuple[Capture, Record | PyportError]]:
    """Those that took the same course from the same folder go together."""
    groups: defaultdict[Hashable, list[tuple[Capture, Call]]] = defaultdict(list)
    for capture in filter(_needs_its_own_run, captures):
        assert capture.record
        call = capture.record.call
        key = capture if capture.must_be_made_alone else (call.before.folder, capture.ran)
        groups[key].append((capture, call))
    for group in groups.values():
        for start in range(0, len(group), MOST_AT_ONCE):
            own, calls = zip(*group[start : start + MOST_AT_ONCE], strict=True)
            yield from zip(own, reference.answers(own[0].function, list(calls)), strict=True)


def _in_place_of(
    capture: Capture, record: Record, alone: Record | PyportError, root: Path
) -> Record:
    if isinstance(alone, PyportError):
        raise (Blocked if isinstance(alone, NoVerdict) else Unusable)(str(alone))
    if alone.outcome.failure and not record.outcome.failure:
        message = alone.outcome.failure.message.replace(f"{root}/", "")
        raise Unusable(f"it fails when it is called alone. {message}")
    if alone.outcome.failure:
        alone = replace(alone, outcome=replace(alone.outcome, failure=record.outcome.failure))
    if capture.has_history:
        return alone
    if alone.reached != record.reached or not _are_equal(alone, record):
        raise Unusable("it answers otherwise when it is called alone")
    return replace(alone, outcome=replace(alone.outcome, next_draws=record.outcome.next_draws))


def _are_equal(alone: Record, driven: Record) -> bool:
    """In their numbers. Paths and clocks may well differ."""
    ours, theirs = alone.outcome.leaves, driven.outcome.leaves
    timed = {*alone.variation.timings, *alone.variation.dated, *alone.outcome.shown.results}
    numbers = (n for n in ours.keys() - timed if is_numeric(ours[n]) and is_numeric(theirs.get(n)))
    return all(
        np.array_equal(as_array(ours[n]), as_array(theirs[n]), equal_nan=True) for n in numbers
    )
