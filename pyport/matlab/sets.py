"""Distinct values, sets, and rows in order."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .forms import Array


def unique(x: ArrayLike, *options: Literal["rows", "stable", "sorted"], nargout: int = 1) -> Any:
    """Keeps every NaN, which `np.unique` merges, and goes through a matrix by column.

    With `nargout=3` also where each value first stands, and each element's place among them.
    """
    members, axis = _members(x, options), 0 if "rows" in options else None
    if nargout == 1 and "stable" not in options:
        return _like(np.unique(members, axis=axis, equal_nan=False), x)
    values, first, inverse = np.unique(members, True, True, axis=axis, equal_nan=False)
    if "stable" in options:
        order = first.argsort()
        values, first, inverse = values[order], first[order], order.argsort()[inverse]
    values = _like(values, x)
    return values if nargout == 1 else (values, first, inverse.ravel())[:nargout]


def sortrows(
    x: ArrayLike, columns: ArrayLike | None = None, descending: ArrayLike = False
) -> tuple[Array, Array]:
    """The rows in order, and where they came from. Ties keep their order, and NaN is the greatest.

    `sortrows(x, [2 -1])` is `sortrows(x, [1, 0], descending=[False, True])`. `np.lexsort` takes its
    keys last first, and only ascends.
    """
    x = np.asarray(x)
    chosen = np.arange(x.shape[1]) if columns is None else np.ravel(columns)
    keys = [
        -np.unique(x[:, column], return_inverse=True)[1] if is_descending else x[:, column]
        for column, is_descending in zip(
            chosen, np.broadcast_to(descending, chosen.shape), strict=True
        )
    ]
    order = np.lexsort(keys[::-1])
    return x[order], order


def _members(x: Any, options: tuple[str, ...]) -> Array:
    if isinstance(x, str) or (isinstance(x, list) and not x):
        return np.array(list(x), str)
    return np.asarray(x) if "rows" in options else np.ravel(x, "F")


def _like(values: Array, *models: Any) -> Any:
    """A list or a text, if that is what they came from."""
    if values.dtype.kind in "UO" and any(isinstance(model, list) for model in models):
        return values.tolist()
    return "".join(values) if all(isinstance(model, str) for model in models) else values


def _labelled(a: Any, b: Any, options: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """The members of both, and for those of each a number that equal ones share."""
    has_list = isinstance(a, list) or isinstance(b, list)
    sides = [
        _members([own] if has_list and isinstance(own, str) else own, options) for own in (a, b)
    ]
    both = np.concatenate([own for own in sides if own.size] or sides[:1])
    labels = (unique(both, "rows", nargout=3) if "rows" in options else unique(both, nargout=3))[2]
    count = len(sides[0]) if sides[0].size else 0
    return both, labels[:count], labels[count:]


def _chosen(labels: Array, is_kept: Any, options: tuple[str, ...]) -> Array:
    """Where each kept label first stands."""
    first = np.unique(labels, return_index=True)[1]
    first = first[np.broadcast_to(is_kept, labels.shape)[first]]
    return np.sort(first) if "stable" in options else first


def ismember(a: Any, b: Any, *options: str) -> tuple[Any, Any]:
    """Also where each first stands in `b`, from zero, or -1. Unlike `np.isin`, it takes "rows"."""
    _, ours, theirs = _labelled(a, b, options)
    first = np.full(len(ours) + len(theirs) + 1, -1)
    first[theirs[::-1]] = np.arange(len(theirs))[::-1]
    is_word = isinstance(a, str) and isinstance(b, list)
    shape = () if is_word else -1 if "rows" in options or isinstance(a, list | str) else np.shape(a)
    places = first[ours].reshape(shape, order="F")[()]
    return places >= 0, places


def setdiff(a: Any, b: Any, *options: str, nargout: int = 1) -> Any:
    """Unlike `np.setdiff1d`, also of texts and "rows", and with the places in `a`."""
    both, ours, theirs = _labelled(a, b, options)
    places = _chosen(ours, ~np.isin(ours, theirs), options)
    return (_like(both[places], a, b), places) if nargout > 1 else _like(both[places], a, b)


def intersect(a: Any, b: Any, *options: str, nargout: int = 1) -> Any:
    """Unlike `np.intersect1d`, also of texts and "rows", and in "stable" order."""
    both, ours, theirs = _labelled(a, b, options)
    places = _chosen(ours, np.isin(ours, theirs), options)
    results = _like(both[places], a, b), places, ismember(ours[places], theirs)[1]
    return results[:nargout] if nargout > 1 else results[0]


def union(a: Any, b: Any, *options: str) -> Any:
    """Unlike `np.union1d`, also of texts and "rows", and in "stable" order."""
    both, ours, theirs = _labelled(a, b, options)
    return _like(both[_chosen(np.concatenate([ours, theirs]), True, options)], a, b)


def setxor(a: Any, b: Any, *options: str) -> Any:
    """Unlike `np.setxor1d`, also of texts and "rows", and in "stable" order."""
    both, ours, theirs = _labelled(a, b, options)
    is_alone = np.concatenate([~np.isin(ours, theirs), ~np.isin(theirs, ours)])
    return _like(both[_chosen(np.concatenate([ours, theirs]), is_alone, options)], a, b)
