"""The page of one function of a project, with its recorded calls."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ..check.explaining import aligned_alone, explain
from ..check.readings import Reading
from ..diagnose.alignment import Alignment
from ..errors import PyportError
from ..project.fixtures import Kept
from ..project.replay import Replayer
from ..project.rows import FAILING, Replayed, Row, Standing
from ..syntax.m_source import m_source
from ..syntax.py_source import read_py
from ..trace.events import Limits
from ..trace.m_probes import MTracer
from ..wording import counted
from . import recorded_call
from .counterparts import Scope
from .excerpts import Excerpt, excerpts_of, helpers_of
from .layout import Layout, LineId, one_function
from .loading import reading_of
from .page import Link, Page, Run
from .pasting import to_paste
from .shown import Showing, fault_of
from .steps import MOST_STEPS, steps_of

MOST_SHOWN = 20  # of a function's calls
MOST_TRACED = 5  # since each runs again on both sides
TRIAL_SECONDS = 1  # for each failing call after the first, which `verify` has explained
_LIMITS = Limits(hits=MOST_STEPS, bytes=2**18)


def scope_of(row: Row) -> Scope:
    source = m_source(row.function.file, row.function.file.read_bytes())
    return Scope(source, row.function.body.name if row.function.body else "")


class FunctionPages:
    def __init__(
        self, replayer: Replayer, rows: Sequence[Row], has_octave: bool, case: str | None
    ) -> None:
        self._replayer, self._has_octave, self._case = replayer, has_octave, case
        self._ports = {row.name: port for row in rows if (port := self._port_of(row))}
        self._with_pages = {(port.source.path, port.name) for port in self._ports.values()}
        # A tracer that stays the same spares Octave from reading the file again.
        self._tracer_for = lru_cache(1)(lambda file: MTracer([file], _LIMITS))

    def page(self, row: Row) -> Page:
        calls = self._calls_of(row)
        traced = [one for _, one in calls[:MOST_TRACED] if one and self._has_octave]
        for one in traced:
            self._explain(row, one)
        layout = self._layout(row, traced)
        reading = reading_of(self._replayer.project, row.function, row.records)
        runs = [
            self._replayed(row, one, layout, number < MOST_TRACED)
            if one
            else self._untried(kept, reading)
            for number, (kept, one) in enumerate(calls)
        ]
        unreached = (layout.line_id(row.function.file, line) for line in row.uncovered)
        culprit = row.blamed_on and Link(f"Go to {row.blamed_on}", self._name_of(row.blamed_on))
        return Page(
            self._name_of(row.name),
            row.name,
            row.verdict,
            _evidence(row, len(runs)),
            layout,
            runs,
            summary=_summary(row),
            intro=row.reason if row.differing else _summary(row),
            see_also=culprit or None,
            m_owner=row.m_file.rpartition("/")[0],
            unreached=frozenset(filter(None, unreached)) if row.records else frozenset(),
            reference="MATLAB" if row.is_matlabs else "Octave",
        )

    def _calls_of(self, row: Row) -> list[tuple[Kept, Replayed | None]]:
        """The one that was asked for comes first, and then those that fail."""
        tried = {id(one.kept): one for one in (*row.differing, *row.failures, *row.replayed)}
        calls: list[tuple[Kept, Replayed | None]] = [(one.kept, one) for one in tried.values()]
        calls += [(kept, None) for kept in row.records if id(kept) not in tried]
        return sorted(calls, key=lambda call: call[0].case != self._case)[:MOST_SHOWN]

    def _name_of(self, function: str) -> str:
        name = self._replayer.fixtures.folder_of(function)
        return f"{name}-function" if name.lower() == "index" else name

    def _port_of(self, row: Row) -> Excerpt | None:
        with suppress(PyportError):  # its row says why
            if target := self._replayer.package.target(row.function):
                known = excerpts_of(read_py(target.port.file))
                return known.get(target.port.name.rpartition(".")[2]) or known.get("__init__")
        return None

    def _layout(self, row: Row, traced: list[Replayed]) -> Layout:
        port, helpers = self._ports.get(row.name), []
        if port and row.replayed:
            findings = (one.attempt.report.first_difference for one in traced)
            blamed = {(first.py_file, first.py_line) for first in findings if first}
            sources = row.replayed[0].pair.port.sources
            helpers = helpers_of(port, sources, self._with_pages, blamed)
        return one_function(scope_of(row), port, helpers)

    def _explain(self, row: Row, one: Replayed) -> None:
        """Another call may fail at another line."""
        unexplained = row.differing[1:] if row.verdict in FAILING else row.differing
        if any(one is other for other in unexplained) and not row.keeps_state:
            explain(one.pair, one.attempt, trial_seconds=0 if row.blamed_on else TRIAL_SECONDS)

    def _untried(self, kept: Kept, reading: Reading) -> Run:
        return Run(
            [],
            kept.case,
            _label(kept),
            inputs=recorded_call.inputs_of(kept.record.call),
            results=recorded_call.results_of(kept.record, None),
            to_paste=to_paste(self._replayer.project, kept, reading),
        )

    def _replayed(self, row: Row, one: Replayed, layout: Layout, is_traced: bool) -> Run:
        kept, report, marked = one.kept, one.attempt.report, _wrong_lines(one, layout)
        alignment, remark = None, ""
        if not self._has_octave:
            remark = "The site was built without Octave, so single lines have no values."
        elif not is_traced:
            remark = (
                f"Only the first {MOST_TRACED} calls have values at each line. "
                f"For this one, run `pyport study --case {kept.case}`."
            )
        elif not (alignment := self._aligned(row, one)):
            remark = "This call gave no answer when traced, so single lines have no values."
        elif not alignment.python.events:
            remark = "The port's lines have no values: it is a lambda, or is cached or compiled."
        return Run(
            steps_of(Showing.of(report, alignment), layout, marked) if alignment else [],
            kept.case,
            _label(kept, "agrees" if report.passes else "fails"),
            _report_of(row, one),
            remark,
            marked,
            fault_of(report),
            recorded_call.inputs_of(kept.record.call),
            recorded_call.results_of(kept.record, one.attempt),
        )

    def _aligned(self, row: Row, one: Replayed) -> Alignment | None:
        failure, port = one.attempt.outcome.failure, self._ports.get(row.name)
        if failure and not failure.is_raised:
            return None
        alone = port.name if port and port.is_function else ""
        with suppress(PyportError):
            tracer = self._tracer_for(one.pair.program.source.path)
            return one.attempt.report.alignment or aligned_alone(
                one.pair, one.attempt, tracer, alone
            )
        return None


def _label(kept: Kept, verdict: str = "") -> str:
    return f"{kept.case} {verdict}".strip() + f": ({recorded_call.in_brief(kept.record.call)})"


def _evidence(row: Row, shown: int) -> str:
    parts = [f"{counted(len(row.records), 'call')} from {row.reference}"] if row.records else []
    parts += [f"it differs in {len(row.differing)}"] if row.differing else []
    parts += [f"{shown} are shown"] if shown < len(row.records) else []
    return "; ".join(parts)


def _summary(row: Row) -> str:
    if row.verdict is Standing.UNCALLED:
        return "No driver calls it."
    if row.blamed_on:
        return f"It calls `{row.blamed_on}`, which fails."
    if (first := row.first_difference) and first.m_line:
        return f"`{first.variable}` first differs at line {first.m_line} of {first.m_file}."
    if first:
        return f"`{first.variable}` differs."
    lines = len(row.uncovered)
    return row.reason or (f"{counted(lines, 'line')} never ran." if lines else "")


def _report_of(row: Row, one: Replayed) -> str:
    """As `verify` words it, but of this call."""
    alone = replace(row, replayed=[one], reason="")
    if not alone.differing:
        return "\n".join(one.attempt.report.obstacles)
    _count, _, rest = alone.explanation().partition("\n")
    return f"Call {one.kept.case} differs:\n{rest}"


def _wrong_lines(one: Replayed, layout: Layout) -> list[LineId]:
    if not (first := one.attempt.report.first_difference):
        return []
    places = {(first.m_file, first.m_line), (first.py_file, first.py_line)}
    found = (
        layout.line_id(source.path, line)
        for source in (*layout.m_files, *layout.py_files)
        for name, line in places
        if line and name == source.path.name
    )
    return list(filter(None, found))
