"""pyport kit; and verify and regen within a project.

Each imports its own part, as every other command comes here only to look for a project.
"""

import shlex
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from ..check.report import spans
from ..errors import InputError
from ..project import settings
from ..project.layout import Project
from ..project.pacing import Pace
from ..project.rows import AGREEING, FAILING, Row, Standing, Summary
from ..wording import counted
from . import options as option
from .output import EXIT_CODES, print_json, print_table, with_progress

if TYPE_CHECKING:
    from ..project.recording import Recording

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
    from ..project.kit import COMMAND, cautions, write_kit

    if not (project := found(where)):
        raise InputError(
            f"there is no {settings.FILE_NAME} here or above; `pyport init` writes one"
        )
    count = write_kit(project, out)
    print(f"Wrote {out}, with {count} of the project's files.", *cautions(project), sep="\n")
    print(f"In MATLAB, go to that folder and run: {COMMAND}")
    print(f"When the folder comes back, run: pyport regen --from {shlex.quote(str(out))}")


def regen(
    project: Project,
    names: list[str],
    check: bool,
    runs_all: bool,
    from_kit: Path | None,
    replace_matlab: bool,
    jobs: int | None,
) -> None:
    from ..project.kit_results import take_in
    from ..project.recording import regenerate

    pace = Pace(with_progress, jobs)
    if from_kit:
        recording = take_in(project, from_kit, not check, pace)
    else:
        runs_all |= check and not names
        recording = regenerate(project, not check, pace, names, runs_all, replace_matlab)
    changes, runs = recording.changes, recording.runs
    more = [f"and {len(changes) - MOST_LISTED} more"] if len(changes) > MOST_LISTED else []
    if check or not changes:
        print(*changes[:MOST_LISTED] + more or ["The records are up to date."], sep="\n")
    _print_losses(project, recording)
    failures = {name: why for run in runs for name, why in run.failures.items()}
    notes = dict.fromkeys(note for run in runs for note in run.notes)
    for line in [*notes, *(f"Failed: {name}: {why}" for name, why in failures.items())]:
        print(line)
    if any(run.stopped(project) for run in runs) and not from_kit:
        from ..project.blockers import blocker_lines

        for line in blocker_lines(project, failures):
            print(line)
    if check and changes:
        print("Nothing was written. To write these, leave out --check.")
    elif not check:
        _print_tally(project, recording, is_by_name=bool(names))
    if changes if check else not all(map(project.accepts, failures)):
        raise typer.Exit(1)


def _print_losses(project: Project, recording: "Recording") -> None:
    by_reason = defaultdict(list)
    lost = (item for run in recording.runs for item in (run.unrecorded | run.blocked).items())
    for name, reason in dict(lost).items():
        if not project.settings_of(project.functions[name]).skip:
            by_reason[reason].append(name)
    for reason, names in by_reason.items():
        print(f"Not every call of {', '.join(names)} can be replayed: {reason}")


def _print_tally(project: Project, recording: "Recording", is_by_name: bool) -> None:
    if recording.kept or not recording.skipped:
        functions = {kept.record.call.name for kept in recording.kept}
        kept = sum(kept.times for kept in recording.kept)
        made = sum(
            run.made.get(name, 0) for run in recording.runs if run.made for name in functions
        )
        calls = f"{kept:,} of the {counted(made, 'call')}" if made > kept else counted(kept, "call")
        count = f"{calls} of {len(functions)} of the {len(project.functions)} functions"
        source = "".join(f" from {run.engine}" for run in recording.runs if run.engine)
        print(f"Recorded {count}{source} in {project.relative(project.fixtures)}/.")
    elif recording.changes:
        print(f"Brought {project.relative(project.fixtures)}/ up to date.")
    if recording.skipped and not is_by_name:
        drivers = counted(len(recording.skipped), "driver")
        print(f"Skipped {drivers} whose files are unchanged; --all runs every one.")


def verify(
    project: Project,
    names: list[str],
    case: str | None,
    uses_octave: bool,
    all_calls: bool,
    paired: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    from ..project.replay import Replayer

    pace, errors = Pace(with_progress, jobs), []
    with Replayer(project, uses_octave, case) as replayer:
        if all_calls and not replayer.errors():
            from ..project.all_calls import check_all_calls

            errors = check_all_calls(replayer, replayer.judge(names, pace), pace)
        summary = replayer.summary(names, pace)
    summary.errors += errors
    summary.is_paired_only, summary.has_run_drivers = paired, all_calls
    if paired and not (summary.having(*AGREEING, *FAILING, Standing.KNOWN) or summary.errors):
        summary.errors.append("No function was compared.")
    if as_json:
        print_json(summary.as_json())
    else:
        print_summary(summary)
    raise typer.Exit(EXIT_CODES.get(summary.verdict, 1))


def print_summary(summary: Summary) -> None:
    uncalled = summary.having(Standing.UNCALLED)
    hidden = uncalled if len(uncalled) > MOST_LISTED else []
    rows = [
        _cells(row) for row in summary.rows if not hidden or row.verdict is not Standing.UNCALLED
    ]
    headings = ["function", "calls", "checked", "values", "verdict", "reference", ""]
    print_table(headings, rows, range(1, 4))
    print()
    for row in summary.having(*FAILING):
        print(row.explanation(), end="\n\n")
    notes = summary.notes + [note for row in summary.rows for note in row.notes]
    if hidden:
        notes.append(
            f"No driver calls {len(hidden)} functions; --json lists them. Try: pyport explore"
        )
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
    elif row.verdict in (Standing.SKIPPED, Standing.KNOWN) or row.has_rival:
        remark = row.reason
    made = "?" if row.made is None and row.records else f"{row.made:,}" if row.made else ""
    counts = (f"{count:,}" if row.records else "" for count in (row.checked, row.values))
    return [row.name, made, *counts, row.verdict, row.reference, remark]
