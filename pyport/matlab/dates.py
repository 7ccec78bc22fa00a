"""Dates and durations as text, in MATLAB's formats, such as 'yyyy-MM-dd HH:mm'."""

import calendar
import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from .forms import Array, Plain, Real

_EPOCH = datetime(1970, 1, 1)
_TOKEN = re.compile(r"'((?:[^']|'')*)'|([A-Za-z])\2*|.", re.DOTALL)
_DIRECTIVES = {
    **dict.fromkeys(["yyyy", "uuuu", "y", "u"], "%Y"),
    "M": "%m",
    "MM": "%m",
    "MMM": "%b",
    "MMMM": "%B",
    "d": "%d",
    "dd": "%d",
    "DDD": "%j",
    "H": "%H",
    "HH": "%H",
    "h": "%I",
    "hh": "%I",
    "m": "%M",
    "mm": "%M",
    "s": "%S",
    "ss": "%S",
    "a": "%p",
    "eee": "%a",
    "eeee": "%A",
    "EEE": "%a",
    "EEEE": "%A",
    **{"S" * count: "%f" for count in range(1, 7)},
}
TIMES = ["", " HH:mm:ss", " HH:mm", " HH:mm:ss.SSS"]
# Those that MATLAB finds by itself, in any locale.
USUAL_FORMATS = [
    *(date + time for date in ("yyyy-MM-dd", "dd-MMM-yyyy", "yyyy/MM/dd") for time in TIMES),
    *(f"yyyy-MM-dd'T'{time[1:]}" for time in TIMES[1:]),
    "MMMM d, yyyy",
    "MMM d, yyyy",
]
_UNITS = {"s": (1e3, "sec"), "m": (6e4, "min"), "h": (36e5, "hr"), "d": (864e5, "day")}
_UNITS["y"] = (31556952e3, "yr")


def _literal(token: re.Match[str]) -> str:
    return token[0] if token[1] is None else token[1].replace("''", "'") or "'"


def strptime_format(format: str) -> str:
    """MATLAB's `MM` is the month and its `mm` the minute, which are Python's `%m` and `%M`."""
    pieces = []
    for token in _TOKEN.finditer(format):
        if token[2] and token[0] not in _DIRECTIVES:
            raise ValueError(f"{token[0]!r} in a format of dates is not supplied")
        pieces.append(_DIRECTIVES[token[0]] if token[2] else _literal(token).replace("%", "%%"))
    return "".join(pieces)


def parsed(texts: Any, format: str) -> Any:
    """With NaT for what does not fit."""
    import pandas as pd

    pattern = strptime_format(format)
    if "%Y" not in pattern:
        raise ValueError("a date without its year depends on the day that it is read")
    return pd.to_datetime(texts, format=pattern, errors="coerce")


def usual_format(text: str, formats: Iterable[str] = USUAL_FORMATS) -> str | None:
    for format in formats:
        try:
            datetime.strptime(text, strptime_format(format))
        except ValueError:
            continue
        return format
    return None


def microseconds_in(texts: Plain, format: Plain, may_guess: bool) -> Array:
    """Since 1970. If it `may_guess`, a usual format is tried where the given one does not fit."""
    texts = [text.strip() for text in np.ravel(np.array(texts, object), "F")]
    first = next((text for text in texts if text not in ("", "NaT")), None)
    if first is None:
        return np.full(len(texts), np.nan)
    if may_guess and (not format or parsed([first], format).isna().all()):
        format = usual_format(first)
    if not format:
        raise ValueError(f"how MATLAB reads {first!r} depends on its locale; give an InputFormat")
    times = parsed(texts, format)
    if may_guess and any(texts[at] not in ("", "NaT") for at in np.flatnonzero(times.isna())):
        raise ValueError("the dates have several formats")
    return np.asarray((times.to_numpy("M8[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "us"))


def datetime_texts(microseconds: Real, format: Plain) -> list[str]:
    counts = np.ravel(microseconds, "F")
    format = format or ("dd-MMM-uuuu HH:mm:ss" if (counts % 864e8).any() else "dd-MMM-uuuu")
    tokens = list(_TOKEN.finditer(format))
    moments = (_EPOCH + timedelta(microseconds=int(count)) for count in counts)
    return ["".join(_field(at, t[0]) if t[2] else _literal(t) for t in tokens) for at in moments]


def _field(moment: datetime, letters: str) -> str:
    letter, width = letters[0], len(letters)
    if letter == "M" and width > 2:
        return (calendar.month_abbr if width == 3 else calendar.month_name)[moment.month]
    if letter in "eE" and width > 2:
        return (calendar.day_abbr if width == 3 else calendar.day_name)[moment.weekday()]
    if letter == "S":
        return f"{moment.microsecond:06}000"[:width]
    if letter == "a":
        return "AM" if moment.hour < 12 else "PM"
    year = moment.year % 100 if width == 2 else moment.year
    numbers = {"y": year, "u": year, "M": moment.month, "d": moment.day, "H": moment.hour}
    numbers |= {"h": (moment.hour - 1) % 12 + 1, "m": moment.minute, "s": moment.second}
    numbers |= {"D": moment.timetuple().tm_yday}
    if letter not in numbers:
        raise ValueError(f"{letters!r} in a format of dates is not supplied")
    return f"{numbers[letter]:0{width}}"


def duration_texts(milliseconds: Real, format: Plain) -> list[str]:
    counts = np.ravel(milliseconds, "F").tolist()
    if format in _UNITS:
        size, unit = _UNITS[format]
        plural = f"{unit}s" if format in "dy" else unit
        return [f"{n / size:.5g} {unit if n == size else plural}" for n in counts]
    if not (found := re.fullmatch(r"((?:dd:)?hh:mm:ss|mm:ss|hh:mm)(?:\.(S{1,6}))?", format or "")):
        raise ValueError(f"the format {format!r} of durations is not supplied")
    return [_clock_text(count, found[1].split(":"), len(found[2] or "")) for count in counts]


def _clock_text(milliseconds: float, units: list[str], digits: int) -> str:
    left, pieces = round(abs(milliseconds) * 1e3), []
    for unit in units:
        count, left = divmod(left, 10**6 * {"dd": 86400, "hh": 3600, "mm": 60, "ss": 1}[unit])
        if count or unit != "dd":
            pieces.append(f"{count:02}")
    fraction = f".{left:06}"[: digits + 1] if digits else ""
    return ("-" if milliseconds < 0 else "") + ":".join(pieces) + fraction
