"""Decide which statement to name.

The traces say where a difference first shows. The statement at fault may be an earlier one that
has no twin, and a difference may be one that a right port would show too. So small edits of the
port are tried: one that makes the results agree settles the line, the cause, and which difference
was real. Failing that, the wording of the statements has to do.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, takewhile
from pathlib import Path

from ..syntax.source import Kind, Statement
from ..trace.events import Event, Moment
from .aliases import copies, copies_first
from .alignment import Alignment
from .branches import Parting, parting
from .causes import RANDOM_CAUSE, evident_causes
from .finding import Finding, describe
from .mending import Mending, Trials, is_mended
from .mutation import Mutation
from .pairing import Pair
from .slicing import Divergence, first_cause, first_difference
from .suspects import Site, Suspects
from .wording import reads_alike, strangeness

_MOST_UNMATCHED = 3
_NO_COUNTERPART = "Line {} of the .m has no counterpart in the port."


@dataclass(frozen=True)
class Blame:
    alignment: Alignment
    trials: Trials

    def for_difference(self, divergence: Divergence, wrong: Iterable[str] = ()) -> Finding:
        """`wrong` are the results that differ."""
        finding = self._for_difference(divergence, wrong)
        shown, theirs, ours = describe(divergence), divergence.pair.octave, divergence.pair.python
        if (finding.m_file, finding.m_line) == (shown.m_file, shown.m_line):
            statement = _that_ran(theirs, self.alignment.events)
            finding = finding.at_m(theirs.probe.source.path, statement)
        if ours and (finding.py_file, finding.py_line) == (shown.py_file, shown.py_line):
            statement = _that_ran(ours, self.alignment.python_events)
            finding = finding.at_py(ours.probe.source.path, statement)
        return finding

    def _for_difference(self, divergence: Divergence, wrong: Iterable[str]) -> Finding:
        finding, ours = describe(divergence), divergence.pair.python
        if not ours:
            return finding
        suspects, whole = Suspects(self.alignment, until=ours), Suspects(self.alignment)
        parted = parting(divergence, self.alignment)
        deciding = suspects.behind(parted.ours) if parted else []
        near = self._strangest_first(suspects.behind(ours.statement), divergence)
        evident = list(evident_causes(divergence, [s.statement for s in near], self.alignment))
        if parted:  # then the values are those of other statements, or other passes
            evident = [cause for cause in evident if cause == RANDOM_CAUSE]
        elif len(_computing(near)) == 1 and not self.alignment.is_guessed(divergence.pair):
            self.trials.hurry(
                len(self.alignment.python.passes_of(ours.probe.source, ours.statement))
            )
        others = [site for last in whole.setting(wrong) for site in whole.behind(last)]
        sharing = [*map(copies, suspects.behind(ours.statement, True))]
        sharing += map(copies_first, suspects.that_ran() + near)
        mending = Mending(self.alignment, self.trials)
        if mutation := mending.first(near, others, chain(*sharing), divergence, deciding):
            return self._confirmed(mutation, divergence, wrong, evident)
        if parted and deciding:
            return self._at_parting(divergence, parted, deciding).adding(evident)
        if evident:
            return finding.adding(evident)
        return self._by_wording(divergence, suspects)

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
        if mutation := Mending(alignment, self.trials).first(earlier + near, far, [], divergence):
            return self._confirmed(mutation, divergence, read, [])
        if divergence and (not site or not alignment.is_guessed(divergence.pair)):
            causes = evident_causes(divergence, [s.statement for s in earlier], alignment)
            return describe(divergence).adding(list(causes))
        return self._at(suspects.caller_at_fault(site) or site) if site else None

    def _confirmed(
        self,
        mutation: Mutation,
        divergence: Divergence | None,
        wrong: Iterable[str],
        evident: list[str],
    ) -> Finding:
        """A difference that is still there with the mutation was not the one that mattered."""
        mended = self.trials.traced(mutation)
        if divergence and mended and not is_mended(divergence.pair, mended):
            harmless = {(e.probe, e.path) for e in mended.events if mended.pair(e).difference}
            if (divergence.pair.octave.probe, divergence.pair.octave.path) in harmless:
                divergence, evident = first_cause(self.alignment, wrong, harmless), []
        finding = self._moved(divergence, mutation.site) if divergence else self._at(mutation.site)
        hint = divergence.pair.difference.hint if divergence and divergence.pair.difference else ""
        causes = [] if mutation.trap else [c for c in evident if not hint.startswith(c)]
        return finding.adding([*causes, mutation.cause])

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
        elif (parted := parting(divergence, self.alignment)) and parted.ours.line == moved.py_line:
            moved = moved.at_m(divergence.pair.octave.probe.source.path, parted.theirs)
        elif head := _same_head(site.statement, divergence):
            moved = moved.at_m(divergence.pair.octave.probe.source.path, head)
        return moved.adding([], [_shown(finding)])

    def _at_parting(self, divergence: Divergence, parted: Parting, sites: list[Site]) -> Finding:
        """At the head, or at a temporary that it reads if that is the stranger of the two."""
        theirs = [parted.theirs, *divergence.statements]
        candidates = [sites[0], *_computing(sites[1:])]
        if not _is_a_flag(parted.ours) or len(candidates) == 1:
            site = max(candidates, key=lambda site: strangeness(site.statement, theirs))
        else:
            site = candidates[1]
        if site is not sites[0]:
            return self._moved(divergence, site)
        finding, file = describe(divergence), divergence.pair.octave.probe.source.path
        moved = finding.at_m(file, parted.theirs).at_py(site.source.path, site.statement)
        return moved.adding([], ["The two programs go different ways here.", _shown(finding)])

    def _strangest_first(self, sites: list[Site], divergence: Divergence) -> list[Site]:
        """A statement that the .m bears out could otherwise be edited to make up for another."""
        theirs = divergence.statements
        return sorted(sites, key=lambda site: not strangeness(site.statement, theirs))

    def _by_wording(self, divergence: Divergence, suspects: Suspects) -> Finding:
        """Stay where the difference shows, unless a statement that feeds it is the stranger."""
        finding, pair = describe(divergence), divergence.pair
        assert pair.python
        if pair.is_unported:
            return finding.adding([_NO_COUNTERPART.format(finding.m_line)])
        own, theirs = self._not_borne_out(divergence, suspects), divergence.statements
        is_innocent = bool(own) and self._is_innocent(own[0], pair.octave.statement, own[1:])
        if len(own) > 1:
            ranks = {site: strangeness(site.statement, theirs) for site in own}
            feeder = max(own[1:], key=lambda site: (ranks[site], len(site.statement.marks)))
            if is_innocent or ranks[feeder] > ranks[own[0]]:
                return self._moved(divergence, feeder)
        unmatched = self._unmatched(divergence)
        if is_innocent and unmatched:
            event = unmatched[-1]
            moved = finding.at_m(event.probe.source.path, event.statement)
            return moved.adding([_NO_COUNTERPART.format(event.statement.line)], [_shown(finding)])
        computing = [e.statement for e in unmatched if e.statement.reads | e.statement.calls]
        lines = [f"{s.line} (`{' '.join(s.text.split())}`)" for s in computing[-_MOST_UNMATCHED:]]
        remark = f"It is fed by lines of the .m that have no counterpart: {', '.join(lines)}."
        return finding.adding([], [remark] if lines and self._follows_the_m(pair) else [])

    def _not_borne_out(self, divergence: Divergence, suspects: Suspects) -> list[Site]:
        """The suspects, but for temporaries that hold a part of one of the .m's expressions."""
        assert divergence.pair.python
        start = divergence.pair.python.statement
        if len(_computing(suspects.behind(start))) > 1:
            events = [*divergence.unchecked, divergence.pair.octave]
            probes = list(dict.fromkeys(event.probe for event in events))
            self.alignment.octave_pool.add(self.trials.parts_of(probes))
        return _computing(suspects.behind(start))

    def _unmatched(self, divergence: Divergence) -> list[Event]:
        """Not in a function whose port left no trace, as a compiled one does."""
        traced = {event.scope for event in self.alignment.python.events}
        assigned = (
            e for e in divergence.unchecked if e.moment is Moment.ASSIGN and e.scope in traced
        )
        return list(
            {e.statement: e for e in assigned if not self.alignment.pair(e).python}.values()
        )

    def _follows_the_m(self, pair: Pair) -> bool:
        """Of a compiled or vectorised port, it is no news that lines have no counterpart."""
        theirs, ours = (
            {e.name for e in events if e.scope == pair.octave.scope and e.moment is Moment.ASSIGN}
            for events in (self.alignment.events, self.alignment.python_events)
        )
        return 2 * len(theirs & ours) > len(theirs)

    def _is_innocent(self, site: Site, twin: Statement, feeders: list[Site]) -> bool:
        """It reads like its twin, or it only hands on a value or calls helpers of the port."""
        statement = site.statement
        helpers = {feeder.statement.scope for feeder in feeders} - {statement.scope}
        only_hands_on = bool(feeders) and not statement.marks and statement.calls <= helpers
        return only_hands_on or reads_alike(twin, statement, self.alignment)


def _that_ran(event: Event, events: list[Event]) -> Statement:
    """What a loop leaves is filed under its last statement to assign it, which may not have run.
    Then it is the one that last did, or else the loop."""
    if event.moment is not Moment.CLOSING:
        return event.statement
    loop = event.statement.loops[len(event.probe.loops)]
    earlier = takewhile(lambda other: other is not event, events)
    own = [e.statement for e in earlier if e.moment is Moment.ASSIGN and e.name == event.name]
    inside = [statement for statement in own if loop in statement.within]
    return event.statement if event.statement in inside else [loop, *inside][-1]


def _computing(sites: list[Site]) -> list[Site]:
    return [site for site in sites if site.statement.kind not in (Kind.LOOP, Kind.BRANCH)]


def _is_a_flag(head: Statement) -> bool:
    """A condition that only reads what was worked out before."""
    return head.kind is Kind.BRANCH and not head.calls and set(head.marks) <= {"~"}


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
