"""The lengths of a value, as Python asks for them in each form."""

from .code import Code, Untranslatable, called, number, spelt
from .kinds import INT, LOGICAL, ROW, Kind, Type


def numel(code: Code) -> Code:
    code, kind = code.unshifted, code.kind
    if code.as_list:
        return Code(f"len({code.as_list})", INT)
    if kind.is_unknown or (kind.may_be_blank and not kind.rank):
        return called("ml.numel", INT, code)
    if kind.type in (Type.MAP, Type.CHAR) and kind.rank < 2:
        return called("len", INT, code)
    if kind.is_sparse or kind.type is Type.CHAR:
        return called("ml.numel", INT, code)
    if not kind.rank and kind.type is not Type.TABLE:
        return number(1)
    return spelt("len({0})" if kind.is_list else "{0}.size", INT, code)


def length_along(code: Code, axis: int) -> Code:
    code, kind = code.unshifted, code.kind
    if kind.type is Type.TABLE:
        return spelt("{0}.shape[1]" if axis else "len({0})", INT, code)
    is_open = kind.is_unknown or (kind.type is Type.CHAR and kind.rank == 2)
    is_short = kind.rank < 2 and not (axis < 2 and kind.shape[axis])
    if is_open or (kind.may_be_blank and is_short and axis < 2 and not kind.rank):
        return spelt(f"ml.size({{0}})[{axis}]", INT, code)
    if kind.may_be_blank and is_short and axis < 2:
        return spelt("min({0}, 1)", INT, numel(code))
    if is_short or axis >= len(kind.shape):
        return number(1)
    return numel(code) if kind.rank == 1 else spelt(f"{{0}}.shape[{axis}]", INT, code)


def lengths(code: Code, count: int) -> list[Code]:
    """The last takes in all further dimensions, as in `[m, n] = size(x)`."""
    if count == 1:
        return [numel(code)]
    own = [length_along(code, axis) for axis in range(count)]
    if code.kind.rank > count:
        own[-1] = spelt(f"int(np.prod({{0}}.shape[{count - 1}:]))", INT, code)
    return own


def length(code: Code) -> Code:
    kind = code.kind
    if kind.type is Type.TABLE:
        raise Untranslatable("the length of a table")
    is_plain = kind.rank < 2 and not kind.is_unknown
    return numel(code) if is_plain else called("ml.length", INT, code.unshifted)


def is_empty(code: Code) -> Code:
    kind = code.kind
    if kind.type is Type.TABLE:
        return spelt("{0}.empty", LOGICAL, code)
    if code.as_list or kind.is_list or (kind.type is Type.CHAR and not kind.may_be_blank):
        own = Code(code.as_list) if code.as_list else code
        return _is_zero(called("len", INT, own))
    if kind.rank and kind.is_number and not kind.is_sparse:
        return _is_zero(numel(code))
    # A scalar, too, may be given as [] by some caller.
    return called("ml.isempty", LOGICAL, code.unshifted)


def _is_zero(count: Code) -> Code:
    return spelt("{0} == 0", LOGICAL, count)._replace(opposite=f"{count.text} > 0")


def size(code: Code) -> Code:
    kind, row = code.kind, Kind(Type.INT, ROW)
    if kind.is_unknown or kind.type is Type.CHAR or (kind.rank > 2 and kind.is_thin):
        return spelt("np.array(ml.size({0}))", row, code)
    items = tuple(lengths(code, max(kind.rank, 2)))
    if kind.rank > 1:
        return spelt("np.array({0}.shape)", row, code.unshifted)._replace(items=items)
    return spelt("np.array([{0}, {1}])", row, *items)._replace(items=items)
