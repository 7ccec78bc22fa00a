"""The unusual cases that a program's text shows it to reckon with, or to be at risk from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from ..check.roles import Carried, Variable, dotted, upstream, variables_in
from ..dialect.catalogue import cases, having
from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Apply, Expr, Field, Name, Number, Operation, Text
from ..syntax.source import root_of

_REARRANGING, _MEASURING = having("rearranges"), having("measures_size")
_ORDERING, _EQUALITY = {"<", "<=", ">", ">="}, {"==", "~=", "!="}
_LOGIC = {"~", "!", "&", "|", "&&", "||"}
_TRANSPOSES = {"'", ".'"}


class Case(StrEnum):
    """traits.toml says which builtins bear on each."""

    NEGATIVE = auto()
    ZERO = auto()
    NONBINARY = auto()
    HALF = auto()
    SATURATION = auto()  # beyond an integer class
    TIE = auto()
    EDGE = auto()  # of a grid or a bin
    UNSORTED = auto()
    ASYMMETRIC = auto()
    DIAGONAL = auto()  # that is not zero
    NAN = auto()
    INF = auto()
    COMPLEX = auto()
    EMPTY = auto()
    SINGLE = auto()
    ROW = auto()  # a matrix that has only one


Found = Iterator[tuple[Case, Expr]]


@dataclass(frozen=True)
class Cases:
    """Each with the name of an input."""

    expected: frozenset[tuple[str, Case]]  # "" stands for what the program computes
    traps: frozenset[tuple[str, Case]]

    @classmethod
    def of(cls, sources: Sequence[MSource], scope: str) -> "Cases":
        tests = [(*t, m, s.scope) for m in sources for s in m.statements for t in _tests_in(s, m)]
        tests += [
            (*t, m, name) for m in sources for name in m.functions for t in _declared(m, name)
        ]
        traps = [(*t, m, s.scope) for m in sources for s in m.statements for t in _calls(s, "trap")]

        def inputs(
            found: list[tuple[Case, Expr, MSource, str]], carried: Carried
        ) -> set[tuple[str, Case]]:
            ends: defaultdict[Case, set[Variable]] = defaultdict(set)
            for case, expr, source, own in found:
                ends[case].update(carried(expr, source, own))
            reached = ((v, case) for case in ends for v in upstream(sources, ends[case], carried))
            return {(name, case) for (own, name), case in reached if own == scope}

        # That `a - b` may be negative says nothing of `a`, but a NaN in `a` is one in `a - b`.
        aims = inputs(traps, variables_in)
        expected = inputs(tests + traps, _unchanged_in)
        expected |= {(name, case) for name, case in aims if case is Case.NAN}
        return cls(frozenset(expected | {("", case) for case, *_ in tests}), frozenset(aims))

    def expects(self, name: str, case: Case) -> bool:
        return not self.expected.isdisjoint([(name, case), (root_of(name), case)])

    def traps_of(self, name: str) -> list[Case]:
        return sorted({case for own, case in self.traps if own in (name, root_of(name))})


def _calls(statement: MStatement, kind: Literal["trap", "expects"]) -> Found:
    """A word such as 'omitnan' counts as a call, and so does a bare `Inf`."""
    for expr in statement.walk():
        match expr:
            case Apply(parts=(Name(name=name), *given)) if name in statement.calls and given:
                words = [e.value for one in given for e in one.walk() if isinstance(e, Text)]
                for word in [name, *words] if kind == "expects" else [name]:
                    for case, place, count in cases(kind).get(word, ()):
                        if place < len(given) and count in (None, len(given)):
                            yield Case(case), given[place]
            case Name(name=name) if name in statement.calls:
                yield from ((Case(one.case), expr) for one in cases(kind).get(name, ()))


def _declared(source: MSource, scope: str) -> Found:
    for declaration in (d for block in source.functions[scope].blocks for d in block.declarations):
        for validator in declaration.validators:
            for one in cases("expects").get(dotted(validator), ()):
                yield Case(one.case), Name(0, 0, (), declaration.name)


def _tests_in(statement: MStatement, source: MSource) -> Found:
    yield from _calls(statement, "expects")
    if statement.value and statement.keyword in ("if", "elseif", "while"):
        yield Case.ZERO, statement.value
    if statement.value and statement.keyword == "switch":
        yield from ((case, statement.value) for case in (Case.NEGATIVE, Case.ZERO))
    for expr in statement.walk():
        match expr:
            case Operation(operator=sign) if sign in _LOGIC:
                yield from ((Case.ZERO, part) for part in expr.parts)
            case Operation(operator=sign, parts=(left, right)) if sign in _ORDERING | _EQUALITY:
                yield from _compared(left, right, sign in _ORDERING, source, statement.scope)
                yield from _compared(right, left, sign in _ORDERING, source, statement.scope)
        match expr:  # A == A', A - A' or isequal(A, A')
            case Operation(parts=(left, right)) | Apply(parts=(_, left, right)):
                is_turned = getattr(right, "operator", "") in _TRANSPOSES
                is_same = is_turned and dotted(left) and dotted(left) == dotted(right.parts[0])
                if is_same and "*" not in getattr(expr, "operator", ""):
                    yield Case.ASYMMETRIC, left


def _compared(value: Expr, other: Expr, is_ordering: bool, source: MSource, scope: str) -> Found:
    if set(_unchanged_in(value, source, scope)) & set(_unchanged_in(other, source, scope)):
        yield from ((case, value) for case in (Case.UNSORTED, Case.TIE, Case.ASYMMETRIC))
    for bound in (_number(expr) for expr in _meanings(other, source, scope)):
        if bound is None:
            continue
        if bound < 0 or (bound == 0 and is_ordering):
            yield Case.NEGATIVE, value
        if bound <= 0 or bound in (1, 2):
            yield Case.ZERO, value
        if bound != 1 or is_ordering:
            yield Case.NONBINARY, value
        for meaning in _meanings(value, source, scope):
            match meaning:
                case Apply(parts=(Name(name="diff"), array, *_)):
                    yield from ((case, array) for case in (Case.UNSORTED, Case.TIE))
                case Apply(parts=(Name(name=name), array, *_)) if name in _MEASURING - {"ndims"}:
                    if bound == 0 or is_ordering:
                        yield Case.EMPTY, array
                    if bound == 1 or (bound > 1 and is_ordering):
                        yield Case.SINGLE, array


def _meanings(expr: Expr, source: MSource, scope: str) -> list[Expr]:
    """With what is assigned to it, if it is a variable."""
    own = (s for s in source.statements if s.scope == scope) if isinstance(expr, Name) else ()
    return [expr, *(s.value for s in own if s.value and dotted(expr) in map(dotted, s.places))]


def _number(expr: Expr) -> float | None:
    match expr:
        case Operation(operator="-", parts=(Number(value=float(size)),)):
            return -size
    return expr.value if isinstance(expr, Number) else None


def _unchanged_in(expr: Expr | None, source: MSource, scope: str) -> Iterator[Variable]:
    """The variable whose very numbers it holds, if there is one."""
    match expr:
        case Name() | Field() if name := dotted(expr):
            yield scope, name
        case Apply(parts=(Name(name=name), *given)) if not source.is_variable(name, scope):
            if given and name in _REARRANGING:
                yield from _unchanged_in(given[0], source, scope)
        case Apply() | Field() | Operation(operator="(" | "'" | ".'"):
            yield from _unchanged_in(expr.parts[0], source, scope)
