"""Whether a port fails only because of one that it calls. This chooses a hint, never a verdict."""

from dataclasses import replace
from enum import Enum, auto

from ..check.inputs import Inputs
from ..engines.python.package_port import Member, PackagePort
from ..values.compare import Symptom
from ..values.model import Exchange
from ..values.replay import Replay
from ..values.spelling import folded
from .rows import FAILING, Replayed, Row, Standing

MOST_TRIALS = 3
MOST_FAILURES = 20


class _Trial(Enum):
    PASSES = auto()
    FAILS = auto()
    UNDECIDED = auto()  # the port asked something that no record answers


def culprit_of(row: Row, callees: list[Row]) -> str | None:
    """The function to mend first, unless this one has a fault of its own."""
    culprits: list[Row] = []
    for number, failure in enumerate(row.failures[:MOST_FAILURES]):
        suspects = [c for c in callees if c.name in failure.kept.record.callees]
        suspects = [c for c in suspects if _may_be_at_fault(c, failure)]
        if not suspects or (number < MOST_TRIALS and _has_own_fault(row, failure, suspects)):
            return None
        culprits = culprits or suspects
    named = row.first_difference and row.first_difference.m_file
    culprits.sort(key=lambda c: (bool(c.blamed_on), c.function.file.name != named))
    enough = (c for c in culprits[:MOST_TRIALS] if _trial(row.failures[0], [c]) is _Trial.PASSES)
    likeliest = next(enough, culprits[0]) if culprits[1:] else culprits[0]
    culprit = likeliest.blamed_on or likeliest.name
    return culprit if culprit != row.name else None


def _may_be_at_fault(callee: Row, failure: Replayed) -> bool:
    if callee.verdict is Standing.UNPORTED:  # its caller may well do without it
        raised = failure.attempt.outcome.failure
        return bool(raised and folded(callee.function.own_name) in folded(raised.message))
    return callee.verdict in (*FAILING, Standing.KNOWN) and bool(callee.failures)


def _trial(failure: Replayed, suspects: list[Row]) -> _Trial:
    """Run it again, with the suspects' recorded answers in the place of their ports."""
    port, attempt = failure.pair.port, failure.attempt
    assert isinstance(port, PackagePort)
    if any(suspect.verdict is Standing.UNPORTED for suspect in suspects):
        return _Trial.UNDECIDED
    if failure.gave_no_answer:  # it hangs or dies, and would take as long again
        is_shared = any(own.gave_no_answer for suspect in suspects for own in suspect.failures)
        return _Trial.UNDECIDED if is_shared else _Trial.FAILS
    target = replace(port.target, stubs=tuple(map(_stub, suspects)))
    outcome = port.worker.run(target, attempt.call, failure.pair.options.timeout)
    if failure.pair.report(attempt.report.record, outcome, False, attempt.call).passes:
        return _Trial.PASSES
    return _Trial.UNDECIDED if outcome.notes else _Trial.FAILS


def _only_changes_arguments(row: Row) -> bool:
    return bool(row.failures) and all(
        0 < len(one.attempt.outcome.changed) == len(one.attempt.report.comparison.differences)
        for one in row.failures
    )


def _has_own_fault(row: Row, failure: Replayed, suspects: list[Row]) -> bool:
    if (trial := _trial(failure, suspects)) is not _Trial.UNDECIDED:
        return trial is _Trial.FAILS
    if all(map(_only_changes_arguments, suspects)):
        return True
    if all(map(_is_off_in_last_bits, suspects)) and not _is_in_last_bits(failure):
        return True
    report = failure.attempt.report
    finding = report.first_difference
    if not (finding and finding.m_line and finding.m_file == row.function.file.name):
        return False
    statements = failure.pair.program.source.statements
    here = [s for s in statements if s.line == finding.m_line and s.scope == row.function.own_name]
    # A callee that was traced and given the right arguments would have shown its fault first.
    traced = {event.scope for event in report.alignment.python.events} if report.alignment else ()
    names = (suspect.function.own_name for suspect in suspects)
    hidden = [name for name in names if folded(name) not in traced]
    return bool(here) and not any(name in s.text for s in here for name in hidden)


def _is_off_in_last_bits(row: Row) -> bool:
    return bool(row.failures) and all(map(_is_in_last_bits, row.failures))


def _is_in_last_bits(failure: Replayed) -> bool:
    differences = failure.attempt.report.comparison.differences
    return bool(differences) and all(one.symptom is Symptom.ROUNDING for one in differences)


def _stub(row: Row) -> tuple[Member, Replay]:
    port, exchanges = row.replayed[0].pair.port, []
    assert isinstance(port, PackagePort)
    for one in row.replayed:
        record, reading = one.kept.record, one.attempt.reading
        gives_all = len(record.outcome.values) == len(one.pair.program.outputs or ())
        if gives_all and not (port.target.adapter or record.call.before.stream is not None):
            asked = list(reading.for_port(Inputs.of(record.call)).values())
            answers = [
                reading.converted(name, value) for name, value in record.outcome.values.items()
            ]
            exchanges.append(Exchange(asked, answers))
    return port.target.port, Replay(row.name, exchanges)
