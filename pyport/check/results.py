"""Which of a script's variables are its results, and so must each be compared.

They are those that it prints, plots or saves, and those whose last value it leaves unread.
The rest are temporaries.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ..dialect.catalogue import GRAPHICS, having
from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Apply, Command, Expr, Lambda, Name, Number, Text, names_in
from ..syntax.source import Kind, Statement
from ..values.model import (
    FROM_PLOT,
    GRAPHICS_HANDLE,
    TIMING,
    Handle,
    Value,
    is_char,
    is_numeric,
    leaves_in,
)

_FILE_SYSTEM = having("gives_plumbing")
_NOT_OUTPUT = having("shows_nothing", "gives_plumbing")
_LABELS = having("dresses_plot")
_PLOTS_DATA = having("plots_data")
_FILLING = having("fills")


class Script:
    def __init__(self, sources: list[MSource], values: dict[str, Value]) -> None:
        """`sources` are the files that ran, the main script first, and `values` what it left."""
        self._values = values
        self._scripts = [source for source in sources if source.form == "script"]
        self._places = {
            s: source for source in self._scripts for s in source.statements if not s.scope
        }
        self._assignments: defaultdict[str, list[MStatement]] = defaultdict(list)
        self._reading: defaultdict[str, list[MStatement]] = defaultdict(list)
        for statement in self._places:
            for root in statement.roots:
                self._assignments[root].append(statement)
            for name in statement.reads:
                self._reading[name].append(statement)

    @cached_property
    def plumbing(self) -> set[str]:
        """File ids, listings and such, which a port has no reason to hold in the same form."""
        from_files = (n for n, own in self._assignments.items() if own[-1].calls & _FILE_SYSTEM)
        return self._formats() | {
            name
            for name in from_files
            if _outermost_call(self._assignments[name][-1]) in _FILE_SYSTEM
        }

    def _formats(self) -> set[str]:
        uses = (u for s in self._scripts for u in s.uses if u.name.name in ("fprintf", "sprintf"))
        names = (self._format_in(use.arguments[:-1]) for use in uses)
        return {name for name in names if name and "%" in str(self._values[name])}

    def _format_in(self, arguments: tuple[Expr, ...]) -> str:
        """The variable that is the first argument, or the second after a file's id."""
        for argument in arguments[:2]:
            value = self._values.get(argument.name) if isinstance(argument, Name) else None
            if isinstance(argument, Name) and isinstance(value, str):
                return argument.name
            if not (isinstance(argument, Number) or is_numeric(value)):
                break
        return ""

    def results(self, inputs: set[str]) -> set[str]:
        style = self._style()
        shown = {name for statement in self._places for name in self._shown_by(statement, style)}
        idle = style | self.plumbing | set(filter(self._is_exempt, self._values))
        found = shown | self._left_unread(idle, shown)
        # What eval or assignin makes is known only by its being there.
        if any(s.calls & {"eval", "evalin", "assignin"} for s in self._places):
            read = {name for statement in self._places for name in statement.reads}
            found |= self._values.keys() - self._assignments.keys() - read - inputs
        untouched = inputs - self._assignments.keys()
        return {
            name
            for name in found & self._values.keys() - untouched - self.plumbing
            if not self._is_exempt(name)
        }

    def computes_only_to_plot(self) -> bool:
        plots = (use for s in self._scripts for use in s.uses if use.name.name in _PLOTS_DATA)
        arguments = (a for use in plots for a in use.arguments if names_in(a) & self._values.keys())
        given = (expr for argument in arguments for expr in argument.walk())
        calls = {use.whole for s in self._scripts for use in s.uses}
        computes = any(
            e in calls or getattr(e, "operator", "(") not in ("(", ":", "'") for e in given
        )
        variables = {name for name in self._values if not self._is_exempt(name)}
        return computes and not any(map(self._is_computed, variables))

    def _is_computed(self, name: str) -> bool:
        calls = {call for statement in self._assignments.get(name, []) for call in statement.calls}
        return bool(calls - _FILLING) or not self._is_constant(name)

    def _is_exempt(self, name: str) -> bool:
        found = leaves_in(self._values[name])
        return bool(found) and all(leaf is TIMING or _is(leaf, GRAPHICS_HANDLE) for leaf in found)

    def _style(self) -> set[str]:
        """What only dresses a plot: its labels, its limits, the values of its named options."""
        found = set()
        for source in self._scripts:
            for use in (
                u for u in source.uses if u.name.name in GRAPHICS and not u.statement.scope
            ):
                for before, argument in zip((None, *use.arguments), use.arguments, strict=False):
                    is_option = (
                        isinstance(before, Text)
                        and before.value.isalpha()
                        and len(before.value) > 3
                    )
                    names = {
                        e.name for e in argument.walk() if isinstance(e, Name)
                    } & self._values.keys()
                    is_label = is_option or use.name.name in _LABELS
                    found |= {
                        n for n in names if self._is_dress(n) or (is_label and self._is_constant(n))
                    }
        return found

    def _is_dress(self, name: str) -> bool:
        found = leaves_in(self._values[name])
        return all(isinstance(v, str | Handle) or is_char(v) or _is(v, FROM_PLOT) for v in found)

    def _is_constant(self, name: str) -> bool:
        return not any(s.reads & self._values.keys() for s in self._assignments.get(name, []))

    def _shown_by(self, statement: MStatement, style: set[str]) -> set[str]:
        if statement.kind is Kind.ASSIGN and _outermost_call(statement) not in GRAPHICS:
            return statement.roots if statement.prints else set()
        call = _outermost_call(statement)
        if statement.kind not in (Kind.CALL, Kind.ASSIGN) or call in _NOT_OUTPUT | _LABELS:
            return set()
        assert statement.value
        names = set(self._outside_subscripts(statement.value))
        if call == "save":
            names = {e.value for e in statement.value.walk() if isinstance(e, Text)}
        counters = {root for loop in statement.loops for root in loop.roots}
        unshown = {n for n in names & self._values.keys() if isinstance(self._values[n], Handle)}
        return names - counters - unshown - (style if call in GRAPHICS else set())

    def _outside_subscripts(self, expr: Expr) -> Iterator[str]:
        if isinstance(expr, Name):
            yield expr.name
        is_subscripted = isinstance(expr, Apply) and _first_name(expr) in self._values
        for part in (
            expr.parts[:1] if is_subscripted else () if isinstance(expr, Lambda) else expr.parts
        ):
            yield from self._outside_subscripts(part)

    def _left_unread(self, idle: set[str], shown: set[str]) -> set[str]:
        names = [
            n
            for n, own in self._assignments.items()
            if n not in idle and own[-1].kind is Kind.ASSIGN
        ]
        deciding = {head for s in self._places if s.roots - idle for head in s.controls}
        readers = {name: list(self._readers(name, idle, deciding)) for name in names}
        unread = {name for name in names if not readers[name]}
        # State that a loop carries along is read, but if it feeds no other result, it is one.
        feeds = {
            n: {r for s in readers[n] if s.kind is Kind.ASSIGN for r in s.roots} for n in names
        }
        steering = {name for s in self._places if s.kind is Kind.LOOP for name in s.reads}
        carried = {name for name in names if self._is_carried(name)}
        carried -= {name for name in carried & steering if not feeds[name]}
        results = unread | shown | carried

        def is_an_end(name: str) -> bool:
            others = (other for other in _fed_by(name, feeds) if other in results)
            return all(other in carried and name in _fed_by(other, feeds) for other in others)

        return unread | set(filter(is_an_end, carried))

    def _readers(self, name: str, idle: set[str], deciding: set[Statement]) -> Iterator[MStatement]:
        """The statements that may use a variable's last value to work out another."""
        last = self._assignments[name][-1]
        for statement in self._reading[name]:
            is_elsewhere = self._places[statement] is not self._places[last]
            is_later = statement.start > last.start or is_elsewhere
            is_in_loop = any(loop is statement or loop in statement.within for loop in last.loops)
            has_effect = statement.roots - idle - {name} or statement in deciding
            is_argument = statement.kind is Kind.CALL and _outermost_call(statement) in _NOT_OUTPUT
            is_used = has_effect or is_argument or statement.roots & self.plumbing
            if (is_later or is_in_loop) and is_used:
                yield statement

    def _is_carried(self, name: str) -> bool:
        first, *_, last = [self._assignments[name][0], *self._assignments[name]]
        return bool(last.loops) and last.loops[0] not in first.within and first.kind is Kind.ASSIGN


def _is(leaf: Value, opaque: object) -> bool:
    return type(leaf) is type(opaque) and leaf == opaque


def _first_name(expr: Expr | None) -> str:
    while expr and expr.parts:
        expr = expr.parts[0]
    return expr.name if isinstance(expr, Name) else ""


def _outermost_call(statement: MStatement) -> str:
    value = statement.value
    called = value.parts[0] if isinstance(value, Apply | Command) else value
    return called.name if isinstance(called, Name) and called.name in statement.calls else ""


def _fed_by(name: str, feeds: dict[str, set[str]]) -> Iterator[str]:
    """The nearest first, so that a search for one of them need not walk the whole script."""
    found, seen = [name], {name}
    for other in found:
        new = feeds.get(other, set()) - seen
        seen |= new
        found += new
        yield from new
