"""Make the chosen calls of a driver into records that hold without it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ..errors import NoVerdict, PyportError
from ..records.record import Record
from ..syntax.m_blocks import Mark
from ..values.model import as_array, is_numeric
from .captures import Capture, Unusable
from .fixtures import Kept, Origin
from .reference import Reference
from .selection import distinct, selected

Settle = Callable[[Capture, Record], Record]  # which may raise Unusable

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
        for capture in chosen if keeps_all else selected(chosen):
            assert capture.record
            try:
                record = settle(capture, capture.record)
            except Unusable as reason:
                settled.trouble = settled.trouble or str(reason)
                settled.block = str(reason) if isinstance(reason, Blocked) else settled.block
                continue
            wanted |= capture.record.reached
            # With only a part of its history, it may not be the call that the driver made.
            is_drivers = not capture.has_history or _are_equal(record, capture.record)
            settled.kept.append(Kept(capture.case, origin, record, capture.times * is_drivers))
        if not settled.trouble and wanted.difference(*(k.record.reached for k in settled.kept)):
            settled.trouble = "a branch needs the state that too many earlier calls left"
        return settled


def in_octave(reference: Reference) -> Settle:
    project = reference.project

    def settle(capture: Capture, record: Record) -> Record:
        """What a call did to files, or owes to earlier calls, shows only when it is made alone."""
        function, call = capture.function, record.call
        if not (call.before.folder or capture.has_history):
            timed = reference.with_clocks(function, record) if capture.has_read_a_clock else record
            return reference.with_dependencies(timed)
        if project.settings_of(function).skip:
            raise Unusable(_SKIPPED)
        try:
            alone = reference.answer(function, call)
        except PyportError as error:
            raise (Blocked if isinstance(error, NoVerdict) else Unusable)(str(error)) from None
        if alone.outcome.failure and not record.outcome.failure:
            message = alone.outcome.failure.message.replace(f"{project.root}/", "")
            raise Unusable(f"it fails when it is called alone. {message}")
        if alone.outcome.failure:
            alone = replace(alone, outcome=replace(alone.outcome, failure=record.outcome.failure))
        if capture.has_history:
            return alone
        if alone.reached != record.reached or not _are_equal(alone, record):
            raise Unusable("it answers otherwise when it is called alone")
        return replace(alone, outcome=replace(alone.outcome, next_draws=record.outcome.next_draws))

    return settle


def _are_equal(alone: Record, driven: Record) -> bool:
    """In their numbers. Paths and clocks may well differ."""
    ours, theirs = alone.outcome.leaves, driven.outcome.leaves
    timed = {*alone.variation.timings, *alone.variation.dated, *alone.outcome.shown.results}
    numbers = (n for n in ours.keys() - timed if is_numeric(ours[n]) and is_numeric(theirs.get(n)))
    return all(
        np.array_equal(as_array(ours[n]), as_array(theirs[n]), equal_nan=True) for n in numbers
    )
