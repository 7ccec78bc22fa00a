"""Find a small edit of the port that makes it agree, and is unlikely to do so by luck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol

from ..syntax.source import Kind
from ..trace.events import Event, Probe
from .alignment import Alignment
from .mutation import Mutation
from .pairing import Pair, Status
from .renaming import words_of
from .slicing import Divergence
from .slips import Clues, slips
from .suspects import Site
from .traps import traps
from .wording import brings_nearer, strangeness

_FEWEST_TELLING_TESTS = 8  # of a condition; fewer, and many a wrong edit would pass them all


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

    def hurry(self, passes: int) -> None:
        """Only the cause is still sought: the line is known, and ran in so many passes."""

    def parts_of(self, probes: list[Probe]) -> list[Event]:
        """The values within the .m's statements at these probes."""


@dataclass(frozen=True)
class Mending:
    alignment: Alignment
    trials: Trials

    def first(
        self,
        near: list[Site],
        others: list[Site],
        sharing: Iterable[Mutation],
        divergence: Divergence | None,
        deciding: Sequence[Site] = (),
    ) -> Mutation | None:
        """`near` feed the difference, and `others` the results. `deciding` are the head at which
        the programs part, if they do, and what feeds it."""
        near = list(dict.fromkeys([*deciding, *near]))
        others = [site for site in dict.fromkeys(others) if site not in near]
        known = list(dict.fromkeys(chain(*map(traps, near), sharing)))
        for mutation in known:
            if self.trials.mends(mutation):
                return mutation
        # A trap is worth naming even if something after it is wrong too.
        shows_in_trace = divergence and not is_mended(divergence.pair, self.alignment)
        for mutation in known if shows_in_trace else []:
            if divergence and is_mended(divergence.pair, self.trials.traced(mutation)):
                return mutation
        is_sure = divergence and not self.alignment.is_guessed(divergence.pair)
        guesses = self._guesses(near, others, divergence, deciding)
        for mutation in chain(*map(traps, others), guesses):
            if not self.trials.has_time:
                break
            if not self.trials.mends(mutation):
                continue
            if self.trials.is_telling or not (divergence and is_sure):
                return mutation
            if is_mended(divergence.pair, self.trials.traced(mutation)):
                return mutation
        return None

    def _guesses(
        self,
        near: list[Site],
        others: list[Site],
        divergence: Divergence | None,
        deciding: Sequence[Site],
    ) -> Iterator[Mutation]:
        """Where an edit could well agree by luck, the .m's wording must speak for it too."""
        alignment, is_scant = self.alignment, self.trials.is_scant
        heads = {head for probe in alignment.octave.probes for head in probe.statement.controls}
        statements = heads.union(divergence.statements if divergence else ())
        theirs = list(map(words_of, statements))
        for guess in slips([near] if is_scant else [near, others], self._clues(), is_scant):
            if not self.trials.has_time:
                return
            # Past a wrong turn, an edit may only make up for that.
            is_past = bool(deciding) and guess.site not in deciding
            if is_past and not strangeness(guess.site.statement, statements):
                continue
            tested = [guess.site, *deciding[:1]]
            is_doubtful = is_scant or is_past or any(map(self._is_seldom_tested, tested))
            if not is_doubtful or brings_nearer(guess, theirs, alignment):
                yield guess

    def _is_seldom_tested(self, site: Site) -> bool:
        tests = self.alignment.python.passes_of(site.source, site.statement)
        return site.statement.kind is Kind.BRANCH and len(tests) < _FEWEST_TELLING_TESTS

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
        return Clues(
            sorted(numbers),
            sorted(calls[0] - calls[1]),
            sorted(assigned - read),
            sorted(marks[0] - marks[1]),
        )


def is_mended(pair: Pair, mended: Alignment | None) -> bool:
    """Whether the same two statements, which did not agree in that pass, now do."""
    if not (mended and pair.python) or pair.agrees:
        return False
    event, line = pair.octave, pair.python.statement.line
    own = (e for e in mended.events if (e.probe, e.name) == (event.probe, event.name))
    pairs = (mended.pair(e) for e in own if e.path == event.path)
    agreeing = (p.python for p in pairs if p.agrees or p.status is Status.PARTLY)
    return any(twin and twin.statement.line == line for twin in agreeing)
