"""Make copies of .m files note the class and the shape of each expression, for drafts.

Long loops are cut short, since their later passes seldom show a new shape. So such a run's values
are no answer, and nothing is judged by them.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..syntax import m_tree as m
from ..syntax.edits import Edits
from ..syntax.m_source import MSource, MStatement
from ..syntax.source import Kind

# Those of a Map and an inputParser, which `x.name` alone would call.
_METHODS = {"isKey", "keys", "values", "remove", "length", "parse", "addRequired", "addOptional"}
_METHODS |= {"addParameter", "addParamValue"}


class Spot(NamedTuple):
    """An expression; or a parameter, with its function's place."""

    file: Path
    start: int
    end: int
    parameter: str = ""


class Sight(NamedTuple):
    class_name: str
    size: tuple[int, ...]  # with 2 for any greater length
    is_complex: bool
    is_sparse: bool
    is_whole: bool


@dataclass(eq=False)
class ShapeProbes:
    files: Container[Path]
    methods: Container[str] = ()  # of the user's classes
    _numbers: dict[Spot, int] = field(default_factory=dict)
    _loops: dict[Spot, int] = field(default_factory=dict)

    def read(self, notes: Iterable[str]) -> Iterator[tuple[Spot, Sight | None]]:
        """None where an assignment to a part of that value made it, or made it larger."""
        spots = list(self._numbers)
        for note in notes:
            class_name, probe, *rest = note.split()
            traits, size = (text == "1" for text in rest[:3]), tuple(map(int, rest[3:]))
            yield spots[int(probe) - 1], Sight(class_name, size, *traits) if rest else None

    def edit(self, source: MSource, edits: Edits) -> None:
        for function in source.functions.values():
            for name in function.parameters if function.body_start else ():
                probe = self._number(Spot(source.path, function.start, function.end, name))
                code = f"if builtin('exist', '{name}', 'var'), pyport__seen({probe}, {name}); end; "
                edits.before(function.body_start or 0, code if name != "~" else "")
        called = {use.name for use in source.uses}
        for statement in source.statements:
            if statement.keyword != "declared" and not isinstance(statement.value, m.Command):
                self._on_values(source, statement, called, edits)
            if statement.kind is Kind.ASSIGN:
                self._on_places(source, statement, edits)
            elif statement.kind is Kind.LOOP and statement.body_start:
                spot = Spot(source.path, statement.start, statement.end)
                loop = self._loops.setdefault(spot, len(self._loops) + 1)
                edits.before(statement.start, f"pyport__has_looped(-{loop}); ")
                edits.before(statement.body_start, f"if pyport__has_looped({loop}), break; end; ")

    def _on_values(
        self, source: MSource, statement: MStatement, called: set[m.Name], edits: Edits
    ) -> None:
        found = list(statement.walk())
        bases = {e.parts[0] for e in found if isinstance(e, m.Apply | m.Field)}
        # These may give no value, or several.
        bare = {e.parts[0] for e in found if isinstance(e, m.Lambda | m.HandleTo)}
        if statement.value and (statement.kind is Kind.CALL or statement.places[1:]):
            bare.add(statement.value)
        for expr in found:
            is_called = expr in bases and (
                m.steps_of(expr)[0] in called or self._may_be_a_method(expr)
            )
            if is_called or expr in bare or not _is_worth_seeing(expr, statement):
                continue
            probe = self._number(Spot(source.path, expr.start, expr.end))
            if expr not in bases and (
                isinstance(expr, m.Field) or getattr(expr, "has_braces", False)
            ):
                edits.wrap(expr, f"pyport__seen_all({probe}, ", "){:}")
            else:
                edits.wrap(expr, f"pyport__seen({probe}, ", ")")

    def _on_places(self, source: MSource, statement: MStatement, edits: Edits) -> None:
        for place in statement.places:
            *holders, last = m.steps_of(place)
            for step in holders or ([last] if isinstance(last, m.Name) else []):
                code = source.data[step.start : step.end].decode(errors="surrogateescape")
                probe = self._number(Spot(source.path, step.start, step.end))
                if not holders:
                    edits.after(statement.end, f"pyport__seen({probe}, {code}); ")
                elif "\n" not in code:
                    edits.before(statement.start, f"try, pyport__sized(-{probe}, {code}); end; ")
                    edits.after(statement.end, f"try, pyport__sized({probe}, {code}); end; ")

    def _may_be_a_method(self, expr: m.Expr) -> bool:
        return isinstance(expr, m.Field) and (expr.name in _METHODS or expr.name in self.methods)

    def _number(self, spot: Spot) -> int:
        return self._numbers.setdefault(spot, len(self._numbers) + 1)


def _is_worth_seeing(expr: m.Expr, statement: MStatement) -> bool:
    match expr:
        case m.Operation(operator="(" | ":" | "&&" | "||"):
            return False
        case m.Operation(operator="&" | "|"):  # in a condition, these may skip their second half
            return statement.kind not in (Kind.BRANCH, Kind.LOOP)
        case m.Operation() | m.Brackets():
            return not all(isinstance(part, m.Number | m.Text) for part in expr.parts)
    return isinstance(expr, m.Name | m.Apply | m.Field)
