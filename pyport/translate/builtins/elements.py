"""Constants, and the builtins that work element by element."""

from ...syntax import m_tree as m
from .. import forms, operators
from ..code import Code, Untranslatable, called, number, spelt
from ..kinds import DOUBLE, LOGICAL, SCALAR, TEXT, Kind, Type
from ..operators import elementwise
from .call import RULES, Call, spells

_OPERATORS = {
    **{"plus": "+", "minus": "-", "times": ".*", "rdivide": "./", "ldivide": ".\\", "power": ".^"},
    **{"mtimes": "*", "mrdivide": "/", "mldivide": "\\", "mpower": "^", "and": "&", "or": "|"},
    **{"eq": "==", "ne": "~=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="},
}
_UNARY = {"uminus": "-", "not": "~", "transpose": ".'", "ctranspose": "'"}
_ROUNDING = {"floor": "np.floor", "ceil": "np.ceil", "fix": "np.trunc", "round": "ml.round"}
_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_MAY_BE_COMPLEX = {"sqrt": "sqrt", "log": "log", "log2": "log2", "log10": "log10"}
_MAY_BE_COMPLEX |= {"acos": "arccos", "asin": "arcsin", "atanh": "arctanh"}


@spells(*_OPERATORS)
def _binary(call: Call) -> Code:
    left, right = call.arguments
    return operators.binary(_OPERATORS[call.name], left, right, call.seen, call.scope.is_careful)


@spells(*_UNARY)
def _unary(call: Call) -> Code:
    [operand] = call.arguments
    return operators.unary(_UNARY[call.name], operand)


@spells("colon")
def _colon(call: Call) -> Code:
    return operators.colon(call.arguments)


@spells("bsxfun")
def _bsxfun(call: Call) -> Code:
    operands, _ = operators.aligned([call.scope.spell(node) for node in call.nodes[1:]], call.seen)
    return call.apply(call.nodes[0], operands)


@spells(*_MAY_BE_COMPLEX)
def _may_be_complex(call: Call) -> Code | None:
    """NumPy's give NaN outside their real domain. Most of `np.emath` go on as MATLAB's do."""
    if call.nargout > 1:
        return None
    [x], name = call.arguments, _MAY_BE_COMPLEX[call.name]
    x = forms.floating(x) if x.kind.type is Type.LOGICAL else x
    if call.seen and call.seen.type is Type.COMPLEX and x.kind.type is not Type.COMPLEX:
        general = f"ml.{call.name}" if call.name in ("asin", "acos") else f"np.emath.{name}"
        return elementwise(f"{general}({{0}})", [x], Type.COMPLEX)
    return elementwise(f"np.{name}({{0}})", [x])


@spells("hypot")
def _hypot(call: Call) -> Code | None:
    """NumPy's takes no complex numbers."""
    if all(own.kind.type is not Type.COMPLEX for own in call.arguments):
        return None
    own = elementwise("np.hypot(np.abs({0}), np.abs({1}))", call.arguments)
    return own.of(own.kind.with_type(Type.DOUBLE))


def _note_fraction(x: Code) -> None:
    for variable in x.sources:
        variable.may_have_fraction = True


@spells(*_ROUNDING)
def _rounded(call: Call) -> Code | None:
    if len(call.arguments) > 1:
        return None
    x = forms.dense(call.arguments[0])
    _note_fraction(x)
    if x.kind.is_number and (x.kind.type <= Type.WHOLE or x.kind.is_integer_class):
        return forms.countable(x)
    if x.quotient and call.name == "floor":
        return spelt("{0} // {1}", x.kind.with_type(Type.INT), *x.quotient)
    if x.kind.type is Type.COMPLEX and call.name != "round":
        function = _ROUNDING[call.name]
        return spelt(f"{function}({{0}}.real) + 1j * {function}({{0}}.imag)", x.kind, x)
    result = elementwise(f"{_ROUNDING[call.name]}({{0}})", [x])
    is_plain = result.kind.type is Type.DOUBLE and not result.kind.class_name
    return result.of(result.kind._replace(type=Type.WHOLE)) if is_plain else result


