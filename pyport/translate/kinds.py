"""What a draft knows of a value: its type, and which of its dimensions may be longer than 1.

The kind settles the Python form. A scalar is a number, a row or a column is 1-D, and anything else
has all its dimensions. Text is a `str`, a struct a dict, and a vector of cells or structs a list.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from functools import reduce
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from ..values import typed
from ..values.model import Handle, Map, Object, StructArray, Value, class_of, is_sparse

Shape = tuple[bool, ...]
SCALAR: Shape = (False, False)
ROW: Shape = (False, True)
COLUMN: Shape = (True, False)
MATRIX: Shape = (True, True)
DEEPEST = 4  # levels of fields and cells, which also ends a recursive struct
MOST_ITEMS = 20  # of a cell or struct array, that are looked at


class Type(IntEnum):
    """A variable that holds numbers of two types has the later one."""

    UNKNOWN = auto()
    BLANK = auto()  # [], which stands in for any type
    LOGICAL = auto()
    INT = auto()
    WHOLE = auto()  # floats that the code has made whole
    DOUBLE = auto()
    COMPLEX = auto()  # or real
    CHAR = auto()
    STRING = auto()
    CELL = auto()
    STRUCT = auto()
    HANDLE = auto()
    MAP = auto()
    OBJECT = auto()
    TABLE = auto()
    TIME = auto()
    CATEGORICAL = auto()
    MIXED = auto()


class Sparsity(IntEnum):
    FULL = auto()
    SPARSE = auto()
    EITHER = auto()


class Kind(NamedTuple):
    type: Type = Type.UNKNOWN
    shape: Shape = SCALAR
    shapes: frozenset[Shape] = frozenset()  # that it is known to take, which `shape` covers
    class_name: str = ""  # where the type leaves it open: "single", "uint8", "duration", a class
    sparsity: Sparsity = Sparsity.FULL
    may_be_blank: bool = False
    was_whole: bool = False  # whenever it was seen, which proves nothing by itself
    constant: float | None = None
    fields: tuple[tuple[str, "Kind"], ...] = ()
    item: "Kind | None" = None  # in a cell or a Map; or what a handle gives

    @property
    def rank(self) -> int:
        return rank_of(self.shape)

    @property
    def is_unknown(self) -> bool:
        return self.type in (Type.UNKNOWN, Type.BLANK, Type.MIXED)

    @property
    def is_number(self) -> bool:
        return Type.LOGICAL <= self.type <= Type.COMPLEX

    @property
    def is_text(self) -> bool:
        return self.type in (Type.CHAR, Type.STRING) and self.rank <= (self.type is Type.CHAR)

    @property
    def is_list(self) -> bool:
        return self.type in (Type.CELL, Type.STRUCT, Type.OBJECT, Type.STRING) and self.rank == 1

    @property
    def is_sparse(self) -> bool:
        return self.sparsity is Sparsity.SPARSE

    @property
    def is_integer_class(self) -> bool:
        return self.is_number and "int" in self.class_name

    @property
    def taken(self) -> frozenset[Shape]:
        return self.shapes or frozenset([self.shape])

    @property
    def is_thin(self) -> bool:
        """Whether it sometimes has fewer dimensions than its form."""
        return any(rank_of(shape) < self.rank for shape in self.shapes)

    @property
    def lies_either_way(self) -> bool:
        return ROW in self.shapes and COLUMN in self.shapes

    @property
    def is_always_scalar(self) -> bool:
        return self.taken == {SCALAR} and not self.is_unknown

    @property
    def is_always_vector(self) -> bool:
        return all(rank_of(shape) < 2 for shape in self.taken)

    def field(self, name: str) -> "Kind | None":
        return next((kind for own, kind in self.fields if own == name), None)

    def with_shape(self, shape: Shape) -> "Kind":
        """For a part of it, or the same elements arranged otherwise."""
        shape = trimmed(shape)
        if self.type is Type.CELL and shape == SCALAR:
            shape = ROW
        sparsity = self.sparsity if shape == MATRIX else Sparsity.FULL
        return self._replace(shape=shape, shapes=frozenset(), sparsity=sparsity, may_be_blank=False)

    def with_type(self, own: Type) -> "Kind":
        class_name = self.class_name if Type.DOUBLE <= own <= Type.COMPLEX else ""
        return self._replace(type=own, class_name=class_name, constant=None, fields=(), item=None)


UNKNOWN, NOTHING = Kind(), Kind(class_name="no value")
BLANK = Kind(Type.BLANK, may_be_blank=True)
LOGICAL, INT, DOUBLE = Kind(Type.LOGICAL), Kind(Type.INT), Kind(Type.DOUBLE)
TEXT = Kind(Type.CHAR, ROW)
CELL, TEXTS = Kind(Type.CELL, ROW), Kind(Type.CELL, ROW, item=TEXT)
STRUCT, HANDLE = Kind(Type.STRUCT), Kind(Type.HANDLE)

_TYPES = {
    **{"logical": Type.LOGICAL, "char": Type.CHAR, "string": Type.STRING, "cell": Type.CELL},
    **{"struct": Type.STRUCT, "function_handle": Type.HANDLE, "containers.Map": Type.MAP},
    **{"table": Type.TABLE, "timetable": Type.TABLE, "categorical": Type.CATEGORICAL},
    **dict.fromkeys(["datetime", "duration", "calendarDuration"], Type.TIME),
}
_NUMBERS = {"double", "single", *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64))}


def rank_of(shape: Shape) -> int:
    return sum(shape) if len(shape) == 2 else len(shape)


def trimmed(shape: Sequence[bool]) -> Shape:
    """As MATLAB has it: two dimensions at least, and no further ones of length 1 at the end."""
    whole = [*shape, False, False]
    while len(whole) > 2 and not whole[-1]:
        whole.pop()
    return tuple(whole)


def padded(shape: Shape, count: int) -> Shape:
    return (*shape, *[False] * (count - len(shape)))


def broadcast(*shapes: Shape) -> Shape:
    return tuple(map(any, zip_longest(SCALAR, *shapes)))


def join(a: Kind, b: Kind) -> Kind:
    """The kind of something that may be either. A row and a column stay one vector."""
    if a == b:
        return a
    may_be_blank = a.may_be_blank or b.may_be_blank
    if min(a.type, b.type) <= Type.BLANK:
        known = a if a.type >= b.type else b
        return known._replace(may_be_blank=may_be_blank, constant=None)
    if a.is_number and b.is_number:
        own = max(a.type, b.type)
    elif a.is_text and b.is_text and a.type is not b.type:
        return TEXT
    elif (own := a.type) is not b.type:
        return Kind(Type.MIXED, may_be_blank=may_be_blank)
    mine, theirs = dict(a.fields), dict(b.fields)
    fields = mine | {name: join(mine.get(name, kind), kind) for name, kind in theirs.items()}
    return Kind(
        own,
        a.shape if a.rank == b.rank == 1 else broadcast(a.shape, b.shape),
        a.taken | b.taken,
        a.class_name or b.class_name,
        a.sparsity if a.sparsity is b.sparsity else Sparsity.EITHER,
        may_be_blank,
        a.was_whole and b.was_whole,
        a.constant if a.constant == b.constant else None,
        tuple(fields.items()),
        join(a.item, b.item) if a.item and b.item else a.item or b.item,
    )


def join_all(kinds: Iterable[Kind]) -> Kind:
    distinct = list(dict.fromkeys(kinds))
    return reduce(join, distinct) if distinct else UNKNOWN


def as_content(kind: Kind, depth: int = DEEPEST) -> Kind:
    """Within a struct or a cell, where nothing says whether a number is an `int`."""
    if not depth:
        return UNKNOWN
    own = Type.DOUBLE if kind.type in (Type.INT, Type.WHOLE) else kind.type
    return kind._replace(
        type=own,
        constant=None,
        was_whole=False,
        fields=tuple((name, as_content(inner, depth - 1)) for name, inner in kind.fields),
        item=kind.item and as_content(kind.item, depth - 1),
    )


def described(
    class_name: str, size: Sequence[int], is_complex: bool, is_sparse: bool, is_whole: bool
) -> Kind:
    """From what MATLAB's `class`, `size` and so on say."""
    if class_name == "double" and tuple(size) == (0, 0):
        return BLANK
    own = _TYPES.get(class_name, Type.OBJECT)
    if class_name in _NUMBERS:
        own = Type.COMPLEX if is_complex else Type.DOUBLE
    shape = trimmed([length != 1 for length in size])
    if own is Type.CHAR:
        shape = SCALAR if shape == SCALAR else MATRIX if size[0] > 1 else ROW
    elif own is Type.CELL and shape == SCALAR:
        return CELL._replace(shapes=frozenset([SCALAR]))
    elif own in (Type.MAP, Type.TABLE):
        shape = SCALAR
    elif tuple(size) == (0, 0):
        return Kind(own, ROW, may_be_blank=True) if own > Type.COMPLEX else BLANK
    is_open = own in (Type.OBJECT, Type.TIME, Type.TABLE) or class_name in _NUMBERS - {"double"}
    sparsity = Sparsity.SPARSE if is_sparse else Sparsity.FULL
    name = class_name if is_open else ""
    return Kind(own, shape, frozenset([shape]), name, sparsity, was_whole=is_whole)


