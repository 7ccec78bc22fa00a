"""Compare a MATLAB value with a snapshot of a Python one. Nothing broadcasts."""

import re
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np

from ..matlab import Array
from .closeness import (
    EXACT,
    NOISE_MULTIPLE,
    Tolerance,
    Variation,
    largest,
    never_rounding,
    same_bits,
)
from .compare_typed import add_typed
from .indices import Indices
from .likeness import likeness, with_signs_of
from .model import (
    GRAPHICS_HANDLE,
    TIMING,
    Handle,
    Labelled,
    Map,
    Object,
    Opaque,
    Shape,
    StructArray,
    Value,
    WithProperties,
    cell,
    element,
    is_cell,
    is_char,
    is_numeric,
    is_sparse,
    item_name,
    key_name,
    rows_of,
    same_shape,
)
from .python import Snapshot, as_numbers
from .show import show
from .spelling import partner
from .typed import is_typed

SMALL = 10_000  # elements, which are quickly copied
BLOCK = 2**14  # elements, whose temporaries stay in the processor's cache
GAP_HINT = "The largest gap is"
_DATED = "it changes with the date or the time, and is no plain timing"


class Symptom(StrEnum):
    NONE = ""
    SHAPE = "shape"
    OFF_BY_ONE = "off by one"
    NAN = "NaN"
    ROUNDING = "rounding"  # small enough for rounding to have caused it, but not allowed
    NOT_LOGICAL = "not logical"


@dataclass(frozen=True)
class Difference:
    variable: str
    octave: str
    python: str
    element: tuple[int, ...] = ()  # counted from 1
    extent: str = ""
    hint: str = ""
    symptom: Symptom = Symptom.NONE

    @property
    def name(self) -> str:
        return plain_name(self.variable)

    @property
    def place(self) -> str:
        return self.variable + (f"({','.join(map(str, self.element))})" if self.element else "")

    def __str__(self) -> str:
        extent = f" ({self.extent})" if self.extent else ""
        return f"{self.place}: Octave {self.octave}, Python {self.python}{extent}"


@dataclass(frozen=True, order=True)
class Gap:
    """Between two elements."""

    relative: float  # to the array's largest element
    size: float
    noise: float
    variable: str


def plain_name(variable: str) -> str:
    """Without subscripts, as `--index` takes it."""
    return re.sub(r"\{[\d,]*\}", "", variable) if "{" in variable else variable


