"""Spell MATLAB's builtins: by a rule in this package, by spellings.toml, or by `pyport.matlab`."""

from collections.abc import Callable, Sequence

from ...syntax import m_tree as m
from ..code import Code, Untranslatable
from . import arrays, containers, elements, library, plots, program, reductions, tables, texts
from .call import RULES, Call, has
from .lists import of_lists
from .templates import from_templates

__all__ = [
    "arrays",
    "containers",
    "elements",
    "has",
    "plots",
    "program",
    "reductions",
    "tables",
    "texts",
]


def spelling_of(call: Call, applier: Callable[[Call, m.Expr, Sequence[Code]], Code]) -> Code:
    call.applier = applier
    own = RULES.get(call.name)
    for rule in (tables.of_typed, of_lists, own, from_templates, library.from_library):
        if rule and (code := rule(call)):
            return code
    raise Untranslatable(f"this use of {call.name}" if has(call.name) else call.name)
