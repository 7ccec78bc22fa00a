"""What a call of a port, and its outcome, have beyond those of a .m."""

import ast
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from ...syntax.py_source import PySource, parameters_of
from ...trace.events import Limits
from ...values.shown import Curve
from ..calls import Call, Outcome
from .conventions import Conventions


@dataclass(frozen=True)
class Signature:
    """What can be told of how a port takes its arguments."""

    annotations: dict[str, str] = field(default_factory=dict)  # for each parameter, in order
    is_script: bool = False
    default_to_none: frozenset[str] = frozenset()

    @classmethod
    def of(cls, node: ast.FunctionDef, skipped: int = 0) -> "Signature":
        typed = {a.arg: a.annotation for a in ast.walk(node.args) if isinstance(a, ast.arg)}
        notes = ((name, typed[name]) for name in parameters_of(node)[skipped:])
        in_order = reversed([*node.args.posonlyargs, *node.args.args])
        defaults = [
            *zip(in_order, reversed(node.args.defaults), strict=False),
            *zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True),
        ]
        nones = frozenset(a.arg for a, value in defaults if value and ast.unparse(value) == "None")
        return cls({name: ast.unparse(note) if note else "" for name, note in notes}, False, nones)


@dataclass(frozen=True)
class PortCall(Call):
    by_name: bool = False  # pass the inputs by name if the port has those names, else in order
    keywords: dict[str, Any] = field(default_factory=dict)
    may_change: frozenset[str] = frozenset()  # the inputs that the .m changes for its caller
    has_varargout: bool = False
    declared: tuple[str, ...] = ()  # the .m's named outputs; `outputs` may ask for fewer
    gives_a_struct: bool = False  # first, and its fields may be named like the outputs
    conventions: Conventions | None = None
    wanted: frozenset[str] = frozenset()  # folded names of the variables and globals to bring back
    files: tuple[Path, ...] = ()  # that the .m used
    has_state: bool = False  # the .m has persistent or global variables
    may_reuse: bool = False  # the module as the last such call left it, which is far quicker
    limits: Limits | None = None  # set, to trace
    traced: str = ""  # the one function to trace, if not all
    edited: tuple[Path, str] | None = None  # other text for a file; no outside effect is allowed
    find_change: bool = False  # find the line that changes an argument
    keeps_prints: bool = False
    keeps_plots: bool = False


@dataclass(frozen=True)
class PortOutcome(Outcome):
    others: tuple[str, ...] = ()  # variables that were not wanted
    returned: frozenset[str] | None = None  # the variables that the port of a script returns
    changed: tuple[str, ...] = ()  # arguments that the caller would find changed
    changed_at: tuple[Path, int] | None = None
    printed: str = ""
    titles: str = ""
    curves: tuple[Curve, ...] = ()
    in_double: "PortOutcome | None" = None  # on the same inputs, where some were singles


class Port(Protocol):
    """An engine for the Python side of one pair."""

    @property
    def label(self) -> str: ...

    @property
    def function_name(self) -> str: ...

    @property
    def sources(self) -> list[PySource]:
        """Its own file first, if it has one."""

    @property
    def signature(self) -> Signature: ...

    def run(self, calls: list[PortCall], timeout: float) -> list[PortOutcome]: ...