@dataclass
class Comparison:
    """Add pairs of values, then read what was found."""

    tolerance: Tolerance = EXACT
    index: Indices = field(default_factory=Indices)
    variation: Variation = field(default_factory=Variation)
    up_to_sign: Collection[str] = ()
    field_names: Container[str] = ()  # which a port may spell otherwise; other keys are data
    values: int = 0
    inexact: int = 0  # values that are accepted though their bits differ
    has_wrong_numbers: bool = False  # and not only other shapes or texts
    widest: Gap | None = None  # among those
    widest_miss: Gap | None = None  # among the wrong values that may yet prove to be rounding
    differences: list[Difference] = field(default_factory=list)
    exempt: list[str] = field(default_factory=list)  # timings and graphics handles
    unjudged: list[str] = field(default_factory=list)  # these stand in the way of a pass

    def is_dated(self, name: str) -> bool:
        """Whether a whole result is, which is then noted."""
        mask = self.variation.dated.get(name)
        if is_whole := mask is not None and not mask.ndim:
            self.unjudged.append(f"{name} ({_DATED})")
        return is_whole

    def add(self, name: str, octave: Value, python: Snapshot) -> "Comparison":
        if self.is_dated(name):
            return self
        if is_typed(octave) and not isinstance(python, Opaque):
            add_typed(self, name, octave, python)
            return self
        if isinstance(python, Labelled):
            python = _standing_for(octave, python)
        if is_numeric(octave) and not (is_sparse(python) or isinstance(python, Opaque)):
            self._array(name, octave, python)
        elif isinstance(octave, Object):
            own = octave.fields if isinstance(octave.fields, dict) else ()
            self.add(name, octave.fields, respelt(python, own, own))
        elif isinstance(octave, Opaque) and octave in (TIMING, GRAPHICS_HANDLE):
            self.exempt.append(f"{name} ({show(octave)})")
        elif isinstance(octave, Handle) and octave.exchanges is not None:  # an input, passed on
            self._text(name, octave.text, python.text if isinstance(python, Handle) else python)
        elif isinstance(octave, Opaque | Handle):
            self.unjudged.append(f"{name} ({show(octave)})")
        elif isinstance(python, Opaque):
            self.unjudged.append(f"{name} ({show(python)} in Python)")
        elif isinstance(octave, str):
            self._text(name, octave, python)
        elif is_char(octave):
            self._char_matrix(name, octave, python)
        elif isinstance(octave, dict):
            self._struct(name, octave, python)
        elif is_sparse(octave) or (is_sparse(python) and is_numeric(octave)):
            self._sparse(name, octave, python)
        else:
            self._container(name, octave, python)
        return self

    def add_fields(
        self, octave: Mapping[Any, Value], python: Mapping[Any, Snapshot], prefix: str = ""
    ) -> "Comparison":
        if isinstance(python, WithProperties):
            python = python.as_fields_for(octave)
        sides = [{key_name(key): item for key, item in side.items()} for side in (octave, python)]
        for key in sides[0] | sides[1]:
            if key in sides[0] and key in sides[1]:
                self.add(prefix + key, sides[0][key], sides[1][key])
            elif sides[0].get(key) is not TIMING:
                shown = (show(side[key]) if key in side else "nothing" for side in sides)
                self.differences.append(Difference(prefix + key, next(shown), next(shown)))
        return self

    def differ(self, *parts: Any) -> None:
        self.differences.append(Difference(*parts))

    def unlike(self, name: str, octave: Value, python: Snapshot, hint: str = "") -> None:
        shown = show(octave), show(python)
        self.differences.append(Difference(name, *shown, hint=hint, symptom=Symptom.SHAPE))

    def _text(self, name: str, octave: str, python: Snapshot) -> None:
        letters = list(python.flat) if isinstance(python, np.ndarray) else python
        if isinstance(letters, list) and all(isinstance(c, str) and len(c) == 1 for c in letters):
            python = "".join(letters)
        if not isinstance(python, str):
            return self.unlike(name, octave, python)
        self.values += 1
        if octave != python:
            pairs = enumerate(zip(octave, python, strict=False))
            at = next((i for i, (a, b) in pairs if a != b), min(len(octave), len(python)))
            start = max(0, at - 30)
            shown = show(octave[start:]), show(python[start:])
            self.differences.append(Difference(name, *shown, (at + 1,)))

    def _char_matrix(self, name: str, octave: Array, python: Snapshot) -> None:
        rows = rows_of(octave)
        if len(rows) < 2:
            return self._text(name, "".join(rows), python)
        lines = [list(row) for row in python] if is_cell(python) and python.ndim == 2 else python
        if not ((isinstance(lines, list) or is_cell(lines)) and len(lines) == len(rows)):
            return self.unlike(name, octave, python)
        for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
            self._text(f"{name}{{{number}}}", row, line)

    def _struct(self, name: str, octave: dict[Any, Value], python: Snapshot) -> None:
        if (isinstance(python, list) or is_cell(python)) and len(python) == 1:
            python = np.ravel(python)[0]  # MATLAB cannot tell a struct from an array of one
        if not isinstance(python, dict):
            return self.unlike(name, octave, python)
        self.values += not octave
        if not isinstance(octave, Map):
            python = respelt(python, octave, self.field_names)
        self.add_fields(octave, python, f"{name}.")

    def _container(self, name: str, octave: Array | StructArray, python: Snapshot) -> None:
        theirs = octave.items if isinstance(octave, StructArray) else octave
        ours = _as_cell(python, theirs.shape) if isinstance(python, list) else python
        is_container = is_cell(ours) or (is_numeric(ours) and not ours.size)
        if not (is_container and same_shape(theirs.shape, ours.shape)):
            hint = "A cell is a list or an object array, not numbers." if is_numeric(python) else ""
            return self.unlike(name, octave, python, hint)
        self.values += not theirs.size
        for at, pair in enumerate(zip(theirs.ravel("F"), ours.ravel("F"), strict=True)):
            self.add(item_name(name, at, theirs.shape), *pair)

    def _array(self, name: str, octave: Array, python: Snapshot) -> None:
        array = as_numbers([] if python is None else python)
        if array is None:
            return self.unlike(name, octave, python)
        if not same_shape(octave.shape, array.shape):
            return self.unlike(name, octave, array, likeness(octave, array))
        self.values += not octave.size
        array = array.reshape(octave.shape, order="F")
        is_plain = not (self.index.declared or self.variation.timings or self.variation.dated)
        if is_plain and octave.size < SMALL and _are_twins(octave, array):
            self.values += octave.size  # as in most calls, and far quicker to see so
            return
        if plain_name(name) in self.up_to_sign:
            array, flipped = with_signs_of(octave, array)
            self.inexact += flipped
        array = self._without_clocks(name, octave, array)
        noise = self.variation.noise_in(name, octave)
        parts = octave, array, noise, self.index.mask(plain_name(name), octave.shape)
        flat = [None if part is None else part.ravel("F") for part in parts]
        wrong = self._numbers(name, octave.shape, None, *flat)
        if wrong and not wrong.hint and not wrong.symptom:
            wrong = replace(wrong, hint=likeness(octave, array))
        self.differences += [wrong] if wrong else []

    def _without_clocks(self, name: str, octave: Array, python: Array) -> Array:
        """Python's array, with Octave's own elements in the place of those that a clock moves."""
        timings, dated = self.variation.timings.get(name), self.variation.dated.get(name)
        for mask in (m for m in (timings, dated) if m is not None and m.shape == octave.shape):
            self.values -= int(mask.sum())
            python = np.where(mask, octave, python)
            if mask is dated:
                self.unjudged.append(f"{name} ({_DATED})")
            else:
                self.exempt.append(f"{mask.sum()} of {name} (timings)")
        return python

    def _sparse(self, name: str, octave: Any, python: Snapshot) -> None:
        from scipy.sparse import csc_array

        array = python if is_sparse(python) else as_numbers(python)
        if array is None or octave.ndim > 2 or not same_shape(octave.shape, array.shape):
            return self.unlike(name, octave, python)
        if not is_sparse(octave):
            return self._array(name, octave, python.toarray())
        octave, ours = csc_array(octave), csc_array(array.reshape(octave.shape))
        rows, columns = ((octave != 0) + (ours != 0)).nonzero()
        positions = np.sort(columns.astype(int) * octave.shape[0] + rows)
        if not len(positions):
            self.values += 1
            return
        places = np.unravel_index(positions, octave.shape, order="F")
        noise: Any = (self.variation.noise or {}).get(name)
        noise = noise[places] if is_sparse(noise) else self.variation.noise_in(name, octave[places])
        is_index = np.ones(len(positions), bool) if self.index.has(plain_name(name)) else None
        parts = octave[places], ours[places], noise, is_index
        wrong = self._numbers(name, octave.shape, positions, *parts)
        self.differences += [wrong] if wrong else []

    @np.errstate(all="ignore")
    def _numbers(
        self,
        name: str,
        shape: Shape,
        positions: Array | None,
        a: Any,
        given: Any,
        noise: Array | None,
        is_index: Array | None,
    ) -> Difference | None:
        """Compare flat arrays. `positions` are those of their elements, if not all are there."""
        b = given if is_index is None else given + is_index.astype(np.int64)
        self.values += a.size
        unequal = np.flatnonzero(~same_bits(a, b))
        if not len(unequal):
            return _not_logical(name, a, given)
        own_noise = None if noise is None else noise[unequal]
        wrong = self._beyond_tolerance(name, a, b, unequal, own_noise, is_index)
        if not len(wrong):
            return None
        at, self.has_wrong_numbers = wrong[0], True
        symptom, hint = self._diagnose(a, b, wrong, noise, is_index is not None)
        return Difference(
            name,
            show(a[at]),
            show(given[at]) + (" (zero-based)" if is_index is not None and is_index[at] else ""),
            element(at if positions is None else positions[at], shape),
            f"{len(wrong)} of {a.size} elements differ" if a.size > 1 else "",
            hint,
            symptom,
        )

    def _beyond_tolerance(
        self,
        name: str,
        a: Array,
        b: Array,
        unequal: Array,
        noise: Array | None,
        is_index: Array | None,
    ) -> Array:
        """Tally the unequal elements that are close or cannot be judged, and return the rest."""
        if a.dtype.kind not in "fc":
            return unequal
        scale, wrong, unknown_gaps = largest(a), [], []
        for start in range(0, len(unequal), BLOCK):
            at, own = (
                unequal[start : start + BLOCK],
                None if noise is None else noise[start : start + BLOCK],
            )
            theirs, ours = a[at], b[at]
            close, unknown = self.tolerance.agreement(
                theirs, ours, own, scale, self.variation.floor
            )
            if is_index is not None:
                close, unknown = close & ~is_index[at], unknown & ~is_index[at]
            self.inexact += int(close.sum())
            gaps = abs(theirs - ours)
            doubtful = ~close & ~never_rounding(theirs, ours, 1) & np.isfinite(gaps)
            self.widest = _wider(self.widest, name, gaps, close, own, scale)
            self.widest_miss = _wider(self.widest_miss, name, gaps, doubtful, own, scale)
            if unknown.any():
                unknown_gaps.append(gaps[unknown].max())
            wrong.append(at[~close & ~unknown])
        if unknown_gaps:
            why = (
                "its rounding was not measured"
                if noise is None
                else "rounding alone moves it as far"
            )
            self.unjudged.append(f"{name} (it is off by {np.max(unknown_gaps):.1e}, and {why})")
        return np.concatenate(wrong)

    def _diagnose(
        self, a: Array, b: Array, wrong: Array, noise: Array | None, is_declared: bool
    ) -> tuple[Symptom, str]:
        if not is_declared and _is_one_less(a, b):
            return Symptom.OFF_BY_ONE, ""
        if np.isnan(b[wrong[0]]):
            return Symptom.NAN, ""
        if a.dtype.kind not in "fc":
            return Symptom.NONE, ""
        if np.iscomplexobj(a) and not np.iscomplexobj(b) and np.allclose(a.real, b, 1e-9):
            return Symptom.NONE, "Python has dropped the imaginary part."
        small = 1e-4 * largest(a) + 1e-13
        if abs(a[wrong[0]] - b[wrong[0]]) > small:  # which spares a look at the rest
            return Symptom.NONE, ""
        gaps = abs(a[wrong] - b[wrong])
        widest = float(gaps.max())
        if not widest <= small or never_rounding(a, b, 0)[wrong].all():
            return Symptom.NONE, ""
        symptom = Symptom.ROUNDING if widest <= 1e-10 * largest(a) + 1e-13 else Symptom.NONE
        if self.tolerance.exact:
            return symptom, ""
        relative = float((gaps / abs(a[wrong])).max())
        option, bound = ("rtol", relative) if relative < 1e-3 else ("atol", widest)
        hint = f"{GAP_HINT} {widest:.1e}"
        if noise is not None and not self.variation.is_ample:
            allowed = NOISE_MULTIPLE * noise[wrong[gaps.argmax()]]
            hint += f", where rounding explains {allowed:.1e}"
        enough = 10 ** np.ceil(np.log10(bound * 1.01))
        return (
            symptom,
            f"{hint}. If that is as close as the method gets, {option} {enough:g} passes.",
        )


