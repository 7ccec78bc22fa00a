"""A .m and its port, with their inputs: make the call, and judge the port against a record."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from .. import debug
from ..engines.calls import Before, Call, Outcome
from ..engines.octave.packages import NOT_SUPPLIED
from ..engines.python.calls import Port, PortCall, PortOutcome
from ..errors import InputError, NoVerdict
from ..judge.contract import Contract, ScriptTerms
from ..judge.judging import judge
from ..judge.verdict import Judgement, Verdict
from ..records.record import Record
from ..syntax.py_source import PySource
from ..values.model import Object, in_double
from ..values.shown import Role
from ..values.spelling import folded, partner
from .contracts import field_names, further_outputs, may_give_nothing, script_terms
from .hints import by_position, hints_for
from .inputs import Inputs
from .options import Options
from .program import Program
from .readings import Reading, form_of, readings
from .report import Report
from .roles import sizing_inputs
from .rounding import with_ample_noise, with_rounding


@dataclass(frozen=True, eq=False)
class Attempt:
    """One run of the port, on one reading of the inputs."""

    call: PortCall
    outcome: PortOutcome
    report: Report
    seconds: float  # for the limits on diagnosing and searching, and for no verdict
    reading: Reading

    @property
    def is_wrong(self) -> bool:
        """The port had no trouble with its inputs, and gave other numbers or changed them."""
        return self.report.comparison.has_wrong_numbers or bool(self.outcome.changed)

    @property
    def has_no_answer(self) -> bool:
        return bool(self.outcome.failure and not self.outcome.failure.is_raised)

    @property
    def distance(self) -> tuple[int, ...]:
        """From a pass. The line only chooses which of two errors is shown."""
        failure = self.outcome.failure
        if failure:
            return 1, not failure.is_raised, -(failure.line or 0)
        return 0, len(self.report.comparison.differences), len(self.report.obstacles)


class Precedents:
    """The calls that a port has passed. On one input, a reading may pass by luck, so a new one
    counts only if they pass with it too."""

    MOST = 2000

    def __init__(self, passed: Sequence[tuple["Pair", Attempt]] = ()) -> None:
        self.readings: list[str] = []  # by their words, the newest first
        self._passed: list[tuple[Pair, Attempt]] = []
        self._held: Counter[str] = Counter()  # for how many of them each reading is known to hold
        self._refuted: set[str] = set()
        self._likeliest: dict[Hashable, Reading] = {}
        for pair, attempt in passed:
            self.add(pair, attempt)

    def add(self, pair: "Pair", attempt: Attempt) -> None:
        if len(self._passed) < self.MOST:
            self._passed.append((pair, attempt))
        if attempt.reading.words not in self.readings:
            self.readings.insert(0, attempt.reading.words)
            self._likeliest.clear()

    def allow(self, reading: Reading) -> bool:
        words = reading.words
        while words not in self._refuted and self._held[words] < len(self._passed):
            pair, attempt = self._passed[self._held[words]]
            if attempt.reading.words != words and not pair.holds_with(attempt, reading):
                self._refuted.add(words)
            self._held[words] += 1
        return words not in self._refuted

    def in_order(self, proposed: Iterator[Reading]) -> Iterator[Reading]:
        if not any(self.readings):  # the plainest is first anyway, and the rest take time
            return proposed
        places = {words: place for place, words in enumerate(self.readings)}
        return iter(sorted(proposed, key=lambda reading: places.get(reading.words, len(places))))

    def likeliest(self, pair: "Pair", record: Record) -> Reading:
        given = record.call.inputs | record.call.before.globals
        key = record.outcome.ran, *given, *map(form_of, given.values())
        if key not in self._likeliest:
            self._likeliest[key] = next(self.in_order(pair.readings(record)))
        return self._likeliest[key]


@dataclass(frozen=True)
class Pair:
    program: Program
    port: Port
    inputs: Inputs
    options: Options
    has_other_results: bool = False  # in other calls of its function
    # The last record that had a quick look, and what came of it; each reading would ask again.
    _ample: list[Record | None] = field(default_factory=list, init=False, compare=False, repr=False)

    @property
    def has_keywords(self) -> bool:
        """Whether options are spelt index=[...], as in a test or in settings."""
        return self.inputs.is_from_caller or self.program.workspace.is_project

    def with_inputs(self, inputs: Inputs) -> "Pair":
        return Pair(self.program, self.port, inputs, self.options, self.has_other_results)

    def like(self, attempt: Attempt) -> "Pair":
        """For other calls, whose inputs the port takes as from a .mat, and in the same ranks."""
        given = attempt.call.inputs.items()
        ranks = {name: value.ndim for name, value in given if hasattr(value, "ndim")}
        return self.with_inputs(Inputs.of(attempt.report.record.call, ranks))

    def contract(self, record: Record) -> Contract:
        options, program, is_project = self.options, self.program, self.program.workspace.is_project
        needs_terms = record.call.outputs is None and (options.use_tags or not options.outputs)
        return Contract(
            options.tolerance,
            options.index,
            options.outputs,
            options.up_to_sign,
            script_terms(program, self.port.sources, record) if needs_terms else ScriptTerms(),
            further_outputs(program, record),
            bool(options.conventions and options.conventions.output_order),
            field_names(program, record),
            errors_are_answers=is_project,
            may_give_nothing=is_project
            and may_give_nothing(program, record, self.has_other_results),
            m_file=program.source.path.name,
            outputs_option="outputs=" if self.has_keywords else "--outputs",
        )

    def call(self) -> Call:
        """For `varargout`, Octave is asked for as many values as the port gives."""
        options, declared = self.options, self.program.outputs
        call = Call(self.program.name, self.inputs.of_call, None, options.seed, options.dialect)
        if declared is None:
            if options.nargout is not None:
                raise InputError(f"{self.program.source.path.name} is a script, and has no nargout")
            return call
        names = [name for name in declared if name != "varargout"]
        count = len(names) if options.nargout is None else options.nargout
        if names == declared and count > len(names):
            raise InputError(f"{self.program.name} has {len(names)} outputs, not {count}")
        if names != declared and options.nargout is None:
            count = max(count, 1, self._values_given(replace(call, outputs=tuple(names))))
        return replace(call, outputs=self.program.output_names(count))

    def attempts(
        self,
        record: Record,
        is_live: bool,
        precedents: Precedents | None = None,
        first: Attempt | None = None,
    ) -> list[Attempt]:
        """One for each reading of the inputs, up to the first that passes. The best is first.

        `first` is the attempt on the likeliest reading, if that has been made.
        """
        precedents = precedents or Precedents()
        proposed = precedents.in_order(self.readings(record))
        likeliest = next(proposed)
        attempts = [first or self.attempt(record, likeliest, is_live)]
        if record.outcome.failure:
            return [self._attempt_to_raise(attempts[0], proposed, is_live, precedents)]
        last = attempts[0]
        while not (attempts[-1].report.passes or last.has_no_answer):
            is_live = is_live and not last.report.needs_rounding  # else it cannot be measured
            # More integers could only cut off a wrong fraction, or make a copy.
            wrong = [attempt.reading.guessed_ints for attempt in attempts if attempt.is_wrong]
            worthwhile = (r for r in proposed if all(r.guessed_ints <= ints for ints in wrong))
            if not (reading := next(worthwhile, None)):
                break
            last = self.attempt(last.report.record, reading, is_live)
            if not last.report.passes or precedents.allow(reading):
                attempts.append(last)
        return sorted(attempts, key=lambda attempt: attempt.distance)

    def _attempt_to_raise(
        self, first: Attempt, others: Iterator[Reading], is_live: bool, precedents: Precedents
    ) -> Attempt:
        """Some reading would make any port raise, so only the likeliest is tried for that.

        Nor is it agreement if the port only stumbles over a float, and answers for an int.
        """
        for reading in (r for r in others if r.differs_only_in_ints) if first.report.passes else ():
            other = self.attempt(first.report.record, reading, is_live)
            if not other.outcome.failure and precedents.allow(reading):
                return other
        return first

    def attempt(self, record: Record, reading: Reading, is_live: bool) -> Attempt:
        call, started = self.port_call(record, reading), time.monotonic()
        [outcome] = self.port.run([call], self.options.timeout)
        return self.judged(record, reading, call, outcome, time.monotonic() - started, is_live)

    def judged(
        self,
        record: Record,
        reading: Reading,
        call: PortCall,
        outcome: PortOutcome,
        seconds: float,
        is_live: bool,
    ) -> Attempt:
        debug.log(f"Python, {reading.words or 'plain'}: {self.port.label}: {outcome.summary}")
        report = self.report(record, outcome, is_live, call)
        report.reading = reading.words
        return Attempt(call, outcome, report, seconds, reading)

    def holds_with(self, passed: Attempt, reading: Reading) -> bool:
        """Whether a call that has passed still does, with its inputs read in another way."""
        own = passed.reading
        other = replace(
            own,
            forms=own.forms | reading.forms,
            ranks={**own.ranks, **reading.ranks},
            integer_arrays=reading.integer_arrays,
        )
        return self.attempt(passed.report.record, other, is_live=False).report.passes

    def report(self, record: Record, outcome: PortOutcome, is_live: bool, call: PortCall) -> Report:
        """Rounding is measured, and the port run on doubles, only if the judge has need of it."""
        contract = self.contract(record)
        judgement = judge(record, outcome, contract)
        if judgement.needs_rounding and is_live:
            judgement = self._beyond_rounding(record, outcome, judgement) or judgement
        if judgement.needs_rounding and is_live:
            [record] = with_rounding([record], self.program, self.options.timeout)
            judgement = judge(record, outcome, contract)
        if record.in_double and judgement.verdict is Verdict.NONE and not outcome.failure:
            [twin] = self.port.run(
                [replace(call, inputs=in_double(call.inputs))], self.options.timeout
            )
            judgement = judge(record, replace(outcome, in_double=twin), contract)
        report = Report(
            **vars(judgement),
            m_file=contract.m_file,
            port=self.port.label,
            record=record,
            recorded=not is_live,
        )
        report.notes += hints_for(report, outcome, self.program, self.has_keywords)
        if call.by_name and not report.passes:
            report.notes += by_position(call, self.port.signature, self.program)
        return report

    def _beyond_rounding(
        self, record: Record, outcome: PortOutcome, unmeasured: Judgement
    ) -> Judgement | None:
        """Measuring a long loop takes many times its run, so a wide gap gets a quicker look."""
        if not (unmeasured.has_a_wide_gap and (ample := self.with_ample_noise(record))):
            return None
        judgement = judge(ample, outcome, self.contract(record))
        if not judgement.has_a_wide_gap:
            return None
        judgement.obstacles = []  # they may come of the ample noise alone
        return judgement

    def with_ample_noise(self, record: Record) -> Record | None:
        if not (self._ample and self._ample[0] is record):
            self._ample[:] = record, with_ample_noise(record, self.program, self.options.timeout)
        return self._ample[1]

    def _values_given(self, call: Call) -> int:
        for reading in self.readings(unanswered := Record(call, Outcome())):
            asking = self.port_call(unanswered, reading)
            [outcome] = self.port.run([replace(asking, declared=())], self.options.timeout)
            if not (outcome.failure and outcome.failure.is_raised):
                return len(outcome.values)
        return 0

    def readings(self, record: Record) -> Iterator[Reading]:
        def sizes() -> frozenset[str]:
            scope = self.program.signature.name if self.program.signature else ""
            return sizing_inputs(tuple(self.program.sources(record.outcome)), scope)

        globals_ = record.call.before.globals
        return readings(self.inputs, self.port.signature, self.options, globals_, sizes)

    def given(self, call: Call, inputs: Inputs, reading: Reading, **more: Any) -> PortCall:
        """The call as the port takes it, with `more` of a PortCall's fields."""
        values, keywords = reading.for_port(inputs), dict(inputs.keywords)
        for struct in inputs.name_values:  # as keywords, unless the port takes the struct too
            known = self.port.signature.annotations
            if not partner(struct, known):
                keywords |= {partner(n, known) or n: v for n, v in values.pop(struct).items()}
        before = Before(
            call.before.stream,
            {name: reading.shaped(name, value) for name, value in call.before.globals.items()},
            tuple(self.given(one, Inputs.of(one), reading) for one in call.before.calls),
            files=call.before.files,
        )
        parts = self.program.function, values, call.outputs, call.seed, call.dialect, before
        by_name, conventions = not inputs.is_from_caller, self.options.conventions
        return PortCall(*parts, call.asked, by_name, keywords, conventions=conventions, **more)

    def port_call(self, record: Record, reading: Reading) -> PortCall:
        theirs, declared = record.outcome, self.program.outputs or []
        sources, tagged = self.program.sources(theirs), _tagged(*self.port.sources[:1])
        return self.given(
            record.call,
            self.inputs,
            reading,
            may_change=frozenset(theirs.arguments),
            has_varargout="varargout" in declared,
            declared=tuple(name for name in declared if name != "varargout"),
            gives_a_struct=isinstance(next(iter(theirs.values.values()), None), dict | Object),
            wanted=frozenset(map(folded, [*theirs.values, *theirs.globals, *tagged])),
            files=theirs.read,
            has_state=any(source.has_state for source in sources),
            keeps_prints=bool(theirs.shown),
            keeps_plots=any(site.role in (Role.PLOTTED, Role.TITLE) for site in theirs.shown.sites),
        )


