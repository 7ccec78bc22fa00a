"""Decide which statement to name.

The traces say where a difference first shows. The statement at fault may be an earlier one that
has no twin, and a difference may be one that a right port would show too. So small edits of the
port are tried: one that makes the results agree settles the line, the cause, and which difference
was real. Failing that, the wording of the statements has to do.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Protocol

from ..syntax.source import Kind, Statement
from ..trace.events import Moment
from .alignment import Alignment
from .causes import evident_causes
from .finding import Finding, describe
from .mutation import Mutation
from .pairing import Pair, Status
from .renaming import similarity, words_of
from .slicing import Divergence, first_cause, first_difference
from .slips import Clues, slips
from .suspects import Site, Suspects, differing_heads
from .traps import copies, traps

_MOST_UNMATCHED = 3


class Trials(Protocol):
    @property
    def has_time(self) -> bool: ...

    @property
    def is_telling(self) -> bool:
        """Whether the results are too rich for a wrong edit to match them by chance."""

    @property
    def is_scant(self) -> bool:
        """Whether they are so few whole numbers that many a wrong edit would match them."""

    def mends(self, mutation: Mutation) -> bool:
        """Whether all the results agree with this edit."""

    def traced(self, mutation: Mutation) -> Alignment | None: ...


@dataclass(frozen=True)
class Blame:
    alignment: Alignment
    trials: Trials

    def for_difference(self, divergence: Divergence, wrong: Iterable[str] = ()) -> Finding:
        """`wrong` are the results that differ."""
        finding, ours = describe(divergence), divergence.pair.python
        if not ours:
            return finding
        suspects, whole = Suspects(self.alignment, until=ours), Suspects(self.alignment)
        near = suspects.behind(ours.statement)
        evident = list(evident_causes(divergence, [site.statement for site in near]))
        others = [site for last in whole.setting(wrong) for site in whole.behind(last)]
        if mutation := self._mutation(
            near, others, suspects.behind(ours.statement, True), divergence
        ):
            return self._confirmed(mutation, divergence, wrong, evident)
        if evident:
            return finding.adding(evident)
        if not self.alignment.is_cut_short and (
            heads := differing_heads(divergence, self.alignment)
        ):
            remark = "The two sides do not take these lines in the same passes."
            moved = finding.at_m(divergence.pair.octave.probe.source.path, heads[0])
            return moved.at_py(ours.probe.source.path, heads[1]).adding(
                [], [remark, _shown(finding)]
            )
        return self._by_wording(divergence, near)

    def for_error(self, file: Path | None, line: int | None) -> Finding | None:
        """The port raised there. What it read may have gone wrong earlier."""
        alignment, suspects = self.alignment, Suspects(self.alignment)
        site = suspects.site_at(file, line)
        near = suspects.behind(site.statement) if site else []
        read = {alignment.renaming.of(alignment.main, n) for s in near for n in s.statement.reads}
        divergence = first_cause(alignment, read) or first_difference(alignment)
        if divergence and site and alignment.agrees_as_index(divergence.pair):
            divergence = None
        twin = divergence and divergence.pair.python
        earlier = Suspects(alignment, twin).behind(twin.statement) if twin else []
        far = suspects.behind(site.statement, past_right_values=True) if site else []
        if mutation := self._mutation(list(dict.fromkeys(earlier + near)), far, [], divergence):
            return self._confirmed(mutation, divergence, read, [])
        if divergence and (not site or not alignment.is_guessed(divergence.pair)):
            finding = describe(divergence)
            return finding.adding(list(evident_causes(divergence, [s.statement for s in earlier])))
        return self._at(suspects.caller_at_fault(site) or site) if site else None

    def _mutation(
        self, near: list[Site], others: list[Site], far: list[Site], divergence: Divergence | None
    ) -> Mutation | None:
        """`near` feed the difference, `others` the results; `far` takes in what was right."""
        others = [site for site in dict.fromkeys(others) if site not in near]
        known = [*chain(*map(traps, near)), *chain(*map(copies, far))]
        for mutation in known:
            if self.trials.mends(mutation):
                return mutation
        # A trap is worth naming even if something after it is wrong too.
        shows_in_trace = divergence and not _is_mended(divergence.pair, self.alignment)
        for mutation in known if shows_in_trace else []:
            if divergence and _is_mended(divergence.pair, self.trials.traced(mutation)):
                return mutation
        is_sure = divergence and not self.alignment.is_guessed(divergence.pair)
        guesses = () if self.trials.is_scant else slips([near, others], self._clues())
        for mutation in chain(*map(traps, others), guesses):
            if not self.trials.has_time:
                break
            if not self.trials.mends(mutation):
                continue
            if self.trials.is_telling or not (divergence and is_sure):
                return mutation
            if _is_mended(divergence.pair, self.trials.traced(mutation)):
                return mutation
        return None

    def _clues(self) -> Clues:
        octave, python = (
            {s for source in {p.source for p in trace.probes} for s in source.statements}
            for trace in (self.alignment.octave, self.alignment.python)
        )
        marks = [Counter(mark for s in side for mark in s.marks) for side in (octave, python)]
        numbers = [mark for mark in marks[0] - marks[1] if mark[0].isdigit() and mark not in "012"]
        calls = [{name for s in side for name in s.calls} for side in (octave, python)]
        read = {name for s in python for name in s.reads - s.roots}
        assigned = {p.target.root for p in self.alignment.python.probes if p.target.root}
        return Clues(sorted(numbers), sorted(calls[0] - calls[1]), sorted(assigned - read))

    def _confirmed(
        self,
        mutation: Mutation,
        divergence: Divergence | None,
        wrong: Iterable[str],
        evident: list[str],
    ) -> Finding:
        """A difference that is still there with the mutation was not the one that mattered."""
        mended = self.trials.traced(mutation)
        if divergence and mended and not _is_mended(divergence.pair, mended):
            harmless = {(e.probe, e.path) for e in mended.events if mended.pair(e).difference}
            if (divergence.pair.octave.probe, divergence.pair.octave.path) in harmless:
                divergence, evident = first_cause(self.alignment, wrong, harmless), []
        finding = self._moved(divergence, mutation.site) if divergence else self._at(mutation.site)
        return finding.adding([mutation.cause] if mutation.trap else [*evident, mutation.cause])

    def _at(self, site: Site) -> Finding:
        """For a statement at which no two values could be compared."""
        alignment, statement = self.alignment, site.statement
        names = {alignment.renaming.of(alignment.main, target.name) for target in statement.targets}
        finding = Finding(", ".join(sorted(names)) or statement.text).at_py(
            site.source.path, statement
        )
        unmet = (e for e in alignment.events if e.name in names and not alignment.pair(e).agrees)
        twin = next(unmet, None)
        return finding.at_m(twin.probe.source.path, twin.statement) if twin else finding

    def _moved(self, divergence: Divergence, site: Site) -> Finding:
        finding = describe(divergence)
        if (site.source.path.name, site.statement.line) == (finding.py_file, finding.py_line):
            return finding
        moved = finding.at_py(site.source.path, site.statement)
        if twin := Suspects(self.alignment).twin_of(site.statement):
            moved = moved.at_m(twin.probe.source.path, twin.statement)
        elif head := _same_head(site.statement, divergence):
            moved = moved.at_m(divergence.pair.octave.probe.source.path, head)
        return moved.adding([], [_shown(finding)])

    def _by_wording(self, divergence: Divergence, sites: list[Site]) -> Finding:
        """Stay where the difference shows, unless that statement reads just like its twin."""
        finding, pair = describe(divergence), divergence.pair
        if pair.is_unported:
            return finding.adding(
                [f"Line {finding.m_line} of the .m has no counterpart in the port."]
            )
        unmatched = {
            event.statement: event
            for event in divergence.unchecked
            if event.moment is Moment.ASSIGN and not self.alignment.pair(event).python
        }
        own = [site for site in sites if site.statement.kind not in (Kind.LOOP, Kind.BRANCH)]
        if own and self._is_innocent(own[0], pair.octave.statement, own[1:]):
            if len(own) > 1:
                theirs = sum(map(words_of, [*unmatched, pair.octave.statement]), Counter[str]())
                return self._moved(divergence, max(own[1:], key=lambda s: _strangeness(s, theirs)))
            if unmatched:
                *_, event = unmatched.values()
                cause = f"Line {event.statement.line} of the .m has no counterpart in the port."
                moved = finding.at_m(event.probe.source.path, event.statement)
                return moved.adding([cause], [_shown(finding)])
        computing = [statement for statement in unmatched if statement.reads | statement.calls]
        lines = [f"{s.line} (`{' '.join(s.text.split())}`)" for s in computing[-_MOST_UNMATCHED:]]
        remark = f"It is fed by lines of the .m that have no counterpart: {', '.join(lines)}."
        return finding.adding([], [remark] if lines else [])

    def _is_innocent(self, site: Site, twin: Statement, feeders: list[Site]) -> bool:
        """It has its twin's numbers and operators, or it only calls helpers of the port."""
        statement, renaming = site.statement, self.alignment.renaming
        words = Counter(
            {renaming.of(self.alignment.main, w): n for w, n in words_of(statement).items()}
        )
        if (
            Counter(twin.marks) == Counter(statement.marks)
            and similarity(words_of(twin), words) >= 0.6
        ):
            return True
        helpers = {feeder.statement.scope for feeder in feeders} - {statement.scope}
        return not statement.marks and bool(statement.calls) and statement.calls <= helpers


