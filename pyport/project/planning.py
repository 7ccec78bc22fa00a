"""Which drivers `pyport regen` has to run."""

from collections.abc import Collection, Sequence
from importlib.metadata import version
from pathlib import Path

from ..engines.octave.engine import octave_version
from ..errors import InputError
from ..records.record import checksum
from .drivers import label_of
from .fixtures import Fixtures, Origin, Runs
from .layout import Project
from .settings import suggestion


def recipe_of(project: Project, outranked: Collection[str]) -> str:
    """`outranked` are the functions that have MATLAB's records."""
    tables = project.settings.functions.items()
    own = [(name, bool(t.get("skip")), t.get("measure_rounding")) for name, t in tables]
    chosen = [entry for entry in own if entry[1:] != (False, None)]
    return checksum([version("matlab-pyport"), chosen, sorted(outranked), project.has_globals])[:16]


def drivers_due(
    fixtures: Fixtures, runs: Runs, recipe: str, names: Sequence[str], runs_all: bool
) -> list[Path]:
    project = fixtures.project
    named = {driver for name in names for driver in _named(project, runs, name)}
    own = {key: run for key, run in runs.items() if run.origin is Origin.OCTAVE}
    is_countable = all(run.made is not None for run in own.values())
    if (
        runs_all
        or not is_countable
        or (own and fixtures.folder.manifest.octave != octave_version())
    ):
        return project.drivers

    def is_due(driver: Path) -> bool:
        run = own.get(project.relative(driver))
        if run and run.label != label_of(project.drivers, driver):
            return True
        if names:
            return driver in named
        # A failure may be the machine's, such as a timeout or a package that was not installed.
        return not run or run.recipe != recipe or bool(run.failures or fixtures.stale_in(run))

    return list(filter(is_due, project.drivers))


def _named(project: Project, runs: Runs, name: str) -> list[Path]:
    """A driver; or those that call a function, and those that have not run yet, which may."""
    by_name = {project.relative(driver): driver for driver in project.drivers}
    spellings = {name, Path(name).absolute().resolve().as_posix()}
    if found := [
        driver
        for relative, driver in by_name.items()
        if spellings & {relative, driver.name, driver.stem, driver.as_posix()}
    ]:
        return found
    try:
        function = project.named(name)
    except InputError:
        advice = suggestion(name, [*project.functions, *(d.stem for d in project.drivers)])
        raise InputError(f"the project has no driver or function `{name}`.{advice}") from None
    found = [
        driver
        for relative, driver in by_name.items()
        if relative not in runs or function.name in (runs[relative].made or ())
    ]
    if not found:
        raise InputError(f"no driver called {name} when it last ran; leave the name out")
    return found
