"""Compare an Octave value with a snapshot of a Python one. Nothing broadcasts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import InputError
from ..matlab import Array
from .values import Opaque, as_numbers, cell, class_of, is_declared, is_numeric, is_sparse


@dataclass(frozen=True)
class Tolerance:
    """Elements are close if |python - octave| <= atol + rtol * |octave|."""

    rtol: float = 1e-12
    atol: float = 0.0
    exact: bool = False
    of_largest: bool = False  # scale rtol by the array's largest element instead

    def __post_init__(self) -> None:
        if not (0 <= self.rtol < np.inf and 0 <= self.atol < np.inf):
            raise InputError("rtol and atol must be finite and not negative")


EXACT = Tolerance(exact=True)


@dataclass(frozen=True)
class Difference:
    variable: str
    octave: str
    python: str
    element: tuple[int, ...] = ()  # counted from 1
    extent: str = ""
    hint: str = ""
    symptom: str = ""  # "shape", "off by one", "NaN" or "rounding"

    @property
    def name(self) -> str:
        """The variable without subscripts, as `--index` takes it."""
        return re.sub(r"\{[\d,]*\}", "", self.variable)

    @property
    def place(self) -> str:
        return self.variable + (f"({','.join(map(str, self.element))})" if self.element else "")

    def __str__(self) -> str:
        extent = f" ({self.extent})" if self.extent else ""
        return f"{self.place}: Octave {self.octave}, Python {self.python}{extent}"


def show(value: Any) -> str:
    """A number with all its digits, or a few words on anything larger."""
    if isinstance(value, np.ndarray) and value.size == 1 and is_numeric(value):
        value = value.item()
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace("nan", "NaN").replace("inf", "Inf")
    if isinstance(value, Opaque):
        return f"a {value.kind}"
    if isinstance(value, dict):
        return f"a struct with {', '.join(value) or 'no fields'}"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if hasattr(value, "shape"):
        size = "×".join(map(str, value.shape)) if value.ndim > 1 else f"{value.shape[0]}-element"
        return f"a {size} {dict(O='cell', U='char matrix').get(value.dtype.kind, 'array')}"
    text = repr(value)
    return text if len(text) < 80 else f"{text[:76]}…"


def same_shape(octave: tuple[int, ...], python: tuple[int, ...]) -> bool:
    if len(python) > 1:
        return python[: len(octave)] == octave and set(python[len(octave) :]) <= {1}
    count = python[0] if python else 1
    return octave in ((1, count), (count, 1)) or (count == 0 and octave == (0, 0))


@dataclass
class Comparison:
    """Add pairs of values, then read the verdict."""

    tolerance: Tolerance = EXACT
    index: Sequence[str] = ()
    values: int = 0
    inexact: int = 0  # values within the tolerance whose bits differ
    differences: list[Difference] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return "different" if self.differences else "close" if self.inexact else "identical"

    def add(self, name: str, octave: Any, python: Any) -> "Comparison":
        if isinstance(octave, Opaque):
            self.skipped.append(f"{name} (a {octave.kind})")
        elif isinstance(octave, str):
            self._text(name, octave, python)
        elif isinstance(octave, dict):
            self._struct(name, octave, python)
        elif is_sparse(octave) or (is_sparse(python) and is_numeric(octave)):
            self._sparse(name, octave, python)
        elif is_numeric(octave):
            self._array(name, octave, python)
        else:
            self._cell(name, octave, python)
        return self

    def _unlike(self, name: str, octave: Any, python: Any, hint: str = "") -> None:
        shown = show(octave), show(python)
        self.differences.append(Difference(name, *shown, hint=hint, symptom="shape"))

    def _text(self, name: str, octave: str, python: Any) -> None:
        letters = list(python.flat) if isinstance(python, np.ndarray) else python
        if isinstance(letters, list) and all(isinstance(c, str) and len(c) == 1 for c in letters):
            python = "".join(letters)
        if not isinstance(python, str):
            return self._unlike(name, octave, python)
        self.values += 1
        if octave != python:
            pairs = enumerate(zip(octave, python, strict=False))
            at = next((i for i, (a, b) in pairs if a != b), min(len(octave), len(python)))
            start = max(0, at - 30)
            shown = show(octave[start:]), show(python[start:])
            self.differences.append(Difference(name, *shown, (at + 1,)))

    def _struct(self, name: str, octave: dict[str, Any], python: Any) -> None:
        if isinstance(python, list | np.ndarray) and len(python) == 1:
            python = python[0]  # MATLAB cannot tell a struct from an array of one
        if not isinstance(python, dict):
            return self._unlike(name, octave, python)
        self.add_fields(octave, python, f"{name}.")

    def add_fields(self, octave: dict[str, Any], python: dict[str, Any], prefix: str = "") -> None:
        for key in octave | python:
            if key in octave and key in python:
                self.add(prefix + key, octave[key], python[key])
            else:
                shown = (show(side[key]) if key in side else "nothing" for side in (octave, python))
                self.differences.append(Difference(prefix + key, next(shown), next(shown)))

    def _cell(self, name: str, octave: Array, python: Any) -> None:
        octave = octave.reshape(-1, 1) if octave.ndim == 1 else octave
        items = python
        if isinstance(python, list):
            items = cell(python, (len(python),))
            rows, columns = octave.shape[:2]
            is_grid = all(isinstance(row, list) and len(row) == columns for row in python)
            if is_grid and len(python) == rows and not same_shape(octave.shape, items.shape):
                items = cell([item for row in python for item in row], (columns, rows)).T
        if octave.dtype.kind == "U" and getattr(items, "ndim", 0) == 2 and items.dtype == object:
            items = cell([list(row) for row in items], (len(items),))
        if not (isinstance(items, np.ndarray) and same_shape(octave.shape, items.shape)):
            return self._unlike(name, octave, python)
        self.values += not octave.size
        for at, pair in enumerate(zip(octave.ravel("F"), items.ravel("F"), strict=True)):
            self.add(f"{name}{{{','.join(map(str, _element(at, octave.shape) or [1]))}}}", *pair)

    def _array(self, name: str, octave: Array, python: Any) -> None:
        array = as_numbers([] if python is None else python)
        if array is None:
            return self._unlike(name, octave, python)
        if not same_shape(octave.shape, array.shape):
            turned = array.shape[::-1] == octave.shape
            return self._unlike(name, octave, array, "Is it transposed?" if turned else "")
        self.values += not octave.size
        self._numbers(name, octave.ravel("F"), array.ravel("F"), octave.shape)

    def _sparse(self, name: str, octave: Any, python: Any) -> None:
        from scipy.sparse import csc_array

        array = python if is_sparse(python) else as_numbers(python)
        if array is None or octave.ndim > 2 or not same_shape(octave.shape, array.shape):
            return self._unlike(name, octave, python)
        sides = [csc_array(side.reshape(octave.shape)) for side in (octave, array)]
        rows, columns = ((sides[0] != 0) + (sides[1] != 0)).nonzero()
        positions = np.sort(columns.astype(int) * octave.shape[0] + rows)
        if not len(positions):
            self.values += 1
            return
        a, b = (side[np.unravel_index(positions, octave.shape, order="F")] for side in sides)
        self._numbers(name, a, b, octave.shape, positions)

    @np.errstate(all="ignore")
    def _numbers(
        self, name: str, a: Array, raw: Array, shape: tuple[int, ...], positions: Any = None
    ) -> None:
        declared = is_declared(Difference(name, "", "").name, self.index)
        b = raw + np.int64(1) if declared else raw
        self.values += a.size
        unequal = np.flatnonzero(~_same_bits(a, b))
        wrong = unequal
        if len(unequal) and not self.tolerance.exact and a.dtype.kind in "fc" and not declared:
            scale = _largest(a) if self.tolerance.of_largest else abs(a[unequal])
            gap = abs(a[unequal] - b[unequal])
            close = np.isfinite(gap) & (gap <= self.tolerance.atol + self.tolerance.rtol * scale)
            wrong = unequal[~close]
        self.inexact += len(unequal) - len(wrong)
        if not len(wrong):
            return
        at = wrong[0]
        symptom, hint = _diagnose(a, b, wrong, declared)
        self.differences.append(
            Difference(
                name,
                show(a[at]),
                show(raw[at]) + (" (zero-based)" if declared else ""),
                _element(at if positions is None else positions[at], shape),
                f"{len(wrong)} of {a.size} elements differ" if a.size > 1 else "",
                "" if symptom == "rounding" and self.tolerance.exact else hint,
                symptom,
            )
        )


def _element(position: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    if len(shape) == 2 and 1 in shape:
        return (int(position) + 1,) if shape != (1, 1) else ()
    return tuple(int(i) + 1 for i in np.unravel_index(position, shape, order="F"))


def _same_bits(a: Array, b: Array) -> Array:
    """Equal in value and in the sign of zero. Every NaN equals every other."""
    if np.iscomplexobj(a) or np.iscomplexobj(b):
        # Octave drops an imaginary part that is all zeros, and their signs with it.
        imaginary = _same_bits(a.imag, b.imag) if np.iscomplexobj(a) else b.imag == 0
        return np.asarray(_same_bits(a.real, b.real) & imaginary)
    same = ((a == b) & (np.signbit(a) == np.signbit(b))) | (np.isnan(a) & np.isnan(b))
    for whole, other in ((a, b), (b, a)):
        if whole.dtype.kind in "iu" and other.dtype.kind == "f":
            # `==` has rounded the integer to a double.
            same &= (other.astype(whole.dtype) == whole) & (other < np.iinfo(whole.dtype).max + 1)
    return np.asarray(same)


def _largest(a: Array) -> float:
    return float(abs(a[np.isfinite(a)] * 1.0).max(initial=0))


def _is_one_less(a: Array, b: Array) -> bool:
    if np.iscomplexobj(a) or np.iscomplexobj(b):
        return False
    return bool(np.all((a >= 1) & (a < 2**32) & (a == np.floor(a)) & (a == b + 1.0)))


def _diagnose(a: Array, b: Array, wrong: Array, declared: bool) -> tuple[str, str]:
    """A symptom, and a hint for the user."""
    if not declared and a.dtype != bool and _is_one_less(a, b):
        return "off by one", ""
    if a.dtype.kind in "iu":
        limits, value = np.iinfo(a.dtype), a[wrong[0]]
        if value not in (limits.min, limits.max) and abs(float(value) - b[wrong[0]]) > 1:
            return "", ""
        return "", f"Octave computed in {class_of(a)}: it rounds and saturates, unlike NumPy."
    if np.isnan(b[wrong[0]]):
        return "NaN", ""
    gap = float(abs(a[wrong] * 1.0 - b[wrong]).max())
    single = "single" in (class_of(a), class_of(b))
    if gap <= (1e-5 if single else 1e-10) * _largest(a) or gap < 1e-13:
        cause = "single precision" if single else "rounding"
        return (
            "rounding",
            f"The largest gap, {gap:.1e}, is the size of {cause}: see atol and rtol.",
        )
    return "", ""
