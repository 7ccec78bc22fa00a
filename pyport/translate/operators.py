"""Arithmetic, comparisons, logic and ranges."""

from collections.abc import Sequence
from operator import eq, ge, gt, le, lt, ne

from . import forms
from .code import Code, Level, Span, Untranslatable, called, int_range, number, plus, spelt
from .code import sources_of as sources
from .flow import Need
from .kinds import (
    COLUMN,
    DOUBLE,
    LOGICAL,
    MATRIX,
    ROW,
    SCALAR,
    UNKNOWN,
    Kind,
    Shape,
    Sparsity,
    Type,
    broadcast,
    rank_of,
)

_SIGNS = {"+": "+", "-": "-", ".*": "*", "./": "/", ".^": "**"}
COMPARISONS = {"<": "<", "<=": "<=", ">": ">", ">=": ">=", "==": "==", "~=": "!="}
_TESTS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
_TYPED = (Type.TIME, Type.CATEGORICAL, Type.STRING)


def promoted(parts: Sequence[Code], shape: Shape, least: Type = Type.INT) -> Kind:
    """The kind of what arithmetic makes of these."""
    kinds = [part.kind for part in parts]
    names = sorted((kind.class_name for kind in kinds), key=lambda name: ("int" in name, name))
    types = [Type.DOUBLE if kind.is_unknown else kind.type for kind in kinds]
    return Kind(
        max(least, *types, Type.DOUBLE if names[-1] else least),
        shape,
        class_name=names[-1],
        may_be_blank=any(kind.may_be_blank for kind in kinds) and not rank_of(shape),
    )


def aligned(parts: Sequence[Code], seen: Kind | None = None) -> tuple[list[Code], Shape]:
    """In forms that NumPy broadcasts as MATLAB does: a column beside a matrix needs its axis."""
    shape = broadcast(*(part.kind.shape for part in parts))
    vectors = [part for part in parts if part.kind.rank == 1]
    if shape == MATRIX and all(part.kind.rank < 2 for part in parts):
        # One of them may have had a single element, or lie as the other does.
        is_doubtful = any(part.kind.lies_either_way for part in vectors)
        if seen.is_always_vector if seen else is_doubtful:
            longest = min(vectors, key=lambda part: part.kind.is_always_scalar)
            return list(parts), longest.kind.shape
    rank = rank_of(shape)

    def fitted(part: Code) -> Code:
        fits = rank < 2 or not part.kind.rank or (rank == 2 and part.kind.shape == ROW)
        return part if fits else forms.as_matrix(part, rank)

    return list(map(fitted, parts)), shape


def elementwise(
    template: str, parts: Sequence[Code], least: Type = Type.DOUBLE, seen: Kind | None = None
) -> Code:
    parts, shape = aligned(list(map(forms.dense, parts)), seen)
    kind = promoted(parts, shape, least)
    if least is Type.LOGICAL:
        kind = kind.with_type(Type.LOGICAL)
    is_open = any(part.kind.is_unknown for part in parts) and not kind.rank
    return spelt(template, UNKNOWN if is_open else kind, *parts)


def unary(operator: str, operand: Code) -> Code:
    kind = operand.kind
    if operator in ("'", ".'"):
        return transposed(operand, is_conjugate=operator == "'")
    if operator == "~":
        return negation(operand)
    if operator == "+":
        return forms.countable(operand)
    if isinstance(operand.literal, int | float):
        spelling = "" if kind.type is Type.INT else f"-{operand.text}".removeprefix("--")
        return number(-operand.literal, spelling)
    if kind.is_integer_class:
        return arithmetic("-", number(0), operand)
    operand = operand if kind.type is Type.TIME else forms.countable(forms.numeric(operand))
    negated = spelt("-{0}", operand.kind._replace(constant=None), operand)
    return negated._replace(sources=operand.sources, is_count=operand.is_count)


def negation(operand: Code) -> Code:
    if operand.kind.type is not Type.LOGICAL:
        return elementwise("{0} == 0", [operand], Type.LOGICAL)
    if operand.kind.rank or operand.kind.may_be_blank:
        return elementwise("~{0}" if operand.kind.rank else "{0} == 0", [operand], Type.LOGICAL)
    kind = LOGICAL._replace(constant=None if operand.number is None else not operand.number)
    if operand.opposite:
        return Code(operand.opposite, kind, Level.COMPARISON, opposite=operand.text)
    return spelt("not {0}", kind, operand)


