"""Watch `/` and `\\`, where Octave answers otherwise if some unknowns are left free.

A call around each would make a scalar loop four times slower, so most only get a test beforehand.
"""

from ..syntax.edits import Edits
from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Apply, Expr, Lambda, Name, Number, Operation
from ..syntax.source import Kind
from .catalogue import having

_GIVE_A_SCALAR = having("gives_scalar")
_KEEP_SCALARS = {"(", "+", "-", "*", "/", "^", ".*", "./", ".^"}


def edit(source: MSource, edits: Edits) -> None:
    for statement in source.statements:
        found = list(statement.walk())
        deferred = {inner for e in found if isinstance(e, Lambda) for inner in e.walk()}
        runs_whole = statement.kind in (Kind.ASSIGN, Kind.CALL) and not any(map(_defers, found))
        for expr in (e for e in found if isinstance(e, Operation) and e.operator in ("/", "\\")):
            left, right = expr.parts
            names = _scalar_with(right if expr.operator == "/" else left, statement, source)
            code = source.data[right.start : right.end]
            if names == set():
                continue
            if names and runs_whole and expr.operator == "/" and _is_plain(right, code):
                test = " || ".join(f"~isscalar({name})" for name in sorted(names))
                edits.before(statement.start, f"if {test}, pyport__divisor({code.decode()}); end; ")
            elif expr in deferred:  # func2str.m can take these out again
                own = (
                    (right, "pyport__divisor(")
                    if expr.operator == "/"
                    else (left, "pyport__coefficients(")
                )
                edits.wrap(*own, ")")
            else:
                edits.wrap(expr, "(pyport__divided(", f", {int(expr.operator != '/')}))")
                edits.replace(left.end, right.start, ", ")


def _defers(expr: Expr) -> bool:
    """Then a part of the statement may not run, and its variables need not exist."""
    return isinstance(expr, Lambda) or getattr(expr, "operator", "") in ("&&", "||")


def _is_plain(expr: Expr, code: bytes) -> bool:
    """Whether a copy of its text can run as it is, on the same line."""
    return b"\n" not in code and not any(isinstance(part, Apply) for part in expr.walk())


def _scalar_with(expr: Expr, statement: MStatement, source: MSource) -> set[str] | None:
    """The variables that make this a scalar if they all are. None if that cannot be told."""
    names, pending = set(), [expr]
    while pending:
        match inner := pending.pop():
            case Number():
                pass
            case Operation(operator=operator) if operator in _KEEP_SCALARS:
                pending += inner.parts
            case Name(name=name) if source.is_variable(name, statement.scope):
                names.add(name)
            case Name(name=name) | Apply(parts=(Name(name=name), _)) if name in _GIVE_A_SCALAR:
                if source.is_variable(name, statement.scope) or name in source.functions:
                    return None
            case _:
                return None
    return names
