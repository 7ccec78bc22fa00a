"""Give one function's port many recorded calls, a batch at a time."""

import time
from collections.abc import Callable, Iterator

from ..check.inputs import Inputs
from ..check.pair import Attempt, Pair, Precedents
from ..check.rounding import with_rounding
from ..engines.python.package_port import PackagePort
from ..judge.verdict import Verdict
from ..records.record import Record
from .fixtures import Kept
from .rows import Replayed

MOST_AT_ONCE = 250
MOST_STUDIED = 10  # failing calls, on each of which every reading of the inputs is tried


class Replaying:
    def __init__(
        self, pair_for: Callable[[Record], Pair], has_octave: bool, is_hasty: bool = False
    ) -> None:
        """`pair_for` gives the pair for a call's folder and outputs.

        If it `is_hasty`, each call has only its likeliest reading.
        """
        self._pair_for, self._has_octave = pair_for, has_octave
        self._pairs: dict[tuple[str, tuple[str, ...] | None], Pair] = {}
        self._precedents = Precedents()
        self._studied, self._is_different = MOST_STUDIED if is_hasty else 0, False

    def each(self, records: list[Kept]) -> Iterator[Replayed]:
        """It ends where the port hangs or cannot be imported, since it would do so again."""
        # The calls that raise come last, to be read as those before them were.
        waiting = sorted(records, key=lambda kept: bool(kept.record.outcome.failure))
        while waiting:
            batch = self._next_batch(waiting)
            for kept, pair, first in batch:
                del waiting[0]
                readings = len(self._precedents.readings)
                if attempt := self._concluded(kept, pair, first):
                    yield Replayed(kept, pair, attempt)
                    if attempt.outcome.failure and not attempt.outcome.failure.is_raised:
                        return
                if len(self._precedents.readings) > readings:
                    break  # the rest are more likely to be read in the new way

    def _pair(self, record: Record) -> Pair:
        call = record.call
        if (key := (call.before.folder, call.outputs)) not in self._pairs:
            self._pairs[key] = self._pair_for(record)
        pair = self._pairs[key]
        return pair.with_inputs(Inputs.of(call, pair.inputs.ranks))

    def _next_batch(self, waiting: list[Kept]) -> list[tuple[Kept, Pair, Attempt]]:
        """Each with an attempt on its likeliest reading. Until one has passed, they go alone."""
        is_settled = self._precedents.readings or self._studied >= MOST_STUDIED
        folder, batch = waiting[0].record.call.before.folder, []
        for kept in waiting[: MOST_AT_ONCE if is_settled else 1]:
            if kept.record.call.before.folder != folder:
                break
            batch.append(kept)
        records = [kept.record for kept in batch]
        pairs = list(map(self._pair, records))
        readings = list(map(self._precedents.likeliest, pairs, records))
        calls = list(map(Pair.port_call, pairs, records, readings))
        port = pairs[0].port
        assert isinstance(port, PackagePort)
        started = time.monotonic()
        outcomes = port.run_together(calls, pairs[0].options.timeout)
        seconds = (time.monotonic() - started) / len(outcomes)
        attempts = [
            pair.judged(record, reading, call, outcome, seconds, is_live=False)
            for pair, record, reading, call, outcome in zip(
                pairs, records, readings, calls, outcomes, strict=False
            )
        ]
        return list(zip(batch, pairs, self._with_rounding(pairs, attempts), strict=False))

    def _with_rounding(self, pairs: list[Pair], attempts: list[Attempt]) -> list[Attempt]:
        """Where the judge lacks it. Once the port is known to differ, that would change nothing."""
        due = [number for number, one in enumerate(attempts) if one.report.needs_rounding]
        if not (due and self._has_octave) or self._is_different:
            return attempts
        records = [attempts[number].report.record for number in due]
        is_alone = len(due) == 1  # then the pair measures it, and only if a quick look will not do
        if not is_alone:
            records = with_rounding(records, pairs[0].program, pairs[0].options.timeout)
        for number, record in zip(due, records, strict=True):
            one = attempts[number]
            parts = one.reading, one.call, one.outcome, one.seconds
            attempts[number] = pairs[number].judged(record, *parts, is_live=is_alone)
        return attempts

    def _concluded(self, kept: Kept, pair: Pair, first: Attempt) -> Attempt | None:
        """None for a call that does not concern this port."""
        record, attempt = first.report.record, first
        if not _concerns_the_port(kept, pair, first):
            return None
        if record.outcome.failure or not (first.report.passes or self._studied >= MOST_STUDIED):
            is_live = self._has_octave and not first.report.needs_rounding
            attempt = pair.attempts(record, is_live, self._precedents, first)[0]
            self._studied += not attempt.report.passes
        if attempt.report.passes and not record.outcome.failure:
            self._precedents.add(pair, attempt)
        self._is_different |= attempt.report.verdict is Verdict.DIFFERENT
        attempt.report.recorded = not self._has_octave
        return attempt


def _concerns_the_port(kept: Kept, pair: Pair, attempt: Attempt) -> bool:
    """A port need not give more outputs than the drivers ask for, unless the settings name them."""
    outcome, more = attempt.outcome, kept.further_outputs
    if not more or pair.options.outputs or outcome.failure:
        return True
    return any(outcome.values.get(name) is not None for name in more)
