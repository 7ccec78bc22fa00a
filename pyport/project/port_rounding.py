"""Measure the rounding that was past the budget, for the calls on which today's ports need it.

To measure it for every call of a large project would take ten times as long as all else.
"""

from dataclasses import replace

from ..judge.verdict import Verdict
from ..records.record import Record
from .fixtures import Kept
from .layout import Project
from .pacing import Pace
from .reference import Reference
from .replay import Replayer
from .rows import Row, Standing

BUDGET = 1_000_000  # of work, for one function
BUDGET_IF_DIFFERENT = 1  # the first few calls show whether rounding explains that


def measure_for_ports(project: Project, pace: Pace) -> list[str]:
    """Of records that are on disk. Returns a line for each file that it has changed."""
    replayer = Replayer(project, has_octave=False, is_partial=True)
    fixtures, reference = replayer.fixtures, Reference(project)
    names = {name for run in fixtures.runs.values() for name in run.unmeasured}
    if not (names := names & project.functions.keys()):
        return []
    with replayer:
        rows = replayer.judge(sorted(names), pace)
    groups = [(row, group) for row in rows for group in _needed(row)]

    def measured(task: tuple[Row, list[Record]]) -> list[Record]:
        row, records = task
        is_different = row.verdict is Standing.DIFFERENT
        return reference.with_rounding(records, BUDGET_IF_DIFFERENT if is_different else BUDGET)

    new: dict[tuple[str, str], Record] = {}
    for (row, old), records in zip(groups, pace.each(measured, groups, "Measuring"), strict=True):
        cases = {id(kept.record): kept.case for kept in row.records}
        pairs = zip(old, records, strict=True)
        new |= {(row.name, cases[id(a)]): b for a, b in pairs if b.variation.noise is not None}
    changed = {name for name, _ in new}
    kept = [one for name in changed for one in _with(new, name, fixtures.with_repeats(name))]
    octave, untouched = fixtures.folder.manifest.octave, project.functions.keys() - changed
    return fixtures.update(kept, fixtures.runs, octave, True, untouched) if new else []


def _needed(row: Row) -> list[list[Record]]:
    """By their folders, and the worst first. None, if the port differs whatever the rounding."""
    if not all(one.attempt.report.needs_rounding for one in row.differing):
        return []
    due = [one for one in row.failures if one.attempt.report.needs_rounding]
    groups: dict[str, list[Record]] = {}
    for one in sorted(due, key=lambda one: one.attempt.report.verdict is not Verdict.DIFFERENT):
        groups.setdefault(one.kept.record.call.before.folder, []).append(one.kept.record)
    return list(groups.values())


def _with(new: dict[tuple[str, str], Record], name: str, stored: list[Kept]) -> list[Kept]:
    """Cases that share a record still do."""
    by_old = {id(one.record): new[name, one.case] for one in stored if (name, one.case) in new}
    return [replace(one, record=by_old.get(id(one.record), one.record)) for one in stored]
