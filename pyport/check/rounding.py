"""Measure how far rounding alone moves each element of the .m's results.

The .m runs a few more times with its inexact values moved in the last place
(trace/perturbation.py). Larger moves tell a sensitive result from one that is all noise: the first
moves in proportion, whereas chaos or a singular solve has no further to go.

No clock decides anything here, so the same record always gets the same noise.
"""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from ..engines.calls import Outcome
from ..engines.octave.messages import OctaveCall
from ..matlab import Array
from ..records.record import Record
from ..trace.perturbation import Perturbation, Perturber, salt_for
from ..values.closeness import NOISE_MULTIPLE, largest
from ..values.model import has_singles, in_double, is_numeric, is_sparse
from .program import Program

LARGE = 2**20  # units in the last place; pyport__perturbed.m takes fewer in single precision
RUNS = [1, LARGE, 1, 1, LARGE, 1, 1, 1]
LEAST_RUNS = 3
HEAVY_WORK = 20_000  # values moved in a run, which takes a second or so
LIGHT_WORK = 300
CALL_WORK = 10  # what a run costs besides
MOST_AT_ONCE = 100  # records in a request, which has the timeout of one
LEAST_GROWTH = 256  # of the noise, from the small moves to the large
TRUSTED_SHARE = 1e-4  # of an element; an allowance below this needs no proof of growth
EVEN_SHARE = 2.0**-44  # up to this, one share serves all the elements, and records stay small
EVEN_DISCOUNT = 4  # where nothing cancels, no run is small by chance, and less allowance will do
Inexact = Any  # an array of floats, full or sparse


def with_rounding(records: list[Record], program: Program, timeout: float) -> list[Record]:
    perturber = Perturber({file for record in records for file in record.outcome.ran})
    return Meter(program, timeout, perturber).measured(records, HEAVY_WORK)


def with_ample_noise(record: Record, program: Program, timeout: float) -> Record | None:
    """With far more noise than rounding has, from one quick run of large moves. A gap that even
    this cannot explain needs no closer measure. None if the results are too sensitive to tell."""
    steady = _inexact_results(record.outcome)
    if has_singles(record.call.inputs) or any(a.real.dtype != float for a in steady.values()):
        return None
    call = OctaveCall(**vars(record.call), perturbation=Perturbation(LARGE, salt_for(0)))
    [outcome] = program.run([call], timeout, Perturber(set(record.outcome.ran), is_thinned=True))
    moved, noise = _alike(outcome, steady), dict[str, Array | float]()
    for name, array in steady.items():
        if name not in moved or is_sparse(array) or _nans_in(moved[name]) != _nans_in(array):
            return None
        widest = _widest(array, moved[name], None).max(initial=0)
        if widest > TRUSTED_SHARE * largest(array):
            return None
        noise[name] = np.broadcast_to(widest, array.shape)
    return replace(record, variation=replace(record.variation, noise=noise, is_ample=True))


