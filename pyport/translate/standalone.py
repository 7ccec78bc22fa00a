"""A copy of the parts of `pyport.matlab` that some drafts use."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from .. import matlab
from ..files import read_text

_LIBRARY = Path(matlab.__file__).parent
_OWN_STREAM = "shared = Streams()\n"
_SHARED_STREAM = """\
# `pyport verify` sets the stream of its own library, so within it that is the one to draw from.
shared = getattr(sys.modules.get("pyport.matlab.random"), "shared", None) or Streams()
"""


def library_for(texts: Iterable[str]) -> dict[str, str]:
    """By file name: each module that has a function which is used, and those that it imports."""
    used = {name for text in texts for name in re.findall(r"\bml\.(\w+)", text)}
    exported = defaultdict(list)
    for module, name in _imports_in("__init__.pyi"):
        if name in used:
            exported[module].append(name)
    for module in (needed := sorted(exported)):
        needed += sorted({own for own, _ in _imports_in(f"{module}.py")} - set(needed))
    files = {f"{module}.py": read_text(_LIBRARY / f"{module}.py") for module in needed}
    if text := files.get("random.py"):
        text = text.replace(_OWN_STREAM, _SHARED_STREAM)
        files["random.py"] = text.replace("import operator\n", "import operator\nimport sys\n")
    lines = [
        f"from .{module} import {', '.join(names)}" for module, names in sorted(exported.items())
    ]
    names = sorted(name for own in exported.values() for name in own)
    heading = '"""The parts of pyport.matlab that this package uses."""'
    return files | {"__init__.py": "\n".join([heading, *lines, f"__all__ = {names}", ""])}


def _imports_in(file_name: str) -> list[tuple[str, str]]:
    nodes = ast.walk(ast.parse(read_text(_LIBRARY / file_name)))
    found = (node for node in nodes if isinstance(node, ast.ImportFrom) and node.level)
    return [(node.module or alias.name, alias.name) for node in found for alias in node.names]
