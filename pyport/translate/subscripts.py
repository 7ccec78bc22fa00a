"""Reading `x(i, j)`, `c{k}` and `s.name`."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..syntax import m_tree as m
from . import forms, sizes
from .code import Code, Span, Untranslatable, called, int_range, listed, plus, quoted, spelt
from .flow import ANY, Need
from .interface import python_name
from .kinds import (
    COLUMN,
    MATRIX,
    ROW,
    SCALAR,
    UNKNOWN,
    Kind,
    Shape,
    Sparsity,
    Type,
    padded,
    trimmed,
)
from .scope import Scope


class Picks(Enum):
    ALL = auto()
    ONE = auto()
    SLICE = auto()
    PLACES = auto()
    MASK = auto()


class Subscript(NamedTuple):
    picks: Picks
    code: Code  # from zero
    is_past_end: bool = False

    @property
    def is_array(self) -> bool:
        return self.picks in (Picks.PLACES, Picks.MASK)


ALL = Subscript(Picks.ALL, Code(":", Kind(Type.INT, COLUMN)))


def subscripts_of(scope: Scope, base: Code, given: Sequence[m.Expr]) -> list[Subscript]:
    ends = sizes.lengths(base, len(given))
    return [subscript_of(scope, expr, end) for expr, end in zip(given, ends, strict=True)]


def subscript_of(scope: Scope, expr: m.Expr, end: Code) -> Subscript:
    if isinstance(expr, m.Colon) or (isinstance(expr, m.Text) and expr.value == ":"):
        return ALL
    with scope.ending_at(end):
        code = scope.spell(expr)
    if code.is_spread:
        raise Untranslatable("a list of values as subscripts")
    code = forms.dense(code)
    if code.kind.type is Type.LOGICAL:
        mask = code if code.kind.rank else forms.reshaped(code, ROW)
        if scope.is_careful and mask.kind.is_always_vector:  # it may be shorter than its array
            mask = forms.flat(mask)
            places = called("np.flatnonzero", mask.kind.with_type(Type.INT), mask)
            return Subscript(Picks.PLACES, places)
        return Subscript(Picks.MASK, mask)
    if code.span and (own := _slice(code.span, end, scope.is_careful)):
        return own
    if code.kind.is_unknown:
        return Subscript(Picks.ONE, spelt("ml.ints({0}) - 1", code.kind, code))
    if code.kind.may_be_blank and not code.kind.rank:
        code = forms.reshaped(code, ROW)
    code = forms.as_ints(code)
    if code.kind.rank:
        return Subscript(Picks.PLACES, plus(code, -1))
    distance = _past(code, end)
    if distance is not None and distance <= 0:
        return Subscript(Picks.ONE, Code(str(distance - 1), code.kind))
    return Subscript(Picks.ONE, plus(code, -1), distance is not None)


def _past(code: Code, end: Code) -> int | None:
    """How far past `end` it is, if it is counted from there."""
    base, offset = code.shifted or (code, 0)
    return offset if base.text == end.text and end.literal is None else None


def _slice(span: Span, end: Code, is_careful: bool) -> Subscript | None:
    first, step = forms.as_int(span.first), forms.as_int(span.step)
    if span.last.kind.type is Type.DOUBLE and (step.number or 0) <= 0:
        return None
    last, stride = forms.as_int(span.last, Need.BOUND), step.number or 0
    head, tail = _past(first, end), _past(last, end)
    is_past_end = (tail or 0) > 0
    start = str(head - 1) if head is not None and head <= 0 else plus(first, -1).text
    # A bound below zero would count from the end in Python, where MATLAB's range is empty.
    is_safe = stride > 0 and not (is_careful and last.literal is None and tail is None)
    if is_safe:
        start = "" if first.literal == 1 else start
        stop = last.text if tail is None or is_past_end else str(tail or "")
    elif stride < 0 and isinstance(last.literal, int | float) and (head == 0 or not is_careful):
        start = "" if head == 0 else start
        stop = plus(last, -2).text if last.literal > 1 else ""
    else:
        places = plus(int_range(Span(first, step, last)), -1)
        return Subscript(Picks.PLACES, places, is_past_end)
    if stride < 0 and head is None:  # `x(0:-1:1)` is empty
        return Subscript(Picks.PLACES, plus(int_range(Span(first, step, last)), -1))
    own = f"{start}:{stop}" + ("" if stride == 1 else f":{step.text}")
    return Subscript(Picks.SLICE, Code(own, Kind(Type.INT, ROW)), is_past_end)


def assumed(base: Code, count: int, own: Type = Type.DOUBLE) -> Code:
    """Where no call went, a value is taken to have as many dimensions as it has subscripts."""
    return (
        base.of(Kind(own, ROW if count == 1 else (True,) * count)) if base.kind.is_unknown else base
    )


class Selection(NamedTuple):
    """Subscripts as Python takes them, for a base in this form."""

    base: Code
    subscripts: str
    axes: tuple[bool, ...]  # which of MATLAB's dimensions NumPy's result has
    shape: Shape
    is_view: bool


def selection(base: Code, given: Sequence[Subscript]) -> Selection:
    """For two or more subscripts."""
    count, kind = len(given), base.kind
    own = padded(kind.shape, count)
    if kind.rank > count:
        lengths = listed([*sizes.lengths(base, count)[:-1], Code("-1")])
        folded = kind.with_shape((*own[: count - 1], True))._replace(shape=(True,) * count)
        base = spelt('{0}.reshape({1}, order="F")', folded, base, lengths)
    has_axis = own if base.kind.rank < 2 else padded((True,) * base.kind.rank, count)
    pairs = list(zip(given, has_axis, strict=False))
    if any(one.is_array or one.is_past_end for one, has in pairs if not has):
        base, has_axis = forms.as_matrix(base, count), (True,) * count
    pairs = list(zip(given, has_axis, strict=False))
    used = [_along_one_axis(one) for one, has in pairs if has]
    axes = tuple(has and one.picks is not Picks.ONE for one, has in pairs)
    is_long = (one.is_array or one.is_past_end or was for one, was in zip(given, own, strict=False))
    shape = trimmed([kept and long for kept, long in zip(axes, is_long, strict=True)])
    if kind.rank > count and axes[-1]:
        shape = trimmed([*padded(shape, count)[:-1], True])
    arrays = [at for at, one in enumerate(used) if one.is_array]
    advanced = [at for at, one in enumerate(used) if one.is_array or one.picks is Picks.ONE]
    index = listed(one.code for one in used).text
    if len(arrays) == len(used) > 1:
        index = f"np.ix_({index})"
    elif arrays[1:] or (arrays and advanced[-1] - advanced[0] >= len(advanced)):
        index = f"ml.block({base.text}, np.s_[{index}])"  # NumPy would pair them, or move the axis
        axes = has_axis
    return Selection(base, index, axes, shape, not arrays)


def _along_one_axis(one: Subscript) -> Subscript:
    return one._replace(code=forms.flat(one.code)) if one.code.kind.rank > 1 else one


def open_subscripts(scope: Scope, base: Code, given: Sequence[m.Expr]) -> list[Code]:
    """As values, if only the run can tell how many they are, or that they are no arguments."""
    has_end = any(isinstance(inner, m.End) for expr in given for inner in expr.walk())
    if has_end or not (any(map(_is_whole_list, given)) or base.kind.type is Type.MIXED):
        return []
    return [forms.natural(scope.spell(expr)) for expr in given]


def _is_whole_list(expr: m.Expr) -> bool:
    return isinstance(expr, m.Apply) and expr.has_braces and isinstance(expr.parts[-1], m.Colon)


def indexed(scope: Scope, base: Code, given: Sequence[m.Expr], seen: Kind | None = None) -> Code:
    if not given:
        return base
    if values := open_subscripts(scope, base, given):
        own = called("ml.subsref", UNKNOWN, base, *values)
        return own._replace(is_natural=True, shares=base.shares | forms.ELSEWHERE)
    base = assumed(base, len(given))
    if base.shifted and base.kind.rank:
        return plus(indexed(scope, base.unshifted, given, seen), base.shifted[1])
    if base.items and len(given) == 1 and isinstance(given[0], m.Number):
        for item in base.items[int(given[0].value or 1) - 1 :][:1]:
            return item if base.kind.is_number else spelt("[{0}]", base.kind, item)
    result = picked(base, subscripts_of(scope, base, given), seen, scope.keeps_orientation)
    is_vector = base.kind.rank < 2  # a matrix often has a column of indices beside others
    return result._replace(
        sources=base.sources if is_vector else frozenset(), is_count=base.is_count
    )


def picked(
    base: Code, given: Sequence[Subscript], seen: Kind | None = None, is_careful: bool = False
) -> Code:
    kind = base.kind
    if kind.type is Type.CHAR and kind.rank == 2:
        return _of_char_matrix(base, given)
    if kind.is_sparse:
        return _of_sparse(base, given)
    if len(given) == 1:
        return _linear(base, given[0], seen, is_careful)
    if not kind.is_number and kind.rank < 2:
        along = given[0 if kind.shape == COLUMN else 1]
        return _linear(base, along, seen).of(kind.with_shape(_part_of_vector(kind, along)))
    own = selection(base, given)
    if not own.subscripts:
        return own.base
    part = spelt("{0}[{1}]", kind.with_shape(MATRIX), own.base, Code(own.subscripts))
    part = forms.arranged(part, own.axes, own.shape)
    if kind.is_number:
        return part if own.is_view and part.kind.rank else part._replace(shares=frozenset())
    return _as_container(part, is_one=not any(own.shape))


def _part_of_vector(kind: Kind, one: Subscript) -> Shape:
    return SCALAR if one.picks is Picks.ONE else kind.shape if kind.rank else ROW


def _as_container(part: Code, is_one: bool) -> Code:
    """From what an object array gives."""
    if is_one:
        return spelt("[{0}]", part.kind, part) if part.kind.type is Type.CELL else part
    return spelt("list({0})", part.kind, part) if part.kind.rank == 1 else part


def _linear(base: Code, one: Subscript, seen: Kind | None, is_careful: bool = False) -> Code:
    kind, index = base.kind, one.code
    if one.picks is Picks.ALL:
        return (
            forms.flat(base).of(kind.with_shape(COLUMN if kind.rank else SCALAR))
            if kind.rank
            else base
        )
    if one.picks is Picks.ONE:
        if not (kind.rank or kind.type is Type.CHAR):
            return base
        own = Code(base.as_list) if base.as_list else base
        template = "{0}[{1}]" if kind.rank < 2 else "{0}.T.flat[{1}]"
        is_open = index.kind.is_unknown
        item = spelt(template, UNKNOWN if is_open else kind.with_shape(SCALAR), own, index)
        return _as_container(item, is_one=True)
    is_mask = one.picks is Picks.MASK
    if kind.rank > 1 and seen and is_careful and (seen.lies_either_way or seen.rank > 1):
        places = called("ml.find", index.kind, index) if is_mask else index
        return called("ml.take", kind.with_shape(MATRIX), base, forms.as_matrix(places))
    if is_mask and index.kind.rank > 1 and kind.rank == index.kind.rank:
        are_rows = index.kind.taken <= {ROW, SCALAR}
        part = spelt("{0}.T[{1}.T]", kind.with_shape(ROW if are_rows else COLUMN), base, index)
    else:
        index = forms.flat(index) if is_mask else index
        is_vector = kind.rank == 1 or (
            kind.rank == 2 and kind.taken - {SCALAR} in ({ROW}, {COLUMN})
        )
        source = base if kind.type is Type.CHAR else forms.flat(base)
        keeps_way = index.kind.rank == 1 and is_vector
        own_kind = kind.with_shape(source.kind.shape if keeps_way else index.kind.shape)
        if (source.kind.is_list or kind.type is Type.CHAR) and one.is_array:
            own_kind = own_kind if own_kind.rank < 2 else kind.with_shape(ROW)
            return called("ml.take", own_kind, source, index)
        part = spelt("{0}[{1}]", own_kind, source, index)
        if not kind.is_number:
            return part
    if not kind.is_number:
        return _as_container(part, is_one=False)
    return part._replace(shares=frozenset()) if one.is_array else part


def _of_char_matrix(base: Code, given: Sequence[Subscript]) -> Code:
    rows, *columns = given
    if not columns or not all(one.picks is Picks.ALL for one in columns):
        if rows.picks is not Picks.ONE or not columns:
            codes = picked(forms.numeric(base), given)
            return called("ml.char", base.kind.with_shape(codes.kind.shape), codes)
        return _linear(_of_char_matrix(base, [rows, ALL]), columns[0], None)
    kind = base.kind.with_shape(ROW if rows.picks is Picks.ONE else MATRIX)
    return spelt("ml.take({0}, {1})" if rows.is_array else "{0}[{1}]", kind, base, rows.code)


def _of_sparse(base: Code, given: Sequence[Subscript]) -> Code:
    if len(given) != 2:
        return picked(forms.full(base), given)
    own = selection(base, given)
    part = spelt("{0}[{1}]", base.kind.with_shape(own.shape), base, Code(own.subscripts))
    if own.shape == MATRIX or own.shape == SCALAR:
        return part._replace(shares=frozenset())
    return Code(
        spelt("{0}.toarray()", part.kind, part).text, part.kind._replace(sparsity=Sparsity.FULL)
    )


def within(holder: Code, step: str, text: str, kind: Kind) -> Code:
    """A field or an item, which lies one step further into the holder's variables."""
    is_own = holder.is_new_container
    shares = frozenset((own, path if is_own else (*path, step)) for own, path in holder.shares)
    return Code(text, kind, shares=shares)


