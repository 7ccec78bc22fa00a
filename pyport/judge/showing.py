"""The one rule for what is printed and plotted.

A port may show nothing. If it does, its numbers and its curves must be the .m's, in order, though
one side may have more. A number that a script computes only to print is one of its results.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ..engines.python.calls import PortOutcome
from ..matlab import Array
from ..records.record import Record
from ..values.closeness import NOISE_MULTIPLE, Tolerance, largest, least_allowed
from ..values.model import item_name
from ..values.numerals import half_digits, numerals_in
from ..values.shown import TO_WHOLE, Curve, Role, Site
from ..wording import counted

INVISIBLE = 1e-12  # of a curve's largest value
SHORT_FORM = 5e-4  # of a number; `%g` and NumPy write 3.0000 as 3, so few digits prove no more
FEW_DIGITS = 1e-3  # of a number, which may have been a single
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
A = TypeVar("A")
B = TypeVar("B")


class _Number(NamedTuple):
    value: float
    margin: float
    site: Site | None = None


class _Line(NamedTuple):
    """A curve of the .m."""

    coordinates: Curve
    margins: Curve
    site: Site


@np.errstate(all="ignore")
def objection(record: Record, ours: PortOutcome, tolerance: Tolerance, is_script: bool) -> str:
    """Why what the two show stands in the way of a pass. Empty if it does not."""
    shown = record.outcome.shown
    has_results = is_script and any(site.role is Role.COMPUTED for site in shown.sites)
    if not (shown and (has_results or ours.printed or ours.titles or ours.curves)):
        return ""
    numbers, unknown = _numbers_of(record, tolerance)
    unknown += [shown.sites[place] for place in shown.lost]
    for site in unknown:
        if is_script and site.role is Role.COMPUTED:
            return f"{_place(site)} prints a result that cannot be compared."
    for site in (shown.sites[place] for place in shown.lost):
        if ours.curves if site.role is Role.PLOTTED else numerals_in(ours.printed + ours.titles):
            return f"{_place(site)} shows more than pyport can keep."
    titles = [n for n in numbers if _role(n) is Role.TITLE]
    printed = [n for n in numbers if _role(n) is not Role.TITLE]
    return (
        _of_text(printed, ours.printed, is_script)
        or _of_text(titles, ours.titles, is_script)
        or _of_curves(_lines_of(record, tolerance) if ours.curves else [], ours.curves)
    )


def _place(site: Site | None) -> str:
    assert site
    return f"Line {site.line} of {site.file}"


def _role(number: _Number) -> Role | None:
    return number.site.role if number.site else None


def _first_unmatched(few: Sequence[A], many: Sequence[B], same: Callable[[A, B], bool]) -> A | None:
    """None if `many` has all of `few`, in order."""
    rest = iter(many)
    return next((one for one in few if not any(same(one, other) for other in rest)), None)


def _allowed(record: Record, name: str, array: Array, tolerance: Tolerance) -> Array:
    """For each element. Inf where no number of the port's could be held against it."""
    variation = record.variation
    rtol, atol = tolerance.bounds
    allowed = (
        atol + rtol * abs(array)
        if not tolerance.is_measured
        else least_allowed(array, variation.floor)
    )
    if tolerance.is_measured and (noise := variation.noise_in(name, array)) is not None:
        has_digits = (NOISE_MULTIPLE * noise <= FEW_DIGITS * abs(array)) | (abs(array) <= 4 * noise)
        allowed = np.where(has_digits, allowed + NOISE_MULTIPLE * noise, np.inf)
    return np.where(
        variation.dated.get(name, False), np.inf, np.where(np.isfinite(array), allowed, 0)
    )


def _numbers_of(record: Record, tolerance: Tolerance) -> tuple[list[_Number], list[Site]]:
    """Those that can be compared, and the sites of the others. Timings are in neither."""
    shown, name = record.outcome.shown, "the printed numbers"
    values, rounded, places = shown.printed
    [allowed] = _allowed(record, name, values[None], tolerance)
    [is_timing] = np.broadcast_to(record.variation.timings.get(name, False), (1, len(values)))
    is_known = np.isfinite(allowed) & ~is_timing
    own = np.where(rounded == TO_WHOLE, rounded, np.fmin(rounded, SHORT_FORM * abs(values)))
    margins = allowed + own
    rows = zip(*(part[is_known].tolist() for part in (values, margins, places)), strict=True)
    numbers = [_Number(value, margin, shown.sites[int(place)]) for value, margin, place in rows]
    return numbers, [shown.sites[int(place)] for place in np.unique(places[~is_known & ~is_timing])]


