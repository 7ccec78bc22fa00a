"""Whole assignment statements, to one place or to several."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from ..syntax import m_tree as m
from . import forms, sizes, variables
from .builtins.call import AS_MANY
from .code import ITEM, Code, Untranslatable, called, filled, item, plus, several, spelt, text
from .flow import is_deletion, places_of
from .kinds import CELL, NOTHING, UNKNOWN, Kind, Type
from .reconciling import reconciled
from .scope import Scope
from .stores import Store, deletion, store

_IN_PLACE = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def assignment(scope: Scope, node: m.Assignment) -> list[str]:
    """The first statement stands for the .m's. Any others convert what it has assigned."""
    places, value = places_of(node), node.value
    assert value
    if isinstance(node.target, m.Brackets) and (lines := _to_items(scope, places, value)):
        return lines
    if len(places) > 1:
        return _to_several(scope, places, value)
    [place] = places
    if isinstance(place, m.Ignored):
        return [scope.spell(value).text]
    if isinstance(place, m.Apply) and is_deletion(node):
        return [_as_text(deletion(scope, place))]
    if line := _append(scope, place, value):
        return [line]
    code = scope.spell(value)
    if code.kind == NOTHING:
        if code.text.startswith("super()"):
            return [code.text]
        raise Untranslatable("the value of a function that gives none")
    if isinstance(place, m.Name) and not scope.seen(value):
        code = reconciled(code, scope.seen(place))
    if isinstance(place, m.Name) and (seen := scope.seen(place)) and _contradicts(seen, code.kind):
        variables.widen(scope, scope.flow.at[place], seen)
    return [_as_text(store(scope, place, code))]


def _contradicts(seen: Kind, inferred: Kind) -> bool:
    """As after `s = []` and `s = [s, 1]`, where another branch makes `s` a text."""
    return seen.is_number and inferred.type is Type.CHAR


def _append(scope: Scope, place: m.Expr, value: m.Expr) -> str:
    """For a vector that is a list while it grows."""
    root = m.steps_of(place)[0]
    if not (last := variables.appended(place, value)) or root not in scope.flow.at:
        return ""
    code, variable = scope.spell(last), scope.flow.at[root]
    if code.kind.is_number and not (code.kind.rank or code.kind.may_be_blank or code.is_spread):
        scope.appends[scope.statement] = code
    if not variable.is_list:
        return ""
    code = (
        forms.with_type(code, variable.kind)
        if variable.kind and variable.kind.type is Type.INT
        else code
    )
    return (
        f"{scope.name_of(variable)}.append({plus(code, -1 if variable.is_zero_based else 0).text})"
    )


def _as_text(own: Store) -> str:
    if not own.target:
        return own.value
    if own.may_be_in_place and own.value.startswith(f"{own.target} "):
        match ast.parse(own.value.replace(ITEM, "_"), mode="eval").body:
            case ast.BinOp(left=left, op=sign) if type(
                sign
            ) in _IN_PLACE and left.end_col_offset == len(own.target.encode()):
                rest = own.value[len(own.target) + 3 :]
                return f"{own.target} {_IN_PLACE[type(sign)]}= {rest}"
    return "" if own.target == own.value else f"{own.target} = {own.value}"


def _to_items(scope: Scope, places: Sequence[m.Expr], value: m.Expr) -> list[str]:
    """`[c{:}, rest] = f(x)`, where only the run can tell how many outputs are asked for."""
    first, *rest = places
    match first:
        case m.Apply(has_braces=True, parts=(cell, m.Colon())):
            count = sizes.numel(scope.spell(cell))
        case m.Field(parts=(holder,)) if not rest and _is_struct_array(scope, holder):
            count = sizes.numel(scope.spell(holder))
        case m.Apply(has_braces=True, parts=(_, m.Operation(operator=":") as subscript)):
            span = scope.spell(subscript).span
            is_from_one = span and span.first.literal == span.step.literal == 1
            count = (
                forms.as_int(span.last)
                if span and is_from_one
                else sizes.numel(scope.spell(subscript))
            )
        case _:
            return []
    scope.outputs_asked, scope.has_asked = plus(count, len(rest)).text, False
    try:
        call = scope.spell(value, AS_MANY)
    finally:
        scope.outputs_asked = ""
    is_list = call.is_spread and not call.results  # as in `[s.name] = c{:}`
    if call.results or not (scope.has_asked or is_list):
        raise Untranslatable("outputs of this call in a list of values")
    outputs = Code("outputs", CELL)
    stores = [_to_list(scope, first, spelt("{0}[:{1}]", CELL, outputs, count))]
    for number, place in enumerate(rest):
        own = spelt("{0}[{1}]", UNKNOWN, outputs, plus(count, number))._replace(is_natural=True)
        stores += (
            []
            if isinstance(place, m.Ignored)
            else [store(scope, place, reconciled(own, scope.seen(place)))]
        )
    given = f"ml.copy(list({call.text}))" if is_list else f"ml.outputs({call.text})"
    return [f"outputs = {given}", *map(_as_text, stores)]


def _is_struct_array(scope: Scope, expr: m.Expr) -> bool:
    variable = scope.flow.at.get(m.steps_of(expr)[0])
    if not (variable and variable.kind):
        return False
    kind = scope.spell(expr).kind
    return kind.type is Type.STRUCT and kind.rank == 1


def _to_list(scope: Scope, place: m.Expr, items: Code) -> Store:
    if isinstance(place, m.Apply):
        return store(scope, replace(place, has_braces=False), items)
    assert isinstance(place, m.Field)
    structs = scope.spell(place.parts[0])
    kind = structs.kind._replace(fields=(*structs.kind.fields, (place.name, UNKNOWN)))
    changed = called("ml.with_fields", kind, structs, text(place.name), items)
    return store(scope, place.parts[0], changed)


def _to_several(scope: Scope, places: Sequence[m.Expr], value: m.Expr) -> list[str]:
    call = scope.spell(value, len(places))
    if call.is_spread and not call.results:
        call = several(call, *[item(call.kind, is_natural=True)] * len(places))
    if len(call.results) < len(places):
        raise Untranslatable(f"{len(places)} outputs of this call")
    stores = []
    for place, result in zip(places, call.results, strict=False):
        if isinstance(place, m.Ignored):
            stores.append(Store("_", ITEM))
            continue
        result = (
            result._replace(shares=call.shares) if call.text and result.text == ITEM else result
        )
        seen = scope.seen(place) if isinstance(place, m.Name) else None
        stores.append(store(scope, place, reconciled(result, seen, scope.is_careful)))
    if call.text:
        return _unpacked(stores, call, places)
    stores = [own for own in stores if own.target != "_"]
    if not all(own.target for own in stores):
        return list(map(_as_text, stores))
    targets, values = (
        ", ".join(own.target for own in stores),
        ", ".join(own.value for own in stores),
    )
    return [f"{targets} = {values}" if stores else ""]


def _unpacked(stores: Sequence[Store], call: Code, places: Sequence[m.Expr]) -> list[str]:
    targets, later = [], []
    for number, (own, place) in enumerate(zip(stores, places, strict=True), 1):
        if own.target and own.value == ITEM:
            targets.append(own.target)
        else:
            targets.append(name := own.target if isinstance(place, m.Name) else f"output{number}")
            later.append(_as_text(own._replace(value=filled(Code(own.value), Code(name)).text)))
    spare = len(call.results) - len(stores)
    targets += ["*_"] if call.is_spread or spare > 1 else ["_"] * spare
    return [f"{', '.join(targets)} = {call.text}", *later]
