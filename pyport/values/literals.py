"""Values as code to paste, with every digit."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from .model import (
    Map,
    Object,
    StructArray,
    Value,
    as_fields,
    cell,
    class_of,
    entries_of,
    is_cell,
    is_char,
    is_numeric,
    is_sparse,
    rows_of,
)
from .show import show
from .typed import TABLES, columns_of, is_typed, kind_of, labels_of, part

MOST_ZEROS = 6
_TYPED_IN_MATLAB = {
    "datetime": "datetime(1970, 1, 1) + milliseconds({microseconds} / 1000)",
    "duration": "milliseconds({milliseconds})",
    "calendarDuration": "calmonths({months}) + caldays({days})",
    "categorical": "categorical({codes}, 1:numel({categories}), {categories}, "
    "'Ordinal', {is_ordinal})",
    "missing": "missing",
}


def in_matlab(value: Value) -> str:
    if isinstance(value, str):
        codes = " ".join(str(ord(letter)) for letter in value)
        return "'" + value.replace("'", "''") + "'" if value.isprintable() else f"char([{codes}])"
    if is_typed(value):
        return _typed_in_matlab(value)
    if isinstance(value, Map):
        keys = [key if isinstance(key, str) else np.array([[key]]) for key in value]
        lists = ("{" + ", ".join(map(in_matlab, side)) + "}" for side in (keys, value.values()))
        return "containers.Map({}, {}, 'UniformValues', false)".format(*lists)
    if isinstance(value, dict):  # `struct` would spread a bare cell
        fields = (
            f"'{name}', {{{in_matlab(item)}}}" if is_cell(item) else f"'{name}', {in_matlab(item)}"
            for name, item in value.items()
        )
        return f"struct({', '.join(fields)})"
    if isinstance(value, StructArray):
        return _grid(value.items, "[{}]", in_matlab, "repmat(struct(), {})")
    if is_sparse(value):
        rows, columns, entries = entries_of(value)
        parts = (in_matlab(own[None]) for own in (rows + 1.0, columns + 1.0, entries))
        return f"sparse({', '.join(parts)}, {value.shape[0]}, {value.shape[1]})"
    if not isinstance(value, np.ndarray):
        return f"[] %{{ {show(value)} %}}"
    if is_cell(value):
        return _grid(value, "{{{}}}", in_matlab, "cell({})")
    if np.iscomplexobj(value):
        return f"complex({in_matlab(value.real)}, {in_matlab(value.imag)})"
    if is_char(value):
        return f"char({{{', '.join(map(in_matlab, rows_of(value)))}}})"
    numbers = (
        _m_number(value.flat[0])
        if value.size == 1
        else _grid(value, "[{}]", _m_number, "zeros({})")
    )
    if _is_many_zeros(value):
        numbers = f"zeros{value.shape}"
    return numbers if class_of(value) == "double" else f"{class_of(value)}({numbers})"


def _typed_in_matlab(value: Object) -> str:
    kind, fields = kind_of(value), as_fields(value.fields)
    if kind in TABLES:
        columns, rows = columns_of(value), part(value, "Properties")["rows"]
        given = [*map(in_matlab, columns.values()), "'VariableNames'", in_matlab(cell([*columns]))]
        if not is_numeric(rows):
            given += ["'RowTimes'" if is_typed(rows) else "'RowNames'", in_matlab(rows)]
        return f"{kind}({', '.join(given)})"
    if kind == "string":
        return _grid(labels_of(value), "[{}]", _m_string, "strings({})")
    spelt = {name: in_matlab(own) for name, own in fields.items()}
    return _TYPED_IN_MATLAB[kind].format(**spelt)


def _m_string(text: str | None) -> str:
    if text is None:
        return "string(missing)"
    return (
        '"' + text.replace('"', '""') + '"' if text.isprintable() else f"string({in_matlab(text)})"
    )


def _is_many_zeros(array: Any) -> bool:
    """Which shrinking leaves of an input that plays no part."""
    return array.size > MOST_ZEROS and not is_cell(array) and not any(array.tobytes())


def _grid(array: Any, brackets: str, spelt: Any, empty: str) -> str:
    shape = ", ".join(map(str, array.shape))
    if not array.size:
        return empty.format(shape)
    rows = array if array.ndim == 2 else array.reshape(1, -1, order="F")
    text = brackets.format("; ".join(", ".join(map(spelt, row)) for row in rows))
    return text if array.ndim == 2 else f"reshape({text}, {shape})"


def _m_number(number: Any) -> str:
    return str(int(number)) if number.dtype.kind in "biu" else show(float(str(number)))


def in_python(value: Any) -> str:
    """Of what a port is given. NumPy is `np`, pandas `pd`, and scipy.sparse `sparse`."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {in_python(item)}" for key, item in value.items()) + "}"
    if type(value).__module__.startswith("pandas"):
        return _pandas_in_python(value)
    if isinstance(value, SimpleNamespace):
        return f"types.SimpleNamespace(**{in_python(vars(value))})"
    if isinstance(value, list):
        return f"[{', '.join(map(in_python, value))}]"
    if is_sparse(value):
        found = value.tocoo()
        entries, *places = (in_python(own) for own in (found.data, found.row, found.col))
        return f"sparse.{type(value).__name__}(({entries}, ({', '.join(places)})), {value.shape})"
    if isinstance(value, np.ndarray):
        kind = "object" if is_cell(value) else f"np.{value.dtype}"
        dtype = f", dtype={kind}" if value.dtype != float else ""
        if not value.size or _is_many_zeros(value):
            return f"np.zeros({value.shape}{dtype})"
        if is_cell(value):  # np.array would look into the items, and join or refuse them
            return f"np.fromiter({in_python(list(value.flat))}, object).reshape{value.shape}"
        return f"np.array({in_python(value.tolist())}{dtype})"
    if isinstance(value, np.generic):
        return f"np.{value.dtype}({in_python(value.item())})"
    if isinstance(value, complex):
        return f"complex({in_python(value.real)}, {in_python(value.imag)})"
    if isinstance(value, float) and not np.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    return repr(value)


def _pandas_in_python(value: Any) -> str:
    import pandas as pd

    if isinstance(value, pd.DataFrame):
        is_plain = {name: own.dtype.kind in "biufc" for name, own in value.items()}
        columns = in_python(
            {n: own.to_numpy() if is_plain[n] else own.array for n, own in value.items()}
        )
        index = "" if isinstance(value.index, pd.RangeIndex) else f", {in_python(value.index)}"
        return f"pd.DataFrame({columns}{index})"
    if isinstance(value, pd.Categorical):
        codes, names = value.codes.tolist(), value.categories.tolist()
        return f"pd.Categorical.from_codes({codes}, {names}, {value.ordered})"
    if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
        is_time = value.dtype.kind in "mM"
        items = [
            None if item is pd.NA else str(item) if is_time else item for item in value.tolist()
        ]
        name = f", name={value.name!r}" if isinstance(value, pd.Index) else ""
        maker = "Index" if name else "array"
        return f"pd.{maker}({in_python(items)}, dtype={str(value.dtype)!r}{name})"
    if isinstance(value, pd.DateOffset):
        return f"pd.DateOffset(**{value.kwds})"
    return f"pd.{value!r}" if value is not pd.NA else "pd.NA"
