"""A Python expression as text, with the kind of the MATLAB value that it stands for."""

import ast
import json
import math
import re
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from .flow import Path, Variable
from .kinds import DOUBLE, INT, NOTHING, ROW, SCALAR, UNKNOWN, Kind, Type

ITEM = "\0"  # in the text of one of a call's `results`, it stands for that item of the tuple
LARGEST_INT = 2**31  # a larger literal is a quantity


class Untranslatable(Exception):
    """Its text names what the statement uses, as in "eval"."""


class Level(IntEnum):
    """How tightly an expression binds in Python."""

    LAMBDA = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    UNARY = auto()
    POWER = auto()
    ATOM = auto()


class Span(NamedTuple):
    first: "Code"
    step: "Code"
    last: "Code"


class Code(NamedTuple):
    """`text` always has MATLAB's value. The fields after `level` allow shorter spellings."""

    text: str
    kind: Kind = UNKNOWN
    level: Level = Level.ATOM
    literal: float | str | None = None
    shifted: "tuple[Code, int] | None" = None  # it is this plus that, as an index from zero is
    span: Span | None = None
    items: "tuple[Code, ...] | None" = None  # of a short vector or cell that is written out
    unwidened: "Code | None" = None  # the same value, before it was given more dimensions
    quotient: "tuple[Code, Code] | None" = None  # of two integers
    opposite: str = ""  # a comparison that says `not` of it
    as_list: str = ""  # the list that it is made from
    takes_dtype: bool = False  # it is a call to which `dtype=` can be added
    is_spread: bool = False  # several values, as of `c{:}`; `kind` is that of each
    is_natural: bool = False  # its form follows its present shape, so its kind must be seen
    results: "tuple[Code, ...]" = ()  # several outputs: with no `text`, each by itself; see ITEM
    is_count: bool = True  # if integers, they stay far below 2**53
    sources: frozenset[Variable] = frozenset()  # it is whole if they are
    shares: frozenset[tuple[Variable, Path]] = frozenset()  # memory with these parts of variables
    is_new_container: bool = False  # only what it holds is shared

    def at(self, level: Level) -> str:
        return self.text if self.level >= level else f"({self.text})"

    @property
    def number(self) -> float | None:
        """Its value, if that is the same on every call."""
        return self.kind.constant if self.kind.rank == 0 else None

    @property
    def word(self) -> str | None:
        return self.literal.lower() if isinstance(self.literal, str) else None

    @property
    def unshifted(self) -> "Code":
        """The same but for a constant, which is all that a size depends on."""
        return self.shifted[0]._replace(kind=self.kind) if self.shifted else self

    def of(self, kind: Kind) -> "Code":
        return self._replace(kind=kind)


_LEVELS: dict[type, Level] = {
    **dict.fromkeys([ast.Lambda, ast.IfExp], Level.LAMBDA),
    **{ast.Or: Level.OR, ast.And: Level.AND, ast.Not: Level.NOT, ast.Compare: Level.COMPARISON},
    **{ast.BitOr: Level.BIT_OR, ast.BitXor: Level.BIT_XOR, ast.BitAnd: Level.BIT_AND},
    **dict.fromkeys([ast.LShift, ast.RShift], Level.SHIFT),
    **dict.fromkeys([ast.Add, ast.Sub], Level.SUM),
    **dict.fromkeys([ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.MatMult], Level.PRODUCT),
    **dict.fromkeys([ast.USub, ast.UAdd, ast.Invert], Level.UNARY),
    ast.Pow: Level.POWER,
}
# These may give back their argument, or a view of it.
_VIEWS = re.compile(
    r"(ravel|reshape|squeeze|transpose|flip\w*|rot90|real|imag|conj|diag|atleast_\dd|as_?\w+|"
    r"natural|full|first|get|to_numpy|broadcast_to|floats|cell|take|delete|struct|list|dict|"
    r"repmat|horzcat|vertcat|rmfield|values|narrowed|round|shiftdim|with_ndim|i?permute|mat2cell)"
)
_SLOT = re.compile(r"\{(\d+)\}")


