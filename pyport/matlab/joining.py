"""Putting arrays and cells together."""

from typing import Any

import numpy as np

from .forms import Array
from .shapes import as_list, as_matrix, copy, is_sparse, natural, objects, size


def cat(axis: int, *blocks: Any) -> Any:
    """Unlike `np.concatenate`, it leaves out what is empty, and adds dimensions as needed."""
    if blocks and axis < 2 and all(map(_is_plain, blocks)):  # as in a loop that adds rows
        new_axis = np.s_[:, None] if axis else None
        return np.concatenate([own[new_axis] if own.ndim == 1 else own for own in blocks], axis)
    arrays = [as_matrix(block, "column" if axis == 1 else "row", axis + 1) for block in blocks]
    arrays = [own for own in arrays if 0 not in own.shape] or [
        a for a in arrays if any(a.shape[:2])
    ][:1]
    if not arrays:
        return np.empty((0,) * max(axis + 1, 2))
    if any(map(is_sparse, arrays)):
        from scipy import sparse

        parts = [sparse.csc_array(own) for own in arrays]
        return (sparse.hstack if axis else sparse.vstack)(parts, format="csc")
    ndim = max(own.ndim for own in arrays)
    return np.concatenate([as_matrix(own, ndim=ndim) for own in arrays], axis)


def _is_plain(block: Any) -> bool:
    return type(block) is np.ndarray and block.size > 0 and 0 < block.ndim <= 2


def horzcat(*blocks: Any) -> Any:
    """`[a, b]` as a matrix, where a vector is a column. Empty blocks are left out."""
    return cat(1, *blocks)


def vertcat(*blocks: Any) -> Any:
    """`[a; b]` as a matrix, where a vector is a row. Empty blocks are left out."""
    return cat(0, *blocks)


def joined(*parts: Any) -> Any:
    """Numbers and vectors end to end, or lists. `np.hstack` needs at least one."""
    if any(isinstance(part, list) for part in parts):
        return [item for part in parts for item in as_list(part)]
    filled = [np.ravel(part) for part in parts if np.size(part)]
    return np.concatenate(filled) if filled else np.empty(0)


def cell(rows: list[list[Any]]) -> Array:
    """A cell of two dimensions, as an object array. `np.array` would look into the items."""
    return objects([item for row in rows for item in row]).reshape(len(rows), -1)


def cells(*lengths: int) -> Array:
    """`cell(m, n)`: an object array that holds [] everywhere."""
    return objects([np.empty(0) for _ in range(int(np.prod(lengths)))]).reshape(lengths)


def cell2mat(items: Array) -> Any:
    """A vector is taken to lie so that it fits its neighbours."""
    if all(isinstance(item, str) for item in items.flat):
        return natural(["".join(row) for row in items]) if len(items) > 1 else "".join(items.flat)
    return natural(vertcat(*map(_side_by_side, items)))


def _side_by_side(items: Array) -> Any:
    is_one_row = len(items) == 1 or any(np.size(item) == 1 for item in items)
    is_one_row |= len({len(item) for item in items if np.ndim(item) == 1}) > 1
    return horzcat(*(as_matrix(item, "row" if is_one_row else "column") for item in items))


def repmat(x: Any, *counts: int) -> Any:
    """Of a struct, a cell or a text. Each copy is its own, where `[x] * n` would share one."""
    if isinstance(x, np.ndarray) or sum(count != 1 for count in counts) > 1:
        return copy(np.tile(as_matrix(x), counts))
    return [copy(item) for _ in range(int(np.prod(counts))) for item in as_list(x)]


def permute(x: Array, order: Array) -> Array:
    """`transpose`, where the order may name dimensions that are 1 long and so absent."""
    return np.asarray(as_matrix(x, ndim=len(order)).transpose(order))


def diag(x: Array, offset: int = 0) -> Array:
    """Of a 2-D array. `np.diag` takes a row or a column for a matrix."""
    return np.diag(x.ravel(), offset) if 1 in x.shape else np.diag(x, offset)[:, None].copy()


def with_ndim(x: Array, ndim: int) -> Array:
    """With lengths of 1 added or dropped at the end, which makes no difference to MATLAB."""
    return np.asarray(as_matrix(x.reshape(size(x)), ndim=ndim))


def shiftdim(x: Array, count: int | None = None, *, nargout: int = 1) -> Any:
    """The first dimensions move to the end. With no count, those of length 1 are dropped."""
    x = x.reshape(size(x))
    if count is None:
        count = next((axis for axis, length in enumerate(x.shape) if length != 1), 0)
        shifted = as_matrix(x.reshape(x.shape[count:]))
    elif count < 0:
        shifted = x.reshape((1,) * -count + x.shape)
    else:
        shifted = x.transpose(np.roll(range(x.ndim), -count))
    return (shifted, count) if nargout > 1 else shifted


def mat2cell(x: Array, heights: Any, widths: Any = None) -> Array:
    """The blocks of a matrix. It takes their lengths, where `np.split` takes where they start."""

    def split(block: Array, lengths: Any, axis: int) -> list[Array]:
        return np.split(block, np.cumsum(lengths, dtype=int)[:-1], axis)

    widths = x.shape[1] if widths is None else widths
    return cell([[natural(own) for own in split(row, widths, 1)] for row in split(x, heights, 0)])
