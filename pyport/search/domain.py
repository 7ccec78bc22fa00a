"""Which inputs are like a known call, and so fair to try."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path as File

import numpy as np

from ..check.roles import Roles
from ..errors import InputError
from ..matlab import Array
from ..syntax.m_source import MSource
from ..syntax.py_source import PySource
from ..syntax.source import root_of
from ..values import wire
from ..values.model import Value, as_array, cell, is_numeric, is_sparse, leaves_in
from ..values.spelling import folded
from .cases import Case, Cases
from .invariants import Invariants
from .slots import Dimension, Path, Values, at, dimensions_in, name_of, shape_of, slots_in

NEAR = 4  # the factor by which a number that decides a size may grow or shrink
LARGEST_COUNT = 2000  # that a number in the source may suggest


class Special(StrEnum):
    NAN = "nan"
    INF = "inf"
    EMPTY = "empty"
    SINGLE = "single"
    COMPLEX = "complex"  # as a result alone

    @property
    def words(self) -> str:
        return _WORDS[self]


SIZES = {Special.EMPTY: 0, Special.SINGLE: 1}
_WORDS = {
    Special.NAN: "NaN",
    Special.INF: "Inf",
    Special.EMPTY: "an empty array",
    Special.SINGLE: "a size of one",
    Special.COMPLEX: "a complex result",
}


def specials_named(names: Collection[str] | None) -> frozenset[Special] | None:
    if names is None:
        return None
    chosen = {name.lower() for name in names} - {"none"}
    if unknown := sorted(chosen - set(Special)):
        raise InputError(f"`{unknown[0]}` is not one of {', '.join(Special)} and none")
    return frozenset(map(Special, chosen))


@dataclass(frozen=True)
class Limits:
    """What a user says of one argument, or of a field of one."""

    min: float | None = None
    max: float | None = None
    finite: bool = False
    whole: bool | None = None
    fixed: bool = False

    def __post_init__(self) -> None:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise InputError(f"min {self.min:g} is above max {self.max:g}")

    def rule_out(self, value: Value) -> bool:
        if self.fixed or not is_numeric(value):
            return self.fixed
        numbers = value.real * 1.0
        is_within = np.isfinite(numbers) | (not self.finite)
        is_within &= True if self.min is None else numbers >= self.min
        is_within &= True if self.max is None else numbers <= self.max
        return not (is_within & ((numbers == np.round(numbers)) | (not self.whole))).all()


@dataclass(frozen=True)
class Narrowing:
    arguments: Mapping[str, Limits] = field(default_factory=dict)
    specials: frozenset[Special] | None = None  # by default, those that the .m reckons with
    free: Collection[str] = ()  # the inputs that keep no invariant, or "all"
    further_specials: frozenset[Special] = frozenset()  # if possible, whatever the .m reckons with

    @property
    def possible_specials(self) -> frozenset[Special]:
        return frozenset(Special) if self.specials is None else self.specials

    def asks_for(self, name: str, case: Case) -> bool:
        """A lower limit says all about an input's sign."""
        is_free = any(own in ("all", name) or name.startswith(f"{own}.") for own in self.free)
        has_sign = case in (Case.NEGATIVE, Case.ZERO) and self.of(name).min is not None
        return is_free or has_sign or case in {*(self.specials or ()), *self.further_specials}

    def of(self, name: str) -> Limits:
        """The most particular entry that covers a name."""
        while name and name not in self.arguments:
            name = name.rpartition(".")[0]
        return self.arguments.get(name, Limits())

    def rules_out(self, found: Values, results: Values, known: Sequence[Values]) -> bool:
        """Whether an input that was once found would no longer be tried."""
        usual = odd_numbers_in({"known": cell(list(known))}) | self.possible_specials
        if odd_numbers_in({"found": found, "results": results}) - usual:
            return True
        seen = {(name_of(p), wire.encoded(v)) for values in known for p, v in slots_in(values)}
        new = ((name_of(path), value) for path, value in slots_in(found))
        return any(self.of(n).rule_out(v) for n, v in new if (n, wire.encoded(v)) not in seen)


@dataclass(frozen=True)
class Numbers:
    """What one numeric input may hold."""

    is_whole: bool
    is_count: bool
    low: float
    high: float
    is_finite: bool
    small_sizes: tuple[int, ...] = ()  # below `low`, for they make an empty array or a scalar
    is_positive: bool = False  # no known value is below 0
    whole_columns: tuple[bool, ...] = ()  # of a table, in which some hold codes or indices

    @np.errstate(all="ignore")
    def conformed(self, numbers: Array, like: Array) -> Array:
        """In the class of a known input, and within bounds."""
        if like.dtype.kind == "b":
            return np.asarray(np.nan_to_num(numbers) != 0)
        if like.dtype.kind == "c":
            return np.asarray(numbers, like.dtype)
        numbers = np.asarray(numbers, float)
        numbers = np.nan_to_num(numbers, nan=0.0) if self.is_finite else numbers
        low, high = self.low, self.high
        if self.is_whole:
            numbers, low, high = np.round(numbers), np.ceil(low), np.floor(high)
        elif numbers.shape[1:] == (len(self.whole_columns),):
            numbers = np.where(self.whole_columns, np.round(numbers), numbers)
        if like.dtype.kind != "f":
            limits = np.iinfo(like.dtype)
            low, high = max(low, limits.min, -(2.0**53)), min(high, limits.max, 2.0**53)
        return np.asarray((np.clip(numbers, low, high) + 0.0).astype(like.dtype))


