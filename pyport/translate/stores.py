"""Assigning to a part of a variable: `x(i) = v`, `s.a{k}.b = v`, `x(i) = []`."""

from collections.abc import Sequence
from typing import NamedTuple

from ..syntax import m_tree as m
from . import copies, expressions, forms, subscripts, variables
from .builtins import tables
from .code import Code, Untranslatable, called, listed, plus, spelt, text
from .flow import Variable, path_of
from .kinds import (
    CELL,
    COLUMN,
    ROW,
    SCALAR,
    STRUCT,
    UNKNOWN,
    Kind,
    Shape,
    Type,
    as_content,
    broadcast,
    join,
    padded,
    trimmed,
)
from .reconciling import reconciled
from .scope import Scope
from .subscripts import Picks, Subscript


class Store(NamedTuple):
    target: str  # empty if the value is a call that makes the change, such as `append`
    value: str
    may_be_in_place: bool = False  # so that `x = x + 1` may be `x += 1`


class Holder(NamedTuple):
    """What a part is assigned in."""

    code: Code
    is_direct: bool  # a change of `code` is a change of the variable
    may_grow: bool


def store(scope: Scope, place: m.Expr, value: Code) -> Store:
    if isinstance(place, m.Name):
        variable = scope.flow.at[place]
        own = variables.defined(scope, variable, value)
        is_number = own.kind.is_number and not (own.kind.rank or own.kind.may_be_blank)
        return Store(scope.name_of(variable), own.text, is_number)
    if value.is_spread:
        value = forms.converted(value, Kind())
    if isinstance(place, m.Field):
        return _field(scope, place, value)
    if not isinstance(place, m.Apply):
        raise Untranslatable("this assignment")
    holder = _holder(scope, place.base)
    if holder.code.kind.type is Type.TABLE:
        return store(scope, place.base, tables.with_entries(scope, holder.code, place, value))
    if isinstance(column := place.base, m.Field) and column.name:
        around = _holder(scope, column.parts[0]).code
        if around.kind.type is Type.TABLE and around.kind != tables.PROPERTIES:
            changed = tables.with_entries(scope, around, place, value, text(column.name))
            return store(scope, column.parts[0], changed)
    if holder.code.kind.type is Type.MAP:
        key = scope.spell(place.arguments[0])
        _note(scope, place.base, Kind(Type.MAP, item=as_content(value.kind)))
        return Store(
            spelt("{0}[{1}]", UNKNOWN, holder.code, key).text, _content(scope, place, value).text
        )
    scope.subscripted.add(place)
    is_of_numbers = not place.has_braces and holder.code.kind.type is not Type.MIXED
    if is_of_numbers and (given := subscripts.open_subscripts(scope, holder.code, place.arguments)):
        changed = called("ml.subsasgn", UNKNOWN, holder.code, value, *given)
        return store(scope, place.base, reconciled(changed, scope.seen(place.base)))
    return _items(scope, place, value) if place.has_braces else _elements(scope, place, value)


def _variable_of(scope: Scope, place: m.Expr) -> Variable:
    root = m.steps_of(place)[0]
    if root not in scope.flow.at:
        raise Untranslatable("this assignment")
    return scope.flow.at[root]


def _content(scope: Scope, place: m.Expr, value: Code) -> Code:
    return copies.kept_apart(
        scope, forms.natural(value), _variable_of(scope, place), path_of(place)
    )


