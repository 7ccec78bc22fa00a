"""`pyport fuzz` in a project: search from the records, and keep what is new among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..check.options import names_in
from ..check.pair import Attempt, Pair
from ..engines.calls import Call
from ..errors import InputError, PyportError
from ..records.record import fingerprint
from ..search.domain import Narrowing, Special, odd_numbers_in
from ..search.jobs import side_by_side, until_found
from ..search.reporting import Searched
from ..search.searching import Budget, Result, Search
from ..search.slots import name_of, shape_of, slots_in
from ..syntax.source import root_of
from ..values import wire
from ..values.model import Handle, Object, leaves_in
from .fixtures import Fixtures, Kept, Origin
from .layout import Project
from .pacing import QUIET, Pace, Progress, quietly
from .reference import Reference
from .replay import Replayer
from .rows import AGREEING, Replayed, Row, Standing

MOST_STARTS = 8


@dataclass
class Fuzzing:
    searched: list[Searched] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)  # with the reasons
    kept: list[Kept] = field(default_factory=list)

    def add(self, row: Row, results: list[Result], reference: Reference) -> Searched:
        searched = Searched.of(_start_of(row, results), row.function.marks, results)
        searched.name = row.name
        searched.result.reached |= row.reached
        self.searched.append(searched)
        self.kept += _new_records(row, searched.result, reference)
        return searched


@dataclass(frozen=True)
class _Part:
    """Of one function's search. In another process, it opens the project for itself."""

    project: tuple[Path, Path, float]  # its settings, fixtures and timeout
    name: str
    narrowing: Narrowing
    seed: tuple[int, int]
    budget: Budget
    replayer: Replayer | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"replayer": None}

    def __call__(self) -> Result:
        if self.replayer:
            return self._search(self.replayer)
        with Replayer(Project(*self.project), has_octave=False) as replayer:
            return self._search(replayer)

    def _search(self, replayer: Replayer) -> Result:
        [row] = replayer.judge([self.name], QUIET)
        return _search_from(row, self.narrowing, self.seed).run(self.budget)


def _search_from(row: Row, narrowing: Narrowing, seed: tuple[int, int]) -> Search:
    usual = (one.kept.record.call.inputs for one in _answered(row) if _is_usual(one))
    known = list({wire.encoded(inputs): inputs for inputs in usual}.values())
    return Search(_starts(row), known, narrowing, seed)


def breaking_calls(
    replayer: Replayer, names: Sequence[str], seed: int, budget: Budget, pace: Pace
) -> dict[str, Call]:
    """A quick search of many functions, which keeps nothing."""
    project, found = replayer.project, {}
    reference = Reference(project)
    complex_too = frozenset({Special.COMPLEX})  # where NumPy gives NaN without an error

    def search(row: Row) -> None:
        if not _why_not(row, reference):
            narrowing = replace(project.narrowing_of(row.function), further_specials=complex_too)
            found[row.name] = _search_from(row, narrowing, (seed, 0)).run(budget).found

    replayer.with_each(search, replayer.judge(names, pace), pace, "Searching")
    return {name: call for name in names if (call := found.get(name))}


def fuzz(
    project: Project,
    names: Sequence[str],
    seed: int,
    budget: Budget,
    jobs: int,
    progress: Progress = quietly,
    on_searched: Callable[[Searched], None] = lambda _: None,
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
        rows = [row for row in rows if row.name not in fuzzing.passed_over]
        rows.sort(key=lambda row: row.verdict is Standing.DIFFERENT)  # which `verify` shows too
        for row in rows:
            _require_known_arguments(project, row)
        budgets = budget.parts(max(jobs // max(len(rows), 1), 1))
        parts = [
            _Part(where, row.name, project.narrowing_of(row.function), (seed, n), own, replayer)
            for row in rows
            for n, own in enumerate(budgets)
        ]
        try:
            with side_by_side(parts, jobs) as running:
                for number, row in enumerate(progress(rows, "Searching")):
                    results = until_found(running[number * len(budgets) :][: len(budgets)])
                    on_searched(fuzzing.add(row, results, reference))
        finally:  # even if it is interrupted, but not while other processes read the records
            if fuzzing.kept:
                Fixtures(project).add(fuzzing.kept)
    return fuzzing


def _answered(row: Row) -> list[Replayed]:
    """A recorded handle can answer only what it was asked then."""
    return [
        one
        for one in row.replayed
        if one.kept.record.call.inputs and not one.kept.record.outcome.failure
        if not any(isinstance(leaf, Handle) for leaf in leaves_in(one.kept.record.call.inputs))
    ]


def _is_usual(one: Replayed) -> bool:
    return one.kept.origin is not Origin.SEARCH


def _starts(row: Row) -> list[tuple[Pair, Attempt]]:
    """A call that fails, and a few of the drivers': each time, the one that adds the most."""
    answered = _answered(row)
    chosen = [one for one in answered if not one.attempt.report.passes][:1]
    usual = [one for one in answered if _is_usual(one) and one.attempt.report.passes]
    left, seen = dict(enumerate(map(_features, usual))), set[object]()
    while left and len(chosen) < MOST_STARTS:
        best = max(left, key=lambda number: len(left[number] - seen))
        seen |= left.pop(best)
        chosen.append(usual[best])
    return [(one.pair, one.attempt) for one in chosen]


def _features(one: Replayed) -> set[object]:
    """The code that a call reaches, its outputs, and the kinds of its inputs."""
    record = one.kept.record
    found: set[object] = {*record.reached, *record.callees, *(record.call.outputs or ())}
    found.add(tuple(record.call.inputs))
    for path, value in slots_in(record.call.inputs):
        sizes = tuple(length.bit_length() for length in shape_of(value))
        found.add((name_of(path), sizes, getattr(value, "dtype", None)))
    return found | odd_numbers_in(record.call.inputs)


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
    own = project.settings.functions.get(row.name, {})
    for name in [*own.get("arguments", {}), *names_in(own.get("free"))]:
        if root_of(name) not in {*known, "all"}:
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
