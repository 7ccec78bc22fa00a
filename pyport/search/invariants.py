"""What a function's known calls have in common, and so what a sensible input is taken to be."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..matlab import Array
from ..values.model import Value, as_array, is_numeric, is_sparse
from .cases import Case
from .slots import Values, name_of, shape_of, slots_in

# One call shows nothing by fewer numbers: three are in order, or positive, by chance.
LEAST_CALLS, LEAST_NUMBERS = 2, 4
LARGEST_DENSE = 250_000  # elements of a sparse matrix that is looked at as a full one


@dataclass(frozen=True)
class Invariant:
    """A NaN breaks none of order, sign or symmetry."""

    words: str
    broken_by: Case
    holds: Callable[[Array], object]
    restored: Callable[[Array], Array]  # an array like it, of which it is likely to hold
    shows_in: Callable[[Array], object]  # one in which it does not hold trivially


def _varies(numbers: Array) -> bool:
    return numbers.size > 1 and bool((numbers != numbers.flat[0]).any())


def _is_vector(numbers: Array) -> bool:
    return numbers.size in (0, *numbers.shape)


def _is_square(numbers: Array) -> bool:
    return numbers.shape == (len(numbers), len(numbers))


def _is_distinct(numbers: Array) -> bool:
    return _is_vector(numbers) and len(np.unique(numbers, equal_nan=False)) == numbers.size


def _without_zeros(numbers: Array) -> Array:
    others = abs(numbers[np.isfinite(numbers) & (numbers != 0)])
    return np.where(numbers == 0, others.min() if len(others) else 1, numbers)


def _without_repeats(numbers: Array) -> Array:
    """The repeats become new numbers, above the others."""
    flat = numbers.ravel().copy()
    is_repeat = np.ones(len(flat), bool)
    is_repeat[np.unique(flat, return_index=True, equal_nan=False)[1]] = False
    flat[is_repeat] = flat.max() + 1 + np.arange(is_repeat.sum())
    return np.asarray(flat.reshape(numbers.shape))


def _in_order(words: str, sign: int) -> Invariant:
    return Invariant(
        words,
        Case.UNSORTED,
        lambda a: _is_vector(a) and not (sign * np.diff(a.ravel()) < 0).any(),
        lambda a: np.sort(a.ravel())[::sign].reshape(a.shape),
        _varies,
    )


_NOT_NEGATIVE = Invariant("not negative", Case.NEGATIVE, lambda a: not (a < 0).any(), abs, np.any)
_NOT_ZERO = Invariant("not zero", Case.ZERO, np.all, _without_zeros, np.any)
_DISTINCT = Invariant("distinct", Case.TIE, _is_distinct, _without_repeats, _varies)
INCREASING, _DECREASING = _ORDERS = _in_order("increasing", 1), _in_order("decreasing", -1)
_BINARY = Invariant(
    "0 or 1",
    Case.NONBINARY,
    lambda a: not (abs(a * (a - 1)) > 0).any(),
    lambda a: np.where(np.isnan(a), a, a != 0),
    _varies,
)
SYMMETRIC = Invariant(
    "symmetric",
    Case.ASYMMETRIC,
    lambda a: _is_square(a) and np.array_equal(a, a.T, equal_nan=True),
    lambda a: np.where(np.tri(len(a), dtype=bool), a, a.T) if _is_square(a) else a,
    _varies,
)
_HOLLOW = Invariant(
    "zero on the diagonal",
    Case.DIAGONAL,
    lambda a: _is_square(a) and not a.diagonal().any(),
    lambda a: np.where(np.eye(len(a), dtype=bool), 0, a) if _is_square(a) else a,
    _varies,
)
_WHOLE = Invariant("whole", Case.HALF, lambda a: (a % 1 == 0).all(), np.round, np.any)
_OF_REALS = _NOT_NEGATIVE, _NOT_ZERO, _BINARY, _DISTINCT, *_ORDERS  # in the order of restoring

Kept = tuple[Invariant, int | None]  # with its column, if it holds of one alone


class Invariants:
    def __init__(
        self,
        known: Sequence[Values],
        is_lifted: Callable[[str, Case], bool],
        subscripts: Collection[str],
    ) -> None:
        """`is_lifted` says whether an input may have a case that no known call has."""
        self._is_lifted, self._subscripts = is_lifted, subscripts
        self._seen: set[tuple[str, Case]] = set()
        by_name: defaultdict[str, list[tuple[int, Array]]] = defaultdict(list)
        for call, values in enumerate(known):
            for path, value in slots_in(values):
                self._seen |= {(name_of(path), case) for case in _special_cases(value)}
                if (numbers := _numbers_of(value)) is not None:
                    by_name[name_of(path)].append((call, numbers))
        scalars = (name for name, own in by_name.items() if all(a.size < 2 for _, a in own))
        self._seen -= {(name, Case.SINGLE) for name in scalars}  # they are no short vectors
        self.tables = {name for name, own in by_name.items() if _is_table([a for _, a in own])}
        self._kept = {name: list(self._found_in(name, own)) for name, own in by_name.items()}

    def allow(self, name: str, case: Case) -> bool:
        """For NaN, Inf and the smallest sizes, which are kept out however few the calls."""
        return (name, case) in self._seen or self._is_lifted(name, case)

    def survive(self, values: Values, changed: Values) -> bool:
        old = dict(slots_in(values))
        new = ((path, value) for path, value in slots_in(changed) if value is not old.get(path))
        return not any(self.broken(name_of(path), value) for path, value in new)

    def restored(self, name: str, numbers: Array) -> Array:
        """As doubles, if any was broken."""
        if not self.broken(name, numbers):
            return numbers
        numbers = numbers * 1.0
        for invariant, column in self._kept[name]:
            if not invariant.holds(part := _part(numbers, column)):
                part[...] = invariant.restored(part)
        return numbers

    def in_words(self) -> dict[str, list[str]]:
        words = {}
        for name, kept in self._kept.items():
            whole = [invariant for invariant, column in kept if column is None]
            own = [one.words for one in whole if one is not _NOT_NEGATIVE or _BINARY not in whole]
            own[:2] = ["positive"] if whole[:2] == [_NOT_NEGATIVE, _NOT_ZERO] else own[:2]
            if own := own + (["with its columns"] if name in self.tables else []):
                words[name] = own
        return words

    @np.errstate(all="ignore")
    def broken(self, name: str, value: Value) -> list[Invariant]:
        if not self._kept.get(name) or (numbers := _numbers_of(value)) is None:
            return []
        return [one for one, column in self._kept[name] if not one.holds(_part(numbers, column))]

    @np.errstate(all="ignore")
    def _found_in(self, name: str, known: list[tuple[int, Array]]) -> Iterator[Kept]:
        is_real = all(numbers.dtype.kind != "c" for _, numbers in known)
        candidates = _OF_REALS if is_real else ()
        is_subscript = name in self._subscripts
        of_whole = _common((*candidates, SYMMETRIC, _HOLLOW), known, is_subscript)
        found: list[Kept] = [(invariant, None) for invariant in of_whole]
        for column in range(known[0][1].shape[1] if name in self.tables and is_real else 0):
            columns = [(call, table[:, column]) for call, table in known]
            own = _common((_WHOLE, *candidates), columns, is_subscript)
            found += [(invariant, column) for invariant in own if invariant not in of_whole]
        return (kept for kept in found if not self._is_lifted(name, kept[0].broken_by))


def _common(
    candidates: Sequence[Invariant], known: list[tuple[int, Array]], is_subscript: bool
) -> list[Invariant]:
    found = []
    for invariant in candidates:
        if all(invariant.holds(numbers) for _, numbers in known):
            shown = [(call, a.size) for call, a in known if invariant.shows_in(a)]
            if len(dict(shown)) >= LEAST_CALLS or sum(size for _, size in shown) >= LEAST_NUMBERS:
                found.append(invariant)
    # Measurements differ by chance. The points of a grid, and subscripts, must.
    are_whole = (_WHOLE.holds(numbers) for _, numbers in known)
    if (
        _DISTINCT in found
        and set(_ORDERS).isdisjoint(found)
        and not (is_subscript and all(are_whole))
    ):
        found.remove(_DISTINCT)
    return found


def _is_table(known: list[Array]) -> bool:
    """Its rows come and go, but it always has the same columns."""
    heights, widths = {len(a) for a in known}, {a.shape[1:] for a in known}
    return len(heights) > 1 and len(widths) == 1 and known[0].ndim == 2 and min(widths) > (1,)


def _part(numbers: Array, column: int | None) -> Array:
    return numbers if column is None else numbers[:, column : column + 1]


def _numbers_of(value: Value) -> Array | None:
    if is_sparse(value) and value.shape[0] * value.shape[1] <= LARGEST_DENSE:
        return as_array(value.toarray() * 1.0)
    return value * 1.0 if is_numeric(value) else None


def _special_cases(value: Value) -> Iterator[Case]:
    size = len(value) if isinstance(value, str) else np.prod(shape_of(value))
    if size < 2:
        yield Case.SINGLE if size else Case.EMPTY
    if is_numeric(value):
        yield from [Case.NAN] if np.isnan(value).any() else []
        yield from [Case.INF] if np.isinf(value).any() else []
