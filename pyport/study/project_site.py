"""The site of a user's project: a front page of progress, and a page for each function."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..check.explaining import aligned_alone
from ..errors import PyportError
from ..project.fixtures import Kept
from ..project.layout import Project
from ..project.pacing import Pace, Progress, quietly
from ..project.replay import Replayer
from ..project.rows import Replayed, Row, Standing, Summary
from ..syntax.m_source import MSource, m_source
from ..syntax.py_source import PySource, read_py
from ..trace.events import Limits
from ..trace.m_probes import MTracer
from ..wording import counted
from . import recorded_call, site
from .call_graph import Graph, laid_out
from .counterparts import Scope
from .folder import check_folder
from .layout import Layout, LineId, one_function
from .page import Link, Overview, Page, Run
from .steps import MOST_STEPS, Step, steps_of

MOST_TRACED = 3  # of a function's calls
MOST_SHOWN = 20
_LIMITS = Limits(hits=MOST_STEPS, bytes=2**18)
_URGENCY = [
    Standing.DIFFERENT,
    Standing.ERROR,
    Standing.UNPORTED,
    Standing.KNOWN,
    Standing.CLOSE,
    Standing.IDENTICAL,
]
_URGENCY += [Standing.SKIPPED, Standing.UNCALLED]


def build(project: Project, out: Path, has_octave: bool, progress: Progress = quietly) -> Path:
    check_folder(out)
    with Replayer(project, has_octave) as replayer:
        summary = replayer.summary(pace=Pace(progress))
        rows = sorted(
            summary.rows, key=lambda row: (_URGENCY.index(row.verdict), bool(row.blamed_on))
        )
        writer = _Writer(replayer, has_octave)
        pages = [writer.page(row) for row in progress(rows, "Writing pages")]
    called = {row.name: row for row in summary.rows if row.records}
    graph = laid_out({name: _direct_callees(row, called) for name, row in called.items()})
    return site.build(out, pages, _overview(project, summary, has_octave, graph))


def _overview(project: Project, summary: Summary, has_octave: bool, graph: Graph) -> Overview:
    counts = {str(verdict): len(summary.having(verdict)) for verdict in _URGENCY}
    remarks = [*summary.errors, *summary.shortfalls, *summary.notes]
    if not has_octave:
        remarks.append("Built without Octave, so the pages have no values for single lines.")
    return Overview(
        project.settings.python,
        {verdict: count for verdict, count in counts.items() if count},
        {name: str(share) for name, share in summary.coverage.items()},
        summary.next_to_port.name if summary.next_to_port else "",
        graph,
        remarks,
    )


def _direct_callees(row: Row, called: dict[str, Row]) -> list[str]:
    """A record knows all that ran within it. Those that it reaches through no other are its own."""
    inner = [called[name] for name in row.callees if name in called]
    indirect = {name for other in inner for name in other.callees}
    words = {word for s in _scope_of(row).statements for word in s.reads} | {row.name}
    return [r.name for r in inner if r.name not in indirect or r.function.own_name in words]


def _source_of(row: Row) -> MSource:
    return m_source(row.function.file, row.function.file.read_bytes())


def _scope_of(row: Row) -> Scope:
    return Scope(_source_of(row), row.function.body.name if row.function.body else "")


class _Writer:
    def __init__(self, replayer: Replayer, has_octave: bool) -> None:
        self._replayer, self._has_octave = replayer, has_octave
        # A tracer that stays the same spares Octave from reading the file again.
        self._tracer_for = lru_cache(1)(lambda file: MTracer([file], _LIMITS))

    def page(self, row: Row) -> Page:
        port = self._port_of(row)
        layout = one_function(_scope_of(row), port)
        # The calls that fail come first.
        tried = {id(one.kept): one for one in (*row.failures, *row.replayed)}
        calls = [(one.kept, one) for one in tried.values()]
        untried = [(kept, None) for kept in row.records if id(kept) not in tried]
        runs = [
            self._run(row, kept, one, layout, port if number < MOST_TRACED else None)
            for number, (kept, one) in enumerate([*calls, *untried][:MOST_SHOWN])
        ]
        count = f"{counted(len(row.records), 'call')} from {row.reference}"
        count += f", of which {len(runs)} are shown" if len(runs) < len(row.records) else ""
        unreached = (layout.line_id(row.function.file, line) for line in row.uncovered)
        culprit = row.blamed_on and Link(f"Go to {row.blamed_on}", self._name_of(row.blamed_on))
        return Page(
            self._name_of(row.name),
            row.name,
            row.verdict,
            count if row.records else "",
            layout,
            runs,
            summary=self._summary(row),
            report=row.explanation() if row.differing else "",
            see_also=culprit or None,
            m_owner=row.m_file.rpartition("/")[0],
            unreached=frozenset(filter(None, unreached)) if row.records else frozenset(),
            reference="MATLAB" if row.is_matlabs else "Octave",
        )

    def _name_of(self, function: str) -> str:
        name = self._replayer.fixtures.folder_of(function)
        return f"{name}-function" if name.lower() == "index" else name

    def _summary(self, row: Row) -> str:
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

    def _port_of(self, row: Row) -> Scope | None:
        with suppress(PyportError):  # its row says why
            if target := self._replayer.package.target(row.function):
                source: PySource = read_py(target.port.file)
                name = target.port.name.rpartition(".")[2]
                name = name if name in source.functions else "__init__"
                return Scope(source, name) if name in source.functions else None
        return None

    def _run(
        self, row: Row, kept: Kept, one: Replayed | None, layout: Layout, traced: Scope | None
    ) -> Run:
        attempt, marked = one.attempt if one else None, self._wrong_lines(one, layout)
        verdict = "" if not attempt else "fails" if not attempt.report.passes else "agrees"
        index = self._replayer.project.options_of(row.function).index
        return Run(
            self._steps(one, layout, traced, marked) if one and traced else [],
            f"{kept.case}{verdict and ', which '}{verdict}",
            marked,
            recorded_call.inputs_of(kept.record),
            recorded_call.results_of(kept.record, attempt),
            "" if attempt else recorded_call.to_paste(kept.record, index),
        )

    def _steps(
        self, one: Replayed, layout: Layout, port: Scope, marked: list[LineId]
    ) -> list[Step]:
        failure = one.attempt.outcome.failure
        if not self._has_octave or (failure and not failure.is_raised):
            return []
        alignment = one.attempt.report.alignment
        with suppress(PyportError):  # such a call is shown without values for single lines
            tracer = self._tracer_for(one.pair.program.source.path)
            alignment = alignment or aligned_alone(one.pair, one.attempt, tracer, port.name)
        return steps_of(alignment, layout, marked) if alignment else []

    def _wrong_lines(self, one: Replayed | None, layout: Layout) -> list[LineId]:
        if not (first := one and one.attempt.report.first_difference):
            return []
        places = {(first.m_file, first.m_line), (first.py_file, first.py_line)}
        found = (
            layout.line_id(source.path, line)
            for source in (*layout.m_files, *layout.py_files)
            for name, line in places
            if line and name == source.path.name
        )
        return list(filter(None, found))
