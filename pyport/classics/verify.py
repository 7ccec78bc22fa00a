"""Check the classics case by case, and tally the reports."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial

from ..check.explaining import explain
from ..check.pair import Attempt, require_a_verdict
from ..check.report import Report
from ..engines.octave.lanes import in_lanes
from ..errors import PyportError
from ..judge.verdict import Verdict
from ..syntax.source import Source
from ..values.compare import Difference
from . import cases
from .cases import Case
from .fixtures import Fixtures, Progress
from .pairs import OUR_PORTS, Runner, pair_of, port_source, ports_with, run_listing_ports, run_ports
from .reference import Answer, Reference


@dataclass(frozen=True)
class Subject:
    """What is checked: a port, or something else that must give the same bits."""

    name: str
    routines: Sequence[str]
    run: Runner = run_ports
    results: Sequence[str] = ()  # if it gives only some
    takes: Callable[[Case], bool] = lambda _: True
    may_use_listing: bool = True  # an original answers, where it is installed and can
    traced: tuple[str, ...] = OUR_PORTS


# Each port is run beside the .m that it follows.
PORTS = {name: Subject(name, [name], may_use_listing=False) for name in cases.ROUTINES}
PORTS |= {
    name: Subject(name, [routine], run_listing_ports, traced=ports_with(name))
    for name, routine in cases.LISTINGS.items()
}
Task = tuple[Subject, Case]


@dataclass
class Row:
    routine: str
    m_file: str
    octave: str
    cases: int = 0
    values: int = 0
    failed: int = 0

    @property
    def verdict(self) -> str:
        return "different" if self.failed else "identical"


@dataclass
class Failure:
    routine: str
    case: str
    report: Report

    @property
    def difference(self) -> Difference:
        return self.report.comparison.differences[0]


@dataclass
class Tally:
    rows: list[Row] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    not_run: list[tuple[str, str, str]] = field(default_factory=list)  # routine, case, reason
    errors: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return "different" if self.failures else "error" if self.errors else "identical"

    def add(self, name: str, case: Case, answer: Answer, report: Report) -> None:
        row = next((r for r in self.rows if (r.routine, r.m_file) == (name, answer.m_file)), None)
        if not row:
            self.rows.append(row := Row(name, answer.m_file, report.octave))
        row.cases += 1
        row.values += report.comparison.values
        if report.verdict is Verdict.DIFFERENT:
            row.failed += 1
            self.failures.append(Failure(name, case.name, report))


def fixed_tasks(subjects: Iterable[Subject]) -> list[Task]:
    cases_of = cache(lambda routine: list(cases.fixed(routine)))
    return [(s, case) for s in subjects for routine in s.routines for case in cases_of(routine)]


def _with_listings(tasks: Iterable[Task]) -> Iterator[Task]:
    """To ask for `bagging` or `train` is to ask for both its ports, each of them once."""
    listing_of = {routine: name for name, routine in cases.LISTINGS.items()}
    done = set()
    for subject, case in tasks:
        if subject.name not in cases.LISTINGS:
            yield subject, case
        listing = listing_of.get(subject.name, subject.name)
        if listing in cases.LISTINGS and (listing, case.name) not in done:
            done.add((listing, case.name))
            yield PORTS[listing], case


def verify(
    tasks: Iterable[Task],
    octave: Reference | Fixtures,
    progress: Progress = iter,
    jobs: int | None = None,
) -> Tally:
    """Octave works ahead, while the ports run here."""
    tally, given_up = Tally(), set()
    tasks = list(_with_listings(tasks))
    asked = {subject.name for subject, _ in tasks}
    tasks = _to_run(tasks, octave, tally)
    is_live = isinstance(octave, Reference)
    first_failures: dict[str, tuple[Subject, Case, Answer, Attempt]] = {}
    with _answers(tasks, octave, jobs) as answers:
        for (subject, case), wait in zip(progress(tasks), answers, strict=True):
            if (name := subject.name) in given_up:
                continue
            try:
                answer = wait()
                pair = pair_of(case, answer.program, subject.run, subject.results)
                [attempt] = pair.attempts(answer.record, is_live)
                if failure := attempt.outcome.failure:  # no case of ours may raise
                    raise PyportError(failure.message)
                require_a_verdict(pair, attempt)
            except PyportError as error:
                # What stopped one case, such as an endless loop, would stop the next.
                given_up.add(name)
                text = f"{name}, case {case.name}: {error}" if is_live else str(error)
                if text not in tally.errors:
                    tally.errors.append(text)
                continue
            if attempt.report.verdict is Verdict.DIFFERENT and is_live and name in PORTS:
                first_failures.setdefault(name, (subject, case, answer, attempt))
            tally.add(name, case, answer, attempt.report)
    # Only now, since no thread may write a file while an edited port is on trial.
    for first in first_failures.values():
        explain_case(*first)
    for name in sorted(asked - given_up - {row.routine for row in tally.rows}):
        tally.errors.append(f"{name}: no case was compared")
    if not asked:
        tally.errors.append("there is no such case, so nothing was compared")
    return tally


def _to_run(tasks: list[Task], octave: Reference | Fixtures, tally: Tally) -> list[Task]:
    kept = []
    for subject, case in (task for task in tasks if task[0].takes(task[1])):
        if isinstance(octave, Reference) and (reason := _why_not(case, octave)):
            tally.not_run.append((subject.name, case.name, reason))
        else:
            kept.append((subject, case))
    return kept


@contextmanager
def _answers(
    tasks: list[Task], octave: Reference | Fixtures, jobs: int | None
) -> Iterator[list[Callable[[], Answer]]]:
    """A way to get each task's answer. Several subjects share their cases."""
    if isinstance(octave, Fixtures):
        read = cache(octave.answer)
        yield [partial(read, case) for _, case in tasks]
        return
    keys = [
        (case.routine, case.name, subject.may_use_listing and case.routine in octave.listings)
        for subject, case in tasks
    ]
    case_of = {key: case for key, (_, case) in zip(keys, tasks, strict=True)}
    errors: dict[tuple[str, bool], PyportError] = {}

    def answer(key: tuple[str, str, bool]) -> Answer:
        routine, _, may_use_listing = key
        if error := errors.get((routine, may_use_listing)):
            raise error
        try:
            return octave.answer(case_of[key], may_use_listing)
        except PyportError as error:
            errors[routine, may_use_listing] = error
            raise

    with in_lanes(answer, list(case_of), jobs) as futures:
        future_of = dict(zip(case_of, futures, strict=True))
        yield [future_of[key].result for key in keys]