@spells("mod, rem")
def _remainder(call: Call) -> Code:
    x, divisor = (forms.countable(forms.dense(own)) for own in call.arguments)
    if divisor.literal == 1:
        _note_fraction(x)
    is_plain = divisor.kind.type is Type.INT and (divisor.number or not call.scope.is_careful)
    template = f"ml.{call.name}({{0}}, {{1}})"
    if is_plain and divisor.number != 0:
        template = "{0} % {1}" if call.name == "mod" else "np.fmod({0}, {1})"
    return elementwise(template, [x, divisor], Type.INT)


@spells("isnan, isinf, isfinite")
def _is_special(call: Call) -> Code:
    _note_fraction(x := call.arguments[0])
    return elementwise(f"np.{call.name}({{0}})", [x], Type.LOGICAL)


@spells("abs")
def _abs(call: Call) -> Code:
    x = forms.countable(forms.numeric(call.arguments[0]))
    kind = x.kind._replace(
        type=Type.DOUBLE if x.kind.type is Type.COMPLEX else x.kind.type, constant=None
    )
    is_array = kind.rank and not kind.is_sparse
    return spelt("np.abs({0})" if is_array else "abs({0})", kind, x)._replace(is_count=x.is_count)


@spells("real, imag, conj")
def _complex_part(call: Call) -> Code:
    x = forms.numeric(call.arguments[0])
    if x.kind.is_number and x.kind.type is not Type.COMPLEX and call.name != "imag":
        return x
    kind = x.kind if call.name == "conj" or x.kind.is_unknown else x.kind._replace(type=Type.DOUBLE)
    template = {"real": "{0}.real", "imag": "{0}.imag"}.get(call.name) if kind.rank else None
    return spelt(template or f"np.{call.name}({{0}})", kind, x)


@spells("sign")
def _sign(call: Call) -> Code:
    return elementwise("np.sign({0})", [forms.countable(call.arguments[0])], Type.INT)


@spells("double")
def _double(call: Call) -> Code:
    x = call.arguments[0]
    if x.kind.type is Type.STRING:
        return called("ml.str2double", x.kind.with_type(Type.DOUBLE), x)
    x = forms.numeric(x)
    if x.kind.type in (Type.LOGICAL, Type.INT) and not x.kind.rank:
        return forms.countable(x)
    return forms.with_type(x, Kind(max(x.kind.type, Type.DOUBLE))) if x.kind.is_number else x


@spells("single", *_INTEGERS)
def _narrow_class(call: Call) -> Code:
    x = forms.dense(call.arguments[0])
    kind = x.kind._replace(type=max(x.kind.type, Type.DOUBLE), class_name=call.name, constant=None)
    if call.name == "single" and x.kind.is_number:
        return forms.with_type(x, kind)
    return spelt(f"ml.cast({{0}}, {forms.dtype_of(kind)})", kind, x)


def _class_named(call: Call, place: int) -> str | None:
    """By a literal, or by `class(x)`, which the kind of `x` settles."""
    match call.nodes[place:]:
        case (m.Apply(parts=(m.Name(name="class"), model)), *_):
            kind = call.scope.spell(model).kind
            plain = "logical" if kind.type is Type.LOGICAL else "double"
            return (kind.class_name or plain) if kind.is_number else None
    return call.arguments[place].word


@spells("cast")
def _cast(call: Call) -> Code | None:
    x, _, *models = call.arguments
    name = (models[0].kind.class_name or "double") if models else _class_named(call, 1)
    if name not in ("double", "single", "logical", *_INTEGERS):
        return None
    return RULES[name](Call(call.scope, name, given=[x]))


@spells("logical")
def _logical(call: Call) -> Code:
    return forms.as_mask(call.arguments[0])


@spells("full")
def _full(call: Call) -> Code:
    x = call.arguments[0]
    return called("ml.full", x.kind, x) if x.kind.is_unknown else forms.full(x)


@spells("xor")
def _xor(call: Call) -> Code:
    return elementwise("{0} != {1}", list(map(forms.as_mask, call.arguments)), Type.LOGICAL)


