"""Choose which of one function's calls in one driver to keep: all, if they fit the budget."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from ..engines.calls import Call
from ..records.record import Record, fingerprint
from ..syntax.m_blocks import Mark
from ..values.model import Handle, Value, count_of, is_numeric, leaves_in
from .captures import Capture

# pyport__start.m has the limits of the recorder, which must offer at least as much.
MOST_SMALL = 1000  # calls
SMALL = 200  # numbers, in a call's arguments and results together
MOST_NUMBERS = 50_000  # in the larger calls
MOST_ALONE = 64  # calls that have to be made again one by one
MOST_EARLIER = 64  # calls that are replayed first, for a function with persistent variables
# Past the budget:
MOST_KINDS = 12
MOST_SPREAD = 100


def distinct(captures: list[Capture]) -> list[Capture]:
    """In order, each with its history, and with the count of its repeats. All have records."""
    found: dict[str, Capture] = {}
    for capture in _with_histories(sorted(captures, key=lambda capture: capture.count)):
        first = found.setdefault(own := fingerprint(_record(capture).call), capture)
        if first is not capture:
            found[own] = replace(first, times=first.times + capture.times)
    return list(found.values())


def _with_histories(captures: list[Capture]) -> Iterator[Capture]:
    """A function with persistent variables is first given the calls that it has had.

    That would grow as their square. So a late call gets only the first, which is all that a cache
    needs, unless it is the last or reaches something new.
    """
    history: list[Call] = []
    reached: set[Mark] = set()
    numbers = 0
    for capture in captures:
        record = _record(capture)
        if capture.age <= 1:
            history, numbers = [], 0
        is_telling = capture is captures[-1] or not record.reached <= reached
        is_short = len(history) <= MOST_EARLIER
        calls = tuple(history if is_short or is_telling else history[:1])
        call = (
            replace(record.call, before=replace(record.call.before, calls=calls))
            if calls
            else record.call
        )
        yield replace(capture, record=replace(record, call=call)) if calls else capture
        reached |= record.reached
        if capture.age and (is_short or (len(history) < MOST_SMALL and numbers < MOST_NUMBERS)):
            history.append(record.call)
            numbers += size_of(record)


def selected(captures: list[Capture]) -> list[Capture]:
    """Of distinct calls, in their order."""
    sizes = {capture: size_of(_record(capture)) for capture in captures}
    kept = set(_within_budget(sizes))
    rest = [capture for capture in captures if capture not in kept]
    if rest:
        kept.update(_with_something_new([*kept, *rest]))
        numbers = alone = 0
        for capture in chain(_extremes(captures), _spread(rest)):
            if capture not in kept and numbers < MOST_NUMBERS and alone < MOST_KINDS:
                kept.add(capture)
                numbers, alone = numbers + sizes[capture], alone + capture.must_be_made_alone
    return [capture for capture in captures if capture in kept]


def size_of(record: Record) -> int:
    """How many numbers and letters it holds, but for its history."""
    call, outcome = record.call, record.outcome
    groups = call.inputs, call.before.globals, outcome.values, outcome.globals, outcome.arguments
    return sum(_count_in(value) for group in groups for value in group.values())


def _count_in(value: Value) -> int:
    count = 0
    for leaf in leaves_in(value):
        exchanges = leaf.exchanges or () if isinstance(leaf, Handle) else ()
        count += count_of(leaf) + sum(_count_in(v) for e in exchanges for v in e.asked + e.answered)
    return count


def _record(capture: Capture) -> Record:
    assert capture.record
    return capture.record


def _within_budget(sizes: dict[Capture, int]) -> Iterator[Capture]:
    small = numbers = alone = 0
    for capture, size in sizes.items():
        has_room = small < MOST_SMALL if size <= SMALL else numbers < MOST_NUMBERS
        if has_room and not (capture.must_be_made_alone and alone == MOST_ALONE):
            small += size <= SMALL
            numbers += size if size > SMALL else 0
            alone += capture.must_be_made_alone
            yield capture


def _with_something_new(captures: list[Capture]) -> Iterator[Capture]:
    """A statement or branch, or other classes or forms, than those before it."""
    reached: set[Mark] = set()
    kinds: set[Hashable] = set()
    for capture in captures:
        record = _record(capture)
        kind = _kind_of(record)
        if not record.reached <= reached or (kind not in kinds and len(kinds) < MOST_KINDS):
            reached |= record.reached
            kinds.add(kind)
            yield capture


def _kind_of(record: Record) -> Hashable:
    def form(value: Value) -> Hashable:
        shape = tuple(min(length, 2) for length in getattr(value, "shape", ()))
        return type(value).__name__, getattr(value, "dtype", None), shape

    call = record.call
    return call.outputs, bool(record.outcome.failure), *map(form, call.inputs.values())


def _extremes(captures: list[Capture]) -> list[Capture]:
    """For each argument: the greatest and the least value, the first NaN, and the largest size."""
    best: dict[tuple[str, int], tuple[float, Capture]] = {}
    for capture in captures:
        for name, value in _record(capture).call.inputs.items():
            if is_numeric(value) and value.size and value.dtype.kind != "c":
                most, least = np.fmax.reduce(value, None), np.fmin.reduce(value, None)
                extents = float(most), -float(least), float(np.isnan(value).any()), value.size
                for aspect, extent in enumerate(extents):
                    if extent > best.get((name, aspect), (-np.inf, capture))[0]:
                        best[name, aspect] = extent, capture
    return [capture for _, capture in best.values()]


def _spread(captures: list[Capture]) -> Iterator[Capture]:
    """The last, the middle one, those at the quarters and so on. So any first few are even too."""
    counts = np.array([capture.count for capture in captures])
    shares = [1.0] + [odd / 2**depth for depth in range(1, 8) for odd in range(1, 2**depth, 2)]
    for share in shares[:MOST_SPREAD]:
        yield captures[int(abs(counts - counts[0] - share * np.ptp(counts)).argmin())]
