"""Measure how far rounding alone moves each element of the .m's results.

The .m runs a few more times with its inexact values moved in the last place
(trace/perturbation.py). Larger moves tell a sensitive result from one that is all noise: the first
moves in proportion, whereas chaos or a singular solve has no further to go.

No clock decides anything here, so the same record always gets the same noise.
"""

import math
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..engines.calls import Outcome
from ..engines.octave.messages import OctaveCall
from ..matlab import Array
from ..records.record import Record
from ..trace.perturbation import Perturbation, Perturber, salt_for
from ..values.closeness import NOISE_MULTIPLE
from ..values.model import has_singles, in_double, is_numeric, is_sparse
from .program import Program

LARGE = 2**20  # units in the last place; pyport__perturbed.m takes fewer in single precision
RUNS = [1, LARGE, 1, 1, LARGE, 1, 1, 1]
LEAST_RUNS = 3
HEAVY_WORK = 20_000  # values moved in a run, which takes a second or so
LIGHT_WORK = 300
LEAST_GROWTH = 256  # of the noise, from the small moves to the large
TRUSTED_SHARE = 1e-4  # of an element; an allowance below this needs no proof of growth
EVEN_SHARE = 2.0**-44  # up to this, one share serves all the elements, and records stay small
EVEN_DISCOUNT = 4  # where nothing cancels, no run is small by chance, and less allowance will do
Inexact = Any  # an array of floats, full or sparse


def with_rounding(record: Record, program: Program, timeout: float) -> Record:
    return Meter(program, timeout, Perturber(record.outcome.ran)).measured(record, HEAVY_WORK)


@dataclass(frozen=True)
class Meter:
    """A record whose runs fail, or take more than `most_work`, is left unmeasured."""

    program: Program
    timeout: float
    perturber: Perturber
    most_work: float = math.inf

    def measure_all(self, records: list[Record]) -> list[Record]:
        """Most results hardly move, which two runs with large moves and no steering can show."""
        due = [r for r in records if r.variation.noise is None and not r.outcome.failure]
        inexact = [record for record in due if _inexact_results(record.outcome)]
        first = self._run(inexact, Perturbation(LARGE, salt_for(0)))
        light = [
            (r, g)
            for r, g in zip(inexact, first, strict=True)
            if g.engine and g.work <= self.most_work
        ]
        second = self._run([record for record, _ in light], Perturbation(LARGE, salt_for(1)))
        done = {id(r): _with_noise(r, {}) for r in due if not _inexact_results(r.outcome)}
        for (record, glance), other in zip(light, second, strict=True):
            done[id(record)] = self._after_glances(record, [glance, other])
        return [done.get(id(record), record) for record in records]

    def measured(self, record: Record, light_work: float) -> Record:
        """Past `light_work`, it makes do with the least runs."""
        results = _inexact_results(record.outcome)
        with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
            steering = Path(scratch, "steering")
            [steady] = self._run([record], Perturbation(0, 0, steering=steering))
            spreads = _Spreads(_alike(steady, results))
            for number, units in enumerate(RUNS if spreads.steady else []):
                if number - spreads.blind_runs >= LEAST_RUNS and steady.work > light_work:
                    break
                [moved] = self._run(
                    [record], Perturbation(units, salt_for(number), steering=steering)
                )
                if moved.failure and not moved.failure.is_raised:
                    return record
                spreads.add(units, moved)
        if results and not spreads.small:
            return record
        return self._with_twin(_with_noise(record, spreads.noise()), light_work)

    def _after_glances(self, record: Record, glances: list[Outcome]) -> Record:
        spreads = _Spreads(_inexact_results(record.outcome))
        for glance in glances:
            spreads.add(LARGE, glance)
        spreads.small = {name: gap / LARGE for name, gap in spreads.large.items()}
        noise = spreads.noise()
        if spreads.blind_runs or not all(isinstance(one, float) for one in noise.values()):
            return self.measured(record, LIGHT_WORK)
        return self._with_twin(_with_noise(record, noise), LIGHT_WORK)

    def _with_twin(self, record: Record, light_work: float) -> Record:
        """A call in single is also recorded on the same inputs as doubles."""
        if not has_singles(record.call.inputs):
            return record
        call = replace(record.call, inputs=in_double(record.call.inputs))
        [outcome] = self.program.run([call], self.timeout)
        if outcome.failure:
            return record
        twin = Record(call, outcome, replace(record.variation, noise=None))
        return replace(record, in_double=self.measured(twin, light_work))

    def _run(self, records: list[Record], perturbation: Perturbation) -> list[Outcome]:
        own = replace(perturbation, most_work=self.most_work)
        calls = [OctaveCall(**vars(record.call), perturbation=own) for record in records]
        return self.program.run(calls, self.timeout, self.perturber)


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