def transposed(operand: Code, is_conjugate: bool = False) -> Code:
    operand = forms.as_plane(operand)
    kind = operand.kind
    if is_conjugate and kind.type is Type.COMPLEX:
        operand = spelt("{0}.conj()" if kind.rank else "np.conj({0})", kind, operand)
    if kind.is_unknown:
        return spelt("np.transpose({0})", UNKNOWN, operand)
    if kind.type is Type.CHAR and kind.rank == 2:
        return spelt('list(map("".join, zip(*{0})))', kind, operand)
    turned = kind._replace(shape=kind.shape[::-1], shapes=frozenset(s[::-1] for s in kind.shapes))
    return spelt("{0}.T", turned, operand) if kind.rank > 1 else operand.of(turned)


def binary(operator: str, left: Code, right: Code, seen: Kind | None, is_careful: bool) -> Code:
    if left.kind.type in _TYPED or right.kind.type in _TYPED:
        return _of_typed(operator, left, right)
    if operator in COMPARISONS:
        return comparison(operator, left, right, seen)
    if operator in ("&", "|"):
        return logic(operator, left, right, seen)
    left, right = forms.numeric(left), forms.numeric(right)
    if operator in _SIGNS or operator == ".\\":
        left, right = (right, left) if operator == ".\\" else (left, right)
        return arithmetic(operator.replace("\\", "/"), left, right, seen, is_careful)
    if left.kind.rank and right.kind.rank:
        left, right = forms.as_plane(left), forms.as_plane(right)
    return _MATRIX_OPERATORS[operator](left, right, seen, is_careful)


def _of_typed(operator: str, left: Code, right: Code) -> Code:
    kinds = left.kind, right.kind
    shape = broadcast(*(SCALAR if kind.is_text else kind.shape for kind in kinds))
    has_strings = any(kind.type is Type.STRING for kind in kinds)
    if has_strings and shape != SCALAR:
        if operator not in ("==", "~="):
            raise Untranslatable(f"{operator} of string arrays")
        same = called("ml.strcmp", Kind(Type.LOGICAL, shape), left, right)
        return same if operator == "==" else negation(same)
    if operator in COMPARISONS:
        template = f"{{0}} {COMPARISONS[operator]} {{1}}"
        return spelt(template, Kind(Type.LOGICAL, shape), left, right)
    if has_strings and operator == "+":
        texts = (p if p.kind.is_text else called("ml.num2str", p.kind, p) for p in (left, right))
        return spelt("{0} + {1}", Kind(Type.STRING), *texts)
    if not (sign := _SIGNS.get(operator) or _SIGNS.get(f".{operator}")):
        raise Untranslatable(f"{operator} of times")
    names = [kind.class_name for kind in kinds if kind.type is Type.TIME]
    if names == ["duration", "duration"] and sign == "/":
        return spelt("np.asarray({0} / {1})[()]", Kind(Type.DOUBLE, shape), left, right)
    name = "datetime" if names.count("datetime") == 1 else "duration"
    return spelt(f"{{0}} {sign} {{1}}", Kind(Type.TIME, shape, class_name=name), left, right)


def arithmetic(
    operator: str, left: Code, right: Code, seen: Kind | None = None, is_careful: bool = False
) -> Code:
    """Element by element."""
    if left.kind.is_integer_class or right.kind.is_integer_class:
        dtype = forms.dtype_of(promoted([left, right], SCALAR))
        exact = arithmetic(operator, forms.floating(left), forms.floating(right), seen, True)
        kind = promoted([left, right], exact.kind.shape)
        return spelt(f"ml.cast({{0}}, {dtype})", kind, exact)
    if (left.kind.is_sparse or right.kind.is_sparse) and (own := _sparse(operator, left, right)):
        return own
    left, right = _in_one_precision(left, right), _in_one_precision(right, left)
    if left.kind.type is Type.LOGICAL and right.kind.type is Type.LOGICAL and operator != ".*":
        left = forms.countable(left)
    if operator == ".^":
        return _power(left, right, seen, is_careful)
    if operator == "./":
        # Python's own floats raise an error where MATLAB gives Inf.
        is_risky = right.literal == 0 or (is_careful and right.literal is None)
        is_risky &= not (left.kind.rank or right.kind.rank)
        result = elementwise(
            "np.divide({0}, {1})" if is_risky else "{0} / {1}", [left, right], seen=seen
        )
        are_ints = left.kind.type is right.kind.type is Type.INT and not right.kind.rank
        return result._replace(quotient=(left, right)) if are_ints and not is_risky else result
    if left.kind.type is Type.LOGICAL and right.kind.type is Type.LOGICAL:
        left = forms.countable(left)
    if left.kind.type is right.kind.type is Type.INT and (own := _of_ints(operator, left, right)):
        return own
    result = elementwise(f"{{0}} {_SIGNS[operator]} {{1}}", [left, right], Type.INT, seen)
    is_step = operator != ".*" and (left.literal is not None or right.literal is not None)
    is_count = is_step and left.is_count and right.is_count
    # `ceil(rand * n)` says nothing of whether n is whole.
    are_whole = all(own.kind.type <= Type.WHOLE or own.kind.was_whole for own in (left, right))
    return result._replace(sources=sources([left, right] if are_whole else []), is_count=is_count)


