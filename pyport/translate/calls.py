"""Calls of the project's functions, of methods and of handles; and the making of handles."""

from collections.abc import Sequence
from itertools import takewhile

from ..syntax import m_tree as m
from ..values.spelling import partner
from . import builtins, forms
from .builtins.call import AS_MANY, Call
from .code import (
    Code,
    Level,
    Untranslatable,
    called,
    filled,
    item,
    keyword,
    listed,
    plus,
    several,
    shared_by,
    spelt,
)
from .flow import Moment
from .interface import Interface, Slot
from .kinds import HANDLE, MATRIX, NOTHING, UNKNOWN, Kind, Sparsity, Type, as_content
from .scope import Scope

__all__ = ["Call"]


def named(call: Call) -> Code:
    scope, name = call.scope, call.name
    if name in scope.nested:
        return _of_function(scope.nested[name], Code(scope.nested[name].name), call)
    if scope.codebase.method("", name):
        for place, given in enumerate(call.arguments):
            is_open = given.kind.is_unknown and not (
                builtins.has(name) or scope.codebase.is_function(name, scope.routine)
            )
            is_object = given.kind.type is Type.OBJECT or is_open
            if is_object and (method := scope.codebase.method(given.kind.class_name, name)):
                if place:  # Python would look for the method on the first argument
                    own = spelt(f"type({{0}}).{method.name}", UNKNOWN, given)
                    return _of_function(method, own, call)
                return _of_method(method, given, call, call.arguments[1:])
    if scope.codebase.is_function(name, scope.routine):
        kinds = [given.kind for given in takewhile(lambda own: not own.is_spread, call.arguments)]
        is_open = call.nargout == AS_MANY or any(given.is_spread for given in call.arguments)
        callee = scope.codebase.callee(name, scope.routine, kinds, is_open)
        if callee.is_constant:
            return imported(scope, callee)._replace(is_natural=True)
        return _of_function(callee, imported(scope, callee), call)
    return builtins.spelling_of(call, applied)


def imported(scope: Scope, callee: Interface) -> Code:
    scope.imports.add((callee.module, callee.name.partition(".")[0]))
    return Code(callee.name)


def method_of(holder: Code, call: Call) -> Code | None:
    """For `holder.name(...)`, if that is no field."""
    kind = holder.kind
    if kind.type is Type.MAP:
        return named(
            Call(call.scope, call.name, (), call.nargout, call.node, [holder, *call.arguments])
        )
    if kind.type is Type.OBJECT and (
        method := call.scope.codebase.method(kind.class_name, call.name)
    ):
        return _of_method(method, holder, call, call.arguments)
    return None


def inherited(call: Call, head: m.Inherited) -> Code:
    """`obj@Parent(...)` in a constructor, and `name@Parent(obj, ...)` in a method."""
    scope, own = call.scope, head.parts[0]
    assert isinstance(own, m.Name)
    if own.name in scope.outputs:
        given = listed(map(forms.natural, call.arguments))
        return spelt("super().__init__({0})", NOTHING, given)
    if not (method := scope.codebase.method(head.parent, own.name)):
        raise Untranslatable(f"{own.name}@{head.parent}")
    return _of_method(method, Code("super()"), call, call.arguments[1:])


def _of_method(method: Interface, holder: Code, call: Call, rest: Sequence[Code]) -> Code:
    function = spelt(f"{{0}}.{method.name}", UNKNOWN, holder)
    return _of_function(method, function, call, rest, skipped=0 if method.is_static else 1)


