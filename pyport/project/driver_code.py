"""The plain MATLAB that runs a driver, whatever its kind, in Octave and in the kit alike."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..check.program import Program
from ..check.recording import why_blocked, why_unparsed
from ..engines.calls import Note, Outcome
from ..engines.octave.packages import with_install_advice
from ..syntax.edits import Edits
from ..syntax.m_resolver import address_of
from ..syntax.m_source import MSource, code_lines, form_of, m_source, read_m
from ..syntax.octave_blocks import blocks_in, has_blocks
from ..wording import counted
from .layout import Project
from .suites import blocks, framework, sections
from .suites.classes import Suite

PREFIX = "pyport__driver"  # of the files that we make
MOST_CHARACTERS = 300  # of one test's error


@dataclass(frozen=True)
class DriverCode:
    driver: Path
    entry: Path  # the script or function to run
    files: dict[Path, bytes] = field(default_factory=dict)  # new, or in the place of the user's

    def program(self, project: Project) -> Program:
        workspace = project.workspace(address_of(self.driver).home)
        source, supplied = self.sources[0], {**workspace.supplied, **self.files}
        program = Program(source, workspace, self.entry.stem)
        if self.entry == self.driver:  # which may be private, or have no valid name
            program = Program.at(self.driver)
            for path, data in program.workspace.supplied.items():
                supplied[path] = source.data if data == program.source.data else data
        return replace(program, source=source, workspace=replace(workspace, supplied=supplied))

    @property
    def sources(self) -> list[MSource]:
        """The entry's first."""
        own = self.files.get(self.entry)
        others = (m_source(path, data) for path, data in self.files.items() if path != self.entry)
        return [read_m(self.entry) if own is None else m_source(self.entry, own), *others]

    def why_failed(self, outcome: Outcome) -> str:
        """Empty if it ran to its end, and so did each of its tests."""
        blocks = [why_blocked(note) for note in outcome.notes if note.kind == "blocked"]
        stop = next(iter(blocks), outcome.failure.message if outcome.failure else "")
        failed = [(note.text, _place(note)) for note in outcome.notes if note.kind == "failed test"]
        return self._in_users_words(f"{stop}\n{failed_tests(failed)}".strip())

    def why_unparsed(self, sources: list[MSource]) -> str:
        """A `%!` block is Octave's own code, and so runs rightly with no repair."""
        of_blocks = f"{self.entry.stem}_"
        return self._in_users_words(
            why_unparsed([s for s in sources if not s.path.name.startswith(of_blocks)])
        )

    def with_skips_counted(self, outcome: Outcome) -> Outcome:
        """With one note for all the tests that were skipped, which says whose they are."""
        skipped = [note.text for note in outcome.notes if note.kind == "skipped test"]
        notes = [note for note in outcome.notes if note.kind != "skipped test"]
        notes += [Note("skipped", f"{len(skipped)} in {self.driver.name}")] if skipped else []
        return replace(outcome, notes=tuple(notes))

    def _in_users_words(self, message: str) -> str:
        """Our files have the driver's line numbers, but for the one that only runs its tests."""
        ours = r"\b(?:pyport__)?driver\d+_(?:run(?:\.m, line \d+)?|run_\d+|live)(?:\.m)?\b"
        return re.sub(ours, lambda _: self.driver.name, message)


def failed_tests(notes: list[tuple[str, str]]) -> str:
    """From the texts of pyport__test_failed.m, each with its place. A line for each cause."""
    causes = defaultdict(list)
    for text, place in notes:
        name, _, message = text.partition("\t")
        message = with_install_advice(" ".join(message.replace("pyport__", "").split()))
        if message.startswith(("parse error", "syntax error")):  # which names its own place
            place = ""
        causes[place + message[:MOST_CHARACTERS]].append(name)
    count = len({name for names in causes.values() for name in names})
    lines = [f"\n  {', '.join(dict.fromkeys(names))}: {cause}" for cause, names in causes.items()]
    return f"{counted(count, 'test')} ended in an error:{''.join(lines)}" if notes else ""


def _place(note: Note) -> str:
    return f"in {note.file.name}, line {note.line}: " if note.file else ""


def code_of(project: Project, driver: Path) -> DriverCode:
    kind = "live" if driver.suffix == ".mlx" else "run"
    entry = address_of(driver).home / f"{PREFIX}{project.drivers.index(driver) + 1}_{kind}.m"
    tests = project.unit_tests
    if driver.suffix == ".mlx":
        files = {entry: _script(project, m_source(entry, project.texts[driver]), driver.stem)}
    elif tests.is_test_case(driver):
        runner = Suite(tests.lineage(driver)).runner(entry.stem).encode(errors="surrogateescape")
        files = {entry: _without_framework(project, m_source(entry, runner))}
    elif tests.is_function_based(driver):
        entry, files = driver, {driver: _without_framework(project, read_m(driver))}
    elif has_blocks(project.texts[driver]):
        files = _blocks(project, driver, entry)
    else:
        source = read_m(driver)
        is_test = sections.is_script_of_tests(source, driver.stem)
        entry, files = driver, {driver: _script(project, source, driver.stem)} if is_test else {}
    return DriverCode(driver, entry, files | _helpers(project, files))


def _script(project: Project, source: MSource, name: str) -> bytes:
    if not sections.is_script_of_tests(source, name):
        return source.data
    edits = Edits()
    sections.edit(source, edits)
    return _without_framework(project, source, edits)


def _blocks(project: Project, driver: Path, entry: Path) -> dict[Path, bytes]:
    data = project.texts[driver]
    has_code = driver.suffix == ".m" and form_of(data) == "script" and any(code_lines(data))
    script = driver.stem if has_code and driver.stem.isidentifier() else ""
    files = {}
    for stem, text in blocks.files_for(blocks_in(data), entry.stem, script).items():
        source = m_source(entry.with_stem(stem), text.encode(errors="surrogateescape"))
        files[source.path] = _without_framework(project, source)
        if source.unparsed_line and source.form == "function":
            files[source.path] += b"function assert(varargin)\nend\n"
    return files


def _helpers(project: Project, files: dict[Path, bytes]) -> dict[Path, bytes]:
    """The classes and functions of the tests that these files name, and those that they name."""
    found: dict[Path, bytes] = {}
    for data in (queue := list(files.values())):
        words = set(re.findall(r"\w+", data.decode("latin-1")))
        for file in sorted(project.unit_tests.files - found.keys() - files.keys()):
            if (file.parent.name[1:] if file.parent.name.startswith("@") else file.stem) in words:
                found[file] = _without_framework(project, read_m(file))
                queue.append(found[file])
    return found


def _without_framework(project: Project, source: MSource, edits: Edits | None = None) -> bytes:
    edits = edits or Edits()
    framework.edit(source, edits, project.defines, project.unit_tests.is_test_case(source.path))
    return edits.applied_to(source.data)
