"""Whole files, paths and the stopwatch."""

import os
import time
from pathlib import Path
from typing import Any

import numpy as np

from .forms import Array
from .shapes import natural, objects
from .text import sprintf

_started = [0.0]


def fileread(name: str) -> str:
    """With its line ends as they are."""
    return Path(name).read_bytes().decode()


def write_text(name: str, text: str) -> None:
    """With its line ends as they are."""
    Path(name).write_bytes(text.encode())


def dlmread(name: str) -> Array:
    """Always two dimensions, and 0 for an empty field. It takes commas or blanks."""
    delimiter = "," if "," in fileread(name) else None
    return np.genfromtxt(name, delimiter=delimiter, comments="%", filling_values=0, ndmin=2)


csvread = dlmread


def readmatrix(name: str) -> Array:
    """NaN for an empty field, and without the lines of text at the top."""
    table = np.genfromtxt(name, delimiter="," if "," in fileread(name) else None, ndmin=2)
    return table[np.argmin(np.isnan(table).all(axis=1)) :]


def csvwrite(name: str, x: Array) -> None:
    """With five digits, where `np.savetxt` writes nineteen."""
    write_text(name, sprintf(",".join(["%.5g"] * x.shape[1]) + "\n", x.T))


def load(name: str, *names: str) -> Any:
    """A dict of the variables in their natural forms, or those that are named. `loadmat` makes
    every number a matrix, and a struct a record array. A text file gives its numbers."""
    from scipy.io import loadmat

    if Path(name).suffix not in ("", ".mat"):
        return natural(dlmread(name))
    variables = {
        key: _loaded(own) for key, own in loadmat(name, mat_dtype=True).items() if key[0] != "_"
    }
    chosen = tuple(variables[own] for own in names)
    return chosen if names[1:] else chosen[0] if names else variables


def _loaded(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return natural(value)
    if value.dtype.kind == "U":
        return "".join(value) if len(value) < 2 else list(value)
    if value.dtype.names:
        items = [{name: _loaded(item[name]) for name in value.dtype.names} for item in value.flat]
        return natural(natural(objects(items).reshape(value.shape)))
    if value.dtype == object:
        return natural(objects([_loaded(item) for item in value.flat]).reshape(value.shape))
    return natural(value)


def save(name: str, variables: dict[str, Any]) -> None:
    """To a .mat file, with integers as doubles and lists as cells."""
    from scipy.io import savemat

    savemat(name if Path(name).suffix else f"{name}.mat", _for_saving(variables))


def _for_saving(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _for_saving(item) for name, item in value.items()}
    if isinstance(value, list):
        return objects([_for_saving(item) for item in value])
    return np.asarray(value, float) if np.asarray(value).dtype == np.int64 else value


def fullfile(*parts: str) -> str:
    """Unlike in `os.path.join`, a later part that starts with a slash drops no earlier one."""
    joined = "/".join(filter(None, parts))
    return joined.replace("///", "/").replace("//", "/")


def fileparts(name: str) -> tuple[str, str, str]:
    """The folder, the stem and the suffix."""
    folder, base = os.path.split(name)
    return folder, *os.path.splitext(base)


def exist(name: str) -> int:
    """2 for a file, 7 for a folder and else 0."""
    return 7 if isfolder(name) else 2 if isfile(name) else 0


def isfile(name: str) -> bool:
    """As `Path.is_file`."""
    return Path(name).is_file()


def isfolder(name: str) -> bool:
    """As `Path.is_dir`."""
    return Path(name).is_dir()


def tic() -> float:
    """Start the stopwatch."""
    _started[0] = time.perf_counter()
    return _started[0]


def toc(start: float | None = None) -> float:
    """Seconds since that `tic`, or since the last."""
    return time.perf_counter() - (_started[0] if start is None else start)