def _note(scope: Scope, expr: m.Expr, kind: Kind) -> None:
    """Widen the kind of a variable, for a part of it that has come to be of this kind."""
    match expr:
        case m.Name():
            variable = scope.flow.at[expr]
            known = variable.kind
            if known and known.type is Type.OBJECT and kind.type is Type.STRUCT:
                kind = kind._replace(type=Type.OBJECT)
            if not known or known.type not in (Type.TABLE, Type.TIME):
                variables.widen(
                    scope,
                    variable,
                    kind._replace(
                        shapes=known.shapes if known and known.shape == kind.shape else kind.shapes
                    ),
                )
        case m.Field(parts=(outer, *_), name=name):
            _note(scope, outer, STRUCT._replace(fields=((name, as_content(kind)),) if name else ()))
        case m.Apply(parts=(outer, *_), has_braces=True):
            _note(scope, outer, CELL._replace(item=as_content(kind)))
        case m.Apply(parts=(outer, *given)):
            is_first = all(isinstance(one, m.Number) and one.value == 1 for one in given)
            seen = scope.seen(outer)
            shape = seen.shape if seen and seen.rank else ROW if len(given) == 1 else (True, True)
            _note(
                scope,
                outer,
                kind.with_shape(SCALAR if is_first and not (seen and seen.rank) else shape),
            )


def _holder(scope: Scope, expr: m.Expr) -> Holder:
    seen, has_grown = scope.seen(expr), scope.was_seen_to_grow(expr) or scope.is_careful
    if isinstance(expr, m.Name):
        variable = _variable_of(scope, expr)
        raw = expressions.read(scope, variable)
        may_grow = has_grown or (variable.may_grow and not seen)
        if not raw.is_natural:
            return Holder(raw.of(_as_stored(raw.kind, seen)), True, may_grow)
    else:
        has_grown |= isinstance(expr, m.Apply) and any(map(_is_just_past_end, expr.arguments))
        raw = _inner(scope, expr, may_be_absent=has_grown)
        has_grown |= not seen and raw.kind.is_unknown
        raw = _inner(scope, expr, may_be_absent=True) if has_grown else raw
    code = reconciled(raw, seen)
    if has_grown:  # so only the run can tell its length
        kind = code.kind._replace(may_be_blank=code.kind.may_be_blank or not code.kind.rank)
        return Holder(raw.of(kind)._replace(is_natural=False), False, True)
    return Holder(code, code.text == raw.text, False)


def _as_stored(kind: Kind, seen: Kind | None) -> Kind:
    is_turned = seen and kind.rank == seen.rank == 1 and kind.shape not in seen.shapes
    return (
        kind._replace(shape=seen.shape)
        if seen and is_turned and any(map(any, seen.shapes))
        else kind
    )


def _inner(scope: Scope, expr: m.Expr, may_be_absent: bool) -> Code:
    """A field or an item on the way to the part that is assigned, in its natural form."""
    outer = _holder(scope, expr.parts[0])
    if isinstance(expr, m.Field):
        key = text(expr.name) if expr.name else scope.spell(expr.parts[1])
        if outer.code.kind.type is Type.TABLE:
            return tables.column(outer.code, key, scope.seen(expr))
        one = outer.code if not outer.code.kind.rank else forms.as_scalar(outer.code)
        found = subscripts.field(one, key)
    else:
        assert isinstance(expr, m.Apply)
        scope.subscripted.add(expr)
        base = subscripts.assumed(
            outer.code, len(expr.arguments), Type.CELL if expr.has_braces else Type.STRUCT
        )
        key = _index(subscripts.subscripts_of(scope, base, expr.arguments), base.kind)
        if expr.has_braces:
            found = subscripts.contents(scope, base, expr.arguments)
        else:
            found = subscripts.indexed(scope, base, expr.arguments)
    if may_be_absent and outer.code.kind.type is not Type.OBJECT:
        found = called("ml.get", found.kind, outer.code, key)
    return found._replace(is_natural=True)


def _index(given: Sequence[Subscript], kind: Kind) -> Code:
    """As the helpers take subscripts."""
    if len(given) == 2 and kind.rank == 1:
        given = [given[0 if kind.shape == COLUMN else 1]]
    texts = listed(one.code for one in given).text
    if any(one.picks in (Picks.ALL, Picks.SLICE) for one in given):
        return Code(f"np.s_[{texts}]")
    return Code(f"({texts})" if given[1:] else texts)


