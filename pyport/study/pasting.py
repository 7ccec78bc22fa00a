"""A recorded call as Python that runs when it is pasted, for whoever ports the function."""

import ast
import keyword
from collections.abc import Iterator
from typing import Any

from ..check.inputs import Inputs
from ..check.readings import Reading
from ..errors import InputError
from ..project import settings
from ..project.fixtures import Kept
from ..project.layout import Project
from ..values.literals import in_python
from ..values.model import Handle, Opaque, Value, count_of, leaves_in
from .loading import LoadedCall, loaded

MOST_SPELT = 200  # elements of a value; a larger one is loaded from the record
_IMPORTS = {
    "types": "import types",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "sparse": "from scipy import sparse",
    "load_call": "from pyport.study.loading import load_call",
}
_TAKEN = {*_IMPORTS, "recorded", "call", "port", "earlier", "complex", "object"}


def to_paste(project: Project, kept: Kept, reading: Reading) -> str:
    try:
        text = "\n".join(_lines(kept, loaded(kept, reading)))
    except InputError as error:  # such as an index that is no whole number
        return f"# This call cannot be written as Python: {' '.join(str(error).split())}"
    if "recorded" in _names_in(text):
        file = project.file.name
        words = [kept.record.call.name, kept.case, *([file] * (file != settings.FILE_NAME))]
        loading = f"recorded = load_call({', '.join(map(repr, words))})"
        text = f"# Run this in the project's folder, where the records are.\n{loading}\n{text}"
    imports = [line for name, line in _IMPORTS.items() if name in _names_in(text)]
    return "\n\n".join(filter(None, ["\n".join(imports), text]))


def _names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def _lines(kept: Kept, own: LoadedCall) -> Iterator[str]:
    call, outcome, inputs = kept.record.call, kept.record.outcome, Inputs.of(kept.record.call)
    for name, value in own.inputs.items():
        yield f"{_variable(name)} = {_spelt('inputs', name, value, inputs.octave[name])}"
    for name, value in own.globals.items():
        yield f"global_{name} = {_spelt('globals', name, value, call.before.globals[name])}"
    results = outcome.globals | outcome.arguments | outcome.values
    for name, value in own.expected.items():
        yield f"expected_{name} = {_spelt('expected', name, value, results[name])}"
    if outcome.failure:
        yield "# The port must raise an error too, in any words."
        yield f"expected_error = {outcome.failure.message!r}"
    if call.before.files:
        yield f"# It needs these files, which its driver wrote: {sorted(call.before.files)}"
    if outcome.written:
        yield f"# It writes these files: {sorted(outcome.written)}"
    yield "\n\ndef call(port):"
    yield from (f"    {line}" for line in _calling(own, inputs))


def _calling(own: LoadedCall, inputs: Inputs) -> Iterator[str]:
    if own.earlier:
        yield "for earlier in recorded.earlier:  # these set its persistent variables"
        yield "    port.__globals__.update(earlier.globals)"
        yield "    earlier.restore_random()"
        yield "    port(*earlier.inputs.values())"
    for name in own.globals:
        yield f"port.__globals__[{name!r}] = global_{name}"
    if own.call.before.stream is not None:
        yield "recorded.restore_random()"
    arguments = [("**" if n in inputs.name_values else "") + _variable(n) for n in own.inputs]
    yield f"return port({', '.join(arguments)})"


def _variable(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) or name in _TAKEN else name


def _spelt(group: str, name: str, value: Any, original: Value) -> str:
    leaves = leaves_in(original)
    has_no_literal = any(isinstance(leaf, Handle | Opaque) for leaf in leaves)
    if has_no_literal or sum(map(count_of, leaves)) > MOST_SPELT:
        return f"recorded.{group}[{name!r}]"
    return in_python(value)
