"""A .m file as stretches of statements that run together, for measuring coverage.

A mark names what can be reached: "12" is the statement on line 12, "12.2" a second one there, and
"12>3" the third way out of the `if`, `switch` or loop on that line.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Literal

from .edits import Edits
from .m_grammar import Unparsed
from .m_parser import parse
from .m_source import with_plain_lines
from .m_tree import (
    Assignment,
    Classdef,
    Clause,
    Compound,
    Definition,
    File,
    Jump,
    Node,
    Section,
    Storage,
)

Mark = str
# The last three stand within a classdef. An accessor is a property's get or set method.
Role = Literal["function", "method", "static", "accessor"]

_DEFAULT_ARMS = {"if": "else", "switch": "otherwise"}


def line_of(mark: Mark) -> int:
    return int(mark.partition(">")[0].partition(".")[0])


def is_branch(mark: Mark) -> bool:
    return ">" in mark


def lines_of(marks: Iterable[Mark]) -> list[int]:
    """Those of the statements among some marks."""
    return sorted({line_of(mark) for mark in marks if not is_branch(mark)})


@dataclass(frozen=True)
class Share:
    reached: int
    total: int

    @classmethod
    def both(cls, parts: Sequence[tuple[Set[Mark], Collection[Mark]]]) -> dict[str, "Share"]:
        """From what was reached of some functions, each with all its marks."""
        shares = {}
        for name, branches in (("statements", False), ("branches", True)):
            hits = [m in own for own, marks in parts for m in marks if is_branch(m) is branches]
            shares[name] = cls(sum(hits), len(hits))
        return shares

    @property
    def percent(self) -> float:
        return 100 * self.reached / self.total if self.total else 100

    def as_json(self) -> dict[str, float]:
        return {"reached": self.reached, "total": self.total, "percent": self.percent}

    def __str__(self) -> str:
        return f"{int(self.percent)}% ({self.reached} of {self.total})"  # 100 only if it is all


@dataclass(frozen=True)
class Spot:
    """A place where statements can be added."""

    at: int  # in bytes
    opening: str = ""  # what must come first there

    def add(self, edits: Edits, code: str) -> None:
        edits.before(self.at, self.opening + code)


@dataclass
class Block:
    spot: Spot
    marks: list[Mark] = field(default_factory=list)


@dataclass
class Body:
    """A function with those nested in it, or the code of a script."""

    name: str  # empty for a script
    line: int
    role: Role = "function"
    blocks: list[Block] = field(default_factory=list)  # the first is always reached
    stretches: list[tuple[int, int]] = field(default_factory=list)  # between nested functions
    returns: list[int] = field(default_factory=list)

    @property
    def marks(self) -> list[Mark]:
        return list(dict.fromkeys(mark for block in self.blocks for mark in block.marks))


@lru_cache(maxsize=4096)
def bodies_in(data: bytes) -> list[Body] | None:
    """None if the file cannot be parsed. Places count as they do in an MSource."""
    data = with_plain_lines(data) + b"\n"
    try:
        return list(_Blocks(data).bodies(parse(data, is_outline=True)))
    except Unparsed:
        return None


def marks_in(data: bytes) -> list[Mark]:
    return [mark for body in bodies_in(data) or () for mark in body.marks]


class _Blocks:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._on_line: Counter[int] = Counter()

    def bodies(self, file: File) -> Iterator[Body]:
        for definition, methods in file.definitions():
            yield self._function(definition, _role(definition, methods))
        if code := [node for node in file.body if not isinstance(node, Definition | Classdef)]:
            self._add(script := Body("", 1), code, Block(Spot(code[0].start)))
            yield script

    def _function(self, function: Definition, role: Role) -> Body:
        body, nodes = Body(function.name, function.line, role), function.body or ()
        self._add(body, nodes, _first_block(nodes, function.heading_end), is_own=True)
        for is_nested, run in groupby(nodes, key=lambda node: isinstance(node, Definition)):
            if not is_nested:
                stretch = list(run)
                body.stretches.append((stretch[0].start, stretch[-1].end))
        return body

    def _add(
        self,
        body: Body,
        nodes: Sequence[Node],
        first: Block,
        is_own: bool = False,
        may_fail: bool = False,
    ) -> None:
        """Within a `try`, any statement may be the last to run."""
        body.blocks.append(first)
        block: Block | None = first
        for node in nodes:
            if isinstance(node, Definition):
                self._add(body, node.body or (), _first_block(node.body or (), node.heading_end))
                continue
            if not block:
                body.blocks.append(block := Block(Spot(node.start)))
            if isinstance(node, Compound) and node.keyword in ("try", "unwind_protect"):
                self._add_arms(body, node.clauses[:1], "", is_own, True)
                self._add_arms(body, node.clauses[1:], "", is_own, may_fail)
            else:
                block.marks.append(mark := self._mark(node))
                if isinstance(node, Compound):
                    self._add_choice(body, node, mark, is_own, may_fail)
                elif isinstance(node, Jump) and node.keyword == "return" and is_own:
                    body.returns.append(node.start)
            if may_fail or not isinstance(node, Assignment | Storage):
                block = None

    def _add_choice(
        self, body: Body, node: Compound, mark: Mark, is_own: bool, may_fail: bool
    ) -> None:
        arms = node.clauses[1:] if node.keyword == "switch" else node.clauses
        tested = self._add_arms(body, arms, mark, is_own, may_fail)
        default = _DEFAULT_ARMS.get(node.keyword)
        if default and node.clauses[-1].keyword != default:
            line = self._data[self._data.rfind(b"\n", 0, node.closing) + 1 : node.closing].strip()
            opening = f"{default}, " if line[-1:] in b";," else f"; {default}, "
            marks = [*tested, f"{mark}>{len(arms) + 1}"]
            body.blocks.append(Block(Spot(node.closing, opening), marks))

    def _add_arms(
        self, body: Body, arms: Sequence[Clause], head: Mark, is_own: bool, may_fail: bool
    ) -> list[Mark]:
        """Returns the `elseif`s, each of which has run if its own arm or a later one has."""
        tested = []
        for number, arm in enumerate(arms, 1):
            if arm.keyword == "elseif":
                tested.append(self._mark(arm))
            block = _first_block(arm.body, arm.end)
            block.marks += [*tested, f"{head}>{number}"] if head else tested
            self._add(body, arm.body, block, is_own, may_fail)
        return tested

    def _mark(self, node: Node) -> Mark:
        self._on_line[node.line] += 1
        return f"{node.line}.{self._on_line[node.line]}".removesuffix(".1")


def _role(function: Definition, methods: Section | None) -> Role:
    if not methods:
        return "function"
    if function.accessor:
        return "accessor"
    return "static" if "Static" in "".join(methods.attributes) else "method"


def _first_block(nodes: Sequence[Node], heading_end: int) -> Block:
    starts = (Spot(node.start) for node in nodes if not isinstance(node, Definition))
    return Block(next(starts, Spot(heading_end, "; ")))
