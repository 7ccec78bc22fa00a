"""`pyport verify` in a project: give each port each recorded call."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..check.explaining import TRIAL_SECONDS, explain, suspect_randomness
from ..check.inputs import Inputs
from ..check.options import Options
from ..check.pair import Attempt, Pair
from ..check.readings import ranks_in
from ..engines.python.package_port import PackagePort
from ..engines.python.worker import Worker
from ..errors import InputError, PyportError
from ..judge.verdict import Verdict
from ..records.record import Damaged, Record
from ..records.staleness import Stale
from ..syntax.source import root_of
from .blame import culprit_of
from .fixtures import Fixtures, Origin
from .layout import Function, Project
from .ports import Package
from .recording import Progress, quietly
from .rows import AGREEING, FAILING, Replayed, Row, Standing, Summary


class Replayer:
    """A context manager. Each function is replayed once, when its row is first asked for."""

    def __init__(self, project: Project, has_octave: bool, case: str | None = None) -> None:
        self.project, self.fixtures, self.package = project, Fixtures(project), Package(project)
        self._has_octave, self._case = has_octave, case
        self.worker = Worker(self.package.roots)
        self._rows: dict[str, Row] = {}

    def __enter__(self) -> "Replayer":
        self.runs = self.fixtures.runs
        self.worker.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self.worker.__exit__()

    def summary(self, names: Sequence[str] = (), progress: Progress = quietly) -> Summary:
        project, settings = self.project, self.project.settings
        chosen = list(dict.fromkeys(map(project.named, names))) or list(project.functions.values())
        rows = _leaves_first([self.row(function) for function in progress(chosen, "Replaying")])
        summary = Summary(rows, self.errors(), self._notes())
        if not (summary.having(*AGREEING, *FAILING, Standing.UNPORTED) or summary.errors):
            summary.errors.append("No function was compared.")
        if summary.having(Standing.DIFFERENT) and not self._has_octave:
            summary.notes.append("With Octave, each failure also names its first wrong line.")
        if not (names or self._case):
            summary.least = settings.min_coverage, settings.min_branch_coverage
        return summary

    def errors(self) -> list[str]:
        """What stands in the way of a pass, whichever function is asked about."""
        if stale := self.fixtures.stale():
            return [str(_stale(stale, self.runs)), *self.package.problems]
        stopped = (
            failure for run in self.runs.values() for failure in run.stopped_drivers(self.project)
        )
        return self.package.problems + [
            f"A driver stopped, so its later calls were not seen. {failure.rstrip('.')}. "
            f'Mend it, or set accept = ["{failure.partition(": ")[0]}"].'
            for failure in stopped
        ]

    def row(self, function: Function) -> Row:
        if function.name not in self._rows:
            row = self._rows[function.name] = Row(function, self.project.relative(function.file))
            try:
                self._judge(row)
            except PyportError as error:
                mend = ". Mend it with: pyport regen" if isinstance(error, Damaged) else ""
                row.verdict, row.reason = Standing.ERROR, f"{error}{mend}"
            if row.failures:
                self._look_into(row)
        return self._rows[function.name]

    def pair(self, function: Function, record: Record, port: PackagePort) -> Pair:
        program = self.project.program(function, record.call.before.folder)
        options = _for_call(self.project.options_of(function), record)
        return Pair(program, port, Inputs.of(record.call), options)

    def _judge(self, row: Row) -> None:
        function = row.function
        if reason := self.project.settings_of(function).skip:
            row.verdict, row.reason = Standing.SKIPPED, reason
            return
        row.records = [
            kept for kept in self.fixtures.of(function) if self._case in (None, kept.case)
        ]
        obstacle = self._obstacle(row)
        if not (row.records or obstacle):
            return
        for kept in row.records:
            if changed := self.fixtures.today.changed(kept.record.depends_on):
                raise _stale(changed, [kept.origin])
        if not (target := self.package.target(function)):
            rivalry = self.package.rivalry(function)
            row.verdict, row.has_rival = Standing.UNPORTED, bool(rivalry)
            row.reason = f"{self.package.name} has no port of it.{rivalry}"
            return
        row.port = str(target.port)
        self._replay(row)
        self._conclude(row, obstacle)

    def _replay(self, row: Row) -> None:
        pairs: dict[tuple[str, tuple[str, ...] | None], Pair] = {}
        ranks = ranks_in(kept.record.call for kept in row.records)
        has_results = any(
            kept.record.outcome.failure or _results_of(kept.record) for kept in row.records
        )
        passed: list[tuple[Pair, Attempt]] = []
        # The calls that raise come last, to be read as those before them were.
        for kept in sorted(row.records, key=lambda kept: bool(kept.record.outcome.failure)):
            record, call = kept.record, kept.record.call
            if (key := (call.before.folder, call.outputs)) not in pairs:
                target = self.package.target(row.function, call.before.folder)
                assert target
                pairs[key] = self.pair(row.function, record, PackagePort(self.worker, target))
            pair = replace(pairs[key], inputs=Inputs.of(call, ranks), has_other_results=has_results)
            if self.project.settings_of(row.function).outputs and not pair.options.outputs:
                continue
            attempt = pair.attempts(record, self._has_octave, passed)[0]
            if attempt.report.passes and not record.outcome.failure:
                passed.append((pair, attempt))
            row.replayed.append(Replayed(kept, pair, attempt))
            if attempt.outcome.failure and not attempt.outcome.failure.is_raised:
                break  # what hangs or cannot be imported once would do so again
        if row.replayed and row.replayed[0].attempt.report.passes:
            self._repeat(row)

    def _repeat(self, row: Row) -> None:
        """A port that changes its module's data is right once, and then spoils the others too."""
        first = row.replayed[0]
        again = first.pair.attempt(
            first.attempt.report.record, first.attempt.reading, is_live=False
        )
        if again.report.verdict is Verdict.DIFFERENT:
            again.report.notes.append("It agreed the first time, so it keeps some state.")
            row.replayed[0], row.keeps_state = replace(first, attempt=again), True
            self.worker.stop()

    def _conclude(self, row: Row, obstacle: str) -> None:
        reports = [one.attempt.report for one in row.replayed]
        known = {name for kept in row.records for name in _results_of(kept.record)}
        outputs = self.project.options_of(row.function).outputs
        if row.records and (unknown := [name for name in outputs if root_of(name) not in known]):
            have = ", ".join(sorted(known)) or "none"
            raise InputError(f"no recorded call has the result {unknown[0]}; they have: {have}")
        verdicts = [report.verdict for report in reports]
        row.verdict = Standing(Verdict.of_all([*verdicts, Verdict.NONE] if obstacle else verdicts))
        if row.verdict is Standing.ERROR:
            row.reason = next((text for report in reports for text in report.obstacles), obstacle)
            if row.replayed and not (known or obstacle or row.replayed[0].attempt.outcome.failure):
                row.reason += " If it only prints, plots or acts on its surroundings, set `skip`."
        unmeasured = (one for one in row.replayed if one.kept.record.variation.noise is None)
        if any(
            one.attempt.report.needs_rounding or one.attempt.report.record is not one.kept.record
            for one in unmeasured
        ):
            row.notes = [
                f"{row.name} has records whose rounding was not measured, so without Octave "
                "a small gap gets no verdict. `pyport regen` measures it; for a heavy "
                f'call, only with measure_rounding = true in [functions."{row.name}"].'
            ]

    def _obstacle(self, row: Row) -> str:
        """Why a function that was called cannot pass, whatever its port does."""
        name, runs = row.name, [] if self._case else list(self.runs.values())
        if not row.function.body and any(row.m_file in run.sources for run in runs):
            return f"{row.m_file} cannot be parsed as MATLAB, so its calls were not recorded"
        blocks = [run.blocked[name] for run in runs if name in run.blocked and not row.is_matlabs]
        if any(kept.origin is Origin.OCTAVE for kept in row.records):
            # Octave's records stand for those that the kit could not make.
            runs = [run for run in runs if run is not self.runs.get(Origin.MATLAB)]
        reasons = [run.unrecorded[name] for run in runs if name in run.unrecorded]
        if reasons and not (row.records or blocks):
            return f"it was called, but no call can be replayed: {reasons[0]}"
        if reasons and not (blocks or self.project.accepts(name)):
            advice = f'To judge it by the others, set accept = ["{name}"].'
            return f"not every call was recorded: {reasons[0].rstrip('.')}. {advice}"
        return next(iter(blocks), "")

    def _look_into(self, row: Row) -> None:
        functions = self.project.functions
        callees = [self.row(functions[name]) for name in row.callees if name in functions]
        if row.keeps_state:  # which each further run would change again
            return
        # Trying edits takes seconds, and none can mend a fault that lies in a callee.
        may_be_innocent = any(callee.verdict in FAILING for callee in callees)
        self._explain(row, 0 if may_be_innocent else TRIAL_SECONDS)
        row.blamed_on = culprit_of(row, callees)
        if may_be_innocent and not row.blamed_on:
            self._explain(row, TRIAL_SECONDS)

    def _explain(self, row: Row, trial_seconds: float) -> None:
        for first in row.differing[:1]:
            first.attempt.report.first_difference = None
            if self._has_octave:
                explain(first.pair, first.attempt, trial_seconds=trial_seconds)
            else:
                suspect_randomness(first.pair, first.attempt)

    def _notes(self) -> list[str]:
        notes = [
            f"When it was recorded, {failure}"
            for run in self.runs.values()
            for failure in run.failures
            if failure not in run.stopped_drivers(self.project)
        ]
        notes += [
            f"Not every call of {name} was recorded: {why}"
            for run in self.runs.values()
            for name, why in run.unrecorded.items()
            if name in self._rows and self._rows[name].verdict in AGREEING
        ]
        if not self.package.place:
            notes.append(
                f"There is no {self.package.name} beside the settings, in src/ or installed."
            )
        return notes + [note for run in self.runs.values() for note in run.notes]


def _stale(changed: list[str], origins: Iterable[Origin]) -> Stale:
    mend = "Mend them with: pyport regen"
    if Origin.MATLAB in origins:
        mend += ". For MATLAB's, run a new kit, or add --replace-matlab"
    return Stale.since(changed, "The records are", mend)


def _results_of(record: Record) -> set[str]:
    outcome = record.outcome
    return {*outcome.values, *outcome.globals, *map(root_of, outcome.written)}


def _for_call(options: Options, record: Record) -> Options:
    """A call may have asked for fewer outputs than the settings name."""
    given = {*(record.call.outputs or ()), *_results_of(record)}
    return replace(options, outputs=tuple(n for n in options.outputs if root_of(n) in given))


def _leaves_first(rows: list[Row]) -> list[Row]:
    by_name, ordered, seen = {row.name: row for row in rows}, [], set()

    def visit(row: Row) -> None:
        if row.name not in seen:
            seen.add(row.name)
            for name in row.callees:
                if name in by_name:
                    visit(by_name[name])
            ordered.append(row)

    for row in sorted(rows, key=lambda r: (r.verdict is Standing.UNCALLED, len(r.callees), r.name)):
        visit(row)
    return ordered
