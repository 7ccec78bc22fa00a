"""MATLAB's classes and structs, for values as a port holds them."""

import re
import sys
from typing import Any

import numpy as np

from .shapes import Lines, as_list, full, is_sparse, isempty, size

_DTYPES = {"b": "logical", "O": "cell"}


def class_of(x: Any) -> str:
    """Python's integers count as doubles, and a list of dicts as a struct."""
    if isinstance(x, str | Lines):
        return "char"
    if isinstance(x, dict | list | tuple):
        return "struct" if isstruct(x) else "cell"
    if isinstance(x, int | float | complex | np.generic | np.ndarray) or is_sparse(x):
        dtype = x.dtype if is_sparse(x) else np.asarray(x).dtype
        is_double = dtype.name in ("float64", "complex128", "int64")
        return (
            "double"
            if is_double
            else "single"
            if dtype.kind in "fc"
            else _DTYPES.get(dtype.kind, dtype.name)
        )
    return "function_handle" if callable(x) else type(x).__name__


def isa(x: Any, name: str) -> bool:
    """Also for "numeric", "float" and "integer", and for the parents of an object's class."""
    own = class_of(x)
    floats, integers = own in ("double", "single"), bool(re.fullmatch(r"u?int\d+", own))
    groups = {"float": floats, "integer": integers, "numeric": floats or integers}
    parents = [kind.__name__.lower() for kind in type(x).__mro__ if hasattr(x, "__dict__")]
    return groups.get(name, own == name or name.rpartition(".")[2].lower() in parents)


def isnumeric(x: Any) -> bool:
    """Logicals are not, though Python's `bool` is an `int`."""
    return isa(x, "numeric")


def isreal(x: Any) -> bool:
    """Of the whole value. `np.isreal` answers for each element."""
    if not isnumeric(x):
        return class_of(x) in ("char", "logical")
    return not (np.iscomplexobj(x) and np.any(np.imag(full(x))))


def isstruct(x: Any) -> bool:
    """A dict, or a list of them."""
    is_list = isinstance(x, list) and bool(x)
    return isinstance(x, dict) or (is_list and all(isinstance(item, dict) for item in x))


def iscell(x: Any) -> bool:
    """A list or an object array."""
    return isinstance(x, list | tuple) or (isinstance(x, np.ndarray) and x.dtype == object)


def iscellstr(x: Any) -> bool:
    """A cell that holds only texts."""
    return iscell(x) and all(isinstance(item, str) for item in as_list(x))


def istimetable(x: Any) -> bool:
    """A DataFrame whose index holds times."""
    pandas = sys.modules.get("pandas")
    return bool(pandas and isinstance(x, pandas.DataFrame) and x.index.dtype.kind in "mM")


def isequal(a: Any, *others: Any, equal_nan: bool = False) -> bool:
    """Also of structs, cells and texts. Unlike `==` it gives one answer, and nothing broadcasts."""
    return all(_are_equal(a, b, equal_nan) for b in others)


def _are_equal(a: Any, b: Any, equal_nan: bool) -> bool:
    if isinstance(a, dict) or isinstance(b, dict):
        are_alike = isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys()
        return are_alike and all(_are_equal(a[name], b[name], equal_nan) for name in a)
    if iscell(a) or iscell(b):
        pairs = zip(as_list(a), as_list(b), strict=False)
        return (
            iscell(a)
            and iscell(b)
            and size(a) == size(b)
            and all(_are_equal(*p, equal_nan) for p in pairs)
        )
    if hasattr(a, "__dict__") and type(a) is type(b) and not (callable(a) or hasattr(a, "shape")):
        return _are_equal(vars(a), vars(b), equal_nan)
    a, b = (
        np.array(list(map(ord, x))) if isinstance(x, str) else np.asarray(full(x)) for x in (a, b)
    )
    if min(a.ndim, b.ndim) < 2 and 1 in size(a) and 1 in size(b):  # it may be a row or a column
        a, b = a.ravel(), b.ravel()
    return size(a) == size(b) and np.array_equal(a.ravel(), b.ravel(), equal_nan=equal_nan)


def struct(*pairs: Any) -> Any:
    """A list among the values makes a list of structs, one for each of its items."""
    fields = dict(zip(pairs[::2], pairs[1::2], strict=True))
    counts = {len(own) for own in fields.values() if isinstance(own, list)}
    items = [
        {name: own[at % len(own)] if isinstance(own, list) else own for name, own in fields.items()}
        for at in range(max(counts - {1}, default=1))
    ]
    return items if counts else items[0]


def field(x: Any, name: str) -> Any:
    """Of what may be a struct or an object."""
    return x[name] if isinstance(x, dict) else getattr(x, name)


def fieldnames(x: Any) -> list[str]:
    """Of a struct, a list of structs or an object."""
    if isinstance(x, list):
        return list(dict.fromkeys(name for item in x for name in item))
    return list(x) if isinstance(x, dict) else [name.removeprefix("_") for name in vars(x)]


def isfield(x: Any, name: Any) -> Any:
    """False for anything but a struct, where `in` would raise an error. It takes several names."""
    names = fieldnames(x) if isstruct(x) else []
    return np.array([own in names for own in name]) if isinstance(name, list) else name in names


def rmfield(x: Any, names: Any) -> Any:
    """A new struct, or list of structs. `del` would change the old one."""
    if isinstance(x, list):
        return [rmfield(item, names) for item in x]
    if missing := set(as_list(names)) - x.keys():
        raise KeyError(missing.pop())
    return {name: value for name, value in x.items() if name not in as_list(names)}


def without_none(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, or have a default."""
    return {name: value for name, value in options.items() if value is not None}


def settings(*pairs: Any) -> dict[str, Any]:
    """`optimset` and `odeset`: a struct from names and values, perhaps after an older one."""
    old = pairs[0] if len(pairs) % 2 and isinstance(pairs[0], dict) else {}
    rest = pairs[len(pairs) % 2 :]
    return old | dict(zip(rest[::2], rest[1::2], strict=True))


def keywords(options: dict[str, Any]) -> dict[str, Any]:
    """A solver's settings as its keywords here: `RelTol` is `rel_tol`. They display nothing."""
    named = {re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower(): own for name, own in options.items()}
    return {name: own for name, own in named.items() if name != "display" and not isempty(own)}
