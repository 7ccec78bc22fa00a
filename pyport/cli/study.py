"""pyport study and pyport show"""

import os
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from ..check.files import check_files
from ..classics import cases, originals
from ..engines.octave.locate import has_octave
from ..errors import InputError
from . import options as option
from . import project as projects
from .output import print_json, with_progress

_OURS = (*cases.ROUTINES, *cases.HELPERS, *cases.LISTINGS)


def study(
    m_file: Annotated[Path | None, Argument(help="Your own .m, to study that instead.")] = None,
    port: Annotated[str | None, Argument(help="Its port.")] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="By default site, or site-NAME for your own pair.")
    ] = None,
    open_it: Annotated[bool, Option("--open", help="Open the site in a browser.")] = False,
    case: Annotated[
        str | None, Option(metavar="NAME", help="In a project, show this call's values too.")
    ] = None,
    inputs: option.Inputs = None,
    index: option.Index = None,
    outputs: option.Outputs = None,
    nargout: option.Nargout = None,
    up_to_sign: option.UpToSign = None,
    path: option.Folders = None,
    dialect: option.Dialect = option.DialectName.matlab,
    trust: option.Trust = None,
    rtol: option.Rtol = None,
    atol: option.Atol = None,
    exact: option.Exact = False,
    seed: option.Seed = 0,
    where: option.ProjectFile = None,
    timeout: option.ProjectTimeout = None,
) -> None:
    """Build a static site with MATLAB, Python and their values side by side.

    It is of a pair if you name one, else of the project that you are in, else of our own ports.
    """
    options = option.for_pair(locals())
    from ..study import checked_pair, folder, project_site, site

    project = None if m_file else projects.found(where, None, timeout)
    if case and not project:
        raise InputError("--case names a recorded call of a project")
    if m_file and port:
        out = out or Path(f"site-{m_file.stem}")
        folder.check_folder(out)
        pair, report = check_files(m_file, port, inputs, options, path or (), always_trace=True)
        page = site.build(out, [checked_pair.page_of(pair, report)])
        print(report)
    elif m_file or inputs or index:
        raise InputError("to study your own pair, give both files: pyport study f.m f.py")
    elif project:
        out = out or Path(os.path.relpath(project.root / "site"))
        page = project_site.build(project, out, has_octave(), with_progress, case)
    else:
        from ..classics.study.site import build

        page = build(out or Path("site"))
    print(f"Built {page}")
    if open_it:
        webbrowser.open(page.resolve().as_uri())


def show(
    name: Annotated[str, Argument(help="A function of the project, or a routine such as train.")],
    where: option.ProjectFile = None,
    timeout: option.ProjectTimeout = None,
    as_json: option.Json = False,
) -> None:
    """Print all that is needed to port a function. Outside a project, one of our own ports."""
    if not (project := projects.found(where, None, timeout)):
        if as_json:
            raise InputError("--json needs a project's pyport.toml")
        return _show_ours(name)
    from ..project.replay import Replayer
    from ..study.briefing import Briefing

    if name in _OURS and name not in project.functions and not as_json:
        return _show_ours(name)
    function = project.named(name)
    with Replayer(project, has_octave()) as replayer:
        briefing = Briefing.of(function, replayer)
    if as_json:
        print_json(briefing.as_json())
    else:
        print(briefing)


def _show_ours(name: str) -> None:
    """The .m and its port in two columns."""
    from rich.syntax import Syntax

    from ..classics.study import layout, notes

    if name not in _OURS:
        raise InputError(f"there is no routine {name!r}. Choose from: {', '.join(_OURS)}")
    sides = layout.layout_of(name)
    [m], [py], [section] = sides.m_files, sides.py_files, sides.sections
    owner = "original" if name in cases.LISTINGS else "ours"
    table = Table(box=box.MINIMAL, show_edge=False, expand=True, padding=0)
    for heading in (f"{m.path.name} ({owner})", py.path.name):
        table.add_column(heading, ratio=1)
    columns = [
        Syntax("", language, theme="ansi_dark").highlight(source.text).split(allow_blank=True)
        for source, language in ((m, "matlab"), (py, "python"))
    ]

    def numbered(lines: Sequence[int], side: int) -> Table:
        grid = Table.grid()
        grid.add_column(style="dim", no_wrap=True)
        grid.add_column(overflow="fold")
        for number in lines:
            line = Text.assemble(columns[side][number - 1])
            grid.add_row(f"{number:3} ", line)
        return grid

    for row in section.rows:
        table.add_row(numbered(row.m, 0), numbered(row.py, 1))
    Console(width=None if sys.stdout.isatty() else 200).print(table)
    if name in originals.present():
        print(f"The original has a port of its own: pyport show {name}_listing")
    elif name in originals.SHA256:
        print(notes.about_absent([name], then=f"`pyport show {name}_listing`"))