def _of_ints(operator: str, left: Code, right: Code) -> Code | None:
    """Constants move to the end, where those of subscripts can cancel them."""
    if operator == ".*" or (left.literal is not None and right.literal is not None):
        return None
    sign = 1 if operator == "+" else -1
    if isinstance(right.literal, int | float):
        return plus(left, sign * int(right.literal))
    if isinstance(left.literal, int | float) and sign == 1:
        return plus(right, int(left.literal))
    if operator == "+" and right.span and not left.kind.rank:
        left, right = right, left
    if left.span and not right.kind.rank and left.kind.shape == ROW:  # so that it stays a slice
        first, step, last = left.span
        ends = [arithmetic(operator, own, right) for own in (first, last)]
        return int_range(Span(ends[0], step, ends[1]))
    if not (left.shifted or right.shifted):
        return None
    (a, before), (b, after) = left.shifted or (left, 0), right.shifted or (right, 0)
    rest = arithmetic(operator, a.of(left.kind), b.of(right.kind))
    return plus(rest._replace(sources=sources([left, right])), before + sign * after)


def _in_one_precision(code: Code, other: Code) -> Code:
    """In MATLAB single wins, and in NumPy double."""
    is_wider = other.kind.class_name == "single" and code.kind.class_name != "single"
    if not is_wider or code.literal is not None or code.kind.is_unknown:
        return code
    return forms.with_type(code, code.kind._replace(class_name="single"))


def _sparse(operator: str, left: Code, right: Code) -> Code | None:
    """Where the result is sparse too."""
    kind = promoted([left, right], MATRIX, Type.DOUBLE)._replace(sparsity=Sparsity.SPARSE)
    are_both = left.kind.is_sparse and right.kind.is_sparse
    is_scaled = left.kind.is_sparse and not right.kind.rank
    is_power = is_scaled and (right.number or 0) > 0
    if not {".*": True, "./": is_scaled, ".^": is_power}.get(operator, are_both):
        return None
    parts, _ = aligned([left, right])
    result = spelt(f"{{0}} {_SIGNS[operator]} {{1}}", kind, *parts)
    is_mixed = not are_both and left.kind.rank and right.kind.rank
    return spelt("{0}.tocsc()", kind, result) if is_mixed else result


def _power(base: Code, exponent: Code, seen: Kind | None, is_careful: bool) -> Code:
    is_natural = exponent.kind.type is Type.INT and (exponent.number or -1) >= 0
    if is_natural and base.kind.type is Type.INT and not base.kind.rank:
        power = elementwise("{0} ** {1}", [base, exponent], Type.INT)
        return power._replace(is_count=False, sources=base.sources)
    # Integers overflow, and have no negative powers.
    if exponent.kind.type <= Type.WHOLE or exponent.kind.was_whole:
        base = forms.floating(base)
    if (
        seen
        and seen.type is Type.COMPLEX
        and Type.COMPLEX not in (base.kind.type, exponent.kind.type)
    ):
        return elementwise("np.emath.power({0}, {1})", [base, exponent], Type.COMPLEX, seen)
    # What stands for floats may be ints; and Python's own floats raise an error for Inf.
    is_risky = is_careful and not (base.kind.class_name or exponent.kind.class_name)
    return elementwise(
        "np.float_power({0}, {1})" if is_risky else "{0} ** {1}", [base, exponent], seen=seen
    )


