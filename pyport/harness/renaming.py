"""Give the events of both traces the same names for the same things."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .py_source import PySource
from .trace import Event, Probe, Trace
from .values import cell

Names = defaultdict[str, set[str]]  # for each scope


def names_in(trace: Trace) -> Names:
    names: Names = defaultdict(set)
    for probe in trace.probes:
        names[probe.scope].add(probe.target.name)
    return names


def outputs_in(octave: Trace) -> dict[str, list[str]]:
    functions = {p.scope: p.source.functions.get(p.statement.scope) for p in octave.probes}
    return {scope: function.outputs for scope, function in functions.items() if function}


def common_events(octave: Trace, python: Trace, use_tags: bool) -> tuple[list[Event], list[Event]]:
    """Both sides' events, with Python's under the names of the .m, and struct fields apart."""
    theirs, ours, outputs = names_in(octave), names_in(python), outputs_in(octave)
    aliases: dict[tuple[str, str], str] = {}
    for scope, name, m_name in _evidence(octave, python, use_tags):
        if name not in theirs[scope] and m_name not in ours[scope]:
            aliases.setdefault((scope, name), m_name)

    def alias(scope: str, name: str) -> str:
        root, dot, rest = name.partition(".")
        return aliases.get((scope, root), root) + dot + rest

    renamed = []
    for event in python.events:
        scope = event.probe.scope
        if event.probe.kind != "return":
            renamed.append(replace(event, name=alias(scope, event.name)))
            continue
        # `return a / n` assigns the output, whereas `return a` only hands it over.
        names = outputs.get(scope, [])
        values = event.value if len(names) > 1 and isinstance(event.value, list) else [event.value]
        bare = _returned_names(event.probe, len(names))
        for name, value, given in zip(names, values, bare, strict=False):
            if alias(scope, given) != name and len(values) == len(names):
                renamed.append(replace(event, name=name, value=value))

    struct_arrays = {(p.scope, p.target.name) for p in octave.probes if p.target.field}

    def apart(event: Event) -> Iterator[Event]:
        names = theirs[event.probe.scope] | ours[event.probe.scope]
        if (event.probe.scope, event.name) in struct_arrays and (items := _structs(event.value)):
            own = event.probe.target.field if event.probe.kind == "assign" else ""
            for key in [own] if own else items[0]:
                column = [item.get(key) for item in items]
                value = column if isinstance(event.probe.source, PySource) else cell(column)
                yield replace(event, name=f"{event.name}.{key}", value=value)
        elif isinstance(event.value, dict) and any(n.startswith(event.name + ".") for n in names):
            for key, value in event.value.items():
                yield from apart(replace(event, name=f"{event.name}.{key}", value=value))
        else:
            yield event

    # Returning a struct that is packed from such locals assigns nothing new.
    packed = {(s, name) for (s, local), name in aliases.items() if "." in name and local in ours[s]}
    parts = (part for event in renamed for part in apart(event))
    return (
        [part for event in octave.events for part in apart(event)],
        [e for e in parts if e.probe.kind != "return" or (e.probe.scope, e.name) not in packed],
    )


def _structs(value: Any) -> list[dict[str, Any]]:
    items = value if isinstance(value, list) else list(getattr(value, "flat", [value]))
    return items if all(isinstance(item, dict) for item in items) else []


def _returned_names(probe: Probe, count: int) -> list[str]:
    """For each output, the variable that a return statement gives for it, or ""."""
    assert isinstance(probe.source, PySource)
    value = getattr(probe.source.nodes[probe.statement], "value", None)
    parts = value.elts if isinstance(value, ast.Tuple) and count > 1 else [value]
    return [part.id if isinstance(part, ast.Name) else "" for part in parts] + [""] * count


def _evidence(octave: Trace, python: Trace, use_tags: bool) -> Iterator[tuple[str, str, str]]:
    """Signs that a Python variable is a variable of the .m renamed, the strongest first."""
    by_line = {(p.scope, p.statement.line): p.statement for p in octave.probes}
    functions = {p.scope: p.source.functions.get(p.statement.scope) for p in octave.probes}
    for probe in python.probes:
        if use_tags and (twin := by_line.get((probe.scope, probe.statement.claims or 0))):
            for ours, theirs in zip(probe.statement.targets, twin.targets, strict=False):
                yield probe.scope, ours.name, theirs.name
    for probe in python.probes:
        if not (function := functions.get(probe.scope)):
            continue
        if probe.kind == "return":
            pairs = zip(
                _returned_names(probe, len(function.outputs)), function.outputs, strict=False
            )
        elif probe.kind == "parameter":
            parameters = probe.source.functions[probe.statement.scope].parameters
            pairs = zip(parameters, function.parameters, strict=False)
        else:
            continue
        yield from ((probe.scope, name, m_name) for name, m_name in pairs if name)
    for probe in octave.probes:
        name = probe.target.name
        yield probe.scope, name + "_", name  # lambda_
        yield probe.scope, name.rpartition(".")[2], name  # a local, later packed in a dict