@dataclass(frozen=True)
class Guide:
    """What the sources, the user and all the known calls say of a function's inputs."""

    roles: Roles
    cases: Cases
    narrowing: Narrowing
    invariants: Invariants

    @classmethod
    def of(
        cls,
        sources: Sequence[MSource],
        scope: str,
        ports: Sequence[PySource],
        known: Sequence[Values],
        narrowing: Narrowing,
    ) -> "Guide":
        roles, cases = Roles.of(sources, scope, ports), Cases.of(sources, scope)

        def is_lifted(name: str, case: Case) -> bool:
            return cases.expects(name, case) or narrowing.asks_for(name, case)

        return cls(roles, cases, narrowing, Invariants(known, is_lifted, roles.sizing))


class Domain:
    def __init__(
        self, known: Values, guide: Guide, integers: Collection[str], folder: File
    ) -> None:
        """`integers` are the inputs that the port is given as such."""
        self.known, self.roles, self.cases = known, guide.roles, guide.cases
        self.invariants, self._narrowing = guide.invariants, guide.narrowing
        self._integers, self._folder = integers, folder
        self._seen: dict[str, list[Array]] = {}
        self._tables: dict[str, Array] = {}
        for path, value in slots_in(known):
            if is_numeric(value) and value.ndim == 2 and len(value) > 2 and value.dtype.kind == "f":
                self._tables[name_of(path)] = value
            if is_numeric(value) or is_sparse(value):
                numbers = value.data if is_sparse(value) else value.ravel()
                self._seen.setdefault(name_of(path), []).append(numbers)
        self._numbers = {name: self._rule_for(name) for name in self._seen}
        fixed = [path for path, value in slots_in(known) if self.is_fixed(path, value)]
        counts = [
            path
            for path, value in slots_in(known)
            if is_numeric(value) and value.size == 1 and self.numbers(path).is_count
            if all(isinstance(step, str) for step in path)
        ]
        dimensions = dimensions_in(known, counts, fixed, self.invariants.tables)
        self.dimensions = [one for one in dimensions if not self._is_a_tuple(one)]
        self._tied = {path for dimension in dimensions for path in dimension.counts}
        self._fixed_names = set(map(name_of, fixed))
        self._known_specials: frozenset[Special] = frozenset()
        self._known_specials = self.specials_in(known)
        self.special_inputs = frozenset(
            special
            for special in Special
            if any(self.allows(path, special) for path, _ in slots_in(known))
            or any(self.may_shorten(dimension, special) for dimension in self.dimensions)
        )
        results = {special for special in Special if self.allows((), special)} - SIZES.keys()
        self.specials = self.special_inputs | results

    def numbers(self, path: Path) -> Numbers:
        return self._numbers[name_of(path)]

    def allows(self, path: Path, special: Special) -> bool:
        name, cases = name_of(path), [Case(special)]
        if special in SIZES and name in self._numbers and self._numbers[name].small_sizes:
            cases.append(Case.ZERO)  # as in `if n == 0`
        is_possible = special in self._narrowing.possible_specials
        return is_possible and any(self.invariants.allow(name, case) for case in cases)

    def may_shorten(self, dimension: Dimension, special: Special) -> bool:
        """A matrix stays one, unless a builtin would take a lone row of it for a vector."""
        if special not in SIZES.keys() & self._narrowing.possible_specials:
            return False
        if not dimension.least:
            paths = [*(path for path, _ in dimension.axes), *dimension.counts]
            return any(self.allows(path, special) for path in paths)
        are_rows = not any(axis for _, axis in dimension.axes + dimension.longer)
        matrices = (path for path, _ in dimension.axes if 1 not in shape_of(at(self.known, path)))
        is_trap = are_rows and any(self.cases.expects(name_of(p), Case.ROW) for p in matrices)
        return is_trap and special is Special.SINGLE

    def conformed(self, path: Path, numbers: Array, like: Array) -> Array:
        """In the class of a known input and within bounds; and mostly, with its invariants."""
        rule = self.numbers(path)
        restored = self.invariants.restored(name_of(path), rule.conformed(numbers, like))
        return rule.conformed(restored, like)

    def is_fixed(self, path: Path, value: Value) -> bool:
        """A file's name is not varied, since a program may write to it."""
        is_path = isinstance(value, str) and self._looks_like_a_path(value)
        return is_path or self._narrowing.of(name_of(path)).fixed

    def free_slots(self, values: Values) -> list[tuple[Path, Value]]:
        """The arrays and texts whose content may change."""
        return [
            (path, value)
            for path, value in slots_in(values)
            if name_of(path) not in self._fixed_names and path not in self._tied
            if isinstance(value, str) or (_has_numbers(value) and name_of(path) in self._numbers)
        ]

    def specials_in(self, values: Values) -> frozenset[Special]:
        """Those that the known call lacks."""
        found = odd_numbers_in(values)
        for path, value in slots_in(values):
            rule = self._numbers.get(name_of(path))
            is_small = (
                rule and is_numeric(value) and value.size == 1 and value.item() in rule.small_sizes
            )
            if is_small:
                found.add(Special.SINGLE if as_array(value).item() else Special.EMPTY)
            if 0 in shape_of(value) or (isinstance(value, str) and not value):
                found.add(Special.EMPTY)
        found |= {Special.SINGLE for one in self.dimensions if one.length(values) == 1}
        return frozenset(found) - self._known_specials

    def _is_a_tuple(self, dimension: Dimension) -> bool:
        """A pair of limits whose last is picked by its number, or a table's unlike columns."""
        length = dimension.length(self.known)
        tables = (name_of(path) for path, axis in dimension.axes if axis == 1)
        rules = (self._numbers[name] for name in tables if name in self._numbers)
        has_fields = any(len(set(rule.whole_columns)) > 1 for rule in rules)
        names = (name_of(path) for path, _ in dimension.axes)
        return has_fields or any((name, length) in self.roles.tuples for name in names)

    def _looks_like_a_path(self, text: str) -> bool:
        stem, _, suffix = text.rpartition(".")
        is_file_name = bool(stem) and suffix.isalpha() and len(suffix) < 5 and " " not in text
        exists = 0 < len(text) < 200 and "\0" not in text and (self._folder / text).exists()
        return is_file_name or text.startswith(("/", "./", "../", "~/")) or exists

    def _rule_for(self, name: str) -> Numbers:
        limits, roles, seen = self._narrowing.of(name), self.roles, np.concatenate(self._seen[name])
        names = {name, root_of(name)}
        finite = (
            abs(seen[np.isfinite(seen)]) * 1.0
            if seen.dtype.kind == "c"
            else seen[np.isfinite(seen)] * 1.0
        )
        is_sizing = not names.isdisjoint(roles.sizing) and seen.dtype.kind != "b"
        is_integer = not names.isdisjoint(self._integers) or folded(name) in roles.port_integers
        is_quantity = not (is_sizing or is_integer or names.isdisjoint(roles.fractional))
        is_whole = bool(len(finite)) and not np.mod(finite, 1).any() and not is_quantity
        is_whole = seen.dtype.kind in "biu" or (is_whole if limits.whole is None else limits.whole)
        is_count = is_whole and (is_sizing or is_integer)
        low, high = -np.inf, np.inf
        small_sizes: tuple[int, ...] = ()
        if is_sizing or is_count:
            named = [n + 1 for n in roles.numbers if is_whole and n <= LARGEST_COUNT]
            high = max(
                [NEAR * float(abs(finite).max(initial=0)), (12.0 if is_whole else 0.0), *named]
            )
            low = -high
            if is_count and finite.min(initial=0) >= 0:
                is_size = len(seen) == 1 and not names.isdisjoint(roles.sizes)
                low = float(finite.min(initial=2 if is_size else 1))
                small_sizes = tuple(
                    n for n in range(int(low)) if is_size and n >= (limits.min or 0)
                )
            elif len(finite) == 1 and finite[0] > 0:
                low = finite[0] / NEAR
        low = low if limits.min is None else max(limits.min, low if small_sizes else -np.inf)
        high = high if limits.max is None else limits.max
        is_bounded = (limits.min, limits.max) != (None, None)
        is_finite = limits.finite or is_count or is_bounded or seen.dtype.kind not in "fc"
        bounds = min(low, high), max(low, high)
        table = self._tables.get(name) if limits.whole is None and not is_quantity else None
        columns = () if table is None else tuple((table == np.round(table)).all(axis=0))
        is_positive = not (finite < 0).any()
        return Numbers(is_whole, is_count, *bounds, is_finite, small_sizes, is_positive, columns)


def odd_numbers_in(values: Values) -> set[Special]:
    found = set()
    for leaf in leaves_in(values):
        numbers = leaf.data if is_sparse(leaf) else leaf
        if is_numeric(numbers) and numbers.dtype.kind in "fc":
            found |= {Special.COMPLEX} if numbers.dtype.kind == "c" else set()
            if not np.isfinite(numbers).all():
                found |= {Special.NAN} if np.isnan(numbers).any() else set()
                found |= {Special.INF} if np.isinf(numbers).any() else set()
    return found


def _has_numbers(value: Value) -> bool:
    return bool((is_sparse(value) and value.nnz) or (is_numeric(value) and value.size))
