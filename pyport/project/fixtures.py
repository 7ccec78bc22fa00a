"""A project's records on disk: a folder for each function, and a manifest of how they were made."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from ..errors import PyportError
from ..files import text_hash
from ..records import staleness
from ..records.record import Damaged, Record
from ..records.store import MANIFEST, Folder
from ..syntax.m_resolver import address_of
from .layout import Function, Project, m_files_in

VERSION = 1  # of the manifest's part on the project


class Origin(StrEnum):
    OCTAVE = "octave"
    MATLAB = "matlab"  # through the kit
    SEARCH = "search"  # found by `pyport fuzz`, and answered by Octave


@dataclass(frozen=True)
class Kept:
    case: str
    origin: Origin
    record: Record


@dataclass
class Run:
    """Of all the drivers, in Octave or in MATLAB."""

    settings: dict[str, object] = field(default_factory=dict)
    engine: str = ""  # Octave's version is the manifest's own, where it is not compared
    sources: dict[str, str] = field(default_factory=dict)  # see records/staleness.py
    named: list[str] = field(default_factory=list)  # the .m files that what ran may have meant
    failures: list[str] = field(default_factory=list)  # of drivers
    unrecorded: dict[str, str] = field(default_factory=dict)  # why some call has no record
    blocked: dict[str, str] = field(default_factory=dict)  # met a known difference from MATLAB
    notes: list[str] = field(default_factory=list)

    def stopped_drivers(self, project: Project) -> list[str]:
        """The failures that the settings do not accept. The rest are of a search's findings."""
        names = ((failure.partition(": ")[0], failure) for failure in self.failures)
        return [
            failure for name, failure in names if name.endswith(".m") and not project.accepts(name)
        ]


def recorded_settings(project: Project) -> dict[str, object]:
    """Those that decide which calls are made."""
    own = project.settings
    drivers = [project.relative(driver) for driver in project.drivers]
    folders = {"matlab": own.matlab, "path": own.path}
    return {**folders, "drivers": drivers, "dialect": own.dialect, "seed": own.seed}


class Fixtures:
    def __init__(self, project: Project) -> None:
        self.project, self.folder = project, Folder(project.fixtures)
        self.today = staleness.Files(project.root, project.fixtures)
        self._paths: dict[str, Path | None] = {}

    @property
    def exist(self) -> bool:
        return (self.folder.path / MANIFEST).exists()

    @cached_property
    def runs(self) -> dict[Origin, Run]:
        if not self.exist:
            raise PyportError(f"{self.folder.path} has no records yet. Make them: pyport regen")
        about = self.folder.manifest.project
        if not about:
            raise PyportError(f"{self.folder.path} holds the fixtures of other code")
        try:
            if about["version"] > VERSION:
                raise PyportError(f"{self.folder.path} is from a newer pyport; upgrade to read it")
            runs = {Origin(origin): Run(**run) for origin, run in about["runs"].items()}
        except (KeyError, TypeError, ValueError, AttributeError):
            raise Damaged(f"{self.folder.path / MANIFEST} is damaged") from None
        names = (name for run in runs.values() for name in run.sources if name.endswith(".m"))
        self.project.add_libraries(address_of(self._resolved(name)).home for name in names)
        return runs

    def of(self, function: Function) -> list[Kept]:
        """In the order of their drivers and calls."""
        return [self._read(name) for name in self._files[self.folder_of(function.name)]]

    def from_origin(self, origin: Origin) -> list[Kept]:
        files = self.folder.manifest.files
        return [self._read(name) for name in files if files[name][1] == origin]

    def stale(self) -> list[str]:
        """What has changed since the drivers ran."""
        found = [what for origin in self.runs for what in self.stale_in_run(origin)]
        known = {self.folder_of(name) for name in self.project.functions}
        gone = [
            f"the function {name}" for name, own in self._files.items() if own and name not in known
        ]
        return list(dict.fromkeys(found + gone))

    def stale_in_run(self, origin: Origin) -> list[str]:
        run = self.runs[origin]
        found = self.today.changed(run.sources)
        if origin is Origin.OCTAVE:  # MATLAB's answers hold, whatever is asked next
            now = recorded_settings(self.project)
            found += [f"`{key}`" for key in now if now[key] != run.settings.get(key)]
            found += sorted(set(self.files_named_in(run)) - set(run.named))
        return found

    def files_named_in(self, run: Run) -> list[str]:
        project = self.project
        homes = {driver.parent / inner for driver in project.drivers for inner in ("", "private")}
        files = (file for folder in {*project.folders, *homes} for file in m_files_in(folder))
        return self.today.named_by(run.sources, files)

    def update(
        self, kept: Iterable[Kept], runs: dict[Origin, Run], octave: str, write: bool
    ) -> list[str]:
        files = {
            f"{self.folder_of(one.record.call.name)}/{one.case}.json": (
                one.record,
                one.origin.value,
            )
            for one in kept
        }
        described = {origin.value: asdict(run) for origin, run in sorted(runs.items())}
        return self.folder.update(files, {}, octave, write, {"version": VERSION, "runs": described})

    def _read(self, name: str) -> Kept:
        record, origin = self.folder.read(name), Origin(self.folder.manifest.files[name][1])
        present = list(filter(None, map(self._present, record.depends_on)))
        outcome = replace(
            record.outcome,
            engine=self.runs[origin].engine if origin is Origin.MATLAB else record.outcome.engine,
            ran=tuple(path for path in present if path.suffix == ".m"),
            read=tuple(path for path in present if path.suffix != ".m"),
        )
        return Kept(
            name.partition("/")[2].removesuffix(".json"), origin, replace(record, outcome=outcome)
        )

    def _present(self, name: str) -> Path | None:
        if name not in self._paths:
            self._paths[name] = path if (path := self._resolved(name)).is_file() else None
        return self._paths[name]

    def _resolved(self, name: str) -> Path:
        return staleness.resolved(name, self.project.root)

    @cached_property
    def _files(self) -> defaultdict[str, list[str]]:
        def in_turn(name: str) -> tuple[str, int, str]:
            driver, _, number = name.rpartition("-")
            return driver, len(number), number

        files = defaultdict(list)
        for name in sorted(self.folder.manifest.files, key=in_turn):
            files[name.partition("/")[0]].append(name)
        return files

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(name.lower() for name in self.project.functions)

    def folder_of(self, name: str) -> str:
        """A name that Windows and macOS can hold, and tell from the others."""
        plain = re.sub(r"[^\w.]", "-", name, flags=re.ASCII).lstrip(".")
        is_device = re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name)
        if plain == name and self._spellings[name.lower()] < 2 and not is_device:
            return name
        return f"{plain.replace('.', '-')}-{text_hash(name.encode(errors='replace'))[:6]}"
