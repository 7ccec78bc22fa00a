"""What the harness knows of a source file, in either language."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Target:
    name: str  # with struct fields, without subscripts: "rep.members"
    partial: bool = False  # only some elements are assigned
    field: str = ""  # "net" in rep(i).net

    @property
    def root(self) -> str:
        return self.name.partition(".")[0]


@dataclass(eq=False)
class Statement:
    """A simple statement, or the head of an if, loop or switch."""

    line: int
    last_line: int
    text: str
    kind: str  # "assign", "call", "branch", "loop", "jump" or "other"
    scope: str  # the function's name, or "" at the top of a script
    within: tuple["Statement", ...]  # the heads that enclose it, outermost first
    targets: list[Target] = field(default_factory=list)
    reads: set[str] = field(default_factory=set)
    guards: set[str] = field(default_factory=set)  # variables that decide whether it runs
    claims: int | None = None  # the line in its `# m:` tag
    added: str = ""  # the reason in its `# added:` tag

    @property
    def loops(self) -> tuple["Statement", ...]:
        return tuple(head for head in self.within if head.kind == "loop")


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
    subscripts: set[str] = field(default_factory=set)  # Python's variables that index something
