"""pyport explore"""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from ..errors import InputError
from ..explore import driver, exploring
from ..project.fixtures import Fixtures
from ..project.pacing import Pace
from ..project.settings import FILE_NAME
from ..wording import counted
from . import options as option
from .output import print_json, with_progress
from .project import found


def explore(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="These functions, whether or not a driver calls them."),
    ] = None,
    where: option.ProjectFile = None,
    seed: Annotated[int, Option(min=0, help="Another seed makes other guesses.")] = 0,
    timeout: option.ProjectTimeout = None,
    jobs: option.Jobs = None,
    as_json: option.Json = False,
) -> None:
    """Find calls for the functions that no driver reaches, and write them as a new driver."""
    if not (project := found(where, timeout=timeout)):
        raise InputError(f"there is no {FILE_NAME} here or above; `pyport init` writes one")
    driver.pass_over_absent(project)
    result = exploring.explore(project, names or [], seed, Pace(with_progress, jobs))
    report = {
        "driver": project.relative(driver.save(project, result.text)) if result.text else None,
        "calls": sum(map(len, result.calls.values())),
        "reached": [function.name for function in result.wanted if function not in result.reasons],
        "doubtful": [function.name for function in result.doubtful],
        "not_reached": {function.name: reason for function, reason in result.reasons.items()},
    }
    if as_json:
        print_json(report)
    else:
        if project.drivers and not names and not Fixtures(project).exist:
            print("There are no records yet, so every function counts as uncalled.")
        _print(report, len(result.wanted))
    raise typer.Exit(1 if result.reasons and (names or not result.text) else 0)


def _print(report: dict[str, Any], wanted: int) -> None:
    if not wanted:
        print("The drivers call every function already.")
        return
    if report["reached"]:
        print(f"Reached: {', '.join(report['reached'])}")
    if report["doubtful"]:
        print(f"Only with NaN, infinite, complex or zero results: {', '.join(report['doubtful'])}")
    for name, reason in report["not_reached"].items():
        print(f"Not reached: {name}. {reason}")
    reach = f"{len(report['reached'])} of {counted(wanted, 'function')}"
    if report["driver"]:
        print(f"{report['driver']} reaches {reach} with {counted(report['calls'], 'call')}.")
        print(f"It is in {FILE_NAME}. Read it, then record its calls with: pyport regen")
    else:
        print("No call was found, so nothing was written.")