@dataclass(frozen=True)
class Meter:
    """For records of one function. One whose runs fail, or take more than `most_work`, is left
    unmeasured."""

    program: Program
    timeout: float
    perturber: Perturber
    most_work: float = math.inf
    _works: list[float] = field(default_factory=list)  # of each run so far

    def measure_all(self, records: list[Record], budget: float, least: int) -> list[Record]:
        """The `least` first, and then more until the work of all the runs adds up to the budget."""
        due = [r for r in records if r.variation.noise is None and not r.outcome.failure]
        done = {id(r): _with_noise(r, {}) for r in due if not _inexact_results(r.outcome)}
        due, tried, count = [record for record in due if id(record) not in done], 0, 1
        while tried < len(due) and (tried < least or sum(self._works) < budget):
            batch = due[tried : tried + count]
            glances = self._run(batch, Perturbation(LARGE, salt_for(0)))
            done |= zip(map(id, batch), self._after_a_glance(batch, glances), strict=True)
            tried += len(batch)
            spent = sum(self._works)
            count = int(np.clip(min(HEAVY_WORK, budget - spent) * tried / spent, 1, MOST_AT_ONCE))
        return [done.get(id(record), record) for record in records]

    def _after_a_glance(self, records: list[Record], glances: list[Outcome]) -> list[Record]:
        """Most results hardly move, which two runs with large moves and no steering can show."""
        light = {
            number: _Spreads(_inexact_results(record.outcome))
            for number, (record, glance) in enumerate(zip(records, glances, strict=True))
            if glance.engine and glance.work <= self.most_work
        }
        even = [n for n in light if light[n].is_even_after(glances[n])]
        second = self._run([records[n] for n in even], Perturbation(LARGE, salt_for(1)))
        even = [n for n, glance in zip(even, second, strict=True) if light[n].is_even_after(glance)]
        uneven = sorted(light.keys() - even)
        found = self._with_twins([_with_noise(records[n], light[n].noise()) for n in even])
        found += self.measured([records[n] for n in uneven], LIGHT_WORK)
        by_number = dict(zip(even + uneven, found, strict=True))
        return [by_number.get(number, record) for number, record in enumerate(records)]

    def measured(self, records: list[Record], light_work: float) -> list[Record]:
        """Past `light_work`, a record makes do with the least runs."""
        batches = (records[at : at + MOST_AT_ONCE] for at in range(0, len(records), MOST_AT_ONCE))
        measured = [record for batch in batches for record in self._steered(batch, light_work)]
        return self._with_twins(measured, light_work)

    def _steered(self, records: list[Record], light_work: float) -> list[Record]:
        with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
            logs = [Path(scratch, str(number)) for number in range(len(records))]
            steady = self._run(records, Perturbation(0, 0), logs)
            spreads = {
                number: _Spreads(_alike(outcome, _inexact_results(record.outcome)))
                for number, (record, outcome) in enumerate(zip(records, steady, strict=True))
            }
            for run, units in enumerate(RUNS):
                due = [
                    n
                    for n, own in spreads.items()
                    if own.steady
                    and (run - own.blind_runs < LEAST_RUNS or steady[n].work <= light_work)
                ]
                perturbation = Perturbation(units, salt_for(run))
                moved = self._run([records[n] for n in due], perturbation, [logs[n] for n in due])
                for n, outcome in zip(due, moved, strict=True):
                    spreads[n].add(units, outcome)
                    if outcome.failure and not outcome.failure.is_raised:
                        del spreads[n]
        return [
            _with_noise(record, spreads[n].noise())
            if n in spreads and (spreads[n].small or not _inexact_results(record.outcome))
            else record
            for n, record in enumerate(records)
        ]

    def _with_twins(self, records: list[Record], light_work: float = LIGHT_WORK) -> list[Record]:
        """A call in single is also recorded on the same inputs as doubles."""
        due = [r for r in records if r.variation.noise is not None and has_singles(r.call.inputs)]
        calls = [replace(record.call, inputs=in_double(record.call.inputs)) for record in due]
        twins = {
            id(record): Record(call, outcome, replace(record.variation, noise=None))
            for record, call, outcome in zip(
                due, calls, self.program.run(calls, self.timeout), strict=True
            )
            if not outcome.failure
        }
        if twins:
            twins = dict(zip(twins, self.measured(list(twins.values()), light_work), strict=True))
        return [replace(r, in_double=twins[id(r)]) if id(r) in twins else r for r in records]

    def _run(
        self, records: list[Record], perturbation: Perturbation, logs: Sequence[Path] = ()
    ) -> list[Outcome]:
        own = replace(perturbation, most_work=self.most_work)
        calls = [
            OctaveCall(**vars(record.call), perturbation=own, steering=log)
            for record, log in zip_longest(records, logs)
        ]
        outcomes = self.program.run(calls, self.timeout, self.perturber)
        self._works.extend(outcome.work + CALL_WORK for outcome in outcomes)
        return outcomes


def _with_noise(record: Record, noise: dict[str, Array | float]) -> Record:
    return replace(record, variation=replace(record.variation, noise=noise, floor=0))