def _field(scope: Scope, place: m.Field, value: Code) -> Store:
    outer = place.parts[0]
    key = text(place.name) if place.name else scope.spell(place.parts[1])
    _note(scope, place, value.kind)
    holder = _holder(scope, outer)
    kind = holder.code.kind
    if kind.type is Type.TABLE:
        return Store(*tables.with_column(holder.code, key, value))
    value = _content(scope, place, value)
    is_new = holder.may_grow and (kind.may_be_blank or not holder.is_direct)
    is_new |= _may_be_left_out(scope, outer)
    if kind.rank and not kind.is_always_scalar and kind.type is Type.STRUCT and not is_new:
        raise Untranslatable("an assignment to a field of several structs")
    if not is_new:
        one = forms.as_scalar(holder.code)
        return Store(subscripts.field(one, key).text, value.text, _is_number(value))
    if isinstance(outer, m.Field) and not scope.is_careful:
        around = _holder(scope, outer.parts[0])
        before = around.code.kind.field(outer.name)
        is_struct = around.code.kind.type is Type.STRUCT and not around.code.kind.rank
        if around.is_direct and is_struct and outer.name and not (before and before.may_be_blank):
            template = "{0}.setdefault({1}, dict())[{2}]"
            target = spelt(template, UNKNOWN, around.code, text(outer.name), key)
            return Store(target.text.replace(", dict())[", ", {})["), value.text)
    changed = called(
        "ml.with_field", kind if kind.type is Type.STRUCT else STRUCT, holder.code, key, value
    )
    return store(scope, outer, changed.of(changed.kind.with_shape(SCALAR)))


def _may_be_left_out(scope: Scope, expr: m.Expr) -> bool:
    """An optional argument, which `options.name = v` makes if the caller has not."""
    optional = scope.parameters[scope.fewest_arguments :]
    if not (isinstance(expr, m.Name) and expr.name in optional):
        return False
    variable = scope.flow.at[expr]
    is_first = all(scope.moment.order <= write.moment.order for write in variable.writes)
    return variable.is_parameter and (is_first or scope.is_careful)


def _is_number(value: Code) -> bool:
    return value.kind.is_number and not (value.kind.rank or value.kind.may_be_blank)


def _items(scope: Scope, place: m.Apply, value: Code) -> Store:
    """`c{k} = v` is `c(k) = {v}`."""
    content = _content(scope, place, value)
    own = spelt("[{0}]", CELL._replace(item=as_content(value.kind)), content)
    return _elements(scope, place, own._replace(items=(content,), shares=frozenset()))


def _shape_after(kind: Kind, given: Sequence[Subscript], value: Kind) -> Shape:
    """Of an array that an assignment may have made larger."""
    if len(given) == 1:
        stays = kind.rank or given[0].code.literal == 0 or given[0].picks is Picks.ALL
        return kind.shape if stays else ROW
    colons = sum(one.picks is Picks.ALL for one in given)
    is_long = [
        (value.rank >= colons or value.shape[min(axis, 1)]) and bool(value.rank)
        if one.picks is Picks.ALL
        else one.code.literal != 0
        for axis, one in enumerate(given)
    ]
    return broadcast(kind.shape, trimmed(is_long))


def _type_after(kind: Kind, value: Code, variable: Variable | None) -> Kind:
    own = variables.held(value, variable) if variable else value.kind
    own = own._replace(shapes=frozenset(), may_be_blank=False, constant=None)
    if kind.is_unknown:
        return own if not own.is_unknown else Kind(Type.DOUBLE)
    if kind.type is Type.CELL and own.type is not Type.CELL:
        return CELL._replace(item=as_content(own))
    keeps_type = own.is_unknown or (kind.type is Type.LOGICAL and value.literal in (0, 1))
    if keeps_type or kind.is_number != own.is_number:
        return kind._replace(constant=None)
    return own._replace(sparsity=kind.sparsity, class_name=kind.class_name or own.class_name)


