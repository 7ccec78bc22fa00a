"""Files by their ids, as text or as bytes."""

import io
import math
import sys
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .forms import Array, in_class
from .strings import char, codes
from .text import sprintf

ByteOrder = Literal["<", ">", "="]
_ORDERS: dict[str, ByteOrder] = {"n": "=", "native": "=", "l": "<", "b": ">"}
_ORDERS |= {"ieee-le": "<", "ieee-be": ">"}
_ALIASES = {"uchar": "uint8", "char": "uint8", "schar": "int8", "float": "float32"}
_ALIASES |= {"short": "int16", "ushort": "uint16", "int": "int32", "uint": "uint32"}
_ORIGINS = {"bof": io.SEEK_SET, "cof": io.SEEK_CUR, "eof": io.SEEK_END}


class _Stream(NamedTuple):
    file: IO[bytes]
    order: ByteOrder


_streams: dict[int, _Stream] = {}


def _file(number: float) -> IO[bytes]:
    return _streams[int(number)].file


def _dtype(name: str) -> np.dtype[Any]:
    if name in ("long", "ulong"):
        raise ValueError(f"the size of {name} depends on the machine")
    return np.dtype(_ALIASES.get(name, name))


def fopen(name: str, mode: str = "r", byte_order: str = "native") -> int:
    """An id for the functions below, or -1 where `open` would raise an error."""
    order = _ORDERS[byte_order]
    try:
        file = Path(name).open(mode.lower().replace("t", "").replace("b", "") + "b")  # noqa: SIM115
    except OSError:
        return -1
    number = max(_streams, default=2) + 1
    _streams[number] = _Stream(file, order)
    return number


def fclose(number: float | str) -> int:
    """One file, or "all"."""
    for own in list(_streams) if number == "all" else [int(number)]:
        _streams.pop(own).file.close()
    return 0


def fprintf(number: float, format: str, *values: Any) -> None:
    """Write what `sprintf` gives. The ids 1 and 2 are the standard output and error."""
    text = sprintf(format, *values)
    if number in (1, 2):
        (sys.stdout if number == 1 else sys.stderr).write(text)
    else:
        _file(number).write(text.encode())


def fgets(number: float) -> str | float:
    """The next line with its end, or -1 where `readline` gives an empty text."""
    return _file(number).readline().decode() or -1.0


def fgetl(number: float) -> str | float:
    """The next line without its end, or -1."""
    line = fgets(number)
    return line.removesuffix("\n").removesuffix("\r") if isinstance(line, str) else line


def feof(number: float) -> bool:
    """Whether all has been read."""
    file = _file(number)
    place, is_over = file.tell(), not file.read(1)
    file.seek(place)
    return is_over


def rest_of(number: float) -> str:
    """All of a file that has not been read."""
    return _file(number).read().decode()


def ftell(number: float) -> int:
    """In bytes from the start."""
    return _file(number).tell()


def fseek(number: float, offset: float, origin: str | float = "bof") -> int:
    """0, or -1 for a place outside the file, to which `seek` would go."""
    file, place = _file(number), ftell(number)
    starts = [0, place, file.seek(0, io.SEEK_END)]
    wanted = starts[_ORIGINS[origin] if isinstance(origin, str) else int(origin) + 1] + int(offset)
    is_within = 0 <= wanted <= starts[io.SEEK_END]
    file.seek(wanted if is_within else place)
    return 0 if is_within else -1


def fread(number: float, size: ArrayLike = math.inf, precision: str = "uint8") -> Any:
    """Unlike `np.fromfile`, it gives floats unless told otherwise, as by "int16=>int16", and fills
    a matrix by column."""
    source, _, target = precision.removeprefix("*").partition("=>")
    target = source if precision.startswith("*") else target or "double"
    (file, order), lengths = _streams[int(number)], np.ravel(size)
    dtype, count = _dtype(source).newbyteorder(order), np.prod(lengths)
    data = file.read(-1 if np.isinf(count) else int(count) * dtype.itemsize)
    values: Array = np.frombuffer(data, dtype, len(data) // dtype.itemsize)
    if lengths.size > 1 and values.size > lengths[0]:
        rows = int(lengths[0])
        values = np.pad(values, (0, -values.size % rows)).reshape((rows, -1), order="F")
    if target == "char":
        return char(values if values.ndim > 1 else values[:, None])
    return in_class(values, _dtype(target))


def fwrite(number: float, x: Any, precision: str = "uint8") -> int:
    """By column, and rounded to the type. It gives the number of values."""
    file, order = _streams[int(number)]
    values, dtype = np.ravel(codes(x) if isinstance(x, str) else x, "F"), _dtype(precision)
    file.write(in_class(values, dtype).astype(dtype.newbyteorder(order)).tobytes())
    return values.size
