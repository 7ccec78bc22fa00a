"""The known ways in which NumPy is not MATLAB, each as an edit that would get round it."""

import ast
from collections.abc import Iterator

from ..dialect.catalogue import mends_of
from ..syntax.source import root_of
from .mutation import Mutation
from .suspects import Site

NP = "__import__('numpy')"
MATLAB = "__import__('pyport').matlab"

_OPERATORS: dict[type, list[tuple[str, str]]] = {
    ast.Mult: [("{} @ {}", "MATLAB's * is the matrix product, which is @ in Python.")],
    ast.MatMult: [("{} * {}", "MATLAB's .* multiplies elements, which is * in Python.")],
    ast.Pow: [(f"{NP}.linalg.matrix_power({{}}, {{}})", "MATLAB's ^ is the matrix power.")],
    ast.FloorDiv: [
        (f"{NP}.trunc({{}} / {{}}).astype(int)", "fix rounds towards zero, and // rounds down."),
        ("{} / {}", "MATLAB's / does not round, and // rounds down."),
    ],
    ast.Mod: [(f"{NP}.fmod({{}}, {{}})", "rem takes the dividend's sign, as np.fmod does.")],
}


def traps(site: Site) -> Iterator[Mutation]:
    """The known ways in which NumPy is not MATLAB."""
    for node in ast.walk(site.statement.head):
        if isinstance(node, ast.expr):
            yield from (Mutation(site, node, text, cause) for text, cause in _traps_in(node, site))


def _traps_in(node: ast.expr, site: Site) -> Iterator[tuple[str, str]]:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            yield from _traps_of_call(node, name, site)
        case ast.BinOp(left, operator, right):
            operands = f"({ast.unparse(left)})", f"({ast.unparse(right)})"
            yield from (
                (form.format(*operands), why) for form, why in _OPERATORS.get(type(operator), [])
            )
        case ast.Attribute(_, "T", ast.Load()):
            yield f"{ast.unparse(node)}.conj()", "MATLAB's ' also takes the conjugate: .conj().T."
        case ast.Subscript(ast.Call(ast.Attribute(_, "argsort")) as call, ast.Slice(None, None)):
            x = ast.unparse(_first_argument(call))
            cause = (
                "A descending sort keeps ties in order and puts NaN first; reversing flips ties."
            )
            yield f"{NP}.argsort(-{NP}.nan_to_num({x}, nan=1e308), kind='stable')", cause
        case ast.Subscript(
            array, ast.Name() | ast.Compare() | ast.BinOp() | ast.UnaryOp(), ast.Load()
        ):
            cause = "A mask picks by column in MATLAB and by row in NumPy: write A.T[mask.T]."
            yield f"({ast.unparse(array)}).T[({ast.unparse(node.slice)}).T]", cause


def _traps_of_call(call: ast.Call, name: str, site: Site) -> Iterator[tuple[str, str]]:
    yield from ((ast.unparse(new), cause) for new, cause in _with_options(call))
    owner = call.func.value if isinstance(call.func, ast.Attribute) else None
    arguments: list[ast.AST] = [*call.args, *call.keywords]
    original = ast.unparse(call.func)
    if owner and not _is_imported(owner, site):
        arguments.insert(0, owner)
        original = f"(lambda own, *rest, **named: own.{name}(*rest, **named))"
    given = ", ".join(map(ast.unparse, arguments))
    for mend in mends_of(name):
        if mend.instead:
            function = f"(lambda f, np, matlab: {mend.instead})({original}, {NP}, {MATLAB})"
            yield f"{function}({given})", mend.cause
    if isinstance(owner, ast.Call):  # as in x.rolling(3).var(), where both may lack an option
        for inner, first in _with_options(owner):
            chained = ast.Call(ast.Attribute(inner, name), call.args, call.keywords)
            yield from ((ast.unparse(new), f"{first} {c}") for new, c in _with_options(chained))
    if name in ("flatnonzero", "nonzero", "where") and len(arguments) == 1:
        cause = "find counts by column, and NumPy by row: search the transpose."
        turned = f"{original}(({ast.unparse(arguments[0])}).T)"
        yield turned + ("[::-1]" if name != "flatnonzero" else ""), cause


def _first_argument(call: ast.Call) -> ast.expr:
    assert isinstance(call.func, ast.Attribute)
    return call.args[0] if call.args else call.func.value


def _with_options(call: ast.Call) -> Iterator[tuple[ast.Call, str]]:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    for mend in mends_of(name):
        added = ast.parse(f"f({mend.add})").body[0].value.keywords  # type: ignore[attr-defined]
        kept = [k for k in call.keywords if k.arg not in {new.arg for new in added}]
        if not set(map(ast.unparse, added)) <= set(map(ast.unparse, call.keywords)):
            yield ast.Call(call.func, call.args, kept + added), mend.cause


def _is_imported(owner: ast.expr, site: Site) -> bool:
    """As `np.linalg` is, whose functions are no methods."""
    while isinstance(owner, ast.Attribute):
        owner = owner.value
    names = (a.asname or root_of(a.name) for node in site.source.imports for a in node.names)
    return isinstance(owner, ast.Name) and owner.id in names
