"""What `pyport verify` finds in a project."""

import shlex
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from ..check.pair import Attempt, Pair
from ..diagnose.finding import Finding
from ..judge.verdict import Verdict
from ..syntax.m_blocks import Mark, Share, lines_of
from ..syntax.source import root_of
from ..values.model import Handle, Opaque
from ..wording import counted
from .fixtures import Kept, Origin
from .layout import Function


class Standing(StrEnum):
    """A function's verdict, or why the judge was not asked."""

    IDENTICAL = Verdict.IDENTICAL.value
    CLOSE = Verdict.CLOSE.value
    DIFFERENT = Verdict.DIFFERENT.value
    ERROR = Verdict.NONE.value
    KNOWN = "known"  # it differs, as the settings accept
    UNPORTED = "unported"
    UNCALLED = "uncalled"
    SKIPPED = "skipped"


AGREEING = (Standing.IDENTICAL, Standing.CLOSE)
MOST_LISTED = 100  # of a function's differing calls, in JSON
FAILING = (Standing.DIFFERENT, Standing.ERROR)


@dataclass(frozen=True)
class Replayed:
    kept: Kept
    pair: Pair
    attempt: Attempt

    @property
    def gave_no_answer(self) -> bool:
        """The port hung, died or could not be imported."""
        failure = self.attempt.outcome.failure
        return bool(failure and not (failure.is_raised or failure.is_a_slip))


@dataclass
class Row:
    function: Function
    m_file: str
    records: list[Kept] = field(default_factory=list)
    verdict: Standing = Standing.UNCALLED
    port: str = ""
    reason: str = ""  # for an error, or for skipping it
    replayed: list[Replayed] = field(default_factory=list)
    made: int | None = None  # calls by the drivers, if they were counted
    checked: int = 0  # how many of those the port was given; a repeat counts with its first
    more_values: int = 0  # in the calls of --all-calls that passed, and were not kept
    is_inexact: bool = False  # in any of those
    blamed_on: str | None = None
    keeps_state: bool = False  # though the .m has none
    has_rival: bool = False  # a namesake, which has the port
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def failures(self) -> list[Replayed]:
        return [one for one in self.replayed if not one.attempt.report.passes]

    @property
    def differing(self) -> list[Replayed]:
        return [one for one in self.replayed if one.attempt.report.verdict is Verdict.DIFFERENT]

    @property
    def values(self) -> int:
        return self.more_values + sum(one.attempt.report.comparison.values for one in self.replayed)

    @property
    def reached(self) -> set[Mark]:
        marks = {mark for kept in self.records for mark in kept.record.reached}
        return marks.intersection(self.function.marks)

    @property
    def uncovered(self) -> list[int]:
        return lines_of(set(self.function.marks) - self.reached)

    @property
    def compared(self) -> set[str]:
        names = {name for one in self.replayed for name in one.attempt.report.compared}
        return set(map(root_of, names))

    @property
    def not_compared(self) -> list[str]:
        """The outputs that the port does not return, or that the settings leave out."""
        declared = self.replayed[0].pair.program.outputs if self.verdict in AGREEING else None
        known = {*self.compared, "varargout"}
        return [name for name in declared or () if name not in known]

    @property
    def readings(self) -> list[str]:
        """How the port took its inputs in the calls that pass, if not in the plainest way."""
        passing = (one.attempt.report for one in self.replayed if one.attempt.report.passes)
        return list(dict.fromkeys(report.reading for report in passing if report.reading))

    @property
    def callees(self) -> list[str]:
        return sorted({name for kept in self.records for name in kept.record.callees})

    @property
    def is_matlabs(self) -> bool:
        return any(kept.origin is Origin.MATLAB for kept in self.records)

    @property
    def reference(self) -> str:
        engines = (
            kept.record.outcome.engine
            for kept in self.records
            if (kept.origin is Origin.MATLAB) is self.is_matlabs
        )
        return ("" if self.is_matlabs or not self.records else "Octave ") + next(engines, "")

    @property
    def first_difference(self) -> Finding | None:
        """Without Octave, it has the values but no line."""
        if not self.differing:
            return None
        report = self.differing[0].attempt.report
        wrong = report.comparison.differences[0]
        plain = Finding(wrong.name, place=wrong.place, octave=wrong.octave, python=wrong.python)
        return report.first_difference or replace(plain, element=list(wrong.element))

    def explanation(self) -> str:
        if not self.differing:
            return f"{self.name}: {self.reason}"
        first = self.differing[0]
        report, count = first.attempt.report, f"{len(self.differing)} of {len(self.replayed)}"
        change = f" {self.reason}" if self.reason else ""
        heading = f"{self.name} differs in {count} calls.{change} Case {first.kept.case}:"
        lines = [heading, *(f"  {wrong}" for wrong in report.comparison.differences[:3])]
        if first.kept.origin is Origin.MATLAB and "Octave" not in self.reference:
            lines = [line.replace(": Octave ", ": MATLAB ", 1) for line in lines]
        if self.blamed_on:
            return "\n".join(
                [*lines, f"  It calls {self.blamed_on}, which fails. Mend that first."]
            )
        if report.first_difference:
            lines.append(str(report.first_difference))
        return "\n".join(lines + [f"Note: {note}" for note in report.all_notes])

    def as_json(self) -> dict[str, Any]:
        first = self.first_difference
        return {
            "routine": self.name,
            "m_file": self.m_file,
            "octave": self.reference.removeprefix("Octave "),
            "made": self.made,
            "checked": self.checked,
            "cases": len(self.records),
            "values": self.values,
            "failed": len(self.failures),
            "verdict": self.verdict,
            "recorded": True,
            "reference": self.reference,
            "port": self.port,
            "reason": self.reason,
            "uncovered": self.uncovered,
            "not_compared": self.not_compared,
            "readings": self.readings,
            "first_difference": first and first.as_json(),
            "blamed_on": self.blamed_on,
        }