def _inexact_results(outcome: Outcome) -> dict[str, Inexact]:
    arrays = (
        (n, leaf) for n, leaf in outcome.leaves.items() if is_numeric(leaf) or is_sparse(leaf)
    )
    return {name: array for name, array in arrays if array.dtype.kind in "fc"}


@dataclass
class _Spreads:
    """The undisturbed results, and how far they move for each size of perturbation."""

    steady: dict[str, Inexact]
    small: dict[str, Inexact] = field(default_factory=dict)
    large: dict[str, Inexact] = field(default_factory=dict)
    blind_runs: int = 0  # which lost a result, as when a number left a function's domain

    def add(self, units: int, outcome: Outcome) -> None:
        widest = self.large if units == LARGE else self.small
        alike = _alike(outcome, self.steady)
        for name, moved in alike.items():
            widest[name] = _widest(self.steady[name], moved, widest.get(name))
        has_new_nans = any(_nans_in(alike[name]) > _nans_in(self.steady[name]) for name in alike)
        self.blind_runs += has_new_nans or alike.keys() != self.steady.keys()

    def is_even_after(self, glance: Outcome) -> bool:
        """Whether, with this run of large moves too, one share does for each result."""
        self.add(LARGE, glance)
        self.small = {name: gap / LARGE for name, gap in self.large.items()}
        return not self.blind_runs and all(isinstance(one, float) for one in self.noise().values())

    def noise(self) -> dict[str, Array | float]:
        found = {n: _noise(self.steady[n], s, self.large.get(n)) for n, s in self.small.items()}
        return {
            name: noise for name, noise in found.items() if not isinstance(noise, float) or noise
        }


def _alike(outcome: Outcome, known: dict[str, Inexact]) -> dict[str, Inexact]:
    """The results that have the names and shapes of those known."""
    found = {} if outcome.failure else _inexact_results(outcome)
    return {
        name: found[name]
        for name in known
        if name in found and found[name].shape == known[name].shape
    }


def _nans_in(array: Inexact) -> int:
    return int((array != array).sum())


@np.errstate(all="ignore")
def _widest(steady: Inexact, moved: Inexact, so_far: Inexact | None) -> Inexact:
    gap = abs(moved - steady).astype(float)
    if is_sparse(steady):
        return gap if so_far is None else gap.maximum(so_far)
    gap = np.where(np.isfinite(gap), gap, 0)
    return gap if so_far is None else np.maximum(gap, so_far)


@np.errstate(all="ignore")
def _noise(steady: Inexact, small: Inexact, large: Inexact | None) -> Inexact:
    large = small * 0 if large is None else large
    if is_sparse(steady):
        noise = small.tocoo()
        if not noise.nnz:
            return 0.0
        sizes = steady[noise.row, noise.col]
        elements = _of_elements(sizes, noise.data, large[noise.row, noise.col])
        noise.data = _rounded_up(elements)
        noise = noise.tocsc()
    else:
        sizes = steady
        noise = _rounded_up(elements := _of_elements(steady, small, large))
    share = float(np.max(elements / abs(sizes), where=elements > 0, initial=0))
    return float(f"{share / EVEN_DISCOUNT:.2g}") if share <= EVEN_SHARE else noise


def _of_elements(steady: Array, small: Array, large: Array) -> Array:
    noise = np.maximum(small, large / LARGE)
    is_trusted = (NOISE_MULTIPLE * noise <= TRUSTED_SHARE * abs(steady)) | (noise == 0)
    # Of the whole array, since among many elements some hardly move by chance.
    widest_small, widest_large = (gaps[~is_trusted].max(initial=0) for gaps in (small, large))
    has_grown = widest_large >= LEAST_GROWTH * widest_small
    return np.where(is_trusted | has_grown, noise, np.inf)


def _rounded_up(noise: Array) -> Array:
    """To a power of two, which is short to write."""
    return np.where(noise > 0, 2.0 ** np.ceil(np.log2(noise)), 0)
