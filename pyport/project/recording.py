"""`pyport regen` in a project: from the drivers' calls to the records on disk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..check.report import caveats
from ..engines.octave.engine import start_octave
from ..engines.octave.lanes import in_lanes
from ..errors import NoVerdict, PyportError
from ..records import staleness
from ..records.record import VERSION, Damaged, Record, dumps, without_engine
from ..syntax.m_resolver import address_of
from ..values.model import as_array, is_numeric
from .captures import Capture, Unusable
from .drivers import Driven, drive, recorder_for
from .fixtures import Fixtures, Kept, Origin, Run, recorded_settings
from .layout import Function, Project
from .raising import Raised
from .reference import Reference
from .selection import Selection, Settle

Progress = Callable[[Sequence[Any], str], Iterable[Any]]

_SKIPPED = "it was skipped when it was recorded; run: pyport regen"


def quietly(items: Sequence[Any], _: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Recording:
    changes: list[str]  # a line for each file
    kept: list[Kept]
    run: Run


def regenerate(
    project: Project, write: bool, replace_matlab: bool = False, progress: Progress = quietly
) -> Recording:
    start_octave()
    fixtures = Fixtures(project)
    earlier, runs = stored_in(fixtures, may_lose_matlab=replace_matlab)
    if replace_matlab:
        earlier = [kept for kept in earlier if kept.origin is not Origin.MATLAB]
        runs.pop(Origin.MATLAB, None)
    project.libraries.clear()

    recorder = recorder_for(project)
    with in_lanes(lambda driver: drive(project, driver, recorder), project.drivers) as futures:
        driven = [future.result() for future in progress(futures, "Running drivers")]
    project.add_libraries(address_of(f).home for one in driven for f in one.outcome.ran)
    run, reference = _run_of(project, driven), Reference(project, is_guarded=True)
    kept = [one for one in earlier if one.origin is Origin.MATLAB]
    outranked = {one.record.call.name for one in kept}
    captures = [c for one in driven for c in one.captures if c.function.name not in outranked]
    kept += select(captures, _settler(project, reference, run), Origin.OCTAVE, run, progress)
    found = [k for k in earlier if k.origin is Origin.SEARCH and _is_wanted(project, k, kept)]
    kept += _asked_again(project, reference, found, run)
    run.blocked = dict(sorted(run.blocked.items()))  # the lanes add to it in any order
    if not kept:
        reasons = [*run.failures, *(f"{n}: {why}" for n, why in run.unrecorded.items())]
        advice = " ".join(reasons[:3]) or "The drivers call none of the functions in `matlab`."
        raise PyportError(f"No call was recorded, so nothing was written. {advice}")
    kept = with_rounding(kept, earlier, reference, progress, [Origin.OCTAVE, Origin.SEARCH])
    engines = (one.outcome.engine for one in driven if one.outcome.engine)
    octave = next(engines, "")
    return Recording(fixtures.update(kept, runs | {Origin.OCTAVE: run}, octave, write), kept, run)


def stored_in(fixtures: Fixtures, may_lose_matlab: bool) -> tuple[list[Kept], dict[Origin, Run]]:
    """What is there already. Octave's own records can be made again, but no others."""
    fixtures.folder.require_ours()
    if not fixtures.exist and not any(fixtures.folder.path.glob("*/*.json")):
        return [], {}
    kept: list[Kept] = []
    try:
        runs = dict(fixtures.runs) if fixtures.folder.manifest else {}
        kept += fixtures.from_origin(Origin.SEARCH)
        kept += [] if may_lose_matlab else fixtures.from_origin(Origin.MATLAB)
    except Damaged as error:
        names = (file.name for file in fixtures.folder.path.glob("*/*.json"))
        if any(name.startswith(("matlab.", "search.")) for name in names) and not may_lose_matlab:
            raise PyportError(
                f"{error}, and the drivers cannot make all these records again. Restore it, or "
                "give up what cannot be read with: pyport regen --replace-matlab"
            ) from None
        return kept, {}
    with suppress(Damaged):
        kept += fixtures.from_origin(Origin.OCTAVE)
    return kept, runs


def select(
    captures: list[Capture], settle: Settle, origin: Origin, run: Run, progress: Progress
) -> list[Kept]:
    by_function: defaultdict[Function, list[Capture]] = defaultdict(list)
    for capture in captures:
        by_function[capture.function].append(capture)
    functions, kept = sorted(by_function, key=lambda f: f.name), []
    usable = [[c for c in by_function[function] if not c.is_blocked] for function in functions]
    with in_lanes(lambda own: Selection.among(own, settle), usable) as futures:
        selections = [future.result() for future in progress(futures, "Choosing calls")]
    for function, selection in zip(functions, selections, strict=True):
        kept += [Kept(case, origin, record) for case, record in selection.records.items()]
        if selection.trouble:
            run.unrecorded[function.name] = selection.trouble
    return kept