@spells("bitand, bitor, bitxor")
def _bitwise(call: Call) -> Code:
    sign = {"bitand": "&", "bitor": "|", "bitxor": "^"}[call.name]
    kind = operators.promoted(call.arguments, SCALAR)
    whole = [forms.with_type(forms.dense(own), Kind(Type.INT)) for own in call.arguments]
    result = elementwise(f"{{0}} {sign} {{1}}", whole, Type.INT)._replace(is_count=False)
    return forms.with_type(result, kind) if kind.is_integer_class else result


@spells("e, i, j, pi, eps, realmax, realmin, flintmax, intmax, intmin")
def _constant(call: Call) -> Code | None:
    if call.name in ("intmax", "intmin"):
        own = (_class_named(call, 0) or "") if call.arguments else "int32"
        kind = Kind(Type.DOUBLE, class_name=own)
        return Code(f"np.iinfo(np.{own}).{call.name[3:]}", kind) if own in _INTEGERS else None
    if call.arguments and call.words != ["double"]:
        return None
    if call.name in ("i", "j"):
        return Code("1j", Kind(Type.COMPLEX))
    texts = {
        "e": "np.e",
        "pi": "np.pi",
        "eps": "ml.eps",
        "realmax": "np.finfo(float).max",
        "realmin": "np.finfo(float).tiny",
    }
    return (
        Code(texts[call.name], DOUBLE)
        if call.name in texts
        else number(2.0**53, "9007199254740992.0")
    )


_IS_CHAR = 'ml.isa({0}, "char")'
_TESTS = {
    **dict.fromkeys(["ischar", "isstr"], "isinstance({0}, str)"),
    **{
        "iscell": "ml.iscell({0})",
        "isstruct": "ml.isstruct({0})",
        "iscellstr": "ml.iscellstr({0})",
    },
    **{
        "isnumeric": "ml.isnumeric({0})",
        "isreal": "ml.isreal({0})",
        "is_function_handle": "callable({0})",
    },
    **{"islogical": 'ml.isa({0}, "logical")', "isfloat": 'ml.isa({0}, "float")'},
    **{"issparse": "scipy.sparse.issparse({0})", "istable": "isinstance({0}, pd.DataFrame)"},
}


@spells(
    *_TESTS, "isinteger, isstring, isobject, istimetable, isdatetime, isduration, iscategorical"
)
def _is_of_class(call: Call) -> Code:
    """Where two classes have one Python form, the kind decides."""
    [x] = call.arguments
    kind, name = x.kind, call.name
    if kind.type is Type.STRING and name in ("ischar", "iscell", "iscellstr"):
        return Code("False", LOGICAL)
    may_have_rows = kind.rank > 1 if kind.type is Type.CHAR else kind.is_unknown
    if name in ("ischar", "isstr") and may_have_rows:
        return Code("True", LOGICAL) if kind.type is Type.CHAR else spelt(_IS_CHAR, LOGICAL, x)
    if name == "istimetable":
        return spelt("ml.istimetable({0})", LOGICAL, x)
    if name in _TESTS:
        return spelt(_TESTS[name], LOGICAL, x.unshifted)
    known = {
        **{"isinteger": kind.is_integer_class, "isstring": kind.type is Type.STRING},
        **{"isobject": kind.type is Type.OBJECT, "iscategorical": kind.type is Type.CATEGORICAL},
    }
    return Code(str(known.get(name, kind.class_name == name[2:])), LOGICAL)


@spells("isa")
def _isa(call: Call) -> Code:
    x, wanted = call.arguments
    if wanted.word == "function_handle":
        return spelt("callable({0})", LOGICAL, x)
    if x.kind.is_number and x.kind.class_name and wanted.word:
        groups = {"numeric", "integer" if x.kind.is_integer_class else "float", x.kind.class_name}
        return Code(str(wanted.word in groups), LOGICAL)
    return called("ml.isa", LOGICAL, x, wanted)


@spells("class")
def _class(call: Call) -> Code:
    if len(call.arguments) != 1:
        raise Untranslatable("a class in an @ folder")
    return called("ml.class_of", TEXT, call.arguments[0])
