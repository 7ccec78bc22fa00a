"""The plain values that the two sides exchange, and how each side's values become them.

From Octave: a numeric or logical array of 2 or more dimensions, a sparse array, `str` for a
char row, a 1-D `str` array for a char matrix, `dict` for a struct, an object array for a cell
or a struct array, and `Opaque` for the rest.
"""

import dataclasses
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import InputError
from ..matlab import Array

CLASSES = {
    "double": np.dtype(float),
    "single": np.dtype(np.float32),
    "logical": np.dtype(bool),
    **{name: np.dtype(name) for n in (8, 16, 32, 64) for name in (f"int{n}", f"uint{n}")},
}
NUMBER = (bool, int, float, complex, np.number, np.bool_)


@dataclasses.dataclass(frozen=True)
class Opaque:
    """A value that cannot be compared, such as a function handle."""

    kind: str


def class_of(array: Any) -> str:
    real = np.empty(0, array.dtype).real.dtype
    return next((name for name, dtype in CLASSES.items() if dtype == real), "double")


def is_sparse(value: Any) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc"


def cell(items: Sequence[Any], shape: tuple[int, ...] | None = None) -> Array:
    """An object array filled by column, whatever the items are."""
    array = np.fromiter(items, dtype=object, count=len(items))
    return array.reshape((1, len(items)) if shape is None else shape, order="F")


def each(function: Callable[[Any], Any], array: Array) -> Array:
    return cell([function(item) for item in array.ravel("F")], array.shape)


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of whatever a port may use for a struct."""
    if isinstance(value, Mapping):
        return {_key(key): item for key, item in value.items()}
    if isinstance(value, type) or callable(value) or isinstance(value, type(sys)):
        return None
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if isinstance(value, np.void) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    # A library's objects, such as figures, are no structs, and can be endless to walk.
    home = getattr(sys.modules.get(type(value).__module__), "__file__", None) or ""
    if hasattr(value, "__dict__") and not hasattr(value, "__len__") and "-packages" not in home:
        return dict(vars(value))
    return None


def _key(key: Any) -> str:
    return f"{key:.17g}" if isinstance(key, int | float | np.number) else str(key)


def snapshot(value: Any, within: tuple[int, ...] = ()) -> Any:
    """A deep copy of a Python value, made of numbers, text, arrays, lists and dicts alone."""
    for plain in (bool, int, float):
        if isinstance(value, plain):
            return plain(value)
    if value is None or isinstance(value, (*NUMBER, Opaque)):
        return value
    if isinstance(value, str | bytes):
        return str(value) if isinstance(value, str) else value.decode(errors="surrogateescape")
    if id(value) in within:
        return Opaque("circular reference")
    within = (*within, id(value))
    if is_sparse(value):
        return value.copy()
    if (fields := fields_of(value)) is not None:
        return {name: snapshot(item, within) for name, item in fields.items()}
    if np.ma.is_masked(value):
        return np.where(value.mask, np.nan, value.data)
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.array(value)
        if is_numeric(array):
            return array
        items = each(lambda item: snapshot(item, within), array)
        return items if items.ndim else items[()]
    if isinstance(value, Sequence):
        return [snapshot(item, within) for item in value]
    return Opaque(type(value).__name__)


def size_of(value: Any) -> int:
    """Roughly the bytes in a snapshot."""
    if isinstance(value, dict | list) or getattr(value, "dtype", None) == np.dtype(object):
        items = value.values() if isinstance(value, dict) else getattr(value, "flat", value)
        return sum(map(size_of, items))
    return len(value) if isinstance(value, str) else getattr(value, "nbytes", 8)


def _holds_only_numbers(value: Any) -> bool:
    return isinstance(value, NUMBER) or (
        isinstance(value, list) and all(map(_holds_only_numbers, value))
    )


def as_numbers(value: Any) -> Array | None:
    """The numeric array that a snapshot spells, if it spells one."""
    try:
        array = np.asarray(value.tolist() if getattr(value, "dtype", 0) == "O" else value)
        if array.dtype == object and all(isinstance(item, NUMBER) for item in array.flat):
            return array.astype(float)  # integers past 64 bits
    except (ValueError, OverflowError):
        return None
    return array if is_numeric(array) else None


def for_octave(value: Any) -> Any:
    """What Octave is given for a snapshot: Python's integers are doubles, 1-D is a row."""
    if isinstance(value, Opaque):
        raise InputError(f"a {value.kind} cannot be passed to Octave")
    if value is None or (isinstance(value, list) and not value):
        return np.zeros((0, 0))
    if isinstance(value, str) or is_sparse(value):
        return value
    if isinstance(value, dict):
        return {name: for_octave(item) for name, item in value.items()}
    if is_numeric(value) or isinstance(value, np.generic):
        return np.atleast_2d(value)
    if _holds_only_numbers(value) and (numbers := as_numbers(value)) is not None:
        fits = numbers.dtype.kind == "i" and (abs(numbers) <= 2**53).all()
        return np.atleast_2d(numbers.astype(float) if fits else numbers)
    if isinstance(value, list):
        items = [for_octave(item) for item in value]
        alike = all(isinstance(item, dict) and item.keys() == items[0].keys() for item in items)
        return StructArray(items) if alike else cell(items)
    return np.atleast_2d(each(for_octave, value))


class StructArray(list[dict[str, Any]]):
    """Structs with the same fields, on their way to Octave as one 1×N struct."""


def for_python(value: Any) -> Any:
    """What a port is given for an Octave value: a vector is 1-D and a scalar a number."""
    if isinstance(value, dict):
        return {name: for_python(item) for name, item in value.items()}
    if not isinstance(value, np.ndarray):
        return value
    is_vector = value.ndim == 2 and (1 in value.shape or value.shape == (0, 0))
    if value.dtype == object:
        items = each(for_python, value)
        return list(items.flat) if is_vector else items
    if not is_numeric(value):
        return value.tolist()
    if value.size == 1:
        return value.flat[0] if class_of(value) == "single" else value.item()
    return np.array(value.ravel() if is_vector else value, order="C")


def is_declared(name: str, index: Sequence[str]) -> bool:
    """Whether `name`, or a struct that holds it, is among the zero-based names."""
    return any(name == declared or name.startswith(declared + ".") for declared in index)


def rebased(name: str, value: Any, index: Sequence[str], step: int) -> Any:
    """Move the indices within an input between counting from zero and from one."""
    if isinstance(value, dict):
        return {key: rebased(f"{name}.{key}", item, index, step) for key, item in value.items()}
    if isinstance(value, list):
        return [rebased(name, item, index, step) for item in value]
    if not (is_declared(name, index) and (is_numeric(value) or isinstance(value, NUMBER))):
        return value
    if np.any(np.mod(value, 1)):
        raise InputError(f"{name} is declared an index, but the input is not whole numbers")
    moved = np.asarray(value).astype(int if step < 0 else float) + step
    return moved if moved.ndim else moved.item()
