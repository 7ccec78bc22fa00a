"""Make copies of .m files whose rounding can be disturbed, as in Monte Carlo arithmetic.

Each expression that may round is handed to pyport__perturbed.m, with its role:

    arithmetic, function   moved in its last place
    library                moved 32 times as far, as another library takes other steps
    given                  a constant, or what a function passes on
    operand, quantity      rounded on the way, even if whole; a quantity even as a scalar
    eliminated             a matrix that is about to be factored
    terms, counted         of a sum or a sum of squares, whose rounding grows with their number
    zeros, spectrum        its zeros, or all its elements, move by the last place of the largest
    convolved              a spectrum when it is measured, since a port may use the FFT
    decision, range, interpolated   its value, its length or its NaNs steer the program
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from ..dialect.catalogue import having
from ..syntax.edits import Edits
from ..syntax.m_source import MSource, MStatement, Use
from ..syntax.m_tree import (
    Apply,
    Command,
    End,
    Expr,
    Field,
    HandleTo,
    Lambda,
    Number,
    Operation,
    steps_of,
)
from ..syntax.source import Kind


class Mode(StrEnum):
    MEASURE = "measure"  # inputs, constants and operands move too
    FINE = "fine"  # only what is computed moves; not if it has few digits, and equal values alike
    ROUGH = "rough"  # all that is computed moves, each value in its own way


@dataclass(frozen=True)
class Perturbation:
    """The settings of one run."""

    units: int  # in the last place
    salt: float
    mode: Mode = Mode.MEASURE
    most_work: float = math.inf  # in values moved, of which an array counts as several


def salt_for(number: int) -> float:
    return float(1e6 * (number + 2.1) ** 0.5)


_OF_FUNCTIONS = {
    "arithmetic": having("exact_if_whole"),
    "function": having("elementary"),
    "library": having("library"),
    "decision": having("decides", "rounds_to_whole"),
    "zeros": having("blurs_zeros"),
    "spectrum": having("gives_spectrum"),
    "convolved": having("convolves"),
    "interpolated": having("looks_up"),
}
_OF_OPERATORS = {
    **{sign: ["arithmetic"] for sign in ("+", "-", "*", ".*")},
    **{sign: ["function"] for sign in ("/", "./", ".\\", "^", ".^")},
    **{sign: ["decision"] for sign in ("<", "<=", ">", ">=", "==", "~=")},
    "\\": ["library", "zeros"],
}
_ROUNDS_ONE, _ROUNDS_TWO = having("rounds_whole_operand"), having("rounds_two_whole_operands")
_ELIMINATES, _ADDS_UP = having("eliminates"), having("adds_up")
_ADDS_SQUARES = having("adds_squares")
_OF_QUANTITIES = having("takes_no_size_first")
_GIVES_NO_FRACTION = having("forgets_values", "takes_sizes") - having("draws_random_numbers")


# What a thinned run moves only in some passes. The library's roles are always moved.
_THINNED = {"arithmetic", "function", "given", "operand", "quantity", "decision", "range"}
FIRST_PASSES = 100
STRIDE = 97  # a prime, so as not to fall in step with an inner loop
_SWITCH = (
    "global pyport__rest{0} = {1}; pyport__rest{0} += 1; if pyport__rest{0} > 0 && "
    "pyport__rest{0} < {2}, pyport__move{0} = @ifelse; pyport__times{0} = @mtimes; else, "
    "pyport__rest{0} = min(pyport__rest{0}, 0); pyport__times{0} = @pyport__product; "
    "pyport__move{0} = @(~, value, role) pyport__perturbed(value, role); end; "
)


@dataclass
class Perturber:
    """A call for each operation makes a scalar loop fifty times slower. If it `is_thinned`, a loop
    or function is disturbed in its first passes and then at a stride; between those, the calls go
    to a builtin that hands the value back. Such a run cannot be steered."""

    files: Collection[Path]
    is_thinned: bool = False
    _switches: dict[tuple[Path, int], int] = field(default_factory=dict, compare=False)

    def edit(self, source: MSource, edits: Edits) -> None:
        own = {*source.functions, *(file.stem for file in self.files)}
        uses = {use.whole: use for use in source.uses}
        switches: dict[int, int] = {}
        for statement in source.statements:
            if not statement.value or isinstance(statement.value, Command):
                continue
            start = _repeated_body(statement, source) if self.is_thinned else None
            if start is not None and start not in switches:
                key = source.path, start
                switches[start] = self._switches.setdefault(key, len(self._switches) + 1)
                edits.before(start, _SWITCH.format(switches[start], -FIRST_PASSES, STRIDE))
            switch = 0 if start is None else switches[start]
            _edit_statement(statement, statement.value, uses, own, edits, switch)


def _repeated_body(statement: MStatement, source: MSource) -> int | None:
    """Where the innermost loop or function around it starts."""
    if statement.keyword == "declared" or any(isinstance(e, End) for e in statement.walk()):
        return None  # within a handle's brackets, `end` would be the handle's
    for loop in statement.loops[-1:]:
        assert isinstance(loop, MStatement)
        return loop.body_start
    return source.functions[statement.scope].body_start if statement.scope else None


def _edit_statement(
    statement: MStatement,
    value: Expr,
    uses: dict[Expr, Use],
    own: set[str],
    edits: Edits,
    switch: int,
) -> None:
    def wrap(expr: Expr, role: str) -> None:
        is_thinned = switch and role in _THINNED
        opening = f"pyport__move{switch}(1, " if is_thinned else "pyport__perturbed("
        edits.wrap(expr, opening, f", '{role}')")

    fixed = _unwrappable(statement, value, uses)
    for expr in value.walk():
        use = uses.get(expr)
        if use and (use.name.name in own or isinstance(expr, HandleTo)):
            continue
        for operand, role in _operands(expr, use):
            if not _may_be_several(operand):
                wrap(operand, role)
        if expr in fixed:
            continue
        if _is_matrix_product(expr):
            edits.as_call(expr, f"pyport__times{switch}(" if switch else "pyport__product(", ")")
            continue
        for role in _roles_of_call(use.name.name) if use else _roles_of(expr):
            wrap(expr, role)
    if len(statement.places) > 1 and value in uses and uses[value].name.name not in own:
        roles = [
            role
            for role in _roles_of_call(uses[value].name.name)
            if role not in ("zeros", "convolved")
        ]
        names = [target.name for target in statement.targets if not target.partial]
        for role in ("spectrum on a diagonal" if r == "spectrum" else r for r in roles):
            moves = (f"{name} = pyport__perturbed({name}, '{role}'); " for name in names)
            edits.after(statement.end, "".join(moves))


def _unwrappable(statement: MStatement, value: Expr, uses: dict[Expr, Use]) -> set[Expr]:
    """What is subscripted, or may give no value or several, cannot be wrapped in a call.
    Nor need the sums within a subscript be.
    """
    fixed = {e.parts[0] for e in value.walk() if isinstance(e, Apply | Field | HandleTo)}
    fixed |= {e.parts[0] for e in value.walk() if isinstance(e, Lambda) and e.parts[0] in uses}
    if (statement.kind in (Kind.CALL, Kind.OTHER) and value in uses) or len(statement.places) > 1:
        fixed.add(value)
    return fixed | {
        subscript
        for expr in value.walk()
        if isinstance(expr, Apply) and expr not in uses
        for subscript in expr.arguments
        if isinstance(subscript, Operation) and subscript.operator in ("+", "-")
        if any(isinstance(part, Number) and not _is_fraction(part) for part in subscript.parts)
    }


def _roles_of_call(name: str) -> list[str]:
    roles = [role for role, names in _OF_FUNCTIONS.items() if name in names]
    return roles or ([] if name in _GIVES_NO_FRACTION else ["given"])


def _roles_of(expr: Expr) -> list[str]:
    match expr:
        case Number() if _is_fraction(expr):
            return ["given"]
        case Operation(operator=":", parts=(_, _, _)):
            return ["range"]
        case Operation(operator="/" | "./", parts=(_, Number(value=divisor))):
            is_exact = math.frexp(divisor or 0)[0] == 0.5  # `n / 2` is, however a port writes it
            return ["arithmetic" if is_exact else "function"]
        case Operation(operator=operator, parts=(_, _)):
            return _OF_OPERATORS.get(operator, [])
    return []


def _operands(expr: Expr, use: Use | None) -> Iterator[tuple[Expr, str]]:
    match expr:
        case Operation(operator="\\", parts=(matrix, _)):
            yield matrix, "eliminated"
        case Operation(operator="/", parts=(_, divisor)) if not isinstance(divisor, Number):
            yield divisor, "operand"
        case Apply(parts=(_, first, *rest)) if use:
            name = use.name.name
            role = "quantity" if name in _OF_QUANTITIES else "operand"
            if name in _ADDS_UP:
                yield first, "terms"
            elif name in _ELIMINATES:
                yield first, "eliminated"
            elif name in _ROUNDS_ONE or name in _ROUNDS_TWO:
                yield first, role
            if name in _ADDS_SQUARES:
                yield first, "counted"
            if name in _ROUNDS_TWO and rest:
                yield rest[0], role


def _is_matrix_product(expr: Expr) -> bool:
    is_product = isinstance(expr, Operation) and expr.operator == "*"
    return is_product and not any(isinstance(part, Number) for part in expr.parts)


def _may_be_several(expr: Expr) -> bool:
    return any(isinstance(step, Apply) and step.has_braces for step in steps_of(expr))


def _is_fraction(number: Number) -> bool:
    return not (number.value or 0.0).is_integer()
