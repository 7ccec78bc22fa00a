"""MATLAB's sizes, for values that a port holds as numbers, 1-D vectors, lists and texts."""

import math
import sys
from collections.abc import Callable
from copy import copy as shallow_copy
from typing import Any, Literal

import numpy as np

from .forms import Array, default_axis


class Handle:
    """The base of a class whose objects are shared, and never copied: MATLAB's `handle`."""


def is_sparse(x: object) -> bool:
    sparse = sys.modules.get("scipy.sparse")
    return bool(sparse and sparse.issparse(x))


def full(x: Any) -> Any:
    """A sparse array as a dense one, and anything else as it is."""
    return x.toarray() if is_sparse(x) else x


def natural(x: Any) -> Any:
    """A number for an array of one, and one dimension for a row or a column."""
    if isinstance(x, list):
        is_one = len(x) == 1 and (isinstance(x[0], dict) or hasattr(x[0], "__dict__"))
        return x[0] if is_one else x
    x = x.toarray() if is_sparse(x) and 1 in x.shape else x
    if not isinstance(x, np.ndarray):
        return x
    x = x.reshape(size(x)) if x.ndim > 2 else x
    if x.ndim == 2 and (1 in x.shape or x.shape == (0, 0)):
        x = x.ravel()
    if x.dtype == object:
        return list(x) if x.ndim == 1 else x
    return x.flat[0] if x.size == 1 else x


def as_matrix(x: Any, vector: Literal["column", "row"] = "column", ndim: int = 2) -> Any:
    """With two dimensions at least. `np.atleast_2d` makes every vector a row, and [] 1×0."""
    if x is None or is_sparse(x) or callable(x):
        return x
    is_container = isinstance(x, dict | list)
    x = objects(as_list(x)) if is_container else np.asarray(x)
    if x.ndim < 2:
        x = x.reshape((0, 0) if not x.size else (1, -1) if vector == "row" else (-1, 1))
    return x.reshape(*x.shape, *[1] * (ndim - x.ndim)) if x.ndim < ndim else x


def objects(items: list[Any]) -> Array:
    """An object array of one dimension. `np.array` would look into the items."""
    return np.fromiter(items, object, len(items))


def as_vector(x: Array) -> Array:
    """A row or a column in one dimension. Unlike `ravel`, it refuses a matrix."""
    if sum(length > 1 for length in x.shape) > 1:
        raise ValueError(f"expected a vector, not an array of shape {x.shape}")
    return x.ravel()


def as_list(x: Any) -> Any:
    """A lone struct or text as a list of one, and [] as an empty list."""
    if isinstance(x, np.ndarray):
        return list(x.ravel("F"))
    return x if x is None or isinstance(x, list) else list(x) if isinstance(x, tuple) else [x]


def size(x: Any, axis: int | None = None) -> Any:
    """At least two lengths, where `np.shape` may give none. A vector counts as a row."""
    if isinstance(x, str | tuple) or (isinstance(x, list) and not _is_char_matrix(x)):
        shape: tuple[int, ...] = (len(x),)
    elif isinstance(x, list):
        shape = len(x), len(x[0])
    else:
        shape = (0,) if x is None else getattr(x, "shape", ())
    shape = (0, 0) if shape == (0,) else (1, 1, *shape)[-max(len(shape), 2) :]
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape if axis is None else shape[axis] if axis < len(shape) else 1


def _is_char_matrix(x: list[Any]) -> bool:
    return isinstance(x, Lines) and bool(x)


class Lines(list[str]):
    """The rows of a char matrix, which a cell of texts could not be told from."""


def numel(x: Any) -> int:
    """Also of a text, a list or a sparse array, for which `size` is absent or counts otherwise."""
    return math.prod(size(x))


def length(x: Any) -> int:
    """The longest side, or 0 if it is empty. `len` is the first side."""
    lengths = size(x)
    return int(max(lengths)) if min(lengths) else 0


def isempty(x: Any) -> bool:
    """Of any value. A struct is not empty, though it have no fields."""
    return not isinstance(x, float | int | dict) and 0 in size(x)


def isvector(x: Any) -> bool:
    """A number is one too."""
    return len(lengths := size(x)) == 2 and 1 in lengths


def ismatrix(x: Any) -> bool:
    """So is a vector or a number."""
    return len(size(x)) == 2


def is_true(x: Any) -> bool:
    """As `if` takes an array: it has elements, and none is zero. `np.all` of nothing is true."""
    if isinstance(x, bool | np.bool_ | float | str):
        return bool(x)
    x = np.asarray(full(x))
    return bool(x.size and x.all())


def ints(x: Any) -> Any:
    """As integers if all are whole, and else as they are. `int` would cut a fraction off."""
    if isinstance(x, float):
        return int(x) if x.is_integer() else x
    is_float = isinstance(x, np.ndarray) and x.dtype.kind == "f"
    return x.astype(int) if is_float and np.isfinite(x).all() and not (x % 1).any() else x


def narrowed(x: Any) -> Any:
    """Real, if no element has an imaginary part. MATLAB does this after every operation."""
    if not np.iscomplexobj(x):
        return x
    return x if (x.imag.count_nonzero() if is_sparse(x) else np.any(x.imag)) else x.real


def real_if_close(x: Array) -> Array:
    """Real, but for rounding beside its largest element. NumPy's namesake looks at no scale."""
    is_real = abs(x.imag).max(initial=0) <= 1e3 * np.finfo(x.dtype).eps * abs(x).max(initial=0)
    return x.real if is_real else x


def by_column(function: Callable[..., Any], x: Any, *arguments: Any) -> Any:
    """A NumPy function along MATLAB's default dimension: down the columns, but along a lone row."""
    x = np.atleast_1d(x)
    return function(x, *arguments, axis=default_axis(x))


def reduced(function: Callable[..., Any], x: Array, axis: int, *arguments: Any) -> Any:
    """A sum or the like that keeps its axis. Unlike in NumPy, that may lie past the last one."""
    if axis >= x.ndim:
        return function(x[..., None], *arguments, axis=x.ndim)
    return np.expand_dims(function(x, *arguments, axis=axis), axis)


def copy(x: Any) -> Any:
    """As MATLAB's assignment makes it. In a `deepcopy`, two fields may still share one array."""
    if isinstance(x, dict):
        return {name: copy(item) for name, item in x.items()}
    if isinstance(x, list):
        return type(x)(map(copy, x))
    if isinstance(x, np.ndarray) and x.dtype == object:
        return objects([copy(item) for item in x.flat]).reshape(x.shape)
    if isinstance(x, Handle) or callable(x):
        return x
    if hasattr(x, "shape"):
        return x.copy()
    if hasattr(x, "__dict__"):
        x = shallow_copy(x)
        vars(x).update(copy(vars(x)))
    return x


def first(outputs: Any) -> Any:
    """What a handle gives when one output is asked for, though it may return a tuple."""
    return outputs[0] if isinstance(outputs, tuple) else outputs


def outputs(returned: Any) -> list[Any]:
    """What a function has returned, as a list, whether that was a tuple or one value."""
    return list(returned) if isinstance(returned, tuple) else [returned]


def nargin(*arguments: Any) -> int:
    """How many were given, up to the last that is not None."""
    return max((count for count, one in enumerate(arguments, 1) if one is not None), default=0)


def by_output(results: list[Any], count: int) -> list[list[Any]]:
    """A list for each output, from the outputs of each call. `zip(*results)` fails on no calls."""
    return [[outputs[at] for outputs in results] for at in range(count)]