def _wider(
    so_far: Gap | None, name: str, gaps: Array, chosen: Array, noise: Array | None, scale: float
) -> Gap | None:
    if not chosen.any():
        return so_far
    at = int(np.where(chosen, gaps, -1).argmax())
    own = 0.0 if noise is None else float(np.nan_to_num(noise[at], posinf=0))
    gap = Gap(float(gaps[at]) / (scale or 1), float(gaps[at]), own, name)
    return max(gap, so_far or gap)


def respelt(python: Snapshot, fields: Collection[str], free: Container[str]) -> Snapshot:
    """With the .m's spelling of each `free` field that only case and underscores hide."""
    if not isinstance(python, dict):
        return python
    properties = python.properties if isinstance(python, WithProperties) else {}
    missing = [
        name for name in fields if name in free and name not in python and name not in properties
    ]
    if not missing:
        return python
    spellings: dict[str, str] = {}
    for side in (python, properties):
        texts = [key for key in side if isinstance(key, str) and key not in fields]
        pairs = ((name, partner(name, texts)) for name in missing)
        spellings |= {key: name for name, key in pairs if key and partner(key, missing) == name}
    own, derived = (
        {spellings.get(k, k): v for k, v in side.items()} for side in (python, properties)
    )
    return WithProperties(own, derived)


