"""Tables and timetables as DataFrames, and their times."""

from typing import Any

import numpy as np
import pandas as pd

from .forms import Plain
from .interpolation import Method, interp1
from .subscripts import assign

_STEPS = {"secondly": "s", "minutely": "min", "hourly": "h", "daily": "D"}
_PERIODS = {"weekly": "W-SAT", "monthly": "M", "quarterly": "Q", "yearly": "Y"}
_AGGREGATES = {"firstvalue": "first", "lastvalue": "last"} | {
    name: name for name in ("sum", "mean", "median", "prod", "min", "max", "count")
}
_INTERPOLATIONS: tuple[Method, ...] = (
    "previous", "next", "nearest", "linear", "spline", "pchip", "makima",
)  # fmt: skip


def regular_times(times: Plain, step: Plain, method: Plain, size: Plain = None) -> Any:
    """The times of `retime(table, step, method)`. They start at a whole step, and end at the one
    that holds the last time; or at the next, unless the method aggregates."""
    times = pd.Index(np.atleast_1d(times))
    first, last, ends_late = times.min(), times.max(), method not in _AGGREGATES
    if step in _PERIODS:
        start, end = (time.to_period(_PERIODS[step]) for time in (first, last))
        end += int(ends_late and end.start_time < last)
        return pd.period_range(start, end).start_time
    size = pd.Timedelta(size) if step == "regular" else pd.Timedelta(1, _STEPS[step])
    unit = next(
        pd.Timedelta(1, unit)
        for unit in ("s", "min", "h", "D", "W")
        if size <= pd.Timedelta(1, unit) or unit == "W"
    )
    if unit % size or size > pd.Timedelta(1, "D"):
        raise ValueError("where MATLAB starts such a step is not established")
    start, end = first.floor(size), last.ceil(size) if ends_late else last.floor(size)
    return start + size * pd.Index(np.arange((end - start) // size + 1))


def retime(
    table: Plain, times: Plain, method: Plain = "fillwithmissing", *, is_last_open: bool = False
) -> Any:
    """`times` may be a step such as "hourly". Unlike in `resample`, NaN is never a neighbour, and
    the last of the times gathers only what falls on it, unless it `is_last_open`, as a step is."""
    if isinstance(times, str):
        times = regular_times(table.index, times, method)
        is_last_open = True
    else:
        times = pd.Index(np.atleast_1d(times))
    times = times.rename(table.index.name)
    if method == "fillwithmissing":
        return table[~table.index.duplicated()].reindex(times)
    if not times.is_monotonic_increasing or not times.is_unique:
        raise ValueError("the new times must rise")
    if method in _AGGREGATES:
        table = table.sort_index(kind="stable")
        bins = times.searchsorted(table.index, "right") - 1
        is_kept = (bins >= 0) & (is_last_open | (table.index <= times[-1]))
        groups = table[is_kept].groupby(
            pd.Categorical(bins[is_kept], range(len(times))), observed=False
        )
        return groups.agg(_AGGREGATES[method]).astype(float).set_axis(times)
    if method not in _INTERPOLATIONS:
        raise ValueError(f"the method {method!r} is not supplied")
    old, new = ((own - times[0]) / pd.Timedelta(1, "ms") for own in (table.index, times))

    def interpolated(column: Any) -> Any:
        is_there = column.notna().to_numpy()
        return interp1(old[is_there], column[is_there], new, method, "extrap")

    return pd.DataFrame({name: interpolated(table[name]) for name in table}, times)


def times(table: Any, name: str) -> Any:
    """A column of times as an index, which a timetable's own times already are."""
    return pd.Index(table[name]) if name in table.columns else table.index


def with_entries(table: pd.DataFrame, rows: Any, names: Any, value: Any) -> pd.DataFrame:
    """`table(rows, names) = value`, which may add rows. The table that is given stays as it is."""
    places = np.ravel(np.arange(len(table))[rows] if isinstance(rows, slice) else rows)
    places = np.flatnonzero(places) if places.dtype == bool else places
    given = value.to_numpy(object) if isinstance(value, pd.DataFrame) else np.asarray(value, object)
    shape = len(places), len(names)
    given = given.reshape(shape) if given.size != 1 else np.full(shape, given.item(), object)
    columns = {name: table[name].tolist() for name in table}
    for at, name in enumerate(names):
        columns[name] = assign(columns[name], places, list(given[:, at]))
    count = max(map(len, columns.values()))
    is_whole = len(names) == len(columns) and set(range(len(table), count)) <= set(places)
    if count > len(table) and not (is_whole and isinstance(table.index, pd.RangeIndex)):
        raise NotImplementedError("new rows of a table that are only partly given")
    changed = pd.DataFrame(columns, table.index if count == len(table) else None, dtype=object)
    if not (typed := changed.astype(table.dtypes)).astype(object).equals(changed):
        raise NotImplementedError("a value that its column of a table cannot hold as it is")
    return typed


def datetime(*parts: Any) -> Any:
    """From a year, month and day, and perhaps hour, minute and second. Any may overflow."""
    year, month, day, hour, minute, second = np.broadcast_arrays(*parts, *[0] * (6 - len(parts)))
    months = np.asarray((year - 1970) * 12 + month - 1, int).astype("datetime64[M]")
    seconds = (((day - 1) * 24 + hour) * 60 + minute) * 60 + second
    return pd.to_datetime(
        months.astype("datetime64[us]") + np.rint(seconds * 1e6).astype("timedelta64[us]")
    )


def datevec(time: Any) -> tuple[Any, ...]:
    """The year, month, day, hour, minute and second of a time, or of what `datenum` gives."""
    if np.asarray(time).dtype.kind in "fi":
        time = pd.to_datetime(np.rint((time - 719529) * 86_400_000), unit="ms")
    parts = time.year, time.month, time.day, time.hour, time.minute
    return tuple(
        np.asarray(own, float)[()] for own in (*parts, time.second + time.microsecond / 1e6)
    )


def joined_tables(left: Any, right: Any, keys: Any = None) -> Any:
    """`innerjoin`, whose rows are in the order of the keys. pandas keeps that of the left table."""
    return left.merge(right, on=keys, sort=True)
