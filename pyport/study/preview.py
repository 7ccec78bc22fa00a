"""The start of a value, with every digit, written alike for both languages."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ..matlab import Array
from ..values.model import Labelled, Object, StructArray, is_cell, is_char, rows_of
from ..values.python import as_numbers
from ..values.show import show
from ..values.spelling import folded
from ..values.typed import is_typed, readable

MOST_NUMBERS, MOST_ITEMS = 12, 6
MOST_ROWS, MOST_COLUMNS = 4, 4
LONGEST_INLINE = 20  # characters of an item; longer ones get a line each
_STEP = re.compile(r"(\.[^.{]+|\{[\d,]+\})?(.*)", re.S)
# Better words for a struct that the caller knows, or None.
Describe = Callable[[dict[Any, Any]], str | None]


def preview(value: Any, describe: Describe | None = None, wanted: str = "") -> str:
    """`wanted` is a part that must not be left out, such as `.stats{9}.mean`."""
    [(step, rest), *_] = _STEP.findall(wanted)
    if value is None:
        return "[]"
    value = readable(value) if is_typed(value) else value
    value = value.fields if isinstance(value, Object) else value
    if isinstance(value, Labelled) and value.ndim == 2 and value.fields:
        value = value.fields
    value = value.items if isinstance(value, StructArray) else value
    value = rows_of(value) if is_char(value) else value
    if isinstance(value, dict):
        if describe and (words := describe(value)):
            return words
        chosen = [name for name in value if folded(f".{name}") == folded(step)]
        others = [name for name in value if name not in chosen][: MOST_ITEMS - len(chosen)]
        fields = [
            f"{name}: {preview(item, describe, rest if name in chosen else '')}"
            for name, item in value.items()
            if name in chosen or name in others
        ]
        return "{" + _some(fields, len(value), ", ") + "}"
    if (array := numbers_in(value)) is not None:
        return _array(array * 1 if array.dtype == bool else array)
    if is_cell(value) or isinstance(value, list):
        items = list(value.ravel("F")) if is_cell(value) else value
        at = int(step[1:-1]) - 1 if step[1:-1].isdigit() else -1
        texts = [
            preview(item, describe, rest if place == at else "")
            for place, item in enumerate(items[:MOST_ITEMS])
        ]
        if MOST_ITEMS <= at < len(items):
            texts[-1] = f"… item {at + 1}: {preview(items[at], describe, rest)}"
        are_short = all(len(text) <= LONGEST_INLINE for text in texts)
        return "{" + _some(texts, len(items), ", " if are_short else ";\n ") + "}"
    return show(value)


def numbers_in(value: Any) -> Array | None:
    return None if is_cell(value) or isinstance(value, str) else as_numbers(value)


def is_matrix(value: Any) -> bool:
    array = numbers_in(value)
    return array is not None and array.size not in (0, 1, *array.shape)


def is_shown_whole(array: Array) -> bool:
    if not is_matrix(array):
        return array.size <= MOST_NUMBERS
    return array.ndim == 2 and array.shape[0] <= MOST_ROWS and array.shape[1] <= MOST_COLUMNS


def _some(texts: list[str], count: int, between: str) -> str:
    return between.join([*texts, f"… {count} in all"] if count > len(texts) else texts)


def _array(array: Array) -> str:
    if array.size == 1:
        return show(array)
    if not is_matrix(array):
        return "[" + _some([show(x) for x in array.ravel()[:MOST_NUMBERS]], array.size, "  ") + "]"
    corner = array.reshape(*array.shape[:2], -1)[:MOST_ROWS, :MOST_COLUMNS, 0]
    cells = [[show(x) for x in row] for row in corner]
    widths = np.char.str_len(np.array(cells)).max(axis=0)
    more = "  …" if array.shape[1] > MOST_COLUMNS else ""
    lines = ["×".join(map(str, array.shape))]
    lines += ["  ".join(map(str.rjust, row, widths)) + more for row in cells]
    return "\n".join([*lines, "…"] if len(array) > MOST_ROWS else lines)
