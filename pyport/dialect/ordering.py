"""Find the uses of <, <=, > and >= that a complex number may reach.

A call around every comparison would make a scalar loop several times slower. So only these get a
guard, and only in a second run.
"""

import re
from collections.abc import Iterator

from ..syntax.edits import Edits
from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Apply, Expr, Field, Lambda, Name, Number, Operation, names_in
from ..values.model import Value, is_numeric, is_sparse, leaves_in
from .catalogue import having
from .flow import Flow, Variable, variable
from .operators import is_only_shown

_ORDERINGS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_GIVE_LOGICALS = {*_ORDERINGS, "==", "~=", "~", "&", "&&", "|", "||"}
_MAKE_COMPLEX = having("makes_complex")
_MAKE_REAL = having("makes_real")
_IMAGINARY = re.compile(rb"[\d.][ij]\b")


def in_doubt(
    sources: list[MSource], inputs: dict[str, Value]
) -> Iterator[tuple[MSource, MStatement, Operation]]:
    given = set(_complex_inputs(sources[0], inputs))
    if not (given or any(map(_may_make_complex, sources))):
        return
    flow = _Complex(sources, given)
    for source in sources:
        for statement in (s for s in source.statements if not is_only_shown(s)):
            found = list(statement.walk())
            # What an anonymous function is given is not followed, so it may be anything.
            unknown = {name for e in found if isinstance(e, Lambda) for name in e.parameters}
            for expr in (e for e in found if isinstance(e, Operation) and e.operator in _ORDERINGS):
                if (unknown and unknown & names_in(expr)) or any(
                    flow.may_be(side, source, statement.scope) for side in expr.parts
                ):
                    yield source, statement, expr


def guard(comparison: Operation, edits: Edits) -> None:
    left, right = comparison.parts
    edits.wrap(comparison, f"(pyport__ordered(@{_ORDERINGS[comparison.operator]}, ", "))")
    edits.replace(left.end, right.start, ", ")


def _may_make_complex(source: MSource) -> bool:
    is_called = any(use.name.name in _MAKE_COMPLEX for use in source.uses)
    return is_called or bool(_IMAGINARY.search(source.data))


def _complex_inputs(source: MSource, inputs: dict[str, Value]) -> Iterator[Variable]:
    """A function takes its inputs by place, and a script by name."""
    scope, names = (source.main.name, source.main.parameters) if source.main else ("", [*inputs])
    for place, value in enumerate(inputs.values() if names else ()):
        arrays = (leaf for leaf in leaves_in(value) if is_numeric(leaf) or is_sparse(leaf))
        if any(array.dtype.kind == "c" for array in arrays):
            yield variable(source, scope, names[min(place, len(names) - 1)])


class _Complex(Flow):
    def may_be(self, expr: Expr, source: MSource, scope: str) -> bool:
        pending = [expr]
        while pending:  # no recursion, since a long sum is a deep tree
            match inner := pending.pop():
                case Number(text=text) if text[-1] in "ij":
                    return True
                case Name(name=name) | Apply(parts=(Name(name=name), *_)):
                    if source.is_variable(name, scope):
                        if self.holds_one(source, scope, name):
                            return True
                    elif name in self.functions:
                        if self.returns_one(name):
                            return True
                    elif name in _MAKE_COMPLEX:
                        return True
                    elif name not in _MAKE_REAL:
                        pending += inner.parts[1:]
                case Apply() | Field():
                    pending.append(inner.parts[0])
                case Operation(operator=operator) if operator in _GIVE_LOGICALS:
                    pass
                case _:
                    pending += inner.parts
        return False