def _is_mended(pair: Pair, mended: Alignment | None) -> bool:
    """Whether the same two statements, which did not agree in that pass, now do."""
    if not (mended and pair.python) or pair.agrees:
        return False
    event, line = pair.octave, pair.python.statement.line
    own = (e for e in mended.events if (e.probe, e.name) == (event.probe, event.name))
    pairs = (mended.pair(e) for e in own if e.path == event.path)
    agreeing = (p.python for p in pairs if p.agrees or p.status is Status.PARTLY)
    return any(twin and twin.statement.line == line for twin in agreeing)


def _strangeness(site: Site, theirs: Counter[str]) -> tuple[int, int]:
    """The numbers and operators that the .m lacks, a shifted index aside; then how many it has."""
    marks = Counter(site.statement.marks)
    return sum(n for mark, n in (marks - theirs).items() if mark not in ("0", "1")), marks.total()


def _same_head(head: Statement, divergence: Divergence) -> Statement | None:
    """The .m's condition or loop in the same place around the statements that differ."""
    theirs, ours = divergence.pair.octave.statement, divergence.pair.python
    heads = ours.statement.controls if ours else []
    is_alike = [h.kind for h in heads] == [h.kind for h in theirs.controls]
    return theirs.controls[heads.index(head)] if is_alike and head in heads else None


def _shown(finding: Finding) -> str:
    places = [(finding.m_file, finding.m_line), (finding.py_file, finding.py_line)]
    return (
        "It first shows at " + " and ".join(f"{file}:{line}" for file, line in places if line) + "."
    )
