"""Tell when each `for`, `while` and `if` ran, and how it went, from the assignments around it.

A trace has nothing else, so a head is left out wherever they prove nothing.
"""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np

from ..syntax import m_tree
from ..syntax.m_source import MSource, MStatement
from ..syntax.py_source import PyStatement
from ..syntax.source import Kind, Statement
from .history import History, Passes
from .ranges import range_of

Block = Sequence[Statement]
Clause = tuple[Statement | None, Block]  # `else` has no test
Counters = Mapping[str, int]


@dataclass(frozen=True)
class Visit:
    head: Statement
    passes: Passes  # with a loop's own iteration, if it is known to have had any
    counters: Counters  # the loop variables whose values are known
    holds: bool | None = None  # its condition


def visits(history: History, most: int, may_have_raised: bool = False) -> Iterator[Visit]:
    """Of a loop's iterations that assigned nothing, only those among the first `most`."""
    walk = _Walk(history, most, may_have_raised)
    for call in history.calls:
        yield from walk.block(walk.inside[None], (call,), {})


class _Walk:
    def __init__(self, history: History, most: int, may_have_raised: bool) -> None:
        self._history, self._most, source = history, most, history.source
        # An error skips statements, and then their silence says nothing of a condition.
        self._trusts_silence = not (may_have_raised or re.search(r"(?m)^\s*try\b", source.text))
        self._elses = dict(_elses(source.tree.body)) if isinstance(source, MSource) else {}
        self.inside: defaultdict[Statement | None, list[Statement]] = defaultdict(list)
        for statement in history.statements:
            if not (isinstance(statement, MStatement) and statement.is_in_catch):
                self.inside[statement.within[-1] if statement.within else None].append(statement)
        self._unfolded: Counter[Statement] = Counter()  # the iterations of each loop so far
        exits = list(filter(_is_exit, history.statements))
        self._may_leave = {one for last in exits for one in (last, *last.within)}

    def block(self, block: Block, passes: Passes, counters: Counters) -> Iterator[Visit]:
        """It is known to have been entered."""
        for at, statement in enumerate(block, 1):
            if statement.kind is Kind.LOOP:
                yield from self._loop(statement, passes, counters)
            elif statement.kind is Kind.BRANCH:
                yield from self._branch(statement, block[at:], passes, counters)
            if statement in self._may_leave and not self._history.ran(block[at:], passes):
                return

    def _loop(self, loop: Statement, passes: Passes, counters: Counters) -> Iterator[Visit]:
        def lookup(name: str) -> Any:
            if name in counters:
                return np.array(counters[name])
            event = self._history.latest(name, loop, passes)
            return event.value if event and event.at is None else None

        values, known = range_of(loop, lookup), self._history.iterations(loop, passes)
        count = max(known, default=0)
        if values and values.count and self._trusts_silence and loop not in self._may_leave:
            count = max(count, values.count)
        room = max(self._most - self._unfolded[loop], 0)
        numbers = sorted(known.union(range(1, min(count, room) + 1)))
        self._unfolded[loop] += len(numbers)
        for number in numbers:
            own = {loop.targets[0].name: values.value_in(number)} if values else {}
            inner, now = (*passes, number), {**counters, **own}
            yield Visit(loop, inner, now, True if loop.text.startswith("while") else None)
            yield from self.block(self.inside[loop], inner, now)
        if not count:
            yield Visit(loop, passes, counters)

    def _branch(
        self, head: Statement, after: Block, passes: Passes, counters: Counters
    ) -> Iterator[Visit]:
        clauses = self._clauses(head)
        if not any(test is head for test, _ in clauses):  # a switch
            yield Visit(head, passes, counters)
        taken = next((body for _, body in clauses if self._history.ran(body, passes)), None)
        for at, (test, body) in enumerate(clauses, 1):
            holds: bool | None = body is taken or not test
            if test and not taken:
                holds = self._by_silence(body, clauses[at:], after, passes)
            if test:
                yield Visit(test, passes, counters, holds)
            if holds:
                yield from self.block(body, passes, counters)
            if holds is not False:
                return

    def _by_silence(
        self, body: Block, later: Sequence[Clause], after: Block, passes: Passes
    ) -> bool | None:
        """Whether a body was entered, where no clause assigned anything. `after` follows them."""

        def would_show(block: Block) -> bool:
            certain = takewhile(lambda statement: statement not in self._may_leave, block)
            return any(self._history.would_show(statement, passes) for statement in certain)

        if not self._trusts_silence:
            return None
        leaves = any(map(_is_exit, body))
        if would_show(body) or (leaves and self._history.ran(after, passes)):
            return False
        has_else = bool(later) and not later[-1][0]
        had_no_other_way = has_else or (leaves and would_show(after))
        return True if had_no_other_way and all(would_show(other) for _, other in later) else None

    def _clauses(self, head: Statement) -> list[Clause]:
        inside = self.inside[head]
        if isinstance(head, PyStatement):
            if not isinstance(head.node, ast.If):
                return []
            last = head.node.body[-1].end_lineno or head.line
            rest = [s for s in inside if s.line > last]
            return [(head, [s for s in inside if s.line <= last]), *[(None, rest)] * bool(rest)]
        assert isinstance(head, MStatement)
        own = [s for s in inside if isinstance(s, MStatement)]
        tests = [s for s in own if s.keyword in ("elseif", "case")]
        plain, start = [s for s in own if s not in tests], self._elses.get(head.start, head.end)
        clauses: list[Clause] = [(t, self.inside[t]) for t in tests]
        if head.keyword == "if":
            clauses.insert(0, (head, [s for s in plain if s.start < start]))
        rest = [s for s in plain if s.start >= start]
        return [*clauses, (None, rest)] if rest else clauses


def _is_exit(statement: Statement) -> bool:
    return statement.kind is Kind.JUMP or bool(re.match(r"(raise\b|error\()", statement.text))


def _elses(nodes: Iterable[m_tree.Node]) -> Iterator[tuple[int, int]]:
    """Where each `if` or `switch` starts, and where its `else` or `otherwise` does."""
    for node in nodes:
        match node:
            case m_tree.Compound(clauses=inner):
                if inner[-1].keyword in ("else", "otherwise"):
                    yield node.start, inner[-1].start
                yield from _elses(inner)
            case m_tree.Clause(body=body) | m_tree.Definition(body=body):
                yield from _elses(body or ())
            case m_tree.Classdef(sections=members) | m_tree.Section(members=members):
                yield from _elses(members)
