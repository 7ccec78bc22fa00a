"""Whether rounding alone could have sent the .m another way, so that no port need follow it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..check.explaining import trace
from ..check.pair import Attempt, Pair
from ..diagnose.pairing import Status
from ..engines.octave.messages import OctaveCall
from ..judge.judging import judge
from ..judge.verdict import Verdict
from ..matlab import Array
from ..trace.perturbation import Mode, Perturbation, Perturber, salt_for
from ..values.closeness import largest, widest_share
from ..values.model import Value, is_numeric, is_sparse
from ..values.shown import Shown
from .slots import Values, slots_in, with_slot
from .snapping import with_ties_snapped

UNITS = 8  # in the last place
TIDY_BITS = 40
# Units and salt. With no salt all values move one way. Each run has its opposite, so that a
# tie is broken both ways.
RUNS = [(units, salt) for salt in (0.0, *map(salt_for, range(3))) for units in (UNITS, -UNITS)]


def hangs_on_rounding(pair: Pair, attempt: Attempt) -> bool:
    """The inputs and the numbers in the source are never moved, so a tie with one of them counts.

    A computed value with few digits is exact in the .m, and equal values stay equal. A port may
    still round these otherwise, so they are moved too if it is seen to.
    """
    if _is_explained(pair, attempt, Mode.FINE):
        return True
    return _is_explained(pair, attempt, Mode.ROUGH) and _rounds_otherwise(pair, attempt)


@np.errstate(all="ignore")
def without_last_bits(values: Values, constants: Sequence[float]) -> Values:
    """Inputs that add up exactly, so that `x - mean(x)` of equal values is 0 in any order.

    Equal values stay equal, and those that the source names stay as they are.
    """
    for path, value in slots_in(values):
        if is_numeric(value) and value.dtype == np.float64:
            fraction, exponent = np.frexp(value)
            short = np.ldexp(np.round(fraction * 2**TIDY_BITS), exponent - TIDY_BITS)
            stays = np.isin(abs(value), constants) | (value == np.round(value))
            values = with_slot(values, path, np.where(stays, value, short))
    return values


def _is_explained(pair: Pair, attempt: Attempt, mode: Mode) -> bool:
    """Whether the .m, free to decide anew, answers quite otherwise or moves as far as the port."""
    record = attempt.report.record
    perturber, variation = Perturber(record.outcome.ran), record.variation
    steady = replace(record.outcome, shown=Shown()).leaves
    noise = dict(variation.noise or {})
    for units, salt in RUNS:
        call = OctaveCall(**vars(record.call), perturbation=Perturbation(units, salt, mode))
        [outcome] = pair.program.run([call], pair.options.timeout, perturber)
        if outcome.failure and mode is Mode.ROUGH:  # which also moves what serves as a size
            continue
        moved = replace(outcome, shown=Shown()).leaves
        if steady.keys() != moved.keys() or not all(_is_near(steady[n], moved[n]) for n in steady):
            return True
        for name, value in steady.items():
            if is_numeric(value) and value.dtype.kind in "fc":
                known = replace(variation, noise=noise).noise_in(name, value)
                noise[name] = _widened(known, value, moved[name])
    widened = replace(record, variation=replace(variation, noise=noise))
    return (
        judge(widened, attempt.outcome, pair.contract(record)).verdict is not Verdict.DIFFERENT
        and not attempt.outcome.failure
    )


@np.errstate(all="ignore")
def _widened(noise: Array | None, steady: Array, moved: Value) -> Array:
    """Each element gets the noise of the noisiest, since some hardly move by chance."""
    widest = max(0 if noise is None else largest(noise), largest(moved - steady) / UNITS)
    return np.full(steady.shape, widest)


def _rounds_otherwise(pair: Pair, attempt: Attempt) -> bool:
    if _passes_with_ties_snapped(pair, attempt):
        return True
    trace(pair, attempt)
    if not (alignment := attempt.report.alignment):
        return True
    return any(alignment.pair(event).status is Status.CLOSE for event in alignment.events)


def _passes_with_ties_snapped(pair: Pair, attempt: Attempt) -> bool:
    """A trace cannot see what is rounded within one expression."""
    for source in pair.port.sources[:1]:
        call = replace(attempt.call, edited=(source.path, with_ties_snapped(source.text)))
        [outcome] = pair.port.run([call], pair.options.timeout)
        return pair.report(attempt.report.record, outcome, False, call).passes
    return False


@np.errstate(all="ignore")
def _is_near(a: Value, b: Value) -> bool:
    a, b = (
        side.toarray() if is_sparse(side) and np.prod(side.shape) < 1e7 else side for side in (a, b)
    )
    if not (is_numeric(a) and is_numeric(b)):
        return not isinstance(a, str) or (isinstance(b, str) and a == b)
    if a.shape != b.shape:
        return False
    share, a, b = widest_share(a), a * 1.0, b * 1.0
    # A step from one whole number to another is a decision, however large the others are.
    are_whole = (a == np.round(a)) & (b == np.round(b)) & (abs(a) * share < 1)
    is_a_step = (are_whole & (a != b)).any()
    return not is_a_step and np.allclose(a, b, 0, share * (largest(a) + 1e-3), True)
