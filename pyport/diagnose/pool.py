"""All the numbers that one side computed, to be looked up whatever their names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..matlab import Array
from ..trace.events import Event, Moment
from ..values.model import is_numeric
from ..values.python import as_numbers

_LARGEST = 10**5  # elements


class Pool:
    def __init__(self, events: Iterable[Event]) -> None:
        self._arrays: defaultdict[tuple[int, str], list[Array]] = defaultdict(list)
        self.add(events)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            for array in filter(
                _is_telling, _arrays_in(event.value, event.moment is Moment.RETURN)
            ):
                self._arrays[_key(array)].append(array)

    def has(self, event: Event) -> bool:
        """Whether all of its value is here, and is not one that could be so by accident."""
        arrays = list(_arrays_in(event.value, event.moment is Moment.RETURN))
        return bool(arrays) and all(_is_telling(array) and self._has(array) for array in arrays)

    def _has(self, array: Array) -> bool:
        share = 1e-5 if array.dtype == np.float32 else 1e-10
        bound = share * abs(array[np.isfinite(array)]).max()
        return any(
            np.allclose(array.ravel(order), other.ravel(), 0, bound, equal_nan=True)
            for other in self._arrays.get(_key(array), [])[:8]
            for order in ("C", "F")
        )


def _arrays_in(value: Any, may_be_several: bool) -> Iterator[Array]:
    numbers = (
        value if is_numeric(value) else None if isinstance(value, dict | str) else as_numbers(value)
    )
    if isinstance(value, dict) or (may_be_several and isinstance(value, list) and len(value) < 8):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _arrays_in(item, False)
    else:
        yield (
            np.zeros(0)
            if numbers is None
            else numbers
            if numbers.dtype.kind in "fc"
            else numbers * 1.0
        )


def _is_telling(array: Array) -> bool:
    if not (0 < array.size <= _LARGEST and np.isfinite(array).any()):
        return False
    is_small_whole = array.size == 1 and abs(array.item()) < 4 and array.item().real % 1 == 0
    return not (is_small_whole or (array.size > 1 and (array == array.flat[0]).all()))


def _key(array: Array) -> tuple[int, str]:
    return array.size, f"{abs(array[np.isfinite(array)]).sum(dtype=float):.3e}"
