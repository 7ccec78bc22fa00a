"""Explain a difference: run both sides again with probes, and try mutations on the port."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..diagnose.alignment import Alignment
from ..diagnose.blame import Blame
from ..diagnose.causes import DRAWS, INDEX_CAUSE, RANDOM_CAUSE, has_own_randomness, helpers_for
from ..diagnose.finding import CUT_NOTE, Finding
from ..diagnose.mutation import Mutation
from ..diagnose.slicing import (
    Divergence,
    first_cause,
    first_difference,
    is_before_any_cut,
    last_assignment,
)
from ..engines.python.calls import PortCall
from ..errors import PyportError
from ..judge.verdict import Verdict
from ..syntax.source import root_of
from ..trace.events import Event, Limits, Probe, Trace
from ..trace.m_probes import MTracer, PartTracer
from ..values.closeness import Tolerance
from ..values.compare import Symptom
from ..values.model import Value, count_of, is_numeric
from ..values.shown import Shown
from ..values.spelling import folded
from .hints import INDEX_ADVICE
from .pair import Attempt, Pair
from .report import Report

TRIAL_SECONDS = 5
MOST_RIVALS = 4
MOST_REPEATS = 3
FEWEST_TELLING = 4  # whole numbers
TRACING_COST = 5  # times the plain run
FIRST_LOOK = Limits(hits=200)  # most mistakes in a loop show in its first passes
HURRIED_SECONDS = 0.3
MANY_VALUES = 10**6


def trace(
    pair: Pair,
    attempt: Attempt,
    files: Collection[Path] | None = None,
    limits: Limits = Limits(),  # noqa: B008
) -> None:
    """Add both sides' traces to the report. `files` are the .m files to trace."""
    report = attempt.report
    if not report.alignment:
        try:
            report.alignment = _aligned(pair, attempt, _octave_trace(pair, attempt, files, limits))
        except PyportError as error:
            report.notes.append(f"The traced run failed, so no line can be named. {error}")


def explain(
    pair: Pair,
    attempt: Attempt,
    files: Collection[Path] | None = None,
    witnesses: Sequence[Attempt] = (),
    trial_seconds: float = TRIAL_SECONDS,
) -> None:
    """Add the traces and the first difference to the report.

    `witnesses` are attempts on other inputs, which an edit must mend too if it is to count.
    """
    report = attempt.report
    if attempt.outcome.changed:
        report.first_difference = _changed_argument(pair, attempt)
    if report.verdict is not Verdict.DIFFERENT:
        return trace(pair, attempt, files)
    _trace_far_enough(pair, attempt, files)
    if alignment := report.alignment:
        trials = _Trials(pair, attempt, alignment.octave, witnesses, trial_seconds)
        blame = Blame(alignment, trials)
        report.first_difference = report.first_difference or _finding(pair, attempt, blame)
        if _may_hide_more(pair, attempt, alignment):
            report.notes.append(CUT_NOTE)
    _drop_refuted_advice(report)
    if not (report.first_difference and report.first_difference.py_line):
        suspect_randomness(pair, attempt)


def _trace_far_enough(pair: Pair, attempt: Attempt, files: Collection[Path] | None) -> None:
    report = attempt.report
    trace(pair, attempt, files, FIRST_LOOK)
    short = report.alignment
    if short and short.octave.limits == FIRST_LOOK and _may_hide_more(pair, attempt, short):
        report.alignment = None
        trace(pair, attempt, files)
        report.alignment = report.alignment or short


def _may_hide_more(pair: Pair, attempt: Attempt, alignment: Alignment) -> bool:
    """Whether the first difference may lie in what a trace left out."""
    if not (alignment.octave.cut or alignment.python.cut):
        return False
    divergence = None if attempt.outcome.failure else _divergence(pair, attempt, alignment)
    return not (divergence and is_before_any_cut(divergence, alignment))


def _drop_refuted_advice(report: Report) -> None:
    """Declaring an index would hide a mistake that the traces have shown to be another."""
    first, differences = report.first_difference, report.comparison.differences
    lower = {
        difference.name for difference in differences if difference.symptom is Symptom.OFF_BY_ONE
    }
    if first and lower == {first.variable} and not any(INDEX_CAUSE in c for c in first.causes):
        report.notes[:] = [note for note in report.notes if not note.startswith(INDEX_ADVICE)]


def aligned_alone(pair: Pair, attempt: Attempt, tracer: MTracer, function: str) -> Alignment:
    """With one Python `function` traced, and not all that it calls, which is far quicker."""
    call = replace(attempt.call, limits=tracer.limits, traced=function)
    return _aligned(pair, attempt, _traced_by(tracer, pair, attempt), call)


