"""Ask Octave about single calls of a project's functions."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ..check.clocks import fed_by_clocks, reads_a_clock, with_clocks_marked
from ..check.recording import record_of
from ..check.rounding import HEAVY_WORK, Meter
from ..engines.calls import Call
from ..engines.octave.locate import has_octave
from ..records import staleness
from ..records.record import Record
from ..trace.coverage import Coverage
from ..trace.perturbation import Perturber
from .captures import Unusable
from .layout import Function, Project


class Reference:
    """Its instruments serve the whole project, so that Octave's copy of that is made only once."""

    def __init__(self, project: Project, is_guarded: bool = False) -> None:
        """`is_guarded` if the calls have already run with the dialect's guards in place."""
        self._project, self._is_guarded = project, is_guarded
        self._coverage = Coverage(project.files)
        self._hashes: dict[Path, dict[str, str]] = {}

    def answer(self, function: Function, call: Call) -> Record:
        """The call alone, from a fresh state."""
        project = self._project
        program = project.program(function, call.before.folder)
        folder, timeout = program.workspace.folder, project.settings.timeout
        record = record_of(program, call, timeout, self._coverage, self._is_guarded)
        outcome = record.outcome
        ran = set(map(project.function_at, self._coverage.probes.owners(outcome.reached)))
        return replace(
            record,
            reached=record.reached.intersection(function.marks),
            callees=tuple(sorted(other.name for other in ran if other and other is not function)),
            depends_on=staleness.of_outcome(outcome, project.root, folder, project.fixtures),
        )

    def with_clocks(self, function: Function, record: Record) -> Record:
        """For a call that a driver made. Only when it is made alone can its clock be changed."""
        program, timeout = (
            self._project.program(function, record.call.before.folder),
            self._project.settings.timeout,
        )
        if not reads_a_clock(sources := program.sources(record.outcome)):
            return record
        if has_octave():
            [usual] = program.run([record.call], timeout)
            if bool(usual.failure) == bool(record.outcome.failure):
                return with_clocks_marked(record, program, timeout, usual)
        if fed_by_clocks(sources) & {*record.outcome.values, *record.outcome.globals}:
            raise Unusable("a clock feeds its results, and no Octave could make the call again")
        return record

    def with_dependencies(self, record: Record) -> Record:
        """For a call that touched no file, and so depends on code alone."""
        project = self._project
        for file in set(record.outcome.ran) - self._hashes.keys():
            alone = replace(record.outcome, ran=(file,))
            self._hashes[file] = staleness.of_outcome(alone, project.root, file, project.fixtures)
        hashes = (entry for file in record.outcome.ran for entry in self._hashes[file].items())
        return replace(record, depends_on=dict(sorted(hashes)))

    def with_rounding(self, records: list[Record]) -> list[Record]:
        """For records of one function and folder. Measuring takes many times as long as a call,
        so a heavy one is left unmeasured."""
        project, call = self._project, records[0].call
        function = project.functions[call.name]
        if (own := project.settings_of(function)).skip:
            return records
        program = project.program(function, call.before.folder)
        most_work = np.inf if own.measure_rounding else HEAVY_WORK
        return Meter(program, project.settings.timeout, self._perturber, most_work).measure_all(
            records
        )

    @cached_property
    def _perturber(self) -> Perturber:
        folders = {*self._project.folders, *self._project.libraries}
        return Perturber(frozenset(file for folder in folders for file in folder.glob("*.m")))