def _elements(scope: Scope, place: m.Apply, value: Code) -> Store:
    holder = _holder(scope, place.base)
    variable = scope.flow.at[place.base] if isinstance(place.base, m.Name) else None
    before, seen = holder.code.kind, scope.seen(place.base)
    kind = _type_after(before, value, variable)
    base = (
        holder.code
        if not before.is_unknown
        else holder.code.of(kind.with_shape(SCALAR)._replace(may_be_blank=True))
    )
    given = subscripts.subscripts_of(scope, base, place.arguments)
    may_grow = holder.may_grow or before.is_unknown or any(one.is_past_end for one in given)
    is_partial = len(given) == 1 and given[0].picks not in (Picks.ONE, Picks.ALL)
    shape = (
        _shape_after(base.kind, given, value.kind) if may_grow or is_partial else base.kind.shape
    )
    if seen and seen.rank > 1:
        shape = broadcast(shape, seen.shape)
    kind = kind.with_shape(shape)._replace(
        sparsity=kind.sparsity if before.is_number else Kind().sparsity
    )
    _note(scope, place.base, kind)
    kind = join(base.kind, kind)
    if variable and variable.is_zero_based:
        value, base = plus(forms.as_ints(value), -1), base.unshifted
    if not kind.is_number and kind.type is not Type.CHAR:
        value = _as_items(scope, place, kind, value)
    elif kind.is_number:
        value = forms.numeric(value) if kind.is_sparse else forms.dense(value)
        if kind.is_integer_class and value.kind.class_name != kind.class_name:
            value = spelt(f"ml.cast({{0}}, {forms.dtype_of(kind)})", value.kind, value)
    keeps_type = (
        bool(variable and not variable.storage)
        or kind.type is before.type
        or (before.type is Type.DOUBLE and kind.type is Type.DOUBLE)
    )
    if holder.is_direct and keeps_type and base.kind.shape == kind.shape:
        if (
            len(given) == 1
            and _is_just_past_end(place.arguments[0])
            and (own := _append(base, value))
        ):
            return own
        if not may_grow and (own := _in_place(scope, place, base, given, value)):
            return own
    if holder.is_direct or not may_grow:
        base = forms.reshaped(base, kind.shape) if base.kind.rank < kind.rank else base
    elif kind.rank > 1:
        base = forms.lifted(base.of(kind._replace(shapes=kind.shapes | base.kind.taken)))
    given = given[: max(len(kind.shape), 2)]  # any further dimensions are 1 long
    if len(given) > 1 and kind.rank > 1 and value.kind.rank == 1:
        value = value if value.kind.is_list else forms.as_matrix(value)
    changed = called(
        "ml.assign", kind._replace(may_be_blank=False), base, _index(given, kind), value
    )
    if (
        variable
        and variable.storage != "global"
        and variable.kind
        and variable.kind.type is not Type.MIXED
    ):
        return Store(scope.name_of(variable), changed.text)
    return store(
        scope,
        place.base,
        changed._replace(kind=changed.kind._replace(shapes=seen.shapes if seen else frozenset())),
    )


def _as_items(scope: Scope, place: m.Apply, kind: Kind, value: Code) -> Code:
    """A list, of the cells or structs that are assigned."""
    if value.kind.type is kind.type and value.kind.rank:
        return copies.kept_apart(scope, value, _variable_of(scope, place), path_of(place))
    content = _content(scope, place, value)
    if kind.type is not Type.CELL:  # a field of any element may be assigned later
        content = copies.kept_apart(scope, value, _variable_of(scope, place), path_of(place))
    return spelt("[{0}]", kind.with_shape(ROW), content)._replace(items=(content,))


def _is_just_past_end(subscript: m.Expr) -> bool:
    match subscript:
        case m.Operation(operator="+", parts=(m.End(), m.Number(value=1))):
            return True
    return False


def _append(base: Code, value: Code) -> Store | None:
    if base.kind.is_list and value.items and len(value.items) == 1:
        return Store("", spelt("{0}.append({1})", UNKNOWN, base, value.items[0]).text)
    return None


