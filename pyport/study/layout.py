"""Set .m files and their ports side by side. The .m keeps its order, and the port follows it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..syntax.m_source import MSource
from ..syntax.py_source import PySource
from ..syntax.source import Kind, Source, Statement
from .counterparts import Counterparts, Scope, counterparts
from .excerpts import Excerpt, first_line, imports_for
from .rows import Row, rows_of

LineId: TypeAlias = str  # as in a link: m17 and py20, or m2-17 in a second file


@dataclass(frozen=True)
class Section:
    """Rows under one pair of file names. A file that nothing matches stands alone."""

    m: Source | None
    py: Source | None
    rows: Sequence[Row]


@dataclass(frozen=True)
class Layout:
    m_files: Sequence[MSource]
    py_files: Sequence[PySource]
    sections: Sequence[Section]

    @cached_property
    def _lines(self) -> set[tuple[Path, int]]:
        found = set()
        for section in self.sections:
            for row in section.rows:
                found |= {(section.m.path, line) for line in row.m} if section.m else set()
                found |= {(section.py.path, line) for line in row.py} if section.py else set()
        return found

    def line_id(self, file: Path, line: int) -> LineId | None:
        """None for a line that is not on the page."""
        if (file, line) not in self._lines:
            return None
        sides: dict[str, Sequence[Source]] = {"m": self.m_files, "py": self.py_files}
        for side, sources in sides.items():
            for number, source in enumerate(sources, 1):
                if source.path == file:
                    return f"{side}{line}" if number == 1 else f"{side}{number}-{line}"
        return None

    def twin_of(self, source: Source, head: Statement) -> tuple[Source, Statement] | None:
        """The loop or the branch that stands beside one of the other language."""
        return self._twins.get((source.path, head.line, head.kind))

    @cached_property
    def _twins(self) -> dict[tuple[Path, int, Kind], tuple[Source, Statement]]:
        sources = (*self.m_files, *self.py_files)
        heads = {(f.path, s.line, s.kind): s for f in sources for s in reversed(f.statements)}
        twins: dict[tuple[Path, int, Kind], tuple[Source, Statement]] = {}
        for section in self.sections:
            for row, kind in product(section.rows, (Kind.LOOP, Kind.BRANCH)):
                if (m := section.m) and (py := section.py) and row.m and row.py:
                    theirs, ours = (m.path, row.m[0], kind), (py.path, row.py[0], kind)
                    if theirs in heads and ours in heads:
                        twins |= {theirs: (py, heads[ours]), ours: (m, heads[theirs])}
        return twins


class _Placed(NamedTuple):
    m: Source | None
    py: Source | None
    row: Row


def side_by_side(
    m_files: Sequence[MSource],
    py_files: Sequence[PySource],
    entry: Collection[str] = (),
    wanted: Collection[Path] = (),
) -> Layout:
    """Besides each side's first file, it has those with a counterpart, and those `wanted`."""
    pairs = counterparts(m_files, py_files, entry)
    paired = [scope for m, ported in pairs.items() for scope in (m, *ported)]
    shown = {m_files[0].path, py_files[0].path, *wanted, *(scope.source.path for scope in paired)}
    m_files = [m for m in m_files if m.path in shown]
    py_files = [py for py in py_files if py.path in shown]
    owners = {source: _owners(source, paired) for source in (*m_files, *py_files)}
    placed = [row for m in m_files for row in _rows_of_file(m, pairs, owners)]
    for py in py_files:
        placed = _with_unmatched(placed, py, _lines_of([None], owners[py]))
    sections = [
        Section(m, py, [each.row for each in group])
        for (m, py), group in groupby(placed, key=lambda each: (each.m, each.py))
    ]
    return Layout(m_files, py_files, sections)


