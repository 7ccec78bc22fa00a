"""What a function's declarations, statements and help text say about its parameters."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..dialect.catalogue import having
from ..syntax.edits import quoted
from ..syntax.m_printer import spelt
from ..syntax.m_source import MFunction, MSource, MStatement
from ..syntax.m_tree import Apply, Brackets, Expr, Field, Name, Number, Operation, Text, names_in
from .examples import help_of

WEAK, FAIR, STRONG, SURE = 2, 4, 8, 30  # how much a clue weighs, where no clue weighs 1

_BY_NAME = {
    "count": r"[nmkdN]\d?|n[A-Z_]\w*|(?i:dim|order|deg\w*|num\w*|max\w*|\w*iter\w*|n\w+s|len\w*)",
    "number": r"(?i:\w*tol\w*|alpha|beta|gamma|lambda|sigma|kappa|eps\w*|d[tx]|thr\w*|scale)",
    "matrix": r"[A-MO-Z](?:[\d_]\w*)?",
    "handle": r"[fgh]|\w*(?:fun|func|fcn|fn)",
    "text": r"(?i:\w*(?:name|str|string|text|method|mode|type))",
    "flag": r"(?:is|use|do|has)[A-Z_]\w*|\w*flag|verbose",
}
# In a help text, a declaration or a validator, or as the name of a function that takes it.
_BY_WORD = {
    "count": r"integer|number of|count|order|index",
    "number": r"scalar|tolerance|threshold",
    "vector": r"vector|row|column|length|numel|polyval|diff|sort|cumsum",
    "matrix": r"matrix|matrices|square|2d|image|inv|chol|eig|svd|qr|lu|det|trace|tri[lu]|expm",
    "handle": r"function.?handle|handle|feval",
    "text": r"char|string|text|strn?cmpi?|regexp\w*|strrep|lower|upper|strtrim",
    "flag": r"logical|boolean|flag",
    "cell": r"cell",
    "struct": r"struct|structure|fieldnames",
}
_WORDS = re.compile("|".join(rf"\b(?:is|mustbe)?(?P<{k}>{v})\b" for k, v in _BY_WORD.items()))
_SHAPE = re.compile(r"\b(\d+|[A-Za-z]) ?(?:x|-by-|by|\*) ?(\d+|[A-Za-z])\b")
_SAME_VALUE = {"lower", "upper", "char", "double", "abs", "strtrim", "full", "transpose"}
_COMPARING = {"==", "~=", "<", "<=", ">", ">="}
_CHOOSING = re.compile(r"strn?cmpi?|ismember|isequal|validatestring|mustBeMember|matches")
_ADDING = ("addRequired", "addOptional", "addParameter", "addParamValue")
_SIZING = having("takes_sizes")


@dataclass(eq=False)
class Clues:
    """About one value."""

    names: list[str]  # its own, and then those that it has elsewhere
    kinds: dict[str, float] = field(default_factory=dict)  # with their weights; see samples.py
    literals: list[str] = field(default_factory=list)  # its default, and what it is compared with
    sizes: list[int] = field(default_factory=list)
    shape: tuple[str, ...] = ()  # numbers, or letters that other parameters may share
    fields: dict[str, "Clues"] = field(default_factory=dict)
    class_name: str = ""

    def __post_init__(self) -> None:
        self.kinds = {"number": 1, "vector": 1.5, "matrix": 0.7, "count": 0.5}
        self.is_called(self.names[0])

    def is_called(self, name: str) -> None:
        self.names += [name] if name and name not in self.names else []
        for kind in (kind for kind, pattern in _BY_NAME.items() if re.fullmatch(pattern, name)):
            self.vote(kind, FAIR if name == self.names[0] else WEAK)

    def vote(self, kind: str, weight: float) -> None:
        self.kinds[kind] = max(self.kinds.get(kind, 0), weight)

    def read(self, words: str, weight: float) -> None:
        if found := _WORDS.search(words.lower()):
            self.vote(str(found.lastgroup), weight)

    def has_shape(self, shape: tuple[str, ...], weight: float) -> None:
        self.shape = self.shape or shape
        self.vote(["matrix", "vector", "number"][shape[:2].count("1")], weight)

    def may_be(self, constants: Iterable[Expr]) -> None:
        for expr in (expr for expr in constants if not names_in(expr) - {"true", "false", "pi"}):
            if isinstance(expr, Brackets) and (expr.is_cell or spelt(expr).startswith('["')):
                self.may_be(expr.parts)
            elif isinstance(expr, Text) and expr.value.isascii():
                self.literals.append(quoted(expr.value))
                self.vote("text", STRONG)
            elif isinstance(expr, Number | Name | Operation | Brackets) and spelt(expr).isascii():
                self.literals.append(spelt(expr))
                self.vote("number", FAIR if isinstance(expr, Number) else 0)

    def add(self, other: "Clues") -> None:
        """Of the parameter that it is passed on to."""
        self.names += [name for name in other.names if name and name not in self.names]
        self.literals, self.sizes = self.literals + other.literals, self.sizes + other.sizes
        self.fields = other.fields | self.fields
        for kind, weight in other.kinds.items():
            self.vote(kind, 0.8 * weight)

    def misfit(self, kind: str) -> float:
        """From 0, for the kind that the clues favour, to 1."""
        alike = ("count", "number", "flag") if kind in ("count", "flag") else (kind,)
        return 1 - max(self.kinds.get(own, 0) for own in alike) / max(self.kinds.values())


class Signature:
    """`of_callee` gives that of another function, if the project has it."""

    def __init__(
        self, source: MSource, function: MFunction, of_callee: Callable[[str], "Signature | None"]
    ) -> None:
        named = [p for p in function.parameters if p not in function.name_value_parameters]
        self.takes_more = "varargin" in named or named != function.parameters
        self.parameters = [Clues([name.strip("~")]) for name in named if name != "varargin"]
        self.options: dict[str, Clues | None] = {}  # words that may follow, and their values
        self._named, self._of_callee = len(self.parameters), of_callee
        self._known = {clues.names[0]: clues for clues in self.parameters}
        self.help = help_of(source, function)
        self._read_declarations(function)
        statements = [s for s in source.statements if s.scope == function.name]
        for statement in statements:
            self._read_statement(statement)
        self._read_help(function.name)
        self.words = {name for s in statements for name in s.reads}

    def at(self, position: int) -> Clues | None:
        """Within `varargin` too."""
        while self.takes_more and len(self.parameters) <= position < self._named + 8:
            self.parameters.append(Clues([""]))
        return self.parameters[position] if 0 <= position < len(self.parameters) else None

    def counts(self) -> list[int]:
        """Of the arguments that it may be given, the likeliest first."""
        fewer = range(len(self.parameters), -1, -1)
        is_free = self.takes_more or self.words & {"nargin", "exist", "narginchk"}
        return sorted(fewer, key=lambda n: n != self._named) if is_free else [self._named]

    def _read_declarations(self, function: MFunction) -> None:
        blocks = (block for block in function.blocks if "Output" not in block.attributes)
        for declared in (d for block in blocks for d in block.declarations):
            option = declared.name.partition(".")[2]
            clues = self._known.get(declared.name) or Clues([option])
            self.options |= {option: clues} if option else {}
            self.takes_more |= bool(declared.default)
            if declared.size:
                clues.has_shape(declared.size, STRONG)
            clues.class_name = declared.class_name
            for words in (declared.class_name, *map(spelt, declared.validators)):
                clues.read(words, SURE)
            clues.may_be(part for one in declared.validators for part in one.parts[2:])
            clues.may_be([declared.default] if declared.default else [])

    def _of(self, expr: Expr | None) -> Clues | None:
        match expr:
            case Name(name=name):
                return self._known.get(name)
            case Field(name=name) if name and (base := self._of(expr.parts[0])):
                base.vote("struct", SURE)
                return base.fields.setdefault(name, Clues([name]))
            case Apply(parts=(Name(name="varargin"), Number(value=float(position)))):
                return self.at(self._named + int(position) - 1)
            case Apply(parts=(Name(name=name), inner)) if name in _SAME_VALUE:
                return self._of(inner)
            case Operation(operator="(" | "~" | "'"):
                return self._of(expr.parts[0])
        return None

    def _read_statement(self, statement: MStatement) -> None:
        value, whole = statement.value, self._of(statement.value)
        match statement.places:
            case (Name(name=name),) if whole and name not in self._known:
                self._known[name] = whole
                whole.names[0] = whole.names[0] or name
                whole.is_called(name)
            case (Name() as place,) if value and (clues := self._of(place)):
                clues.may_be([value])
        if whole and statement.keyword in ("if", "elseif"):
            whole.vote("flag", STRONG)
        if value and statement.keyword == "case":
            switch = statement.within[-1]
            assert isinstance(switch, MStatement)
            self._is_among(self._of(switch.value), [value])
        for expr in statement.walk():
            self._of(expr)
            if isinstance(expr, Apply):
                self._read_application(expr)
            elif isinstance(expr, Operation):
                self._read_operation(expr)

    def _is_among(self, clues: Clues | None, choices: Iterable[Expr]) -> None:
        (clues or (words := Clues([""]))).may_be(choices)
        if not clues and self.takes_more:
            texts = (code[1:-1] for code in words.literals if re.fullmatch(r"'\w+'", code))
            self.options = {word: None for word in texts} | self.options

    def _read_operation(self, expr: Operation) -> None:
        for part in expr.parts:
            others = [other for other in expr.parts if other is not part]
            if (clues := self._of(part)) and expr.operator == ":":
                clues.vote("count", STRONG)
            elif clues and expr.operator in _COMPARING:
                clues.may_be(others)
            elif expr.operator in _COMPARING and re.match(r"size|length|numel", spelt(part)):
                for clues in filter(None, map(self._of, part.parts[1:2])):
                    clues.sizes += _small_numbers(e for other in others for e in other.walk())

    def _read_application(self, expr: Apply) -> None:
        given, name = expr.arguments, getattr(expr.base, "name", "")
        if name in _ADDING:
            self._read_parser(name, given[isinstance(expr.base, Name) :])
        elif clues := self._of(expr.base):
            kind = ["handle", "vector", "matrix", "stack"][min(len(given), 3)]
            clues.vote("cell" if expr.has_braces else kind, SURE if expr.has_braces else FAIR + 1)
            clues.vote("handle", 1)
            clues.sizes += [max(numbers)] if (numbers := _small_numbers(given)) else []
        elif _CHOOSING.fullmatch(name):
            self._is_among(next(filter(None, map(self._of, given)), None), given[:2])
        for position, clues in enumerate(map(self._of, given)):
            if clues and (callee := self._of_callee(name)):
                for other in callee.parameters[position : position + 1]:
                    clues.add(other)
            elif clues and name == "validateattributes" and not position:
                for words in (e.value for e in expr.walk() if isinstance(e, Text)):
                    clues.read(words, SURE if words == "integer" else STRONG)
                clues.sizes += _small_numbers(expr.walk())
            elif clues and name == "isfield" and isinstance(given[-1], Text):
                self._of(Field(0, 0, given[:1], given[-1].value))
            elif clues and name in _SIZING:
                clues.vote("count", STRONG)
            elif clues and not position:
                clues.read("matrix" if name == "size" else name, SURE if name == "feval" else WEAK)

    def _read_parser(self, method: str, given: tuple[Expr, ...]) -> None:
        if not (given and isinstance(given[0], Text)):
            return
        clues = self._known.get(name := given[0].value) or Clues([name])
        if method.startswith("addParam"):
            self.options[name] = clues
        elif name not in self._known:
            self.parameters.append(clues)
        clues.may_be(given[1:2])
        clues.read(" ".join(map(spelt, given[1:])), STRONG)

    def _read_help(self, own_name: str) -> None:
        text = "\n".join(self.help)
        for listed in re.findall(rf"(?i)\b{re.escape(own_name)} ?\(([\w, ]+)\)", text):
            for position, name in enumerate(map(str.strip, listed.split(","))):
                if name.isidentifier() and name.isascii() and (clues := self.at(position)):
                    clues.is_called(name)
        if self.takes_more:
            self.options = dict.fromkeys(re.findall(r"(?a)'(\w+)'", text)) | self.options
        for clues in self.parameters:
            names = "|".join(re.escape(name) for name in clues.names[:2] if name) or "$^"
            for words in re.findall(rf"(?m)^(?:\w+: *)?(?:{names})(?: *[-:=,(]|  | is )(.*)", text)[
                :1
            ]:
                clues.read(words, STRONG)
                if shape := _SHAPE.search(words):
                    clues.has_shape(shape.groups(), STRONG + 1)
            for shape in re.findall(rf"\b(?:{names}) \({_SHAPE.pattern}\)", text)[:1]:
                clues.has_shape(tuple(shape), STRONG)
            for word in re.findall(rf"(\w+) (?:{names})\b", text):
                clues.read(word, FAIR)


def _small_numbers(exprs: Iterable[Expr]) -> list[int]:
    return [
        int(e.value) for e in exprs if isinstance(e, Number) and e.value and e.value in range(2, 17)
    ]
