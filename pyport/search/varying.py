"""Make new inputs from known ones."""

import string
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, cast

import numpy as np

from ..matlab import Array
from ..values.model import Value, as_array, is_numeric, is_sparse
from .domain import LARGEST_COUNT, Domain, Special
from .slots import Dimension, Path, Values, at, with_slot

_SIZES = {Special.EMPTY: 0, Special.SINGLE: 1}
_LETTERS = string.ascii_letters + string.digits + "   ,.;-_'"


class Varier:
    def __init__(self, domain: Domain, chance: Random) -> None:
        self._domain, self._chance = domain, chance
        self._draws = np.random.RandomState(chance.getrandbits(32))
        self._constants = list(domain.roles.numbers) or [1.0]

    @np.errstate(all="ignore")
    def varied(self, values: Values, is_special: bool) -> Values:
        """After a few changes. With `is_special`, the last brings in a NaN, an Inf or the like."""
        chance, dimensions = self._chance, self._domain.dimensions
        for _ in range(chance.choice([1, 1, 1, 2, 2, 3, 4, 6]) - is_special):
            slots = self._domain.free_slots(values)
            if dimensions and (not slots or chance.random() < 0.25):
                values = self._resized(values, chance.choice(dimensions))
            elif slots and chance.random() < 0.06:
                values = self._all_plain(values, slots)
            elif slots:
                path, value = chance.choice(slots)
                values = with_slot(values, path, self._changed(values, path, value))
        return self._with_special(values) if is_special else values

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
            return cast(Value, changed)
        value = as_array(value)
        if value.dtype.kind == "c":
            parts = [self._numbers(values, part) for part in (value.real, value.imag)]
            return (parts[0] + 1j * parts[1] if parts[1].any() else value).astype(value.dtype)
        return self._conformed(path, self._numbers(values, value), value)

    def _conformed(self, path: Path, numbers: Array, like: Array) -> Array:
        """A program may need its input positive, sorted or symmetric, so most stay as it was."""
        rule, known = self._domain.numbers(path), None
        stays_positive = rule.is_positive and self._chance.random() < 0.5
        if like.dtype.kind == "c" and not np.imag(numbers).any():
            return like  # MATLAB would take it for real
        numbers = rule.conformed(abs(numbers) if stays_positive else numbers, like)
        with suppress(IndexError, KeyError, AttributeError):
            known = at(self._domain.known, path)
        if not is_numeric(known) or known is None or known.ndim > 2 or self._chance.random() < 0.3:
            return numbers
        if 1 in known.shape and known.size > 2 and (np.diff(known.real.ravel() * 1.0) >= 0).all():
            return np.sort(numbers.ravel()).reshape(numbers.shape)
        is_square = numbers.shape == numbers.T.shape and known.shape == known.T.shape
        if is_square and numbers.size > 1 and np.array_equal(known, known.T):
            return np.where(np.tri(len(numbers), dtype=bool), numbers, numbers.T)
        return numbers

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
        special, slots = chance.choice(sorted(domain.specials)), domain.free_slots(values)
        vectors = [dimension for dimension in domain.dimensions if not dimension.least]
        options: list[Values] = []
        for vector in vectors if special in _SIZES else ():
            picks = self._draws.randint(vector.length(values), size=_SIZES[special])
            options.append(vector.picking(values, picks))
        for path, value in slots:
            if special is Special.EMPTY and isinstance(value, str):
                options.append(with_slot(values, path, ""))
            elif not is_numeric(value):
                continue
            elif _SIZES.get(special) in domain.numbers(path).small_sizes:
                options.append(with_slot(values, path, np.full_like(value, _SIZES[special])))
            elif special in (Special.NAN, Special.INF) and not domain.numbers(path).is_finite:
                options.append(with_slot(values, path, self._poisoned(value, special)))
        return chance.choice(options) if options else values

    def _poisoned(self, value: Array, special: Special) -> Array:
        chance, flat = self._chance, value.flatten()
        anywhere = self._draws.randint(flat.size, size=chance.randint(1, 3))
        places: Any = chance.choice([0, -1, anywhere, anywhere, slice(None)])
        flat.real[places] = np.nan if special is Special.NAN else chance.choice([np.inf, -np.inf])
        return np.asarray(flat.reshape(value.shape))
