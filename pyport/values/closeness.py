"""When two numbers count as the same."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..matlab import Array

DEFAULT_RTOL = 1e-12  # beside an atol that the user gives
NOISE_MULTIPLE = 32  # the noise comes from few runs, and the smallest of a million may be far off
LAST_PLACES = 16  # less than the noise of any inexact number, and so allowed without measuring
LOUD = 1e-3  # a gap; what cancels to zero has far less
WIDEST_IN_DOUBLE = 1e-6  # see widest_share
WHOLE_CALL = "the call"


@dataclass(frozen=True)
class Variation:
    """How far the .m's own results vary, by the names of their leaves."""

    # How far rounding moves each element; Inf if wholly. A float is a share of each one's size.
    noise: Mapping[str, Array | float] | None = None  # None if it was not measured
    timings: Mapping[str, Array] = field(default_factory=dict)  # masks of the elements that are
    dated: Mapping[str, Array] = field(default_factory=dict)  # otherwise moved by a clock
    floor: float = 0  # a share of each element, below which records of version 2 have no noise
    is_ample: bool = False  # the noise is only a bound, far above the truth; never recorded

    def noise_in(self, name: str, array: Array) -> Array | None:
        noise = None if self.noise is None else self.noise.get(name, 0.0)
        if isinstance(noise, float):
            return np.asarray(noise * abs(np.where(np.isfinite(array), array, 0.0)), float)
        return noise if noise is None or noise.shape == array.shape else None


class Agreement(NamedTuple):
    """Masks of some unequal elements. Those in neither are wrong."""

    close: Array
    unknown: Array  # rounding could explain the gap, but so could a mistake


@dataclass(frozen=True)
class Tolerance:
    """By default, the measured rounding. Else where |python - octave| <= atol + rtol * |octave|."""

    rtol: float | None = None
    atol: float | None = None
    exact: bool = False
    of_largest: bool = False  # for traces: scale rtol by the array's largest element

    def __post_init__(self) -> None:
        if not all(0 <= bound < np.inf for bound in self.bounds):
            raise InputError("rtol and atol must be finite and not negative")

    @property
    def bounds(self) -> tuple[float, float]:
        return DEFAULT_RTOL if self.rtol is None else self.rtol, self.atol or 0.0

    @property
    def is_measured(self) -> bool:
        return self.rtol is None and self.atol is None and not self.exact

    def agreement(
        self, a: Array, b: Array, noise: Array | None, scale: float, floor: float
    ) -> Agreement:
        """Of Python's elements `b` with Octave's `a`. `scale` is the largest of Octave's array."""
        nowhere = np.zeros(a.shape, bool)
        if self.exact:
            return Agreement(nowhere, nowhere)
        if self.is_measured:
            return _by_rounding(a, b, noise, scale, floor)
        rtol, atol = self.bounds
        if self.of_largest and a.real.dtype == np.float32:
            rtol = max(rtol, 1e-5)
        gap, allowed = abs(a - b), atol + rtol * (scale if self.of_largest else abs(a))
        return Agreement(np.isfinite(gap) & (gap <= allowed), nowhere)


EXACT = Tolerance(exact=True)


def _by_rounding(a: Array, b: Array, noise: Array | None, scale: float, floor: float) -> Agreement:
    gap = abs(a - b)
    is_small = gap <= widest_share(a) * scale
    is_inexact = ~never_rounding(a, b, 1)
    is_all_noise = np.isinf(noise) if noise is not None else is_small | (gap <= DEFAULT_RTOL)
    known = np.zeros(a.shape) if noise is None else np.where(is_all_noise, 0, noise)
    allowed = least_allowed(a, floor) + NOISE_MULTIPLE * known
    is_explained = np.isfinite(gap) & (gap <= allowed) & ~never_rounding(a, b, known)
    is_rounded_zero = (abs(a) <= 4 * known) & (gap <= LOUD)
    close = (gap == 0) | (is_explained & (is_small | is_rounded_zero))  # 0 and -0 are
    return Agreement(close, ~close & (is_explained | (is_all_noise & is_inexact)))


def widest_share(a: Array) -> float:
    """Of an array's largest element. Past it, too few digits are left to tell a mistake."""
    return 1e-3 if a.real.dtype == np.float32 else WIDEST_IN_DOUBLE


def least_allowed(a: Array, floor: float) -> Array:
    return np.asarray(max(floor, LAST_PLACES * float(np.finfo(a.dtype).eps)) * abs(a))


def never_rounding(a: Array, b: Array, noise: Array | float) -> Array:
    """Where both are whole numbers, or the port has dropped an imaginary part."""
    whole = a == np.round(a)
    if whole.any():
        # Near the end of a class's digits, or where huge terms cancel, results are whole by chance.
        steps = abs(a) * np.finfo(a.dtype).eps
        by_chance = (steps > 2) | ((steps > 2**-8) & (noise > 0)) | (noise > 1)
        whole &= (b == np.round(b * 1.0)) & ~by_chance
    drops_a_part = np.iscomplexobj(a) and not np.iscomplexobj(b)
    return np.asarray(whole | (a.imag != 0) if drops_a_part else whole)


def same_bits(a: Array, b: Array) -> Array:
    """Equal in value and in the sign of zero. Every NaN equals every other."""
    if np.iscomplexobj(a) or np.iscomplexobj(b):
        # Octave drops an imaginary part that is all zeros, and their signs with it.
        imaginary = same_bits(a.imag, b.imag) if np.iscomplexobj(a) else b.imag == 0
        return np.asarray(same_bits(a.real, b.real) & imaginary)
    if a.dtype == b.dtype == float:
        same = a.view(np.int64) == b.view(np.int64)
        return np.asarray(same if same.all() else same | (np.isnan(a) & np.isnan(b)))
    same = ((a == b) & (np.signbit(a) == np.signbit(b))) | (np.isnan(a) & np.isnan(b))
    for whole, other in ((a, b), (b, a)):
        if whole.dtype.kind in "iu" and other.dtype.kind == "f":
            # `==` has rounded the integer to a double.
            same &= (other.astype(whole.dtype) == whole) & (other < np.iinfo(whole.dtype).max + 1)
    return np.asarray(same)


def largest(a: Array) -> float:
    if a.dtype.kind == "f" and a.size and np.isfinite(ends := (a.min(), a.max())).all():
        return float(max(map(abs, ends)))  # with no copy of a large array
    return float(abs(a[np.isfinite(a)] * 1.0).max(initial=0))
