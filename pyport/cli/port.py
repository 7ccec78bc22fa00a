"""pyport port"""

import os
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from ..errors import InputError
from ..project.pacing import Pace
from ..project.settings import FILE_NAME
from ..translate.evidence import Routine
from ..translate.functions import Draft
from ..translate.one_file import FilePorter
from ..translate.porting import Porter
from ..wording import counted
from . import options as option
from . import project as projects
from .output import EXIT_CODES, print_json, with_progress

MOST_LISTED = 20
_FOR_A_FILE = ("inputs", "nargout", "path", "trust")


def port(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME... | f.m]", help="A project's functions, or one file."),
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace the named drafts, though edited.")
    ] = False,
    standalone: Annotated[
        bool, Option("--standalone", help="Copy the helpers in, so that pyport is not needed.")
    ] = False,
    search: Annotated[
        bool,
        Option("--search/--no-search", help="Try each draft on inputs near the recorded ones."),
    ] = True,
    inputs: option.Inputs = None,
    nargout: option.Nargout = None,
    path: option.Folders = None,
    dialect: option.Dialect = option.DialectName.matlab,
    trust: option.Trust = None,
    seed: option.Seed = 0,
    where: option.ProjectFile = None,
    timeout: option.ProjectTimeout = None,
    jobs: option.Jobs = None,
    as_json: option.Json = False,
) -> None:
    """Write the Python for a project's functions, or for one file, and prove it.

    It never replaces your own work. Exit 0: all agree. 1: some differ. 2: no verdict.
    """
    given, names = dict(locals()), names or []
    if len(names) == 1 and names[0].endswith(".m") and (Path(names[0]).exists() or inputs):
        options = option.for_pair(defaultdict(lambda: None, given, exact=False))
        return _one_file(
            FilePorter(Path(names[0]), inputs, options, path or (), standalone),
            force,
            search,
            as_json,
        )
    if not (project := projects.found(where, timeout=timeout)):
        missing = (
            f"there is no file {names[0]}, and "
            if names[:1] and names[0].endswith(".m")
            else "there is "
        )
        raise InputError(f"{missing}no {FILE_NAME} here or above; `pyport init` writes one")
    if any(given[name] for name in _FOR_A_FILE) or dialect != "matlab" or seed:
        raise InputError(f"in a project, the options of one file are set in {project.file}")
    pace = Pace(with_progress, jobs)
    _in_project(Porter(project, names, force, standalone, pace), search, as_json)


def _gaps_in(drafts: Mapping[Routine, Draft]) -> list[dict[str, Any]]:
    found = {(routine.file, *gap) for routine, draft in drafts.items() for gap in draft.gaps}
    return [
        {"m_file": os.path.relpath(file), "line": line, "reason": why}
        for file, line, why in sorted(found)
    ]


def _print_gaps(gaps: list[dict[str, Any]]) -> None:
    if gaps:
        print(f"{counted(len(gaps), 'statement')} not translated (NotImplementedError):")
    for gap in gaps:
        print(f"  {gap['m_file']}:{gap['line']}  {gap['reason']}")


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MOST_LISTED} more" if names[MOST_LISTED:] else ""
    return ", ".join(names[:MOST_LISTED]) + more


def _one_file(porter: FilePorter, force: bool, searches: bool, as_json: bool) -> None:
    done = porter.run(force, searches)
    verdict = done.report.verdict if done.report else "error"
    verdict = "different" if done.doubt and done.doubt.is_silent else verdict
    gaps = _gaps_in(done.drafts)
    if as_json:
        told = done.report.as_json() if done.report else {"errors": [done.obstacle]}
        print_json(
            told
            | {
                "verdict": verdict,
                "wrote": str(done.target),
                "untranslated": gaps,
                "found": done.doubt and done.doubt.text,
            }
        )
    else:
        print(f"Wrote {done.target}.")
        _print_gaps(gaps)
        print(done.report or f"It is unverified. {done.obstacle}")
        if done.doubt:
            print(f"But it {done.doubt.text}\nFor such an input, run: pyport fuzz")
    raise typer.Exit(EXIT_CODES[verdict])


def _in_project(porter: Porter, searches: bool, as_json: bool) -> None:
    done, project = porter.run(searches), porter.project
    gaps, drafted = _gaps_in(done.drafts), sorted(done.names.values())
    lines = [f"Drafted {counted(len(drafted), 'function')} in {project.relative(done.folder)}/."]
    lines += [f"Left as they are, being your work: {_listed(list(done.kept))}"] if done.kept else []
    lines += (
        [f"Not drafted, as pyport cannot parse them: {_listed(done.unread)}"] if done.unread else []
    )
    lines += (
        [f"Unverified, as no call was recorded: {_listed(done.unverified)}"]
        if done.unverified
        else []
    )
    if not as_json:
        print(*lines, sep="\n")
        _print_gaps(gaps)
        print(flush=True)
    names = sorted({*drafted, *done.kept}) if porter.named else []
    with porter.replayer(is_hasty=False) as replayer:
        summary = replayer.summary(names, porter.pace)
    verdict = (
        "different"
        if any(doubt.is_silent for doubt in done.doubts.values())
        and summary.verdict in ("identical", "close", "known")
        else summary.verdict
    )
    found = {name: doubt.text for name, doubt in done.doubts.items()}
    if as_json:
        told = {"drafted": drafted, "kept": list(done.kept), "unverified": done.unverified}
        print_json(
            summary.as_json() | told | {"verdict": verdict, "untranslated": gaps, "found": found}
        )
    else:
        projects.print_summary(summary)
        for name, text in found.items():
            print(f"{name} {text}\nFor such an input, run: pyport fuzz {name}")
    raise typer.Exit(EXIT_CODES.get(verdict, 1))
