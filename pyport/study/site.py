"""Render pages, and write them as a static site."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..syntax.py_source import PySource
from ..syntax.source import Source
from . import library, markup
from .folder import KEEP_OUT_OF_GIT, replace_site
from .layout import Layout, LineId
from .page import Contents, Overview, Page, Run
from .steps import Step

_templates = Environment(
    loader=PackageLoader("pyport.study"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["prose"] = markup.prose


def build(
    out: Path,
    pages: Sequence[Page],
    contents: Contents | Overview | None = None,
    is_private: bool = False,
) -> Path:
    """Replace the site in `out`. Without `contents`, one of the pages must be named index."""
    files = {path.name: path.read_bytes() for path in (Path(__file__).parent / "static").iterdir()}
    for number, page in enumerate(pages):
        before, after = pages[:number][-1:], pages[number + 1 :][:1]
        files |= _files_of(page, has_contents=bool(contents), before=before, after=after)
    if contents:
        template = "overview.html" if isinstance(contents, Overview) else "contents.html"
        by_title = {page.title: page for page in pages}
        files["index.html"] = _render(template, contents=contents, pages=pages, by_title=by_title)
    if is_private:
        files[".gitignore"] = KEEP_OUT_OF_GIT
    replace_site(out, files)
    return out / "index.html"


def _files_of(page: Page, **neighbours: object) -> dict[str, bytes]:
    files = {}
    for group, pictures in enumerate(page.pictures.values()):
        for number, picture in enumerate(pictures):
            files[f"{page.name}-{group}{number}-light.svg"] = picture.light
            files[f"{page.name}-{group}{number}-dark.svg"] = picture.dark
    layout = page.layout
    first_steps: dict[LineId, Step] = {}
    for step in page.runs[0].steps if page.runs else ():
        first_steps = dict.fromkeys(step.lines, step) | first_steps
    files[f"{page.name}.html"] = _render(
        "pair.html",
        page=page,
        marked=page.runs[0].first_difference if page.runs else (),
        runs=[_for_the_script(run) for run in page.runs],
        first_steps=first_steps,
        highlighted={m: markup.highlight(m.text, "matlab") for m in layout.m_files}
        | {
            py: markup.highlight(py.text, "python", tuple(library.uses_in(py)))
            for py in layout.py_files
        },
        helpers=_helpers(page),
        starts=_statement_starts(layout),
        omissions=_omissions,
        **neighbours,
    )
    return files


def _for_the_script(run: Run) -> dict[str, object]:
    return {
        "name": run.name,
        "steps": list(map(asdict, run.steps)),
        "first_difference": run.first_difference,
        "fault": run.fault and asdict(run.fault),
    }


def _helpers(page: Page) -> dict[str, str]:
    """The functions of `pyport.matlab` on the page, with their words."""
    layout = page.layout
    uses = ((py, use) for py in layout.py_files for use in library.uses_in(py))
    names = {use.name for py, use in uses if layout.line_id(py.path, use.line)}
    return {name: page.helpers.get(name) or library.about(name) for name in sorted(names)}


def _statement_starts(layout: Layout) -> dict[LineId | None, LineId | None]:
    """For each line of a statement, its first."""
    return {
        layout.line_id(source.path, line): layout.line_id(source.path, statement.line)
        for source in (*layout.m_files, *layout.py_files)
        for statement in source.statements
        for line in range(statement.line, statement.last_line + 1)
    }


def _omissions(port: Source | None, m_lines: Sequence[int]) -> list[str]:
    """The reasons that a port gives for leaving out some of these lines."""
    omitted = port.omitted if isinstance(port, PySource) else {}
    return list(dict.fromkeys(omitted[line] for line in m_lines if line in omitted))


def _render(template: str, **context: object) -> bytes:
    return _templates.get_template(template).render(context).encode(errors="backslashreplace")
