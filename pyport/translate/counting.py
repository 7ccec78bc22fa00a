"""Which variables count from zero, and which are lists that grow.

Either choice is right for any variable, since each use is converted. These rules only pick the
variables whose uses need no conversion.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from ..syntax import m_tree as m
from .code import Code
from .flow import Variable, places_of
from .kinds import Type
from .scope import Scope
from .variables import appended

_MEASURES = {"numel", "length", "isempty", "size"}
_IGNORE_A_SHIFT = {*_MEASURES, "diff"}
_REARRANGE = {"flip", "fliplr", "flipud", "flipdim", "sort", "unique"}
_SUBSCRIPT, _NEUTRAL, _NUMBER = "subscript", "neutral", "number"


def choose_lists(scope: Scope) -> None:
    for variable in scope.flow.variables:
        kind, writes = variable.kind, variable.writes
        if (
            not (kind and kind.is_number and kind.rank == 1)
            or variable.storage
            or variable.is_parameter
        ):
            continue
        appends = [write for write in writes if write.statement in scope.appends]
        starts = (write for write in writes if write not in appends)
        if appends and all(_is_blank(write.statement) for write in starts) and not kind.class_name:
            loops = frozenset().union(*(write.moment.loops for write in appends))
            variable.is_list = all(_suits_a_list(scope, read, loops) for read in variable.reads)


def _is_blank(node: m.Node) -> bool:
    match node:
        case m.Assignment(target=m.Name(), value=m.Brackets(parts=(), is_cell=False)):
            return True
    return False


def _suits_a_list(scope: Scope, read: m.Name, loops: Collection[m.Node]) -> bool:
    """While it grows, it must not be made an array on every pass."""
    parent, node = scope.flow.parents[read], _statement_of(scope, read)
    is_growing = not scope.flow.moments[node].loops.isdisjoint(loops)
    is_own_append = node in scope.appends and isinstance(parent, m.Brackets)
    is_asked = isinstance(parent, m.Apply) and (
        parent.base is read or _name_of(parent) in _MEASURES
    )
    return is_own_append or is_asked or not is_growing


def _statement_of(scope: Scope, expr: m.Expr) -> m.Node:
    parent = scope.flow.parents[expr]
    return parent if isinstance(parent, m.Node) else _statement_of(scope, parent)


def _name_of(call: m.Apply) -> str:
    return call.base.name if isinstance(call.base, m.Name) else ""


def choose_zero_based(scope: Scope, is_pinned: bool) -> None:
    """A pinned function keeps MATLAB's values outside."""
    by_name: defaultdict[str, list[Variable]] = defaultdict(list)
    for variable in scope.flow.variables:
        by_name[_key(scope, variable)].append(variable)
    outside = {*scope.parameters, *scope.outputs} if is_pinned else set()
    uses = {
        name: [use for one in own for read in one.reads for use in _uses(scope, read, one)]
        for name, own in by_name.items()
        if name not in outside and all(map(_may_be_an_index, own))
    }
    chosen, last = set(uses), None
    while chosen != last:
        last = chosen
        chosen = {
            name
            for name in last
            if all(use in (_SUBSCRIPT, _NEUTRAL) or use[1:] in last for use in uses[name])
            if _is_made_an_index(scope, by_name[name], uses[name], last)
        }
    for name in chosen:
        for variable in by_name[name]:
            variable.is_zero_based = True


def _key(scope: Scope, variable: Variable) -> str:
    """The `index` setting goes by name, so variables that it may concern choose together."""
    is_declared = not scope.routine.name or variable.name in (*scope.parameters, *scope.outputs)
    return variable.name if is_declared else f"{variable.name} {id(variable)}"


def _may_be_an_index(variable: Variable) -> bool:
    kind = variable.kind
    return bool(kind and kind.type is Type.INT and not (variable.storage or kind.constant))


def _is_made_an_index(
    scope: Scope, variables: list[Variable], uses: list[str], chosen: Collection[str]
) -> bool:
    if any(own.is_parameter for own in variables):
        return (
            _SUBSCRIPT in uses and all(not own.writes for own in variables) and _NEUTRAL not in uses
        )
    found = False
    for own in variables:
        loops = scope.loop_values[own]
        appends = [scope.appends[w.statement] for w in own.writes if w.statement in scope.appends]
        if any(
            not isinstance(w.place, m.Name) and w.statement not in scope.appends for w in own.writes
        ):
            return False
        values = [code for code in scope.definitions[own] if code.text != "\0" or not loops]
        is_counter = _SUBSCRIPT in uses and any(own in code.sources for code in values)
        for code in [*loops, *values, *appends]:
            if code.kind.type is Type.BLANK or (code in values and appends):
                continue
            is_from_one = code.span and (code.span.first.literal == 1 or _SUBSCRIPT in uses)
            if _is_an_index(scope, code, chosen) or (
                is_from_one and (code in loops or _SUBSCRIPT in uses)
            ):
                found = True
            elif not (is_counter and (own in code.sources or code.literal)):
                return False
        found |= is_counter
    return found


def _is_an_index(scope: Scope, code: Code, chosen: Collection[str]) -> bool:
    if code.sources:
        return any(_key(scope, source) in chosen for source in code.sources)
    return bool(code.shifted and code.shifted[1] == 1)


def _uses(scope: Scope, expr: m.Expr, variable: Variable) -> Iterator[str]:
    """What becomes of a value: one of the three words, or "=" and the variable that gets it."""
    parent = scope.flow.parents[expr]
    match parent:
        case m.Apply() if expr in scope.passed_as_indices:
            yield _SUBSCRIPT
        case m.Operation(operator="(" | "'" | ".'" | "+") | m.Brackets(is_cell=False):
            yield from _uses(scope, parent, variable)
        case m.Operation(operator="-", parts=(left, _)) if left is expr:
            yield from _uses(scope, parent, variable)
        case m.Operation(operator=":", parts=parts) if expr in (parts[0], parts[-1]):
            is_count = variable.is_parameter
            yield from [_NUMBER] if is_count else _uses(scope, parent, variable)
        case m.Operation(operator="==" | "~=" | "<" | "<=" | ">" | ">=", parts=(left, right)):
            is_bound = left is expr and parent.operator in ("<=", ">")
            is_plain = (
                is_bound
                or isinstance(right, m.Number)
                or all(_is_counter(scope, p) for p in (left, right))
            )
            yield _NEUTRAL if is_plain else _NUMBER
        case m.Apply() if parent in scope.subscripted:
            yield from _uses(scope, parent, variable) if parent.base is expr else [_SUBSCRIPT]
        case m.Apply() if _name_of(parent) in _IGNORE_A_SHIFT and parent.parts[1] is expr:
            yield _NEUTRAL
        case m.Apply() if _name_of(parent) in _REARRANGE and parent.parts[1] is expr:
            yield from _uses(scope, parent, variable)
        case m.Clause(keyword="for" | "parfor", heading=(m.Name() as name, *_)):
            yield f"={_key(scope, scope.flow.at[name])}"
        case m.Assignment(value=value) if len(places := places_of(parent)) == 1:
            is_whole = isinstance(places[0], m.Name) or appended(places[0], value)
            target = scope.flow.at.get(m.steps_of(places[0])[0])
            yield f"={_key(scope, target)}" if is_whole and target else _NUMBER
        case _:
            yield _NUMBER


def _is_counter(scope: Scope, expr: m.Expr) -> bool:
    return expr in scope.flow.at and bool(scope.loop_values[scope.flow.at[expr]])
