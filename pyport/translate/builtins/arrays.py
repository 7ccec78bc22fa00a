"""Builtins that make, measure and rearrange arrays."""

from collections.abc import Sequence

from .. import brackets, forms, operators, sizes
from ..code import Code, called, item, listed, number, plus, several, spelt
from ..kinds import (
    BLANK,
    CELL,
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
    Type,
    broadcast,
    padded,
    rank_of,
    trimmed,
)
from .call import Call, spells

_FILLS = {
    **{"zeros": ("np.zeros({0})", "0", Type.WHOLE), "ones": ("np.ones({0})", "1", Type.WHOLE)},
    "false": ("np.zeros({0}, dtype=bool)", "False", Type.LOGICAL),
    "true": ("np.ones({0}, dtype=bool)", "True", Type.LOGICAL),
    **dict.fromkeys(["nan", "NaN"], ("np.full({0}, np.nan)", "np.nan", Type.DOUBLE)),
    **dict.fromkeys(["inf", "Inf"], ("np.full({0}, np.inf)", "np.inf", Type.DOUBLE)),
}


def lengths_in(call: Call, given: Sequence[Code]) -> list[Code]:
    """From `n`, `m, n` or `[m n]`. A length that is left as `[]` is -1."""
    if any(own.is_spread for own in given):
        given = [called("ml.lengths", Kind(Type.INT, ROW), *given)]
    if len(given) == 1 and given[0].items:
        given = given[0].items
    elif len(given) == 1 and given[0].kind.rank and not given[0].kind.is_always_scalar:
        count, whole = (
            max(call.seen.rank if call.seen else 2, 2),
            forms.as_ints(forms.flat(given[0])),
        )
        return [spelt(f"{{0}}[{axis}]", INT, whole) for axis in range(count)]
    lengths = [number(-1) if own.kind.type is Type.BLANK else forms.as_int(own) for own in given]
    if call.scope.is_careful:  # to MATLAB, a negative length is 0
        lengths = [own if own.number else spelt("max({0}, 0)", INT, own) for own in lengths]
    return lengths * 2 if len(lengths) == 1 else lengths


def shape_from(lengths: Sequence[Code]) -> Shape:
    return trimmed([own.number != 1 for own in lengths])


def numpy_shape(lengths: Sequence[Code], is_whole: bool = False) -> Code:
    """`is_whole` if one vector gave them all."""
    shape = shape_from(lengths)
    kept = (
        [own for own in lengths if own.number != 1] if rank_of(shape) < 2 else lengths[: len(shape)]
    )
    whole = kept[0].text.removesuffix("[0]")
    if kept[1:] and [own.text for own in kept] == [f"{whole}[{at}]" for at in range(len(kept))]:
        return Code(whole if is_whole else f"{whole}[:{len(kept)}]")
    return forms.shape_argument(kept)


@spells(*_FILLS)
def _filled(call: Call) -> Code:
    template, single, own = _FILLS[call.name]
    given = [one for one in call.arguments if not one.kind.is_text]
    given = given[:-1] if "like" in call.words else given
    class_name = next((word for word in call.words if word not in ("like", "double")), "")
    lengths = lengths_in(call, given)
    kind = Kind(own, shape_from(lengths))
    if [one.literal for one in lengths] == [0, 0]:
        return Code("np.empty(0)", BLANK)
    if kind.rank:
        made = spelt(template, kind, numpy_shape(lengths, len(given) == 1))._replace(
            takes_dtype=True
        )
    else:
        made = number(int(single)) if single.isdigit() else Code(single, kind)
    if class_name == "logical":
        return forms.with_type(made, LOGICAL)
    return forms.with_type(made, Kind(Type.DOUBLE, class_name=class_name)) if class_name else made


@spells("eye")
def _eye(call: Call) -> Code:
    rows, columns = lengths_in(call, call.values) or [number(1)] * 2
    if rows.number == columns.number == 1:
        return number(1)
    made = called("np.eye", Kind(Type.WHOLE, MATRIX), *[rows, columns][: 1 + (rows != columns)])
    return forms.arranged(made._replace(takes_dtype=True), MATRIX, shape_from([rows, columns]))


@spells("rand, randn, randi")
def _random(call: Call) -> Code | None:
    if {"state", "seed", "twister"} & set(call.words):
        return None
    first = [forms.as_ints(call.arguments[0])] if call.name == "randi" else []
    lengths = lengths_in(call, call.values[len(first) :])
    kind = Kind(Type.INT if first else Type.DOUBLE, shape_from(lengths))
    made = called(f"ml.{call.name}", kind, *first, *(lengths if kind.rank else ()))
    return spelt("{0}.ravel()", kind, made) if kind.rank == 1 else made


