"""What a program does with its inputs, as far as its text shows. This guides the search, and
proposes which whole numbers a port is given as `int`.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ..dialect.catalogue import having
from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Apply, Expr, Field, Name, Number, Operation, Text
from ..syntax.py_source import PySource
from ..values.spelling import folded

Variable = tuple[str, str]  # its function, and its name with fields
Carried = Callable[[Expr | None, MSource, str], Iterator[Variable]]

_SIZES_FROM = {
    name: place
    for place, trait in enumerate(["takes_sizes", "takes_sizes_second", "takes_sizes_third"])
    for name in having(trait)
}
_ROUNDING = having("rounds_to_whole")
_FORGETTING = having("forgets_values")
_TUPLES = range(2, 9)
_TESTS = {"<", "<=", ">", ">=", "==", "~=", "~", "&", "|", "&&", "||"}


@dataclass(frozen=True)
class Roles:
    sizing: frozenset[str]  # inputs that decide a size, a range or a subscript
    sizes: frozenset[str]  # the same, without the subscripts
    fractional: frozenset[str]  # those that are rounded, or compared with a fraction
    tuples: frozenset[tuple[str, int]]  # inputs, each with a number that it is subscripted by
    port_integers: frozenset[str]  # folded names that the port turns into integers
    numbers: tuple[float, ...]  # written in either program
    words: tuple[str, ...]

    @classmethod
    def of(cls, sources: Sequence[MSource], scope: str, ports: Sequence[PySource]) -> "Roles":
        found = [e for m in sources for s in m.statements for e in s.walk()]
        numbers = {e.value for e in found if isinstance(e, Number)} - {None}
        words = {e.value for e in found if isinstance(e, Text)}
        nodes = [node for port in ports for node in ast.walk(port.tree)]
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        numbers |= {float(c) for c in constants if isinstance(c, int | float) and abs(c) < 1e300}
        words |= {c for c in constants if isinstance(c, str) and c.isidentifier()}

        def inputs(uses: Callable[[MStatement], Iterator[Expr]]) -> frozenset[str]:
            return frozenset(name for own, name in _feeding(sources, uses) if own == scope)

        return cls(
            sizing_inputs(tuple(sources), scope),
            inputs(_sizes_in),
            inputs(_fractions_in),
            frozenset((name, n) for n in _TUPLES if n in numbers for name in inputs(_picked_at(n))),
            frozenset(folded(name) for node in nodes for name in _made_whole(node)),
            tuple(sorted(number for number in numbers if number is not None)),
            tuple(sorted(w for w in words if w.isascii() and 0 < len(w) < 25 and "%" not in w)),
        )


@lru_cache(maxsize=256)
def sizing_inputs(sources: tuple[MSource, ...], scope: str) -> frozenset[str]:
    """Those that decide a size, a range or a subscript."""
    found = _feeding(sources, lambda s: chain(_sizes_in(s), _subscripts_in(s)))
    return frozenset(name for own, name in found if own == scope)


def _sizes_in(statement: MStatement) -> Iterator[Expr]:
    for expr in statement.walk():
        match expr:
            case Operation(operator=":"):
                yield from expr.parts
            case Apply(parts=(Name(name=name), *given)) if name in statement.calls:
                yield from given[_SIZES_FROM.get(name, len(given)) :]


def _subscripts_in(statement: MStatement) -> Iterator[Expr]:
    for outer in (*statement.places, *statement.expressions):
        for expr in (inner for inner in outer.walk() if isinstance(inner, Apply)):
            is_call = isinstance(expr.base, Name) and expr.base.name in statement.calls
            yield from () if is_call else expr.arguments


def _picked_at(number: int) -> Callable[[MStatement], Iterator[Expr]]:
    def arrays_in(statement: MStatement) -> Iterator[Expr]:
        for expr in statement.walk():
            if isinstance(expr, Apply) and getattr(expr.base, "name", "") not in statement.calls:
                picks = (one.value for one in expr.arguments if isinstance(one, Number))
                if number in picks:
                    yield expr.base

    return arrays_in


def _fractions_in(statement: MStatement) -> Iterator[Expr]:
    for expr in statement.walk():
        match expr:
            case Apply(parts=(Name(name=name), first, *_)) if name in _ROUNDING:
                yield first
            case Operation(operator=sign) if sign in _TESTS and any(map(_is_fraction, expr.parts)):
                yield from expr.parts


def _is_fraction(expr: Expr) -> bool:
    if isinstance(expr, Operation) and len(expr.parts) == 1:
        return _is_fraction(expr.parts[0])
    return isinstance(expr, Number) and not (expr.value or 0.0).is_integer()


def _feeding(
    sources: Sequence[MSource], uses: Callable[[MStatement], Iterator[Expr]]
) -> set[Variable]:
    """The variables whose values reach those uses."""
    used = ((use, m, s.scope) for m in sources for s in m.statements for use in uses(s))
    return upstream(sources, (v for use in used for v in variables_in(*use)), variables_in)


def upstream(
    sources: Sequence[MSource], ends: Iterable[Variable], carried: Carried
) -> set[Variable]:
    """These variables and all that they come from, through assignments and calls."""
    flows, found = _flows(tuple(sources), carried), set(ends)
    more = found
    while more := {v for target in more for v in flows.get(target, ())} - found:
        found |= more
    return found


@lru_cache(maxsize=8)
def _flows(sources: tuple[MSource, ...], carried: Carried) -> dict[Variable, set[Variable]]:
    functions = {name: own for source in sources for name, own in source.functions.items()}
    flows: defaultdict[Variable, set[Variable]] = defaultdict(set)
    for source in sources:
        for s in source.statements:
            for target in s.targets:
                flows[s.scope, target.name].update(carried(s.value, source, s.scope))
        for use in (use for use in source.uses if use.name.name in functions):
            parameters = functions[use.name.name].parameters
            for name, given in zip(parameters, use.arguments, strict=False):
                flows[use.name.name, name].update(carried(given, source, use.statement.scope))
    return flows


def variables_in(expr: Expr | None, source: MSource, scope: str) -> Iterator[Variable]:
    """Those whose numbers go into its value."""
    pending = [expr] if expr else []
    while pending:
        match inner := pending.pop():
            case Name() | Field() if name := dotted(inner):
                yield scope, name
            case Apply(parts=(Name(name=name), *given)) if not source.is_variable(name, scope):
                pending += [] if name in _FORGETTING else given
            case Apply() | Field():
                pending.append(inner.parts[0])
            case Operation(operator=sign) if sign in _TESTS:
                pass
            case _:
                pending += inner.parts


def dotted(expr: Expr) -> str:
    if isinstance(expr, Field) and expr.name and (base := dotted(expr.parts[0])):
        return f"{base}.{expr.name}"
    return expr.name if isinstance(expr, Name) else ""


def _made_whole(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name("range"), given):
            yield from (n.id for one in given for n in ast.walk(one) if isinstance(n, ast.Name))
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("int"), [ast.Name()])):
            yield name
        case ast.Call(ast.Attribute(ast.Name(name), "astype"), [ast.Name("int")]):
            yield name
