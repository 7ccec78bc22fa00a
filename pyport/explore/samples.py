"""The kinds of value that a parameter may want, and short code for a value of each."""

from random import Random
from typing import Any

import numpy as np

from ..values.literals import in_matlab
from ..values.model import (
    Handle,
    Object,
    Opaque,
    StructArray,
    Value,
    is_cell,
    is_char,
    is_numeric,
    is_sparse,
    leaves_in,
    with_leaves,
)

MOST_SPELT = 16  # elements; a larger array is a formula
LONGEST_CODE = 200
_CUT_TO = 4

SCALARS = {
    "number": ["0.5", "0.3", "0.1", "1.5", "2.5", "0.01", "0.8", "12.5", "-0.7", "35"],
    "count": ["2", "3", "2", "3", "1", "4", "8", "0", "16"],
    "flag": ["true", "false", "1", "0"],
    "text": ["'abc'", "'one two'", "'x'", "'12'"],
    "handle": ["@(x, varargin) sin(x) + x / 2", "@(x, varargin) sum(x .^ 2)", "@(t, y) -y", "@cos"],
    "cell": ["{1, 2, 3}", "{'ab', 'cd'}", "{[1, 2; 3, 5], [2, 1; 0, 4]}", "{[1; 2], [3; 5]}", "{}"],
    "struct": ["struct()", "struct('a', 1, 'b', [2, 3])"],
    "empty": ["[]"],
}


def kind_of(value: Value) -> str:
    if isinstance(value, str) or is_char(value):
        return "text"
    if is_cell(value):
        return "cell"
    if not (is_numeric(value) or is_sparse(value)):
        return "handle" if isinstance(value, Handle) else "struct"
    if 0 in value.shape:
        return "empty"
    if len(value.shape) > 2:
        return "stack"
    if is_sparse(value) or value.size > 1:
        return "vector" if 1 in value.shape else "matrix"
    return "flag" if value.dtype == bool else "count" if value == value.real // 1 else "number"


def array(rows: int, columns: int, chance: Random) -> str:
    """With no pattern, or with one that functions often require."""
    size, is_vector = rows * columns, 1 in (rows, columns)
    if size <= 1:
        return chance.choice(SCALARS["number"])
    styles = ["positive", "positive", "signed", "fractions", "labels", "binary"]
    styles += ["rising", "falling", "shares"] if is_vector else []
    styles += ["definite", "definite", "graph", "weights", "identity"] if rows == columns else []
    style = chance.choice(styles)
    if style == "identity":
        return f"eye({rows})"
    if style in ("definite", "graph", "weights") and rows <= MOST_SPELT:
        first: list[float] = [0, 1, *(chance.choice([0, 0, 1]) for _ in range(rows))]
        first = first if style == "graph" else [n * chance.randint(1, 4) / 10 for n in first]
        first[0] = rows if style == "definite" else 0
        return f"toeplitz({in_matlab(np.array([first[:rows]], float))})"
    if size > MOST_SPELT:
        whole = (
            f"reshape(mod((1:{size}) .^ 3, {chance.choice([101, 107, 113])}), {rows}, {columns})"
        )
        forms = {"signed": "{} / 20 - 2.5", "labels": "mod({}, 3) + 1", "binary": "mod({}, 2)"}
        forms |= {"fractions": "({} + 1) / 120", "rising": "cumsum({} + 1) / 50"}
        return forms.get(style, "({} + 1) / 20").format(whole)
    tenths = np.array(chance.sample(range(1, 50), size), float)
    numbers = {
        "signed": (tenths - 25) / 10,
        "fractions": tenths / 50,
        "labels": np.argsort(tenths) % chance.choice([2, 3, size]) + 1.0,
        "binary": np.argsort(tenths) % 2.0,
        "rising": np.sort(tenths) / 10,
        "falling": np.sort(tenths)[::-1] / 10,
        "shares": np.diff([0, *sorted(chance.sample(range(1, 20), size - 1)), 20]) / 20,
    }.get(style, tenths / 10)
    return in_matlab(numbers.reshape(rows, columns))


def shortened(value: Value) -> str | None:
    """A recorded value as it is, or else with fewer elements and digits. None if still too long."""
    if isinstance(value, Handle):
        return None if value.captured or not value.text else f"@{value.text.removeprefix('@')}"
    leaves = leaves_in(value)
    is_odd = any(isinstance(leaf, Handle | Opaque) or is_sparse(leaf) for leaf in leaves)
    if is_odd or isinstance(value, Object | StructArray) or len(leaves) > MOST_SPELT:
        return None
    is_small = all(getattr(leaf, "size", 0) <= MOST_SPELT for leaf in leaves)
    forms = [with_leaves(value, _rounded)] if is_small else []
    forms.append(with_leaves(value, lambda leaf: _rounded(_cut(leaf))))
    return next((code for code in map(in_matlab, forms) if len(code) <= LONGEST_CODE), None)


def _cut(leaf: Any) -> Any:
    return leaf[(slice(_CUT_TO),) * leaf.ndim] if is_numeric(leaf) else leaf


def _rounded(leaf: Any) -> Any:
    if not (is_numeric(leaf) and leaf.dtype.kind == "f"):
        return leaf
    numbers = [n if n.is_integer() else float(f"{n:.3g}") for n in leaf.ravel().tolist()]
    return np.array(numbers, leaf.dtype).reshape(leaf.shape)