@spells("cell")
def _cell(call: Call) -> Code:
    lengths = lengths_in(call, call.arguments) or [number(0)] * 2
    kind = CELL._replace(item=BLANK).with_shape(shape_from(lengths))
    if any(own.literal == 0 for own in lengths):
        return Code("[]", CELL.with_shape(kind.shape if kind.rank < 2 else ROW), items=())
    if kind.rank > 1:
        return called("ml.cells", kind, *lengths)
    count = next((own for own in lengths if own.number != 1), number(1))
    return Code(f"[np.empty(0) for _ in range({count.text})]", kind)


@spells("size")
def _size(call: Call) -> Code:
    x, *rest = call.arguments
    if call.nargout > 1 and not rest:
        if x.kind.rank == call.nargout and (x.kind.is_number or x.kind.type is Type.CELL):
            return several(spelt("{0}.shape", UNKNOWN, x.unshifted), *[item(INT)] * call.nargout)
        return several(Code(""), *sizes.lengths(x, call.nargout))
    axes = list(rest[0].items or rest) if len(rest) == 1 else rest
    if not axes:
        return sizes.size(x)
    own = [_length_along(x, axis) for axis in axes]
    if call.nargout > 1:
        return several(Code(""), *own)
    return brackets.joined(own, brackets.ACROSS)


def _length_along(x: Code, axis: Code) -> Code:
    if axis.number is not None:
        return sizes.length_along(x, int(axis.number) - 1)
    return called("ml.size", INT, forms.as_matrix(x), plus(forms.as_int(axis), -1))


@spells("numel, length, isempty, rows, columns, height, width")
def _measure(call: Call) -> Code:
    [x] = call.arguments
    x = spelt("{0}[0]", x.kind, x) if x.is_spread else x
    if call.name in ("rows", "columns", "height", "width"):
        return sizes.length_along(x, call.name in ("columns", "width"))
    own = {"numel": sizes.numel, "length": sizes.length, "isempty": sizes.is_empty}[call.name](x)
    # `if 1 == 1` would hide from a reader what the .m asks.
    return called("np.size", own.kind, x.unshifted) if own.literal and x.kind.is_number else own


@spells("ndims, isscalar, isvector, isrow, iscolumn, ismatrix, issquare")
def _form_test(call: Call) -> Code:
    x, name = call.arguments[0].unshifted, call.name
    if name == "ndims":
        return spelt("len(ml.size({0}))", INT, x)
    if name == "isscalar":
        count = called("ml.numel", INT, x) if not x.kind.rank else sizes.numel(x)
        return operators.comparison("==", count, number(1))
    if name in ("isvector", "ismatrix"):
        return called(f"ml.{name}", LOGICAL, x)
    rows, columns = sizes.lengths(x, 2)
    pair = {"isrow": (rows, number(1)), "iscolumn": (columns, number(1))}.get(name, (rows, columns))
    return operators.comparison("==", *pair)


@spells("shiftdim")
def _shiftdim(call: Call) -> Code:
    x, *rest = call.arguments
    given = forms.as_matrix(forms.full(x)), *map(forms.as_int, rest)
    if call.nargout < 2:
        return forms.as_seen(called("ml.shiftdim", x.kind, *given), call.seen)
    shifted = forms.as_seen(item(x.kind), call.seen_output(0))
    return several(called("ml.shiftdim", UNKNOWN, *given, nargout="2"), shifted, item(INT))


@spells("reshape")
def _reshape(call: Call) -> Code:
    x, size, *rest = call.arguments
    is_open = size.kind.rank and not (rest or size.items)  # it may be longer than any call showed
    if is_open and call.scope.is_careful and x.kind.is_number:
        made = spelt('np.reshape({0}, {1}, "F")', x.kind, forms.full(x), forms.as_ints(size))
        return forms.as_seen(made, call.seen)
    lengths = lengths_in(call, call.arguments[1:])
    kind = (
        x.kind.with_shape(shape_from(lengths))
        if not x.kind.is_unknown
        else Kind(Type.DOUBLE, shape_from(lengths))
    )
    if kind.rank < 2:
        return forms.flat(x).of(kind) if kind.rank else forms.as_scalar(x)
    if kind.type is Type.CHAR:
        codes = spelt('{0}.reshape({1}, order="F")', kind, forms.numeric(x), numpy_shape(lengths))
        return called("ml.char", kind, codes)
    source = x if x.kind.is_number and x.kind.rank else forms.as_matrix(x)
    made = spelt('{0}.reshape({1}, order="F")', kind, source, numpy_shape(lengths))
    return spelt("{0}.tocsc()", kind, made) if kind.is_sparse else made._replace(sources=x.sources)


