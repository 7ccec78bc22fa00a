"""Assigning to a whole variable, which is how each gets its kind."""

from ..syntax import m_tree as m
from . import copies, forms
from .code import Code, plus
from .flow import Need, Variable
from .kinds import MATRIX, Kind, Type, as_content, join
from .scope import Scope


def held(value: Code, variable: Variable) -> Kind:
    """The kind that a value gives to its variable. It is `int` only if the code counts with it."""
    kind = value.kind
    for source in value.sources if variable.need else ():
        source.need = max(source.need, variable.need)
    if not variable.need:
        return (
            kind._replace(type=Type.WHOLE) if kind.type is Type.INT and not value.is_count else kind
        )
    must_be_whole = variable.need is Need.STRICT and not variable.may_have_fraction
    is_whole = kind.type is Type.DOUBLE and kind.was_whole and must_be_whole and not kind.class_name
    may_be_int = kind.type is Type.WHOLE and (must_be_whole or not kind.rank)
    return kind._replace(type=Type.INT) if is_whole or may_be_int else kind


def widen(scope: Scope, variable: Variable, kind: Kind) -> Kind:
    known = variable.kind
    if known and scope.is_dead:
        return known
    if variable.storage == "global":
        kind = as_content(kind)
    joined = join(known, kind) if known else kind
    if joined.rank == 1 and joined.lies_either_way and joined.is_number and scope.keeps_orientation:
        joined = joined._replace(shape=MATRIX)
    variable.kind = joined
    return joined


def defined(scope: Scope, variable: Variable, value: Code) -> Code:
    """What is assigned to the variable's name."""
    if value.is_spread:
        value = forms.converted(value, Kind())
    kind = widen(scope, variable, held(value, variable))
    if value.kind.type is Type.BLANK or value.kind.rank < kind.rank:
        variable.may_grow = True
    if variable.storage == "global":
        return copies.kept_apart(scope, forms.natural(value), variable)
    scope.definitions[variable].append(value)
    if variable.is_list:
        return Code("[]", kind)
    value = forms.converted(value, kind)
    if kind.type is Type.COMPLEX and kind.rank and any(variable.changes) and not kind.is_sparse:
        value = forms.with_type(value.of(value.kind.with_type(Type.DOUBLE)), kind)
    if (
        variable.is_zero_based
        and value.kind.type is not Type.BLANK
        and not value.text.startswith("np.empty(0")
    ):
        value = plus(value, -1)
    return copies.kept_apart(scope, value, variable)


def appended(place: m.Expr, value: m.Expr | None) -> m.Expr | None:
    """The `v` of `x(end + 1) = v`, or of `x = [x, v]`."""
    match place, value:
        case m.Apply(
            parts=(m.Name(), m.Operation(operator="+", parts=(m.End(), m.Number(value=1)))),
            has_braces=False,
        ), _:
            return value
        case m.Name(name=name), m.Brackets(parts=(m.Name(name=first), last), is_cell=False):
            return last if name == first else None
    return None
