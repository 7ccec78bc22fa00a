"""A known call and those that descend from it: which are fair, and how the port does on each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np

from ..check.inputs import Inputs
from ..check.pair import Attempt, Pair
from ..check.readings import Reading
from ..engines.calls import Call, Outcome
from ..engines.python.calls import PortCall, PortOutcome
from ..judge.contract import Contract
from ..judge.judging import judge
from ..judge.verdict import Verdict
from ..matlab import Array
from ..records.record import Record
from ..values.closeness import DEFAULT_RTOL, Tolerance
from ..values.model import TIMING, Opaque, is_numeric, leaves_in
from ..values.shown import Shown
from ..values.spelling import folded
from .domain import Domain, Guide, Special, odd_numbers_in
from .shrinking import simpler
from .slots import Path, Values, name_of, slots_in
from .varying import Varier


@dataclass
class Family:
    pair: Pair
    record: Record
    reading: Reading
    template: PortCall
    domain: Domain
    varier: Varier
    passed: list[tuple[Pair, Attempt]]  # the known call, unless the port fails on it

    @classmethod
    def of(cls, pair: Pair, attempt: Attempt, guide: Guide, chance: Random) -> "Family":
        record, given, program = attempt.report.record, attempt.call.inputs, pair.program
        integers = [name for name, value in given.items() if _holds_integers(value)]
        domain = Domain(record.call.inputs, guide, integers, program.workspace.folder)
        ranks = {name: value.ndim for name, value in given.items() if is_numeric(value)}
        template = replace(attempt.call, may_reuse=True, keeps_prints=False, keeps_plots=False)
        reading = replace(attempt.reading, ranks=ranks)
        passed = [(pair, attempt)] if attempt.report.passes else []
        return cls(pair, record, reading, template, domain, Varier(domain, chance), passed)

    def call(self, values: Values) -> Call:
        return replace(self.record.call, inputs=values)

    def pair_for(self, call: Call) -> Pair:
        return replace(self.pair, inputs=Inputs.of(call, dict(self.reading.ranks)))

    def needs(self, values: Values, outcome: Outcome) -> frozenset[Special]:
        """What is special in an input or in the .m's answer to it."""
        known = odd_numbers_in(self.record.outcome.values) | odd_numbers_in(self.record.call.inputs)
        return self.domain.specials_in(values) | (odd_numbers_in(outcome.values) - known)

    def has_fair_indices(self, values: Values) -> bool:
        """Those that are declared stay whole, and at least 1 unless a known one was not.

        One that reached just to the end of a dimension stays within that.
        """
        known, found = self._known_indices, self._indices_in(values)
        indices = np.concatenate([np.zeros(0), *found.values()])
        is_whole = np.isfinite(indices).all() and (indices == np.round(indices)).all()
        least = min([1, *(own.min(initial=1) for own in known.values())])
        are_within = (
            (found[path] <= dimension.length(values)).all()
            for dimension in self.domain.dimensions
            for path in known.keys() & found.keys()
            if known[path].max(initial=0) == dimension.length(self.domain.known) > 2
        )
        return bool(is_whole and (indices >= least).all() and all(are_within))

    def simpler(self, values: Values) -> Iterator[Values]:
        return filter(self.has_fair_indices, simpler(values, self.domain))

    def ported(self, values: Values, theirs: Outcome, timeout: float) -> PortOutcome:
        call = self.call(values)
        given = self.pair.given(call, Inputs.of(call), self.reading)
        own = replace(self.template, inputs=given.inputs, keywords=given.keywords)
        wanted = own.wanted | set(map(folded, theirs.globals))
        own = replace(own, wanted=wanted, may_change=frozenset(theirs.arguments))
        return self.pair.port.run([own], timeout)[0]

    def gap(self, values: Values, theirs: Outcome, ours: PortOutcome) -> float | None:
        """A quick comparison. None if the port agrees, and else the gap in last places."""
        known = self.record
        theirs = replace(
            theirs, values=_with_timings(theirs.values, known.outcome.values), shown=Shown()
        )
        # Its rounding is taken to be none, but for a floor that spares most inputs a second look.
        variation = replace(known.variation, noise={}, floor=DEFAULT_RTOL)
        record = Record(self.call(values), theirs, variation)
        contract = self._contract if known.call.outputs is not None else self.pair.contract(record)
        report = judge(record, ours, contract)
        if report.verdict is not Verdict.DIFFERENT:
            return np.inf if ours.failure else None
        if not (miss := report.comparison.widest_miss):
            return np.inf
        # Is that the only kind of difference? What should be zero has no size to go by.
        loose = Tolerance(
            max(1.01 * miss.relative, DEFAULT_RTOL), 1.01 * miss.size, of_largest=True
        )
        gap = min(miss.relative, miss.size * 10)
        if (
            gap > 1e-3
            or judge(record, ours, replace(contract, tolerance=loose)).verdict is Verdict.DIFFERENT
        ):
            return np.inf
        return gap / self._last_place

    @cached_property
    def _contract(self) -> Contract:
        return self.pair.contract(self.record)

    @cached_property
    def _last_place(self) -> float:
        arrays = (leaf for leaf in leaves_in(self.record.outcome.values) if is_numeric(leaf))
        is_single = any(array.real.dtype == np.float32 for array in arrays)
        return float(np.finfo(np.float32 if is_single else float).eps)

    @cached_property
    def _known_indices(self) -> dict[Path, Array]:
        return self._indices_in(self.record.call.inputs)

    def _indices_in(self, values: Values) -> dict[Path, Array]:
        index, found = self.pair.options.index, {}
        for path, value in slots_in(values) if index.declared else ():
            if is_numeric(value) and (mask := index.mask(name_of(path), value.shape)) is not None:
                found[path] = value[mask].real
        return found


def symptom_of(ours: PortOutcome) -> object:
    """A smaller input should show the same fault, and not another that is easier to provoke."""
    if ours.failure:
        return ours.failure.file, ours.failure.line
    return odd_numbers_in(ours.values) - {Special.COMPLEX}


def _holds_integers(value: object) -> bool:
    return type(value) is int or (isinstance(value, np.ndarray) and value.dtype == np.int64)


def _with_timings(values: Values, known: Values) -> Values:
    """What was a timing in the known call is one here."""
    marked = dict(values)
    for name in values.keys() & known.keys():
        own, theirs = values[name], known[name]
        if type(own) is dict and type(theirs) is dict:
            marked[name] = _with_timings(own, theirs)
        elif isinstance(theirs, Opaque) and theirs == TIMING:
            marked[name] = TIMING
    return marked
