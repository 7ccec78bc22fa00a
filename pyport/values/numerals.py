"""The numbers in a text."""

import re
from decimal import Decimal

import numpy as np

from ..matlab import Array

_DIGITS = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3}(?!\d))?"
NUMERAL = rf"[-+]?(?<![\w.])(?:{_DIGITS}|(?:nan|inf)\b)"
_PRINTED = re.compile(rf"{NUMERAL}|\b(?:true|false)\b", re.IGNORECASE)
_TRUTHS = {"true": "1", "false": "0"}


def numerals_in(text: str) -> list[str]:
    return [_TRUTHS.get(word.lower(), word) for word in _PRINTED.findall(text)]


def half_digits(numerals: list[str]) -> Array:
    """How far each may have been rounded."""
    places = (Decimal(numeral).as_tuple().exponent for numeral in numerals)
    return np.array([0.5001 * 10.0 ** min(p, 300) if isinstance(p, int) else 0 for p in places])
