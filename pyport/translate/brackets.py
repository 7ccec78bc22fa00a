"""`[a, b; c, d]` and `{a, b}`."""

from collections.abc import Sequence

from . import forms
from .code import Code, Level, Untranslatable, called, listed, sources_of, spelt, text, vector
from .kinds import (
    BLANK,
    CELL,
    COLUMN,
    MATRIX,
    ROW,
    SCALAR,
    Kind,
    Shape,
    Sparsity,
    Type,
    as_content,
    join_all,
)
from .operators import promoted

DOWN, ACROSS = 0, 1


def concatenated(rows: Sequence[Sequence[Code]], is_careful: bool = False) -> Code:
    rows = [kept for row in rows if (kept := [item for item in row if not _is_nothing(item)])]
    if not rows:
        return Code("np.empty(0)", BLANK)
    items = [item for row in rows for item in row]
    if len(rows) > 1 and len(rows[0]) > 1 and all(map(_is_one_number, items)):
        inner = listed(Code(f"[{listed(row).text}]") for row in rows)
        made = spelt("np.array([{0}])", promoted(items, MATRIX, Type.LOGICAL), inner)
        return _with_own_type(made._replace(takes_dtype=True, is_count=False), items)
    return joined([joined(row, ACROSS, is_careful) for row in rows], DOWN, is_careful)


def _is_nothing(item: Code) -> bool:
    return item.kind.type is Type.BLANK and not item.shares and not item.is_spread


def _is_one_number(item: Code) -> bool:
    kind = item.kind
    return kind.is_number and not (kind.rank or kind.may_be_blank or item.is_spread)


def _with_own_type(made: Code, items: Sequence[Code]) -> Code:
    """Floats may be Python's `int`s, from which NumPy would make an array that cuts off others."""
    kind = made.kind
    is_float = (item.kind.type > Type.INT and _is_surely_float(item) for item in items)
    if kind.type <= Type.INT or (any(is_float) and not kind.class_name):
        return made
    dtype = forms.dtype_of(kind)
    if kind.is_integer_class:
        return spelt(f"ml.cast({{0}}, {dtype})", kind, made)
    return made._replace(text=f"{made.text[:-1]}, dtype={dtype})") if dtype != "complex" else made


def _is_surely_float(item: Code) -> bool:
    return item.literal is not None or any(mark in item.text for mark in ("np.", "[", " / "))


def joined(items: Sequence[Code], axis: int, is_careful: bool = False) -> Code:
    if len(items) == 1 and not items[0].is_spread:
        return items[0]
    types = {item.kind.type for item in items}
    if Type.CELL in types or types & {Type.STRUCT, Type.OBJECT, Type.STRING}:
        return _of_containers(items, axis)
    if Type.CHAR in types:
        return _of_texts(items, axis)
    if Type.TABLE in types:
        return spelt(f"pd.concat([{{0}}], axis={axis})", Kind(Type.TABLE), listed(items))
    items = [item if item.is_spread else forms.numeric(item) for item in items]
    known = [item for item in items if not item.kind.is_unknown]
    shape = _shape_of(known or items, axis)
    kind = promoted(known or items, shape, Type.LOGICAL)._replace(may_be_blank=False)
    if all(map(_is_one_number, items)):
        return _with_own_type(vector(list(items), kind), items)
    if any(item.kind.is_sparse for item in items) and shape == MATRIX:
        blocks = listed(item if item.is_spread else forms.as_matrix(item) for item in items)
        function = "ml.horzcat" if axis else "ml.vertcat"
        return called(function, kind._replace(sparsity=Sparsity.SPARSE), blocks)
    made = _of_numbers(
        [item if item.is_spread else forms.full(item) for item in items], axis, kind, is_careful
    )
    if kind.type is Type.INT and len(known) < len(items):  # [] is of floats
        made = spelt("{0}.astype(int)", made.kind, made)
    elif kind.type is Type.LOGICAL and any(item.kind.may_be_blank for item in items):
        made = spelt("{0}.astype(bool)", made.kind, made)
    elif kind.class_name:
        made = spelt(f"ml.cast({{0}}, {forms.dtype_of(kind)})", made.kind, made)
    return made._replace(sources=sources_of(items), is_count=all(item.is_count for item in items))


def _shape_of(items: Sequence[Code], axis: int) -> Shape:
    """All have the same length the other way, so one that is 1 long settles it."""
    sure = [item for item in items if not item.kind.may_be_blank] or items
    is_long = all(item.kind.shape[1 - axis] for item in sure)
    further = max((item.kind.shape[2:] for item in items), key=len)
    return (*((is_long, True) if axis else (True, is_long)), *further)


