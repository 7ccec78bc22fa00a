"""`pyport port` in a project: watch the recorded calls, draft, prove, and mend."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..engines.calls import Outcome
from ..engines.octave.locate import has_octave
from ..errors import InputError, PyportError
from ..project import fuzzing, settings
from ..project.fixtures import Fixtures, Kept, Origin
from ..project.layout import Function, Project
from ..project.pacing import Pace
from ..project.reference import Reference
from ..project.replay import Replayer
from ..project.rows import AGREEING, Replayed, Row
from ..records.record import Record
from ..trace.shapes import ShapeProbes
from .codebase import Codebase
from .evidence import Evidence, Routine, worth_watching
from .functions import Draft
from .mending import MOST_SEARCHES, SHORT_SEARCH, Doubt, Fault, Mender
from .package import Destination

MOST_SECONDS = 10  # for a call, while drafts are mended


@dataclass
class Ported:
    """What there is to tell, besides the verdicts."""

    drafts: dict[Routine, Draft]
    folder: Path
    names: dict[Routine, str]
    kept: dict[str, Path] = field(default_factory=dict)  # a person's ports
    unverified: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # files that cannot be parsed
    doubts: dict[str, Doubt] = field(default_factory=dict)


class Porter:
    def __init__(
        self, project: Project, names: Sequence[str], force: bool, is_standalone: bool, pace: Pace
    ) -> None:
        if force and not names:
            raise InputError("--force replaces edited drafts, so it needs their names")
        self.project, self.pace, self.has_octave = project, pace, has_octave()
        self.fixtures = Fixtures(project)
        if self.fixtures.exist and (stale := self.fixtures.stale()):
            raise PyportError(f"The records are stale: {stale[0]} has changed. Run: pyport regen")
        self.named = list(dict.fromkeys(map(project.named, names)))
        self.home = Destination(project, {own.file for own in self.named if force}, is_standalone)
        files = {
            file: data
            for file, data in project.texts.items()
            if file.suffix == ".m" and b"\0" not in data
        }
        self.codebase = Codebase(files, Evidence(ShapeProbes(project.texts)), self.home)
        self.evidence.probes.methods = set(self.codebase.method_names)
        self.mender = Mender(self.codebase, self._m_file_of, self.has_octave)
        self.drafts: dict[Routine, Draft] = {}
        self.wanted: list[Routine] = []
        self.found: defaultdict[Routine, list[Kept]] = defaultdict(list)  # by the search
        self._records: dict[str, list[Kept]] = {}
        self._watched: set[tuple[Routine, str]] = set()  # with their cases
        self.rows: dict[Routine, Row] = {}
        self.faults: dict[Routine, Replayed] = {}

    @property
    def evidence(self) -> Evidence:
        return self.codebase.evidence

    def run(self, searches: bool = True) -> Ported:
        self._choose()
        self._prove(self._write())
        due = set(self.drafts)
        for number in range(MOST_SEARCHES if searches and self.has_octave else 0):
            self.mender.keep()
            agreeing = [own for own, row in self.rows.items() if row.verdict in AGREEING]
            if not (due := self._search(due, number)):
                break
            self._prove(self._write() | due)
            if any(self.rows[own].verdict not in AGREEING for own in agreeing):
                self.mender.take_back()
                self._judge(self._write() | due, mends=False)
                break
        return self._ported()

    def _choose(self) -> None:
        """Earlier drafts are renewed too, since they must fit those that they call."""
        functions, home = self.home.functions, self.home
        recorded = {
            routine: own
            for routine, own in functions.items()
            if self.fixtures.exist and self.fixtures.has(own)
        }
        for routine, function in sorted(functions.items(), key=lambda own: own[0] not in recorded):
            is_asked = (
                function in self.named
                if self.named
                else not self.project.settings_of(function).skip
            )
            is_known = (
                routine.name in self.codebase.definitions(routine.file)
                if is_asked or home.is_drafted(routine)
                else False
            )
            if is_known and not home.port_of(routine):
                self.wanted.append(routine)
        self._records = {own.name: self.fixtures.of(own) for own in recorded.values()}
        records = {
            routine: [kept.record for kept in self._records[own.name]]
            for routine, own in recorded.items()
        }
        for routine, own in records.items():
            self.evidence.add_records(routine, own)
        names = {
            name
            for routine in self.wanted
            for own in records.get(routine, ())
            for name in own.callees
        }
        needed = (r for r in records if r in self.wanted or functions[r].name in names)
        self._watch(
            {
                routine: worth_watching(records[routine])
                for routine in needed
                if not home.port_of(routine)
            }
        )

    def _watch(self, records: dict[Routine, list[Record]]) -> set[Routine]:
        """Returns those whose calls have shown something new."""

        def outcomes(routine: Routine) -> list[Outcome]:
            by_folder = defaultdict(list)
            for record in records[routine]:
                by_folder[record.call.before.folder].append(record.call)
            function, timeout = self.home.functions[routine], self.project.settings.timeout
            runs = (
                self.project.program(function, folder).run(calls, timeout, self.evidence.probes)
                for folder, calls in by_folder.items()
            )
            try:
                return [outcome for run in runs for outcome in run]
            except InputError:  # Octave cannot take the inputs, and inference must do
                return []

        routines, taught = list(records) if self.has_octave else [], set()
        runs = self.pace.each(outcomes, routines, "Watching calls")
        for routine, own in zip(routines, runs, strict=True):
            files = self.evidence.add_runs(own)
            self.codebase.forget(other for other in self.drafts if other.file in files)
            taught |= {routine} if files else set()
        return taught

    def _write(self) -> set[Routine]:
        """Returns those that have changed, and their callers."""
        self.drafts = self.codebase.drafts(self.wanted)
        changed = self.home.write(self.codebase, self.drafts) if self.drafts else set()
        self.home.declare_indices(self.drafts)
        routines = {
            routine
            for routine in self.drafts
            if routine.file in changed or routine not in self.rows
        }
        names = {self.home.functions[own].name for own in routines if own in self.home.functions}
        return routines | {
            routine for routine, row in self.rows.items() if names.intersection(row.callees)
        }

    def _m_file_of(self, draft: Path) -> Path | None:
        files = {routine.file for routine in self.drafts}
        return next((f for f in files if self.home.path_of(self.home.module_of(f)) == draft), None)

    def replayer(self, is_hasty: bool = True) -> Replayer:
        self.project.settings.functions.update(settings.read(self.project.file).functions)
        project = copy(self.project)  # now with the indices that the drafts need
        if is_hasty:  # a draft that loops for ever is not mended, so waiting gains nothing
            timeout = min(project.settings.timeout, MOST_SECONDS)
            project.settings = replace(project.settings, timeout=timeout)
        return Replayer(project, self.has_octave, known=self._records, is_hasty=is_hasty)

    def _names(self, routines: Iterable[Routine]) -> dict[Routine, str]:
        known = sorted(own for own in routines if own in self.evidence.calls)
        return {routine: self.home.functions[routine].name for routine in known}

    def _prove(self, due: Collection[Routine]) -> None:
        while self._judge(due):
            due = self._write() | (self.faults.keys() - self.mender.given_up)
        if self.mender.undo(self.faults):
            self._judge(self._write(), mends=False)

    def _judge(self, due: Collection[Routine], mends: bool = True) -> bool:
        """Returns whether a draft is to be tried in another spelling."""
        if not (names := self._names(due)):
            return False
        with self.replayer() as replayer:
            for routine, row in zip(
                names, replayer.judge(list(names.values()), self.pace), strict=True
            ):
                found = self.found[routine] if row.verdict in AGREEING else []
                replayed = replayer.replaying(row).each(found) if found else []
                self.rows[routine] = row
                self.faults.pop(routine, None)
                for one in (
                    row.failures[:1]
                    or [own for own in replayed if not own.attempt.report.passes][:1]
                ):
                    self.faults[routine] = one
            # A caller waits until its callees are mended, or past mending.
            open_ = {self.rows[own].name for own in self.faults.keys() - self.mender.given_up}
            ready = [
                own
                for own in names
                if own in self.faults
                and not open_.intersection(self.rows[own].callees) - {self.rows[own].name}
            ]
            ready = ready or [own for own in names if own in self.faults]
            # A call that was not watched may show new shapes, which is the plainer cure.
            unseen = {own: self.faults[own].kept for own in ready if mends}
            unseen = {
                own: kept for own, kept in unseen.items() if (own, kept.case) not in self._watched
            }
            self._watched |= {(own, kept.case) for own, kept in unseen.items()}
            taught = self._watch({own: [kept.record] for own, kept in unseen.items()})
            ready = [own for own in ready if own not in taught]
            faults = {own: Fault(self.faults[own].pair, self.faults[own].attempt) for own in ready}
            before = len(self.mender.given_up)
            has_new = (mends and self.mender.mend(faults)) or bool(taught)
            return has_new or (
                mends
                and len(self.mender.given_up) > before
                and bool(self.faults.keys() - self.mender.given_up)
            )

    def _search(self, due: Collection[Routine], number: int) -> set[Routine]:
        """What it finds is new evidence. Returns the functions that it has broken."""
        agreeing = (
            own
            for own in due
            if own in self.rows and own not in self.faults and self.rows[own].verdict in AGREEING
        )
        if not (names := self._names(agreeing)):
            return set()
        with Replayer(
            self.project, False, known=self._few_records(names), is_hasty=True
        ) as replayer:
            calls = fuzzing.breaking_calls(
                replayer, list(names.values()), number, SHORT_SEARCH, self.pace
            )
        reference, records = Reference(self.project), {}
        for routine in (own for own in names if names[own] in calls):
            [answer] = reference.answers(self.home.functions[routine], [calls[names[routine]]])
            if isinstance(answer, Record):
                records[routine] = [answer]
                self.found[routine].append(Kept("search", Origin.SEARCH, answer))
                self.evidence.add_records(routine, [answer], are_stored=False)
        self._watch(records)
        self.codebase.forget(records)
        return set(records)

    def _few_records(self, names: dict[Routine, str]) -> dict[str, list[Kept]]:
        """The search needs only some calls to start from."""
        few = {}
        for name in names.values():
            kept = self._records[name]
            chosen = [
                *worth_watching([one.record for one in kept]),
                *(one.record for one in kept[:: len(kept) // 10 + 1]),
            ]
            few[name] = [one for one in kept if any(one.record is own for own in chosen)]
        return few

    def _ported(self) -> Ported:
        functions: dict[Routine, Function] = self.home.functions
        asked = self.named or list(self.project.functions.values())
        ports = (
            (own.name, self.home.port_of(routine))
            for routine, own in functions.items()
            if own in asked
        )
        names = {
            routine: functions[routine].name for routine in self.drafts if routine in functions
        }
        return Ported(
            self.drafts,
            self.home.folder,
            names,
            {name: port.file for name, port in ports if port},
            [name for routine, name in names.items() if routine not in self.evidence.calls],
            [self.project.relative(own.file) for own in asked if not own.body],
            {
                names[routine]: Doubt.of(one.attempt)
                for routine, one in self.faults.items()
                if any(one.kept is kept for kept in self.found[routine])
                if one.attempt.report.comparison.differences
            },
        )