def most_faithful(pair: Pair, attempts: list[Attempt]) -> Attempt:
    """Of the readings that all fail, the one on which the port follows the .m furthest."""
    failing = (a for a in reversed(attempts) if a.report.verdict is Verdict.DIFFERENT)
    distinct = {tuple(a.report.comparison.differences): a for a in failing}
    rivals = sorted(distinct.values(), key=attempts.index)[:MOST_RIVALS]
    if attempts[0].report.verdict is not Verdict.DIFFERENT or len(rivals) < 2:
        return attempts[0]
    try:
        octave = _octave_trace(pair, attempts[0], None, FIRST_LOOK)
        alignments = [_aligned(pair, rival, octave) for rival in rivals]
    except PyportError:  # which `explain` will report
        return attempts[0]
    agreeing = [sum(a.pair(event).agrees for event in a.events) for a in alignments]
    best = agreeing.index(max(agreeing))
    rivals[best].report.alignment = alignments[best]
    return rivals[best]


def suspect_randomness(pair: Pair, attempt: Attempt) -> None:
    sources = pair.program.sources(attempt.report.record.outcome)
    draws = any(statement.calls & DRAWS for source in sources for statement in source.statements)
    if draws and any(has_own_randomness(source.text) for source in pair.port.sources):
        attempt.report.notes.append(RANDOM_CAUSE)


def _octave_trace(
    pair: Pair, attempt: Attempt, files: Collection[Path] | None, limits: Limits
) -> Trace:
    is_script = files is None and not pair.program.signature
    traced = attempt.report.record.outcome.ran if files is None else files
    tracer = MTracer(traced, limits, pair.program.function if is_script else "")
    return _traced_by(tracer, pair, attempt)


def _traced_by(tracer: MTracer, pair: Pair, attempt: Attempt) -> Trace:
    [outcome] = pair.program.run([attempt.report.record.call], pair.options.timeout, tracer)
    if outcome.failure or not outcome.trace:
        raise PyportError(outcome.failure and outcome.failure.message)
    return outcome.trace


def _aligned(
    pair: Pair, attempt: Attempt, octave: Trace, call: PortCall | None = None
) -> Alignment:
    """Trace the port, up to its error if it raises one."""
    options = pair.options
    timeout = (
        _trial_timeout(pair, attempt) * TRACING_COST if call and call.edited else options.timeout
    )
    call = call or attempt.call
    [outcome] = pair.port.run([replace(call, limits=call.limits or octave.limits)], timeout)
    if not outcome.trace:
        raise PyportError(outcome.failure and outcome.failure.message)
    index = options.index if options.index_by_function is None else options.index_by_function
    tolerance, main = _trace_tolerance(attempt), folded(pair.program.function)
    return Alignment(
        octave,
        outcome.trace,
        tolerance,
        index,
        main=main,
        use_tags=options.use_tags,
        is_cut_short=bool(outcome.failure),
    )


def _trial_timeout(pair: Pair, attempt: Attempt) -> float:
    return min(pair.options.timeout, 0.3 + 2 * attempt.seconds)


def _trace_tolerance(attempt: Attempt) -> Tolerance:
    """The noise of temporaries is not known, but what caused a gap is not far smaller than it."""
    comparison = attempt.report.comparison
    if not comparison.tolerance.is_measured:
        return comparison.tolerance
    miss = comparison.widest_miss
    relative, size = (miss.relative, miss.size) if miss else (1, 1)
    return Tolerance(min(max(relative * 1e-3, 1e-13), 1e-8), min(size * 1e-3, 1e-13))


def _finding(pair: Pair, attempt: Attempt, blame: Blame) -> Finding | None:
    if failure := attempt.outcome.failure:
        unexplained = _at_python(Finding("an error"), pair, failure.file, failure.line)
        return blame.for_error(failure.file, failure.line) or unexplained
    divergence = _divergence(pair, attempt, blame.alignment)
    wrong = [difference.name for difference in attempt.report.comparison.differences]
    if not divergence:
        return None
    finding = blame.for_difference(divergence, wrong)
    return finding if finding.causes else finding.adding([], list(helpers_for(divergence)))


def _divergence(pair: Pair, attempt: Attempt, alignment: Alignment) -> Divergence | None:
    if not any(event.scope == alignment.main for event in alignment.events):
        return first_difference(alignment)
    record, wrong = attempt.report.record, attempt.report.comparison.differences
    names = [difference.name for difference in wrong]
    declared = {*(pair.program.outputs or record.outcome.values), *record.outcome.globals}
    if any(name.startswith(file) for name in names for file in record.outcome.written):
        names += [event.name for event in alignment.events]  # any of them may have been written
    elif "varargout" in declared:
        wrong = [
            d if root_of(d.name) in declared else replace(d, variable="varargout") for d in wrong
        ]
        names = [difference.name for difference in wrong]
    return first_cause(alignment, names) or last_assignment(alignment, wrong)


