"""`pyport verify --all-calls`: run the drivers, and give the ports the calls that were not kept."""

import threading
from collections import Counter, defaultdict
from dataclasses import replace

from ..judge.verdict import Verdict
from ..records.record import fingerprint
from .captures import Capture
from .drivers import drive, recorder_for
from .findings import FROM_A_DRIVER
from .fixtures import Kept, Origin
from .pacing import Pace
from .reference import Reference
from .replay import Replayer
from .rows import AGREEING, Row
from .settling import Settled, in_octave

MOST_KEPT = 20  # of one function's calls that do not pass; it is then given no more


def check_all_calls(replayer: Replayer, rows: list[Row], pace: Pace) -> list[str]:
    """Bring the rows that agree so far up to date. Returns the failures of drivers."""
    project = replayer.project
    due = {row.name: row for row in rows if row.verdict in AGREEING and not row.is_matlabs}
    due = {name: row for name, row in due.items() if row.made is None or row.checked < row.made}
    checker, recorder = _Checker(replayer, due), recorder_for(project)
    calling = (run for run in replayer.runs.values() if run.made is None or due.keys() & run.made)
    names = {driver for run in calling for driver in run.drivers} if due else set()
    drivers = [driver for driver in project.drivers if project.relative(driver) in names]
    driven = pace.each(
        lambda d: drive(project, d, recorder, checker.take), drivers, "Running drivers"
    )
    made = sum((Counter(one.made) for one in driven), Counter[str]())
    for name, row in due.items():
        row.made, row.checked = made[name], checker.checked[name]
        replayer.concluder.conclude(row, checker.troubles.get(name, ""))
    if checker.findings:
        replayer.fixtures.add(checker.findings)
    stopped = ((project.relative(one.driver), one.failure) for one in driven if one.failure)
    return [f"{name} stopped: {why}" for name, why in stopped if not project.accepts(name)]


class _Checker:
    def __init__(self, replayer: Replayer, rows: dict[str, Row]) -> None:
        self._replayer, self._rows = replayer, rows
        self._reference = Reference(replayer.project, is_guarded=True)
        self._seen = {
            fingerprint(kept.record.call) for row in rows.values() for kept in row.records
        }
        self._lock = threading.Lock()  # the drivers run side by side
        self.checked = Counter[str]()
        self.troubles: dict[str, str] = {}
        self.findings: list[Kept] = []

    def take(self, captures: list[Capture]) -> None:
        by_function = defaultdict(list)
        for capture in captures:
            by_function[capture.function.name].append(capture)
        with self._lock:
            for name in by_function.keys() & self._rows.keys():
                self._check(self._rows[name], by_function[name])

    def _check(self, row: Row, captures: list[Capture]) -> None:
        room = MOST_KEPT - len(row.failures)
        if not room or any(one.gave_no_answer for one in row.failures):
            return
        settled = Settled.of(captures, in_octave(self._reference), Origin.OCTAVE, keeps_all=True)
        if settled.trouble:
            self.troubles.setdefault(row.name, settled.trouble)
        new = []
        for kept in settled.kept:
            if (own := fingerprint(kept.record.call)) in self._seen:
                self.checked[row.name] += kept.times
            else:
                self._seen.add(own)
                new.append(replace(kept, case=FROM_A_DRIVER + own[:8], origin=Origin.SEARCH))
        for one in self._replayer.replaying(row).each(new):
            self.checked[row.name] += one.kept.times
            row.more_values += one.attempt.report.comparison.values * one.attempt.report.passes
            row.is_inexact |= one.attempt.report.verdict is Verdict.CLOSE
            if not one.attempt.report.passes:
                [record] = self._reference.with_rounding([one.attempt.report.record])
                self.findings.append(replace(one.kept, record=record))
                row.records.append(one.kept)
                row.replayed.append(one)
                if not (room := room - 1):
                    break
