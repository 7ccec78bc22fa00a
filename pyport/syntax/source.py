"""What is known of a source file, in either language."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path


class Kind(Enum):
    ASSIGN = auto()
    CALL = auto()
    BRANCH = auto()
    LOOP = auto()
    JUMP = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Target:
    name: str  # with struct fields, without subscripts: "rep.members"
    partial: bool = False  # only some elements are assigned
    field: str = ""  # "net" in rep(i).net

    @property
    def root(self) -> str:
        return root_of(self.name)


@dataclass(eq=False)
class Statement:
    """A simple statement, or the head of an if, loop or switch."""

    line: int
    last_line: int
    text: str
    kind: Kind
    scope: str  # the function's name, or "" at the top of a script
    within: tuple["Statement", ...] = ()  # the heads that enclose it, outermost first
    targets: list[Target] = field(default_factory=list)
    reads: set[str] = field(default_factory=set)  # variables, and functions by their names
    calls: set[str] = field(default_factory=set)
    marks: list[str] = field(default_factory=list)  # numbers and operators, spelt alike in both
    controls: list["Statement"] = field(default_factory=list)  # heads that decide whether it runs
    is_placeholder: bool = False  # assigns an empty or unfilled array
    claims: int | None = None  # the line in its `# m:` tag
    added: str = ""  # the reason in its `# added:` tag

    @property
    def loops(self) -> tuple["Statement", ...]:
        return tuple(head for head in self.within if head.kind is Kind.LOOP)

    @property
    def roots(self) -> set[str]:
        return {target.root for target in self.targets}


@dataclass
class Function:
    name: str
    line: int
    parameters: list[str]
    outputs: list[str]


@dataclass(eq=False)
class Source:
    path: Path
    text: str
    statements: list[Statement] = field(default_factory=list)
    functions: dict[str, Function] = field(default_factory=dict)

    @cached_property
    def places(self) -> dict[Statement, int]:
        return {statement: place for place, statement in enumerate(self.statements)}

    @cached_property
    def inside(self) -> defaultdict[Statement, list[Statement]]:
        """The statements that each head encloses."""
        found = defaultdict(list)
        for statement in self.statements:
            for head in statement.within:
                found[head].append(statement)
        return found

    @cached_property
    def assigning(self) -> defaultdict[tuple[str, str], list[Statement]]:
        """By scope and variable."""
        found = defaultdict(list)
        for statement in self.statements:
            for root in statement.roots:
                found[statement.scope, root].append(statement)
        return found

    @cached_property
    def mentioning(self) -> defaultdict[tuple[str, str], list[Statement]]:
        """The statements that read or assign a name, by scope and name."""
        found = defaultdict(list)
        for statement in self.statements:
            for name in statement.reads | statement.roots:
                found[statement.scope, name].append(statement)
        return found

    def entry(self, function: str) -> Statement:
        """A statement that stands for a function's signature."""
        line = self.functions[function].line
        return Statement(line, line, self.text.split("\n")[line - 1].strip(), Kind.OTHER, function)

    def find_controls(self) -> None:
        """What decides a break or a return also decides the statements that it skips."""
        scopes: defaultdict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            statement.controls = list(statement.within)
            scopes[statement.scope].append(statement)
        for jump in (s for s in self.statements if s.kind is Kind.JUMP and s.within):
            skipped = self.inside[jump.loops[-1]] if jump.loops else []
            if jump.text.startswith("return"):
                skipped = skipped + [s for s in scopes[jump.scope] if s.line > jump.line]
            for other in skipped:
                other.controls += [head for head in jump.within if head not in other.controls]


def root_of(name: str) -> str:
    return name.partition(".")[0]
