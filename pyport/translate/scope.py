"""All that the spelling of one function's statements needs to know."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ..syntax import m_tree as m
from ..trace.shapes import Spot
from .code import Code, Untranslatable
from .evidence import Evidence, Routine
from .flow import Flow, Moment, Variable, Write
from .interface import Interface, python_name
from .kinds import Kind

WHOLE_FUNCTION = 0  # among the lines that need care


class Codebase(Protocol):
    """The other functions."""

    evidence: Evidence

    @property
    def is_one_file(self) -> bool: ...

    def is_function(self, name: str, caller: Routine) -> bool: ...

    def callee(
        self, name: str, caller: Routine, given: Sequence[Kind], is_pinned: bool = False
    ) -> Interface:
        """`is_pinned` if the call cannot be fitted to it, and passes values in natural form."""

    def method(self, class_name: str, name: str) -> Interface | None:
        """Of any class, if `class_name` is empty."""

    def is_handle_class(self, class_name: str) -> bool: ...

    def global_kind(self, name: str) -> Kind: ...

    @property
    def changed_globals(self) -> Container[str]:
        """Those of which some function assigns a part."""

    @property
    def has_handles_of_several_outputs(self) -> bool: ...


@dataclass
class Scope:
    codebase: Codebase
    routine: Routine
    flow: Flow
    speller: Callable[["Scope", m.Expr, int], Code]
    parameters: Sequence[str] = ()
    outputs: Sequence[str] = ()
    careful_lines: frozenset[int] = frozenset()  # where the plain spelling has failed
    borrowed: Mapping[m.Node, Path] = field(default_factory=dict)  # from the scripts that it runs
    taken_names: frozenset[str] = frozenset()  # by the functions that it calls
    nested: dict[str, Interface] = field(default_factory=dict)
    fewest_arguments: int = 0
    keeps_orientation: bool = False  # what may be a row or a column has two dimensions
    blank_starts: Mapping[m.Node, Sequence[Variable]] = field(default_factory=dict)
    # What a pass finds:
    definitions: defaultdict[Variable, list[Code]] = field(
        default_factory=lambda: defaultdict(list)
    )
    loop_values: defaultdict[Variable, list[Code]] = field(
        default_factory=lambda: defaultdict(list)
    )
    appends: dict[m.Node, Code] = field(default_factory=dict)  # of one number
    tested: Counter[str] = field(default_factory=Counter)  # whether a parameter was given
    imports: set[tuple[str, str]] = field(default_factory=set)
    subscripted: set[m.Expr] = field(default_factory=set)  # where `x(i)` is no call
    passed_as_indices: set[m.Expr] = field(default_factory=set)  # to a parameter from zero
    counts_arguments: bool = False  # it needs `nargin` as a variable
    # Where a pass is:
    statement: m.Node = m.Node(0, 0, 0)  # noqa: RUF009
    partial_gaps: list[Untranslatable] = field(default_factory=list)  # in that statement
    is_dead: bool = False  # no value of these kinds can come here
    outputs_asked: str = ""  # of a call, where that is no constant
    has_asked: bool = False  # and the call can answer that
    ends: list[Code] = field(default_factory=list)  # what `end` means, innermost last
    bound: dict[str, Code] = field(default_factory=dict)  # the parameters of anonymous functions

    def spell(self, expr: m.Expr, nargout: int = 1) -> Code:
        return self.speller(self, expr, nargout)

    @property
    def is_careful(self) -> bool:
        return self.is_all_careful or self.statement.line in self.careful_lines

    @property
    def is_all_careful(self) -> bool:
        return WHOLE_FUNCTION in self.careful_lines

    @property
    def moment(self) -> Moment:
        return self.flow.moments.get(self.statement, Moment(-1, frozenset()))

    def seen(self, expr: m.Expr) -> Kind | None:
        while isinstance(expr, m.Operation) and expr.operator == "(":
            expr = expr.parts[0]
        return self.codebase.evidence.seen(self._spot(expr))

    def was_seen_to_grow(self, expr: m.Expr) -> bool:
        return self._spot(expr) in self.codebase.evidence.grown

    def _spot(self, expr: m.Expr) -> Spot:
        return Spot(self.borrowed.get(self.statement, self.routine.file), expr.start, expr.end)

    def is_variable(self, expr: m.Expr) -> bool:
        return isinstance(expr, m.Name) and (expr.name in self.bound or expr in self.flow.at)

    def writes_to(self, name: str) -> list[Write]:
        return [w for own in self.flow.variables if own.name == name for w in own.writes]

    def start_pass(self) -> None:
        for found in (self.definitions, self.loop_values, self.appends, self.tested, self.imports):
            found.clear()
        self.counts_arguments = False

    def name_for(self, name: str) -> str:
        return f"{name}_" if name in self.taken_names else python_name(name)

    def name_of(self, variable: Variable) -> str:
        if variable.storage == "global" and not self.codebase.is_one_file:
            return f"shared.{python_name(variable.name)}"
        if variable.storage == "persistent":
            return f"_{self.routine.name}_{variable.name}"
        return self.name_for(variable.name)

    @contextmanager
    def ending_at(self, length: Code) -> Iterator[None]:
        self.ends.append(length)
        try:
            yield
        finally:
            self.ends.pop()

    @contextmanager
    def binding(self, names: Mapping[str, Code]) -> Iterator[None]:
        outer = self.bound
        self.bound = {**outer, **names}
        try:
            yield
        finally:
            self.bound = outer
