"""Inputs that are a little simpler than some given ones."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..matlab import Array
from ..values.model import is_numeric, is_sparse
from .domain import Domain, Special
from .slots import Values, at, shape_of, slots_in, with_slot

MOST_PIECES = 32  # into which an array is cut; what is left of it is cut finer in the next round
MOST_TIES = 8
Complexity = tuple[float, ...]


@np.errstate(all="ignore")
def complexity(values: Values) -> Complexity:
    """By its odd numbers, then its size, then its digits, then how large these are."""
    odd = elements = digits = 0
    magnitude = 0.0
    for _, value in slots_in(values):
        elements += len(value) if isinstance(value, str) else int(np.prod(shape_of(value)))
        if is_numeric(value) or is_sparse(value):
            numbers = np.ravel(value.data if is_sparse(value) else value) * 1.0
            finite = numbers[np.isfinite(numbers)]
            odd += len(numbers) - len(finite)
            digits += sum(
                int(np.count_nonzero(np.round(finite, n) != finite)) for n in (0, 1, 2, 3, 6)
            )
            magnitude += float(
                np.log1p(abs(finite)).sum() + 1e-3 * np.count_nonzero(finite.real < 0)
            )
    return bool(odd), elements, odd, digits, magnitude


def simpler(values: Values, domain: Domain) -> Iterator[Values]:
    """The boldest first."""
    now = complexity(values)
    candidates = (one for one in _candidates(values, domain) if complexity(one) < now)
    return (one for one in candidates if domain.invariants.survive(values, one))


def _candidates(values: Values, domain: Domain) -> Iterator[Values]:
    for dimension in domain.dimensions:
        everything = np.arange(dimension.length(values))
        least = dimension.least or (1 if domain.may_shorten(dimension, Special.SINGLE) else 2)
        for piece in _pieces(len(everything)):
            for picks in (everything[piece], np.delete(everything, piece)):
                if least <= len(picks) < len(everything):
                    yield dimension.picking(values, picks)
    yield from _ties_together(values, domain)
    for path, value in domain.free_slots(values):
        if isinstance(value, str):
            for piece in _pieces(len(value)):
                for text in (value[piece], value[: piece.start] + value[piece.stop :]):
                    if not text.startswith(("/", "~", "..")):
                        yield with_slot(values, path, text)
        elif is_numeric(value):
            for numbers in _plainer(value):
                yield with_slot(values, path, domain.conformed(path, numbers, value))
        if len(path) == 1 and shape_of(known := at(domain.known, path)) == shape_of(value):
            yield with_slot(values, path, known)


def _ties_together(values: Values, domain: Domain) -> Iterator[Values]:
    """A number that occurs twice may matter only for being equal, so it changes everywhere."""
    slots = [(p, v) for p, v in domain.free_slots(values) if is_numeric(v) and v.dtype.kind != "c"]
    everything = np.concatenate([np.zeros(0), *(value.ravel() * 1.0 for _, value in slots)])
    numbers, counts = np.unique(everything, return_counts=True)
    for old in numbers[counts > 1][:MOST_TIES]:
        for new in (0, 1, -1, 2, np.round(old), np.round(old, 1)):
            changed = values
            for path, value in slots:
                own = domain.conformed(path, np.where(value == old, new, value * 1.0), value)
                changed = with_slot(changed, path, own)
            yield changed


def _pieces(length: int) -> Iterator[slice]:
    """The whole, its halves, its quarters and so on."""
    size = max(length, 1)
    while length and length / size <= MOST_PIECES:
        yield from (slice(start, start + size) for start in range(0, length, size))
        if size == 1:
            return
        size = (size + 1) // 2


def _plainer(value: Array) -> Iterator[Array]:
    for piece in _pieces(value.size):
        yield from _with_plainer_piece(value, piece)


@np.errstate(all="ignore")
def _with_plainer_piece(value: Array, piece: slice) -> list[Array]:
    flat, imaginary, found = value.ravel() * 1.0, (1j if np.iscomplexobj(value) else 0), []
    old = flat[piece]
    rounded = [np.round(old, digits) for digits in (0, 1, 2, 3, 6)]
    shares = [np.trunc(old.real * share) for share in (1 / 2, 7 / 8, 31 / 32)]
    smaller = [old - np.trunc(old.real), *shares, old - np.sign(old.real), abs(old)]
    plain: list[Any] = [0, 1, -1, 2, 0.5, -0.5]
    for new in plain + rounded + smaller:
        changed: Array = flat.copy()
        changed[piece] = new
        changed = changed if changed.imag.any() else changed + imaginary
        if not np.array_equal(changed, flat):
            found.append((changed if imaginary else changed.real).reshape(value.shape))
    return found
