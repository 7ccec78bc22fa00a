"""Convert an expression from one Python form of a value to another.

Within a struct or a cell, and to and from a handle, a value has its natural form: that of the shape
which it has at the time. Elsewhere it has the form of its kind, whatever its present shape.
"""

from collections.abc import Sequence

from .code import Code, Level, Untranslatable, called, filled, listed, number, spelt, vector
from .flow import Need, Path, Variable
from .kinds import (
    COLUMN,
    DOUBLE,
    INT,
    LOGICAL,
    MATRIX,
    ROW,
    SCALAR,
    UNKNOWN,
    Kind,
    Shape,
    Sparsity,
    Type,
    padded,
    rank_of,
    trimmed,
)

# For memory that is shared with what no variable of the function names, such as a global.
ELSEWHERE: frozenset[tuple[Variable, Path]] = frozenset([(Variable("elsewhere"), ())])
_DTYPES = {Type.LOGICAL: "bool", Type.INT: "int", Type.COMPLEX: "complex"}


def dtype_of(kind: Kind) -> str:
    if kind.class_name == "single":
        return "np.complex64" if kind.type is Type.COMPLEX else "np.float32"
    return f"np.{kind.class_name}" if kind.is_integer_class else _DTYPES.get(kind.type, "float")


def with_type(code: Code, wanted: Kind) -> Code:
    """For numbers that it can hold as they are."""
    dtype = dtype_of(wanted)
    kind = code.kind._replace(type=wanted.type, class_name=wanted.class_name)
    if dtype == dtype_of(code.kind):
        return code.of(kind)
    if isinstance(code.literal, int | float) and dtype in ("int", "float"):
        value = float(code.literal)
        return number(value, repr(value) if dtype == "float" else "").of(kind)
    if not (kind.rank or kind.may_be_blank):
        return spelt(f"{dtype}({{0}})", kind, code)._replace(sources=code.sources)
    if dtype == "float" and code.items and all(own.literal is not None for own in code.items):
        return vector([with_type(own, wanted) for own in code.items], kind)
    if code.takes_dtype:
        untyped = code.text[:-1].removesuffix(f", dtype={dtype_of(code.kind)}")
        return Code(f"{untyped}, dtype={dtype})", kind, takes_dtype=True, sources=code.sources)
    if code.as_list:
        return Code(f"np.array({code.as_list}, dtype={dtype})", kind, takes_dtype=True)
    template = f"{{0}}.astype({dtype})" if kind.rank else f"np.asarray({{0}}, {dtype})[()]"
    return Code(spelt(template, kind, code).text, kind, sources=code.sources)


def numeric(code: Code) -> Code:
    """Text as the codes of its characters."""
    if code.is_spread:
        raise Untranslatable("a list of values where one is needed")
    kind = code.kind
    if kind.type is Type.CHAR:
        own = Kind(Type.INT, kind.shape, kind.shapes)
        if kind.is_always_scalar:
            return spelt("ord({0})", own.with_shape(SCALAR), code)
        return spelt("ml.codes({0})", own, code)._replace(is_count=False)
    if not (kind.is_number or kind.is_unknown):
        raise Untranslatable(f"a {kind.class_name or kind.type.name.lower()} as a number")
    return code


def full(code: Code) -> Code:
    if not code.kind.is_sparse:
        return code
    return spelt("{0}.toarray()", code.kind._replace(sparsity=Sparsity.FULL), code)


def dense(code: Code) -> Code:
    return full(numeric(code))


def floating(code: Code) -> Code:
    code = numeric(code)
    is_exact = code.kind.type in (Type.LOGICAL, Type.INT) or code.kind.is_integer_class
    return with_type(code, DOUBLE) if is_exact else code


def countable(code: Code) -> Code:
    """NumPy adds logicals with `or`, and cannot subtract them."""
    return with_type(code, INT) if code.kind.type is Type.LOGICAL else code


def real(code: Code) -> Code:
    if code.kind.type is not Type.COMPLEX:
        return code
    return spelt("{0}.real", code.kind._replace(type=Type.DOUBLE), code)


def as_scalar(code: Code) -> Code:
    return reshaped(code, SCALAR)


def as_ints(code: Code, need: Need = Need.STRICT) -> Code:
    """It also asks for the variables behind it to be integers, in the next pass."""
    code = real(dense(code))
    for variable in code.sources:
        variable.need = max(variable.need, need)
    if code.kind.is_unknown:
        return spelt("ml.ints({0})", code.kind, code)
    if code.items and code.kind.rank == 1 and code.kind.type is not Type.INT:
        return vector(list(map(as_ints, code.items)), code.kind.with_type(Type.INT))
    return with_type(code, INT)


def as_int(code: Code, need: Need = Need.STRICT) -> Code:
    code = numeric(code)
    code = code.of(DOUBLE) if code.kind.is_unknown else as_scalar(code)
    return as_ints(code.of(code.kind._replace(may_be_blank=False)), need)


