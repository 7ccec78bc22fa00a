"""Numbers as text, and dates as numbers."""

import math
import re
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .forms import floats

_CONVERSION = re.compile(r"%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[lh]*([diuoxXfeEgGcs%])")
_ESCAPE = re.compile(r"\\([abfnrtv\\]|x[\da-fA-F]+|[0-7]+)")
_LETTERS = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\", strict=True))
_DAY_OF_1970 = 719529


def sprintf(format: str, *values: Any) -> str:
    """Unlike Python's `%`, it takes arrays by column and repeats the format until they are used up.
    A fraction under %d is written with %e, and NaN and Inf are spelt so."""
    waiting: deque[Any] = deque()
    for value in values:
        items = [value] if isinstance(value, str) else np.ravel(value, "F").real.tolist()
        waiting.extend(items or [""])
    literal, *parts = _CONVERSION.split(format)
    conversions = [parts[start : start + 5] for start in range(0, len(parts), 5)]
    pieces = [_whole_passes(literal, conversions, waiting)]
    while waiting or not pieces[0]:
        pieces.append(_unescaped(literal))
        for flags, width, precision, letter, after in conversions:
            if letter == "%":
                pieces.append("%")
            elif waiting:
                pieces.append(_converted(flags, width, precision, letter, waiting))
            elif values:
                return "".join(pieces)
            pieces.append(_unescaped(after))
        if not waiting or all(conversion[3] == "%" for conversion in conversions):
            break
    return "".join(pieces)


def _whole_passes(literal: str, conversions: list[list[str]], waiting: deque[Any]) -> str:
    """Use up all the values in one step, if they are ones that Python's `%` writes alike."""
    are_alike = all(
        letter in "feEgG" and "*" not in (width, precision)
        for _, width, precision, letter, _ in conversions
    )
    if not (conversions and are_alike and len(waiting) % len(conversions) == 0):
        return ""
    if not (set(map(type, waiting)) == {float} and math.isfinite(sum(waiting))):
        return ""
    plain = _unescaped(literal).replace("%", "%%")
    for flags, width, precision, letter, after in conversions:
        digits = "" if precision is None else f".{precision}"
        plain += f"%{flags}{width}{digits}{letter}" + _unescaped(after).replace("%", "%%")
    text = plain * (len(waiting) // len(conversions)) % tuple(waiting)
    waiting.clear()
    return text


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        code = found[1]
        return _LETTERS.get(code) or chr(int(code[1:], 16) if code[0] == "x" else int(code, 8))

    return _ESCAPE.sub(character, text) if "\\" in text else text


def _converted(
    flags: str, width: str, precision: str | None, letter: str, waiting: deque[Any]
) -> str:
    width = str(int(waiting.popleft())) if width == "*" else width
    precision = str(int(waiting.popleft())) if precision == "*" else precision
    value = waiting.popleft()
    if isinstance(value, str) and value and letter != "s":  # it goes one character at a time
        if value[1:]:
            waiting.appendleft(value[1:])
        value = ord(value[0])
    digits = "" if precision is None else f".{precision}"
    if isinstance(value, str):
        return f"%{flags}{width}{digits}s" % value
    if not math.isfinite(value):
        sign = "-" if value < 0 else "+" if "+" in flags else ""
        return f"%{flags}{width}s" % (sign + ("NaN" if math.isnan(value) else "Inf"))
    if letter not in "feEgG":
        fits = value == int(value) and (-(2**63) if letter in "di" else 0) <= value < 2**63
        if fits and letter in "cs":
            return f"%{flags}{width}s" % chr(int(value))
        letter, value = (letter, int(value)) if fits else ("e", value)
    return f"%{flags}{width}{digits}{letter}" % (value,)


def num2str(x: ArrayLike, precision: int | str | None = None) -> Any:
    """A whole number as it is, and any other with four digits after the point. `str` gives all 17.

    A matrix gives a list of its rows.
    """
    if isinstance(x, str):
        return x
    if np.size(x) != 1 and (np.ndim(x) > 1 or not isinstance(precision, str)):
        return _in_columns(np.atleast_2d(x), precision)
    if isinstance(precision, str):
        return sprintf(precision, x).strip()
    number = np.asarray(x).item()
    if isinstance(number, complex):
        raise ValueError("num2str takes one real number, or a format")
    if precision is None and (
        not math.isfinite(number) or (number == int(number) and abs(number) < 1e15)
    ):
        return sprintf("%d", number)
    if precision is None:
        precision = min(max(math.floor(math.log10(abs(number))) + 5, 5), 16)
    return sprintf("%.*g", precision, number)


def _in_columns(x: Any, precision: int | str | None) -> Any:
    largest = abs(x[np.isfinite(x)]).max(initial=0)
    digits = math.floor(math.log10(largest)) + 1 if largest else 1
    if isinstance(precision, str):
        format = precision
    elif precision is None and (x == x.round()).all():
        format = f"%{digits + 2 + (x < 0).any()}d"
    else:
        digits = precision or min(max(digits + 4, 5), 16)
        format = f"%{digits + 7 + (x < 0).any()}.{digits}g"
    rows = [sprintf(format, row) for row in x if row.size]
    margin = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    return [row[margin:] for row in rows] if len(rows) > 1 else "".join(rows).strip()


def datenum(*parts: Any) -> Any:
    """Days from the year 0: 366 more than `date.toordinal()`. It takes dates of Python, NumPy or
    pandas; or a year, month and day, and perhaps hour, minute and second, which may overflow."""
    if len(parts) == 1:
        since = np.asarray(parts[0], "datetime64[us]") - np.datetime64("1970-01-01")
        return (_DAY_OF_1970 + since / np.timedelta64(1, "D"))[()]
    year, month, day, hour, minute, second = map(floats, parts if parts[3:] else (*parts, 0, 0, 0))
    months = ((year - 1970) * 12 + np.maximum(month, 1) - 1).astype(int)
    first = months.astype("datetime64[M]").astype("datetime64[D]").astype(float)
    return first + (_DAY_OF_1970 - 1) + day + (hour + (minute + second / 60) / 60) / 24
