"""Which values of the two sides decide a check, and what to tell the user about them."""

from typing import Any

import numpy as np

from ..errors import InputError
from .causes import octave_caveats
from .compare import Comparison
from .inputs import Inputs
from .m_program import MProgram
from .py_program import Result, output_names
from .values import Opaque

_CLOCKS = {"tic", "toc", "cputime", "clock", "etime", "now"}


def names(outputs: list[str], result: Result) -> list[str]:
    return output_names(outputs, len(result.values) if "varargout" in outputs else 0)


def of_function(comparison: Comparison, octave: dict[str, Any], result: Result) -> list[str]:
    comparison.add_fields(octave, result.values)
    if comparison.skipped and not comparison.differences:
        raise InputError(f"an output cannot be compared: {', '.join(comparison.skipped)}")
    return list(octave)


def of_script(
    comparison: Comparison,
    octave: dict[str, Any],
    result: Result,
    program: MProgram,
    inputs: Inputs,
) -> list[str]:
    """Compare the variables that both sides have, and return their names."""
    python, statements = result.values, program.source.statements
    assigned = {target.root for statement in statements for target in statement.targets}
    clocks = _CLOCKS - assigned - inputs.python.keys()
    timings = {target.name for s in statements if s.reads & clocks for target in s.targets}
    compared = []
    for name in filter(python.__contains__, octave):
        sides = [Opaque("timing")] if name in timings else [octave[name], python[name]]
        unreadable = [value for value in sides if isinstance(value, Opaque)]
        comparison.add(name, next(iter(unreadable), octave[name]), python[name])
        compared += [] if unreadable else [name]
    if comparison.differences:
        return compared
    if not (comparison.values and set(compared) - (inputs.python.keys() - assigned)):
        problem = "nothing was compared, as the two sides computed no variable of the same name"
    elif result.returned is not None and result.returned.isdisjoint(compared):
        problem = "what the port returns was not compared; assign it to the name it has in the .m"
    else:
        return compared
    raise InputError(
        f"{problem}. Octave has: {', '.join(octave) or 'none'}. "
        f"Python has: {', '.join([*python, *result.others]) or 'none'}."
    )


def notes(comparison: Comparison, program: MProgram, inputs: Inputs) -> list[str]:
    wrong = comparison.differences
    found = list({d.hint: f"{d.name}: {d.hint}" for d in reversed(wrong) if d.hint}.values())
    words = {word for source in program.sources for word in source.words}
    if unknown := [name for name in comparison.index if name.partition(".")[0] not in words]:
        found.append(f"Declared as an index, but not in the .m: {', '.join(unknown)}")
    if likely := [d.name for d in wrong if d.symptom == "off by one"]:
        index = list(dict.fromkeys([*comparison.index, *likely]))
        option = f"index={index}" if inputs.positional else f"--index {','.join(index)}"
        found.append(f"Python is lower by exactly 1. For zero-based indices, use {option}")
    integers = [name for name, v in inputs.octave.items() if getattr(v, "dtype", 0) == np.int64]
    if wrong and integers:
        found.append(f"Octave was given int64 for: {', '.join(integers)}. Did you mean float?")
    if absent := [p for p in program.parameters if p not in inputs.python and p != "varargin"]:
        found.append(f"No input was given for: {', '.join(absent)}")
    return found + octave_caveats(program.sources)
