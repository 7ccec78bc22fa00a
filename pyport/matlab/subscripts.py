"""Subscripts that NumPy has no spelling for. All count from zero."""

import math
import warnings
from contextlib import nullcontext
from typing import Any

import numpy as np

from .forms import Array
from .joining import cells
from .shapes import as_list, as_matrix, full, is_sparse, isempty, objects


def _places(subscript: Any, length: int) -> Array:
    """They may lie past the end."""
    if isinstance(subscript, slice):
        bounds = [own for own in (subscript.stop, subscript.start) if own is not None]
        return np.arange(
            *subscript.indices(max(length, *bounds[:1], 0) if subscript.stop else length)
        )
    if type(subscript) is int:
        return np.array([subscript + length if subscript < 0 else subscript])
    places = np.ravel(subscript, "F")
    if places.dtype == bool:
        return np.flatnonzero(places)
    return np.where(places < 0, places + length, places).astype(int)


def block(x: Any, subscripts: tuple[Any, ...]) -> tuple[Array, ...]:
    """An index for every combination of the subscripts. NumPy would take arrays in pairs."""
    return np.ix_(*map(_places, subscripts, x.shape))


def take(x: Any, places: Any) -> Any:
    """`x(places)` of a list or a text; or of a 2-D array, where a vector keeps its way of lying."""
    if isinstance(x, list | str):
        items = [x[place] for place in _places(places, len(x))]
        return "".join(items) if isinstance(x, str) else items
    if x.ndim == 1:
        return x[places]
    taken = x.ravel("F")[places]
    if x.ndim == taken.ndim == 2 and 1 in x.shape and 1 in taken.shape and x.size > 1:
        return taken.reshape((1, -1) if len(x) == 1 else (-1, 1))
    return taken


def assign(x: Any, subscripts: Any, value: Any) -> Any:
    """`x(subscripts) = value`, where `x` grows as needed, and takes any shape of as many elements.

    Use what it returns, which may be `x` itself or a new array.
    """
    if type(x) is np.ndarray and isinstance(value, float) and x.dtype == float:  # as most loops do
        if type(subscripts) is int and subscripts >= 0 and x.ndim == 1:
            x = x if subscripts < len(x) else _lengthened(x, subscripts + 1)
            x[subscripts] = value
            return x
        if _is_one_place(subscripts, x.ndim):
            needed = tuple(map(max, x.shape, [place + 1 for place in subscripts]))
            x = x if needed == x.shape else _grown(x, needed)
            x[subscripts] = value
            return x
    if isinstance(x, str) or (isinstance(value, str) and isempty(x)):
        letters = assign(_codes(x if isinstance(x, str) else ""), subscripts, _codes(value))
        return "".join(map(chr, letters))
    if isinstance(value, list) and not (isinstance(x, np.ndarray) and x.ndim > 1):
        return _assigned_items(as_list(x) or [], subscripts, value)
    value = objects(value) if isinstance(value, list) else np.asarray(full(value))
    x = np.empty(0, value.dtype) if x is None else x if is_sparse(x) else np.atleast_1d(x)
    if value.dtype.kind != x.dtype.kind and not np.can_cast(value.dtype, x.dtype, "same_kind"):
        x = x.astype(np.result_type(x.dtype, value.dtype))
    if isinstance(subscripts, tuple):
        return _assigned_block(x, subscripts, value)
    return _assigned_by_column(full(x), subscripts, value)


def _is_one_place(subscripts: Any, ndim: int) -> bool:
    has_one_each = type(subscripts) is tuple and len(subscripts) == ndim
    return has_one_each and all(type(place) is int and place >= 0 for place in subscripts)


def _codes(text: Any) -> Array:
    return np.array(list(map(ord, text)) if isinstance(text, str) else text, int)


def _assigned_items(items: list[Any], subscript: Any, values: list[Any]) -> list[Any]:
    places = _places(subscript[-1] if isinstance(subscript, tuple) else subscript, len(items))
    if gap := range(len(items), places.max(initial=-1) + 1):
        known = [*items, *values] if len(gap) > 1 else []  # a single new item is assigned below
        is_struct = bool(known) and all(isinstance(one, dict) for one in known)
        items += [
            {name: np.empty(0) for name in known[0]} if is_struct else np.empty(0) for _ in gap
        ]
    for place, value in zip(
        places, values * len(places) if len(values) == 1 else values, strict=len(values) != 1
    ):
        items[place] = value
    return items


def _assigned_by_column(x: Array, subscript: Any, value: Array) -> Array:
    is_new_row = not x.size and isinstance(subscript, slice) and subscript == slice(None)
    places = _places(subscript, value.size if is_new_row else x.size)
    if (count := places.max(initial=-1) + 1) > x.size:
        is_column = x.ndim == 2 and x.shape[1] == 1 and len(x) > 1
        if x.size and x.ndim > 1 and not (is_column or len(x) == 1):
            raise IndexError("a matrix cannot grow by one subscript")
        x = _grown(x, (count,) if x.ndim == 1 else (count, 1) if is_column else (1, count))
    x[np.unravel_index(places, x.shape, order="F")] = value.ravel("F")
    return x


