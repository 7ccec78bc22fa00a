"""Arithmetic whose result depends on the order in which it is done."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .forms import Array, Function, default_axis

eps = 2.0**-52


def sum(x: ArrayLike, axis: int | None = None) -> Any:
    """Add left to right, from zero. `np.sum` adds in blocks, and so rounds otherwise."""
    x = np.atleast_1d(x)
    if x.ndim == 1 and x.size and x.dtype == float and not axis:  # as in most tight loops
        return 0.0 + np.add.accumulate(x)[-1]
    if x.shape == (0, 0) and axis is None:  # MATLAB's [] sums to 0, not to an empty row
        x = x.ravel()
    axis = default_axis(x, axis)
    dtype = np.result_type(x, 0.0)
    if x.shape[axis] == 0:
        return x.sum(axis, dtype)
    return 0.0 + x.cumsum(axis, dtype).take(-1, axis)


def mean(x: ArrayLike, axis: int | None = None) -> Any:
    """The left-to-right sum over the count. `np.mean` uses `np.sum`."""
    x = np.atleast_1d(x)
    return sum(x, axis) / x.shape[default_axis(x, axis)]


def cumsum(x: ArrayLike, axis: int | None = None) -> Array:
    """Running sums along an axis. NumPy adds in the same order, but flattens by default."""
    x = np.atleast_1d(x)
    return np.add.accumulate(x, default_axis(x, axis))


def accumarray(
    group: ArrayLike,
    values: ArrayLike,
    shape: ArrayLike | None = None,
    function: Function | None = None,
    fill: float = 0,
) -> Array:
    """Total the values of each zero-based group in order. `np.add.reduceat` adds in blocks.

    For a matrix of totals, `group` has a row of subscripts for each value.
    """
    group, values = np.asarray(group), np.asarray(values)
    if group.ndim == values.ndim == 1 and shape is None and not function:
        return np.bincount(group, values)
    subscripts = np.atleast_2d(group.T)
    lengths = subscripts.max(axis=1) + 1 if shape is None else np.ravel(shape)[: len(subscripts)]
    places = np.ravel_multi_index(tuple(subscripts), lengths)
    values, count = np.broadcast_to(values, places.shape), int(np.prod(lengths))
    totals = np.where(
        np.bincount(places, minlength=count), np.bincount(places, values, count), fill
    )
    for place in np.unique(places) if function else ():
        totals[place] = function(values[places == place])  # type: ignore[misc]
    return totals.reshape(lengths)


def grouped(group: ArrayLike, values: ArrayLike, function: Function) -> list[Any]:
    """`accumarray` with a function that gives a cell. A group with no values gets []."""
    group = np.ravel(group)
    order, counts = group.argsort(kind="stable"), np.bincount(group)
    parts = np.split(np.broadcast_to(values, group.shape)[order], counts.cumsum()[:-1])
    return [function(part)[0] if part.size else np.empty(0) for part in parts]


def sort(x: ArrayLike, axis: int | None = None, descending: bool = False) -> tuple[Any, Array]:
    """Each column in order, and where its elements came from, counted from zero.

    Ties keep their order, which NumPy's default sort may change. Complex numbers go by size.
    """
    if isinstance(x, str):
        letters, order = sort(np.array(list(x), "U1"), None, descending)
        return "".join(letters), order
    array = np.atleast_1d(x)
    axis = default_axis(array, axis)
    turned = np.flip(array, axis) if descending else array
    if array.dtype.kind == "c":
        order = np.lexsort([np.angle(turned), abs(turned)], axis)
    else:
        order = turned.argsort(axis, kind="stable")
    order = array.shape[axis] - 1 - np.flip(order, axis) if descending else order
    values = array[order] if array.ndim == 1 else np.take_along_axis(array, order, axis)
    return values.tolist() if array.dtype.kind == "U" else values, order


def first_min(x: Array) -> tuple[float, int]:
    """A vector's least value and where it first stands. Unlike MATLAB's min, not for NaN."""
    position = int(x.argmin())
    return x[position], position


def first_max(x: Array) -> tuple[float, int]:
    """A vector's largest value and where it first stands. Unlike MATLAB's max, not for NaN."""
    position = int(x.argmax())
    return x[position], position


def linspace(start: float, stop: float, count: int = 100) -> Array:
    """Step inward from both ends. `np.linspace` steps from the start alone."""
    if count < 2:
        return np.full(count, float(stop))
    offsets = np.arange(1, count // 2) * ((stop - start) / (count - 1))
    middle = [(start + stop) / 2] * (count % 2)
    return np.concatenate([[start], start + offsets, middle, stop - offsets[::-1], [stop]])
