"""Build the site of the classics."""

from pathlib import Path

from ...errors import PyportError
from ...study import site
from ...study.folder import check_folder
from ...study.page import Contents, Link, Page, Run
from ...study.recorded_call import inputs_of
from ...study.shown import Showing
from ...study.steps import steps_of
from .. import cases, originals
from ..fixtures import Fixtures, study_limits
from ..verify import PORTS, Tally, fixed_tasks, verify
from . import notes, pictures, recorded
from .layout import layout_of

INTRO = (
    "Bagged stumps, a decision tree and three kinds of AdaBoost, each beside its port. Select any "
    "line to see what it computed in both languages, and whether the bits agree."
)
RUN_IN_OCTAVE = "The .m files were run in GNU Octave, not in MATLAB."


def build(out: Path) -> Path:
    check_folder(out)
    fixtures = Fixtures()
    tally = verify(fixed_tasks(PORTS.values()), fixtures)
    if tally.errors:
        raise PyportError(tally.errors[0])
    present = originals.present()
    absent = [name for name, routine in cases.LISTINGS.items() if routine not in present]
    pages = [_page(name, fixtures, tally) for name in notes.pages() if name not in absent]
    remarks = [RUN_IN_OCTAVE]
    if absent:
        remarks.append(notes.about_absent([cases.LISTINGS[name] for name in absent]))
    contents = Contents("MATLAB and Python, line by line", INTRO, remarks)
    return site.build(out, pages, contents, is_private=bool(present))


def _page(name: str, fixtures: Fixtures, tally: Tally) -> Page:
    words, layout = notes.pages()[name], layout_of(name)
    [m], [py] = layout.m_files, layout.py_files
    alignment = recorded.aligned(name, fixtures, m)
    showing = Showing(alignment, describe=recorded.region)
    steps = steps_of(showing, layout, most=study_limits(name).hits)
    is_helper = name in cases.HELPERS
    rows = [row for row in tally.rows if row.routine in (cases.BOOSTERS if is_helper else [name])]
    count = f"{sum(row.cases for row in rows)} cases{' of the boosters' if is_helper else ''}"
    has_absent_original = name in originals.SHA256 and name not in originals.present()
    return Page(
        name,
        name,
        "different" if any(row.failed for row in rows) else "identical",
        f"{count}, as recorded from Octave {rows[0].octave}",
        layout,
        [Run(steps, inputs=inputs_of(cases.for_study(name).call))],
        summary=words.summary,
        intro=f"{words.summary} {words.intro}",
        remark=notes.about_absent([name]) if has_absent_original else "",
        see_also=_other_version(name),
        m_owner="the original, unchanged" if name in cases.LISTINGS else "our own",
        notes={
            line: note
            for statement in py.statements
            if (note := words.notes.get(str(statement.claims)))
            and (line := layout.line_id(py.path, statement.line))
        },
        helpers=notes.helpers(),
        pictures=pictures.for_page(name, alignment.python),
    )


def _other_version(name: str) -> Link | None:
    for listing, routine in cases.LISTINGS.items():
        if name == listing:
            return Link(f"Our own {routine}.m gives the same answers in other steps.", routine)
        if name == routine and routine in originals.present():
            return Link("The original gives the same answers in other steps.", listing)
    return None