def explain_case(subject: Subject, case: Case, answer: Answer, attempt: Attempt) -> None:
    """Trace the files that the ports follow. A bagging.m or train.m may be the other program."""
    pair = pair_of(case, answer.program, subject.run, subject.results, subject.traced)
    ports = {cases.LISTINGS.get(name, name): port_source(name) for name in subject.traced}
    followed = [
        m.path
        for m in pair.program.sources(attempt.report.record.outcome)
        if m.path.stem in ports
        and (m.path.stem not in cases.LISTINGS.values() or _read_alike(m, ports[m.path.stem]))
    ]
    explain(pair, attempt, followed)


def _read_alike(m: Source, port: Source) -> bool:
    theirs, ours = ({name for s in side.statements for name in s.roots} for side in (m, port))
    return len(theirs & ours) > len(ours) / 2


def _why_not(case: Case, reference: Reference) -> str:
    """The reason, if the toolbox is known not to survive this case."""
    given = case.inputs
    if case.routine == "TranslateToC" and not given["six_decimals"] and reference.lacks_digits():
        return "the toolbox writes only six decimals"
    if not reference.is_toolbox or case.routine == "bagging":
        return ""
    if len(given["X"]) > given["X"].shape[1]:
        return "the toolbox fails with more features than samples"
    if case.routine in cases.BOOSTERS and run_ports(case)["stopped"]:
        return "the toolbox fails once the weights leave the range"
    return ""