def one_function(m: Scope, port: Excerpt | None, helpers: Sequence[Excerpt] = ()) -> Layout:
    """Without the rest of either file, but for the port's helpers and the imports that they use."""
    assert isinstance(m.source, MSource)
    m_lines = _own_lines(m)
    if not port:
        return Layout([m.source], [], [Section(m.source, None, [Row([n], []) for n in m_lines])])
    rows = [Row(m_lines, port.lines)]
    if port.is_function:
        scope = Scope(port.source, port.name)
        rows = rows_of(m, m_lines, [scope], _own_lines(scope))
    sections = [Section(m.source, port.source, rows)]
    sections += [Section(None, helper.source, [Row([], helper.lines)]) for helper in helpers]
    files = list(dict.fromkeys(excerpt.source for excerpt in (port, *helpers)))
    for file in files:
        at = next(n for n, section in enumerate(sections) if section.py is file)
        if lines := imports_for([e for e in (port, *helpers) if e.source is file]):
            sections[at] = replace(sections[at], rows=[Row([], lines), *sections[at].rows])
    return Layout([m.source], files, sections)


def _own_lines(scope: Scope) -> list[int]:
    texts = scope.source.text.rstrip("\n").split("\n")
    lines = list(_span(scope, texts))
    while lines and not texts[lines[-1] - 1].strip():
        lines.pop()
    return lines


Owners = dict[int, Scope | None]  # for each line of a file


def _owners(source: Source, paired: Iterable[Scope]) -> Owners:
    """A line belongs to the innermost scope around it that has a counterpart."""
    texts = source.text.rstrip("\n").split("\n")
    spans = {scope: _span(scope, texts) for scope in paired if scope.source is source}
    owners: Owners = dict.fromkeys(range(1, len(texts) + 1))
    for scope in sorted(spans, key=lambda scope: (bool(scope.name), -len(spans[scope]))):
        owners |= dict.fromkeys(spans[scope], scope)
    return owners


def _span(scope: Scope, texts: list[str]) -> range:
    """With the comments and decorators above it, and the blank lines below."""
    source = scope.source
    if not scope.name:
        return range(1, len(texts) + 1)
    first = last = source.functions[scope.name].line
    if isinstance(source, MSource):
        end = source.functions[scope.name].end
        last = source.data[:end].rstrip().count(b"\n") + 1
    elif isinstance(source, PySource):
        last = source.last_lines[first]
        first = first_line(source, first)
    while first > 1 and texts[first - 2].lstrip().startswith(("%", "#", "@")):
        first -= 1
    while last < len(texts) and not texts[last].strip():
        last += 1
    return range(first, last + 1)


def _lines_of(scopes: Collection[Scope | None], owners: Owners) -> list[int]:
    return [line for line, owner in owners.items() if owner in scopes]


def _rows_of_file(m: MSource, pairs: Counterparts, owners: dict[Source, Owners]) -> list[_Placed]:
    after_line: defaultdict[int, list[_Placed]] = defaultdict(list)
    for scope, ported in pairs.items():
        if scope.source is not m:
            continue
        py, m_lines = ported[0].source, _lines_of([scope], owners[m])
        line = min(m_lines, default=1)
        for row in rows_of(scope, m_lines, ported, _lines_of(ported, owners[py])):
            line = row.m[0] if row.m else line
            after_line[line].append(_Placed(m, py, row))
    # Lines with no counterpart stay under the heading of those before them.
    beside = after_line[min(after_line)][0].py if after_line else None
    placed = []
    for line, owner in owners[m].items():
        if not owner:
            placed.append(_Placed(m, beside, Row([line], [])))
        placed += after_line[line]
        beside = placed[-1].py if placed else beside
    return placed


def _with_unmatched(placed: list[_Placed], py: PySource, lines: list[int]) -> list[_Placed]:
    """Imports and the like go before the file's matched lines, and the rest after them."""
    own = [at for at, each in enumerate(placed) if each.py is py]
    if not own:
        return [*placed, _Placed(None, py, Row([], lines))]
    first_matched = min((n for at in own for n in placed[at].row.py), default=0)
    head = Row([], [n for n in lines if n < first_matched])
    tail = Row([], [n for n in lines if n >= first_matched])
    start, stop = own[0], own[-1] + 1
    before = [placed[start]._replace(row=head)] if head.py else []
    after = [placed[stop - 1]._replace(row=tail)] if tail.py else []
    return [*placed[:start], *before, *placed[start:stop], *after, *placed[stop:]]
