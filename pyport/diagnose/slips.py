"""Slips of the pen, each as the edit that would undo it. The likelier kinds come first."""

import ast
import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from .mutation import Mutation
from .suspects import Site

Edit = tuple[ast.expr | ast.stmt, ast.AST]

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div], ast.Div: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq],
    ast.And: [ast.Or], ast.Or: [ast.And], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd],
}  # fmt: skip
_ARITHMETIC: dict[str, type[ast.operator]] = {
    "+": ast.Add,
    "-": ast.Sub,
    "*": ast.Mult,
    "/": ast.Div,
}
_KIN = [
    *["min max", "argmin argmax", "minimum maximum", "sin cos tan", "floor ceil trunc round"],
    *["sum mean median prod", "zeros ones", "cumsum cumprod", "any all", "std var", "real imag"],
    *["log log2 log10", "hstack vstack", "triu tril"],
]
_OPTIONS = ["axis=0", "axis=1", "keepdims=True", "reverse=True", "dtype=float", "start=1"]


@dataclass(frozen=True)
class Clues:
    """What the .m has and the port lacks, or the port has and never uses."""

    numbers: Sequence[str]
    functions: Sequence[str]
    variables: Sequence[str]
    operators: Sequence[str]


def slips(groups: Sequence[Sequence[Site]], clues: Clues, only_likely: bool) -> Iterator[Mutation]:
    """Each group of statements gets the few likely edits before any gets the many unlikely ones."""
    rounds: list[list[Callable[[ast.AST, Site, Clues], Iterator[Edit]]]] = [
        [_by_clues, _small],
        [_other_variable, _term_by_clues],
        [_missing_option],
        [_missing_term],
    ]
    for kinds, sites in product(rounds[:1] if only_likely else rounds, groups):
        for kind, site in product(kinds, sites):
            for node in ast.walk(site.statement.head):
                for old, new in kind(node, site, clues):
                    if (text := ast.unparse(new)) != ast.unparse(old):
                        yield Mutation(site, old, text)


def _small(node: ast.AST, site: Site, clues: Clues) -> Iterator[Edit]:
    """A number or a bound off by one, an operator, a function for its kin."""
    match node:
        case ast.Constant(int(value)) if not isinstance(value, bool):
            yield from ((node, ast.Constant(value + step)) for step in (-1, 1))
        case ast.Constant(float(value)) if 0 < abs(value) < 1e15:
            yield node, ast.Constant(float(f"{value:.1g}"))
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator) | ast.AugAssign(op=operator):
            for other in _OPERATORS.get(type(operator), []):
                (new := copy.copy(node)).op = other()
                yield node, new
        case ast.Compare(left, [operator], right):
            others = _OPERATORS.get(type(operator), [])
            yield from ((node, ast.Compare(left, [other()], right)) for other in others)
        case ast.UnaryOp(_, operand):
            yield node, operand
        case ast.Attribute(owner, name, ast.Load()):
            kin = (other for names in _KIN if name in names.split() for other in names.split())
            yield from ((node, ast.Attribute(owner, other)) for other in kin)
    if isinstance(node, ast.BinOp) and ast.unparse(node.right) in ("2", "3"):
        yield node, ast.BinOp(node.left, ast.Pow(), node.right)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        yield node, ast.BinOp(node.right, node.op, node.left)
    if isinstance(node, ast.Constant | ast.UnaryOp) and ast.unparse(node) in ("1", "-1", "0"):
        yield node, _parsed("1" if ast.unparse(node) == "-1" else "-1")
    if isinstance(node, ast.BinOp) and ast.unparse(node.right) == "1":
        yield node, node.left
    for bound in _bounds_in(node):
        yield from (
            (bound, ast.BinOp(bound, sign, ast.Constant(1))) for sign in (ast.Add(), ast.Sub())
        )


