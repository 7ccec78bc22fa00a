"""The site of a user's project: a front page of progress, and a page for each function."""

from pathlib import Path

from ..errors import InputError
from ..project.layout import Project
from ..project.pacing import Pace, Progress, quietly
from ..project.replay import Replayer
from ..project.rows import Row, Standing, Summary
from . import site
from .call_graph import Graph, laid_out
from .folder import check_folder
from .function_pages import FunctionPages, scope_of
from .page import Overview

_URGENCY = [
    Standing.DIFFERENT,
    Standing.ERROR,
    Standing.UNPORTED,
    Standing.KNOWN,
    Standing.CLOSE,
    Standing.IDENTICAL,
]
_URGENCY += [Standing.SKIPPED, Standing.UNCALLED]


def build(
    project: Project,
    out: Path,
    has_octave: bool,
    progress: Progress = quietly,
    case: str | None = None,
) -> Path:
    """Each function's call of the name `case` is shown in full, however late it comes."""
    check_folder(out)
    with Replayer(project, has_octave) as replayer:
        summary = replayer.summary(pace=Pace(progress))
        if case and not any(kept.case == case for row in summary.rows for kept in row.records):
            raise InputError(f"no function has a recorded call {case}")
        rows = sorted(
            summary.rows, key=lambda row: (_URGENCY.index(row.verdict), bool(row.blamed_on))
        )
        writer = FunctionPages(replayer, summary.rows, has_octave, case)
        pages = [writer.page(row) for row in progress(rows, "Writing pages")]
    called = {row.name: row for row in summary.rows if row.records}
    graph = laid_out({name: _direct_callees(row, called) for name, row in called.items()})
    return site.build(out, pages, _overview(project, summary, has_octave, graph))


def _overview(project: Project, summary: Summary, has_octave: bool, graph: Graph) -> Overview:
    counts = {str(verdict): len(summary.having(verdict)) for verdict in _URGENCY}
    remarks = [*summary.shortfalls, *summary.notes]
    if not has_octave:
        remarks.append("Built without Octave, so the pages have no values for single lines.")
    return Overview(
        project.settings.python,
        {verdict: count for verdict, count in counts.items() if count},
        {name: str(share) for name, share in summary.coverage.items()},
        summary.next_to_port.name if summary.next_to_port else "",
        graph,
        summary.errors,
        remarks,
    )


def _direct_callees(row: Row, called: dict[str, Row]) -> list[str]:
    """A record knows all that ran within it. Those that it reaches through no other are its own."""
    inner = [called[name] for name in row.callees if name in called]
    indirect = {name for other in inner for name in other.callees}
    words = {word for s in scope_of(row).statements for word in s.reads} | {row.name}
    return [r.name for r in inner if r.name not in indirect or r.function.own_name in words]