def as_mask(code: Code) -> Code:
    code = dense(code)
    if code.kind.type is Type.LOGICAL:
        return code
    if isinstance(code.literal, int | float):
        return Code(str(bool(code.literal)), LOGICAL)
    kind = code.kind if code.kind.is_unknown else code.kind.with_type(Type.LOGICAL)
    return spelt("{0} != 0", kind, code)


def as_truth(code: Code) -> Code:
    """An array is true if it has elements, and none of them is zero."""
    kind = code.kind
    if kind.rank or kind.may_be_blank or kind.is_unknown or not kind.is_number:
        return spelt("ml.is_true({0})", LOGICAL, code)
    return as_mask(code)


def flat(code: Code) -> Code:
    """In one dimension, by column. A vector keeps its way of lying."""
    code = full(code)
    if code.unwidened and code.unwidened.kind.rank == 1 and not code.unwidened.is_natural:
        return code.unwidened
    if code.kind.is_unknown:
        return spelt('np.ravel({0}, "F")', Kind(Type.DOUBLE, COLUMN), code)
    if code.kind.rank < 2:
        return code if code.kind.rank else reshaped(code, COLUMN)
    template = '{0}.ravel("F")' if code.kind.is_number else 'list({0}.ravel("F"))'
    if code.kind.type is Type.CHAR:
        template = '"".join(map("".join, zip(*{0})))'
    lying = ROW if code.kind.taken <= {ROW, SCALAR} else COLUMN
    return spelt(template, code.kind.with_shape(lying), code)


def as_matrix(code: Code, count: int = 2) -> Code:
    """With at least so many dimensions."""
    if code.kind.is_unknown:
        kind = Kind(Type.DOUBLE, (True,) * count, may_be_blank=True)
        return called("ml.as_matrix", kind, code, **({"ndim": str(count)} if count > 2 else {}))
    return code if code.kind.rank >= count else reshaped(code, (True,) * count)


def as_plane(code: Code) -> Code:
    """For a variable that has more dimensions elsewhere, but here was only ever a matrix."""
    kind = code.kind
    if kind.rank < 3 or not kind.is_number or any(len(shape) > 2 for shape in kind.taken):
        return code
    plane = reshaped(code, MATRIX)
    return plane.of(plane.kind._replace(shapes=kind.shapes))


def reshaped(code: Code, shape: Shape) -> Code:
    """In the form for this shape. A narrower form raises an error if the value does not fit it."""
    old, rank = code.kind, rank_of(shape)
    if old.shape == shape or old.is_unknown:
        return code
    kind = old._replace(shape=shape, shapes=old.taken if rank > old.rank else frozenset())
    if old.rank == rank or (old.type is Type.CHAR and max(rank, old.rank) < 2):
        return code.of(kind._replace(shapes=old.shapes))
    if old.is_sparse:
        return reshaped(full(code), shape)
    if not old.is_number:
        return _reshaped_container(code, kind)
    if rank < old.rank:
        template = {0: "{0}.item()", 1: "ml.as_vector({0})"}.get(rank)
        template = "ml.natural({0})" if old.may_be_blank and not rank else template
        template = template or f"{{0}}.reshape({{0}}.shape[:{rank}])"
        return spelt(template, kind, code)._replace(sources=code.sources)
    if old.may_be_blank:
        return lifted(code.of(kind))
    if not old.rank:
        brackets = "[" * rank + "{0}" + "]" * rank
        return spelt(f"np.array({brackets})", kind, code)._replace(
            takes_dtype=True, is_count=code.is_count, sources=code.sources
        )
    axes = padded(old.shape if old.rank == 1 else (True,) * old.rank, rank)
    return _with_axes(code, axes, kind)


def _with_axes(code: Code, axes: Sequence[bool], kind: Kind) -> Code:
    """With a new axis wherever `axes` is False."""
    subscripts = ", ".join(":" if is_there else "None" for is_there in axes)
    if (
        tuple(axes) == COLUMN
        and code.text.endswith(", 1).ravel()")
        and code.text.startswith("ml.rand")
        and code.level is Level.ATOM
    ):
        return Code(code.text.removesuffix(".ravel()"), kind)
    widened = spelt(f"{{0}}[{subscripts}]", kind, code)
    return widened._replace(is_count=code.is_count, unwidened=code)


def _reshaped_container(code: Code, kind: Kind) -> Code:
    ranks = code.kind.rank, kind.rank
    if kind.type is Type.CHAR:
        return spelt("[{0}]" if kind.rank == 2 else '"".join({0})', kind, code)
    if ranks == (0, 1):
        return lifted(code.of(kind)) if kind.may_be_blank else spelt("[{0}]", kind, code)
    if kind.rank > code.kind.rank:
        return lifted(code.of(kind))
    if ranks == (1, 0):
        return spelt("{0}[0]", kind, code)
    return flat(code).of(kind) if kind.rank else spelt("{0}.item()", kind, code)


