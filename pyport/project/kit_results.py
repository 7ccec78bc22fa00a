"""`pyport regen --from`: take in what a kit has recorded."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..engines.octave.locate import has_octave
from ..errors import InputError, PyportError
from ..files import read_bytes
from ..records.record import Record
from ..syntax.m_source import MSource, read_m
from ..trace.coverage import Place, Probes
from ..trace.recorder import Recorder
from ..values.mat import variables_in
from ..values.model import as_fields
from .captures import Capture, Reader, Unusable, may_write_files
from .driver_code import code_of
from .drivers import label_of
from .fixtures import Fixtures, Origin, Run
from .kit import COMMAND, FORMAT, RESULTS, VERSION
from .layout import KIT_MARK, Project
from .measuring import unmeasured_in, with_rounding
from .pacing import Pace
from .port_rounding import measure_for_ports
from .recording import Recording, settle_all, stored_in
from .reference import Reference
from .settling import one_by_one


def take_in(project: Project, kit: Path, write: bool, pace: Pace) -> Recording:
    """MATLAB's records replace all others of their functions. Octave's of the rest stay."""
    index, fixtures = _index_of(kit, project), Fixtures(project)
    findings, old_runs = stored_in(fixtures, may_lose_matlab=True)
    about = _item(kit / RESULTS / "run.mat")
    is_octave = bool(about["is_octave"].item())
    run = _run_of(project, index, about, is_octave)
    drivers = [project.place(name) for name in index["drivers"]]
    recorder, captures, made = _recorder(index, project), [], Counter[str]()
    for number, driver in enumerate(pace.progress(drivers, "Reading calls"), 1):
        label = f"matlab.{label_of(drivers, driver)}"
        dialect = "octave" if is_octave else "matlab"
        base = project.place(index["base"])
        reader = Reader(project, driver, label, recorder, dialect, is_octave, base)  # type: ignore[arg-type]
        files = sorted((kit / RESULTS / str(number)).glob("*.mat"))
        own = [capture for file in files for capture in reader.captures(_item(file))]
        sources = code_of(project, driver).sources if driver in project.drivers else []
        captures += _without_file_effects(reader.with_repeats(own), sources)
        made.update(reader.made)
    run.made = dict(sorted(made.items())) or None
    settler = _Settler(project)
    kept = settle_all([(run, captures)], one_by_one(settler.settle), pace)
    if not kept:
        failures = [f"{driver}: {why}" for driver, why in run.failures.items()]
        raise PyportError(f"The kit recorded no call. {' '.join(failures[:3])}".strip())
    if has_octave():
        kept = with_rounding(kept, [], settler.reference, pace, is_alike=False)
    run.unmeasured = unmeasured_in(kept)

    runs = {key: old for key, old in old_runs.items() if old.origin is Origin.OCTAVE}
    if any(map(fixtures.stale_in, runs.values())):
        runs = {}
    outranked = {one.record.call.name for one in kept}
    octaves = fixtures.from_origin(Origin.OCTAVE) if runs else []
    others = findings + [one for one in octaves if one.record.call.name not in outranked]
    octave = fixtures.folder.manifest.octave if runs else ""
    changes = fixtures.update(kept + others, runs | {Origin.MATLAB: run}, octave, write)
    changes += measure_for_ports(project, pace) if write and has_octave() else []
    return Recording(changes, kept, [run])


def _run_of(project: Project, index: dict[str, Any], about: dict[str, Any], is_octave: bool) -> Run:
    version = str(about["version"])
    engine = f"MATLAB kit in Octave {version}" if is_octave else f"MATLAB {version}"
    run = Run(Origin.MATLAB, index["drivers"], engine=engine)
    if is_octave:
        run.notes.append("The kit ran in Octave, so these are Octave's own answers, not MATLAB's.")
    owned = {project.relative(f.file) for f in project.functions.values()} | {*index["drivers"]}
    run.sources = {name: own for name, own in index["files"].items() if name not in owned}
    for driver, failure in zip(index["drivers"], about["failures"].flat, strict=True):
        if len(failure):
            run.failures[driver] = " ".join(str(failure).split())
    return run


def _index_of(kit: Path, project: Project) -> dict[str, Any]:
    try:
        index = json.loads(read_bytes(kit / KIT_MARK))
        is_newer = index["format"] == FORMAT and index["version"] > VERSION
    except (InputError, ValueError, KeyError, TypeError):
        raise InputError(f"{kit} is not a folder that `pyport kit` wrote") from None
    if is_newer:
        raise InputError(f"{kit} is from a newer pyport; upgrade to read it")
    if not (kit / RESULTS / "run.mat").exists():
        raise InputError(f"{kit} has no finished results; run {COMMAND} there in MATLAB")
    if changed := Fixtures(project).today.changed(index["files"]):
        raise InputError(f"{', '.join(changed[:5])} changed since {kit} was made; make a new kit")
    return dict(index)


def _item(file: Path) -> dict[str, Any]:
    return as_fields(variables_in(file)["item"])


def _recorder(index: dict[str, Any], project: Project) -> Recorder:
    places = [Place(project.place(file), name, marks) for file, name, marks in index["probes"]]
    functions = [(project.place(file), name) for file, name in index["functions"]]
    return Recorder((), (), Probes(places), functions)


def _without_file_effects(captures: list[Capture], driver: list[MSource]) -> list[Capture]:
    """MATLAB does not tell us which files a call writes, nor whether it read one that was new."""
    files = {function.file for capture in captures for function in capture.ran}
    if not any(map(may_write_files, [*driver, *map(read_m, files)])):
        return captures
    trouble = "it uses files in a driver that writes some, which the kit cannot record"
    return [replace(c, record=None, trouble=trouble) if c.touches_files else c for c in captures]


class _Settler:
    def __init__(self, project: Project) -> None:
        self._project, self.reference = project, Reference(project)

    def settle(self, capture: Capture, record: Record) -> Record:
        """A call cannot be made again alone, so only one whose whole history is known is kept."""
        program = self._project.program(capture.function, record.call.before.folder)
        sources = program.sources(record.outcome)
        stateful = [s for source in sources for s in source.statements if s.keyword == "persistent"]
        is_own_state = all(s.scope == capture.function.own_name for s in stateful)
        is_known = is_own_state and capture.age == len(record.call.before.calls) + 1
        if capture.has_history and not is_known:
            raise Unusable("it depends on persistent variables that earlier calls had set")
        if capture.has_read_a_clock:
            record = self.reference.with_clocks(capture.function, record)
        return self.reference.with_dependencies(record)