def _changed_argument(pair: Pair, attempt: Attempt) -> Finding:
    name = attempt.outcome.changed[0]
    cause = f"This changes the caller's {name}, which a MATLAB function cannot. Work on a copy."
    finding = Finding(name, causes=[cause])
    source = pair.program.source
    if twin := next((s for s in source.statements if name in s.roots), None):
        finding = finding.at_m(source.path, twin)
    [outcome] = pair.port.run([replace(attempt.call, find_change=True)], pair.options.timeout)
    return _at_python(finding, pair, *outcome.changed_at or (None, None))


def _at_python(finding: Finding, pair: Pair, file: Path | None, line: int | None) -> Finding:
    found = (source.statement_at(line or 0) for source in pair.port.sources if source.path == file)
    statement = next(found, None)
    return finding.at_py(file, statement) if file and statement else finding


class _Trials:
    """Runs the port with one small edit after another, for as long as that is quick."""

    def __init__(
        self,
        pair: Pair,
        attempt: Attempt,
        octave: Trace,
        witnesses: Sequence[Attempt],
        seconds: float,
    ) -> None:
        self._witnesses = witnesses
        self._pair, self._attempt, self._octave = pair, attempt, octave
        self._record = record = attempt.report.record
        if attempt.report.has_a_wide_gap and record.variation.noise is None:
            self._record = pair.with_ample_noise(record) or record  # an edit needs no more
        self._deadline = time.monotonic() + seconds

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline and self._attempt.seconds < TRIAL_SECONDS

    @property
    def _is_large(self) -> bool:
        given = sum(map(count_of, self._record.call.inputs.values()))
        return given + self._attempt.report.comparison.values > MANY_VALUES

    def hurry(self, passes: int) -> None:
        """Small runs keep their time, since they try all their edits long before it is up."""
        if self._is_large or passes >= FIRST_LOOK.hits:
            seconds = 0 if self._is_large else HURRIED_SECONDS
            self._deadline = min(self._deadline, time.monotonic() + seconds)

    def parts_of(self, probes: list[Probe]) -> list[Event]:
        with suppress(PyportError):
            if not self._is_large:
                tracer = PartTracer(probes, self._octave.limits)
                return _traced_by(tracer, self._pair, self._attempt).events
        return []

    @property
    def is_telling(self) -> bool:
        arrays = filter(is_numeric, self._results())
        return any(array.dtype.kind in "fc" and np.any(array != array.round()) for array in arrays)

    @property
    def is_scant(self) -> bool:
        count = sum(map(count_of, self._results()))
        return count < FEWEST_TELLING and not self.is_telling and not self._record.outcome.written

    @property
    def _is_last_bits(self) -> bool:
        """Then an edit that only reorders the arithmetic may agree by luck."""
        comparison = self._attempt.report.comparison
        are_small = all(d.symptom is Symptom.ROUNDING for d in comparison.differences)
        miss = comparison.widest_miss
        return bool(are_small and miss and miss.relative < 1e-14 and not comparison.tolerance.exact)

    def mends(self, mutation: Mutation) -> bool:
        if not self.has_time or self._is_last_bits:
            return False
        timeout = _trial_timeout(self._pair, self._attempt)
        [outcome] = self._pair.port.run([self._call(mutation)], timeout)
        if outcome.failure:
            return False
        report = self._pair.report(self._record, outcome, True, self._call(mutation))
        self._record = report.record
        has_new_obstacles = report.obstacles not in ([], self._attempt.report.obstacles)
        if report.verdict is Verdict.DIFFERENT or has_new_obstacles:
            return False
        # A port that draws its own random numbers may have agreed by luck.
        may_vary = any(has_own_randomness(source.text) for source in self._pair.port.sources)
        again = [replace(self._attempt, report=report)] * (MOST_REPEATS if may_vary else 0)
        return all(self._also_mends(mutation, witness) for witness in [*again, *self._witnesses])

    def _also_mends(self, mutation: Mutation, witness: Attempt) -> bool:
        call = replace(witness.call, edited=self._call(mutation).edited)
        [outcome] = self._pair.port.run([call], _trial_timeout(self._pair, witness))
        return self._pair.report(witness.report.record, outcome, True, call).passes

    def traced(self, mutation: Mutation) -> Alignment | None:
        with suppress(PyportError):
            if time.monotonic() < self._deadline + (0 if self._is_large else 1):
                return _aligned(self._pair, self._attempt, self._octave, self._call(mutation))
        return None

    def _results(self) -> list[Value]:
        chosen = set(map(root_of, self._pair.options.outputs))
        results = replace(self._record.outcome, shown=Shown()).leaves.items()
        return [leaf for name, leaf in results if not chosen or root_of(name) in chosen]

    def _call(self, mutation: Mutation) -> PortCall:
        return replace(self._attempt.call, edited=(mutation.site.source.path, mutation.applied()))
