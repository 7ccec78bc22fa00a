"""Make new inputs from known ones."""

import string
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, cast

import numpy as np

from ..matlab import Array
from ..values.model import Value, as_array, is_numeric, is_sparse, sparse
from .aiming import AIMS, aimed_at
from .cases import Case
from .domain import LARGEST_COUNT, SIZES, Domain, Special
from .invariants import INCREASING, SYMMETRIC
from .slots import Dimension, Path, Values, at, name_of, with_slot

_LETTERS = string.ascii_letters + string.digits + "   ,.;-_'"


class Varier:
    def __init__(self, domain: Domain, chance: Random) -> None:
        self._domain, self._chance = domain, chance
        self._draws = np.random.RandomState(chance.getrandbits(32))
        self._constants = list(domain.roles.numbers) or [1.0]
        self._aims: defaultdict[str, list[Case]] = defaultdict(list)
        for path, value in domain.free_slots(domain.known):
            name = name_of(path)
            self._aims[name] = [case for case in domain.cases.traps_of(name) if case in AIMS]
            if (
                is_numeric(value) and np.isnan(value).any()
            ):  # so it is not special, and need not wait
                self._aims[name].append(Case.NAN)

    @np.errstate(all="ignore")
    def varied(self, values: Values, is_special: bool) -> Values:
        """After a few changes. With `is_special`, the last brings in a NaN, an Inf or the like."""
        for _ in range(self._chance.choice([1, 1, 1, 2, 2, 3, 4, 6]) - is_special):
            values = self._if_usual(self._one_change(values), values)
        return self._if_usual(self._with_special(values), values) if is_special else values

    def _if_usual(self, changed: Values, values: Values) -> Values:
        return changed if self._domain.invariants.survive(values, changed) else values

    def _one_change(self, values: Values) -> Values:
        chance, domain, slots = self._chance, self._domain, self._domain.free_slots(values)
        if domain.dimensions and (not slots or chance.random() < 0.25):
            return self._resized(values, chance.choice(domain.dimensions))
        if not slots:
            return values
        if chance.random() < 0.06:
            return self._all_plain(values, slots)
        reals = [(p, v) for p, v in slots if is_numeric(v) and v.dtype.kind in "fiu"]
        aims = [(p, v, case) for p, v in reals for case in self._aims[name_of(p)]]
        if aims and chance.random() < 0.2:
            path, array, case = chance.choice(aims)
            others = [other * 1.0 for _, other in reals if other is not array]
            numbers = aimed_at(case, array * 1.0, others, self._constants, chance)
            return with_slot(values, path, domain.conformed(path, numbers, array))
        path, value = chance.choice(slots)
        return with_slot(values, path, self._changed(values, path, value))

    def _resized(self, values: Values, dimension: Dimension) -> Values:
        chance, length = self._chance, dimension.length(values)
        named = abs(chance.choice(self._constants)) + chance.choice([-1, 0, 0, 1, 2])
        known = dimension.length(self._domain.known)
        lengths = [2, 3, chance.randint(2, 8), chance.randint(2, 20), length - 1, length + 1]
        lengths += [
            min(2 * length, 4 * known + 40),
            int(named) if named <= LARGEST_COUNT else known,
        ]
        new = max(int(chance.choice(lengths)), 2)
        if new <= length:
            start = chance.randint(0, length - new)
            is_run = chance.random() < 0.6
            picks = (
                range(start, start + new) if is_run else sorted(chance.sample(range(length), new))
            )
            return dimension.picking(values, np.array(picks))
        values = dimension.picking(values, np.arange(new) % length)
        free = dict(self._domain.free_slots(values))
        for path, axis in (own for own in dimension.axes if chance.random() < 0.7):
            if is_numeric(value := free.get(path)) and value is not None:
                is_new = np.indices(value.shape, sparse=True)[axis] >= length
                fresh = np.where(is_new, self._resampled(value), value)
                values = with_slot(values, path, self._conformed(path, fresh, value))
        return values

    def _all_plain(self, values: Values, slots: list[tuple[Path, Any]]) -> Values:
        """Small round numbers everywhere, among which sums and distances often tie."""
        draw = self._palette()
        for path, value in slots:
            if is_numeric(value) and self._chance.random() < 0.8:
                values = with_slot(values, path, self._conformed(path, draw(value.shape), value))
        return values

    def _changed(self, values: Values, path: Path, value: Value) -> Value:
        if isinstance(value, str):
            return self._text(value)
        if is_sparse(value):
            changed = value.copy()
            changed.data = as_array(self._changed(values, path, value.data[None]))[0]
            changed.eliminate_zeros()
            if self._domain.invariants.broken(name_of(path), changed):
                full = self._domain.conformed(path, changed.toarray(), value.data)
                rows, columns = full.nonzero()
                changed = sparse(rows, columns, full[rows, columns], full.shape)
            return cast(Value, changed)
        value = as_array(value)
        if value.dtype.kind == "c":
            parts = [self._numbers(values, part) for part in (value.real, value.imag)]
            return self._conformed(path, parts[0] + 1j * parts[1], value)
        return self._conformed(path, self._numbers(values, value), value)

    def _conformed(self, path: Path, numbers: Array, like: Array) -> Array:
        """Even where it is no invariant, most inputs stay positive or sorted if they were."""
        domain, known = self._domain, None
        if like.dtype.kind == "c":  # with no imaginary part, MATLAB would take it for real
            return domain.conformed(path, numbers, like) if np.imag(numbers).any() else like
        if domain.numbers(path).is_positive and self._chance.random() < 0.5:
            numbers = abs(numbers)
        with suppress(IndexError, KeyError, AttributeError):
            known = at(domain.known, path)
        if is_numeric(known) and known.size > 2 and self._chance.random() < 0.7:
            for invariant in (INCREASING, SYMMETRIC):
                numbers = invariant.restored(numbers) if invariant.holds(known * 1.0) else numbers
        return domain.conformed(path, numbers, like)

    def _numbers(self, values: Values, value: Array) -> Array:
        chance = self._chance
        if value.dtype.kind == "b":
            share = chance.choice([1 / value.size, 0.5])
            flipped = value ^ (self._draws.random_sample(value.shape) <= share)
            return np.asarray(chance.choice([flipped, flipped, value | True, value & False]))
        if value.size > 1 and chance.random() < 0.5:
            return self._reworked(value * 1.0)
        numbers = value.ravel() * 1.0
        count = chance.choice([1, 1, 1, 2, 3, max(numbers.size // 3, 1)])
        start = chance.choice([0, numbers.size - count, *[chance.randrange(numbers.size)] * 3])
        is_run = chance.random() < 0.5
        places = (
            np.arange(start, start + count)
            if is_run
            else self._draws.randint(numbers.size, size=count)
        )
        places = places % numbers.size
        for place in [places] if chance.random() < 0.5 else places[:8]:
            numbers[place] = self._number(values, value, float(numbers[places[0]]))
        return np.asarray(numbers.reshape(value.shape))

    def _number(self, values: Values, own: Array, old: float) -> float:
        chance = self._chance
        match chance.randrange(10):
            case 0 | 1 | 2:
                return self._near(chance.choice(self._constants))
            case 3:
                return chance.choice([0, 0, 1, -1, 2, chance.randint(-5, 12)])
            case 4:
                return float(np.floor(chance.choice([old, chance.uniform(-5, 5)]))) + 0.5
            case 5:  # a tie, within this input or with another
                others = [v for _, v in self._domain.free_slots(values) if is_numeric(v)]
                other = chance.choice([own, chance.choice(others or [own])]).real * 1.0
                picked = other.flat[chance.randrange(other.size)]
                return float(chance.choice([picked, picked, other.max(), other.min(), -picked]))
            case 6:
                return chance.choice(
                    [-old, old + 1, old - 1, 2 * old, old / 2, float(np.round(old))]
                )
            case 7 if own.dtype.kind in "iu":
                limits = np.iinfo(own.dtype)
                return chance.choice([limits.min, limits.max, limits.max - 1, limits.max // 2 + 1])
            case 7:
                return old * 10.0 ** chance.choice([-6, -3, -2, -1, 1, 2, 3])
        return (old or 1) * chance.lognormvariate(0, chance.choice([0.1, 1]))

    def _near(self, number: float) -> float:
        close = [number - 1, number + 1, number + 0.5, number - 0.5, number * 1.004, number * 0.996]
        related = [number / 2, 2 * number, number * number, abs(number) ** 0.5, number + 1e-9]
        return self._chance.choice(
            [number, number, -number, *map(self._chance.choice, (close, related))]
        )

    def _reworked(self, numbers: Array) -> Array:
        chance, flat = self._chance, numbers.ravel()
        size = float(abs(flat[np.isfinite(flat)]).max(initial=0)) or 1.0
        step = 2.0 ** np.floor(np.log2(size / chance.choice([1, 2, 4, 16])))
        ways: list[Callable[[], Array]] = [
            lambda: self._palette()(flat.shape),
            lambda: self._palette()(flat.shape),
            lambda: self._resampled(flat),
            lambda: np.round(flat / step) * step,
            lambda: chance.choice([-flat, abs(flat), -abs(flat), flat - np.median(flat)]),
            lambda: flat * chance.choice([1e-6, 1e-3, 0.1, 0.5, 2, 10, 1000]),
            lambda: flat + chance.choice([-1, 1]) * chance.choice([step, size, 100 * size]),
            lambda: chance.choice([np.sort(flat), np.sort(flat)[::-1], flat[::-1]]),
            lambda: self._draws.permutation(flat),
            lambda: np.full_like(flat, chance.choice([0, flat[0], chance.choice(self._constants)])),
        ]
        if numbers.ndim == 2 and min(numbers.shape) > 1 and chance.random() < 0.25:
            lines = (numbers := numbers.copy()).T if chance.random() < 0.5 else numbers
            one, other = chance.sample(range(len(lines)), 2)
            lines[one] = chance.choice([lines[other], 0 * lines[one], lines[one, 0]])
            return numbers
        return np.asarray(chance.choice(ways)()).reshape(numbers.shape)

    def _resampled(self, numbers: Array) -> Array:
        finite = numbers.real[np.isfinite(numbers)] * 1.0
        low, high = (finite.min(), finite.max()) if len(finite) else (0, 1)
        return np.asarray(low + (high - low) * self._draws.random_sample(numbers.shape))

    def _palette(self) -> Callable[[tuple[int, ...]], Array]:
        chance = self._chance
        named = [self._near(chance.choice(self._constants)) for _ in range(4)]
        pools = [[0, 1], [1, 2, 3], range(-3, 4), range(1, 10), np.arange(-6, 7) / 2, named]
        pool = np.array(chance.choice(pools), float)
        return lambda shape: self._draws.choice(pool, shape)

    def _text(self, text: str) -> str:
        chance, words = self._chance, self._domain.roles.words or ("a",)
        word, place = chance.choice(words), chance.randint(0, len(text))
        if text.lower() in map(str.lower, words) or chance.random() < 0.15:
            return chance.choice(
                [word] * 5 + [word.upper(), word.capitalize(), word[:3], word + "x"]
            )
        piece = chance.choice(
            [word, " ", chance.choice(_LETTERS), chance.choice(text or "a"), text[:place]]
        )
        end = min(place + chance.randint(1, max(len(text) // 2, 1)), len(text))
        changes = [
            text[:place] + piece + text[place:],
            text[:place] + piece + text[place + 1 :],
            text[:place] + text[end:],
            text[:place] + text[place:end].swapcase() + text[end:],
            chance.choice([piece + text, text + piece, text[::-1]]),
        ]
        changed = chance.choice(changes)[: 4 * len(text) + 40]
        return changed if changed and not changed.startswith(("/", "~", "..")) else text

    def _with_special(self, values: Values) -> Values:
        chance, domain = self._chance, self._domain
        options: list[Values] = []
        special = chance.choice(sorted(domain.special_inputs))
        for dimension in (one for one in domain.dimensions if domain.may_shorten(one, special)):
            picks = self._draws.randint(dimension.length(values), size=SIZES[special])
            options.append(dimension.picking(values, picks))
        for path, value in (s for s in domain.free_slots(values) if domain.allows(s[0], special)):
            if special is Special.EMPTY and isinstance(value, str):
                options.append(with_slot(values, path, ""))
            elif not is_numeric(value):
                continue
            elif SIZES.get(special) in domain.numbers(path).small_sizes:
                options.append(with_slot(values, path, np.full_like(value, SIZES[special])))
            elif special in (Special.NAN, Special.INF) and not domain.numbers(path).is_finite:
                numbers = aimed_at(Case(special), value, [], [], chance)
                options.append(with_slot(values, path, domain.conformed(path, numbers, value)))
        return chance.choice(options) if options else values