@lru_cache(maxsize=64)
def _tagged(*sources: PySource) -> list[str]:
    """The variables that statements with an `# m:` tag assign."""
    return [root for source in sources for s in source.statements if s.claims for root in s.roots]


def require_a_verdict(pair: Pair, attempt: Attempt) -> None:
    if attempt.report.verdict is not Verdict.NONE:
        return
    theirs, advice = attempt.report.record.outcome.failure, ""
    if (theirs or attempt.outcome.failure) and pair.program.parameters and not pair.inputs.octave:
        advice = ". No inputs were given."
    elif theirs:
        advice = _advice(pair, theirs.message)
    raise NoVerdict(" ".join(attempt.report.obstacles) + advice)


def _advice(pair: Pair, message: str) -> str:
    given = (pair.inputs.python or {}).values()
    if missing := [name for name in pair.program.parameters if f"'{name}' undefined" in message]:
        return f". Give {missing[0]} as an input."
    if "nonconformant" in message and any(getattr(value, "ndim", 0) == 1 for value in given):
        return ". A 1-D input reaches Octave as a row; give a column the shape (n, 1)."
    if "undefined in return list" in message or any(
        f"'{n}' undefined" in message for n in pair.program.outputs or []
    ):
        return ". To ask for fewer outputs, set nargout."
    is_unknown = "' undefined" in message and NOT_SUPPLIED not in message
    return ". If it is in another folder, add that to the path." if is_unknown else ""