def kind_of(value: Value, depth: int = DEEPEST) -> Kind:
    def inner(items: Iterable[Value]) -> Kind:
        return join_all(kind_of(item, depth - 1) for item in islice(items, MOST_ITEMS))

    def plain(class_name: str, size: Sequence[int]) -> Kind:
        return described(class_name, size, False, False, False)

    if not depth:
        return UNKNOWN
    if isinstance(value, str):
        return plain("char", (1, len(value)))
    if isinstance(value, Map):
        return Kind(Type.MAP, item=inner(value.values()))
    if isinstance(value, dict):
        return STRUCT._replace(fields=tuple((name, inner([v])) for name, v in value.items()))
    if isinstance(value, StructArray):
        return plain("struct", value.items.shape)._replace(fields=inner(value.items.flat).fields)
    if isinstance(value, Handle):
        answers = (exchange.answered[0] for exchange in value.exchanges or () if exchange.answered)
        return HANDLE._replace(item=inner(answers))
    if typed.is_typed(value):
        columns = typed.columns_of(value) if typed.is_typed(value, *typed.TABLES) else {}
        fields = kind_of(columns, depth).fields
        return plain(typed.kind_of(value), typed.shape_of(value))._replace(fields=fields)
    if isinstance(value, Object):
        return kind_of(value.fields, depth)._replace(type=Type.OBJECT, class_name=value.class_name)
    if is_sparse(value):
        return described(class_of(value), value.shape, value.dtype.kind == "c", True, False)
    if not isinstance(value, np.ndarray):
        return UNKNOWN
    if value.dtype == object:
        return plain("cell", value.shape)._replace(item=inner(value.flat))
    if value.dtype.kind == "S":
        return plain("char", value.shape)
    is_complex = value.dtype.kind == "c"
    is_whole = not is_complex and bool((np.isfinite(value) & (value == value.round())).all())
    return described(class_of(value), value.shape, is_complex, False, is_whole)
