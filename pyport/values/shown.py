"""What a program prints and plots, in the same form for both languages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from ..matlab import Array
from .model import Value, cell, is_numeric

TO_WHOLE = 0.5  # how far `%.0f` rounds a number
_GRIDS = re.compile(r"image|imshow|pcolor|contour|surf|mesh|wireframe|quiver")
_TAKE_SEVERAL = {"plot", "semilogx", "semilogy", "loglog", "plot3"}
_OPTION_NAME = re.compile(r"(?!green|black|white|yellow|magenta|square|diamond)[A-Za-z]{5,}")


class Role(StrEnum):
    COMPUTED = "computed"  # only to be printed
    VARIABLE = "variable"  # or a part of one, or its size
    COUNTER = "counter"  # of a loop, which Python may count otherwise
    LABEL = "label"  # spelt out in the program
    TITLE = "title"
    PLOTTED = "plotted"


class Site(NamedTuple):
    role: Role
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.role} at {self.file}:{self.line}"

    @classmethod
    def parse(cls, text: str) -> "Site":
        role, _, place = text.partition(" at ")
        file, _, line = place.rpartition(":")
        return cls(Role(role), file, int(line))


# Its coordinates, each a row. An x that was left out is empty. An image is its matrix alone.
Curve = tuple[Array, ...]


@dataclass(frozen=True, eq=False)
class Shown:
    """By a .m, in order."""

    sites: tuple[Site, ...] = ()
    # A column for each number: itself, how far printing it may round it, and its site's place.
    printed: Array = field(default_factory=lambda: np.zeros((3, 0)))
    curves: tuple[tuple[int, Curve], ...] = ()
    lost: tuple[int, ...] = ()  # the sites that showed more than was kept

    def __bool__(self) -> bool:
        return bool(self.sites)

    @property
    def results(self) -> dict[str, Value]:
        """The parts that rounding or a clock may move, under names that no variable has."""
        curves = cell([cell(curve) for _, curve in self.curves])
        return {"the printed numbers": self.printed[:1], "the curves": curves} if self else {}


def curves_of(function: str, arguments: Sequence[Any]) -> Iterator[Curve]:
    """From the arrays and texts that a plotting function of either language is given."""
    if _GRIDS.search(function):
        matrices = (a * 1.0 for a in arguments if is_numeric(a) and a.size not in (*a.shape, 1))
        # One that only repeats a row or a column gives the places.
        yield from ((m,) for m in matrices if (m != m[:1]).any() and (m != m[:, :1]).any())
        return
    if function.startswith("hist"):  # its data, whatever the bins
        arguments = [a.ravel("F") for a in arguments if is_numeric(a)][:1]
    groups: list[list[Array]] = [[]]
    count = 3 if function.endswith("3") or function == "errorbar" else 2
    for argument in arguments:
        if is_numeric(argument) and argument.ndim <= 2:
            if len(groups[-1]) == count:
                groups.append([])
            groups[-1].append(np.atleast_2d(argument * 1.0))
        elif isinstance(argument, str) and _OPTION_NAME.fullmatch(argument):
            break
        elif groups[-1]:
            groups.append([])
    for group in filter(None, groups if function in _TAKE_SEVERAL else groups[:1]):
        if function == "errorbar":
            yield from _lines_of(group[:-1] or group)
            yield from _lines_of(group[1:][-1:])
        else:
            yield from _lines_of(group)


def _lines_of(group: list[Array]) -> Iterator[Curve]:
    """A matrix holds a line in each column, or in each row if only those fit the other."""
    if len(group) == 1 and np.iscomplexobj(group[0]):
        group = [group[0].real, group[0].imag]
    if len(group) == 2 and group[0].size > group[1].size == 1:  # a bar's width
        group = group[:1]
    if not group or not all(array.size for array in group):
        return
    length = next((a.size for a in group if 1 in a.shape), len(group[0]))
    upright = [a.real if len(a) == length else a.real.T for a in group]
    try:
        columns = np.broadcast_arrays(*upright)
    except ValueError:  # which neither language would draw
        return
    for at in range(columns[0].shape[1]):
        line = tuple(array[None, :, at].astype(float) for array in columns)
        yield line if line[1:] else (np.zeros((1, 0)), *line)
