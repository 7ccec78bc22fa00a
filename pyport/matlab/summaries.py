"""One number for each column. Like MATLAB's, these work along the first axis that is not 1 long."""

import warnings
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .forms import Array, Axis, Real, Reduced, Vector, along, default_axis, is_vector, nearest_whole

All = Literal["all"]


def var(x: ArrayLike, weight: int = 0, axis: int | All | None = None) -> Any:
    """Divides by n - 1, or by n if `weight` is 1. Of one sample it is 0, where NumPy gives NaN."""
    x, axis = along(x, axis)
    return np.var(x, axis, ddof=int(not weight and x.shape[axis] > 1))


def std(x: ArrayLike, weight: int = 0, axis: int | All | None = None) -> Any:
    """The root of `var`. `np.std` divides by n."""
    return np.sqrt(var(x, weight, axis))


def median(x: ArrayLike, axis: int | All | None = None) -> Any:
    """Of each column, where `np.median` takes the whole array."""
    return np.median(*along(x, axis))


def max(
    x: ArrayLike, other: ArrayLike | None = None, axis: int | All | None = None, *, nargout: int = 1
) -> Any:
    """Skips NaN, which `np.max` returns. Complex numbers go by size. `nargout=2` adds `argmax`."""
    found = _extreme(np.fmax, x, other, axis)
    return found if nargout == 1 else (found, _place_of(np.fmax, x, axis))


def min(
    x: ArrayLike, other: ArrayLike | None = None, axis: int | All | None = None, *, nargout: int = 1
) -> Any:
    """Skips NaN, which `np.min` returns. Complex numbers go by size. `nargout=2` adds `argmin`."""
    found = _extreme(np.fmin, x, other, axis)
    return found if nargout == 1 else (found, _place_of(np.fmin, x, axis))


def argmax(x: ArrayLike, axis: int | None = None) -> Any:
    """The second output of `max`, from zero. `np.argmax` stops at a NaN."""
    return _place_of(np.fmax, x, axis)


def argmin(x: ArrayLike, axis: int | None = None) -> Any:
    """The second output of `min`, from zero. `np.argmin` stops at a NaN."""
    return _place_of(np.fmin, x, axis)


def _extreme(pick: np.ufunc, x: Any, other: Any, axis: int | str | None) -> Any:
    if other is not None and not (np.iscomplexobj(x) or np.iscomplexobj(other)):
        return pick(x, other)
    if other is not None:
        x, axis = np.stack(np.broadcast_arrays(x, other)), 0
    x = np.atleast_1d(x)
    x, axis = (x.ravel("F"), 0) if isinstance(axis, str) else (x, default_axis(x, axis))
    if not x.shape[axis]:
        return x.copy()
    if x.dtype.kind != "c":
        return pick.reduce(x, axis)
    places = np.expand_dims(_place_of(pick, x, axis), axis)
    return np.take_along_axis(x, places, axis).squeeze(axis)[()]


def _place_of(pick: np.ufunc, x: Any, axis: Any) -> Any:
    x = np.atleast_1d(x)
    if not x.shape[axis := default_axis(x, axis)]:
        return x.astype(int)
    if x.dtype.kind == "c":  # the angle settles a tie
        x = np.where(abs(x) == pick.reduce(abs(x), axis, keepdims=True), np.angle(x), np.nan)
    return np.argmax(x == pick.reduce(x, axis, keepdims=True), axis)


def nansum(x: ArrayLike, axis: int | All | None = None) -> Any:
    """Of each column, where `np.nansum` takes the whole array."""
    return np.nansum(*along(x, axis))


def nanmean(x: ArrayLike, axis: int | All | None = None) -> Any:
    """Of each column, and with no warning for one that is all NaN."""
    x, axis = along(x, axis)
    with np.errstate(invalid="ignore"):
        return np.nansum(x, axis) / np.sum(~np.isnan(x), axis, x.real.dtype)


