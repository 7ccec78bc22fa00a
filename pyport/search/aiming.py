"""Change an input so that a builtin which it feeds is likely to meet one of its traps."""

from collections.abc import Sequence
from random import Random

import numpy as np

from ..matlab import Array
from .cases import Case

AIMS = Case.HALF, Case.NEGATIVE, Case.ZERO, Case.TIE, Case.EDGE, Case.SATURATION
_LIMITS = [-1, 128, -129, 256, 2**15, -(2**15) - 1, 2**16, 2**31, 2**32]  # each just beyond a class


def aimed_at(
    case: Case, array: Array, others: Sequence[Array], constants: Sequence[float], chance: Random
) -> Array:
    """`others` are the call's other arrays, and `constants` the numbers in the sources."""
    flat = array.flatten()
    size, other = flat.size, chance.choice([*others] or [array]).ravel()
    anywhere = [chance.randrange(size) for _ in range(chance.randint(1, 3))]
    for place in chance.choice([[0], [size - 1], anywhere, anywhere, range(min(size, 64))]):
        old, scale = flat[place], _scale(constants, other, chance)
        match case:
            case Case.HALF:
                # Any whole factor makes a half of an odd number over the right power of two.
                step = scale / 2 ** chance.choice([0, 0, 0, *range(8)])
                steps = chance.choice([np.floor(old / step), chance.randint(-3, 6)])
                new = (steps + 0.5) * step + chance.choice([0, 0, 0, other[0]])
            case Case.SATURATION:
                new = chance.choice(_LIMITS) * scale
            case Case.TIE:
                new = chance.choice([flat.max(), flat.min(), flat[place - 1], flat[anywhere[0]]])
            case Case.EDGE:
                beyond = [other.min() - 1, other.max() + 1]
                new = chance.choice([other[0], other[-1], chance.choice(other), *beyond])
            case Case.NEGATIVE:
                new = -abs(old) or -1
            case Case.ZERO:
                new = 0
            case _:
                new = np.nan if case is Case.NAN else chance.choice([np.inf, -np.inf])
        flat[place] = new if np.isfinite(new) or case not in AIMS else old
    return np.asarray(flat.reshape(array.shape))


def _scale(constants: Sequence[float], other: Array, chance: Random) -> float:
    """What the program may multiply or divide the input by, on its way to the builtin."""
    factor = abs(chance.choice([*constants, other[0].real])) or 1
    return float(chance.choice([1, factor, 1 / factor]))
