"""`pyport regen` in a project: from the drivers' calls to the records on disk."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ..check.report import caveats
from ..engines.octave.engine import start_octave
from ..errors import PyportError
from ..records import staleness
from ..records.record import Damaged
from ..syntax.m_resolver import address_of
from .captures import Capture
from .drivers import Driven, drive, label_of, recorder_for
from .findings import asked_again
from .fixtures import Fixtures, Kept, Origin, Run, Runs, recorded_settings
from .layout import Function, Project
from .measuring import unmeasured_in, with_rounding
from .pacing import Pace
from .planning import drivers_due, recipe_of
from .port_rounding import measure_for_ports
from .reference import Reference
from .settling import Settle, Settled, in_octave
from .unasked import with_all_outputs


@dataclass(frozen=True)
class Recording:
    changes: list[str]  # a line for each file
    kept: list[Kept]  # of the drivers that ran
    runs: list[Run]
    skipped: list[str] = field(default_factory=list)  # drivers


def regenerate(
    project: Project,
    write: bool,
    pace: Pace,
    names: Sequence[str] = (),
    runs_all: bool = False,
    replace_matlab: bool = False,
) -> Recording:
    """Of the drivers that `names` picks; or of all; or else of those whose files have changed."""
    start_octave()
    fixtures = Fixtures(project)
    others, old_runs = stored_in(fixtures, may_lose_matlab=replace_matlab)
    if replace_matlab:
        old_runs.pop(Origin.MATLAB, None)
    matlabs = [one for one in others if one.origin is Origin.MATLAB]
    outranked = {one.record.call.name for one in matlabs}
    recipe = recipe_of(project, outranked)
    due = drivers_due(fixtures, old_runs, recipe, names, runs_all or replace_matlab)
    skipped = [project.relative(driver) for driver in project.drivers if driver not in due]
    runs = {key: run for key, run in old_runs.items() if key in (Origin.MATLAB, *skipped)}

    project.libraries.clear()
    recorder = recorder_for(project)
    driven = pace.each(lambda driver: drive(project, driver, recorder), due, "Running drivers")
    new_runs = [_run_of(fixtures, one, recipe) for one in driven]
    runs |= {run.drivers[0]: run for run in new_runs}
    fixtures.note_libraries(run for run in runs.values() if run.origin is Origin.OCTAVE)
    reference = Reference(project, is_guarded=True)
    captures = [[c for c in one.captures if c.function.name not in outranked] for one in driven]
    kept = settle_all(list(zip(new_runs, captures, strict=True)), in_octave(reference), pace)
    kept += _with_more_outputs(fixtures, reference.for_new_calls(), kept, new_runs, pace)

    changed = [run for key, run in (*old_runs.items(), *runs.items()) if key not in skipped]
    touched = {name for run in changed for name in run.made or ()}
    touched |= {one.record.call.name for one in others}
    if not runs.keys() & skipped:
        touched = set(project.functions)
    earlier = _octaves_records(fixtures, old_runs, touched)
    labels = {runs[driver].label for driver in skipped if driver in runs}
    unchanged = [one for one in earlier if one.label in labels]
    findings, asking = asked_again(others, [*matlabs, *unchanged, *kept], reference)
    runs |= {Origin.SEARCH: asking} if asking.failures else {}
    if not (kept or skipped or matlabs or findings):
        raise PyportError(f"No call was recorded, so nothing was written. {_why_none(new_runs)}")

    is_alike = all(run.recipe == recipe for run in old_runs.values() if run.label)
    measured = with_rounding(kept + findings, earlier + others, reference, pace, is_alike)
    for run in new_runs:
        run.unmeasured = unmeasured_in(one for one in measured if one.label == run.label)
    for key in runs.keys() & old_runs.keys() if not write else ():  # these are part of no answer
        old = old_runs[key]
        runs[key] = replace(runs[key], recipe=old.recipe, unmeasured=old.unmeasured)
    engines = (one.outcome.engine for one in driven if one.outcome.engine)
    octave = next(engines, fixtures.folder.manifest.octave if old_runs else "")
    untouched = project.functions.keys() - touched
    changes = fixtures.update(measured + unchanged + matlabs, runs, octave, write, untouched)
    changes += measure_for_ports(project, pace) if write else []
    return Recording(changes, kept, [*new_runs, asking], skipped)


def stored_in(fixtures: Fixtures, may_lose_matlab: bool) -> tuple[list[Kept], Runs]:
    """The records that the drivers cannot make again, and the runs whose records are whole."""
    folder = fixtures.folder
    folder.require_ours()
    if not fixtures.exist and not any(folder.path.glob("*/*.json")):
        return [], {}
    kept: list[Kept] = []
    try:
        runs = dict(fixtures.runs) if folder.manifest else {}
        kept += fixtures.from_origin(Origin.SEARCH)
        kept += [] if may_lose_matlab else fixtures.from_origin(Origin.MATLAB)
    except Damaged as error:
        names = (file.name for file in folder.path.glob("*/*.json"))
        if any(name.startswith(("matlab.", "search.")) for name in names) and not may_lose_matlab:
            raise PyportError(
                f"{error}, and the drivers cannot make all these records again. Restore it, or "
                "give up what cannot be read with: pyport regen --replace-matlab"
            ) from None
        return kept, {}
    try:
        for name in folder.manifest.files:
            folder.data_of(name)
    except Damaged:
        return kept, {key: run for key, run in runs.items() if run.origin is not Origin.OCTAVE}
    return kept, runs


def settle_all(runs: list[tuple[Run, list[Capture]]], settle: Settle, pace: Pace) -> list[Kept]:
    """Each run is told of the functions that lost a call."""
    groups: defaultdict[tuple[int, str, str], list[Capture]] = defaultdict(list)
    for number, (_, captures) in enumerate(runs):
        for capture in captures:
            groups[number, capture.label, capture.function.name].append(capture)

    def settled(key: tuple[int, str, str]) -> Settled:
        return Settled.of(groups[key], settle, runs[key[0]][0].origin)

    keys, kept = sorted(groups), []
    for (number, _, name), one in zip(
        keys, pace.each(settled, keys, "Choosing calls"), strict=True
    ):
        run = runs[number][0]
        kept += one.kept
        if one.trouble:
            run.unrecorded.setdefault(name, one.trouble)
        if one.block:
            run.blocked = dict(sorted((run.blocked | {name: one.block}).items()))
    return kept


def _with_more_outputs(
    fixtures: Fixtures, reference: Reference, kept: list[Kept], runs: list[Run], pace: Pace
) -> list[Kept]:
    project = fixtures.project
    groups: defaultdict[tuple[str, Function], list[Kept]] = defaultdict(list)
    for one in kept:
        groups[one.label, project.functions[one.record.call.name]].append(one)
    found = pace.each(
        lambda key: with_all_outputs(key[1], groups[key], reference),
        list(groups),
        "Asking for more",
    )
    more = [one for group in found for one in group]
    for run in runs:  # more outputs may have taken more files
        used = [one.record.depends_on.items() for one in more if one.label == run.label]
        if unknown := {
            name: own for items in used for name, own in items if name not in run.sources
        }:
            run.sources = dict(sorted((run.sources | unknown).items()))
            run.named = fixtures.files_named_in(run)
    return more


def _octaves_records(fixtures: Fixtures, runs: Runs, functions: Collection[str]) -> list[Kept]:
    if not any(run.origin is Origin.OCTAVE for run in runs.values()):
        return []
    stored = (kept for name in sorted(functions) for kept in fixtures.with_repeats(name))
    return [kept for kept in stored if kept.origin is Origin.OCTAVE]


def _run_of(fixtures: Fixtures, driven: Driven, recipe: str) -> Run:
    project, driver = fixtures.project, driven.driver
    name, failure = project.relative(driver), driven.failure.replace(f"{project.root}/", "")
    inner = {function.file for ran in {c.ran for c in driven.captures} for function in ran}
    outcome = replace(driven.outcome, ran=(driver, *driven.outcome.ran, *inner))
    blocked = sorted({c.function.name for c in driven.captures if c.is_blocked})
    run = Run(
        Origin.OCTAVE,
        [name],
        label_of(project.drivers, driver),
        recorded_settings(project),
        recipe,
        sources=staleness.of_outcome(
            outcome, project.root, address_of(driver).home, project.fixtures
        ),
        made=driven.made,
        failures={name: failure} if failure else {},
        blocked=dict.fromkeys(blocked, failure.partition("\n")[0]),
        notes=caveats(driven.outcome.notes),
    )
    run.named = fixtures.files_named_in(run)
    return run


def _why_none(runs: list[Run]) -> str:
    found = (item for run in runs for item in (run.failures | run.unrecorded).items())
    reasons = [f"{name}: {why}" for name, why in found]
    return " ".join(reasons[:3]) or (
        "The drivers call none of the functions in `matlab`. `pyport explore` looks for calls."
    )