def nanmedian(x: ArrayLike, axis: int | All | None = None) -> Any:
    """Of each column, and with no warning for one that is all NaN."""
    with warnings.catch_warnings(action="ignore"):
        return np.nanmedian(*along(x, axis))


def nanvar(x: ArrayLike, weight: int = 0, axis: int | All | None = None) -> Any:
    """`var` of what is not NaN. `np.nanvar` divides by n."""
    x, axis = along(x, axis)
    count = np.sum(~np.isnan(x), axis, x.real.dtype)
    squares = np.nansum(abs(x - np.expand_dims(nanmean(x, axis), axis)) ** 2, axis)
    with np.errstate(invalid="ignore"):
        return squares / (count - ((count > 1) & (not weight)))


def nanstd(x: ArrayLike, weight: int = 0, axis: int | All | None = None) -> Any:
    """The root of `nanvar`."""
    return np.sqrt(nanvar(x, weight, axis))


def quantile(x: ArrayLike, levels: ArrayLike, axis: int | All | None = None) -> Any:
    """Sample k of n stands at (k - 0.5) / n, NumPy's `method="hazen"`, and NaN is left out.

    Several levels lie along `axis`.
    """
    (x, axis), levels = along(x, axis), np.asarray(levels, float)
    if not np.isnan(x).any():
        found = np.quantile(x, levels, axis, method="hazen")
    else:
        with warnings.catch_warnings(action="ignore"):
            found = np.nanquantile(x, levels, axis, method="hazen")
    return np.moveaxis(found, 0, axis) if np.ndim(levels) else found


def prctile(x: ArrayLike, percents: ArrayLike, axis: int | All | None = None) -> Any:
    """`quantile` in percent. `np.percentile` interpolates otherwise by default."""
    return quantile(x, np.divide(percents, 100), axis)


def iqr(x: Real, axis: Axis | All | None = None) -> Reduced:
    """The gap between the quartiles of `prctile`. SciPy's come from `np.percentile`."""
    x, axis = along(x, axis)
    quartiles = quantile(x, [0.25, 0.75], axis)
    return quartiles.take(1, axis) - quartiles.take(0, axis)


def geomean(x: Real, axis: Axis | All | None = None) -> Reduced:
    """The geometric mean of each column."""
    x, axis = along(x, axis)
    if (x < 0).any():
        raise ValueError("the data must not be negative")
    return np.exp(np.log(x).mean(axis))


def harmmean(x: Real, axis: Axis | All | None = None) -> Reduced:
    """The harmonic mean of each column."""
    x, axis = along(x, axis)
    return 1 / (1 / x).mean(axis)


def trimmean(
    x: Real, percent: float, rounding: Literal["round", "floor"] = "round", axis: Axis | None = None
) -> Reduced:
    """Leaves out `percent` / 2 at each end. SciPy's `trim_mean` takes one end's share."""
    x, axis = along(x, axis)
    if np.isnan(x).any() or not 0 <= percent < 100:
        raise ValueError("the data must have no NaN, and the percentage must be below 100")
    n = x.shape[axis]
    share = np.asarray(n * percent / 200)
    cut = int(share if rounding == "floor" else nearest_whole(share - np.spacing(share)))
    return np.moveaxis(np.sort(x, axis), axis, 0)[cut : n - cut].mean(0)


def tiedrank(x: Real) -> tuple[Array, Any]:
    """Ranks from 1 in each column, with ties sharing theirs; and the adjustment for those ties."""
    from scipy.stats import rankdata

    x, axis = along(x, None)
    ranks = rankdata(x, axis=axis, nan_policy="omit")
    ties = np.apply_along_axis(tie_adjustment, 0, ranks.ravel() if is_vector(x) else ranks)
    return ranks, ties[()]


def tie_adjustment(values: Vector) -> float:
    counts = np.unique(values, return_counts=True, equal_nan=False)[1].astype(float)
    return float((counts**3 - counts).sum() / 2)
