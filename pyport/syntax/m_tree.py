"""A whole MATLAB file as a typed tree. m_parser.py builds it, and m_printer.py writes it back.

Nothing is lost but the layout: every statement, row, label, `end` and comment has a node.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice


@dataclass(frozen=True, eq=False)
class Expr:
    start: int  # in bytes
    end: int
    parts: tuple["Expr", ...]

    def walk(self) -> Iterator["Expr"]:
        """This expression and all within it, outer before inner and left to right."""
        stack: list[Expr] = [self]
        while stack:
            yield (expr := stack.pop())
            stack += reversed(expr.parts)


@dataclass(frozen=True, eq=False)
class Name(Expr):
    name: str


@dataclass(frozen=True, eq=False)
class Number(Expr):
    text: str

    @property
    def value(self) -> float | None:
        """Of an imaginary number, its size. None if it is hexadecimal or binary."""
        try:
            return float(self.text.rstrip("ij"))
        except ValueError:
            return None


@dataclass(frozen=True, eq=False)
class Text(Expr):
    value: str  # as MATLAB reads it: a backslash is a backslash
    is_string: bool  # "this", not 'this'
    spelling: str


class End(Expr):
    """The `end` of `x(end)`."""


class Colon(Expr):
    """The `:` of `x(:)`."""


class Ignored(Expr):
    """The `~` of `[~, k] = max(x)`."""


@dataclass(frozen=True, eq=False)
class Apply(Expr):
    """`base(a, b)` or `base{a, b}`: a call or a subscript."""

    has_braces: bool

    @property
    def base(self) -> Expr:
        return self.parts[0]

    @property
    def arguments(self) -> tuple[Expr, ...]:
        return self.parts[1:]


@dataclass(frozen=True, eq=False)
class Field(Expr):
    name: str  # empty in base.(expression), where the expression is the second part


@dataclass(frozen=True, eq=False)
class Operation(Expr):
    operator: str  # ":" for a range, and "(" for parentheses


@dataclass(frozen=True, eq=False)
class Brackets(Expr):
    is_cell: bool
    row_lengths: tuple[int, ...]

    @property
    def rows(self) -> list[tuple[Expr, ...]]:
        items = iter(self.parts)
        return [tuple(islice(items, length)) for length in self.row_lengths]


@dataclass(frozen=True, eq=False)
class Lambda(Expr):
    parameters: tuple[str, ...]


class HandleTo(Expr):
    """`@name`. Its part is the name, which may have dots."""


@dataclass(frozen=True, eq=False)
class Metaclass(Expr):
    """`?name`"""

    name: str


@dataclass(frozen=True, eq=False)
class Inherited(Expr):
    """`method@Parent`. Its part is the method, or the object under construction."""

    parent: str


@dataclass(frozen=True, eq=False)
class Keyword(Expr):
    """The `Name=` of `f(x, Name=value)`. The value is the next argument."""

    name: str


class Command(Expr):
    """`hold on`: a name, and words that are text."""


@dataclass(frozen=True, eq=False)
class Node:
    """All that is no expression."""

    start: int
    end: int
    line: int


@dataclass(frozen=True, eq=False)
class Comment(Node):
    """Also the words after `...`."""

    text: str


@dataclass(frozen=True, eq=False)
class Evaluation(Node):
    value: Expr
    prints: bool  # it has no semicolon


@dataclass(frozen=True, eq=False)
class Assignment(Node):
    target: Expr  # Brackets, if there are several
    operator: str  # "=", or one of Octave's, such as "+=" and "++"
    value: Expr | None  # None for "++" and "--"
    prints: bool


@dataclass(frozen=True, eq=False)
class Storage(Node):
    """`global` or `persistent`. In Octave, a lone variable may have a first value."""

    keyword: str
    names: tuple[str, ...]
    first: Expr | None = None


@dataclass(frozen=True, eq=False)
class Jump(Node):
    """`break`, `continue` or `return`; or the `do` or `until` of Octave's loop."""

    keyword: str
    condition: Expr | None = None


@dataclass(frozen=True, eq=False)
class Clause(Node):
    """A keyword, what follows it, and the statements below it. It ends where its heading does.

    The heading of `for` is the variable, the values and any count of workers; of `case` the label;
    and of `catch` the error's name, if it has one.
    """

    keyword: str
    heading: tuple[Expr, ...]
    body: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Compound(Node):
    """An `if`, `switch`, `for`, `parfor`, `while`, `try` or `spmd`, as its first clause says."""

    clauses: tuple[Clause, ...]
    closing: int  # where its `end` starts

    @property
    def keyword(self) -> str:
        return self.clauses[0].keyword


@dataclass(frozen=True, eq=False)
class Declaration(Node):
    """An argument or a property: `name (1,:) double {mustBePositive} = 3`."""

    name: str  # "options.Gain" for a name-value pair
    size: tuple[str, ...] = ()
    class_name: str = ""
    validators: tuple[Expr, ...] = ()
    default: Expr | None = None


@dataclass(frozen=True, eq=False)
class Section(Node):
    """A block of `arguments`, `properties`, `methods`, `events` or an `enumeration`."""

    keyword: str
    attributes: tuple[str, ...]  # such as "Repeating" or "Access = private"
    members: tuple[Node, ...]

    @property
    def declarations(self) -> list[Declaration]:
        return [member for member in self.members if isinstance(member, Declaration)]


@dataclass(frozen=True, eq=False)
class Definition(Node):
    """Of a function."""

    name: str
    accessor: str  # "get." or "set.", for those of a property
    parameters: tuple[str, ...]
    parameters_span: tuple[int, int] | None  # with the parentheses
    outputs: tuple[str, ...]
    heading_end: int
    arguments: tuple[Section, ...]
    body: tuple[Node, ...] | None  # None if a class has only its signature
    has_end: bool


@dataclass(frozen=True, eq=False)
class Classdef(Node):
    name: str
    attributes: tuple[str, ...]
    parents: tuple[str, ...]
    sections: tuple[Section, ...]


@dataclass(frozen=True, eq=False)
class File:
    body: tuple[Node, ...]
    comments: tuple[Comment, ...]  # in order; their places say what each belongs to

    def definitions(self) -> Iterator[tuple[Definition, Section | None]]:
        """The functions but for the nested ones, each with its block of `methods`."""
        for node in self.body:
            if isinstance(node, Definition):
                yield node, None
            for section in node.sections if isinstance(node, Classdef) else ():
                for member in section.members:
                    if isinstance(member, Definition) and member.body is not None:
                        yield member, section


def names_in(expr: Expr) -> set[str]:
    """Without the parameters of anonymous functions."""
    found: set[str] = set()
    stack = [expr]
    while stack:
        match inner := stack.pop():
            case Name():
                found.add(inner.name)
            case Lambda():
                found |= names_in(inner.parts[0]) - set(inner.parameters)
            case _:
                stack += inner.parts
    return found


def steps_of(place: Expr) -> list[Expr]:
    """`s(k).a` as `s`, `s(k)` and `s(k).a`."""
    return [*steps_of(place.parts[0]), place] if isinstance(place, Apply | Field) else [place]