def _of_function(
    callee: Interface,
    function: Code,
    call: Call,
    given: Sequence[Code] | None = None,
    skipped: int = 0,
) -> Code:
    given = call.arguments if given is None else given
    slots = callee.parameters[skipped:]
    count = next((at for at, one in enumerate(given) if one.is_spread), len(given))
    names = [option.name for option in callee.options]
    while names and count > 1 and partner(given[count - 2].word or "", names):
        count -= 2
    count = min(count, len(slots))
    arguments = [_passed(one, slot) for one, slot in zip(given[:count], slots, strict=False)]
    arguments += _keywords(callee, given[count:]) if names else map(forms.natural, given[count:])
    if callee.takes_nargout and call.nargout != AS_MANY:
        arguments.append(keyword("nargout", str(call.nargout)))
    elif callee.takes_nargout and call.scope.outputs_asked:
        arguments.append(keyword("nargout", call.scope.outputs_asked))
    call.scope.has_asked |= call.nargout == AS_MANY
    nodes = zip(call.nodes, slots, strict=False)
    call.scope.passed_as_indices |= {node for node, slot in nodes if slot.is_zero_based}
    made = spelt("{0}({1})", NOTHING, function, listed(arguments))
    if not callee.gives_new_values:
        made = made._replace(shares=shared_by(given) | forms.ELSEWHERE)
    outputs = [item(slot.kind, slot.is_zero_based, slot.is_natural) for slot in callee.outputs]
    if callee.has_varargout:
        outputs += [item(is_natural=True)] * max(call.nargout - len(outputs), 1)
    if any(one.kind.rank < slot.kind.rank for one, slot in zip(given, slots, strict=False)):
        outputs = [_narrowed(one, call.seen_output(at)) for at, one in enumerate(outputs)]
    if not outputs or (callee.gives_a_tuple and call.nargout in (0, AS_MANY)):
        return made
    if callee.gives_a_tuple:
        return several(
            made._replace(is_spread=callee.has_varargout or callee.gives_as_asked), *outputs
        )
    return filled(outputs[0], made)


def _narrowed(result: Code, seen: Kind | None) -> Code:
    """A function that also takes matrices gives a matrix for our vector."""
    kind = result.kind
    if not seen or result.is_natural or not (seen.is_number and kind.is_number):
        return result
    return forms.reshaped(result, seen.shape) if seen.rank < kind.rank else result


def _keywords(callee: Interface, rest: Sequence[Code]) -> list[Code]:
    slots, found = {option.name: option for option in callee.options}, []
    for name, value in zip(rest[::2], rest[1::2], strict=False):
        if own := partner(name.word or "", slots):
            found.append(keyword(own, _passed(value, slots[own])))
    if 2 * len(found) != len(rest):
        raise Untranslatable(f"options of {callee.name} that are not spelt out")
    return found


def _passed(code: Code, slot: Slot) -> Code:
    kind, own = slot.kind, code.kind
    if slot.is_zero_based or (kind.type is Type.INT and (own.is_number or own.is_unknown)):
        code = plus(forms.as_ints(code, slot.need), -1 if slot.is_zero_based else 0)
    if slot.is_natural and not (kind.rank > 1 and kind.lies_either_way):
        return forms.natural(code)
    if own.type is Type.COMPLEX and kind.is_number and kind.type is not Type.COMPLEX:
        code = called("ml.narrowed", own._replace(type=Type.DOUBLE), code)
    if kind.is_sparse and kind.taken == {MATRIX} and own.is_number and not own.is_sparse:
        own = own.with_shape(MATRIX)._replace(sparsity=Sparsity.SPARSE)
        return called("scipy.sparse.csc_array", own, forms.as_matrix(code))
    is_lifted_there = own.shape in kind.shapes and not kind.lies_either_way
    is_alike = own.type is kind.type or (own.is_number and kind.is_number)
    if kind.type is not Type.MIXED and (not is_alike or (own.rank < kind.rank and is_lifted_there)):
        return code
    return forms.converted(code, kind)


def through_handle(handle: Code, call: Call) -> Code:
    given = listed(map(forms.natural, call.arguments))
    made = spelt("{0}({1})", handle.kind.item or UNKNOWN, handle, given)
    made = made._replace(shares=given.shares | forms.ELSEWHERE)
    call.scope.has_asked |= call.nargout == AS_MANY
    if call.nargout > 1:
        return several(made._replace(is_spread=True), *[item(is_natural=True)] * call.nargout)
    if call.nargout == 1 and call.scope.codebase.has_handles_of_several_outputs:
        made = called("ml.first", made.kind, made)
    return made._replace(is_natural=call.nargout == 1)


