"""The search itself: vary, run both sides, keep what reaches new code, and shrink a finding."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random

import numpy as np

from ..check.pair import Attempt, Pair, Precedents
from ..check.readings import Reading
from ..check.recording import record_of
from ..engines.calls import Call, Outcome
from ..engines.octave.engine import own_session
from ..engines.python.calls import PortOutcome
from ..errors import PyportError
from ..judge.verdict import Verdict
from ..syntax.m_blocks import Mark
from ..trace.coverage import Coverage
from ..values import wire
from ..values.model import is_numeric, leaves_in
from .domain import Guide, Narrowing, Special
from .family import Family, symptom_of
from .shrinking import complexity
from .slots import Values
from .stability import hangs_on_rounding, without_last_bits

DEFAULT_INPUTS = 4000
MOST_SECONDS = 60  # for a count of inputs, should they be far slower than they look
SPECIAL_SHARE = 0.2  # of the budget, and last, so that an ordinary finding comes first
BATCH, SHRINK_BUDGET = 200, 3000
EXAMINATION_COST = 50  # in inputs
LAST_EXAMINATIONS = 2  # once the time is up
# Gaps, in units of the last place of a result's largest element. The least are rounding unseen.
LEAST_GAP, SLIGHT, MOST_SLIGHT = 500, 5e6, 5  # and only so many of the slight are examined


@dataclass(frozen=True)
class Budget:
    """A long loop or a large array counts as several inputs."""

    inputs: int = DEFAULT_INPUTS
    seconds: float | None = None  # in place of the count
    shrinks: bool = True  # a finding, and seeks its witnesses
    examinations: float = np.inf  # of differences; each may have to wait for a timeout

    def parts(self, jobs: int) -> list["Budget"]:
        """Each for a search of its own. A count is divided alike on any machine."""
        if self.seconds:
            return [self] * jobs
        count = -(-self.inputs // DEFAULT_INPUTS)
        return [replace(self, inputs=(self.inputs + part) // count) for part in range(count)]


@dataclass
class Result:
    ran: int = 0
    valid: int = 0
    rounding: int = 0  # differences that were put down to it
    reached: set[Mark] = field(default_factory=set)  # in the function's own file
    novel: dict[Mark, Call] = field(default_factory=dict)  # the simplest right call to reach each
    found: Call | None = None
    witnesses: list[Call] = field(default_factory=list)  # on which a right mend works too
    needs: frozenset[Special] = frozenset()
    reading: Reading = field(
        default_factory=Reading
    )  # in which the port took the call that was found
    invariants: dict[str, list[str]] = field(default_factory=dict)  # in words, by input
    untried: frozenset[Special] = frozenset()  # though the user has not ruled them out
    rejection: str = ""  # why the .m gave no answer to some input
    was_cut_short: bool = False
    patience: float = np.inf  # the seconds that a port which hangs was given


@dataclass(frozen=True)
class _Trial:
    family: Family
    values: Values


class Search:
    def __init__(
        self,
        starts: Sequence[tuple[Pair, Attempt]],
        known: Sequence[Values],
        narrowing: Narrowing,
        seed: object,
    ) -> None:
        """It starts from calls of one function, each of which has been tried on the port.

        `known` are the inputs of all the calls that show what is usual.
        """
        self._chance, self._result, self._starts = Random(str(seed)), Result(), starts
        self._program = program = starts[0][0].program
        ran = (m for _, attempt in starts for m in program.sources(attempt.report.record.outcome))
        sources, ports = list({m.path: m for m in ran}.values()), starts[0][0].port.sources[:1]
        scope = program.signature.name if program.signature else ""
        guide = Guide.of(sources, scope, ports, known, narrowing)
        self._families = [Family.of(*start, guide, self._chance) for start in starts]
        self._result.invariants = guide.invariants.in_words()
        tried = {special for family in self._families for special in family.domain.special_inputs}
        self._result.untried = narrowing.possible_specials - tried
        self._spent, self._slight = 0.0, 0
        self._corpus = [_Trial(family, family.record.call.inputs) for family in self._families]
        self._paths: set[tuple[int, ...]] = set()
        self._probes: set[int] = set()
        self._tried: set[int] = set()
        self._put_off: list[tuple[_Trial, Outcome]] = []  # ordinary inputs with a special result

    def run(self, budget: Budget) -> Result:
        self._calibrate()
        self._budget, self._examinations_left = budget, budget.examinations
        self._deadline = time.monotonic() + (budget.seconds or MOST_SECONDS)
        for trial, (_, attempt) in zip(self._corpus, self._starts, strict=False):
            if not attempt.report.passes and self._is_finding(trial):
                return self._shrunk(trial, [])
        started = time.monotonic()

        def share() -> float:
            seconds = time.monotonic() - started
            self._result.was_cut_short |= not budget.seconds and seconds > MOST_SECONDS
            spent = seconds / budget.seconds if budget.seconds else self._spent / budget.inputs
            return max(spent, self._result.was_cut_short)

        # Octave works on the next batch while the port is given this one.
        with ThreadPoolExecutor(1, initializer=own_session().serve_this_thread) as octave:
            batch = self._batch(done := 0.0, budget)
            running = octave.submit(self._answers, batch)
            while batch:
                answered = self._valid(batch, running.result())
                # However costly the ordinary inputs were, the special ones get a batch.
                last, done = done, share()
                done = min(done, 1 - SPECIAL_SHARE) if last < 1 - SPECIAL_SHARE else done
                batch = self._batch(done, budget) if done < 1 else []
                running = octave.submit(self._answers, batch)
                if found := self._first_finding(answered):
                    running.result()
                    return self._shrunk(found, answered)
        found = self._first_finding(self._put_off)
        return self._shrunk(found, self._put_off) if found else self._result

    def _calibrate(self) -> None:
        """The known calls show how long a loop, and how long a wait, is no longer in the domain."""
        files = {file for family in self._families for file in family.record.outcome.ran}
        self._coverage = Coverage(files, most_passes=1e18)
        self._timeout, started = self._families[0].pair.options.timeout, time.monotonic()
        outcomes = self._answers(self._corpus)
        slowest = max(attempt.seconds for _, attempt in self._starts)
        self._port_timeout = min(self._timeout, 2 + 20 * slowest)
        self._timeout = min(self._timeout, 10 + 20 * (time.monotonic() - started))
        self._typical_cost = max(map(_cost, self._corpus, outcomes))
        for outcome in outcomes:
            self._result.reached |= self._marks(outcome)
            self._probes.update(outcome.reached)
        self._coverage = Coverage(files, most_passes=3000 + 10 * max(o.work for o in outcomes))

    def _batch(self, done: float, budget: Budget) -> list[_Trial]:
        """It starts small, so that an easy finding comes at once."""
        is_special = done >= 1 - SPECIAL_SHARE
        size = min(BATCH, 20 + self._result.ran) / self._typical_cost**0.5
        if not budget.seconds:
            left = (1 - (0 if is_special else SPECIAL_SHARE) - done) * budget.inputs
            size = min(size, left / self._typical_cost + 1)
        chance, batch = self._chance, []
        for _ in range(5 * BATCH):
            is_known = chance.random() < 0.25
            parent = chance.choice(
                self._corpus[: len(self._families)] if is_known else self._corpus
            )
            family = parent.family
            values = family.varier.varied(
                parent.values, is_special and bool(family.domain.special_inputs)
            )
            if (key := hash(wire.encoded(values))) not in self._tried:
                self._tried.add(key)
                if family.has_fair_indices(values):
                    batch.append(_Trial(family, values))
            if len(batch) >= size:
                break
        # The ordinary inputs of a flag or an option word are soon used up.
        return batch or ([] if is_special else self._batch(1 - SPECIAL_SHARE, budget))

    def _answers(self, trials: Sequence[_Trial]) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        for family in self._families:
            own = [trial for trial in trials if trial.family is family]
            calls = [family.call(trial.values) for trial in own]
            answers = family.pair.program.run(calls, self._timeout, self._coverage)
            outcomes |= dict(zip(map(id, own), answers, strict=True))
        return [outcomes[id(trial)] for trial in trials]

    def _rejection(self, outcome: Outcome) -> str:
        if outcome.work > (self._coverage.most_passes or np.inf):
            return "It does not end."
        kinds = {note.kind for note in outcome.notes} & {"blocked", "singular"}
        if kinds:
            return "Octave would answer otherwise than MATLAB."
        return outcome.failure.message if outcome.failure else ""

    def _valid(self, batch: list[_Trial], outcomes: list[Outcome]) -> list[tuple[_Trial, Outcome]]:
        """An input that takes a new path through the .m is varied further."""
        result, valid = self._result, []
        for trial, outcome in zip(batch, outcomes, strict=True):
            result.ran += 1
            self._spent += _cost(trial, outcome)
            if rejection := self._rejection(outcome):
                result.rejection = result.rejection or rejection
                continue
            result.valid += 1
            domain, needs = trial.family.domain, trial.family.needs(trial.values, outcome)
            if not needs or domain.specials_in(trial.values):
                if needs <= domain.specials:
                    valid.append((trial, outcome))
            elif needs <= domain.specials and len(self._put_off) < 2 * BATCH:
                self._put_off.append((trial, outcome))
            is_new_path = outcome.reached not in self._paths and len(self._paths) < 200
            is_new_code = not self._probes.issuperset(outcome.reached)
            is_cheap = _cost(trial, outcome) <= self._typical_cost
            is_wanted = is_new_path or is_new_code or (is_cheap and self._chance.random() < 0.02)
            if is_wanted and not needs:
                self._corpus += [trial] * (4 if is_new_code else 1)
                self._paths.add(outcome.reached)
                self._probes.update(outcome.reached)
        return valid

    def _first_finding(self, answered: list[tuple[_Trial, Outcome]]) -> _Trial | None:
        for trial, outcome in answered:
            gap = self._gap(trial, outcome)
            if gap is None:
                self._note_coverage(trial, outcome)
                continue
            is_rounding = gap < LEAST_GAP and not trial.family.pair.options.tolerance.exact
            self._slight += gap < SLIGHT and not is_rounding
            if not is_rounding and (gap >= SLIGHT or self._slight <= MOST_SLIGHT):
                if not self._may_examine():
                    return None
                self._spent += EXAMINATION_COST
                if self._is_finding(trial):
                    self._result.reached |= self._marks(outcome)
                    return trial
            else:
                self._result.rounding += 1
        return None

    def _may_examine(self) -> bool:
        if time.monotonic() > self._deadline:
            self._examinations_left = min(self._examinations_left, LAST_EXAMINATIONS)
            self._result.was_cut_short |= not self._budget.seconds
        self._examinations_left -= 1
        return self._examinations_left >= 0

    def _note_coverage(self, trial: _Trial, outcome: Outcome) -> None:
        result, marks = self._result, self._marks(outcome)
        result.novel |= dict.fromkeys(
            marks - result.reached, call := trial.family.call(trial.values)
        )
        result.reached |= marks
        if result.ran < 4 * BATCH and (rivals := marks & result.novel.keys()):
            own = complexity(trial.values)
            sizes = {
                id(c): complexity(c.inputs)
                for c in {id(c): c for c in result.novel.values()}.values()
            }
            result.novel |= {mark: call for mark in rivals if own < sizes[id(result.novel[mark])]}

    def _marks(self, outcome: Outcome) -> frozenset[Mark]:
        reached = self._coverage.probes.reached(outcome.reached)
        return reached.get(self._program.source.path, frozenset())

    def _ported(self, trial: _Trial, theirs: Outcome) -> PortOutcome:
        return trial.family.ported(trial.values, theirs, self._port_timeout)

    def _gap(self, trial: _Trial, theirs: Outcome) -> float | None:
        return trial.family.gap(trial.values, theirs, self._ported(trial, theirs))

    def _is_finding(self, trial: _Trial) -> bool:
        """The whole check, with every reading of the inputs and with rounding measured."""
        family, call = trial.family, trial.family.call(trial.values)
        pair = family.pair_for(call)
        patient = replace(pair.options, timeout=min(pair.options.timeout, 3 * self._port_timeout))
        try:
            record = record_of(pair.program, call, self._timeout)
        except PyportError:
            return False
        if record.outcome.failure:
            return False
        pair = replace(pair, options=patient)
        attempt = pair.attempts(record, True, Precedents(family.passed))[0]
        if attempt.report.passes and attempt.reading.words != family.reading.words:
            family.reading = replace(attempt.reading, ranks=family.reading.ranks)
            return False
        is_wrong = attempt.report.verdict is Verdict.DIFFERENT or attempt.outcome.failure
        hangs = attempt.seconds >= patient.timeout
        if is_wrong and (hangs or self._is_sturdy(trial)) and not hangs_on_rounding(pair, attempt):
            if hangs:
                self._result.patience = patient.timeout
            return True
        self._result.rounding += attempt.report.verdict is not Verdict.IDENTICAL
        return False

    def _is_sturdy(self, trial: _Trial) -> bool:
        """Whether the two sides still differ when the inputs lose their last bits."""
        family = trial.family
        if not family.pair.options.tolerance.is_measured:  # the user has said what counts
            return True
        tidy = _Trial(family, without_last_bits(trial.values, family.domain.roles.numbers))
        if wire.encoded(tidy.values) == wire.encoded(trial.values):
            return True
        [outcome] = self._answers([tidy])
        return bool(self._rejection(outcome)) or self._gap(tidy, outcome) is not None

    def _shrunk(self, found: _Trial, others: list[tuple[_Trial, Outcome]]) -> Result:
        """Step by step on the quick comparison, then back until the whole check bears it out."""
        family, chain, spent = found.family, [found], 0.0
        if not self._budget.shrinks:
            return replace(self._result, found=family.call(found.values), reading=family.reading)
        [outcome] = self._answers([found])
        ours = self._ported(found, outcome)
        least = min(family.gap(found.values, outcome, ours) or 0, SLIGHT * 1e3) / 10
        symptom, most_cost = symptom_of(ours), max(_cost(found, outcome), self._typical_cost)
        needed = family.needs(found.values, outcome)
        allowed = needed | (family.domain.specials & {Special.SINGLE})
        deadline = time.monotonic() + MOST_SECONDS / 2
        candidates = family.simpler(found.values)
        while spent < SHRINK_BUDGET and time.monotonic() < deadline:
            if not (batch := [_Trial(family, values) for values in islice(candidates, 16)]):
                break
            for trial, outcome in zip(batch, self._answers(batch), strict=True):
                spent += _cost(trial, outcome) ** 0.5
                if self._rejection(outcome) or not family.needs(trial.values, outcome) <= allowed:
                    continue
                if _cost(trial, outcome) > most_cost:  # such as one that no longer converges
                    continue
                gap = family.gap(trial.values, outcome, ours := self._ported(trial, outcome))
                if gap is not None and gap >= least and symptom_of(ours) == symptom:
                    chain.append(trial)
                    candidates = family.simpler(trial.values)
                    break
                if time.monotonic() > deadline:
                    break
        rounding = self._result.rounding
        smallest = next((t for t in _backwards(chain[1:]) if self._is_finding(t)), found)
        needs = needed & family.needs(smallest.values, *self._answers([smallest]))
        needs = needs & family.domain.specials_in(smallest.values) or needs  # the cause, if known
        result = replace(self._result, rounding=rounding, needs=needs, reading=family.reading)
        result.found, result.witnesses = (
            family.call(smallest.values),
            self._witnesses(found, others),
        )
        return result

    def _witnesses(self, found: _Trial, others: list[tuple[_Trial, Outcome]]) -> list[Call]:
        """Many a wrong edit mends the smallest input, but not these too."""
        family = found.family
        kin = [(t, o) for t, o in others if t.family is family and t is not found]
        kin.sort(key=lambda one: complexity(one[0].values), reverse=True)
        hangs = self._result.patience < np.inf
        failing = (t for t, o in kin[:30] if not hangs and self._gap(t, o) == np.inf)
        trials = [found, *filter(self._is_finding, islice(failing, 2))]
        return (
            [family.record.call, *(family.call(trial.values) for trial in trials)]
            if not hangs
            else []
        )


def _backwards(chain: list[_Trial]) -> Iterator[_Trial]:
    step = 1
    while step <= len(chain):
        yield chain[-step]
        step *= 2


def _cost(trial: _Trial, outcome: Outcome) -> float:
    arrays = leaves_in({"given": trial.values, "results": outcome.values})
    elements = sum(leaf.size for leaf in arrays if is_numeric(leaf))
    return float(1 + outcome.work // 200 + elements // 5000)
