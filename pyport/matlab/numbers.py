"""Angles, counting and other small functions that NumPy lacks or defines otherwise."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .forms import Array, along, floats, in_class
from .summaries import std


def sind(x: ArrayLike) -> Any:
    """Exactly 0 at multiples of 180, which `np.sin(np.radians(x))` misses."""
    turned = np.remainder(np.add(x, 180), 360) - 180
    folded = np.where(abs(turned) > 90, np.copysign(180, turned) - turned, turned)
    return np.sin(np.where(np.abs(x) <= 90, x, folded) / 180 * np.pi)[()]


def cosd(x: ArrayLike) -> Any:
    """Exactly 0 at odd multiples of 90."""
    return sind(np.add(x, 90))


def tand(x: ArrayLike) -> Any:
    """Exactly 0 at multiples of 180, and infinite between them."""
    with np.errstate(divide="ignore"):
        return sind(x) / (cosd(x) + 0.0)


def asin(x: Any) -> Any:
    """Complex outside -1 to 1. Above 1, `np.emath.arcsin` gives the conjugate."""
    return _on_matlabs_side(np.emath.arcsin(x), x)


def acos(x: Any) -> Any:
    """Complex outside -1 to 1. Above 1, `np.emath.arccos` gives the conjugate."""
    return _on_matlabs_side(np.emath.arccos(x), x)


def _on_matlabs_side(angle: Any, x: Any) -> Any:
    return np.where(np.isreal(x) & (np.real(x) > 1), np.conj(angle), angle)[()]


def nthroot(x: ArrayLike, n: ArrayLike) -> Any:
    """The real root, also of a negative number, and exact for a perfect power."""
    root = np.sign(x) * np.abs(x) ** np.divide(1, n)
    return np.where(np.rint(root) ** n == x, np.rint(root), root)[()]


def bitshift(x: Any, count: ArrayLike) -> Any:
    """To the left, or to the right for a negative count, which `<<` refuses."""
    shifted, dtype = np.floor(floats(x) * np.exp2(count)), np.asarray(x).dtype
    is_narrow = dtype.kind == "u" and dtype.itemsize < 8
    return in_class(shifted % 2.0 ** (8 * dtype.itemsize), dtype) if is_narrow else shifted


def factorial(n: ArrayLike) -> Any:
    """As floats, and of arrays too."""
    exact = np.vectorize(lambda k: float(math.factorial(int(k))) if k < 171 else math.inf, [float])
    if np.any(np.less(n, 0) | (np.mod(n, 1) != 0)):
        raise ValueError("factorial takes whole numbers that are not negative")
    return exact(n)[()]


def factor(n: int) -> Array:
    """The prime factors, with repeats."""
    found, divisor = [], 2
    while divisor * divisor <= n:
        if n % divisor:
            divisor += 1
        else:
            found.append(divisor)
            n //= divisor
    return np.array([*found, n], float)


def isprime(x: ArrayLike) -> Any:
    """For each element."""
    return np.vectorize(lambda n: n > 1 and len(factor(int(n))) == 1, [bool])(x)[()]


def primes(n: int) -> Array:
    """Up to n, and with it."""
    is_prime = np.arange(max(n, 1) + 1) > 1
    for prime in range(2, math.isqrt(max(n, 0)) + 1):
        is_prime[prime * prime :: prime] = False
    return np.flatnonzero(is_prime).astype(float)


def combinations(x: Array, count: int) -> Array:
    """`nchoosek` of a vector: a row for each choice."""
    return np.array(list(itertools.combinations(x, count)), x.dtype).reshape(-1, count)


def perms(x: Array) -> Array:
    """A row for each order, last first. `itertools.permutations` goes the other way."""
    return np.array(list(itertools.permutations(x[::-1])))


def magic(n: int) -> Any:
    """MATLAB's magic square."""
    rows, columns = np.indices((n, n)) + 1
    if n % 2:
        return n * ((rows + columns - (n + 3) // 2) % n) + (rows + 2 * columns - 2) % n + 1.0
    if n % 4 == 0:
        plain = np.arange(1.0, n * n + 1).reshape(n, n)
        return np.where(rows % 4 // 2 == columns % 4 // 2, n * n + 1 - plain, plain)
    half, k = n // 2, (n - 2) // 4
    square = np.tile(magic(half), (2, 2)) + np.kron(
        [[0, 2], [3, 1]], np.full((half, half), half**2)
    )
    is_middle = (rows - 1) % half == k
    is_swapped = (columns > n - k + 1) | ((columns > is_middle) & (columns <= k + is_middle))
    return np.where(is_swapped, np.roll(square, half, axis=0), square)


def cart2sph(x: Any, y: Any, z: Any) -> tuple[Any, Any, Any]:
    """The azimuth, the elevation from the plane, and the radius."""
    return np.arctan2(y, x), np.arctan2(z, np.hypot(x, y)), np.sqrt(x**2 + y**2 + z**2)


def sph2cart(azimuth: Any, elevation: Any, radius: Any) -> tuple[Any, Any, Any]:
    """The reverse of `cart2sph`."""
    level = radius * np.cos(elevation)
    return level * np.cos(azimuth), level * np.sin(azimuth), radius * np.sin(elevation)


def cross(a: Array, b: Array) -> Array:
    """Along the first dimension that is 3 long. `np.cross` takes the last."""
    if a.ndim == b.ndim == 1:  # far quicker
        (x, y, z), (u, v, w) = a, b
        return np.array([y * w - z * v, z * u - x * w, x * v - y * u])
    return np.cross(a, b.T if a.shape != b.shape and a.size == 3 else b, axis=a.shape.index(3))


def convn(a: Array, b: Array, shape: str = "full") -> Array:
    """As `conv`, in any number of dimensions."""
    from scipy.signal import convolve

    b = np.expand_dims(b, tuple(range(b.ndim, a.ndim)))
    a = np.expand_dims(a, tuple(range(a.ndim, b.ndim)))
    starts = [{"full": 0, "same": k // 2, "valid": k - 1}[shape] for k in b.shape]
    stops = [
        {"full": None, "same": k // 2 + n, "valid": n}[shape]
        for n, k in zip(a.shape, b.shape, strict=True)
    ]
    return np.asarray(convolve(a, b, method="direct")[tuple(map(slice, starts, stops))])


def moving(function: Callable[[Array], Any], x: Array, window: Any) -> Array:
    """`movmean` and its kin, whose window shrinks at the ends. pandas gives NaN there."""
    before, after = map(int, window if np.ndim(window) else (window // 2, (window - 1) // 2))
    return np.array([function(x[max(at - before, 0) : at + after + 1]) for at in range(len(x))])


def bin_of(x: Array, edges: Array) -> Array:
    """The second output of `histc`, from zero; -1 outside the edges."""
    return np.where(x <= edges[-1], edges.searchsorted(x, "right") - 1, -1)


def inpolygon(x: Any, y: Any, corners_x: Array, corners_y: Array) -> Any:
    """Inside or on the edge."""
    turns, is_on = np.zeros(np.shape(x), int), np.zeros(np.shape(x), bool)
    edges = zip(corners_x, corners_y, np.roll(corners_x, -1), np.roll(corners_y, -1), strict=True)
    for x1, y1, x2, y2 in edges:
        side = (x2 - x1) * (y - y1) - (x - x1) * (y2 - y1)
        turns += ((y1 <= y) & (y < y2) & (side > 0)) * 1 - ((y2 <= y) & (y < y1) & (side < 0))
        is_on |= (side == 0) & ((x - x1) * (x - x2) <= 0) & ((y - y1) * (y - y2) <= 0)
    return ((turns != 0) | is_on)[()]


def mode(x: ArrayLike, axis: int | None = None) -> Any:
    """The least of the commonest values in each column. NaN is left out."""

    def of_vector(values: Array) -> Any:
        distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        return distinct[counts.argmax()] if distinct.size else np.nan

    x, axis = along(x, axis)
    return np.apply_along_axis(of_vector, axis, x)[()]


def sumsq(x: ArrayLike, axis: int | None = None) -> Any:
    """The sum of the squared sizes in each column."""
    x, axis = along(x, axis)
    return np.sum(abs(x) ** 2, axis)


def rms(x: ArrayLike, axis: int | None = None) -> Any:
    """The root of the mean square of each column."""
    x, axis = along(x, axis)
    return np.sqrt(sumsq(x, axis) / x.shape[axis])


def zscore(x: ArrayLike, axis: int | None = None) -> Array:
    """With `std`, which divides by n - 1. A constant column gives 0, where SciPy's gives NaN."""
    x, axis = along(x, axis)
    spread = np.expand_dims(std(x, axis=axis), axis)
    return np.asarray((x - x.mean(axis, keepdims=True)) / np.where(spread == 0, 1, spread))
