"""Values as bytes, to and from Octave's pyport_write and pyport_read.

A .mat file would lose classes and text on the way. A value here is a header of int64s
(class, complex, sparse, number of dimensions, the dimensions) and then its raw data by column.
"""

import math
from typing import IO, Any

import numpy as np

from ..matlab import Array
from .values import CLASSES, Opaque, StructArray, cell, class_of, is_sparse

KINDS = [*CLASSES, "char", "cell", "struct", "opaque"]


def write(file: IO[bytes], value: Any) -> None:
    """Write a result of `values.for_octave`."""

    def header(kind: str, shape: tuple[int, ...], complex: bool = False) -> None:
        numbers = [KINDS.index(kind), complex, is_sparse(value), len(shape), *shape]
        file.write(np.array(numbers, np.int64).tobytes())

    if isinstance(value, str):
        data = value.encode(errors="surrogateescape")
        header("char", (1 if data else 0, len(data)))
        file.write(data)
    elif isinstance(value, dict | StructArray):
        structs = [value] if isinstance(value, dict) else value
        header("struct", (1, len(structs)))
        write(file, cell(list(structs[0])))
        for struct in structs:
            for name in structs[0]:
                write(file, struct[name])
    elif is_sparse(value):
        entries = value.reshape((1, -1) if value.ndim == 1 else value.shape).tocoo()
        header(class_of(value), entries.shape)
        data = entries.data if value.dtype == bool else entries.data * np.float64(1)
        for part in (entries.row + 1.0, entries.col + 1.0, data):
            write(file, part[:, None])
    elif value.dtype == object:
        header("cell", value.shape)
        for item in value.ravel("F"):
            write(file, item)
    else:
        kind, complex = class_of(value), np.iscomplexobj(value)
        header(kind, value.shape, complex)
        for part in (value.real, value.imag) if complex else (value,):
            file.write(part.astype(CLASSES[kind], copy=False).tobytes("F"))


def read(file: IO[bytes]) -> Any:
    code, complex, sparse, dimensions = _take(file, np.int64, 4).tolist()
    shape = tuple(_take(file, np.int64, dimensions).tolist())
    kind, count = KINDS[code], math.prod(shape)
    if kind == "opaque":
        return Opaque(read(file))
    if sparse:
        from scipy.sparse import csc_array

        rows, columns, data = (read(file).ravel() for _ in range(3))
        return csc_array((data, (rows.astype(int) - 1, columns.astype(int) - 1)), shape=shape)
    if kind == "cell":
        return cell([read(file) for _ in range(count)], shape)
    if kind == "struct":
        names = read(file).ravel()
        structs = [{name: read(file) for name in names} for _ in range(count)]
        return structs[0] if count == 1 else cell(structs, shape)
    if kind == "char":
        rows = _take(file, np.uint8, count).reshape(shape[0], math.prod(shape[1:]), order="F")
        lines = [row.tobytes().decode(errors="surrogateescape") for row in rows]
        return "".join(lines) if len(lines) < 2 else np.array(lines)
    array = _take(file, CLASSES[kind], count)
    if complex:
        array = array.astype(np.result_type(array, np.complex64))
        array.imag = _take(file, CLASSES[kind], count)
    return array.reshape(shape, order="F")


def _take(file: IO[bytes], dtype: Any, count: int) -> Array:
    return np.frombuffer(file.read(count * np.dtype(dtype).itemsize), dtype, count)
