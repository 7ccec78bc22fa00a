"""Find the results that a clock flows into.

The .m never reads a real clock, so its answer is the same on any day and machine. If it has read
ours, it runs again on other clocks. A timing stays as it is when the date moves, and grows with the
clock's rate. It is not compared. Anything else that changes depends on the date or on the speed of
the machine, and no port can be held to it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..dialect.catalogue import having
from ..engines.calls import Outcome
from ..engines.octave.messages import Clock, OctaveCall
from ..engines.octave.rewriting import Instrument
from ..matlab import Array
from ..records.record import Record
from ..syntax.m_source import MSource
from ..values import wire
from ..values.closeness import WHOLE_CALL, same_bits
from ..values.contents import as_text, numerals_of, words_of
from ..values.model import TIMING, Value, as_array, is_numeric, with_leaves
from ..values.numerals import half_digits
from .program import Program

_CLOCKS = having("reads_clock", "reads_date")
# The first shows in a timing that is written with few digits. The second trips no limit of time.
RATES = (4096, 2)
Masks = dict[str, Array]


def reads_a_clock(sources: list[MSource]) -> bool:
    return any(statement.calls & _CLOCKS for source in sources for statement in source.statements)


def fed_by_clocks(sources: list[MSource]) -> set[str]:
    """For a call that cannot be made again: variables and functions, whatever their scope."""
    statements = [statement for source in sources for statement in source.statements]
    fed = {root for s in statements if s.calls & _CLOCKS for root in s.roots}
    while fed:
        more = {root for s in statements if s.reads & fed for root in s.roots}
        more |= {f.name for s in sources for f in s.functions.values() if fed & set(f.outputs)}
        if more <= fed:
            break
        fed |= more
    return fed


def with_clocks_marked(
    record: Record, program: Program, timeout: float, usual: Outcome, instrument: Instrument | None
) -> Record:
    """`usual` is the call's outcome when it is made alone, with that instrument."""

    def on(clock: Clock) -> Outcome:
        return program.run([OctaveCall(**vars(record.call), clock=clock)], timeout, instrument)[0]

    by_date = dict(_changes(usual, on(Clock(is_later=True))))
    if not (by_date or usual.leaves or usual.failure):  # there is no result for a clock to move
        return record
    uneven = dict(_changes(usual, on(Clock(power=2))))
    texts: Masks = {}
    for rate in RATES:
        faster = on(Clock(rate=rate))
        changes = dict(_changes(usual, faster))
        texts |= {
            name: changes[name] for name in changes if isinstance(usual.leaves.get(name), str)
        }
        timings = dict(_timings(usual, faster, rate, changes))
        if all(name in timings and (timings[name] == changes[name]).all() for name in changes):
            break
    # What is lost to a limit of time on an uneven clock says nothing, as the rate has shown.
    uneven = {name: mask for name, mask in uneven.items() if rate == RATES[0]}
    dated: Masks = {}
    for name, mask in (*changes.items(), *uneven.items(), *texts.items()):
        dated[name] = dated.get(name, np.False_) | (mask & ~timings.get(name, np.False_))
    for name, mask in by_date.items():
        dated[name] = dated.get(name, np.False_) | mask
    dated = {name: mask for name, mask in dated.items() if mask.any()}
    timings = {name: mask & ~dated.get(name, np.False_) for name, mask in timings.items()}
    return _marked(record, timings, dated)


def _changes(usual: Outcome, other: Outcome) -> Iterator[tuple[str, Array]]:
    """Each result that differs, with a mask of its elements if it has kept its shape."""
    whole = np.array(True)
    if usual.failure or other.failure:
        if not (usual.failure and other.failure):
            yield WHOLE_CALL, whole
        return
    before, after = usual.leaves, other.leaves
    roots = {re.split(r"[.{]", name)[0] for name in before.keys() ^ after.keys()}
    yield from ((root, whole) for root in roots | (usual.written.keys() ^ other.written.keys()))
    for name in before.keys() & after.keys():
        a, b = before[name], after[name]
        texts = [as_text(side.written.get(name)) for side in (usual, other)]
        if texts[0] and texts[1] and words_of(texts[0]) != words_of(texts[1]):
            yield name, whole
        elif is_numeric(a) and is_numeric(b) and a.shape == b.shape:
            if not (same := same_bits(a, b)).all():
                yield name, ~same
        elif a is not None and (b is None or wire.encoded(a) != wire.encoded(b)):
            yield name, whole


def _timings(
    usual: Outcome, faster: Outcome, rate: int, changes: Masks
) -> Iterator[tuple[str, Array]]:
    before, after = usual.leaves, faster.leaves
    for name, changed in changes.items():
        if changed.ndim:
            slow, fast = (as_array(side[name]) * 1.0 for side in (before, after))
            margins = 1e-6 * abs(slow)
            if text := as_text(usual.written.get(name)):
                margins = margins + 2 * half_digits(numerals_of(text))
            elif name in usual.shown.results:
                margins = margins + 2 * usual.shown.printed[1]
            # What was rounded when it was written may also have been rounded on the faster clock.
            is_in_step = abs(fast / rate - slow) <= margins
            yield (
                name,
                changed & is_in_step & (abs(fast) >= 1.5 * abs(slow)),
            )


def _marked(record: Record, timings: Masks, dated: Masks) -> Record:
    """A result that is nothing but timings is one that a port may leave out."""
    outcome = record.outcome
    leaves = outcome.leaves
    whole = {id(leaves[name]) for name, mask in timings.items() if mask.all() and name in leaves}

    def marked(values: dict[str, Value]) -> dict[str, Value]:
        return {
            n: with_leaves(v, lambda leaf: TIMING if id(leaf) in whole else leaf)
            for n, v in values.items()
        }

    written = {n: marked(d) if isinstance(d, dict) else d for n, d in outcome.written.items()}
    outcome = replace(
        outcome, values=marked(outcome.values), globals=marked(outcome.globals), written=written
    )
    kept = {name: mask for name, mask in timings.items() if mask.any()}
    return replace(
        record, outcome=outcome, variation=replace(record.variation, timings=kept, dated=dated)
    )
