"""Make copies of .m files record what they assign. pyport__probe.m does the recording."""

from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

from ..syntax.edits import Edits
from ..syntax.m_source import MFunction, MSource, MStatement, target_of
from ..syntax.m_tree import Apply, Brackets, Expr, Field, Lambda, Name, Number, Operation, steps_of
from ..syntax.source import Kind, Statement, Target
from ..values.spelling import folded
from ..values.wire import Message
from .events import PAST_LIMIT, Event, Limits, Moment, Probe, Trace, closings


class MTracer:
    def __init__(self, files: Collection[Path], limits: Limits, script: str = "") -> None:
        """`script` is the scope of all scripts, if they share the main one's variables."""
        self.files, self.limits, self._script = files, limits, script
        self._probes: list[Probe] = []
        self._numbers: dict[object, int] = {}  # of scopes and loops

    @property
    def settings(self) -> dict[str, float]:
        return {"hits": self.limits.hits, "bytes": self.limits.bytes}

    def edit(self, source: MSource, edits: Edits) -> None:
        for function in source.functions.values():
            self._on_entry(source, function, edits)
        for statement in source.statements:
            if statement.kind is Kind.ASSIGN:
                self._on_assignment(source, statement, edits)
            elif statement.kind is Kind.LOOP:
                self._on_loop(source, statement, edits)
            elif statement.scope and statement.calls & {"clear", "clearvars"}:
                call = self._call(source, statement.scope)
                edits.after(statement.end, f"if ~pyport__has('{call}'), {call} = 1; end")

    def read(self, recorded: Message) -> Trace:
        trace = Trace(self._probes, cut=bool(recorded["cut"].item()), limits=self.limits)
        heads = iter(recorded["heads"].astype(int).ravel().tolist())
        for value in recorded["values"].flat:
            number, at, is_kept = islice(heads, 3)
            probe = self._probes[number - 1]
            path = tuple(islice(heads, 1 + len(probe.loops)))
            value = value if is_kept else PAST_LIMIT
            trace.events.append(
                Event(probe, probe.target.name, path, value, at - 1 if at else None)
            )
        return trace

    def _on_entry(self, source: MSource, function: MFunction, edits: Edits) -> None:
        if function.body_start is None:
            return
        scope = self._number(self._scope(source, function.name))
        code = f"{self._call(source, function.name)} = pyport__probe('enter', {scope}); "
        signature = source.entry(function.name)
        for name in function.parameters:
            if name != "~":
                code += self._probe(source, signature, Target(name), Moment.PARAMETER, (), edits)
        edits.before(function.body_start, code)

    def _on_assignment(self, source: MSource, statement: MStatement, edits: Edits) -> None:
        code = ""
        for place in statement.places:
            if not (target := target_of(place)):
                continue
            at = ""
            if not statement.is_placeholder and (subscript := _lone_subscript(place)):
                at = f"pyport__place{len(self._probes) + 1}"
                edits.wrap(subscript, f"({at} = ", ")")
            code += self._probe(
                source, statement, target, Moment.ASSIGN, statement.loops, edits, at
            )
        edits.after(statement.end, code)

    def _on_loop(self, source: MSource, loop: MStatement, edits: Edits) -> None:
        if loop.body_start is None:
            return
        counter = self._counter(loop)
        edits.before(loop.start, f"{counter} = 0; ")
        edits.before(loop.body_start, f"{counter} = {counter} + 1; ")
        left = closings(source, loop)
        probes = [self._probe(source, *last, Moment.CLOSING, loop.loops, edits) for last in left]
        edits.after(loop.end, "".join(probes))

    def _probe(
        self,
        source: MSource,
        statement: Statement,
        target: Target,
        moment: Moment,
        loops: tuple[Statement, ...],
        edits: Edits,
        at: str = "",
    ) -> str:
        scope = self._scope(source, statement.scope)
        self._probes.append(Probe(source, scope, statement, target, moment, loops))
        path = ", ".join([self._call(source, statement.scope), *map(self._counter, loops)])
        code = f"pyport__probe({len(self._probes)}, [{path}], {target.name}{at and ', '}{at});"
        if loops:  # a probe that has had its fill is not called again, as calls are slow
            assert isinstance(loops[0], MStatement)
            wants_more = f"pyport__more{len(self._probes)}"
            edits.before(loops[0].start, f"{wants_more} = 1; ")
            code = f"if {wants_more}, {wants_more} = {code} end;"
        if moment is not Moment.ASSIGN:
            # An optional parameter, or a loop that never ran: the name must not run as a function.
            code = f"if builtin('exist', '{target.root}', 'var'), {code} end;"
        return f"try, {code} end; "

    def _scope(self, source: MSource, function: str) -> str:
        if not function:
            return folded(self._script or source.path.stem)
        is_main = source.form == "function" and source.main and function == source.main.name
        return folded(source.path.stem if is_main else function)

    def _call(self, source: MSource, function: str) -> str:
        return f"pyport__call{self._number(self._scope(source, function))}" if function else "1"

    def _counter(self, loop: Statement) -> str:
        return f"pyport__loop{self._number(loop)}"

    def _number(self, key: object) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 1)


class PartTracer(MTracer):
    """Records the values within some statements: the `x - m` of `y = (x - m) / s`."""

    def __init__(self, probes: Collection[Probe], limits: Limits) -> None:
        super().__init__({probe.source.path for probe in probes}, limits)
        self._wanted = {(probe.source.path, probe.statement.line) for probe in probes}

    def edit(self, source: MSource, edits: Edits) -> None:
        for statement in source.statements:
            if statement.value and (source.path, statement.line) in self._wanted:
                for part in _parts_of(statement.value):
                    self._probes.append(Probe(source, "", statement, Target(""), Moment.ASSIGN))
                    edits.wrap(part, f"pyport__probe('part', {len(self._probes)}, ", ")")


def _parts_of(expr: Expr) -> Iterator[Expr]:
    """Those that give one value, and are not subscripted in turn."""
    if isinstance(expr, Lambda):
        return
    for part in expr.parts[1:] if isinstance(expr, Apply | Field) else expr.parts:
        if isinstance(part, Operation | Brackets) or (
            isinstance(part, Apply) and not part.has_braces
        ):
            yield part
        yield from _parts_of(part)


def _lone_subscript(place: Expr) -> Expr | None:
    """The `k` of `x(k)`, `s.c{k}` or `s(k).a`, unless it may stand for several subscripts."""
    for step in steps_of(place):
        match step:
            case Apply(parts=(_, Name() | Number() | Operation() as subscript)):
                return subscript
            case Apply() | Field(name=""):
                return None
    return None
