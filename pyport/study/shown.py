"""One value in the panel: both sides in words, how they compare, and a drawing if they differ."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..check.report import Report
from ..diagnose.alignment import Alignment
from ..diagnose.pairing import Pair, Status
from ..trace.events import Event
from ..values.closeness import largest
from ..values.likeness import with_signs_of
from ..values.model import cell, is_cell, is_numeric
from .drawings import Drawing, drawing
from .preview import Describe, is_matrix, numbers_in, preview
from .written import part_written

# Besides diagnose's statuses. study.js has the words for all of them.
HARMLESS, OTHER_SIGN, UNCOMPARED = "harmless", "sign", ""
FROM_ZERO = "Python counts from 0"


@dataclass(frozen=True)
class Shown:
    name: str
    octave: str
    python: str
    status: str = UNCOMPARED
    detail: str = ""
    is_matrix: bool = False
    drawing: Drawing | None = None


@dataclass(frozen=True)
class Showing:
    """How the values of one call are shown."""

    alignment: Alignment
    agrees: bool = False  # in its results, so that no difference on the way is a fault
    up_to_sign: Collection[str] = ()
    describe: Describe | None = None

    @classmethod
    def of(cls, report: Report, alignment: Alignment) -> "Showing":
        return cls(alignment, report.passes, report.comparison.up_to_sign)

    def pair(self, pair: Pair, before: Any = None, may_draw: bool = False) -> Shown:
        """`before` is the variable's last value in Octave."""
        event, part, difference = pair.octave, part_written(pair, before), pair.difference
        index, status = self.alignment.index_of(event.scope), self._status(pair)
        is_wrong, details = status == Status.DIFFERENT, []
        if difference and is_wrong and difference.place != part.name:
            details.append(str(difference))
        elif part.is_unchanged:
            details.append("it wrote what was already there")
        if index.has(event.name) or (status == HARMLESS and self.alignment.agrees_as_index(pair)):
            details.append(FROM_ZERO)
        is_list_for_cell = is_cell(part.octave) and isinstance(part.python, list)
        twin = cell(part.python) if is_list_for_cell else part.python
        is_whole = difference and part.name == event.name
        wanted = difference.variable.removeprefix(event.name) if difference and is_whole else ""
        drawn = None
        if is_wrong and may_draw and pair.python and event.at is None:
            mask = index.mask(event.name, event.value.shape) if is_numeric(event.value) else None
            drawn = drawing(event.value, pair.python.value, mask, is_wrong=True)
        return Shown(
            part.name,
            preview(part.octave, self.describe, wanted),
            preview(twin, self.describe, wanted) if pair.python else "",
            status,
            "; ".join(details),
            is_matrix(part.octave),
            drawn,
        )

    def python_alone(self, event: Event) -> Shown:
        name = event.name or "returned"
        name = name if event.at is None else f"{name}[{event.at}]"
        return Shown(
            name, "", preview(event.value, self.describe), is_matrix=is_matrix(event.value)
        )

    def _status(self, pair: Pair) -> str:
        if pair.status is not Status.DIFFERENT:
            return pair.status
        if pair.octave.name in self.up_to_sign and _agree_up_to_sign(pair):
            return OTHER_SIGN
        return HARMLESS if self.agrees else pair.status


def fault_of(report: Report) -> Shown | None:
    """The values that the report names."""
    if (first := report.first_difference) and first.place:
        detail = ", ".join(filter(None, ["where the fault shows", first.when]))
        return Shown(first.place, first.octave, first.python, Status.DIFFERENT, detail)
    for wrong in report.comparison.differences:
        return Shown(wrong.place, wrong.octave, wrong.python, Status.DIFFERENT, wrong.extent)
    return None


def _agree_up_to_sign(pair: Pair) -> bool:
    theirs, ours = numbers_in(pair.octave.value), numbers_in(pair.python and pair.python.value)
    if theirs is None or ours is None or theirs.squeeze().shape != ours.squeeze().shape:
        return False
    turned, _ = with_signs_of(theirs, ours.reshape(theirs.shape))
    return bool(np.allclose(turned, theirs, 0, 1e-9 * largest(theirs), equal_nan=True))
