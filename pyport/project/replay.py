"""`pyport verify` in a project: give each port each recorded call."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property

from ..check.explaining import TRIAL_SECONDS, explain, suspect_randomness
from ..check.inputs import Inputs
from ..check.options import Options
from ..check.pair import Pair
from ..check.readings import ranks_in
from ..engines.octave.lanes import CORES
from ..engines.python.package_port import PackagePort
from ..engines.python.worker import Worker
from ..errors import PyportError
from ..judge.verdict import Verdict
from ..records.record import Damaged, Record
from ..records.staleness import Stale
from ..syntax.source import root_of
from .blame import culprit_of
from .concluding import Concluder, results_of
from .crew import Crew
from .fixtures import Fixtures, Kept, Origin
from .layout import Function, Project
from .pacing import QUIET, Pace
from .ports import Package, require_known_names
from .replaying import Replaying
from .rows import AGREEING, FAILING, Row, Standing, Summary

# Fewer would not repay the start of another, unless --jobs asks for it.
FUNCTIONS_FOR_A_WORKER, CALLS_FOR_A_WORKER = 16, 2000


class Replayer:
    """A context manager. Each function is replayed once, when its row is first asked for."""

    def __init__(
        self,
        project: Project,
        has_octave: bool,
        case: str | None = None,
        is_partial: bool = False,
        known: dict[str, list[Kept]] | None = None,
        is_hasty: bool = False,
    ) -> None:
        """`is_partial` if only the verdicts on single calls are wanted.

        `known` keeps each function's records for a later replay, with any measured rounding.
        If it `is_hasty`, a function's replay ends with its first failure.
        """
        self.project, self.fixtures, self.package = project, Fixtures(project), Package(project)
        self._known, self._is_hasty = {} if known is None else known, is_hasty
        self._has_octave, self._case = has_octave, case
        self.concluder = Concluder(self.fixtures, is_partial or bool(case))
        self._crew = Crew(self.package.roots)
        self._rows: dict[str, Row] = {}
        self._replayings: dict[str, Replaying] = {}
        self._explained: set[str] = set()
        self._looked_into: set[str] = set()

    def __enter__(self) -> "Replayer":
        self.runs = self.fixtures.runs
        self._crew.deal([], 1)  # which boots while the records are read
        return self

    def __exit__(self, *_: object) -> None:
        self._crew.close()

    def judge(self, names: Sequence[str], pace: Pace) -> list[Row]:
        """The rows of these functions, or of all, with their verdicts but no explanation yet."""
        project = self.project
        chosen = list(dict.fromkeys(map(project.named, names))) or list(project.functions.values())
        due = [f for f in chosen if f.name not in self._rows and self.fixtures.has(f)]
        self._crew.deal(due, self._workers_for(due, pace))
        self._crew.each(self._judged, due, pace, "Replaying")
        return list(map(self._judged, chosen))

    def with_each(
        self, work: Callable[[Row], None], rows: list[Row], pace: Pace, doing: str
    ) -> None:
        """Side by side, each with the worker that has its port."""
        self._crew.each(
            lambda own: work(self._rows[own.name]), [row.function for row in rows], pace, doing
        )

    def summary(self, names: Sequence[str] = (), pace: Pace = QUIET) -> Summary:
        settings, judged = self.project.settings, self.judge(names, pace)
        failing = [row for row in judged if row.verdict in FAILING and row.failures]
        for row in failing:  # each needs their verdicts, and they may be another worker's
            self._callees(row)
        self._crew.each(self._explain_first, [row.function for row in failing], pace, "Explaining")
        rows = _leaves_first([self.row(row.function) for row in judged])
        summary = Summary(rows, self.errors(), self._notes())
        compared = (*AGREEING, *FAILING, Standing.KNOWN, Standing.UNPORTED)
        if not (summary.having(*compared) or summary.errors):
            summary.errors.append("No function was compared.")
        if summary.having(Standing.DIFFERENT) and not self._has_octave:
            summary.notes.append("With Octave, each failure also names its first wrong line.")
        if not (names or self._case):
            summary.least = settings.min_coverage, settings.min_branch_coverage
        return summary

    def errors(self) -> list[str]:
        """What stands in the way of a pass, whichever function is asked about."""
        problems = list(dict.fromkeys(self.package.problems))
        if stale := self._stale:
            return [str(_stale(stale, [run.origin for run in self.runs.values()])), *problems]
        return problems + [
            f"A driver stopped, so its later calls were not seen. {driver}: {why.rstrip('.')}. "
            f'Mend it, or set accept = ["{driver}"].'
            for run in self.runs.values()
            for driver, why in run.stopped(self.project).items()
        ]

    @cached_property
    def _stale(self) -> list[str]:
        return self.fixtures.stale()

    def row(self, function: Function) -> Row:
        row = self._judged(function)
        if row.verdict in FAILING and row.failures and row.name not in self._looked_into:
            self._looked_into.add(row.name)
            self._look_into(row)
        return row

    def replaying(self, row: Row) -> Replaying:
        """To give the port of a row more calls."""
        return self._replayings[row.name]

    def _workers_for(self, functions: list[Function], pace: Pace) -> int:
        counts = (run.made or {} for run in self.runs.values())
        calls = sum(made.get(function.name, 0) for made in counts for function in functions)
        worthwhile = 1 + max(len(functions) // FUNCTIONS_FOR_A_WORKER, calls // CALLS_FOR_A_WORKER)
        return min(pace.jobs or min(CORES, worthwhile), max(len(functions), 1))

    def _judged(self, function: Function) -> Row:
        if function.name not in self._rows:
            row = self._rows[function.name] = Row(function, self.project.relative(function.file))
            try:
                self._judge(row, self._crew.worker_of(function))
            except PyportError as error:
                mend = ". Mend it with: pyport regen" if isinstance(error, Damaged) else ""
                row.verdict, row.reason = Standing.ERROR, f"{error}{mend}"
        return self._rows[function.name]

    def _judge(self, row: Row, worker: Worker) -> None:
        function, own = row.function, self.project.settings_of(row.function)
        if own.skip:
            row.verdict, row.reason = Standing.SKIPPED, own.skip
            return
        row.records = self._known.get(row.name) or self.fixtures.of(function, self._case)
        row.made = self._made(row)
        if not (row.records or self.concluder.obstacle(row)):
            return
        for kept in {id(kept.record.depends_on): kept for kept in row.records}.values():
            if changed := self.fixtures.today.changed(kept.record.depends_on):
                raise _stale(changed, [kept.origin])
        if not (target := self.package.target(function)):
            if why := self.package.unreadable_port(function):
                raise PyportError(why)
            rivalry = self.package.rivalry(function)
            row.verdict, row.has_rival = Standing.UNPORTED, bool(rivalry)
            row.reason = f"{self.package.name} has no port of it.{rivalry}"
            return
        row.port = str(target.port)
        require_known_names(own, self.project.program(function))
        self._replay(row, worker)
        self.concluder.conclude(row)

    def _made(self, row: Row) -> int | None:
        origin = Origin.MATLAB if row.is_matlabs else Origin.OCTAVE
        counts = [run.made for run in self.runs.values() if run.origin is origin]
        if self._case or None in counts:
            return None
        return sum(made.get(row.name, 0) for made in counts if made)

    def _replay(self, row: Row, worker: Worker) -> None:
        function, options = row.function, self.project.options_of(row.function)
        records = [kept.record for kept in row.records]
        ranks = ranks_in(record.call for record in records)
        has_results = any(record.outcome.failure or results_of(record) for record in records)

        @cache
        def port_in(folder: str) -> PackagePort:
            target = self.package.target(function, folder)
            assert target
            return PackagePort(worker, target)

        def pair_for(record: Record) -> Pair:
            folder = record.call.before.folder
            program, inputs = self.project.program(function, folder), Inputs.of(record.call, ranks)
            return Pair(program, port_in(folder), inputs, _for_call(options, record), has_results)

        chosen = [kept for kept in row.records if _has_a_chosen_result(kept, options)]
        replaying = self._replayings[row.name] = Replaying(
            pair_for, self._has_octave, self._is_hasty
        )
        for one in replaying.each(chosen):
            row.replayed.append(one)
            if self._is_hasty and not one.attempt.report.passes:
                break
        measured = {one.kept.case: one.attempt.report.record for one in row.replayed}
        self._known[row.name] = [
            replace(kept, record=measured.get(kept.case, kept.record)) for kept in row.records
        ]
        row.checked = sum(one.kept.times for one in row.replayed)
        if row.replayed and row.replayed[0].attempt.report.passes:
            self._repeat(row, worker)

    def _repeat(self, row: Row, worker: Worker) -> None:
        """A port that changes its module's data is right once, and then spoils the others too."""
        first = row.replayed[0]
        again = first.pair.attempt(
            first.attempt.report.record, first.attempt.reading, is_live=False
        )
        if again.report.verdict is Verdict.DIFFERENT:
            again.report.notes.append("It agreed the first time, so it keeps some state.")
            row.replayed[0], row.keeps_state = replace(first, attempt=again), True
            worker.stop()

    def _callees(self, row: Row) -> list[Row]:
        functions = self.project.functions
        return [self._judged(functions[name]) for name in row.callees if name in functions]

    def _may_be_innocent(self, row: Row) -> bool:
        return any(callee.verdict in (*FAILING, Standing.KNOWN) for callee in self._callees(row))

    def _explain_first(self, function: Function) -> None:
        """Trying edits takes seconds, and none can mend a fault that lies in a callee."""
        row = self._rows[function.name]
        if row.name not in self._explained and not row.keeps_state:  # each run would change that
            self._explained.add(row.name)
            self._explain(row, 0 if self._may_be_innocent(row) else TRIAL_SECONDS)

    def _look_into(self, row: Row) -> None:
        callees = [self.row(callee.function) for callee in self._callees(row)]
        if not row.keeps_state:
            self._explain_first(row.function)
            row.blamed_on = culprit_of(row, callees)
            if self._may_be_innocent(row) and not row.blamed_on:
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
            f"When it was recorded, {name}: {why}"
            for run in self.runs.values()
            for name, why in run.failures.items()
            if name not in run.stopped(self.project)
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
        if any(run.origin is Origin.OCTAVE and run.made is None for run in self.runs.values()):
            notes.append("These records hold only a few of the calls. `pyport regen` keeps more.")
        return list(
            dict.fromkeys(notes + [note for run in self.runs.values() for note in run.notes])
        )


def _stale(changed: list[str], origins: Iterable[Origin]) -> Stale:
    mend = "Mend them with: pyport regen"
    if Origin.MATLAB in origins:
        mend += ". For MATLAB's, run a new kit, or add --replace-matlab"
    return Stale.since(changed, "The records are", mend)


def _has_a_chosen_result(kept: Kept, options: Options) -> bool:
    if options.outputs and kept.further_outputs:
        return any(root_of(name) in kept.further_outputs for name in options.outputs)
    return not options.outputs or bool(_for_call(options, kept.record).outputs)


def _for_call(options: Options, record: Record) -> Options:
    """A call may have asked for fewer outputs than the settings name."""
    given = {*(record.call.outputs or ()), *results_of(record)}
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
