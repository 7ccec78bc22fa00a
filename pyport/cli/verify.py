"""pyport verify and pyport regen"""

import re
import secrets
import shlex
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from ..classics import cases
from ..classics import data as datasets
from ..classics import verify as suite
from ..classics.fixtures import Fixtures
from ..classics.reference import Reference
from ..engines.calls import DEFAULT_TIMEOUT
from ..engines.octave.engine import start_octave
from ..engines.octave.locate import has_octave, octave_command
from ..errors import InputError, NoOctave
from . import estimators
from . import options as option
from . import project as projects
from .output import EXIT_CODES, print_json, print_table, with_progress


def verify(
    names: Annotated[list[str] | None, typer.Argument(help="Routines; all by default.")] = None,
    seeds: Annotated[int, Option(min=0, help="Add this many fresh random cases each.")] = 0,
    live: Annotated[bool, Option("--live", help="Fail if there is no Octave.")] = False,
    recorded: Annotated[bool, Option("--recorded", help="Use the fixtures, not Octave.")] = False,
    reference: Annotated[
        Path | None, Option(metavar="DIR", help="Run the .m files of this folder before ours.")
    ] = None,
    case: Annotated[str | None, Option(metavar="NAME", help="Run this case alone.")] = None,
    all_calls: Annotated[
        bool, Option("--all-calls", help="Run the drivers, and check the calls that were not kept.")
    ] = False,
    paired: Annotated[bool, Option("--paired", help="Let functions lack a port.")] = False,
    jobs: option.Jobs = None,
    data: Annotated[Path | None, Option(metavar="FILE", help="Run on your own data.")] = None,
    label: option.Label = None,
    features: option.Features = None,
    rounds: option.Rounds = 20,
    max_split: option.MaxSplit = 3,
    fixtures: option.FixturesFolder = None,
    where: option.ProjectFile = None,
    timeout: option.ProjectTimeout = None,
    as_json: option.Json = False,
) -> None:
    """Replay a project's recorded calls on its ports. Outside a project, verify our own ports.

    Exit 0: all agree. 1: different, unported or too little covered. 2: could not run, or stale.
    """
    if project := projects.found(where, fixtures, timeout):
        if seeds or reference or data or label or features:
            raise InputError(
                f"--seeds, --reference and --data are for our own ports, but {project.file} makes "
                "this a project. Run them from another folder."
            )
        if all_calls and (recorded or case):
            raise InputError("--all-calls does not go with --recorded or --case")
        if live or all_calls:
            octave_command()
        uses_octave = has_octave() and not recorded
        return projects.verify(
            project, names or [], case, uses_octave, all_calls, paired, jobs, as_json
        )
    if all_calls or paired:
        raise InputError("--all-calls and --paired need a project's pyport.toml")
    random_seed = re.fullmatch(r"random_(\d{1,9})", case or "")
    needs_octave = bool(live or seeds or reference or data or random_seed)
    if recorded and needs_octave:
        raise InputError("--recorded does not go with --live, --seeds, --reference or --data")
    if (data and seeds) or (not data and (label or features)):
        raise InputError("--label and --features go with --data, and --seeds does not")
    notes = []
    try:
        if not recorded:
            start_octave()
    except NoOctave as error:
        if needs_octave:
            raise
        recorded, notes = True, [str(error)]

    chosen = _subjects([name.removesuffix(".m") for name in names or ()])
    pairs = [(subject, routine) for subject in chosen for routine in subject.routines]
    if data:
        dataset = datasets.load(data, label, features)
        notes.append(f"{data}: {dataset}")
        tasks = [(n, c) for n, r in pairs for c in cases.on_dataset(r, dataset, max_split, rounds)]
    else:
        fresh = [secrets.randbelow(10**9) for _ in range(seeds)]
        fresh += [int(random_seed[1])] if random_seed else []
        tasks = suite.fixed_tasks(chosen) + [
            (n, cases.random(r, s)) for n, r in pairs for s in fresh
        ]
    tasks = [task for task in tasks if case in (None, task[1].name)]

    octave = (
        Fixtures(fixtures) if recorded else Reference(reference, True, timeout or DEFAULT_TIMEOUT)
    )
    with estimators.started(tasks) as tasks:
        outcome = suite.verify(tasks, octave, with_progress, jobs)
    if isinstance(octave, Reference) and octave.taken:
        notes.append(f"Taken from {reference}: {', '.join(octave.taken)}")

    repeat = {"reference": reference, "fixtures": fixtures, "label": label, "features": features}
    repeat |= {"data": data, "rounds": str(rounds), "max-split": str(max_split)} if data else {}
    words = [word for name, v in repeat.items() if v for word in (f"--{name}", str(v))]
    words.append("--recorded" if recorded else "--live")
    commands = [
        shlex.join(["pyport", "verify", f.routine, "--case", f.case, *words])
        for f in outcome.failures
    ]
    if as_json:
        print_json(_as_json(outcome, recorded, commands) | {"notes": notes})
    else:
        _print(outcome, recorded, commands, notes)
    raise typer.Exit(EXIT_CODES[outcome.verdict])


