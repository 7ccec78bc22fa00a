"""The kind of a parameter that no call has shown, from the way that the function uses it."""

from collections.abc import Iterator

from ..syntax import m_tree as m
from .flow import Flow, Variable, expressions_of, nodes_in
from .kinds import CELL, COLUMN, DOUBLE, HANDLE, MATRIX, STRUCT, TEXT, UNKNOWN, Kind, Type
from .lowering import Body

_OF_VECTORS = {"numel", "length", "sum", "mean", "std", "var", "median", "sort", "cumsum", "diff"}
_OF_VECTORS |= {"find", "any", "all", "norm", "fft", "unique", "prod"}
_OF_MATRICES = {"size", "inv", "det", "chol", "eig", "svd", "qr", "trace", "pinv", "expm"}
_OF_TEXTS = {"strcmp", "strcmpi", "lower", "upper", "strsplit", "strtrim", "fopen", "regexp"}
_OF_TEXTS |= {"strrep", "regexprep", "strfind", "strtok", "str2num", "str2double", "deblank"}
_OF_STRUCTS = {"isfield", "rmfield", "fieldnames", "getfield", "setfield", "struct2cell"}
_SEE_ORIENTATION = {"size", "isrow", "iscolumn", "repmat", "bsxfun"}
_VECTOR, _MATRIX = Kind(Type.DOUBLE, COLUMN), Kind(Type.DOUBLE, MATRIX)


def guessed(flow: Flow, parameter: Variable) -> Kind:
    places = [*parameter.reads, *(m.steps_of(write.place)[0] for write in parameter.writes)]
    own = (place for place in places if place in flow.parents)  # not those in nested functions
    clues = [clue for place in own for clue in _clues(flow, place)]
    if not clues:
        return DOUBLE._replace(was_whole=True) if parameter.reads else UNKNOWN
    return max(clues, key=lambda kind: (not kind.is_number, kind.rank))


def _clues(flow: Flow, expr: m.Expr) -> Iterator[Kind]:
    match parent := flow.parents[expr]:
        case m.Field(parts=(holder, *_)) if holder is expr:
            yield STRUCT
        case m.Apply(base=base, arguments=given) if base is expr:
            count = len(given)
            if parent.has_braces or isinstance(flow.parents[parent], m.Field):
                yield (CELL if parent.has_braces else STRUCT).with_shape((count > 1, True))
            else:
                yield Kind(Type.DOUBLE, (True,) * count) if count > 1 else _VECTOR
        case m.Apply(base=m.Name(name=name), arguments=(first, *rest)) if first is expr:
            if name in _OF_VECTORS or (name in ("max", "min") and not rest):
                yield _MATRIX if rest and name != "norm" else _VECTOR
            yield from [_MATRIX] if name in _OF_MATRICES else []
            yield from [STRUCT] if name in _OF_STRUCTS else []
            yield from [TEXT] if name in _OF_TEXTS else [HANDLE] if name == "feval" else []
        case m.Operation(operator="\\", parts=(left, _)):
            yield _MATRIX if left is expr else _VECTOR
        case m.Operation(operator="'" | ".'" | ".*" | "./" | ".^"):
            yield _VECTOR


def minds_orientation(body: Body, parameter: str) -> bool:
    """Whether a function may answer otherwise for a row than for a column, but for that shape."""
    outer = [expr for node in nodes_in(body.statements) for expr in expressions_of(node)]
    found = [inner for expr in outer for inner in expr.walk()]
    for expr in found:
        match expr:
            case m.Apply(parts=(m.Name(name=name), m.Colon())) if name == parameter:
                return False
    return any(
        getattr(expr, "name", "") in _SEE_ORIENTATION
        or getattr(expr, "operator", "") in ("'", ".'", "\\")
        or (isinstance(expr, m.Brackets) and parameter in m.names_in(expr))
        for expr in found
    )
