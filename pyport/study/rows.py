"""Match the lines of one function with those of its port."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum, auto
from itertools import groupby, pairwise

from ..syntax.py_source import PySource
from ..syntax.source import Source, Statement
from ..values.spelling import folded
from .counterparts import Scope


@dataclass(frozen=True)
class Row:
    """Lines that belong together, by their numbers."""

    m: Sequence[int]
    py: Sequence[int]


class Clue(Enum):
    """The surest first. Each is tried only between the matches that those before it have made."""

    TAG = auto()
    NAMES = auto()
    WORDS = auto()  # of a comment, or of a line such as `else`
    KIND = auto()


@dataclass(frozen=True)
class Piece:
    """A statement, or a line that is none."""

    first: int
    last: int
    clues: dict[Clue, Hashable]


def rows_of(
    m: Scope, m_lines: Sequence[int], ported: Sequence[Scope], py_lines: Sequence[int]
) -> list[Row]:
    """Every one of these lines stands in one row, in order."""
    port = ported[0].source
    omitted = port.omitted if isinstance(port, PySource) else {}
    starts = {n: s.line for s in m.statements for n in range(s.line, s.last_line + 1)}
    theirs = [_piece(s, s.line) for s in m.statements if s.line not in omitted]
    ours = [
        _piece(s, starts.get(s.claims or 0)) for py in ported for s in py.statements if not s.added
    ]
    matches = _matches(
        _in_order(theirs + _other_lines(m, m_lines)),
        _in_order(ours + _other_lines(ported[0], py_lines)),
        list(Clue),
    )
    rows = _with_gaps(_joined(list(matches)), m_lines, py_lines)
    return [part for row in rows for part in _parted(row, omitted)]


def _parted(row: Row, omitted: dict[int, str]) -> list[Row]:
    """Lines that the port leaves out stand alone, so that its reason can stand beside them."""
    parts = [Row(list(lines), []) for _, lines in groupby(row.m, key=omitted.get)]
    if parts and parts[-1].m[0] not in omitted:
        return [*parts[:-1], Row(parts[-1].m, row.py)]
    return [*parts, Row([], row.py)] if row.py else parts


def _piece(statement: Statement, tag: int | None) -> Piece:
    names = tuple(folded(target.name) for target in statement.targets)
    clues: dict[Clue, Hashable] = {Clue.NAMES: (statement.kind, names), Clue.KIND: statement.kind}
    if tag:
        clues[Clue.TAG] = tag
    return Piece(statement.line, statement.last_line, clues)


def _other_lines(scope: Scope, lines: Sequence[int]) -> list[Piece]:
    source: Source = scope.source
    texts = source.text.split("\n")
    signature = source.functions[scope.name].line if scope.name else None
    taken = {n for s in source.statements for n in range(s.line, s.last_line + 1)}
    pieces = []
    for number in lines:
        if number == signature:
            pieces.append(Piece(number, number, {Clue.TAG: "signature"}))
        elif number not in taken and (words := texts[number - 1].strip(" \t%#\"':")):
            pieces.append(Piece(number, number, {Clue.WORDS: words}))
    return pieces


def _in_order(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: piece.first)


Match = tuple[Piece, Piece]


def _matches(theirs: list[Piece], ours: list[Piece], clues: list[Clue]) -> Iterator[Match]:
    if not (theirs and ours and clues):
        return
    # A piece that lacks the clue gets a key that equals no other.
    keys = [[piece.clues.get(clues[0], object()) for piece in side] for side in (theirs, ours)]
    matcher = SequenceMatcher(None, keys[0], keys[1], autojunk=False)
    for change, a, a_end, b, b_end in matcher.get_opcodes():
        if change == "equal":
            yield from zip(theirs[a:a_end], ours[b:b_end], strict=True)
        else:
            yield from _matches(theirs[a:a_end], ours[b:b_end], clues[1:])


def _joined(matches: list[Match]) -> list[tuple[range, range]]:
    """Statements that share a line, as in `a = 2; b = 3;`, share a row."""
    spans: list[tuple[range, range]] = []
    for theirs, ours in matches:
        m, py = range(theirs.first, theirs.last + 1), range(ours.first, ours.last + 1)
        if spans and (m.start < spans[-1][0].stop or py.start < spans[-1][1].stop):
            m_before, py_before = spans.pop()
            m = range(m_before.start, max(m.stop, m_before.stop))
            py = range(py_before.start, max(py.stop, py_before.stop))
        spans.append((m, py))
    return spans


def _with_gaps(
    spans: list[tuple[range, range]], m_lines: Sequence[int], py_lines: Sequence[int]
) -> Iterator[Row]:
    cuts = [(0, 0)]
    for m, py in spans:
        cuts += [(m.start, py.start), (m.stop, py.stop)]
    cuts.append((max(m_lines, default=0) + 1, max(py_lines, default=0) + 1))
    for (m_start, py_start), (m_stop, py_stop) in pairwise(cuts):
        row = Row(
            [n for n in m_lines if m_start <= n < m_stop],
            [n for n in py_lines if py_start <= n < py_stop],
        )
        if row.m or row.py:
            yield row
