"""Values as bytes, to and from pyport__read.m and pyport__write.m.

A .mat file would lose classes, text and signed zeros on the way. And since Octave is slow for
each statement but quick for each array, a value is cut into levels: itself, its children, their
children. A level, the deepest first, is a header of doubles and then the data of each kind:

    header's length | n | n kinds | n counts | n numbers of dimensions | all the dimensions

A count is of elements, or for a container of the children that it takes from the level below.
"""

import io
import math
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any, NamedTuple

import numpy as np

from ..matlab import Array
from .model import (
    CLASSES,
    Handle,
    Map,
    Object,
    Opaque,
    Shape,
    StructArray,
    Value,
    as_array,
    cell,
    chars,
    class_of,
    entries_of,
    is_cell,
    is_char,
    is_sparse,
    sparse,
    structs,
    to_bytes,
)

Message = dict[str, Any]  # a struct that one of our own .m files wrote, or is to read

# As in pyport__kinds.m, which looks class names up in the sorted part.
KINDS = [
    *sorted([*CLASSES, "cell", "char", "function_handle", "struct"]),
    *["complex double", "complex single", "sparse", "map", "object", "opaque"],
]
_CODES = {kind: code for code, kind in enumerate(KINDS, 1)}
_DTYPES = CLASSES | {"char": np.dtype(np.uint8)}
_DTYPES |= {"complex double": np.dtype(complex), "complex single": np.dtype(np.complex64)}


class _Item(NamedTuple):
    kind: str
    shape: Shape
    content: Any  # a flat array, or a list of children


def write(file: IO[bytes], value: Value) -> None:
    levels = []
    values = [value]
    while values:
        levels.append([_take_apart(value) for value in values])
        values = [
            child for item in levels[-1] if item.kind not in _DTYPES for child in item.content
        ]
    file.write(np.float64(len(levels)).tobytes())
    for level in reversed(levels):
        header = [len(level), *(_CODES[item.kind] for item in level)]
        header += [len(item.content) for item in level] + [len(item.shape) for item in level]
        header += chain.from_iterable(item.shape for item in level)
        file.write(np.array([len(header), *header], float).data)
        for item in sorted(level, key=lambda item: _CODES[item.kind]):
            if item.kind in _DTYPES:
                file.write(np.ascontiguousarray(item.content, _DTYPES[item.kind]).data)


def encoded(value: Value) -> bytes:
    """Equal for two values only if they are the same in every bit."""
    write(file := io.BytesIO(), value)
    return file.getvalue()


def _take_apart(value: Value) -> _Item:
    match value:
        case str():
            codes = np.frombuffer(to_bytes(value), np.uint8)
            return _Item("char", (min(len(codes), 1), len(codes)), codes)
        case Map():
            keys = [key if isinstance(key, str) else _number(key, value.key_type) for key in value]
            parts = [value.key_type, value.value_type, cell(keys), cell(list(value.values()))]
            return _Item("map", (1, 1), parts)
        case dict():
            return _Item("struct", (1, 1), [*value, *value.values()])
        case StructArray(fields, items):
            entries = [item[name] for item in items.ravel("F") for name in fields]
            return _Item("struct", items.shape, [*fields, *entries])
        case Object(name, fields, is_classdef, parents):
            return _Item("object", (1, 1), [name, fields, np.array([[is_classdef]]), cell(parents)])
        case Handle(text, captured, None):
            return _Item("function_handle", (1, 1), [text, captured])
        case Handle(_, _, list(exchanges)):
            answers = cell([cell(one.answered) for one in exchanges])
            streams = cell(["" if one.stream is None else one.stream for one in exchanges])
            return _Item("function_handle", (1, 1), ["", {"answers": answers, "streams": streams}])
        case Opaque(kind):
            return _Item("opaque", (1, 1), [kind])
    if is_sparse(value):
        rows, columns, data = entries_of(value)
        return _Item("sparse", value.shape, [p[:, None] for p in (rows + 1.0, columns + 1.0, data)])
    value = as_array(value)
    flat = value.ravel("F")
    if is_cell(value):
        return _Item("cell", value.shape, list(flat))
    if is_char(value):
        return _Item("char", value.shape, flat.view(np.uint8))
    return _Item(
        ("complex " if np.iscomplexobj(value) else "") + class_of(value), value.shape, flat
    )


def _number(key: Any, class_name: str) -> Array:
    return np.array([[key]], CLASSES[class_name])


def read(file: IO[bytes]) -> Any:
    """A value, whose form the caller knows."""
    values: list[Value] = []
    for _ in range(int(_take(file, np.dtype(float), 1)[0])):
        values = _read_level(file, iter(values))
    return values[0]


def _read_level(file: IO[bytes], below: Iterator[Value]) -> list[Value]:
    length = int(_take(file, np.dtype(float), 1)[0])
    header = iter(_take(file, np.dtype(float), length).astype(int).tolist())
    n = next(header)
    codes, counts, dimensions = (list(islice(header, n)) for _ in range(3))
    shapes = [tuple(islice(header, count)) for count in dimensions]
    values: list[Any] = [None] * n
    for at in sorted(range(n), key=codes.__getitem__):
        kind = KINDS[codes[at] - 1]
        if kind == "char":
            values[at] = chars(file.read(counts[at]), shapes[at])
        elif kind in _DTYPES:
            values[at] = _take(file, _DTYPES[kind], counts[at]).reshape(shapes[at], order="F")
    for at, code in enumerate(codes):
        if values[at] is None:
            values[at] = _assemble(KINDS[code - 1], shapes[at], list(islice(below, counts[at])))
    return values


def _assemble(kind: str, shape: Shape, children: list[Any]) -> Value:
    match kind, children:
        case "cell", _:
            return cell(children, shape)
        case "struct", _:
            count = math.prod(shape)
            rest = iter(children)
            fields = list(islice(rest, len(children) // (count + 1)))
            items = [{name: next(rest) for name in fields} for _ in range(count)]
            return structs(fields, items, shape)
        case "sparse", [rows, columns, entries]:
            return sparse(rows - 1, columns - 1, entries, shape)
        case "map", [key_type, value_type, keys, values]:
            plain = [key.item() if key_type != "char" else key for key in keys.flat]
            return Map(zip(plain, values.flat, strict=True), key_type, value_type)
        case "object", [name, fields, is_classdef, parents]:
            return Object(name, fields, bool(is_classdef), tuple(parents.flat))
        case "function_handle", [text, captured]:
            return Handle(text, captured)
    return Opaque(children[0])


def _take(file: IO[bytes], dtype: np.dtype[Any], count: int) -> Array:
    return np.frombuffer(file.read(count * dtype.itemsize), dtype, count)
