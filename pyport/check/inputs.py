"""The inputs of a check, as each side is to get them."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..engines.calls import Call
from ..engines.octave.engine import OctaveEngine
from ..errors import InputError
from ..values.indices import Indices
from ..values.mat import is_beyond_octave, variables_in
from ..values.model import Opaque, Value, as_fields, is_cell, leaves
from ..values.python import snapshot, to_matlab
from .options import Options
from .program import Program


@dataclass(frozen=True)
class Inputs:
    octave: dict[str, Value] = field(default_factory=dict)  # in the order of the call
    python: dict[str, Any] | None = None  # as the user gave them; None if read from a .mat
    is_from_caller: bool = False  # arguments of assert_same, which reach the port as they are
    keywords: dict[str, Any] = field(default_factory=dict)  # for the port alone
    name_values: tuple[str, ...] = ()  # the inputs that reach the .m as name-value pairs
    ranks: dict[str, int] = field(default_factory=dict)  # the dimensions that they have elsewhere

    @classmethod
    def of(cls, call: Call, ranks: dict[str, int] | None = None) -> "Inputs":
        """The reverse of `of_call`."""
        given: dict[str, Value] = {}
        structs: dict[str, dict[str, Value]] = {}
        for name, value in call.inputs.items():
            struct, dot, own = name.partition(".")
            if dot:
                given[struct] = structs.setdefault(struct, {})
                structs[struct][own] = value
            elif " " not in name:
                given[name] = value
        return cls(given, name_values=tuple(structs), ranks=ranks or {})

    @property
    def of_call(self) -> dict[str, Value]:
        given = {name: value for name, value in self.octave.items() if name not in self.name_values}
        for struct in self.name_values:
            for name, value in as_fields(self.octave[struct]).items():
                given |= {f"{struct} name {name}": name, f"{struct}.{name}": value}
        return given


def from_arguments(
    program: Program,
    port_parameters: Sequence[str],
    arguments: Sequence[Any],
    keywords: dict[str, Any],
    index: Indices,
) -> Inputs:
    names = program.parameters if program.signature else list(port_parameters)
    fixed = [name for name in names if name not in ("varargin", *program.name_value_parameters)]
    if fixed != names:
        names = fixed + [f"varargin{number}" for number in range(1, len(arguments) + 1)]
    if len(arguments) > len(names):
        raise InputError(
            f"{program.name} takes {len(names)} inputs, but {len(arguments)} were given"
        )
    python = dict(zip(names, arguments, strict=False))
    return Inputs(_for_octave(python, index), python, True, keywords)


def from_file(path: Path, program: Program, options: Options) -> Inputs:
    if path.suffix.lower() == ".npz":
        python = _for_call(_load_npz(path), program, path)
        return Inputs(_for_octave(python, options.index), python)
    if path.suffix.lower() != ".mat":
        raise InputError(f"inputs come from a .mat or an .npz file, not {path.name}")
    variables = _for_call(_load_mat(path, program, options), program, path)
    for name, value in list(variables.items()):
        for place, leaf in leaves(name, value):
            if isinstance(leaf, Opaque) and (program.source.main or name in program.source.words):
                raise InputError(
                    f"{place} in {path.name} is a {leaf.kind}, which Octave cannot hold. "
                    "Save a copy of the inputs with it as numbers, char, a cell or a struct."
                )
            if isinstance(leaf, Opaque):
                variables.pop(name, None)
    structs = [name for name in program.name_value_parameters if type(variables.get(name)) is dict]
    return Inputs(variables, name_values=tuple(structs))


def _for_octave(python: dict[str, Any], index: Indices) -> dict[str, Value]:
    return {name: to_matlab(index.rebased(name, snapshot(v), 1)) for name, v in python.items()}


def _load_mat(path: Path, program: Program, options: Options) -> dict[str, Value]:
    """Octave reads what it can, since it also knows its own formats and the user's classes."""
    if is_beyond_octave(path):
        return variables_in(path)
    given = {"name": "load", "file": str(path.absolute())}
    call = Call("builtin", given, ("variables",), dialect=options.dialect)
    [outcome] = OctaveEngine(program.workspace).run([call], options.timeout)
    if outcome.failure:
        raise InputError(f"cannot load {path}. {outcome.failure.message}")
    if not isinstance(variables := outcome.values["variables"], dict):
        raise InputError(f"{path} holds no named variables")
    return variables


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


def _for_call(variables: dict[str, Any], program: Program, path: Path) -> dict[str, Any]:
    """A script gets every variable; a function its parameters, of which the last may be absent."""
    if not (signature := program.source.main):
        return variables
    optional = ["varargin", *program.name_value_parameters]
    names = [name for name in program.parameters if name not in optional]
    ignored = {name: np.zeros((1, 1)) for name in names if name not in signature.parameters}
    variables = ignored | variables
    given = [name for name in names if name in variables]
    rest = _rest(variables, path) if "varargin" in signature.parameters else {}
    spare = {name.lower() for name in variables.keys() - given}
    is_misspelt = any(name.lower() in spare for name in names if name not in given)
    has_gap = given != names[: len(given)] or (given != names and (rest or not given))
    if has_gap or is_misspelt:
        missing = next(name for name in names if name not in variables)
        raise InputError(
            f"{path.name} has no variable {missing}, which {program.name} takes; "
            f"it has {', '.join(variables) or 'none'}"
        )
    structs = [name for name in program.name_value_parameters if name in variables]
    return {name: variables[name] for name in given + structs} | rest


def _rest(variables: dict[str, Any], path: Path) -> dict[str, Any]:
    rest = variables.get("varargin", [])
    if path.suffix.lower() == ".npz":
        items = np.atleast_1d(rest).tolist() if np.ndim(rest) < 2 else list(rest)
    elif is_cell(rest) or not len(rest):
        items = list(np.ravel(rest, "F"))
    else:
        raise InputError(f"varargin in {path.name} must be a cell, with one item for each input")
    return {f"varargin{number}": item for number, item in enumerate(items, 1)}