def _of_numbers(items: Sequence[Code], axis: int, kind: Kind, is_careful: bool) -> Code:
    if kind.rank == 1 and not is_careful:
        flat = [
            item if item.is_spread or item.kind.rank < 2 else forms.flat(item) for item in items
        ]
        are_vectors = all(item.kind.rank and not item.is_spread for item in flat)
        function = "np.concatenate" if are_vectors else "np.hstack"
        if any(item.is_spread for item in flat):  # perhaps of no values at all
            return spelt("ml.joined({0})", kind, listed(flat))
        return spelt(f"{function}([{{0}}])", kind, listed(flat))
    lying = COLUMN if axis else ROW
    # MATLAB leaves out whatever is empty, and NumPy only what has the right shape.
    is_plain = not (is_careful or kind.rank > 2) and not any(
        item.kind.may_be_blank or item.kind.is_unknown or item.is_spread for item in items
    )
    blocks = (
        item if item.is_spread or item.kind.shape == lying else forms.as_matrix(item, kind.rank)
        for item in items
    )
    if is_plain:
        return spelt(f"np.{'column_stack' if axis else 'vstack'}([{{0}}])", kind, listed(blocks))
    if is_careful:
        blocks = (item if item.is_spread else forms.as_matrix(item) for item in items)
    own = kind if kind.rank > 1 else kind.with_shape(MATRIX)
    return called("ml.horzcat" if axis else "ml.vertcat", own, *blocks)._replace(shares=frozenset())


def _of_texts(items: Sequence[Code], axis: int) -> Code:
    def as_text(item: Code) -> Code:
        if item.is_spread:
            return spelt('"".join({0})', Kind(Type.CHAR, ROW), item._replace(is_spread=False))
        if item.kind.is_number and item.literal is not None:
            return text(chr(int(item.literal)))
        is_text = item.kind.type is Type.CHAR and not item.kind.may_be_blank
        return item if is_text else called("ml.char", Kind(Type.CHAR, ROW), item)

    texts = list(map(as_text, items))
    if not axis:
        rows = (item._replace(is_spread=item.kind.rank == 2) for item in texts)
        return spelt("[{0}]", Kind(Type.CHAR, MATRIX), listed(rows))
    if any(item.kind.rank == 2 for item in texts):
        blocks = listed(forms.reshaped(item, MATRIX) for item in texts)
        return spelt('list(map("".join, zip({0})))', Kind(Type.CHAR, MATRIX), blocks)
    return Code(
        " + ".join(item.at(Level.PRODUCT) for item in texts), Kind(Type.CHAR, ROW), Level.SUM
    )


def _of_containers(items: Sequence[Code], axis: int) -> Code:
    types = [item.kind.type for item in items]
    own = next(one for one in (Type.CELL, Type.STRUCT, Type.OBJECT, Type.STRING) if one in types)
    alike = [item for item in items if item.kind.type is own and not item.is_spread]
    others = (as_content(item.kind) for item in items if item.kind.type is not own)
    kind = join_all(item.kind for item in items if item.kind.type is own)
    if own is Type.CELL:
        kind = kind._replace(item=join_all([kind.item or Kind(), *others]))
    long = [i for i in alike if i.kind.rank and i.kind.shape[1 - axis] and not _may_be_one(i)]
    if long and len(long) == len([item for item in alike if not _may_be_blank(item)]):
        blocks = (forms.as_matrix(item) if item.kind.type is own else item for item in items)
        return called("ml.horzcat" if axis else "ml.vertcat", kind.with_shape(MATRIX), *blocks)

    def pieces(item: Code) -> Code:
        if item.is_spread and item.kind.rank and item.kind.type is own:
            return Code(f"ml.joined({listed([item]).text})", is_spread=True, shares=item.shares)
        if item.items is not None and item.kind.type is Type.CELL:
            return listed(item.items)
        if item.is_spread or not (item.kind.type is own or item.kind.type is Type.BLANK):
            return forms.natural(item)
        is_many = item.kind.rank or item.kind.may_be_blank
        items = item if item.kind.type is Type.BLANK else forms.flat(item) if is_many else item
        return items._replace(is_spread=bool(is_many))

    inner = listed(piece for item in items if (piece := pieces(item)).text)
    return spelt("[{0}]", kind.with_shape(ROW if axis else COLUMN), inner)


def _may_be_one(item: Code) -> bool:
    return item.kind.taken <= {SCALAR} or (item.items is not None and len(item.items) < 2)


def _may_be_blank(item: Code) -> bool:
    return item.kind.may_be_blank or item.items == ()


def cell_of(rows: Sequence[Sequence[Code]], is_careful: bool = False) -> Code:
    """With care, a column beside a row keeps two dimensions, by which a reader can tell them."""
    shapes = {item.kind.shape for row in rows for item in row if item.kind.is_number}

    def held(item: Code) -> Code:
        keeps_axis = is_careful and shapes >= {ROW, COLUMN} and item.kind.shape == COLUMN
        return forms.as_matrix(item).of(item.kind) if keeps_axis else forms.natural(item)

    rows = [list(map(held, row)) for row in rows if row]
    items = [item for row in rows for item in row]
    kind = CELL._replace(item=join_all(as_content(item.kind) for item in items))
    if len(rows) > 1 and len(items) > len(rows):
        if len(set(map(len, rows))) > 1 and not any(item.is_spread for item in items):
            raise Untranslatable("a cell whose rows have different lengths")
        inner = listed(spelt("[{0}]", kind, listed(row)) for row in rows)
        return spelt("ml.cell([{0}])", kind.with_shape(MATRIX), inner)
    if len(items) == 1 and items[0].is_spread:
        whole = items[0]._replace(is_spread=False)
        return spelt("{0}" if whole.text.startswith("[") else "list({0})", kind, whole)
    made = spelt("[{0}]", kind.with_shape(COLUMN if rows[1:] else ROW), listed(items))
    return made if any(item.is_spread for item in items) else made._replace(items=tuple(items))
