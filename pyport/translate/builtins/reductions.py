"""Builtins that work along a dimension: by default, the first that is not 1 long."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import forms, operators
from ..code import Code, called, item, number, plus, several, spelt
from ..code import sources_of as sources
from ..kinds import COLUMN, INT, LOGICAL, MATRIX, ROW, SCALAR, UNKNOWN, Kind, Shape, Type, padded
from .call import Call, spells


class Along(NamedTuple):
    x: Code
    axis: Code | None  # None for a vector, or where only the run can tell
    number: int | None = None  # of the axis, if that is known
    is_idle: bool = False  # the dimension is 1 long

    @property
    def is_open(self) -> bool:
        return self.axis is None and (self.x.kind.rank > 1 or self.x.kind.is_unknown)

    @property
    def keywords(self) -> dict[str, Code]:
        return {"axis": self.axis} if self.axis else {}


def along(call: Call, x: Code, rest: Sequence[Code], keeps_shape: bool = False) -> Along:
    """`rest` has the dimension, if one is given."""
    kind = x.kind
    if "all" in call.words:
        return Along(forms.flat(x), None)
    if rest and rest[0].number is None:
        whole = forms.as_matrix(x, max(call.seen.rank if call.seen else 2, 2))
        return Along(whole, plus(forms.as_int(rest[0]), -1))
    if rest:
        axis = int(rest[0].number or 0) - 1
        x = forms.as_matrix(x, max(axis + 1, 2)) if kind.is_unknown else x
        is_idle = not padded(x.kind.shape, axis + 1)[axis]
        return Along(
            x,
            number(axis) if x.kind.rank > max(axis, 1) else None,
            axis,
            is_idle and x.kind.rank <= max(axis, 1),
        )
    if kind.rank < 2:
        return Along(x, None, is_idle=not (kind.rank or kind.is_unknown or kind.may_be_blank))
    firsts = {shape.index(True) for shape in kind.taken if any(shape)}
    is_open = len(firsts) > 1 or (call.scope.is_careful and kind.rank == 2)
    if is_open and not keeps_shape and kind.is_always_vector and kind.lies_either_way:
        return Along(forms.flat(x), None)
    axis = min(firsts) if firsts and kind.rank > 2 else kind.shape.index(True)
    is_open |= kind.rank == 2 and axis not in firsts and bool(firsts)
    return Along(x, None) if is_open and kind.rank == 2 else Along(x, number(axis), axis)


def _reduced(where: Along, made: Code, kind: Kind) -> Code:
    """`made` has lost the axis."""
    x = where.x.kind
    if x.is_unknown:
        return made.of(UNKNOWN)._replace(is_natural=True)
    if where.axis is None:
        return made.of(kind.with_shape(ROW if x.rank > 1 else SCALAR))
    if where.number is None:
        if made.text.startswith("ml.reduced("):
            return made.of(kind.with_shape((True,) * x.rank))
        return spelt(
            "np.expand_dims({0}, {1})", kind.with_shape((True,) * x.rank), made, where.axis
        )
    axes = tuple(axis != where.number for axis in range(x.rank))
    shape: Shape = tuple(is_long and kept for is_long, kept in zip(x.shape, axes, strict=True))
    return forms.arranged(made.of(kind.with_shape(shape)), axes, shape)


def _applied(where: Along, function: str, kind: Kind, *rest: Code) -> Code:
    if where.is_open and not function.startswith("ml."):
        return called("ml.by_column", kind, Code(function), where.x, *rest)
    return called(function, kind, where.x, *rest, **where.keywords)


def _reducing(where: Along, function: str, kind: Kind, *rest: Code) -> Code:
    if where.axis and where.number is None:
        return called("ml.reduced", kind, Code(function), where.x, where.axis, *rest)
    return _applied(where, function, kind, *rest)


_SUMMARIES = {"sum", "prod", "mean", "median", "any", "all", "mode", "rms", "range", "sumsq"}


@spells(*_SUMMARIES, "nansum, nanmean, nanmedian")
def _summary(call: Call) -> Code:
    x, *rest = call.values
    name = call.name if "omitnan" not in call.words else f"nan{call.name}"
    x = forms.numeric(x) if name in ("sum", "mean") else forms.dense(x)
    where = along(call, x, rest)
    least = Type.INT if name in ("sum", "mode") else Type.DOUBLE
    kind = (
        LOGICAL
        if name in ("any", "all")
        else operators.promoted([x], SCALAR, least)._replace(may_be_blank=False)
    )
    if where.is_idle and name in ("sum", "prod", "mean", "median", "mode", "any", "all"):
        return forms.as_mask(x) if name in ("any", "all") else forms.countable(x)
    if where.is_idle:
        where = along(call, forms.as_matrix(x, (where.number or 0) + 1), rest or [number(1)])
    if name == "prod" or x.kind.is_integer_class:
        where, kind = where._replace(x=forms.floating(where.x)), kind._replace(class_name="")
    is_ours = name.startswith("nan") or name in ("mode", "rms", "range", "sumsq")
    # Ours add from left to right, as Octave does.
    is_ours |= (
        name in ("sum", "mean")
        and (where.is_open or call.scope.is_careful)
        and not x.kind.is_sparse
    )
    kind = kind.with_type(Type.DOUBLE) if is_ours and kind.type is Type.INT else kind
    function = (
        "np.ptp" if name == "range" else f"{'ml' if is_ours and name != 'nanprod' else 'np'}.{name}"
    )
    made = _reduced(where, _reducing(where, function, kind), kind)
    if x.kind.is_integer_class and name in ("sum", "prod", "median", "mode"):
        own = made.kind._replace(class_name=x.kind.class_name)
        return spelt(f"ml.cast({{0}}, {forms.dtype_of(own)})", own, made)
    return made._replace(is_count=x.kind.type is Type.LOGICAL)


@spells("std, var, nanstd, nanvar")
def _spread(call: Call) -> Code | None:
    x, *rest = call.values
    weight = [
        forms.as_int(own) for own in rest[:1] if own.kind.type is not Type.BLANK and own.number != 0
    ]
    if rest and rest[0].kind.rank:
        return None
    where = along(call, forms.dense(x), rest[1:])
    if where.is_idle:
        return operators.arithmetic(".*", number(0.0, "0.0"), x)
    kind = operators.promoted([x], SCALAR, Type.DOUBLE).with_type(Type.DOUBLE)
    name = f"nan{call.name}" if "omitnan" in call.words else call.name
    return _reduced(where, _reducing(where, f"ml.{name}", kind, *weight), kind)


@spells("max, min, nanmax, nanmin")
def _extreme(call: Call) -> Code | None:
    name, (x, *rest) = call.name.removeprefix("nan"), call.values
    if "includenan" in call.words:
        return None
    if rest and not (rest[0].kind.type is Type.BLANK and (rest[1:] or call.words)):
        return _of_two(name, forms.countable(forms.dense(x)), forms.dense(rest[0]), call)
    x = forms.dense(x)
    where = along(call, x.unshifted, rest[1:])
    if where.is_idle:
        first = (
            spelt("np.ones_like({0}, dtype=int)", x.kind.with_type(Type.INT), x)
            if x.kind.rank
            else number(1)
        )
        return several(Code(""), x, first)
    kind, offset = x.kind._replace(constant=None), x.shifted[1] if x.shifted else 0

    def results(value: Code, place: Code) -> tuple[Code, Code]:
        extreme = _reduced(where, value, kind)._replace(
            sources=x.sources if x.kind.rank < 2 else frozenset()
        )
        own = _reduced(where, place, INT)
        return plus(extreme, offset), plus(
            own._replace(is_natural=False) if own.kind.is_number else own.of(INT), 1
        )

    is_any_axis = where.axis and where.number is None
    if call.wants(0) and call.wants(1) and not is_any_axis:
        made = called(f"ml.{name}", UNKNOWN, where.x, **where.keywords, nargout="2")
        return several(made, *results(item(), item()))
    both = results(*(_reducing(where, f"ml.{own}", kind) for own in (name, f"arg{name}")))
    return several(Code(""), *both) if call.nargout > 1 else both[0]


def _of_two(name: str, a: Code, b: Code, call: Call) -> Code:
    kinds = a.kind, b.kind
    if all(kind.type is Type.INT and not (kind.rank or kind.may_be_blank) for kind in kinds):
        made = called(name, INT, a, b)
    else:
        is_complex = any(kind.type is Type.COMPLEX for kind in kinds)
        function = f"ml.{name}" if is_complex else f"np.f{name}"  # which passes over NaN
        made = operators.elementwise(f"{function}({{0}}, {{1}})", [a, b], Type.INT, call.seen)
    return made._replace(sources=sources([a, b]), is_count=a.is_count and b.is_count)


_RUNNING = {"cumsum": "np.cumsum", "cumprod": "np.cumprod", "cummax": "np.fmax.accumulate"}
_RUNNING |= {"cummin": "np.fmin.accumulate", "zscore": "ml.zscore", "fftshift": "np.fft.fftshift"}


@spells("cumsum, cumprod, cummax, cummin, zscore")
def _running(call: Call) -> Code | None:
    x, *rest = call.values
    if call.nargout > 1 or call.words or (rest and call.name == "zscore"):
        return None
    x = forms.floating(x) if call.name in ("cumprod", "zscore") else forms.countable(forms.dense(x))
    where = along(call, forms.full(x), rest, keeps_shape=True)
    made = (
        x
        if where.is_idle
        else _applied(where, _RUNNING[call.name], where.x.kind._replace(constant=None))
    )
    return made._replace(is_count=False, shifted=None, sources=x.sources)


@spells("diff")
def _diff(call: Call) -> Code:
    x, *rest = call.arguments
    x = forms.countable(forms.dense(x))
    order = [
        forms.as_int(own) for own in rest[:1] if own.kind.type is not Type.BLANK and own.number != 1
    ]
    where = along(
        call, x if x.kind.rank or x.kind.is_unknown else forms.flat(x), rest[1:], keeps_shape=True
    )
    where = along(call, forms.as_matrix(x), rest[1:]) if where.is_idle else where
    return _applied(
        where._replace(x=where.x.unshifted),
        "np.diff",
        where.x.kind._replace(shapes=frozenset()),
        *order,
    )


@spells("fft, ifft")
def _fft(call: Call) -> Code:
    x, *rest = call.values
    length = [forms.as_int(own) for own in rest[:1] if own.kind.type is not Type.BLANK]
    x = forms.dense(x)
    where = along(
        call, x if x.kind.rank or x.kind.is_unknown else forms.flat(x), rest[1:], keeps_shape=True
    )
    kind = where.x.kind if where.x.kind.is_unknown else where.x.kind.with_type(Type.COMPLEX)
    made = _applied(where, f"np.fft.{call.name}", kind, *length)
    if "symmetric" in call.words:
        return forms.real(made)
    # MATLAB sees the symmetry of a real signal's spectrum, and gives real numbers.
    was_real = call.name == "ifft" and call.seen and call.seen.type is not Type.COMPLEX
    return called("ml.real_if_close", kind, made) if was_real else made


@spells("sort")
def _sort(call: Call) -> Code | None:
    x, *rest = call.values
    if set(call.words) - {"ascend", "descend"} and x.word is None:
        return None
    direction = {"descending": "True"} if "descend" in call.words else {}
    if any(own.kind.is_text for own in rest):
        direction, rest = {"descending": f'{rest[-1].text} == "descend"'}, rest[:-1]
    if x.kind.type is Type.CHAR and call.nargout < 2:
        return spelt(f'"".join(sorted({{0}}{", reverse=True" if direction else ""}))', x.kind, x)
    if x.kind.is_list or x.kind.is_text:
        made = called("ml.sort", UNKNOWN, x, **direction)
        return several(made, item(x.kind), item(Kind(Type.INT, x.kind.shape), True))
    where = along(call, forms.dense(x), rest, keeps_shape=True)
    kind = where.x.kind
    if where.is_idle:
        first = (
            spelt("np.ones_like({0}, dtype=int)", kind.with_type(Type.INT), x)
            if kind.rank
            else number(1)
        )
        return several(Code(""), x, first)
    if call.nargout < 2 and not direction and kind.type is not Type.COMPLEX:
        made = _applied(where._replace(x=where.x.unshifted), "np.sort", kind)._replace(
            sources=x.sources
        )
        return plus(made, where.x.shifted[1]) if where.x.shifted else made
    made = called("ml.sort", UNKNOWN, where.x, **where.keywords, **direction)
    order = Kind(Type.INT, kind.shape if not kind.is_unknown else COLUMN)
    return several(made, item(kind), item(order, is_zero_based=True))


@spells("find")
def _find(call: Call) -> Code:
    x, *rest = call.values
    x = forms.numeric(x)
    is_row = x.kind.taken - {SCALAR} == {ROW}
    kind = Kind(Type.INT, ROW if is_row or (not x.kind.rank and not x.kind.is_unknown) else COLUMN)
    last = {"last": "True"} if "last" in call.words else {}
    if call.nargout > 1:
        made = called(
            "ml.find",
            UNKNOWN,
            forms.as_matrix(x),
            *map(forms.as_int, rest),
            nargout=str(call.nargout),
            **last,
        )
        values = item(x.kind.with_shape(kind.shape))
        return several(made, *[item(kind, True), item(kind, True), values][: call.nargout])
    if rest and rest[0].number == 1:
        return plus(called("ml.find_one", INT._replace(may_be_blank=True), x, **last), 1)
    is_plain = x.kind.rank < 2 and not x.kind.is_unknown
    made = called("np.flatnonzero" if is_plain else "ml.find", kind, x)
    if rest:
        made = spelt("{0}[-{1}:]" if last else "{0}[:{1}]", kind, made, forms.as_int(rest[0]))
    if (
        x.kind.rank == 2
        and call.seen
        and call.seen.lies_either_way
        and call.scope.keeps_orientation
    ):
        made = called("ml.lying_like", kind.with_shape(MATRIX), made, x)
    return plus(made, 1)


@spells("dot")
def _dot(call: Call) -> Code:
    a, b, *rest = map(forms.dense, call.arguments)
    kind = operators.promoted([a, b], SCALAR, Type.DOUBLE)
    if not rest and a.kind.is_always_vector and b.kind.is_always_vector:
        return called(
            "np.vdot" if kind.type is Type.COMPLEX else "np.dot", kind, forms.flat(a), forms.flat(b)
        )
    left = spelt("np.conj({0})", a.kind, a) if a.kind.type is Type.COMPLEX else a
    products = operators.arithmetic(".*", left, b)
    call.name, call.given = (
        "sum",
        [products.of(products.kind._replace(shapes=a.kind.shapes)), *rest],
    )
    return _summary(call) or products


@spells("trapz, cumtrapz")
def _trapz(call: Call) -> Code:
    given = list(map(forms.dense, call.arguments))
    has_spacing = len(given) == 3 or (len(given) == 2 and given[1].kind.rank > 0)
    spacing = (
        {
            "x" if given[0].kind.rank else "dx": forms.flat(given[0])
            if given[0].kind.rank
            else given[0]
        }
        if has_spacing
        else {}
    )
    y, *rest = given[has_spacing:]
    where = along(
        call,
        forms.flat(y) if y.kind.is_always_vector and call.name == "trapz" and not rest else y,
        rest,
    )
    kind, axis = operators.promoted([y], SCALAR, Type.DOUBLE), where.axis or number(0)
    if call.name == "trapz":
        return _reduced(where, called("np.trapezoid", kind, where.x, **spacing, axis=axis), kind)
    function = "scipy.integrate.cumulative_trapezoid"
    return called(
        function, kind.with_shape(y.kind.shape), where.x, **spacing, axis=axis, initial="0"
    )


@spells("vecnorm")
def _vecnorm(call: Call) -> Code:
    x, *rest = call.arguments
    order = [own for own in rest[:1] if own.kind.type is not Type.BLANK]
    where = along(call, forms.dense(x), rest[1:])
    kind = operators.promoted([x], SCALAR, Type.DOUBLE).with_type(Type.DOUBLE)
    if where.is_idle:
        return operators.elementwise("np.abs({0})", [x])
    return _reduced(where, _applied(where, "np.linalg.norm", kind, *order), kind)
