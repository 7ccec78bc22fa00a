"""The inputs of a check, as each side is to get them."""

import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..files import read_bytes, refuse_hdf5
from .m_program import MProgram
from .session import Job, OctaveError, shared_session
from .values import for_python, rebased, snapshot


@dataclass(frozen=True)
class Inputs:
    python: dict[str, Any] = field(default_factory=dict)
    octave: dict[str, Any] = field(default_factory=dict)
    mat_file: Path | None = None  # Octave loads this itself, in place of `octave`
    positional: bool = False

    def readings(self) -> Iterator[tuple[dict[str, Any], str]]:
        """Ways to give the port a file's whole numbers, which may be sizes or quantities."""
        yield self.python, ""
        whole = [name for name, value in self.python.items() if _has_whole(value)]
        if whole and not self.positional:
            yield _convert(self.python, Whole), ""
            yield _convert(self.python, int), f"The port was given int for: {', '.join(whole)}."


def from_arguments(names: Sequence[str], args: Sequence[Any], index: Sequence[str]) -> Inputs:
    python = dict(zip(names, args, strict=False))
    return Inputs(python, _one_based(python, index), positional=True)


def from_file(path: Path, program: MProgram, index: Sequence[str], scratch: Path) -> Inputs:
    if path.suffix.lower() == ".npz":
        python = _in_order(_load_npz(path), program, path)
        return Inputs(python, _one_based(python, index))
    if path.suffix.lower() != ".mat":
        raise InputError(f"inputs come from a .mat or an .npz file, not {path.name}")
    refuse_hdf5(path, read_bytes(path))
    try:
        loaded = shared_session().run(Job(scratch, mat_file=path.absolute())).outputs
    except OctaveError as error:
        raise InputError(f"cannot load {path}. {error}") from None
    if not isinstance(loaded, dict):
        raise InputError(f"{path} holds no named variables")
    python = _in_order(for_python(loaded), program, path)
    return Inputs({n: rebased(n, v, index, -1) for n, v in python.items()}, {}, path.absolute())


def _one_based(python: dict[str, Any], index: Sequence[str]) -> dict[str, Any]:
    return {name: rebased(name, snapshot(value), index, 1) for name, value in python.items()}


def _load_npz(path: Path) -> dict[str, Any]:
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = dict(archive)
    except (OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot load {path} as an .npz of plain arrays: {error}") from None
    plain = (np.dtype(int), np.dtype(float), np.dtype(complex), np.dtype(bool))
    return {
        name: a.tolist() if a.dtype.kind == "U" or (not a.ndim and a.dtype in plain) else a[()]
        for name, a in arrays.items()
    }


def _in_order(variables: dict[str, Any], program: MProgram, path: Path) -> dict[str, Any]:
    """A script gets every variable; a function its parameters, of which the last may be absent."""
    if not program.signature:
        return variables
    names = [name for name in program.parameters if name != "varargin"]
    variables = {n: 0.0 for n in names if n not in program.signature.parameters} | variables
    given = [name for name in names if name in variables]
    spare = {name.lower() for name in variables.keys() - given}
    is_misspelt = any(name.lower() in spare for name in names if name not in given)
    if given != names[: len(given)] or (names and not given) or is_misspelt:
        missing = next(name for name in names if name not in variables)
        raise InputError(
            f"{path.name} has no variable {missing}, which {program.name} takes; "
            f"it has {', '.join(variables) or 'none'}"
        )
    return {name: variables[name] for name in given}


class Whole(float):
    """A double that Python also takes as a size or an index, as MATLAB does."""

    def __index__(self) -> int:
        return int(self)


def _staying_whole(operation: str) -> Callable[..., Any]:
    def method(self: Whole, *other: Any) -> Any:
        if any(isinstance(value, np.generic) for value in other):
            return NotImplemented
        result = getattr(float, operation)(self, *other)
        return Whole(result) if isinstance(result, float) and result.is_integer() else result

    return method


for _name in ("add", "sub", "mul", "floordiv", "mod", "pow"):
    for _operation in (f"__{_name}__", f"__r{_name}__", "__neg__"):
        setattr(Whole, _operation, _staying_whole(_operation))


def _has_whole(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_whole, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and value.is_integer()


def _convert(value: Any, kind: type) -> Any:
    if isinstance(value, dict):
        return {name: _convert(item, kind) for name, item in value.items()}
    if isinstance(value, list):
        return [_convert(item, kind) for item in value]
    return kind(value) if _has_whole(value) else value
