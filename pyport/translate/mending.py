"""Where a plain spelling fails, find the statement and spell it in its more general form."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..check.explaining import explain
from ..check.pair import Attempt, Pair
from ..files import read_text
from ..judge.verdict import Verdict
from ..search.searching import Budget
from ..values.indices import Indices
from ..values.spelling import folded
from .codebase import Codebase
from .evidence import Evidence, Routine
from .scope import WHOLE_FUNCTION

MOST_LINES = 3  # of a function, before all of it is spelt with care
MOST_SEARCHES = 3
SHORT_SEARCH = Budget(100, shrinks=False, examinations=4)
_TAG = re.compile(r"# (?:m:|line )(\d+)")


@dataclass(frozen=True)
class Doubt:
    """An input that the search has found, and on which the mended draft still fails."""

    text: str
    is_silent: bool  # it gives a wrong value, where it might have raised an error

    @classmethod
    def of(cls, attempt: Attempt) -> "Doubt":
        if failure := attempt.outcome.failure:
            return cls(f"raises an error on a nearby input. {failure.message}", False)
        difference = next(iter(attempt.report.comparison.differences), "")
        return cls(f"differs on a nearby input. {difference}", True)


@dataclass(frozen=True)
class Fault:
    pair: Pair
    attempt: Attempt

    @property
    def can_be_mended(self) -> bool:
        report, failure = self.attempt.report, self.attempt.outcome.failure
        if failure:
            return (
                "NotImplementedError" not in failure.message and "timed out" not in failure.message
            )
        return report.verdict is Verdict.DIFFERENT or bool(report.comparison.widest_miss)

    def place(self, has_octave: bool, indices: Mapping[str, Indices]) -> tuple[Path, int] | None:
        """In a draft."""
        if (failure := self.attempt.outcome.failure) and failure.file and failure.line:
            return failure.file, failure.line
        if has_octave and self.attempt.report.verdict is Verdict.DIFFERENT:
            options = replace(self.pair.options, index_by_function=indices)
            explain(replace(self.pair, options=options), self.attempt, trial_seconds=0)
        finding = self.attempt.report.first_difference
        files = (
            own.path
            for own in self.pair.port.sources
            if finding and own.path.name == finding.py_file
        )
        return next(
            ((file, finding.py_line) for file in files if finding and finding.py_line), None
        )


@dataclass
class Mender:
    codebase: Codebase
    m_file_of: Callable[[Path], Path | None]  # for a draft's file
    has_octave: bool
    given_up: set[Routine] = field(default_factory=set)
    _kept: tuple[dict[Routine, frozenset[int]], Evidence] | None = None

    def mend(self, faults: Mapping[Routine, Fault]) -> bool:
        """Returns whether there is anything new to try."""
        due = {routine: own for routine, own in faults.items() if routine not in self.given_up}
        for routine, fault in due.items():
            if not (fault.can_be_mended and self._take_care(routine, fault)):
                self.given_up.add(routine)
        return bool(due.keys() - self.given_up)

    def _take_care(self, routine: Routine, fault: Fault) -> bool:
        careful = self.codebase.careful_lines
        is_late = len(careful.get(routine, ())) >= MOST_LINES or WHOLE_FUNCTION in careful.get(
            routine, ()
        )
        found = None if is_late and not fault.attempt.outcome.failure else self._statement(fault)
        steps = (
            [found, (found[0], WHOLE_FUNCTION)][len(careful.get(found[0], ())) >= MOST_LINES :]
            if found
            else []
        )
        for owner, line in [*steps, (routine, WHOLE_FUNCTION)]:
            if not {line, WHOLE_FUNCTION} & (lines := careful.get(owner, frozenset())):
                careful[owner] = lines | {line}
                self.codebase.forget([owner])
                return True
        return False

    def _statement(self, fault: Fault) -> tuple[Routine, int] | None:
        indices = {
            folded(routine.name or routine.file.stem): Indices().including(*draft.zero_based)
            for routine, draft in self.codebase.drafted.items()
        }
        place = fault.place(self.has_octave, indices)
        if not (place and (file := self.m_file_of(place[0]))):
            return None
        rows = read_text(place[0]).splitlines()[place[1] - 1 :]
        tag = next(filter(None, map(_TAG.search, rows)), None)
        if not (tag and tag[0].startswith("# m:")):
            return None
        return self.codebase.routine_at(file, int(tag[1])), int(tag[1])

    def keep(self) -> None:
        """Note how things stand, before the search adds to them."""
        self._kept = dict(self.codebase.careful_lines), self.codebase.evidence.copy()

    def undo(self, routines: Collection[Routine]) -> bool:
        """Where care has not helped, the plain draft is the better one to work on."""
        careful, kept = self.codebase.careful_lines, self._kept[0] if self._kept else {}
        useless = [own for own in routines if careful.get(own, set()) != kept.get(own, set())]
        careful |= {own: kept.get(own, frozenset()) for own in useless}
        self.codebase.forget(useless)
        return bool(useless)

    def take_back(self) -> None:
        """All that the search has taught, since it has cost a recorded call its agreement."""
        assert self._kept
        self.codebase.careful_lines, self.codebase.evidence = self._kept
        self.codebase.forget(self.codebase.drafted)