def applied(call: Call, function: m.Expr, given: Sequence[Code]) -> Code:
    """The function that `feval`, `cellfun` or the like is given, called on these arguments."""
    scope, nargout = call.scope, call.nargout
    node = call.node if call.name in ("feval", "bsxfun") else None
    match function:
        case m.HandleTo(parts=(m.Name(name=name),)) | m.Text(value=name):
            return named(Call(scope, name, (), nargout, node, given))
        case m.Lambda(parameters=names, parts=(body,)) if len(names) == len(given):
            with scope.binding(dict(zip(names, given, strict=True))):
                return scope.spell(body, nargout)
    handle = scope.spell(function)
    if handle.kind.is_text:
        raise Untranslatable("a function whose name is in a variable")
    return through_handle(handle, Call(scope, "", (), nargout, node, given))


def handle_to(scope: Scope, name: str) -> Code:
    callee = scope.nested.get(name)
    if callee or scope.codebase.is_function(name, scope.routine):
        callee = callee or scope.codebase.callee(name, scope.routine, [], is_pinned=True)
        own = Code(callee.name) if name in scope.nested else imported(scope, callee)
        if callee.gives_a_tuple and not scope.codebase.has_handles_of_several_outputs:
            return Code(f"lambda *given: {own.text}(*given)[0]", HANDLE, Level.LAMBDA)
        return own.of(HANDLE)
    for names in ("x", "x, y"):
        given = [Code(one, is_natural=True) for one in names.split(", ")]
        try:
            body = named(Call(scope, name, given=given))
        except (Untranslatable, IndexError, ValueError):
            continue
        function = body.text.removesuffix(f"({names})")
        if function.replace(".", "").isidentifier() and function != body.text:
            return Code(function, HANDLE)
        if not body.results:
            return Code(f"lambda {names}: {body.text}", HANDLE, Level.LAMBDA)
    raise Untranslatable(f"@{name}")


def anonymous(scope: Scope, expr: m.Lambda) -> Code:
    """MATLAB keeps the values that the variables have now, where Python would look again."""
    body, texts, bound = expr.parts[0], [], {}
    for place, name in enumerate(expr.parameters):
        own = "_" * (place + 1) if name == "~" else scope.name_for(name)
        texts.append(f"*{own}" if name == "varargin" else own)
        is_rest = name == "varargin"
        bound[name] = (
            Code(f"list({own})", Kind(Type.CELL, (False, True)))
            if is_rest
            else Code(own, is_natural=True)
        )
    is_call = isinstance(body, m.Apply) and scope.codebase.has_handles_of_several_outputs
    with scope.binding(bound):
        value = scope.spell(body, AS_MANY if is_call else 1)
    if value.text.startswith("raise ") or not (value.text or value.results):
        raise Untranslatable("an anonymous function that gives no value")
    if value.results:
        value = value if value.text else spelt("({0},)", UNKNOWN, listed(value.results))
    kept = []
    for variable in dict.fromkeys(scope.flow.at[e] for e in body.walk() if e in scope.flow.at):
        later = [w for w in scope.writes_to(variable.name) if _may_replace(scope, w.moment)]
        if (later or variable.storage) and variable.storage != "global":
            own = scope.name_of(variable)
            is_changed = any(not isinstance(write.place, m.Name) for write in later)
            kept.append(f"{own}=ml.copy({own})" if is_changed else f"{own}={own}")
    if kept and "varargin" not in expr.parameters:
        texts.append("*")
    result = forms.natural(value)
    heading = f"lambda {', '.join([*texts, *kept])}".rstrip()
    return Code(
        f"{heading}: {result.text}", HANDLE._replace(item=as_content(result.kind)), Level.LAMBDA
    )


def _may_replace(scope: Scope, moment: Moment) -> bool:
    """`f = @(x) f(x) + 1` replaces a variable in the very statement that keeps it."""
    return moment.may_follow(scope.moment) or moment == scope.moment
