"""For lists of values, such as `c{:}`, whose length only a run can tell.

A cell holds MATLAB's own values, so the subscripts here count from one.
"""

import math
from typing import Any

import numpy as np

from .forms import Array
from .shapes import as_matrix, copy, full, natural, size
from .subscripts import assign, block


def _from_zero(subscripts: tuple[Any, ...]) -> tuple[Any, ...]:
    def converted(subscript: Any) -> Any:
        if isinstance(subscript, str):
            return slice(None)
        places = np.asarray(subscript)
        return places if places.dtype == bool else places.astype(int) - 1

    return tuple(map(converted, subscripts))


def _lengths(shape: Any, count: int) -> tuple[int, ...]:
    """The last takes in all further dimensions."""
    lengths = [*map(int, shape), *[1] * count]
    return (*lengths[: count - 1], math.prod(lengths[count - 1 :]))


def subsref(x: Any, *subscripts: Any) -> Any:
    """`x(subscripts{:})`, from one and with ":" for all. It calls `x` if that is a function."""
    if callable(x):
        return x(*subscripts)
    x = as_matrix(full(x))
    x = x.reshape(_lengths(x.shape, len(subscripts)), order="F")
    places = _from_zero(subscripts)
    if len(places) == 1 and np.ndim(places[0]) > 1 and places[0].dtype != bool:
        return natural(x[places[0]])
    return natural(x[block(x, places)])


def subsasgn(x: Any, value: Any, *subscripts: Any) -> Any:
    """`x(subscripts{:}) = value`, from one and with ":" for all. It returns the changed array."""
    places = _from_zero(subscripts)
    return natural(assign(as_matrix(x), places if places[1:] else places[0], value))


def sub2ind(shape: Any, *subscripts: Any) -> Any:
    """From one, and by column. `np.ravel_multi_index` counts from zero, and by row."""
    places = tuple(np.asarray(own).astype(int) - 1 for own in subscripts)
    return np.ravel_multi_index(places, _lengths(shape, len(places)), order="F") + 1.0


def ind2sub(shape: Any, places: Any, *, nargout: int) -> tuple[Any, ...]:
    """From one, and by column. `np.unravel_index` counts from zero, and by row."""
    places = np.asarray(places).astype(int) - 1
    return tuple(own + 1.0 for own in np.unravel_index(places, _lengths(shape, nargout), "F"))


def sizes(x: Any, *, nargout: int) -> tuple[float, ...]:
    """`[m, n] = size(x)`: unlike in `shape`, the last takes in all further dimensions."""
    return tuple(map(float, _lengths(size(x), nargout)))


def ndgrid(*vectors: Any, nargout: int) -> tuple[Any, ...]:
    """`np.meshgrid` with `indexing="ij"`. A lone vector serves for every dimension."""
    axes = [np.ravel(own, "F") for own in (vectors if vectors[1:] else vectors * nargout)]
    return tuple(natural(grid) for grid in np.meshgrid(*axes, indexing="ij"))


def lengths(*given: Any) -> Array:
    """The shape that `zeros` makes of `n`, of `m, n` or of `[m n]`."""
    whole = np.hstack(given or [1]).clip(0).astype(int)
    return whole.repeat(2) if whole.size == 1 else whole


def deal(*values: Any, nargout: int) -> tuple[Any, ...]:
    """A lone value is copied for each output, where `[x] * n` would share it."""
    return values if values[1:] else tuple(copy(values[0]) for _ in range(nargout))


def with_fields(structs: Any, name: str, values: Any) -> Any:
    """`[s.name] = values{:}`: a new list of structs, each with its own value."""
    return [{**own, name: value} for own, value in zip(structs, values, strict=False)]