def _by_clues(node: ast.AST, site: Site, clues: Clues) -> Iterator[Edit]:
    idle = [name for name in clues.variables if name in site.variables]
    match node:
        case ast.Constant(int() | float()):
            yield from ((node, _parsed(number)) for number in clues.numbers)
        case ast.Call(ast.Attribute(owner, _) as function):
            yield from ((function, ast.Attribute(owner, name)) for name in clues.functions)
        case ast.Name(name, ast.Load()) if name in site.variables:
            yield from ((node, ast.Name(other)) for other in idle)
        case ast.BinOp(left, _, right):
            others = (_ARITHMETIC[sign] for sign in clues.operators if sign in _ARITHMETIC)
            yield from ((node, ast.BinOp(left, other(), right)) for other in others)


def _term_by_clues(node: ast.AST, site: Site, clues: Clues) -> Iterator[Edit]:
    idle = [name for name in clues.variables if name in site.variables]
    constants = ["np.pi"] if "pi" in clues.functions and "np" in site.source.text else []
    return _with_terms(node, site, [*clues.numbers, *idle, *constants])


def _other_variable(node: ast.AST, site: Site, clues: Clues) -> Iterator[Edit]:
    if isinstance(node, ast.Name) and node.id in site.variables and isinstance(node.ctx, ast.Load):
        yield from (
            (node, ast.Name(name)) for name in site.variables if name not in clues.variables
        )


def _missing_option(node: ast.AST, site: Site, clues: Clues) -> Iterator[Edit]:
    if isinstance(node, ast.Call):
        for option in _OPTIONS:
            added = _parsed(f"f({option})").keywords  # type: ignore[attr-defined]
            yield node, ast.Call(node.func, node.args, node.keywords + added)
    if isinstance(node, ast.expr) and _is_a_term(node, site):
        yield node, ast.UnaryOp(ast.USub(), node)
        yield node, ast.UnaryOp(ast.Invert(), node)
        yield node, ast.Attribute(node, "T")
    yield from _with_terms(node, site, ["1", "2"])


def _missing_term(node: ast.AST, site: Site, clues: Clues) -> Iterator[Edit]:
    return _with_terms(node, site, [name for name in site.variables if name not in clues.variables])


def _with_terms(node: ast.AST, site: Site, terms: Sequence[str]) -> Iterator[Edit]:
    if isinstance(node, ast.expr) and _is_a_term(node, site):
        for term in terms:
            # No larger power, which on integers could run for hours within one instruction.
            last = (
                [ast.Pow()]
                if term in ("2", "3")
                else ([ast.MatMult()] if term.isidentifier() else [])
            )
            for operator in (ast.Mult(), ast.Div(), ast.Add(), ast.Sub(), *last):
                # `d / d` and `d - d` only put a constant in its place.
                if term != ast.unparse(node) or not isinstance(operator, ast.Div | ast.Sub):
                    yield node, ast.BinOp(node, operator, _parsed(term))


def _is_a_term(node: ast.expr, site: Site) -> bool:
    if isinstance(node, ast.Name):
        return node.id in site.variables and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Subscript | ast.Attribute):
        return isinstance(node.ctx, ast.Load) and (ast.unparse(node).endswith(("]", ".pi", ".T")))
    return isinstance(node, ast.BinOp | ast.Call) or type(getattr(node, "value", "")) in (
        int,
        float,
    )


def _parsed(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def _bounds_in(node: ast.AST) -> list[ast.expr]:
    """Subscripts, and the ends of slices and ranges."""
    match node:
        case ast.Subscript(_, ast.Tuple(parts)):
            pass
        case ast.Call(ast.Name("range") | ast.Attribute(_, "arange"), parts):
            pass
        case ast.Subscript(_, part):
            parts = [part]
        case _:
            return []
    ends = [end for p in parts for end in ([p.lower, p.upper] if isinstance(p, ast.Slice) else [p])]
    return [end for end in ends if end and not isinstance(end, ast.Constant)]
