"""MATLAB copies a value wherever it goes, and Python shares it. Each edit here adds such a copy."""

import ast
from collections.abc import Iterator

from ..syntax.py_source import PyStatement
from .mutation import Mutation
from .suspects import Site

DEEP_COPY = "__import__('copy').deepcopy"
_VIEWS = ("asarray", "reshape", "ravel", "squeeze", "transpose", "copy", "to_numpy")
_CHANGE_THEIR_FIRST = ("shuffle", "fill_diagonal", "put", "putmask", "place", "copyto")


def copies(site: Site) -> Iterator[Mutation]:
    """For a statement whose value was spoilt after it ran."""
    statement = site.statement
    match statement.node:
        case ast.Assign([ast.Name() | ast.Attribute()], value) if _may_be_a_view(value):
            cause = (
                f"Line {statement.line}, `{statement.text}`, makes an alias where MATLAB makes a "
                "copy, and the array is then changed in place. Add .copy()."
            )
            yield Mutation(site, value, f"{DEEP_COPY}({ast.unparse(value)})", cause)
        case ast.Assign([_, _, *_] as places, value):
            cause = "This gives one array several names, where MATLAB makes a copy for each."
            code = "; ".join(f"{ast.unparse(place)} = {ast.unparse(value)}" for place in places)
            yield Mutation(site, statement.node, code, cause)
        case ast.Expr(ast.Call(ast.Attribute(_, "append"), [value])) if _may_be_a_view(value):
            cause = "The list keeps an alias, and the array is then changed in place. Add .copy()."
            yield Mutation(site, value, f"{DEEP_COPY}({ast.unparse(value)})", cause)
    for node in ast.walk(statement.head):
        if isinstance(node, ast.Lambda):
            yield from _bound_at_once(site, node)


def _bound_at_once(site: Site, function: ast.Lambda) -> Iterator[Mutation]:
    read = {node.id for node in ast.walk(function.body) if isinstance(node, ast.Name)}
    read -= {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    if names := ", ".join(sorted(read.intersection(site.variables))):
        cause = (
            "A MATLAB handle keeps the values that it was made with, but a lambda reads its "
            f"variables when it is called: {names}. Bind them as defaults."
        )
        bound = f"(lambda {names}: {ast.unparse(function)})(*{DEEP_COPY}([{names}]))"
        yield Mutation(site, function, bound, cause)


def copies_first(site: Site) -> Iterator[Mutation]:
    """For a statement that spoils a value which it shares, wherever that is read afterwards."""
    statement, function = site.statement, site.source.functions.get(site.statement.scope)
    for name in sorted(_changed_by(statement)):
        if alias := _alias_before(site, name):
            cause = (
                f"This changes {name} in place, and line {alias.line}, `{alias.text}`, made that "
                "an alias where MATLAB makes a copy. Add .copy() there."
            )
        elif function and name in function.parameters and function.name != "__init__":
            whose = "object" if name == "self" else name
            cause = (
                f"This changes the caller's {whose}, which a MATLAB function cannot. Copy it first."
            )
        else:
            continue
        code = f"{name} = {DEEP_COPY}({name}); {ast.unparse(statement.node)}"
        yield Mutation(site, statement.node, code, cause)


def _changed_by(statement: PyStatement) -> set[str]:
    match statement.node:
        case ast.Expr(ast.Call(ast.Attribute(_, name), [ast.Name(first), *_])) if (
            name in _CHANGE_THEIR_FIRST
        ):
            return {first}
        case ast.Expr(ast.Call(keywords=keywords)) if not statement.targets:
            return {
                k.value.id for k in keywords if k.arg == "out" and isinstance(k.value, ast.Name)
            }
    return statement.roots if statement.is_in_place and statement.head is statement.node else set()


def _alias_before(site: Site, name: str) -> PyStatement | None:
    """The statement that last bound the name, if that may have shared another's value."""
    own = site.statement
    for other in reversed(site.source.assigning[own.scope, name]):
        if other.line < own.line and not other.is_in_place:
            value = getattr(other.node, "value", None)
            return other if value and _may_be_a_view(value) else None
    return None


def _may_be_a_view(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Attribute(_, name)):
            return name in _VIEWS
        case ast.Tuple(parts):
            return any(map(_may_be_a_view, parts))
    is_size = ".shape" in ast.unparse(value)
    return isinstance(value, ast.Name | ast.Subscript | ast.Attribute) and not is_size
