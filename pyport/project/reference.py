"""Ask Octave about single calls of a project's functions."""

import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ..check.clocks import fed_by_clocks, reads_a_clock, with_clocks_marked
from ..check.recording import records_of
from ..check.rounding import HEAVY_WORK, Meter
from ..engines.calls import Call, Outcome
from ..engines.octave.locate import has_octave
from ..errors import PyportError
from ..records import staleness
from ..records.record import Record
from ..trace.coverage import Coverage
from ..trace.perturbation import Perturber
from .captures import Unusable
from .layout import Function, Project

WORK_BUDGET = 100_000  # for the rounding of one driver's calls
LEAST_NEEDED = 4  # records


class Reference:
    """Its instruments serve the whole project, so that Octave's copy of that is made only once."""

    def __init__(self, project: Project, is_guarded: bool = False) -> None:
        """`is_guarded` if the calls have already run with the dialect's guards in place."""
        self.project, self._is_guarded = project, is_guarded
        self._coverage = Coverage(project.files)
        self._hashes: dict[tuple[Path, ...], dict[str, str]] = {}

    def for_new_calls(self) -> "Reference":
        """The same, but with the guards."""
        reference = copy.copy(self)
        reference._is_guarded = False
        return reference

    def answer(self, function: Function, call: Call) -> Record:
        """The call alone, from a fresh state."""
        [answer] = self.answers(function, [call])
        if isinstance(answer, PyportError):
            raise answer
        return answer

    def answers(self, function: Function, calls: list[Call]) -> list[Record | PyportError]:
        """For calls from one folder."""
        if not calls:
            return []
        project = self.project
        program, timeout = (
            project.program(function, calls[0].before.folder),
            project.settings.timeout,
        )
        answers = records_of(program, calls, timeout, self._coverage, self._is_guarded)
        return [
            self._completed(function, one, program.workspace.folder)
            if isinstance(one, Record)
            else one
            for one in answers
        ]

    def _completed(self, function: Function, record: Record, folder: Path) -> Record:
        project, outcome = self.project, record.outcome
        ran = set(map(project.function_at, self._coverage.probes.owners(outcome.reached)))
        data = staleness.of_outcome(
            replace(outcome, ran=()), project.root, folder, project.fixtures
        )
        code = self.with_dependencies(record).depends_on
        return replace(
            record,
            reached=record.reached.intersection(function.marks),
            callees=tuple(sorted(other.name for other in ran if other and other is not function)),
            depends_on=dict(sorted((data | code).items())),
        )

    def with_clocks(self, function: Function, record: Record) -> Record:
        """For a call that a driver made. Only when it is made alone can its clock be changed."""
        program, timeout = (
            self.project.program(function, record.call.before.folder),
            self.project.settings.timeout,
        )
        if not reads_a_clock(sources := program.sources(record.outcome)):
            return record
        if has_octave():
            [usual] = program.run([record.call], timeout, self._coverage)
            if bool(usual.failure) == bool(record.outcome.failure):
                return with_clocks_marked(record, program, timeout, usual, self._coverage)
        if fed_by_clocks(sources) & {*record.outcome.values, *record.outcome.globals}:
            raise Unusable("a clock feeds its results, and no Octave could make the call again")
        return record

    def with_dependencies(self, record: Record) -> Record:
        """For a call that touched no file, and so depends on code alone."""
        project, ran = self.project, record.outcome.ran
        if ran not in self._hashes:
            places = project.root, project.root, project.fixtures
            self._hashes[ran] = staleness.of_outcome(Outcome(ran=ran), *places)
        return replace(record, depends_on=self._hashes[ran])

    def with_rounding(
        self, records: list[Record], budget: float = WORK_BUDGET, is_needed: bool = True
    ) -> list[Record]:
        """For records of one function and folder. Measuring takes many times as long as a call,
        so a heavy one is left unmeasured, and so are those past the budget of work. If it is known
        to be needed, the first few are measured whatever the budget."""
        project, call = self.project, records[0].call
        function = project.functions[call.name]
        if (own := project.settings_of(function)).skip:
            return records
        program = project.program(function, call.before.folder)
        most_work = HEAVY_WORK if is_needed else min(HEAVY_WORK, budget)
        if own.measure_rounding:
            most_work = budget = np.inf
        meter = Meter(program, project.settings.timeout, self._perturber, most_work)
        return meter.measure_all(records, budget, LEAST_NEEDED if is_needed else 0)

    @cached_property
    def _perturber(self) -> Perturber:
        folders = {*self.project.folders, *self.project.libraries}
        return Perturber(frozenset(file for folder in folders for file in folder.glob("*.m")))
