"""Judge one value that Octave assigned against the one that Python assigned at the same point."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import numpy as np

from ..matlab import Array
from ..trace.events import PAST_LIMIT, Event, Moment
from ..values.closeness import Tolerance
from ..values.compare import Comparison, Difference
from ..values.indices import Indices
from ..values.likeness import is_diagonal_of
from ..values.model import StructArray, is_cell, is_numeric
from ..values.python import as_numbers


class Status(StrEnum):
    IDENTICAL = "identical"
    CLOSE = "close"
    PARTLY = "partly"  # the elements that were written agree
    DIFFERENT = "different"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Pair:
    octave: Event
    python: Event | None = None
    status: Status = Status.UNKNOWN
    difference: Difference | None = None
    is_unported: bool = False  # the twin is of an earlier step, and this one has none

    @property
    def agrees(self) -> bool:
        return self.status in (Status.IDENTICAL, Status.CLOSE)


@dataclass(frozen=True)
class Judge:
    tolerance: Tolerance
    index: Indices
    previous: dict[Event, Any]  # the variable's value before each event

    def pair(self, theirs: Event, ours: Event) -> Pair:
        if any(event.value is PAST_LIMIT for event in (theirs, ours)):
            return Pair(theirs, ours)
        if theirs.at is not None or ours.at is not None:
            return self._of_elements(theirs, ours)
        a, b = theirs.value, _shaped_like(theirs.value, ours.value)
        whole = self._compare(theirs, a, b)
        if not whole.differences:
            is_known = whole.values and not whole.unjudged
            status = Status.CLOSE if whole.inexact else Status.IDENTICAL
            return Pair(theirs, ours, status if is_known else Status.UNKNOWN)
        if self._says_nothing(theirs, ours, a, b):
            return Pair(theirs, ours)
        if _is_partial(theirs, ours):
            if not (written := self._written(theirs, ours, a, b)):
                return Pair(theirs, ours)
            if not (whole := self._compare(theirs, *written)).differences:
                return Pair(theirs, ours, Status.PARTLY)
        return Pair(theirs, ours, Status.DIFFERENT, whole.differences[0])

    def _compare(self, theirs: Event, a: Any, b: Any) -> Comparison:
        return Comparison(self.tolerance, self.index).add(theirs.name, a, b)

    def _says_nothing(self, theirs: Event, ours: Event, a: Any, b: Any) -> bool:
        """Values that differ, though both sides may be right."""
        moments = {theirs.moment, ours.moment}
        are_numbers = is_numeric(a) and is_numeric(b)
        if are_numbers and is_diagonal_of(a, b):
            return True
        if Moment.CLOSING in moments:
            # A loop's last scalar, against the vector that replaced the loop.
            return Moment.ASSIGN in moments and are_numbers and (a.size == 1) != (b.size == 1)
        if theirs.statement.is_placeholder or ours.statement.is_placeholder:
            return True
        # zeros(n, 1), to be filled with indices.
        is_blank = are_numbers and a.size > 0 and not a.any() and bool(np.isin(b, (0, -1)).all())
        return is_blank and not _is_partial(theirs, ours) and self.index.has(theirs.name)

    def _of_elements(self, theirs: Event, ours: Event) -> Pair:
        """One side, or both, recorded only the element that it wrote in a long vector."""
        at = ours.at if theirs.at is None else theirs.at
        assert at is not None
        a, b = (element_at(event, at) for event in (theirs, ours))
        if a is None or b is None or Moment.CLOSING in (theirs.moment, ours.moment):
            return Pair(theirs, ours)
        comparison = self._compare(theirs, a, _shaped_like(a, b))
        if comparison.differences:
            wrong = comparison.differences[0]
            inner = wrong.place.removeprefix(theirs.name)
            located = replace(
                wrong, variable=theirs.name, element=(at + 1,), extent=inner and f"in {inner}"
            )
            return Pair(theirs, ours, Status.DIFFERENT, located)
        is_same_place = ours.at in (None, at)
        return Pair(theirs, ours, Status.PARTLY if is_same_place else Status.UNKNOWN)

    def _written(self, theirs: Event, ours: Event, a: Any, b: Any) -> tuple[Any, Any] | None:
        """Only what the statements changed: one side may grow what the other preallocates.

        None if they fill the variable in another order, which says nothing yet.
        """
        a = a.items if isinstance(a, StructArray) else a
        if is_cell(a) and isinstance(b, list) and a.size in a.shape:
            return a.ravel()[None, : len(b)], b[: a.size]
        if not (is_numeric(a) and is_numeric(b)):
            return a, b
        if b.ndim < 2 and a.size in a.shape:
            b = b.reshape((1, -1) if len(a) == 1 else (-1, 1))
        if a.ndim != b.ndim:
            return a, b
        both = tuple(slice(min(lengths)) for lengths in zip(a.shape, b.shape, strict=True))
        here, there = (changed(v, self.previous[e])[both] for v, e in ((a, theirs), (b, ours)))
        if here.any() and there.any() and not (here & there).any():
            return None
        unwritten = a[both] - 1.0 if self.index.has(theirs.name) else a[both]
        return a[both], np.where(here | there, b[both], unwritten)


def _is_partial(theirs: Event, ours: Event) -> bool:
    is_closing = Moment.CLOSING in (theirs.moment, ours.moment)
    return not is_closing and (theirs.probe.target.partial or ours.probe.target.partial)


def _shaped_like(a: Any, b: Any) -> Any:
    """Within a program, a row may well stand for a column."""
    numbers = as_numbers(b) if is_numeric(a) else None
    if numbers is None:
        return b
    return numbers.ravel() if a.size in a.shape and numbers.size in numbers.shape else numbers


def element_at(event: Event, at: int) -> Any:
    value = event.value.items if isinstance(event.value, StructArray) else event.value
    if event.at is not None:
        return value
    if isinstance(value, list):
        return value[at] if at < len(value) else None
    if not (isinstance(value, np.ndarray) and value.size in value.shape and at < value.size):
        return None
    return value.flat[at] if is_cell(value) else value.ravel()[at].reshape(1, 1)


def changed(now: Array, previous: Any) -> Array:
    """Which elements are new, or other than they were."""
    is_changed = np.ones(now.shape, bool)
    before = as_numbers(previous)
    if before is not None and before.size in (before.shape or (1,)) and now.size in now.shape:
        now, before = now.ravel(), before.ravel()
    if before is not None and before.ndim == now.ndim:
        kept = tuple(slice(min(lengths)) for lengths in zip(now.shape, before.shape, strict=True))
        a, b = now[kept], before[kept]
        is_changed.reshape(now.shape)[kept] = (a != b) & ~(np.isnan(a) & np.isnan(b))
    return is_changed
