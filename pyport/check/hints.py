"""Advice that goes with a verdict, and never changes it."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ..diagnose.causes import fitting
from ..diagnose.counts import is_a_count
from ..engines.python.calls import PortCall, PortOutcome, Signature
from ..engines.python.conventions import Conventions
from ..syntax.source import root_of
from ..values.closeness import Tolerance
from ..values.compare import GAP_HINT, Comparison, Symptom
from ..values.spelling import folded
from .program import Program
from .report import Report

INDEX_ADVICE = "Python is lower by exactly 1. For zero-based indices, use"
MOST_LOOKED_UP = 20  # variables, as each takes a walk through the .m


def hints_for(
    report: Report, ours: PortOutcome, program: Program, has_keywords: bool
) -> Iterator[str]:
    """`has_keywords` if options are spelt index=[...], as in a test or in settings."""
    wrong, index, record = report.comparison.differences, report.comparison.index, report.record
    if record.outcome.failure and ours.failure and report.passes:
        yield f"Both sides raise an error. {record.outcome.failure.message}. {ours.failure.message}"
    if record.outcome.failure or ours.failure:
        return
    inputs = record.call.inputs
    if wrong and record.call.outputs:
        yield from _swapped(report, ours, program.workspace.is_project)
    sources = program.sources(record.outcome)
    hinted = {d.hint: d.name for d in reversed(wrong) if d.hint}
    if not all(d.hint.startswith(GAP_HINT) or d.symptom for d in wrong):  # no tolerance would pass
        hinted = {hint: name for hint, name in hinted.items() if not hint.startswith(GAP_HINT)}
    if hinted:
        called = {use.name.name for source in sources for use in source.uses}
        yield from (f"{name}: {fitting(hint, called)}" for hint, name in hinted.items())
    lower = [d.name for d in wrong if d.symptom is Symptom.OFF_BY_ONE]
    counts = {
        name for name in list(dict.fromkeys(lower))[:MOST_LOOKED_UP] if is_a_count(name, sources)
    }
    if likely := [name for name in lower if name not in counts]:
        names = list(map(str, index.including(*likely).declared))
        option = f"index={names}" if has_keywords else f"--index {','.join(names)}"
        yield f"{INDEX_ADVICE} {option}"
    if wrong and (integers := [n for n, v in inputs.items() if getattr(v, "dtype", 0) == np.int64]):
        yield f"Octave was given int64 for: {', '.join(integers)}. Did you mean float?"
    if program.workspace.is_project:
        return
    if index.declared:
        known = {*inputs, *record.outcome.values}.union(*(m.words for m in sources))
        if unknown := [str(one) for one in index.declared if root_of(one.name) not in known]:
            yield f"Declared as an index, but not in the .m: {', '.join(unknown)}"
    optional = ["varargin", *program.name_value_parameters, *inputs]
    if absent := [name for name in program.parameters if name not in optional]:
        yield f"No input was given for: {', '.join(absent)}"


def by_position(call: PortCall, port: Signature, program: Program) -> Iterator[str]:
    """Where the arguments went to parameters with other names."""
    conventions = call.conventions or Conventions()
    if conventions.argument_order or call.outputs is None:
        return
    parameters = conventions.parameters_for(call.inputs, list(port.annotations))
    moved = [
        f"{name} as {own}"
        for name, own in parameters.items()
        if name in program.parameters
        and own != "self"
        and folded(own) != folded(conventions.renamed.get(name, name))
    ]
    if moved and len(call.inputs) > 1:
        advice = " If that is wrong, set `argument_order` or `renamed`."
        advice = advice if program.workspace.is_project else ""
        yield f"The arguments went by position, to other names: {', '.join(moved)}.{advice}"


def _swapped(report: Report, ours: PortOutcome, is_project: bool) -> Iterator[str]:
    theirs = report.record.outcome.values
    wrong = {root_of(difference.name) for difference in report.comparison.differences}

    def agree(name: str, other: str) -> bool:
        loose = Comparison(Tolerance(1e-9, of_largest=True), report.comparison.index)
        return not loose.add(name, theirs[name], ours.values[other]).differences

    for a, b in combinations([name for name in theirs if name in wrong and name in ours.values], 2):
        if agree(a, b) and agree(b, a):
            advice = " Set `output_order`, if that is meant." if is_project else ""
            yield f"The port returns {a} and {b} swapped.{advice}"