def _subjects(names: list[str]) -> list[suite.Subject]:
    known = suite.PORTS | estimators.subjects()
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"there is no routine {unknown[0]!r}. Choose from: {', '.join(known)}")
    return [known[name] for name in dict.fromkeys(names or known)]


def _as_json(outcome: suite.Tally, recorded: bool, commands: list[str]) -> dict[str, Any]:
    findings = [f.report.first_difference for f in outcome.failures if f.report.first_difference]
    return {
        "verdict": outcome.verdict,
        "rows": [vars(r) | {"verdict": r.verdict, "recorded": recorded} for r in outcome.rows],
        "differences": [
            {"routine": f.routine, "case": f.case, **vars(f.difference), "repeat": command}
            for f, command in zip(outcome.failures, commands, strict=True)
        ],
        "first_difference": findings[0].as_json() if findings else None,
        "not_run": [
            dict(zip(("routine", "case", "reason"), n, strict=True)) for n in outcome.not_run
        ],
        "errors": outcome.errors,
    }


def _print(outcome: suite.Tally, recorded: bool, commands: list[str], notes: list[str]) -> None:
    how = "recorded" if recorded else "live"
    rows = [
        (r.routine, str(r.cases), f"{r.values:,}", r.verdict, r.m_file, f"{r.octave} {how}")
        for r in outcome.rows
    ]
    if rows:
        print_table(
            ["routine", "cases", "values", "verdict", ".m file", "Octave"], rows, range(1, 3)
        )
        print()
    shown = set()
    for failure, command in zip(outcome.failures, commands, strict=True):
        if failure.routine not in shown:
            shown.add(failure.routine)
            count = sum(other.routine == failure.routine for other in outcome.failures)
            print(f"{failure.routine} differs in {count} case(s). Case {failure.case}:")
            lines = [
                f"  {failure.difference}",
                failure.report.first_difference,
                *failure.report.notes,
            ]
            print(*filter(None, lines), f"Repeat with: {command}\n", sep="\n")
    skipped = defaultdict(list)
    for routine, case, reason in outcome.not_run:
        skipped[reason].append(f"{routine} {case}")
    notes = notes + [f"Not run, as {reason}: {', '.join(n)}" for reason, n in skipped.items()]
    for line in notes + [f"Could not run: {error}" for error in outcome.errors]:
        print(line)
    if outcome.verdict == "identical":
        total = sum(row.values for row in outcome.rows)
        answers = "the recorded answers of " if recorded else ""
        print(f"Every bit of {total:,} values matches {answers}Octave {outcome.rows[0].octave}.")


def regen(
    names: Annotated[
        list[str] | None, typer.Argument(help="Drivers, or functions whose drivers are to run.")
    ] = None,
    runs_all: Annotated[
        bool, Option("--all", help="Also run the drivers whose files are unchanged.")
    ] = False,
    check: Annotated[bool, Option("--check", help="Only compare; exit 1 on a change.")] = False,
    from_kit: Annotated[
        Path | None, Option("--from", metavar="DIR", help="Take in the results of `pyport kit`.")
    ] = None,
    replace_matlab: Annotated[
        bool, Option("--replace-matlab", help="Let Octave's records replace MATLAB's.")
    ] = False,
    jobs: option.Jobs = None,
    fixtures: option.FixturesFolder = None,
    where: option.ProjectFile = None,
    timeout: option.ProjectTimeout = None,
) -> None:
    """Record the calls that a project's drivers make. Outside a project, record our own cases.

    All or nothing is written. Exit 1 if a driver failed, whose calls until then are kept.
    """
    if project := projects.found(where, fixtures, timeout):
        if from_kit and (replace_matlab or names or runs_all):
            raise InputError("--from does not go with names, --all or --replace-matlab")
        if names and (runs_all or replace_matlab):
            raise InputError("names do not go with --all or --replace-matlab")
        return projects.regen(project, names or [], check, runs_all, from_kit, replace_matlab, jobs)
    if from_kit or replace_matlab or timeout or names:
        raise InputError(
            "names, --from, --replace-matlab and --timeout need a project's pyport.toml"
        )
    octave_command()
    changes = Fixtures(fixtures).regenerate(not check, with_progress, jobs)
    print(*changes or ["The fixtures are what Octave gives; nothing changed."], sep="\n")
    if check and changes:
        print("Nothing was written. To write these, leave out --check.")
        raise typer.Exit(1)