def _assigned_block(x: Any, subscripts: tuple[Any, ...], value: Array) -> Any:
    x = as_matrix(x, ndim=len(subscripts))
    if x.ndim > len(subscripts):
        last = len(subscripts) - 1
        folded = x.reshape((*x.shape[:last], math.prod(x.shape[last:])), order="F")
        changed = _assigned_block(folded, subscripts, value)
        if changed.shape == folded.shape:
            return changed.reshape(x.shape, order="F")
        if math.prod(x.shape[last + 1 :]) > 1:
            raise IndexError("an array cannot grow by fewer subscripts than it has dimensions")
        return as_matrix(changed, ndim=x.ndim)
    lengths = list(x.shape)
    colons = [
        axis for axis, one in enumerate(subscripts) if isinstance(one, slice) and one == slice(None)
    ]
    places = list(map(_places, subscripts, lengths))
    if 0 in lengths and not any(lengths[axis] for axis in colons[:2]):  # they take the value's size
        long = [axis for axis, own in enumerate(places) if axis in colons or len(own) != 1]
        given = value.shape if value.ndim == len(long) else [n for n in value.shape if n != 1]
        for axis, length in zip(long, [*given, *[1] * len(long)], strict=False):
            places[axis] = np.arange(length) if axis in colons else places[axis]
    needed = tuple(
        max(length, own.max(initial=-1) + 1) for length, own in zip(lengths, places, strict=True)
    )
    x = x if needed == x.shape else _grown(x, needed)
    shape = tuple(map(len, places))
    value = value.reshape(shape, order="F") if value.size != 1 else value.flat[0]
    # SciPy warns that a sparse array is slow to change.
    with warnings.catch_warnings(action="ignore") if is_sparse(x) else nullcontext():
        x[np.ix_(*places)] = value
    return x


def _grown(x: Any, shape: tuple[int, ...]) -> Any:
    if is_sparse(x):
        x.resize(shape)
        return x
    if x.dtype != object and x.shape[1:] == shape[1:]:
        return _lengthened(x, shape[0])
    grown = np.zeros(shape, x.dtype)
    if x.dtype == object:
        grown = cells(*shape)
    if x.size:
        grown[tuple(map(slice, x.shape))] = x
    return grown


class _Room(np.ndarray[Any, Any]):
    """Memory with space to spare, so that growing row by row does not copy all for each row."""

    used = 0


def _lengthened(x: Array, length: int) -> Array:
    room = x.base
    is_own = isinstance(room, _Room) and x.flags.c_contiguous and x.size == room.used
    size = length * math.prod(x.shape[1:])
    if not (isinstance(room, _Room) and is_own and size <= room.size):
        room = _Room(2 * size, x.dtype)
        room[: x.size], room[x.size :] = x.ravel(), 0
    room.used = size
    return np.ndarray((length, *x.shape[1:]), x.dtype, room)


def delete(x: Any, subscript: Any, axis: int = 0) -> Any:
    """`x(subscript) = []`. Unlike `np.delete`, also of a list, a text or a sparse array."""
    length = len(x) if isinstance(x, list | str) else x.shape[axis]
    kept = np.delete(np.arange(length), _places(subscript, length))
    return take(x, kept) if isinstance(x, list | str) else x[(*[slice(None)] * axis, kept)]


def get(holder: Any, key: Any) -> Any:
    """A field or an item that is about to be assigned to. None if it is not there yet."""
    if isinstance(holder, dict):
        return holder.get(key) if isinstance(key, str) else holder if key == 0 else None
    try:
        return None if holder is None else holder[key]
    except (IndexError, TypeError):
        return None


def with_field(struct: Any, name: str, value: Any) -> Any:
    """`struct.name = value`, where the struct may be [] or not there yet."""
    struct = {} if struct is None or isempty(struct) else struct
    struct[name] = value
    return struct


def find(x: Any, count: int | None = None, *, last: bool = False, nargout: int = 1) -> Any:
    """Where the nonzero elements are, by column. `np.nonzero` goes by row.

    With `nargout=3`, their rows, columns and values.
    """
    if is_sparse(x):
        entries = x.tocsc().sorted_indices().tocoo()
        is_set = entries.data != 0
        places = entries.col[is_set].astype(int) * x.shape[0] + entries.row[is_set]
        values = entries.data[is_set]
    else:
        flat = np.ravel(x, "F")
        values = flat[places := np.flatnonzero(flat)]
    kept = slice(-count, None) if last and count else slice(count)
    if nargout == 1:
        return places[kept]
    columns, rows = np.divmod(places[kept], max(x.shape[0], 1))
    return (rows, columns, values[kept])[:nargout]


def find_one(x: Any, *, last: bool = False) -> Any:
    """`find(x, 1)`: a place, or an empty array if there is none. `np.argmax` would then give 0."""
    places = find(x, 1, last=last)
    return int(places[0]) if places.size else places
