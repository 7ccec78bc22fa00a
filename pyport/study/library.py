"""Find where a port uses `pyport.matlab`, whose `sum` and `sort` look like anybody's."""

import ast
import inspect
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .. import matlab
from ..dialect.catalogue import porting_traps
from ..syntax.py_source import PySource


class Use(NamedTuple):
    line: int
    column: int  # in characters
    name: str  # in pyport.matlab


@lru_cache(maxsize=256)
def uses_in(source: PySource) -> list[Use]:
    functions, modules = {}, set()
    for local, whole in _imported(source):
        if whole == "pyport.matlab":
            modules.add(local)
        elif whole.startswith("pyport.matlab."):
            functions[local] = whole.rpartition(".")[2]
    lines, found = source.text.split("\n"), []
    for node in ast.walk(source.tree):
        match node:
            case ast.Name(local, ast.Load()) if local in functions:
                line, offset, name = node.lineno, node.col_offset, functions[local]
            case ast.Attribute(owner, name) if modules and ast.unparse(owner) in modules:
                line, offset = node.end_lineno or 1, (node.end_col_offset or 0) - len(name)
            case _:
                continue
        if name in dir(matlab) and name != "Array":  # which is only a type
            found.append(Use(line, len(lines[line - 1].encode()[:offset].decode()), name))
    return sorted(found)


def _imported(source: PySource) -> Iterator[tuple[str, str]]:
    """Each name, and what it stands for."""
    for node in source.imports:
        module = ""
        if isinstance(node, ast.ImportFrom):
            above = source.path.parents[node.level - 1].name if node.level else ""
            module = "".join(f"{part}." for part in (above, node.module) if part)
        yield from ((one.asname or one.name, module + one.name) for one in node.names)


def about(name: str) -> str:
    """What it does, and where the obvious NumPy answers otherwise."""
    member = getattr(matlab, name)
    text = (inspect.getdoc(member) or "") if callable(member) else ""
    traps = [trap for trap in porting_traps([name]).get(name, []) if "pyport.matlab" not in trap]
    words = " ".join(text.partition("\n\n")[0].split()) or f"MATLAB's `{name}`."
    return (
        f"{words} For plain NumPy, mind how MATLAB's works: {' '.join(traps)}" if traps else words
    )