class _Template(NamedTuple):
    level: Level
    slots: dict[int, Level]  # by where each starts: how tightly what fills it must bind
    is_view: bool
    is_display: bool


def spelt(template: str, kind: Kind, *parts: Code) -> Code:
    """Fill `{0}`, `{1}`... of a template, with parentheses where Python needs them."""
    if template == "{0}":
        return parts[0].of(kind)
    for number, part in enumerate(parts):
        if not part.text:  # a list of no arguments
            template = template.replace(f", {{{number}}}", "")
    own = _parsed(template)
    text = _SLOT.sub(lambda slot: parts[int(slot[1])].at(own.slots[slot.start()]), template)
    if not (own.is_view or own.is_display) or (kind.is_number and not kind.rank) or kind.is_text:
        return Code(text, kind, own.level)
    return Code(text, kind, own.level, shares=shared_by(parts), is_new_container=own.is_display)


@lru_cache(maxsize=4096)
def _parsed(template: str) -> _Template:
    # `{12}` becomes `_12_`, so that every place stays where it is.
    root = ast.parse(_SLOT.sub(r"_\1_", template), mode="eval").body
    slots = {slot.start(): Level.LAMBDA for slot in _SLOT.finditer(template)}
    for parent in ast.walk(root):
        for child in ast.iter_child_nodes(parent):
            if isinstance(child, ast.Name) and child.col_offset in slots:
                slots[child.col_offset] = _needed(parent, child)
    called = ast.unparse(root.func).rpartition(".")[2] if isinstance(root, ast.Call) else ""
    is_view = isinstance(root, ast.Attribute | ast.Subscript | ast.IfExp) or _VIEWS.fullmatch(
        called
    )
    is_display = isinstance(root, ast.List | ast.Dict | ast.Tuple | ast.ListComp | ast.DictComp)
    return _Template(_level_of(root), slots, bool(is_view), is_display)


def _level_of(node: ast.AST) -> Level:
    return _LEVELS.get(type(getattr(node, "op", node)), Level.ATOM)


def _needed(parent: ast.AST, child: ast.Name) -> Level:
    level = _level_of(parent)
    match parent:
        case ast.BinOp(op=ast.Pow()):
            return Level.ATOM if child is parent.left else Level.UNARY
        case ast.BinOp():
            return level if child is parent.left else Level(level + 1)
        case ast.Compare() | ast.IfExp():
            return Level(level + 1)
        case ast.BoolOp():
            return Level.NOT if isinstance(parent.op, ast.And) else Level.OR
        case ast.UnaryOp():
            return level
        case ast.Attribute(value=base) | ast.Subscript(value=base) | ast.Call(func=base):
            return Level.ATOM if child is base else Level.LAMBDA
        case ast.Starred():
            return Level.BIT_OR
        case ast.comprehension():
            return Level.OR
    return Level.LAMBDA


def shared_by(parts: Iterable[Code]) -> frozenset[tuple[Variable, Path]]:
    return frozenset(share for part in parts for share in part.shares)


def sources_of(parts: Iterable[Code]) -> frozenset[Variable]:
    return frozenset(source for part in parts for source in part.sources)


def listed(parts: Iterable[Code]) -> Code:
    """To fill one slot with several arguments or items."""
    parts = list(parts)
    texts = (f"*{part.at(Level.BIT_OR)}" if part.is_spread else part.text for part in parts)
    return Code(", ".join(texts), shares=shared_by(parts))


def called(function: str, kind: Kind, *arguments: Code, **keywords: Code | str) -> Code:
    named = [keyword(name, value) for name, value in keywords.items()]
    return spelt(f"{function}({{0}})", kind, listed([*arguments, *named]))