def comparison(operator: str, left: Code, right: Code, seen: Kind | None = None) -> Code:
    sign = COMPARISONS[operator]
    if left.kind.is_text and right.kind.is_text:
        are_letters = left.kind.is_always_scalar and right.kind.is_always_scalar
        are_words = sign in ("==", "!=") and SCALAR not in (left.kind.shape, right.kind.shape)
        if are_letters or (are_words and not seen) or (seen and seen.is_always_scalar):
            return spelt(f"{{0}} {sign} {{1}}", LOGICAL, left, right)
    left, right = forms.numeric(left), forms.numeric(right)
    if sign not in ("==", "!="):
        left, right = forms.real(left), forms.real(right)
    if left.kind.type is right.kind.type is Type.INT and left.shifted:
        offset = left.shifted[1]
        if right.literal is not None or (right.shifted and right.shifted[1] == offset):
            left, right = plus(left, -offset), plus(right, -offset)
        elif offset == 1 and sign in ("<=", ">") and not right.shifted:
            left, sign = plus(left, -1), {"<=": "<", ">": ">="}[sign]
    if left.kind.type is Type.LOGICAL and right.literal in (0, 1) and sign in ("==", "!="):
        return left if (sign == "==") == bool(right.literal) else negation(left)
    result = elementwise(f"{{0}} {sign} {{1}}", [left, right], Type.LOGICAL, seen)
    if left.number is not None and right.number is not None:
        is_true = _TESTS[sign](left.number, right.number)
        result = result.of(result.kind._replace(constant=is_true))
    if sign in ("==", "!=") and not result.kind.rank:
        other = "!=" if sign == "==" else "=="
        return result._replace(opposite=spelt(f"{{0}} {other} {{1}}", LOGICAL, left, right).text)
    return result


def logic(operator: str, left: Code, right: Code, seen: Kind | None = None) -> Code:
    parts = [forms.as_mask(left), forms.as_mask(right)]
    if all(part.kind.type is Type.LOGICAL and not part.kind.rank for part in parts) and not any(
        part.kind.may_be_blank for part in parts
    ):
        return short_circuit(operator, *parts)
    return elementwise(f"{{0}} {operator} {{1}}", parts, Type.LOGICAL, seen)


def short_circuit(operator: str, left: Code, right: Code) -> Code:
    word, level = ("and", Level.AND) if operator[0] == "&" else ("or", Level.OR)
    if left.text == str(word == "and"):  # which says nothing
        return forms.as_truth(right)
    texts = (forms.as_truth(part) for part in (left, right))
    # Nobody should need to know that `and` binds more tightly than `or`.
    sides = (p.text if p.level == level else p.at(Level.NOT) for p in texts)
    deciding, known = word == "or", {left.number, right.number}
    constant = deciding if deciding in known else None if None in known else not deciding
    return Code(f" {word} ".join(sides), LOGICAL._replace(constant=constant), level)


def _acts_as_scalar(code: Code, other: Code, axis: int) -> bool:
    """Whether an array was only ever 1×1, where the `axis` of the other operand was longer."""
    return not code.kind.rank or (
        code.kind.is_always_scalar and any(shape[axis] for shape in other.kind.taken)
    )


def _may_act_as_scalar(code: Code, other: Code, axis: int) -> bool:
    return SCALAR in code.kind.shapes and all(shape[axis] for shape in other.kind.taken)


def product(left: Code, right: Code, seen: Kind | None = None, is_careful: bool = False) -> Code:
    a, b = left.kind, right.kind
    if a.is_unknown or b.is_unknown:
        known = b if a.is_unknown else a
        if known.rank or known.is_unknown:
            return called("ml.mtimes", UNKNOWN, left, right)
    if not (a.rank and b.rank):
        return arithmetic(".*", left, right, seen)
    if is_careful or _may_act_as_scalar(left, right, 0) or _may_act_as_scalar(right, left, 1):
        is_settled = _acts_as_scalar(left, right, 0) or _acts_as_scalar(right, left, 1)
        if is_careful or not is_settled:
            parts = [forms.as_matrix(forms.full(part)) for part in (left, right)]
            return called("ml.mtimes", promoted(parts, MATRIX, Type.DOUBLE), *parts)
    if _acts_as_scalar(left, right, 0):
        return arithmetic(".*", forms.as_scalar(left), right, seen)
    if _acts_as_scalar(right, left, 1):
        return arithmetic(".*", left, forms.as_scalar(right), seen)
    if max(a.rank, b.rank) > 2 or (a.rank == b.rank == 1 and a.shape == b.shape):
        return arithmetic(".*", left, right, seen)  # one of them can only be 1×1
    if a.type <= Type.INT and b.type <= Type.INT:
        left = forms.floating(left)
    kind = promoted([left, right], (a.shape[0], b.shape[1]), Type.DOUBLE)
    if (a.shape, b.shape) == (COLUMN, ROW):
        return called("np.outer", kind, left, right)
    if a.shape == COLUMN or b.shape == ROW:
        left, right = forms.as_matrix(left), forms.as_matrix(right)
    if a.is_sparse and b.is_sparse:
        kind = kind._replace(sparsity=Sparsity.SPARSE)
    return spelt("{0} @ {1}", kind, left, right)


