"""The page of a pair that `check` has just run."""

from collections.abc import Sequence
from pathlib import Path

from ..check.pair import Pair
from ..check.report import Report
from ..diagnose.alignment import Alignment
from ..syntax.source import Source
from .layout import side_by_side
from .page import Page, Run
from .recorded_call import inputs_of
from .shown import Showing, fault_of
from .steps import MOST_STEPS, steps_of


def page_of(pair: Pair, report: Report) -> Page:
    m_files, py_files = pair.program.sources(report.record.outcome), pair.port.sources
    blamed: dict[Path, int] = {}
    if first := report.first_difference:
        blamed |= _place(m_files, first.m_file, first.m_line)
        blamed |= _place(py_files, first.py_file, first.py_line)
    layout = side_by_side(m_files, py_files, _entry(report.alignment, py_files[0]), blamed)
    marked = [line for place in blamed.items() if (line := layout.line_id(*place))]
    alignment = report.alignment
    steps = steps_of(Showing.of(report, alignment), layout, marked) if alignment else []
    run = Run(
        steps,
        report=str(report),
        first_difference=marked,
        fault=fault_of(report),
        inputs=inputs_of(report.record.call),
    )
    is_cut = any(step.is_last_kept for step in steps)
    return Page(
        "index",
        m_files[0].path.stem,
        report.verdict,
        f"in Octave {report.octave}",
        layout,
        [run],
        remark=f"Values are shown for the first {MOST_STEPS} runs of each line." if is_cut else "",
    )


def _place(sources: Sequence[Source], name: str | None, line: int | None) -> dict[Path, int]:
    """A finding names its files without their folders."""
    for source in sources:
        if line and source.path.name == name and any(s.line == line for s in source.statements):
            return {source.path: line}
    return {}


def _entry(alignment: Alignment | None, port: Source) -> list[str]:
    """The port's functions that ran as the main .m, whatever they are called."""
    if not alignment:
        return []
    probes = (event.probe for event in alignment.python.events if event.scope == alignment.main)
    names = {probe.statement.scope for probe in probes if probe.source.path == port.path}
    return sorted(names - {""})
