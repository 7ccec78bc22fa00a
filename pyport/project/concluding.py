"""From the verdicts on a function's calls, and what was not recorded, to the function's own."""

from ..errors import InputError
from ..judge.verdict import Verdict
from ..records.record import Record
from ..syntax.source import root_of
from . import known
from .fixtures import Fixtures, Origin
from .rows import AGREEING, Row, Standing


class Concluder:
    def __init__(self, fixtures: Fixtures, is_partial: bool) -> None:
        self.fixtures, self.project, self._is_partial = fixtures, fixtures.project, is_partial

    def conclude(self, row: Row, trouble: str = "") -> None:
        """`trouble` is why some call that was not kept could not be replayed."""
        reports = [one.attempt.report for one in row.replayed]
        obstacle = self.obstacle(row, trouble) or _returned_unseen(row)
        is_cut_short = any(one.attempt.has_no_answer for one in row.replayed)
        given = (
            [one.kept for one in row.replayed] if row.replayed and not is_cut_short else row.records
        )
        results = {name for kept in given for name in results_of(kept.record)}
        outputs = self.project.options_of(row.function).outputs
        if row.records and (unknown := [name for name in outputs if root_of(name) not in results]):
            have = ", ".join(sorted(results)) or "none"
            raise InputError(f"no recorded call has the result {unknown[0]}; they have: {have}")
        verdicts = [report.verdict for report in reports]
        verdicts += [Verdict.CLOSE] if row.is_inexact else []
        row.verdict = Standing(Verdict.of_all([*verdicts, Verdict.NONE] if obstacle else verdicts))
        if row.verdict is Standing.ERROR:
            row.reason = next((text for report in reports for text in report.obstacles), obstacle)
            if row.replayed and not (
                results or obstacle or row.replayed[0].attempt.outcome.failure
            ):
                row.reason += " If it only prints, plots or acts on its surroundings, set `skip`."
        unmeasured = (one for one in row.replayed if one.kept.record.variation.noise is None)
        if any(
            one.attempt.report.needs_rounding or one.attempt.report.record is not one.kept.record
            for one in unmeasured
            if row.verdict is not Standing.DIFFERENT or one is row.differing[0]
        ):
            row.notes = [
                f"{row.name} has records whose rounding was not measured, so without Octave "
                "a small gap gets no verdict. `pyport regen` measures it; for heavy calls, "
                f'only with measure_rounding = true in [functions."{row.name}"].'
            ]
        if (reason := self.project.settings_of(row.function).known) and not (
            obstacle or self._is_partial
        ):
            self._hold_against_known(row, reason)

    def _hold_against_known(self, row: Row, reason: str) -> None:
        if row.verdict in AGREEING:
            row.verdict = Standing.DIFFERENT
            row.reason = f'it agrees now. Remove `known` from [functions."{row.name}"].'
        elif row.differing and not any(one.attempt.has_no_answer for one in row.failures):
            file = self.project.fixtures / self.fixtures.folder_of(row.name) / known.FILE_NAME
            change = known.change_in(file, reason, row.failures)
            if change is None:
                place = self.project.relative(file)
                row.notes.append(f"Noted today's differences of {row.name} in {place}; commit it.")
            if change:
                advice = "To accept them, change the reason."
                row.reason = f"Its known differences have changed: {change}. {advice}"
            else:
                row.verdict, row.reason = Standing.KNOWN, reason

    def obstacle(self, row: Row, trouble: str = "") -> str:
        """Why a function that was called cannot pass, whatever its port does."""
        name, runs = row.name, [] if self._is_partial else list(self.fixtures.runs.values())
        if not row.function.body and any(row.m_file in run.sources for run in runs):
            return f"{row.m_file} cannot be parsed as MATLAB, so its calls were not recorded"
        blocks = [run.blocked[name] for run in runs if name in run.blocked and not row.is_matlabs]
        if any(kept.origin is Origin.OCTAVE for kept in row.records):
            # Octave's records stand for those that the kit could not make.
            runs = [run for run in runs if run.origin is not Origin.MATLAB]
        reasons = [run.unrecorded[name] for run in runs if name in run.unrecorded]
        reasons += [trouble] if trouble else []
        if row.made and not (row.records or reasons):
            reasons.append("it has no record; run: pyport regen --all")
        if reasons and not (row.records or blocks):
            return f"it was called, but no call can be replayed: {reasons[0]}"
        if reasons and not (blocks or self.project.accepts(name)):
            advice = f'To judge it by the others, set accept = ["{name}"].'
            return f"not every call was recorded: {reasons[0].rstrip('.')}. {advice}"
        return next(iter(blocks), "")


def results_of(record: Record) -> set[str]:
    outcome = record.outcome
    return {*outcome.values, *outcome.globals, *map(root_of, outcome.written)}


def _returned_unseen(row: Row) -> str:
    """An output that the port returns, and that no record has."""
    returned = {name for one in row.replayed for name in one.attempt.report.only_python}
    if not (unseen := sorted(returned - row.compared)):
        return ""
    return (
        f"the port returns {', '.join(unseen)}, which no record has. Ask for it in a driver and "
        "run `pyport regen`, or choose the results with `outputs`."
    )