def left_division(left: Code, right: Code, seen: Kind | None, is_careful: bool) -> Code:
    if not left.kind.is_unknown and _acts_as_scalar(left, right, 0):
        return arithmetic("./", right, forms.as_scalar(left), seen, is_careful)
    if left.kind.is_unknown or right.kind.is_unknown:
        return called("ml.mldivide", UNKNOWN, left, right)
    right, shape = forms.full(right), (left.kind.shape[1], right.kind.shape[1])
    kind = promoted([left, right], shape, Type.DOUBLE)
    if left.kind.shape == MATRIX and right.kind.shape[0] and not is_careful:
        return called("ml.mldivide", kind, left, right)
    solved = called("ml.mldivide", kind, forms.as_matrix(left), forms.as_matrix(right))
    return forms.arranged(solved, MATRIX, MATRIX if is_careful else shape)


def right_division(left: Code, right: Code, seen: Kind | None, is_careful: bool) -> Code:
    if right.kind.is_unknown or _acts_as_scalar(right, left, 1):
        return arithmetic("./", left, forms.as_scalar(right), seen, is_careful)
    if left.kind.is_unknown:
        return called("ml.mrdivide", UNKNOWN, left, right)
    left, shape = forms.full(left), (left.kind.shape[0], right.kind.shape[0])
    kind = promoted([left, right], shape, Type.DOUBLE)
    if right.kind.shape == MATRIX and left.kind.shape[1] and not is_careful:
        return called("ml.mrdivide", kind, left, right)
    solved = called("ml.mrdivide", kind, forms.as_matrix(left), forms.as_matrix(right))
    is_wider = is_careful or _may_act_as_scalar(right, left, 1)
    return forms.arranged(solved, MATRIX, MATRIX if is_wider else shape)


def matrix_power(base: Code, exponent: Code, seen: Kind | None, is_careful: bool) -> Code:
    if MATRIX not in (base.kind.shape, exponent.kind.shape):  # a vector can only be 1×1 here
        return arithmetic(".^", base, exponent, seen, is_careful)
    base = forms.floating(forms.full(base))
    kind = promoted([base, exponent], MATRIX, Type.DOUBLE)
    if exponent.kind.type is Type.INT and not exponent.kind.rank:
        return called("np.linalg.matrix_power", kind, base, exponent)
    return called("ml.mpower", kind, base, forms.full(exponent))


_MATRIX_OPERATORS = {"*": product, "\\": left_division, "/": right_division, "^": matrix_power}


def colon(parts: Sequence[Code]) -> Code:
    """MATLAB takes the first element of a bound that is an array."""
    if all(part.kind.type is Type.CHAR for part in (parts[0], parts[-1])):
        codes = colon([forms.numeric(part) for part in parts])
        return called("ml.char", Kind(Type.CHAR, ROW), codes)
    if parts[0].kind.type is Type.TIME:
        step = parts[1] if parts[2:] else Code("pd.Timedelta(days=1)")
        function = "date_range" if parts[0].kind.class_name == "datetime" else "timedelta_range"
        kind = parts[0].kind.with_shape(ROW)
        return called(f"pd.{function}", kind, parts[0], parts[-1], freq=step)
    bounds = [_first(forms.countable(forms.real(forms.dense(part)))) for part in parts]
    first, step, last = bounds if bounds[2:] else (bounds[0], number(1), bounds[1])
    for bound in bounds if step.kind.type is Type.INT else ():
        forms.as_ints(bound, Need.BOUND)
    if all(part.kind.type in (Type.INT, Type.WHOLE) for part in (first, step)):
        ends_upward = isinstance(step.literal, int | float) and step.literal > 0
        # `int` rounds towards zero, which is down wherever such a range has elements.
        is_plain = last.kind.type is Type.WHOLE or (ends_upward and (first.number or 0) > 0)
        if last.kind.type is Type.INT or is_plain:
            ints = (forms.as_int(part, Need.BOUND) for part in (first, step, last))
            return int_range(Span(*ints))
    kind = promoted(bounds, ROW, Type.DOUBLE).with_type(Type.DOUBLE)
    return called("ml.colon", kind, *bounds)._replace(span=Span(first, step, last))


def _first(code: Code) -> Code:
    if not code.kind.rank:
        return code if not code.kind.is_unknown else code.of(DOUBLE)
    first = spelt("{0}[0]", code.kind.with_shape(SCALAR), forms.flat(code.unshifted))
    return plus(first, code.shifted[1]) if code.shifted else first
