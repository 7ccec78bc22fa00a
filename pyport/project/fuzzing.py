"""`pyport fuzz` in a project: search from the records, and keep what is new among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..check.pair import Attempt, Pair
from ..engines.calls import Call
from ..errors import InputError, PyportError
from ..records.record import fingerprint
from ..search.domain import Narrowing
from ..search.jobs import side_by_side
from ..search.reporting import Searched
from ..search.searching import Budget, Result, Search
from ..syntax.source import root_of
from ..values.model import Handle, Object, leaves_in
from .fixtures import Fixtures, Kept, Origin
from .layout import Project
from .pacing import Progress, quietly
from .reference import Reference
from .replay import Replayer
from .rows import AGREEING, Row, Standing


@dataclass
class Fuzzing:
    searched: list[Searched] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)  # with the reasons
    kept: list[Kept] = field(default_factory=list)


@dataclass(frozen=True)
class _Job:
    """In another process, it opens the project for itself."""

    project: tuple[Path, Path, float]  # its settings, fixtures and timeout
    name: str
    narrowing: Narrowing
    seed: int
    budget: Budget
    replayer: Replayer | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"replayer": None}

    def __call__(self, job: int) -> Result:
        if self.replayer:
            return self._search(self.replayer, job)
        with Replayer(Project(*self.project), has_octave=False) as replayer:
            return self._search(replayer, job)

    def _search(self, replayer: Replayer, job: int) -> Result:
        row = replayer.row(replayer.project.functions[self.name])
        return Search(_starts(row), self.narrowing, (self.seed, job)).run(self.budget)


def fuzz(
    project: Project,
    names: Sequence[str],
    seed: int,
    budget: Budget,
    jobs: int,
    progress: Progress = quietly,
) -> Fuzzing:
    fuzzing, reference = Fuzzing(), Reference(project)
    where = project.file, project.fixtures, project.settings.timeout
    with Replayer(project, has_octave=False) as replayer:
        if errors := replayer.errors():
            raise PyportError(errors[0])
        rows = [r for r in replayer.summary(names).rows if names or r.verdict != Standing.UNCALLED]
        fuzzing.passed_over = {
            row.name: reason for row in rows if (reason := _why_not(row, reference))
        }
        for row in progress([r for r in rows if r.name not in fuzzing.passed_over], "Searching"):
            _require_known_arguments(project, row)
            job = _Job(where, row.name, project.narrowing_of(row.function), seed, budget, replayer)
            results = side_by_side(job, jobs)
            searched = Searched.of(_start_of(row, results), row.function.marks, results)
            searched.name, searched.result.reached = row.name, searched.result.reached | row.reached
            fuzzing.searched.append(searched)
            if new := _new_records(row, searched.result, reference):
                fuzzing.kept += new
                Fixtures(project).add(new)  # now, should a long search be interrupted
    return fuzzing


def _starts(row: Row) -> list[tuple[Pair, Attempt]]:
    """A recorded handle can answer only what it was asked then."""
    answered = (one for one in row.replayed if not one.kept.record.outcome.failure)
    return [
        (one.pair, one.attempt)
        for one in answered
        if one.kept.record.call.inputs
        if not any(isinstance(leaf, Handle) for leaf in leaves_in(one.kept.record.call.inputs))
    ]


def _start_of(row: Row, results: list[Result]) -> Pair:
    """The pair that is set up for the call that was found."""
    found = next((result.found for result in results if result.found), None)
    for pair, attempt in _starts(row):
        known = attempt.report.record.call
        if not found or (known.outputs, known.before.folder) == (
            found.outputs,
            found.before.folder,
        ):
            return pair
    raise AssertionError("every call that is found descends from a known one")


def _why_not(row: Row, reference: Reference) -> str:
    if row.verdict not in (*AGREEING, Standing.DIFFERENT):
        return f"{row.verdict}: {row.reason}" if row.verdict is Standing.ERROR else row.verdict
    if not (starts := _starts(row)):
        return "it takes a function handle, or nothing that can be varied"
    call = starts[0][1].report.record.call
    if any(isinstance(value, Object) for value in call.inputs.values()):
        try:
            reference.answer(row.function, call)
        except PyportError:
            return "Octave cannot make its object again from the properties"
    return ""


def _require_known_arguments(project: Project, row: Row) -> None:
    given = {root_of(name) for kept in row.records for name in kept.record.call.inputs}
    known = given.union(project.program(row.function).parameters)
    for name in project.settings.functions.get(row.name, {}).get("arguments", {}):
        if root_of(name) not in known:
            have = ", ".join(sorted(known))
            raise InputError(f"{project.file}: {row.name} has no argument `{name}`; it has: {have}")


def _new_records(row: Row, result: Result, reference: Reference) -> list[Kept]:
    """The finding, and few calls that between them reach all that no record did."""
    calls: list[Call] = [result.found] if result.found else []
    calls += [result.novel[mark] for mark in row.function.marks if mark in result.novel]
    known, reached, kept = {fingerprint(k.record.call) for k in row.records}, row.reached, []
    for call in calls:
        if (own := fingerprint(call)) in known:
            continue
        known.add(own)
        try:
            record = reference.answer(row.function, call)
        except PyportError:  # a known difference, which only the whole check looks for
            continue
        if call is result.found or not record.reached <= reached:
            reached |= record.reached
            kept.append(
                Kept(f"search.{own[:8]}", Origin.SEARCH, reference.with_rounding([record])[0])
            )
    return kept