def _in_place(
    scope: Scope, place: m.Apply, base: Code, given: Sequence[Subscript], value: Code
) -> Store | None:
    """None where NumPy's own assignment would not do."""
    kind = base.kind
    if kind.is_sparse or kind.type is Type.CHAR or kind.rank > max(len(given), 2):
        return None
    are_single = all(one.picks is Picks.ONE for one in given)
    if not kind.rank:
        is_one = kind.is_number and not any(one.is_array for one in given)
        return store(scope, place.base, forms.as_scalar(value)) if is_one else None
    if not kind.is_number:
        if not (are_single and value.items and len(value.items) == 1):
            return None
        template = "{0}[{1}]" if kind.rank == 1 or given[1:] else "{0}.T.flat[{1}]"
        index = (
            _index(given, kind).text.strip()
            if kind.rank == 1
            else listed(o.code for o in given).text
        )
        return Store(spelt(template, kind, base, Code(index)).text, value.items[0].text)
    if len(given) == 1:
        return _linear(base, given[0], value)
    own = subscripts.selection(base, given)
    if own.base.text != base.text:
        return None
    count, rank = sum(own.axes), value.kind.rank
    if rank and count < 2:
        value = forms.flat(value) if count else forms.as_scalar(value)
    elif rank == 1 and count == 2 and len(own.axes) == 2:
        value = value if value.kind.shape == ROW else forms.as_matrix(value)
    elif rank and rank != count:
        return None
    return Store(spelt("{0}[{1}]", kind, base, Code(own.subscripts)).text, value.text, own.is_view)


def _linear(base: Code, one: Subscript, value: Code) -> Store | None:
    kind, index = base.kind, one.code
    is_scalar = not value.kind.rank
    value = (
        forms.as_scalar(value)
        if one.picks is Picks.ONE
        else value
        if is_scalar
        else forms.flat(value)
    )
    if one.picks is Picks.MASK and index.kind.rank == kind.rank > 1:
        template = "{0}[{1}]" if is_scalar else "{0}.T[{1}.T]"
    else:
        template = "{0}[{1}]" if kind.rank == 1 else "{0}.T.flat[{1}]"
        index = forms.flat(index) if index.kind.rank > 1 else index
    return Store(spelt(template, kind, base, index).text, value.text, not one.is_array)


def deletion(scope: Scope, place: m.Apply) -> Store:
    scope.subscripted.add(place)
    holder = (
        _holder(scope, place.base).code
        if isinstance(place.base, m.Name)
        else scope.spell(place.base)
    )
    if holder.kind.type is Type.TABLE:
        return store(scope, place.base, tables.without(scope, holder, place))
    base = subscripts.assumed(holder, len(place.arguments))
    base = base if base.kind.rank or base.kind.type is Type.CHAR else forms.reshaped(base, ROW)
    given = subscripts.subscripts_of(scope, base, place.arguments)
    axis = next((at for at, one in enumerate(given) if one.picks is not Picks.ALL), 0)
    index = _index([given[axis]], Kind())
    if given[axis].code.kind.rank > 1:
        index = forms.flat(given[axis].code)
    if len(given) == 1 and base.kind.rank > 1:
        is_column = base.kind.taken <= {COLUMN, SCALAR}
        base = forms.flat(base).of(base.kind.with_shape(COLUMN if is_column else ROW))
    elif len(given) > 1 and base.kind.rank == 1 and not padded(base.kind.shape, len(given))[axis]:
        base = forms.as_matrix(base)
    is_array = base.kind.is_number and not base.kind.is_sparse and not scope.is_careful
    keywords = {"axis": str(axis)} if base.kind.rank > 1 else {}
    kind = base.kind._replace(shapes=frozenset())
    rest = called("np.delete" if is_array else "ml.delete", kind, base.unshifted, index, **keywords)
    rest = rest._replace(shares=frozenset()) if kind.is_number else rest
    return store(scope, place.base, plus(rest, base.shifted[1]) if base.shifted else rest)