@spells("repmat")
def _repmat(call: Call) -> Code:
    x, counts = forms.full(call.arguments[0]), lengths_in(call, call.arguments[1:])
    known = x.kind if not x.kind.is_unknown else Kind(Type.DOUBLE, MATRIX)
    kind = known.with_shape(broadcast(known.shape, shape_from(counts)))._replace(constant=None)
    if kind.is_text and kind.shape != COLUMN:
        return spelt("{0} * {1}", kind.with_shape(ROW), x, counts[1])
    if not kind.is_number:
        tiled = called("ml.repmat", kind, forms.as_matrix(x) if kind.rank > 1 else x, *counts)
        return tiled._replace(shares=frozenset())
    if not (x.kind.rank or x.kind.is_unknown):
        fill = forms.floating(x) if kind.type > Type.INT else x
        shape = numpy_shape(counts, len(call.arguments) == 2) if kind.rank else x
        made = spelt("np.full({0}, {1})", kind, shape, fill) if kind.rank else x
        return made._replace(takes_dtype=bool(kind.rank), is_count=False)
    if kind.rank == 1:
        return spelt("np.tile({0}, {1})", kind, x, counts[kind.shape == ROW])
    counts = [*counts, *[number(1)] * (kind.rank - len(counts))][: kind.rank]
    source = x if x.kind.shape == ROW and kind.rank == 2 else forms.as_matrix(x, kind.rank)
    return spelt("np.tile({0}, {1})", kind, source, forms.shape_argument(counts))


@spells("permute, ipermute")
def _permute(call: Call) -> Code:
    x, order = call.arguments
    if not order.items or any(own.number is None for own in order.items):
        places = plus(forms.as_ints(forms.flat(order)), -1)
        places = places if call.name == "permute" else called("np.argsort", places.kind, places)
        turned = called("ml.permute", x.kind, forms.as_matrix(forms.full(x)), places)
        return forms.as_seen(turned, call.seen)
    axes = [int(own.number or 0) - 1 for own in order.items]
    axes = axes if call.name == "permute" else [axes.index(axis) for axis in range(len(axes))]
    whole = forms.as_matrix(forms.full(x), len(axes))
    known = padded(whole.kind.shape if x.kind.is_unknown else x.kind.shape, len(axes))
    turned = spelt(f"{{0}}.transpose({', '.join(map(str, axes))})", whole.kind, whole)
    return forms.arranged(turned, (True,) * len(axes), tuple(known[axis] for axis in axes))


@spells("squeeze")
def _squeeze(call: Call) -> Code:
    [x] = call.arguments
    if x.kind.rank < 3:
        return x
    if call.seen and call.seen.rank < sum(x.kind.shape):
        return called("ml.natural", UNKNOWN, spelt("{0}.squeeze()", x.kind, x))._replace(
            is_natural=True
        )
    if x.unwidened and x.unwidened.kind.rank == 1 and not x.unwidened.is_natural:
        return x.unwidened.of(x.kind.with_shape(COLUMN if x.kind.rank > 2 else x.kind.shape))
    kept = ", ".join(":" if is_long else "0" for is_long in x.kind.shape)
    return spelt(f"{{0}}[{kept}]", x.kind.with_shape((True,) * sum(x.kind.shape)), x)


@spells("cat, horzcat, vertcat")
def _cat(call: Call) -> Code:
    items = list(call.arguments)
    along = items.pop(0) if call.name == "cat" else number(1 + (call.name == "horzcat"))
    if (dimension := along.number) in (1, 2):
        return brackets.concatenated(
            [items] if dimension == 2 else [[own] for own in items], call.scope.is_careful
        )
    further = MATRIX if dimension is None else (*[False] * (int(dimension) - 1), True)
    shape = broadcast(*(own.kind.shape for own in items), further)
    kind = operators.promoted(items, shape, Type.LOGICAL)._replace(may_be_blank=False)
    blocks = (own if own.is_spread else forms.as_matrix(forms.full(own)) for own in items)
    made = called("ml.cat", kind, plus(forms.as_int(along), -1), *blocks)
    return forms.as_seen(made, call.seen) if dimension is None else made


@spells("flip, fliplr, flipud, flipdim")
def _flip(call: Call) -> Code | None:
    x, *rest = call.arguments
    dimension = rest[0].number if rest else {"fliplr": 2, "flipud": 1}.get(call.name)
    if x.shifted:
        call.given = [x.unshifted, *rest]
        return (own := _flip(call)) and plus(own, x.shifted[1])
    if x.kind.is_unknown:
        return called("np.flip", UNKNOWN, x, axis=str(-1 if dimension == 2 else 0))
    if dimension is None and (rest or (x.kind.rank > 1 and x.kind.is_thin)):
        axis = [plus(forms.as_int(rest[0]), -1)] if rest else []
        return called(
            "np.flip" if rest else "ml.by_column",
            x.kind,
            *([] if rest else [Code("np.flip")]),
            forms.as_matrix(x),
            *axis,
        ).of(forms.as_matrix(x).kind)
    axis_number = (
        int(dimension) - 1 if dimension else x.kind.shape.index(True) if x.kind.rank else 0
    )
    if not padded(x.kind.shape, axis_number + 1)[axis_number]:
        return x
    slices = [":"] * (axis_number if x.kind.rank > 1 else 0) + ["::-1"]
    return spelt(f"{{0}}[{', '.join(slices)}]", x.kind, x)._replace(sources=x.sources)