def arranged(code: Code, axes: Sequence[bool], shape: Shape) -> Code:
    """For an array that has only some `axes` of a value of this shape, such as a sum or a slice."""
    shape = trimmed(shape)
    kind, count = code.kind.with_shape(shape), max(len(axes), len(shape))
    wanted = shape if rank_of(shape) < 2 else (True,) * len(shape)
    pairs = list(zip(padded(tuple(axes), count), padded(wanted, count), strict=True))
    if all(has == wants for has, wants in pairs):
        return code.of(kind)
    if not any(wanted):
        return spelt("{0}.item()", kind, code)
    if not any(axes):
        return reshaped(code.of(kind.with_shape(SCALAR)), shape)
    words = {(True, True): ":", (True, False): "0", (False, True): "None"}
    made = spelt(f"{{0}}[{', '.join(words[pair] for pair in pairs if any(pair))}]", kind, code)
    is_vector = sum(axes) == 1 < kind.rank
    return made._replace(unwidened=code.of(kind.with_shape(COLUMN))) if is_vector else made


def natural(code: Code) -> Code:
    kind = code.kind
    if code.is_spread or not kind.rank or (kind.type in (Type.CHAR, Type.CELL) and kind.rank < 2):
        return code
    if code.unwidened and code.unwidened.is_natural:
        return code.unwidened._replace(is_natural=False)
    if kind.type is Type.INT and code.takes_dtype:
        code = with_type(code, DOUBLE)
    return spelt("ml.natural({0})", code.kind, code) if kind.is_thin else code


def lifted(code: Code) -> Code:
    """From the natural form of any shape that its kind takes."""
    kind = code.kind
    if kind.rank == 1:
        is_array = kind.is_number or kind.type is Type.TIME
        return spelt("np.atleast_1d({0})" if is_array else "ml.as_list({0})", kind, code)
    if kind.type is Type.CHAR:
        return spelt("ml.as_list({0})", kind, code)
    keywords = {"ndim": str(kind.rank)} if kind.rank > 2 else {}
    if ROW in kind.shapes and COLUMN not in kind.shapes:
        keywords["vector"] = '"row"'
    return called("ml.as_matrix", kind, code, **keywords)


def received(code: Code) -> Code:
    """The form of its kind, for a value that comes in its natural form."""
    kind = code.kind
    if kind.sparsity is not Sparsity.FULL and (
        kind.sparsity is Sparsity.EITHER or kind.taken != {MATRIX}
    ):
        kind = kind._replace(sparsity=Sparsity.FULL)
        code = spelt("ml.full({0})" if kind.rank > 1 else "ml.natural({0})", kind, code)
    if kind.is_sparse or not kind.rank or (kind.rank == 1 and kind.type in (Type.CHAR, Type.CELL)):
        return code
    is_narrower = kind.is_thin or (kind.may_be_blank and (kind.rank > 1 or not kind.is_number))
    return lifted(code)._replace(unwidened=code._replace(is_natural=True)) if is_narrower else code


def blank(kind: Kind) -> Code:
    """`[]`, in the form of a variable that later holds more."""
    if kind.rank and kind.is_text:
        return Code('""', kind)
    if kind.is_list or (kind.rank == 2 and kind.type is Type.CHAR):
        return Code("[]", kind)
    size = "0" if kind.rank < 2 else str((0,) * kind.rank)
    if kind.is_sparse:
        return Code(f"scipy.sparse.csc_array({size})", kind)
    dtype = dtype_of(kind) if kind.is_number else "object" if kind.rank else "float"
    return Code(f"np.empty({size}{'' if dtype == 'float' else f', dtype={dtype}'})", kind)


def converted(code: Code, kind: Kind) -> Code:
    """To the form of a variable of this kind."""
    if code.is_spread:
        code = spelt("{0}[0]", code.kind, code)
    if kind.type is Type.MIXED:
        return natural(code)
    if code.kind.type is Type.BLANK and not code.shares:
        return blank(kind)
    if kind.is_unknown or code.kind.is_unknown:
        return code
    code = reshaped(code if kind.is_sparse else full(code), kind.shape)
    if not (kind.is_number and code.kind.is_number) or kind.is_sparse:
        return code
    if kind.type is Type.INT:
        return with_type(real(code), kind)
    # An int serves as a float, and a float as a complex number, unless an element is assigned.
    if code.kind.type < Type.WHOLE < kind.type + 1 and (kind.rank or code.literal is not None):
        return with_type(code, DOUBLE)
    return code


def as_seen(made: Code, seen: Kind | None) -> Code:
    """For an array with all its dimensions, where only a run can tell how many those are."""
    rank = max(seen.rank if seen else made.kind.rank, 2)
    known = made.kind if not made.kind.is_unknown else DOUBLE
    kind = known.with_shape((True,) * rank)._replace(constant=None, sparsity=Sparsity.FULL)
    return called("ml.with_ndim", kind, made, number(rank))._replace(shares=made.shares)


def shape_argument(lengths: Sequence[Code]) -> Code:
    """As NumPy takes a shape."""
    if len(lengths) == 1:
        return lengths[0]
    return Code(f"({listed(lengths).text})", level=Level.ATOM)


def first_of(call: Code) -> Code:
    first = call.results[0]
    return filled(first, spelt("{0}[0]", UNKNOWN, call)) if call.text else first
