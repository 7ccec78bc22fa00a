"""How many of a MATLAB project's uncalled functions does `pyport explore` reach?

python benchmarks/explore_reach.py PROJECT [--no-drivers] [--keep FOLDER]

It works on a copy. A function counts only if `pyport regen` then has a record of it.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tomlkit

from pyport.explore.driver import pass_over_absent
from pyport.project.fixtures import Fixtures
from pyport.project.layout import Project


def pyport(folder: Path, *words: str) -> str:
    command = [sys.executable, "-m", "pyport", *words]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True).stdout


def uncalled(folder: Path) -> set[str]:
    pass_over_absent(project := Project(folder))
    fixtures = Fixtures(project)
    return {n for n, f in project.functions.items() if not (fixtures.exist and fixtures.has(f))}


def measure(folder: Path, has_drivers: bool) -> None:
    if not (settings := folder / "pyport.toml").exists():
        pyport(folder, "init")
    if has_drivers:
        pyport(folder, "regen")
    else:
        settings.write_text(tomlkit.dumps(tomlkit.parse(settings.read_text()) | {"drivers": []}))
    before, started = uncalled(folder), time.monotonic()
    report = json.loads(pyport(folder, "explore", "--json"))
    seconds = time.monotonic() - started
    if "errors" in report:
        sys.exit(2)
    for name, reason in report["not_reached"].items():
        print(f"{name}: {reason}")
    has_failed = f"Failed: {report['driver']}" in pyport(folder, "regen")
    recorded = before - uncalled(folder)
    print(f"Reached, but not recorded: {sorted(set(report['reached']) - recorded)}")
    print(f"{len(recorded)} of {len(before)} recorded ({len(recorded) / len(before):.0%})")
    print(f"{report['calls']} calls in {seconds:.0f} s; {len(report['doubtful'])} doubtful")
    print("The driver failed." if has_failed else "The driver ran to its end.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--no-drivers", action="store_true", help="take every function as uncalled")
    parser.add_argument("--keep", type=Path, help="a new folder for the copy")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        copy = given.keep or Path(scratch, "project")
        shutil.copytree(given.project, copy, ignore=shutil.ignore_patterns(".git"))
        measure(copy, not given.no_drivers)