@spells("circshift")
def _circshift(call: Call) -> Code | None:
    x, shift, *rest = call.arguments
    if not x.kind.is_number and x.kind.type is not Type.CHAR:
        return None
    if x.kind.type is Type.CHAR:
        call.given = [forms.numeric(x), shift, *rest]
        return (own := _circshift(call)) and called("ml.char", x.kind, own)
    if not (shift.kind.rank or rest) and x.kind.rank < 2:
        return called("np.roll", x.kind, x, forms.as_int(shift))
    whole = forms.as_matrix(x)
    axis = (
        plus(forms.as_int(rest[0]), -1)
        if rest
        else Code("(0, 1)")
        if shift.kind.rank
        else called("ml.default_axis", INT, whole)
    )
    rolled = called("np.roll", whole.kind, whole, forms.as_ints(shift), axis=axis)
    return forms.arranged(rolled, (True,) * whole.kind.rank, x.kind.shape)


@spells("diag")
def _diag(call: Call) -> Code:
    x, *rest = call.arguments
    x = forms.as_plane(x)
    offset = [forms.as_int(own) for own in rest]
    known = x.kind if x.kind.is_number else DOUBLE
    if x.kind.is_unknown:
        return called("ml.natural", UNKNOWN, called("np.diag", UNKNOWN, x, *offset))._replace(
            is_natural=True
        )
    if not (x.kind.rank or offset):
        return x
    if x.kind.is_always_vector and (x.kind.rank < 2 or not x.kind.is_always_scalar):
        return called("np.diag", known.with_shape(MATRIX), forms.flat(x), *offset)._replace(
            shares=frozenset()
        )
    if x.kind.is_sparse:
        return spelt("{0}.diagonal({1})", known.with_shape(COLUMN), x, listed(offset))
    if {ROW, COLUMN} & x.kind.shapes:
        return called("ml.diag", known.with_shape(MATRIX), x, *offset)
    # NumPy's is a view that cannot be written to.
    return called("np.diag", known.with_shape(COLUMN), x, *offset)._replace(
        shares=forms.ELSEWHERE | x.shares
    )


@spells("meshgrid, ndgrid")
def _grid(call: Call) -> Code:
    given = [forms.flat(own) for own in call.arguments]
    given *= max(call.nargout, 2) if len(given) == 1 else 1
    kind = operators.promoted(given, (True,) * len(given))
    order = {"indexing": '"ij"'} if call.name == "ndgrid" else {}
    made = called("np.meshgrid", UNKNOWN, *given, **order)
    return several(made, *[item(kind)._replace(is_count=False)] * len(given))


@spells("sub2ind")
def _sub2ind(call: Call) -> Code:
    places, shape = operators.aligned(
        [plus(forms.as_ints(own), -1) for own in call.arguments[1:]], call.seen
    )
    size = call.arguments[0]
    lengths = (
        forms.shape_argument([forms.as_int(own) for own in size.items])
        if size.items and len(size.items) == len(places)
        else forms.as_ints(size)
    )
    made = spelt(
        'np.ravel_multi_index(({0},), {1}, order="F")',
        Kind(Type.INT, shape),
        listed(places),
        lengths,
    )
    return plus(made._replace(text=made.text.replace(",), ", "), ", 1)), 1)


@spells("ind2sub")
def _ind2sub(call: Call) -> Code | None:
    size, places = call.arguments
    if call.nargout < 2:
        return places
    kind = Kind(Type.INT, places.kind.shape)
    lengths = (
        forms.shape_argument([forms.as_int(own) for own in size.items])
        if size.items
        else forms.as_ints(size)
    )
    made = called(
        "np.unravel_index", UNKNOWN, plus(forms.as_ints(places), -1), lengths, order='"F"'
    )
    return several(made, *[item(kind, is_zero_based=True)] * call.nargout)


@spells("kron")
def _kron(call: Call) -> Code | None:
    a, b = call.arguments
    if a.kind.is_sparse or b.kind.is_sparse:
        return None
    kind = operators.promoted([a, b], broadcast(a.kind.shape, b.kind.shape))
    if a.kind.is_unknown or b.kind.is_unknown or kind.rank > 1:
        a, b, kind = forms.as_matrix(a), forms.as_matrix(b), kind.with_shape(MATRIX)
    return (
        called("np.kron", kind, a, b)._replace(is_count=False)
        if kind.shape != SCALAR
        else operators.arithmetic(".*", a, b)
    )