@dataclass
class Summary:
    rows: list[Row]  # leaves first
    errors: list[str] = field(default_factory=list)  # of the project as a whole
    notes: list[str] = field(default_factory=list)
    least: tuple[float, float] = (0, 0)  # percent of statements and of branches
    is_paired_only: bool = False  # a function without a port is no failure
    has_run_drivers: bool = False

    def having(self, *verdicts: Standing) -> list[Row]:
        return [row for row in self.rows if row.verdict in verdicts]

    @property
    def coverage(self) -> dict[str, Share]:
        """Of all that is not skipped, called or not."""
        rows = [row for row in self.rows if row.verdict is not Standing.SKIPPED]
        return Share.both([(row.reached, row.function.marks) for row in rows])

    @property
    def shortfalls(self) -> list[str]:
        return [
            f"Coverage of {name} is {share}, below the minimum of {least:g}%."
            for (name, share), least in zip(self.coverage.items(), self.least, strict=True)
            if share.percent < least
        ]

    @property
    def verdict(self) -> str:
        judged = [Verdict(row.verdict) for row in self.having(*AGREEING, *FAILING)]
        verdict = Verdict.of_all([*judged, Verdict.NONE if self.errors else Verdict.IDENTICAL])
        if not verdict.passes:
            return verdict
        if self.having(Standing.UNPORTED) and not self.is_paired_only:
            return Standing.UNPORTED
        if self.shortfalls:
            return "uncovered"
        return Standing.KNOWN if self.having(Standing.KNOWN) else verdict

    @property
    def next_to_port(self) -> Row | None:
        """The first with a record of an answer. Leaves come first."""
        unported = self.having(Standing.UNPORTED)
        usable = (row for row in unported if any(map(_has_an_answer, row.records)))
        return next(usable, None)

    def closing_lines(self) -> list[str]:
        counts = Counter(row.verdict for row in self.rows)
        tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Standing if counts[verdict])
        shares = ", ".join(f"{name} {share}" for name, share in self.coverage.items())
        functions = counted(len(self.rows), "function")
        lines = [f"{functions}: {tally}. Coverage of the .m: {shares}.", *self.shortfalls]
        agreeing = (row for row in self.having(*AGREEING) if not row.is_matlabs)
        if left := sum(max((row.made or 0) - row.checked, 0) for row in agreeing):
            advice = "" if self.has_run_drivers else " To check them too: pyport verify --all-calls"
            lines.insert(
                0, f"{counted(left, 'call')} of the functions that agree went unchecked.{advice}"
            )
        if row := self.next_to_port:
            lines.append(
                f"Port next: {row.name}, in {row.m_file}. See: pyport show {shlex.quote(row.name)}"
            )
        return lines

    def as_json(self) -> dict[str, Any]:
        differing = self.having(Standing.DIFFERENT)
        first = next((row.first_difference for row in differing if not row.blamed_on), None)
        return {
            "verdict": self.verdict,
            "rows": [row.as_json() for row in self.rows],
            "differences": [
                {"routine": row.name, "case": one.kept.case}
                | vars(one.attempt.report.comparison.differences[0])
                | {"repeat": f"pyport verify '{row.name}' --case {one.kept.case}"}
                for row in differing
                for one in row.differing[:MOST_LISTED]
            ],
            "first_difference": first and first.as_json(),
            "not_run": [
                {"routine": row.name, "case": None, "reason": row.reason}
                for row in self.having(Standing.SKIPPED)
            ],
            "errors": self.errors
            + [row.explanation() for row in self.having(*FAILING) if not row.differing],
            "notes": self.notes + [note for row in self.rows for note in row.notes],
            "coverage": {n: s.as_json() for n, s in self.coverage.items()},
            "next": self.next_to_port and self.next_to_port.name,
        }


def _has_an_answer(kept: Kept) -> bool:
    found = kept.record.outcome.leaves.values()
    return any(not isinstance(leaf, Opaque | Handle) for leaf in found)
