"""Run a project's drivers in Octave, with the recorder in its functions."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..dialect import guards_for
from ..engines.calls import Call, Note, Outcome
from ..engines.octave.messages import Notebook, OctaveCall
from ..engines.octave.process import NO_ROOM
from ..engines.octave.rewriting import Both, Instrument
from ..trace.recorder import Recorder
from ..values import wire
from ..values.wire import Message
from .captures import Capture, Reader
from .driver_code import PREFIX, code_of
from .layout import Project

Taker = Callable[[list[Capture]], object]


@dataclass(frozen=True)
class Driven:
    driver: Path
    captures: list[Capture]
    outcome: Outcome
    failure: str
    made: dict[str, int]  # the calls of each function


@dataclass(frozen=True)
class _WithMade:
    """Some files, and all that we make for drivers."""

    files: set[Path]

    def __contains__(self, file: object) -> bool:
        return file in self.files or (isinstance(file, Path) and file.name.startswith(PREFIX))


def recorder_for(project: Project, has_functions: bool = True) -> Recorder:
    """Without `has_functions`, it only lets the drivers run unattended."""
    drivers = {*project.drivers, *project.unit_tests.files} - project.files.keys()
    files = {*project.files, *drivers} if has_functions else drivers
    return Recorder(_WithMade(files), _WithMade(drivers))


def label_of(drivers: list[Path], driver: Path) -> str:
    """The start of the names of its cases."""
    namesakes = Counter(re.sub(r"\W", "_", other.stem).lower() for other in drivers)
    plain = re.sub(r"\W", "_", driver.stem)
    return plain if namesakes[plain.lower()] < 2 else f"{plain}.{drivers.index(driver) + 1}"


def drive(
    project: Project, driver: Path, recorder: Recorder, take_all: Taker | None = None
) -> Driven:
    """Calls go to disk as they end, so a driver that hangs or crashes yields all but its last few.

    With `take_all`, there is no budget, and that is handed the calls page by page.
    """
    settings, code = project.settings, code_of(project, driver)
    program = code.program(project)
    call = Call(program.name, {}, () if program.source.main else None, settings.seed)
    call = replace(call, dialect=settings.dialect)  # type: ignore[arg-type]
    with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
        notebook = Notebook(Path(scratch), project.has_globals, keeps_all=bool(take_all))

        def run(instrument: Instrument, own: Notebook = notebook) -> Outcome:
            recorded = replace(OctaveCall.of(call), notebook=own)
            return program.run([recorded], settings.timeout, instrument)[0]

        outcome = run(recorder)
        if call.dialect == "matlab" and outcome.engine:
            guards = guards_for(program.sources(outcome), {}, outcome.read)
            # Recording takes most of the time, so it is done again only if a guard has stopped it.
            if guards:
                with tempfile.TemporaryDirectory(prefix="pyport-") as spare:
                    unattended = recorder_for(project, has_functions=False)
                    guarded = run(Both(guards, unattended), Notebook(Path(spare), False))
                if _stops_in(guarded) != _stops_in(outcome):
                    outcome = run(Both(guards, recorder))
        label, base = label_of(project.drivers, driver), Path(driver.anchor)
        reader = Reader(
            project, driver, label, recorder, call.dialect, True, base, notebook.own_files
        )
        captures, is_whole = list[Capture](), True
        for page in map(_page_in, sorted(notebook.folder.iterdir())):
            is_whole &= page is not None
            (take_all or captures.extend)(reader.captures(page) if page else [])
    reasons = [code.why_failed(outcome)]
    if not is_whole or any(note.kind == "unwritten" for note in outcome.notes):
        reasons.append(f"The record of a call could not be written. {NO_ROOM}")
    reasons.append(code.why_unparsed(program.sources(outcome)))
    failure, outcome = next(filter(None, reasons), ""), code.with_skips_counted(outcome)
    return Driven(driver, reader.with_repeats(captures), outcome, failure, reader.made or {})


def _stops_in(outcome: Outcome) -> tuple[bool, list[Note]]:
    return bool(outcome.engine), [note for note in outcome.notes if note.kind == "blocked"]


def _page_in(file: Path) -> Message | None:
    """None if it is cut short: Octave was stopped while it wrote it, or had no room."""
    with file.open("rb") as stream, suppress(ValueError, IndexError):
        return dict(wire.read(stream))
    return None
