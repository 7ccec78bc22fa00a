"""Spell any expression."""

from ..syntax import m_tree as m
from . import brackets, calls, forms, nargin, operators, subscripts
from .builtins import tables
from .code import Code, Untranslatable, called, number, plus, spelt, text
from .flow import Variable
from .kinds import DOUBLE, LOGICAL, TEXT, UNKNOWN, Kind, Type, join
from .reconciling import reconciled
from .scope import Scope

_METHOD_NAMES = {
    **{"+": "plus", "-": "minus", ".*": "times", "*": "mtimes", "./": "rdivide", "/": "mrdivide"},
    **{"\\": "mldivide", "^": "mpower", ".^": "power", "==": "eq", "~=": "ne", "<": "lt"},
    **{">": "gt", "<=": "le", ">=": "ge", "'": "ctranspose", ".'": "transpose", "~": "not"},
}


def spell(scope: Scope, expr: m.Expr, nargout: int = 1) -> Code:
    code = _unreconciled(scope, expr, nargout)
    if code.results and nargout == 1:
        code = forms.first_of(code)
    if code.results or isinstance(expr, m.Number | m.Text):
        return code
    return reconciled(code, scope.seen(expr), scope.is_careful)


def read(scope: Scope, variable: Variable) -> Code:
    kind, name = variable.kind or UNKNOWN, scope.name_of(variable)
    has_memory = not (kind.is_text or (kind.is_number and not kind.rank))
    shares = frozenset([(variable, ())] if has_memory else [])
    code = Code(name, kind, shares=shares, sources=frozenset([variable]))
    if variable.storage == "global":
        return code._replace(
            kind=join(scope.codebase.global_kind(variable.name), kind), is_natural=True
        )
    if kind.type is Type.MIXED:
        return code._replace(kind=UNKNOWN, is_natural=True)
    if variable.is_list:
        array = f"np.array({name}, dtype={forms.dtype_of(kind)})"
        code = code._replace(text=array, as_list=name, shares=frozenset())
    return plus(code, 1) if variable.is_zero_based else code


def _unreconciled(scope: Scope, expr: m.Expr, nargout: int) -> Code:
    match expr:
        case m.Number():
            return _number(expr)
        case m.Text(value=value, is_string=is_string):
            return text(value).of(Kind(Type.STRING)) if is_string else text(value)
        case m.Keyword(name=name):
            return text(name)
        case m.Colon():
            return text(":")
        case m.End() if scope.ends:
            return scope.ends[-1]
        case m.Name(name=name) if name in scope.bound:
            return scope.bound[name]
        case m.Name() if expr in scope.flow.at:
            return read(scope, scope.flow.at[expr])
        case m.Operation():
            return _operation(scope, expr, nargout)
        case m.Brackets():
            rows = [[scope.spell(item) for item in row] for row in expr.rows]
            return (
                brackets.cell_of(rows, scope.is_all_careful)
                if expr.is_cell
                else brackets.concatenated(rows, scope.is_careful)
            )
        case m.Lambda():
            return calls.anonymous(scope, expr)
        case m.HandleTo(parts=(m.Name(name=name),)):
            return calls.handle_to(scope, name)
        case m.Name() | m.Apply() | m.Field() | m.Inherited():
            return _reference(scope, expr, nargout)
    raise Untranslatable("this syntax")


def _number(expr: m.Number) -> Code:
    spelling = expr.text.lower().replace("d", "e") if expr.text[:2].lower() != "0x" else expr.text
    if spelling[:2].lower() in ("0x", "0b"):
        raise Untranslatable("a hexadecimal or binary number")
    if spelling[-1] in "ij":
        size = float(spelling[:-1])
        return Code(f"{int(size) if size.is_integer() else size!r}j", Kind(Type.COMPLEX))
    value = float(spelling)
    if value == float("inf"):
        return Code("np.inf", DOUBLE)
    return number(
        value,
        ""
        if spelling.isdigit() and value < 2**31
        else spelling.lstrip("0") + ".0"
        if spelling.isdigit()
        else spelling,
    )