def keyword(name: str, value: Code | str) -> Code:
    return Code(f"{name}={value if isinstance(value, str) else value.text}")


def number(value: float, spelling: str = "") -> Code:
    """A float is spelt as in the .m where that is given."""
    is_int = math.isfinite(value) and value == int(value) and abs(value) < LARGEST_INT
    if is_int and not spelling:
        own, kind = str(int(value)), INT
    else:
        own, kind = spelling or repr(value), Kind(Type.WHOLE) if is_int else DOUBLE
    # `1.real` would be no Python.
    level = Level.UNARY if value < 0 else Level.POWER
    return Code(own, kind._replace(constant=value, was_whole=is_int), level, value)


def text(value: str) -> Code:
    kind = Kind(Type.CHAR, SCALAR if len(value) == 1 else ROW)
    return Code(quoted(value), kind, literal=value)


def quoted(value: str) -> str:
    if "\\" in value and value.isprintable() and '"' not in value and not value.endswith("\\"):
        return f'r"{value}"'
    return json.dumps(value, ensure_ascii=False) if value.isprintable() else repr(value)


def plus(code: Code, step: int) -> Code:
    """For integers. `x(i + 1)` with `i` from 1 becomes `x[i]`, and not `x[i + 1 - 1]`."""
    if not step:
        return code
    if isinstance(code.literal, int | float):
        return number(code.literal + step)
    if code.span and all(part.kind.type is Type.INT for part in code.span):
        first, stride, last = code.span
        return int_range(Span(plus(first, step), stride, plus(last, step))).of(code.kind)
    if code.items and code.kind.rank == 1:
        items = [plus(item, step) for item in code.items]
        return vector(items, code.kind)
    base, offset = code.shifted or (code, 0)
    kind = code.kind._replace(constant=None if code.number is None else code.number + step)
    if not (offset := offset + step):
        return base._replace(kind=kind, sources=code.sources)
    sum_ = f"{base.at(Level.SUM)} {'-' if offset < 0 else '+'} {abs(offset)}"
    return Code(
        sum_, kind, Level.SUM, shifted=(base, offset), is_count=code.is_count, sources=code.sources
    )


def vector(items: list[Code], kind: Kind) -> Code:
    """Of scalars."""
    made = spelt("np.array([{0}])", kind, listed(items))
    sources = sources_of(items)
    return made._replace(items=tuple(items), takes_dtype=True, is_count=False, sources=sources)


def range_arguments(span: Span) -> Code:
    """Of `range` or `np.arange`, for integers."""
    first, step, last = span
    if step.literal == 1:
        return listed([first, plus(last, 1)][first.literal == 0 :])
    if isinstance(step.literal, int | float):
        return listed([first, plus(last, 1 if step.literal > 0 else -1), step])
    return listed([first, spelt("{0} + np.sign({1})", INT, last, step), step])


def int_range(span: Span) -> Code:
    made = spelt("np.arange({0})", Kind(Type.INT, ROW), range_arguments(span))
    return made._replace(span=span, takes_dtype=True, is_count=False, sources=sources_of(span))


def item(kind: Kind = UNKNOWN, is_zero_based: bool = False, is_natural: bool = False) -> Code:
    """One of a call's results."""
    own = Code(ITEM, kind, is_natural=is_natural)
    return plus(own, 1) if is_zero_based else own


def filled(result: Code, value: Code) -> Code:
    """With a value in the place of ITEM."""
    if result.text == ITEM:
        return result._replace(text=value.text, level=value.level, shares=value.shares)
    shifted = result.shifted and (filled(result.shifted[0], value), result.shifted[1])
    own = result.text.replace(ITEM, value.at(Level.ATOM))
    return result._replace(text=own, shifted=shifted, items=None, shares=value.shares)


def several(call: Code, *results: Code) -> Code:
    return call._replace(results=results)


def statement(python: str = "") -> Code:
    """For a call that gives no value. With no text, it is left out."""
    return Code(python, NOTHING)
