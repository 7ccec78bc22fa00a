"""Work out the values of a loop over a plain range, since a trace has no loop variables."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..syntax.m_source import MStatement
from ..syntax.m_tree import Apply, Expr, Name, Number, Operation
from ..syntax.py_source import PyStatement
from ..syntax.source import Statement
from ..values.model import is_numeric

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
Lookup = Callable[[str], Any]  # a variable's value where the loop starts, or None


@dataclass(frozen=True)
class Range:
    start: int
    step: int
    count: int | None = None

    def value_in(self, iteration: int) -> int:
        return self.start + (iteration - 1) * self.step


def range_of(loop: Statement, lookup: Lookup) -> Range | None:
    """None unless it has one variable, and counts in whole numbers from one that is known."""
    if isinstance(loop, MStatement) and loop.targets:
        return _in_matlab(loop.value, lookup)
    if isinstance(loop, PyStatement) and len(loop.targets) == 1:
        return _in_python(loop.head)
    return None


def _in_matlab(values: Expr | None, lookup: Lookup) -> Range | None:
    if not (isinstance(values, Operation) and values.operator == ":"):
        return None
    start, *steps, stop = (_whole(part, lookup) for part in values.parts)
    step = steps[0] if steps else 1
    if start is None or not step:
        return None
    return Range(start, step, None if stop is None else max((stop - start) // step + 1, 0))


def _whole(expr: Expr, lookup: Lookup) -> int | None:
    value: Any = None
    match expr:
        case Number():
            value = expr.value
        case Name(name=name) if is_numeric(array := lookup(name)) and array.size == 1:
            value = array.item()
        case Apply(parts=(Name(name="numel" | "length" as measure), Name(name=name))):
            if is_numeric(array := lookup(name)):
                value = array.size if measure == "numel" or not array.size else max(array.shape)
        case Operation(operator="(", parts=(inner,)):
            value = _whole(inner, lookup)
        case Operation(operator=sign, parts=parts) if sign in _OPERATORS:
            operands = [0, *(_whole(part, lookup) for part in parts)][-2:]
            value = None if None in operands else _OPERATORS[sign](*operands)
    return int(value) if isinstance(value, int | float) and value % 1 == 0 else None


def _in_python(values: ast.AST) -> Range | None:
    match values:
        case ast.Call(ast.Name("range"), [_]):
            return Range(0, 1)
        case ast.Call(ast.Name("range"), [ast.Constant(int(start)), _]):
            return Range(start, 1)
        case ast.Call(ast.Name("range"), [ast.Constant(int(start)), _, ast.Constant(int(step))]):
            return Range(start, step)
    return None
