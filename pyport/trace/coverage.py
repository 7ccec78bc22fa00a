"""Make copies of .m files note which statements and branches they reach.

Each block writes to its own element of the global `pyport__at`.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..dialect.catalogue import having
from ..syntax.edits import Edits
from ..syntax.m_blocks import Block, Body, Mark, bodies_in
from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Name
from ..syntax.source import Kind

Reached = dict[Path, frozenset[Mark]]

RESERVED = 3  # the first elements of pyport__at, which pyport__began.m explains
_SEE_ALL_VARIABLES = having("sees_all_variables")
_NO_SCRIPTS = {"tic", "toc", "drawnow", "figure", "clf"}


class Place(NamedTuple):
    file: Path
    function: str
    marks: list[Mark]


@dataclass
class Probes:
    """What each element of `pyport__at` stands for."""

    places: list[Place] = field(default_factory=list)
    _numbers: dict[object, int] = field(default_factory=dict)

    def add(self, file: Path, body: Body, block: Block) -> int:
        """A file that is rewritten again gets the same numbers."""
        if (key := (file, body.name, block.spot, *block.marks)) not in self._numbers:
            self.places.append(Place(file, body.name, block.marks))
            self._numbers[key] = RESERVED + len(self.places)
        return self._numbers[key]

    def reached(self, numbers: Iterable[int]) -> Reached:
        marks: defaultdict[Path, set[Mark]] = defaultdict(set)
        for place in self._places(numbers):
            marks[place.file].update(place.marks)
        return {file: frozenset(own) for file, own in marks.items()}

    def owners(self, numbers: Iterable[int]) -> list[tuple[Path, str]]:
        """The functions that ran."""
        return sorted({(place.file, place.function) for place in self._places(numbers)})

    def _places(self, numbers: Iterable[int]) -> list[Place]:
        return [self.places[number - RESERVED - 1] for number in numbers if number > RESERVED]


@dataclass(eq=False)
class Coverage:
    files: Container[Path]
    most_passes: float | None = None  # if set, loops and calls are counted, and stopped here
    probes: Probes = field(default_factory=Probes)

    def edit(self, source: MSource, edits: Edits) -> None:
        stop = f"if pyport__at(1) > {self.most_passes}, error('it does not end'); end; "
        count = f"pyport__at(1) = pyport__at(1) + 1; {stop}" if self.most_passes else ""
        nested = [function for function in source.functions.values() if function.parent]
        for body in bodies_in(source.data) or ():
            for block in body.blocks:
                number = self.probes.add(source.path, body, block)
                # A nested function shares its parent's, and may not declare it again.
                is_nested = any(own.start <= block.spot.at < own.end for own in nested)
                probe = f"{'' if is_nested else 'global pyport__at; '}pyport__at({number}) = 1; "
                block.spot.add(edits, probe + count if block is body.blocks[0] else probe)
        for loop in source.statements if self.most_passes else ():
            if loop.kind is Kind.LOOP and loop.body_start:
                edits.before(loop.body_start, count)
        for statement in (s for s in source.statements if sees_all_variables(s, source)):
            edits.before(statement.start, put_aside("[]"))
            edits.after(statement.end, "pyport__aside();")


def put_aside(own: str) -> str:
    # Given plain names, Octave would look through all its functions too.
    names = "'-regexp', '^pyport__(at|frame|now|error)$'"
    return f"pyport__frame = pyport__aside({own}); pyport__frame('clear', {names}); "


def sees_all_variables(statement: MStatement, source: MSource) -> bool:
    """Whether it may list, save or clear ours. A bare name may be a script, which may do so."""
    is_bare_name = isinstance(statement.value, Name) and statement.kind is Kind.CALL
    may_be_script = is_bare_name and bool(statement.calls - _NO_SCRIPTS - source.functions.keys())
    is_simple = statement.kind in (Kind.CALL, Kind.ASSIGN)
    return is_simple and (may_be_script or bool(statement.calls & _SEE_ALL_VARIABLES))