def contents(scope: Scope, base: Code, given: Sequence[m.Expr]) -> Code:
    """`c{...}`, in its natural form."""
    base = assumed(base, len(given), Type.CELL)
    if base.kind.type is Type.STRING:
        return indexed(scope, base, given).of(Kind(Type.CHAR, ROW))
    if base.kind.is_number:  # a wrong guess, where no call went
        base = assumed(base.of(UNKNOWN), len(given), Type.CELL)
    if base.kind.type is not Type.CELL:
        raise Untranslatable(f"braces after a {base.kind.type.name.lower()}")
    own, item = subscripts_of(scope, base, given), base.kind.item or UNKNOWN
    if not all(one.picks is Picks.ONE for one in own):
        items = forms.flat(picked(base, own))
        return within(base, ANY, items.text, item)._replace(is_spread=True)
    if base.kind.rank == 1:
        index = own[0 if len(own) == 1 or base.kind.shape == COLUMN else 1].code
        return within(base, ANY, spelt("{0}[{1}]", item, base, index).text, item)
    template = "{0}[{1}]" if own[1:] else "{0}.T.flat[{1}]"
    return within(base, ANY, spelt(template, item, base, listed(o.code for o in own)).text, item)


def field(base: Code, name: Code) -> Code:
    """`s.name`, in its natural form."""
    kind, known = base.kind, name.literal if isinstance(name.literal, str) else ""
    inner = kind.field(known) or UNKNOWN
    if kind.type is Type.OBJECT and not kind.rank:
        template = f"{{0}}.{python_name(known)}" if known else "getattr({0}, {1})"
        return within(base, known or ANY, spelt(template, inner, base, name).text, inner)
    if kind.rank and kind.type in (Type.STRUCT, Type.OBJECT):
        each = field(Code("item_", kind.with_shape(SCALAR)), name)
        items = spelt("[{0} for item_ in {1}]", inner, each, forms.flat(base))
        return within(base, known or ANY, items.text, inner)._replace(is_spread=True)
    key = Code(quoted(known)) if known else name
    if kind.type is Type.MIXED:  # a struct in some calls, and an object in others
        return within(base, known or ANY, called("ml.field", inner, base, key).text, inner)
    return within(base, known or ANY, spelt("{0}[{1}]", inner, base, key).text, inner)