def _is_same_number(a: _Number, b: _Number) -> bool:
    is_nan = a.value != a.value and b.value != b.value
    return a.value == b.value or is_nan or abs(a.value - b.value) <= a.margin + b.margin


def _of_text(theirs: list[_Number], text: str, is_script: bool) -> str:
    """A comma between digits may part two numbers, or the thousands of one."""
    found = [
        _of_numbers(theirs, own, is_script)
        for own in dict.fromkeys([text, _THOUSANDS.sub("", text)])
    ]
    return found[0] if all(found) else ""


def _of_numbers(theirs: list[_Number], text: str, is_script: bool) -> str:
    numerals = numerals_in(text) if theirs else []
    values, margins = np.array(numerals, float), half_digits(numerals)
    is_whole = np.array([numeral.rstrip(".").lstrip("+-").isdigit() for numeral in numerals], bool)
    margins = np.where(is_whole, np.minimum(0.49, SHORT_FORM * np.maximum(abs(values), 1)), margins)
    ours = list(map(_Number, values.tolist(), margins.tolist()))
    wanted = [n for n in theirs if _role(n) not in (Role.LABEL, Role.COUNTER)]
    if not (missing := _first_unmatched(wanted, ours, _is_same_number)):
        return ""
    labels = Counter(n.value for n in theirs if _role(n) is Role.LABEL)
    unlabelled = []
    for number in ours:
        labels[number.value] -= 1
        if labels[number.value] < 0:
            unlabelled.append(number)
    rest = [n for n in theirs if _role(n) is not Role.LABEL]
    if extra := _first_unmatched(unlabelled, rest, _is_same_number):
        return (
            f"{_place(missing.site)} prints {missing.value:.10g}, which the port does not in that "
            f"place. The port prints {extra.value:.10g}, which the .m does not in that place."
        )
    results = [n for n in wanted if is_script and _role(n) is Role.COMPUTED]
    if missing := _first_unmatched(results, ours, _is_same_number):
        return (
            f"{_place(missing.site)} computes {missing.value:.10g} only to print it, so that is a "
            "result, and the port does not print it."
        )
    return ""


def _lines_of(record: Record, tolerance: Tolerance) -> list[_Line]:
    shown, lines = record.outcome.shown, []
    for number, (place, curve) in enumerate(shown.curves):
        margins = []
        for axis, array in enumerate(curve):
            name = item_name(
                item_name("the curves", number, (1, len(shown.curves))), axis, (1, len(curve))
            )
            allowed = _allowed(record, name, array, tolerance) + INVISIBLE * largest(array)
            margins.append(np.where(record.variation.timings.get(name, False), np.inf, allowed))
        lines.append(_Line(curve, tuple(margins), shown.sites[place]))
    return lines


def _is_same_curve(theirs: _Line, ours: Curve) -> bool:
    if len(theirs.coordinates) != len(ours):
        return False
    for a, b, margin in zip(theirs.coordinates, ours, theirs.margins, strict=True):
        if not (a.size and b.size):  # left out, so counted from 1 or from 0
            given = a if a.size else b
            is_same = any((given == np.arange(given.size) + first).all() for first in (0, 1))
        else:
            is_same = a.shape == b.shape and bool(
                ((abs(a - b) <= margin) | (a == b) | (np.isnan(a) & np.isnan(b))).all()
            )
        if not is_same:
            return False
    return True


def _of_curves(theirs: list[_Line], ours: Sequence[Curve]) -> str:
    missing = _first_unmatched(theirs, ours, _is_same_curve)
    extra = _first_unmatched(ours, theirs, lambda own, line: _is_same_curve(line, own))
    if missing is None or extra is None:
        return ""
    return (
        f"{_place(missing.site)} plots {_start_of(missing.coordinates)}, which the port does not "
        f"in that place. The port plots {_start_of(extra)}, which the .m does not in that place."
    )


def _start_of(curve: Curve) -> str:
    points = np.transpose([array.ravel()[:3] for array in curve if array.size])
    spelt = ", ".join(f"({', '.join(f'{n:.6g}' for n in point)})" for point in points)
    return f"{counted(curve[-1].size, 'point')}, from {spelt}"