def with_rounding(
    kept: list[Kept],
    earlier: list[Kept],
    reference: Reference,
    progress: Progress,
    origins: list[Origin],
) -> list[Kept]:
    """A record that has not changed keeps the noise that was measured for it."""
    known = {(one.record.call.name, one.case): one.record for one in earlier}

    groups: defaultdict[tuple[str, str], list[Kept]] = defaultdict(list)
    done = []
    for one in kept:
        old = known.get((one.record.call.name, one.case))
        if one.origin not in origins:
            done.append(one)
        elif old and _is_measured_twin(old, one.record):
            done.append(replace(one, record=old))
        else:  # by folder first, since each needs its own copy of the project
            groups[one.record.call.before.folder, one.record.call.name].append(one)

    def measured(group: list[Kept]) -> list[Kept]:
        records = reference.with_rounding([one.record for one in group])
        return [replace(one, record=r) for one, r in zip(group, records, strict=True)]

    with in_lanes(measured, [groups[key] for key in sorted(groups)]) as futures:
        return done + [k for f in progress(futures, "Measuring rounding") for k in f.result()]


def _is_measured_twin(old: Record, new: Record) -> bool:
    def unmeasured(record: Record) -> bytes:
        variation = replace(record.variation, noise=None)
        return dumps(without_engine(replace(record, variation=variation, in_double=None)))

    is_measured = old.version == VERSION and old.variation.noise is not None
    return is_measured and unmeasured(old) == unmeasured(new)


def _run_of(project: Project, driven: list[Driven]) -> Run:
    run = Run(recorded_settings(project))
    for one in driven:
        ran = {one.driver, *one.outcome.ran, *(f.file for c in one.captures for f in c.ran)}
        outcome = replace(one.outcome, ran=tuple(ran))
        places = project.root, address_of(one.driver).home, project.fixtures
        run.sources |= staleness.of_outcome(outcome, *places)
        failure = one.failure.replace(f"{project.root}/", "")
        if failure:
            run.failures.append(f"{project.relative(one.driver)}: {failure}")
        run.blocked |= {c.function.name: failure for c in one.captures if c.is_blocked}
    run.sources = dict(sorted(run.sources.items()))
    run.named = Fixtures(project).files_named_in(run)
    run.notes = caveats([note for one in driven for note in one.outcome.notes])
    return run


def _settler(project: Project, reference: Reference, run: Run) -> Settle:
    def settle(capture: Capture, record: Record) -> Record:
        """What a call did to files, or owes to earlier calls, shows only when it is made alone."""
        function, call = capture.function, record.call
        if not (call.before.folder or capture.has_history):
            return reference.with_dependencies(reference.with_clocks(function, record))
        if project.settings_of(function).skip:
            raise Unusable(_SKIPPED)
        try:
            alone = reference.answer(function, call)
        except PyportError as error:
            if isinstance(error, NoVerdict):
                run.blocked[function.name] = str(error)
            raise Unusable(str(error)) from None
        if alone.outcome.failure and not record.outcome.failure:
            message = alone.outcome.failure.message.replace(f"{project.root}/", "")
            raise Unusable(f"it fails when it is called alone. {message}")
        if alone.outcome.failure:
            alone = replace(alone, outcome=replace(alone.outcome, failure=record.outcome.failure))
        if capture.has_history:  # of which it was given only a part
            return alone
        if not _is_like(alone, record):
            raise Unusable("it answers otherwise when it is called alone")
        return replace(alone, outcome=replace(alone.outcome, next_draws=record.outcome.next_draws))

    return settle


def _is_like(alone: Record, driven: Record) -> bool:
    """By their branches and numbers. Paths and clocks may well differ."""
    ours, theirs = alone.outcome.leaves, driven.outcome.leaves
    timed = {*alone.variation.timings, *alone.variation.dated, *alone.outcome.shown.results}
    numbers = (n for n in ours.keys() - timed if is_numeric(ours[n]) and is_numeric(theirs.get(n)))
    are_equal = all(
        np.array_equal(as_array(ours[n]), as_array(theirs[n]), equal_nan=True) for n in numbers
    )
    return are_equal and alone.reached == driven.reached


def _is_wanted(project: Project, found: Kept, known: list[Kept]) -> bool:
    """A finding goes once the settings put it outside the search."""
    call, outcome = found.record.call, found.record.outcome
    if not (function := project.functions.get(call.name)):
        return True  # it is reported when it is asked again
    records = [one.record for one in known if one.record.call.name == call.name]
    usual = [values for r in records for values in (r.call.inputs, r.outcome.values)]
    return not project.narrowing_of(function).rules_out(call.inputs, outcome.values, usual)


def _asked_again(
    project: Project, reference: Reference, found: list[Kept], run: Run
) -> Iterable[Kept]:
    """The inputs that a search has found, with today's answers. A slip in a .m loses none."""
    for kept in found:
        call = replace(kept.record.call, dialect=project.settings.dialect)  # type: ignore[arg-type]
        case = f"{call.name}, case {kept.case}"
        if not (function := project.functions.get(call.name)):
            run.failures.append(f"{case}, which is now dropped: there is no such function")
            continue
        try:
            record = reference.answer(function, call)
            if not (failure := record.outcome.failure):
                yield replace(kept, record=record)
            elif failure.file and Raised(failure.file, failure.line or 0).is_from_a_check:
                run.failures.append(f"{case}, which is now dropped: {failure.message}")
            else:
                raise PyportError(failure.message)
        except PyportError as error:
            run.failures.append(f"{case}, which is stale until you mend or delete it: {error}")
            yield kept
