"""Make copies of .m files that record what they assign, with every line number kept."""

from collections import defaultdict
from itertools import islice
from typing import Any

from .m_source import MSource, body_of
from .source import Statement, Target
from .trace import Event, Probe, Trace, closings, entry, scope_name


class MTracer:
    def __init__(self) -> None:
        self.probes: list[Probe] = []
        self._scopes: dict[str, int] = {}

    @property
    def size(self) -> int:
        return max(len(self.probes), len(self._scopes))

    def instrument(self, source: MSource, name: str) -> bytes:
        """The file with its probes. `name` is the scope of its script or main function."""
        insertions: defaultdict[int, str] = defaultdict(str)
        main = source.main.name if source.main else ""

        def scope_of(function: str) -> tuple[str, int]:
            scope = scope_name(name if function == main else function)
            return scope, self._scopes.setdefault(scope, len(self._scopes) + 1)

        def probe(at: Statement, target: Target, kind: str, loops: tuple[Statement, ...]) -> str:
            self.probes.append(Probe(source, scope_of(at.scope)[0], at, target, kind, loops))
            path = ", ".join(["pyport_call" if at.scope else "1", *map(counter, loops)])
            # The variable may not exist: an optional parameter, or a loop that never ran.
            # Then its name must not run as a function.
            call = f"pyport_probe({len(self.probes)}, [{path}], {target.name})"
            guard = "" if kind == "assign" else f"exist('{target.root}', 'var')"
            return f"try, if {guard}, {call}; end, end; " if guard else f"try, {call}; end; "

        def counter(loop: Statement) -> str:
            return f"pyport_loop{source.statements.index(loop)}"

        for function, node in source.function_nodes.items():
            for first in body_of(node)[:1]:
                number = scope_of(function)[1]
                insertions[first.start_byte] += f"pyport_call = pyport_probe(0, {number}); "
                for parameter in source.functions[function].parameters:
                    if parameter != "~":
                        at = entry(source, function)
                        insertions[first.start_byte] += probe(
                            at, Target(parameter), "parameter", ()
                        )
        for statement, node in source.nodes.items():
            after = []
            if statement.kind == "assign":
                after = [(statement, target, "assign") for target in statement.targets]
            elif statement.kind == "loop" and (body := body_of(node)):
                insertions[node.start_byte] += f"{counter(statement)} = 0; "
                insertions[body[0].start_byte] += f"{counter(statement)} += 1; "
                after = [(*last, "closing") for last in closings(source.statements, statement)]
            elif statement.scope and statement.text.startswith("clear"):
                insertions[node.end_byte] += "; if ~exist('pyport_call'), pyport_call = 1; end; "
            if after:
                calls = "".join(probe(*place, statement.loops) for place in after)
                insertions[node.end_byte] += "; " + calls
        data = source.data
        for position in sorted(insertions, reverse=True):
            data = data[:position] + insertions[position].encode() + data[position:]
        return data

    def read(self, recorded: dict[str, Any]) -> Trace:
        """The trace that pyport_probe.m recorded."""
        trace = Trace(self.probes, cut=bool(recorded["cut"].item()))
        heads = iter(recorded["heads"].astype(int).ravel().tolist())
        for value in recorded["values"].flat:
            probe = self.probes[next(heads) - 1]
            path = tuple(islice(heads, 1 + len(probe.loops)))
            trace.events.append(Event(probe, probe.target.name, path, value))
        return trace