def _operation(scope: Scope, expr: m.Operation, nargout: int) -> Code:
    operator = expr.operator
    if operator == "(":
        return scope.spell(expr.parts[0], min(nargout, 1))
    if test := nargin.test_in(scope, expr):
        return test
    if operator in ("&&", "||"):
        left = _single(scope.spell(expr.parts[0]), scope.seen(expr.parts[0]))
        return operators.short_circuit(operator, left, _if_reached(scope, expr.parts[1]))
    parts = [_single(scope.spell(part), scope.seen(part)) for part in expr.parts]
    if any(part.kind.type is Type.OBJECT for part in parts) and operator in _METHOD_NAMES:
        name = "uminus" if operator == "-" and not parts[1:] else _METHOD_NAMES[operator]
        return calls.named(calls.Call(scope, name, given=parts, node=expr))
    if operator == ":":
        return operators.colon(parts)
    if len(parts) == 1:
        return _unary(operator, parts[0], scope.seen(expr))
    operator = {".+": "+", ".-": "-"}.get(operator, operator)
    return operators.binary(operator, parts[0], parts[1], scope.seen(expr), scope.is_careful)


def _if_reached(scope: Scope, expr: m.Expr) -> Code:
    """In `ischar(f) && f(1) == '@'`, the test keeps a handle from what has no spelling for one."""
    try:
        return _single(scope.spell(expr), scope.seen(expr))
    except Untranslatable as error:
        scope.partial_gaps.append(error)
        return called("ml.untranslated", LOGICAL, text(str(error)))


def _unary(operator: str, operand: Code, seen: Kind | None) -> Code:
    own = operators.unary(operator, operand)
    if own.kind.type is Type.CHAR and own.kind.rank == 2 and seen and seen.is_text:
        return spelt('"".join({0})', TEXT, operand)  # a column of letters
    return own


def _single(code: Code, seen: Kind | None) -> Code:
    """`c{k}` and `s.name` may stand for several values, but not as an operand."""
    if not code.is_spread:
        return code
    return reconciled(spelt("{0}[0]", code.kind, code)._replace(is_natural=True), seen)


def _dotted_name(scope: Scope, expr: m.Expr) -> str:
    """Of a function, which may be in a package or a class."""
    match expr:
        case m.Name(name=name) if not scope.is_variable(expr):
            return name
        case m.Field(parts=(holder,), name=name) if outer := _dotted_name(scope, holder):
            is_function = scope.codebase.is_function(outer, scope.routine)
            whole = f"{outer}.{name}"
            return (
                whole if scope.codebase.is_function(whole, scope.routine) or not is_function else ""
            )
    return ""


def _reference(scope: Scope, expr: m.Expr, nargout: int) -> Code:
    is_call = isinstance(expr, m.Apply) and not expr.has_braces
    head, given = (expr.parts[0], expr.parts[1:]) if is_call else (expr, ())
    if isinstance(head, m.Inherited):
        return calls.inherited(calls.Call(scope, "", given, nargout, expr), head)
    if name := _dotted_name(scope, head):
        return calls.named(calls.Call(scope, name, given, nargout, expr))
    if isinstance(head, m.Field):
        holder = _single(scope.spell(head.parts[0]), scope.seen(head.parts[0]))
        call = calls.Call(scope, head.name, given, nargout, expr)
        if method := calls.method_of(holder, call):
            return method
        base = _field(scope, holder, head)
        if not is_call:
            return base
        base = reconciled(base, scope.seen(head), scope.is_careful)
    else:
        base = scope.spell(expr.parts[0])
    assert isinstance(expr, m.Apply)
    return _applied(scope, _single(base, scope.seen(expr.base)), expr, nargout)


def _field(scope: Scope, holder: Code, expr: m.Field) -> Code:
    name = text(expr.name) if expr.name else scope.spell(expr.parts[1])
    if holder.kind.type in (Type.TABLE, Type.TIME):
        return tables.column(holder, name, scope.seen(expr))
    if holder.kind.class_name == "MException":
        templates = {"message": "str({0})", "identifier": 'getattr({0}, "identifier", "")'}
        if expr.name not in templates:
            raise Untranslatable(f"the {expr.name} of an error")
        return spelt(templates[expr.name], TEXT, holder)
    return subscripts.field(holder, name)._replace(is_natural=True)


def _applied(scope: Scope, base: Code, expr: m.Apply, nargout: int) -> Code:
    if base.kind.type is Type.TABLE:
        return tables.part(scope, base, expr)
    if expr.has_braces:
        scope.subscripted.add(expr)
        return subscripts.contents(scope, base, expr.arguments)._replace(is_natural=True)
    if base.kind.type is Type.HANDLE or (nargout > 1 and base.kind.is_unknown):
        return calls.through_handle(base, calls.Call(scope, "", expr.arguments, nargout, expr))
    if base.kind.type is Type.MAP:
        key = scope.spell(expr.arguments[0])
        own = spelt("{0}[{1}]", base.kind.item or UNKNOWN, base, key)
        return own._replace(is_natural=True)
    scope.subscripted.add(expr)
    return subscripts.indexed(scope, base, expr.arguments, scope.seen(expr))
