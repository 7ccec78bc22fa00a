"""The fixtures folder: Octave's answer to every fixed case, and the traces of the study pages."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..engines.calls import Outcome
from ..engines.octave.lanes import in_lanes
from ..engines.octave.stage import Workspace
from ..errors import PyportError
from ..files import text_hash
from ..records.record import VERSION, Damaged, Record
from ..records.staleness import ABSENT, Files, Stale, changed_in_call
from ..records.store import Folder
from ..trace.events import Limits, Trace
from ..trace.m_probes import MTracer
from . import cases, places
from .cases import Case
from .reference import Answer, Reference, program_of

Progress = Callable[[list[Any]], Iterable[Any]]

# bagging.m and train.m have been reworded since 0.1.0, and give the same answers. Fixtures that
# have their earlier hashes are not stale.
_LATER_HASHES = {
    "9a707a11bb8f02cf1b9bdb0dfd33ad684270214f2488bb42ac79417a6e785d1e": (
        "500baaa23d5e06b5cd5899257702e5668d153a9010cb881df412f507fd04310d"
    ),
    "8cb62c8cf3ac4dc3fb992e3679281faad571d3d8ad6f2cfe431a5f7caa88ba36": (
        "c6f23b36159ae40953471edfcb981854e9a5ef3320979880123dff0882407eed"
    ),
}


def study_limits(name: str) -> Limits:
    return Limits(hits=4 if cases.LISTINGS.get(name, name) == "bagging" else 24)


def _sources(version: int = VERSION) -> list[Path]:
    """Version 1 had other scripts, which asked the same questions."""
    scripts = [*sorted(places.DRIVERS.glob("*.m")), Path(__file__).with_name("scripts.py")]
    return [*sorted(places.OUR_M.glob("*.m")), *(sorted(scripts) if version > 1 else [])]


def _source_hashes() -> dict[str, str]:
    return {path.name: text_hash(path.read_bytes()) for path in _sources()}


def _case_path(case: Case) -> str:
    return f"{case.routine}/{case.name}.json"


def _trace_path(name: str) -> str:
    return f"traces/{name}.json"


class Fixtures:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = Folder(folder or places.FIXTURES)
        self._mend = f"pyport regen --fixtures {folder}" if folder else "pyport regen"

    def answer(self, case: Case) -> Answer:
        record = self._read(_case_path(case), case)
        program = program_of(case.script.text, Workspace(places.DRIVERS))
        return Answer(record, self.folder.manifest.files[_case_path(case)][1], program)

    def trace(self, name: str) -> Trace:
        trace = self._read(_trace_path(name), cases.for_study(name)).outcome.trace
        assert trace
        return trace

    def regenerate(
        self, write: bool, progress: Progress = iter, jobs: int | None = None
    ) -> list[str]:
        """Ask Octave alone, for no port runs here. Returns a line for each file that differs."""
        self.folder.require_ours()
        reference, new = Reference(), {}
        fixed = [case for routine in cases.ROUTINES for case in cases.fixed(routine)]
        with in_lanes(reference.answer, fixed, jobs) as futures:
            answers = [future.result() for future in progress(futures)]
        for case, answer in zip(fixed, answers, strict=True):
            new[_case_path(case)] = (
                replace(answer.record, outcome=Outcome(values=answer.record.outcome.values)),
                answer.m_file,
            )
        for name in (*cases.ROUTINES, *cases.HELPERS):
            new[_trace_path(name)] = _traced(name, reference), f"{name}.m (ours)"
        for name, routine in cases.LISTINGS.items():
            path, label = _trace_path(name), f"{routine}.m (original)"
            if routine in reference.listings:
                new[path] = _traced(name, reference), label
            else:  # only a clone with the original can record it
                with suppress(Damaged):
                    call = cases.for_study(name).call
                    new[path] = replace(self.folder.read(path), call=call), label
        return self.folder.update(new, _source_hashes(), answer.record.outcome.engine, write)

    @cached_property
    def _stale_sources(self) -> list[str]:
        manifest = self.folder.manifest
        paths = dict.fromkeys(manifest.sources if manifest.version > 1 else (), places.OUR_M)
        paths |= {path.name: path.parent for path in _sources(manifest.version)}
        hashes = {name: _LATER_HASHES.get(own, own) for name, own in manifest.sources.items()}
        depends_on = {
            str(folder / name): hashes.get(name, ABSENT) for name, folder in paths.items()
        }
        return [
            Path(name).name for name in Files(places.OUR_M, self.folder.path).changed(depends_on)
        ]

    def _read(self, name: str, case: Case) -> Record:
        mend = f"Mend it with: {self._mend}"
        try:
            if self._stale_sources:
                raise Stale.since(self._stale_sources, "The fixtures are", mend)
            record = self.folder.read(name)
        except Damaged as error:
            raise PyportError(f"{error}. {mend}") from None
        if changed := changed_in_call(record.call, case.call):
            raise Stale.since(changed, f"The fixture {name} is", mend)
        return replace(record, call=case.call)


def _traced(name: str, reference: Reference) -> Record:
    is_listing = name in cases.LISTINGS
    case = cases.for_study(name)
    file = reference.listing_path(case.routine) if is_listing else places.OUR_M / f"{name}.m"
    tracer = MTracer([file], study_limits(name))
    program = reference.answer(case, may_use_listing=is_listing).program
    [outcome] = program.run([case.call], reference.timeout, tracer)
    if outcome.failure:
        raise PyportError(outcome.failure.message)
    return Record(case.call, Outcome(trace=outcome.trace))