def _standing_for(octave: Value, table: Labelled) -> Snapshot:
    """A DataFrame's columns are the fields of a struct, and its rows those of a struct array."""
    fields = table.fields
    if fields is not None and isinstance(octave, dict):
        return fields
    if fields is not None and isinstance(octave, StructArray) and table.ndim == 2:
        return [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]
    return np.asarray(table)


def _as_cell(items: list[Snapshot], shape: Shape) -> Array:
    """A list as a vector, or a list of lists as the grid that `shape` asks for."""
    vector = cell(items, (len(items),))
    rows, columns = shape[:2]
    is_grid = all(isinstance(row, list) and len(row) == columns for row in items)
    if is_grid and len(items) == rows and not same_shape(shape, vector.shape):
        return cell([item for row in items for item in row], (columns, rows)).T
    return vector


def _are_twins(a: Array, b: Array) -> bool:
    return a.dtype == b.dtype and a.tobytes() == b.tobytes()


def _not_logical(name: str, a: Array, given: Array) -> Difference | None:
    if a.dtype != bool or given.dtype == bool or a.size < 2:
        return None
    hint = "As a subscript, an array of numbers picks other elements than a mask: use bool."
    shown = "a logical array", f"an array of {given.dtype}"
    return Difference(name, *shown, hint=hint, symptom=Symptom.NOT_LOGICAL)


def _is_one_less(a: Array, b: Array) -> bool:
    if a.dtype == bool or np.iscomplexobj(a) or np.iscomplexobj(b):
        return False
    return bool(
        a[0] == b[0] + 1.0 and np.all((a >= 1) & (a < 2**32) & (a == np.floor(a)) & (a == b + 1.0))
    )
