"""pyport kit; and verify and regen within a project.

Each imports its own part, as every other command comes here only to look for a project.
"""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from ..check.report import spans
from ..engines.octave.locate import has_octave, octave_command
from ..errors import InputError
from ..project import settings
from ..project.layout import Project
from ..project.rows import FAILING, Row, Standing, Summary
from ..wording import counted
from . import options as option
from .output import EXIT_CODES, print_json, print_table, with_progress

MOST_LISTED = 20


def found(
    where: Path | None, fixtures: Path | None = None, timeout: float | None = None
) -> Project | None:
    where = where or settings.find(Path.cwd())
    return Project(where, fixtures, timeout) if where else None


def kit(
    out: Annotated[Path, Argument(help="A new folder.")], where: option.ProjectFile = None
) -> None:
    """Write a folder of plain MATLAB that records a project's calls on a machine with a licence."""
    from ..project.kit import COMMAND, write_kit

    if not (project := found(where)):
        raise InputError(
            f"there is no {settings.FILE_NAME} here or above; `pyport init` writes one"
        )
    count = write_kit(project, out)
    print(f"Wrote {out}, with {count} of the project's files.")
    print(f"In MATLAB, go to that folder and run: {COMMAND}")
    print(f"When the folder comes back, run: pyport regen --from {shlex.quote(str(out))}")


def regen(project: Project, check: bool, from_kit: Path | None, replace_matlab: bool) -> None:
    from ..project.kit_results import take_in
    from ..project.recording import regenerate

    if from_kit and replace_matlab:
        raise InputError("--from does not go with --replace-matlab")
    if from_kit:
        recording = take_in(project, from_kit, not check, with_progress)
    else:
        recording = regenerate(project, not check, replace_matlab, with_progress)
    changes, run = recording.changes, recording.run
    more = [f"and {len(changes) - MOST_LISTED} more"] if len(changes) > MOST_LISTED else []
    if check or not changes:
        print(*changes[:MOST_LISTED] + more or ["The records are up to date."], sep="\n")
    for name, reason in (run.unrecorded | run.blocked).items():
        if not project.settings_of(project.functions[name]).skip:
            print(f"Not every call of {name} can be replayed: {reason}")
    for line in [*run.notes, *(f"Failed: {failure}" for failure in run.failures)]:
        print(line)
    functions = {kept.record.call.name for kept in recording.kept}
    calls = counted(len(recording.kept), "call")
    count = f"{calls} of {len(functions)} of the {len(project.functions)} functions"
    if check and changes:
        print("Nothing was written. To write these, leave out --check.")
    elif not check:
        source = f" from {run.engine}" if run.engine else ""
        print(f"Recorded {count}{source} in {project.relative(project.fixtures)}/.")
    failures = [f for f in run.failures if not project.accepts(f.partition(": ")[0])]
    if changes if check else failures:
        raise typer.Exit(1)


def verify(
    project: Project, names: list[str], case: str | None, live: bool, recorded: bool, as_json: bool
) -> None:
    from ..project.replay import Replayer

    if live:
        octave_command()
    with Replayer(project, has_octave() and not recorded, case) as replayer:
        summary = replayer.summary(names, with_progress)
    if as_json:
        print_json(summary.as_json())
    else:
        _print(summary)
    raise typer.Exit(EXIT_CODES.get(summary.verdict, 1))


def _print(summary: Summary) -> None:
    uncalled = summary.having(Standing.UNCALLED)
    hidden = uncalled if len(uncalled) > MOST_LISTED else []
    rows = [
        _cells(row) for row in summary.rows if not hidden or row.verdict is not Standing.UNCALLED
    ]
    print_table(["function", "calls", "values", "verdict", "reference", ""], rows, range(1, 3))
    print()
    for row in summary.having(*FAILING):
        print(row.explanation(), end="\n\n")
    notes = summary.notes + [note for row in summary.rows for note in row.notes]
    if hidden:
        notes.append(f"No driver calls {len(hidden)} functions; --json lists them.")
    print(*notes, *summary.errors, *summary.closing_lines(), sep="\n")


def _cells(row: Row) -> list[str]:
    lines = spans(row.uncovered) if row.records else []
    remark = f"never ran: {', '.join(lines[:6])}{', …' if lines[6:] else ''}" if lines else ""
    if row.not_compared:
        remark = f"{remark}; not compared: {', '.join(row.not_compared)}".removeprefix("; ")
    if row.readings:
        remark = f"{remark}; given {row.readings[-1]}".removeprefix("; ")
    if row.blamed_on:
        remark = f"blamed on {row.blamed_on}"
    elif row.verdict is Standing.SKIPPED or row.has_rival:
        remark = row.reason
    counts = (f"{count:,}" if count else "" for count in (len(row.records), row.values))
    return [row.name, *counts, row.verdict, row.reference, remark]
